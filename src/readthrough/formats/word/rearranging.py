"""Join and move a Word file's paragraphs, and make them bullets, as tracked changes."""

from copy import deepcopy
from typing import Any

from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.oxml.ns import nsdecls
from docx.oxml.parser import OxmlElement, parse_xml
from docx.parts.numbering import NumberingPart

from ...text.changes import Unwritable
from ...text.comment import EDITOR, PRODUCT
from ..parts.archive import Element, local_name
from .comments import COMMENT_MARKS, comments_of
from .names import W
from .runs import XML_SPACE, parent_of
from .tracking import Marks, look_of, properties_of

_STAYS_PUT = "footnoteReference endnoteReference fldChar fldSimple drawing pict object sdt oMath sectPr vanish".split()
_BULLETS = (
    '<w:abstractNum {} w:abstractNumId="{}"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="bullet"/>'
    '<w:lvlText w:val="•"/><w:pPr><w:ind w:left="720" w:hanging="360"/></w:pPr></w:lvl></w:abstractNum>'
)


def join(first: Element, second: Element, marks: Marks) -> None:
    if next(first.itersiblings(W + "p", W + "tbl"), None) is not second or first.find(f".//{W}sectPr") is not None:
        raise Unwritable("something stands between the two paragraphs")
    first.append(insertion := marks.new("ins"))
    insertion.append(space := OxmlElement("w:r"))
    space.append(OxmlElement("w:t", {XML_SPACE: "preserve"}))
    space[0].text = " "
    marks.on_the_end_of(first, "del")


def move(part: Any, paragraph: Element, beside: Element, marks: Marks, *, before: bool) -> None:
    """It is deleted where it was, and inserted with any new wording."""
    theirs = [one for one in paragraph.iter(W + "ins", W + "del", W + "moveTo") if one.get(W + "author") != PRODUCT]
    if theirs or any(local_name(one) in _STAYS_PUT for one in paragraph.iter("{*}*")):
        raise Unwritable("the paragraph has a note, a field, a picture or a tracked change, which only you can move")
    remarks = {one.get(W + "id") for one in comments_of(part) if one.get(W + "author") != EDITOR}
    if any(mark.get(W + "id") in remarks for mark in paragraph.iter(*COMMENT_MARKS)):
        raise Unwritable("the paragraph has someone's comment on it, which would be left behind")
    copy = OxmlElement("w:p")
    copy.append(look_of(paragraph))
    marks.on_the_end_of(copy, "ins")
    for run in list(paragraph.iter(W + "r")):
        holder = parent_of(run)
        if local_name(holder) == "del" or run.find(W + "commentReference") is not None:
            continue
        place = copy
        if (link := next(run.iterancestors(W + "hyperlink"), None)) is not None:
            copy.append(place := link.makeelement(link.tag, link.attrib))
        place.append(insertion := marks.new("ins"))
        insertion.append(deepcopy(run))
        marks.delete(run)
    marks.on_the_end_of(paragraph, "del")
    (beside.addprevious if before else beside.addnext)(copy)


def new_bullets(part: Any) -> str:
    """The id of a list of bullets, since a file that never had one may have no lists at all."""
    try:
        numbering = part.part_related_by(RELATIONSHIP_TYPE.NUMBERING).element
    except KeyError:
        numbering = parse_xml(f"<w:numbering {nsdecls('w')}/>")
        made = NumberingPart(PackURI("/word/numbering.xml"), CONTENT_TYPE.WML_NUMBERING, numbering, part.package)
        part.relate_to(made, RELATIONSHIP_TYPE.NUMBERING)
    shapes = numbering.findall(W + "abstractNum")
    name = max((int(shape.get(W + "abstractNumId")) for shape in shapes), default=0) + 1
    numbering.insert(
        len(shapes) + len(numbering.findall(W + "numPicBullet")), parse_xml(_BULLETS.format(nsdecls("w"), name))
    )
    return str(numbering.add_num(name).numId)


def make_a_bullet(paragraph: Element, bullets: str, marks: Marks) -> None:
    properties: Any = properties_of(paragraph)
    if properties.find(W + "pPrChange") is None:
        change = marks.new("pPrChange")
        change.append(look_of(paragraph))
        properties.append(change)
    for indent in properties.findall(W + "ind"):
        properties.remove(indent)
    numbered = properties.get_or_add_numPr()
    numbered.get_or_add_ilvl().val = 0
    numbered.get_or_add_numId().val = int(bullets)
