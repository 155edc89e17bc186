"""A reading in full, as Markdown."""

from ...pages.render import render_markdown
from ..results import Reading
from .wording import shared_facts


def reading_report(reading: Reading) -> str:
    return render_markdown("reading/pages/report.md.j2", **shared_facts(reading))
