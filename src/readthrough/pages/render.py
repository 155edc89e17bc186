"""The template environments. Both escape everything that they are not told is markup.

A template or a script is named by its path in the package.
"""

import base64
import hashlib
import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ..formats.markdown.copy import escaped
from ..text.printable import one_line
from ..text.words import reading_time, shortened

_PACKAGE = "readthrough"


def as_markdown_text(value: object) -> str:
    return value if isinstance(value, Markup) else escaped(one_line(str(value)))


@cache
def _environment(html: bool) -> Environment:
    environment = Environment(
        loader=PackageLoader(_PACKAGE, ""),
        undefined=StrictUndefined,
        autoescape=html,
        finalize=None if html else as_markdown_text,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"reading_time": reading_time, "shortened": shortened, "tenths": lambda n: round(10 * n)}
    environment.filters["unquoted"] = lambda words: words.strip('“”"')
    return environment


def macros(template: str) -> Any:
    return _environment(True).get_template(template).module


@cache
def _asset(name: str) -> Markup:
    return Markup((files(_PACKAGE) / name).read_text("utf-8"))


@cache
def _stylesheet() -> Markup:
    """The policy forbids `style` attributes, so each tenth of the attention scale has a class."""
    steps = (f".{name}{n}{{--{name}:{n / 10}}}" for name in ("size", "low", "high") for n in range(-20, 21))
    return _asset("pages/page.css") + Markup("".join(steps))


def _script(names: Sequence[str]) -> Markup:
    return Markup("\n").join(map(_asset, names))


def content_policy(scripts: Sequence[str], *, served: bool = False) -> str:
    """Only our own style and script run. A file can make no request, and a served page only to its server."""
    style, script = (
        base64.b64encode(hashlib.sha256(code.encode()).digest()).decode() for code in (_stylesheet(), _script(scripts))
    )
    reach = "'self'" if served else "'none'"
    return (
        f"default-src 'none'; img-src data:; style-src 'sha256-{style}'; script-src 'sha256-{script}'; "
        f"base-uri 'none'; connect-src {reach}; form-action {reach}"
    )


def render_part(template: str, **facts: Any) -> str:
    return _environment(True).get_template(template).render(**facts)


def render_page(template: str, scripts: Sequence[str] = (), **facts: Any) -> str:
    """One file with its style and script inside. A page of the desk has `desk` among its facts."""
    policy = content_policy(scripts, served="desk" in facts)
    return render_part(template, style=_stylesheet(), script=_script(scripts), policy=policy, **facts)


def render_markdown(template: str, **facts: Any) -> str:
    return re.sub(r"\n{3,}", "\n\n", _environment(False).get_template(template).render(**facts))
