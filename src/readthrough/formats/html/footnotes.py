"""Find a page's footnotes by the links that point to them."""

import re
from collections.abc import Iterator

from lxml import etree
from lxml.html import HtmlElement as Element

from ..parts.markup import BLOCK_TAGS

_NOTE_TARGET = re.compile(
    r"(?:user-content-)?(?:_?ftnt?|_edn|fn|sd(?:foot|end)note|footnote|cite_note)(?!_?ref)(?:[-_:]|\d)(?!.*anc$)"
)
_LABEL = re.compile(r"[\[(]?([\d*†‡]{1,4}|[a-z]|[ivx]+|note \d+)[\])]?")


def is_note(element: Element) -> bool:
    return bool(re.search(r"(?:foot|end|rear)note\b", f"{element.get('epub:type', '')} {element.get('role', '')}"))


def _references(page: Element) -> Iterator[tuple[Element, str, str]]:
    """Each footnote's mark, its label, and the id that it points to."""
    for link in page.iter("a"):
        _, hash_sign, target = link.get("href", "").partition("#")
        label = _LABEL.fullmatch(link.text_content().strip())
        declared = "noteref" in f"{link.get('epub:type')} {link.get('role')}"
        raised = link.xpath("parent::sup | sup")
        if hash_sign and (declared or (label and (_NOTE_TARGET.match(target) or (raised and "ref" not in target)))):
            yield link, label[1] if label else link.text_content().strip(), target


def set_notes_apart(page: Element) -> None:
    places = {name: e for e in page.iter(etree.Element) for name in (e.get("name"), e.get("id")) if name}
    for link, label, target in list(_references(page)):
        if any("data-footnote" in around.attrib for around in link.iterancestors()):
            link.drop_tree()  # the way back from a note
            continue
        note = places.get(target)
        if note is not None and note.tag not in BLOCK_TAGS:
            note = next(note.iterancestors(*BLOCK_TAGS), None)
        if note is not None and note not in link.iterancestors() and not note.xpath("self::h1|self::h2|self::h3"):
            note.set("data-footnote", label)
        link.clear(keep_tail=True)
        link.set("data-ref", label)
    for number, note in enumerate(filter(is_note, page.iter(*BLOCK_TAGS)), 1):
        note.set("data-footnote", note.get("data-footnote", str(number)))
    for note in page.iterfind(".//*[@data-footnote]"):
        note.attrib.pop("hidden", None)
        for link in list(note.iter("a")):
            if "#" in link.get("href", "") and len(link.text_content().strip(" []")) <= 3:
                link.drop_tree()
