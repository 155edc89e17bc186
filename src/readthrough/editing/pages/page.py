"""An edit as one page."""

from typing import Any

from markupsafe import Markup

from ...pages.render import macros, render_page
from ...pages.typeset import Aside, Highlight, typeset_passages
from ...text.diff import pieces
from ..results import Edit, Move, MoveKind, Outcome

_OUTCOMES: dict[Outcome | None, str] = {
    None: "undecided",
    "clean": "made",
    "approved": "made, on your word",
    "escalate": "needs your decision",
    "declined": "declined",
    "drift": "not made: it changed the meaning",
    "blocked": "wrong for this audience, unless you say otherwise",
}

KINDS: dict[MoveKind, str] = {
    "abstraction": "abstract wording",
    "anchoring": "examples",
    "cohesion": "flow",
    "rhythm": "rhythm",
    "structure": "structure",
    "glossing": "unexplained terms",
    "slip": "a slip",
    "style": "house style",
}


def outcomes_of(edit: Edit) -> dict[Outcome | None, str]:
    return _OUTCOMES | ({"clean": "passed the meaning check"} if edit.held else {})


def word_diff(move: Move) -> Markup:
    tags = {"same": Markup("{}"), "cut": Markup("<del>{}</del>"), "added": Markup("<ins>{}</ins>")}
    return Markup().join(tags[kind].format(text) for kind, text in pieces(move.span.text, move.replacement))


def edit_page(edit: Edit) -> str:
    return render_page("editing/pages/edit.html.j2", **edit_facts(edit))


def edit_facts(edit: Edit) -> dict[str, Any]:
    outcomes = outcomes_of(edit)
    parts = macros("pages/parts.html.j2")
    highlights = [Highlight(move.span, "moved") for move in edit.moves if not move.does]
    asides = [
        Aside(
            move.span.end + int(bool(move.does) and move.to is None),
            parts.move_link(move, KINDS[move.lever], outcomes[move.outcome]),
        )
        for move in edit.moves
    ]
    passages = typeset_passages(edit.document, highlights, asides)
    return {"edit": edit, "word_diff": word_diff, "outcomes": outcomes, "kinds": KINDS, "passages": passages}
