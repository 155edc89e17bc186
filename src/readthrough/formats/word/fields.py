"""What Word or a citation manager writes by itself, and would write again over any edit."""

from ..parts.archive import Element, local_name
from .names import W, value

_GENERATED = ("citation", "bibliography", "dataBinding", "docPartObj", "comboBox", "dropDownList", "date")
_MANAGED = ("citation", "bibliography", "citavi")


def is_closed(control: Element) -> bool:
    """Whether a content control is locked, or is filled in by a program."""
    if (properties := control.find(W + "sdtPr")) is None:
        return False
    if value(properties, "lock") in ("contentLocked", "sdtContentLocked"):
        return True
    tag = (value(properties, "tag") or "").lower()
    return any(word in tag for word in _MANAGED) or any(local_name(child) in _GENERATED for child in properties)


def opened_by(element: Element) -> int:
    """How many fields begin in `element`, less those that end there."""
    kinds = [mark.get(W + "fldCharType") for mark in element.iter(W + "fldChar")]
    return kinds.count("begin") - kinds.count("end")


def depth_at(place: Element) -> int:
    """How many fields are open at an empty run. One can go over many paragraphs, as a bibliography does."""
    depth = 0
    for element in place.getroottree().iter(W + "r", W + "fldChar"):
        if element is place:
            break
        if element.tag == W + "fldChar":
            depth = max(0, depth + opened_by(element))
    return depth


def closed_runs(body: Element) -> set[Element]:
    """The runs inside a field or a closed control."""
    closed: set[Element] = set()
    depth = 0
    for run in body.iter(W + "r"):
        ends = opened_by(run)
        if depth > 0 or ends > 0:
            closed.add(run)
        depth = max(0, depth + ends)
    for holder in body.iter(W + "fldSimple", W + "sdt"):
        if local_name(holder) == "fldSimple" or is_closed(holder):
            closed.update(holder.iter(W + "r"))
    return closed
