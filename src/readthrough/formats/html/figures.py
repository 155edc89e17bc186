"""Put a page's formulas and drawings in terms that can be read as text."""

from lxml import etree, html
from lxml.html import HtmlElement as Element

from ..parts.formulas import from_mathml

_TYPESET = frozenset({"katex", "mwe-math-element", "MathJax"})
"""These hold a formula twice: once as MathML, and once as it is drawn."""
_PROSE_WORDS = 25


def spell_out_figures(page: Element) -> None:
    for math in _outermost(page, "math"):
        _spell_out_formula(math)
    for drawing in _outermost(page, "svg"):
        _spell_out_drawing(drawing)
    for caption in page.xpath("//table/caption"):
        table = caption.getparent()
        caption.tag = "figcaption"
        caption.tail = None
        table.addprevious(caption)
    for embedded in page.iter("object", "canvas"):
        embedded.tag = "iframe"


def _outermost(page: Element, name: str) -> list[Element]:
    """Those with this name, under any prefix, that are not inside another."""
    found = []
    walk = etree.iterwalk(page, events=("start",))
    for _, element in walk:
        if str(element.tag).rpartition(":")[2] == name:
            found.append(element)
            walk.skip_subtree()
    return found


def _spell_out_formula(math: Element) -> None:
    text = " ".join(from_mathml(math).split()) or math.get("alttext", "")
    is_apart = math.get("display") == "block"
    holder = next((around for around in math.iterancestors() if _TYPESET & set(around.classes)), math)
    holder.clear(keep_tail=True)
    holder.tag = "pre" if is_apart else "var"
    holder.text = text
    holder.set("data-formula", "")


def _spell_out_drawing(drawing: Element) -> None:
    """Its words are a caption, unless there are so many that the drawing is a page of text."""

    def words_in(*names: str) -> str:
        parts = (part for part in drawing.iter() if str(part.tag).rpartition(":")[2] in names)
        return " ".join(" ".join(words for part in parts for words in part.itertext()).split())

    described = words_in("title", "desc")
    words = words_in("text", "foreignobject")
    is_a_figure = drawing.xpath("ancestor::figure | .//*[local-name()='image']")
    if not (words or is_a_figure or (described and not drawing.xpath("ancestor::a | ancestor::button"))):
        drawing.drop_tree()  # an icon
        return
    kept = {name: given for name, given in drawing.items() if name in ("hidden", "class", "style", "id")}
    drawing.clear(keep_tail=True)
    drawing.tag = "span"
    drawing.attrib.update(kept)
    is_prose = len(words.split()) >= _PROSE_WORDS
    if not is_prose:
        drawing.append(html.Element("img", alt=described))
    if words:
        drawing.append(said := html.Element("p" if is_prose else "figcaption"))
        said.text = words
