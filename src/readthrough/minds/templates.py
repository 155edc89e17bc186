"""Briefs are written from template files, each with the blocks `standing`, `memory` and `new`."""

from collections.abc import Callable
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from .brief import A, Brief


@cache
def _environment(package: str) -> Environment:
    loader = PackageLoader(".".join(package.split(".")[:2]), "briefs")
    return Environment(loader=loader, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)


def write_brief(
    package: str, template: str, seat: str, answer: type[A], check: Callable[[A], None] | None = None, **facts: Any
) -> Brief[A]:
    """Fill in `briefs/TEMPLATE.j2` of the job that `package` is part of."""
    loaded = _environment(package).get_template(f"{template}.j2")
    standing, memory, new = (
        "".join(loaded.blocks[name](loaded.new_context(facts))).strip() if name in loaded.blocks else ""
        for name in ("standing", "memory", "new")
    )
    pictures = tuple(facts.get("pictures", {}).values())
    words = facts.get("words_to_read", 0)
    return Brief(seat, answer, standing, memory, new, check=check, words_to_read=words, pictures=pictures)
