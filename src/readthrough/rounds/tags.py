"""Whether a complaint is open, locked or a matter of taste. A model points to the grounds, and code finds them."""

import re
from typing import Literal

from pydantic import BaseModel, Field

from ..minds.brief import MaybeSaid
from ..text.document import Span
from ..text.quotes import found_in
from .personas import Persona

Tag = Literal["open", "locked", "taste"]
_TO_DO = re.compile(r"^[ \t]*(?:[-*+]|\d+\.) \[(?P<tick>[ xX])\].*(?:\n[ \t]+[^\s*+-].*)*", re.MULTILINE)


class Grounds(BaseModel):
    about_premise: bool = Field(description="Whether it objects to what the book is, and not to how it is done.")
    decision_quote: MaybeSaid = Field(description="The author's decision or to-do about it, word for word, or null.")
    chose_to_leave: bool = Field(description="Whether that decision is to leave it as it is.")
    standing_quote: MaybeSaid = Field(
        description="A standing position of this reader's that it merely repeats, word for word, or null."
    )


class Tagged(BaseModel):
    tag: Tag
    basis: str | None = None
    fix_did_not_take: bool = False


def to_do_around(decision: Span, decisions: str) -> str | None:
    """The box of the to-do that `decision` lies in: "x" if ticked, " " if not."""
    return next(
        (
            m["tick"].lower()
            for m in _TO_DO.finditer(decisions)
            if m.start() < decision.end and decision.start < m.end()
        ),
        None,
    )


def tagged(grounds: Grounds, persona: Persona | None, decisions: str) -> Tagged:
    """It is open unless something on the record says otherwise. Only one reader's own complaint can be their taste."""
    decision = found_in(grounds.decision_quote, decisions)
    standing = found_in(grounds.standing_quote, persona.standing) if persona else None
    is_the_haters_premise = persona is not None and persona.type == "hater" and grounds.about_premise
    box = to_do_around(decision, decisions) if decision else None
    tag: Tag = "open"
    if decision and grounds.chose_to_leave and box is None:
        tag = "locked"
    elif box is None and (standing or is_the_haters_premise):
        tag = "taste"
    basis = standing if tag == "taste" else decision
    return Tagged(tag=tag, basis=basis.text if basis else None, fix_did_not_take=box == "x")
