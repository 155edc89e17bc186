"""The words on a PDF's pages, each with its place and its type."""

import ctypes
import re
import unicodedata
from collections.abc import Iterator

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from ...errors import InputError
from ...text.document import MarkKind
from ...text.limit import Limit
from ...text.picture import Picture
from ..parts.pictures import LONGEST_SIDE, picture_of
from ..parts.symbols import symbols
from .direction import RIGHT_TO_LEFT, set_left_to_right
from .margins import DROPPED
from .page import BROKEN, Bounds, Page, Word

_WORD = re.compile(rf"[^\s{BROKEN}\0]+{BROKEN}?")
_FONTS: dict[MarkKind, re.Pattern[str]] = {
    "strong": re.compile(r"bold|black|heavy|demi|medi\b|cmbx|sfbx", re.IGNORECASE),
    "code": re.compile(r"mono(?!type)|courier|consol|menlo|cmtt|sftt", re.IGNORECASE),
    "emphasis": re.compile(r"ital|obli|-it\b|cmti|cmsl|sfti", re.IGNORECASE),
}
_SYMBOL_FONT = re.compile(rb"(?:^|\+)(?:Open)?Symbol(?:MT)?$")
_CAPITAL = re.compile(r"""[“‘"']?[A-ZÀ-Þ](?=.)""")
_MIRRORED = str.maketrans("()[]{}", ")(][}{")
_INSIDE_OUT = re.compile(r"^[)\]}]\w|\w[(\[{]\W*$")
_ALEFS = "اأإآ"
_ORNAMENT = 0.02
_SCAN = 0.3
_BACKGROUND = 0.8
"""Shares of a page that an image may cover."""
_MOST_ON_A_PAGE = 2000
_ENDS_IN_NUMBER = re.compile(r"(?<=[^\d\s])\d{1,3}$")


def read_pages(data: bytes, name: str, limit: Limit) -> list[Page]:
    try:
        document = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError(f"{name} is locked with a password. Open it, and save a copy without one.") from error
        raise InputError(f"{name} is a damaged PDF. Download or export it again.") from error
    with document:
        if len(document) * _MOST_ON_A_PAGE > limit.in_source:
            limit.check_source(" ".join(page.get_textpage().get_text_range() for page in document))
        return [_read_page(document, number) for number in range(1, len(document) + 1)]


def _read_page(document: pdfium.PdfDocument, number: int) -> Page:
    try:
        page = document[number - 1]
        text = page.get_textpage()
    except pdfium.PdfiumError:
        return Page(number, 0, [], unreadable=True)
    _, bottom, width, top = page.get_bbox()
    words = list(_words(text, top, has_symbols=_has_symbol_font(page)))
    for (left, low, right, high), address in _links(document, page):
        for word in words:
            if left <= (word.left + word.right) / 2 <= right and low - 1 <= top - word.base <= high:
                word.link = address
    images = [(image.get_bounds(), _share(image, page)) for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])]
    page.close()
    # A scan may carry a stamped page number.
    if len(words) < 5 and any(share > _SCAN for _, share in images):
        return Page(number, top - bottom, [], unreadable=True)
    pictures = {(top - bounds[3], bounds[0]): bounds for bounds, share in images if _ORNAMENT < share < _BACKGROUND}
    return Page(number, top - bottom, set_left_to_right(words, width), pictures=pictures)


def picture_on(data: bytes, number: int, bounds: Bounds) -> Picture | None:
    """That part of the page as it is drawn, so that a label over the image shows, and a black bar still hides."""
    left, bottom, right, top = bounds
    try:
        with pdfium.PdfDocument(data) as document:
            page = document[number - 1]
            page.set_rotation(0)
            edges = page.get_bbox()
            margins = (left - edges[0], bottom - edges[1], edges[2] - right, edges[3] - top)
            scale = min(3, LONGEST_SIDE / max(right - left, top - bottom))
            drawn = page.render(scale, crop=[max(0, margin) for margin in margins])
            return picture_of(drawn.to_pil())
    except (pdfium.PdfiumError, ValueError):
        return None


def _share(image: pdfium.PdfImage, page: pdfium.PdfPage) -> float:
    left, bottom, right, top = image.get_bounds()
    return float((right - left) * (top - bottom) / max(1, page.get_width() * page.get_height()))


def _has_symbol_font(page: pdfium.PdfPage) -> bool:
    """Asking each character for its font is slow, so it is done only on such a page."""
    name = ctypes.create_string_buffer(128)
    for at in range(raw.FPDFPage_CountObjects(page)):
        if font := raw.FPDFTextObj_GetFont(raw.FPDFPage_GetObject(page.raw, at)):
            raw.FPDFFont_GetBaseFontName(font, name, len(name))
            if _SYMBOL_FONT.search(name.value):
                return True
    return False


def _as_drawn(handle: object, text: str) -> str:
    font = ctypes.create_string_buffer(128)

    def drawn(letter: re.Match[str]) -> str:
        raw.FPDFText_GetFontInfo(handle, letter.start(), font, len(font), None)
        symbol = symbols(letter[0], "Symbol") if _SYMBOL_FONT.search(font.value) else letter[0]
        return symbol if len(symbol) == 1 else letter[0]

    return re.sub("[A-Za-z\uf020-\uf0ff]", drawn, text)


def _words(page: pdfium.PdfTextPage, top: float, *, has_symbols: bool) -> Iterator[Word]:
    box = raw.FS_RECTF()
    matrix = raw.FS_MATRIX()
    font = ctypes.create_string_buffer(128)
    x = ctypes.c_double()
    y = ctypes.c_double()
    handle = page.raw
    # By character, since the text that PDFium gives in one piece does not keep to its own indices.
    codes = (raw.FPDFText_GetUnicode(handle, at) for at in range(page.count_chars()))
    text = "".join(BROKEN if code == 2 else chr(min(code, 0x10FFFF)) for code in codes)
    if has_symbols:
        text = _as_drawn(handle, text)
    known: dict[bytes, tuple[MarkKind, ...]] = {}

    def size_at(at: int) -> float:
        raw.FPDFText_GetMatrix(handle, at, matrix)
        return float(abs(raw.FPDFText_GetFontSize(handle, at)) * (matrix.c**2 + matrix.d**2) ** 0.5)

    def stretches() -> Iterator[tuple[int, int]]:
        """Each word's first and last character. A drop cap is parted from the word that it stands beside."""
        for found in _WORD.finditer(text):
            start = found.start()
            cap = _CAPITAL.match(text, start, found.end())
            if cap and size_at(cap.end() - 1) > DROPPED * size_at(cap.end()):
                yield start, cap.end() - 1
                start = cap.end()
            yield start, found.end() - 1

    for first, last in stretches():
        size = size_at((first + last) // 2)
        if abs(matrix.b) > 0.3 * abs(matrix.a) and top > 0 and page.page.get_rotation() == 0:
            continue  # a watermark, or a stamp up the margin
        raw.FPDFText_GetFontInfo(handle, (first + last) // 2, font, len(font), None)
        if font.value not in known:
            known[font.value] = tuple(
                kind for kind, look in _FONTS.items() if look.search(font.value.decode("latin-1"))
            )
        raw.FPDFText_GetLooseCharBox(handle, last, box)
        raw.FPDFText_GetCharOrigin(handle, first, x, y)
        spelt = text[first : last + 1].encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
        word = Word(spelt, x.value, max(box.right, x.value), top - y.value, size or 1, known[font.value])
        if not spelt.isascii() and RIGHT_TO_LEFT.search(spelt):
            _measure_backwards(word, handle, range(first, last + 1))
        elif (raised := _ENDS_IN_NUMBER.search(spelt)) and size_at(last) < 0.85 * size_at(first):
            word.text = spelt[: raised.start()]
            word.note = raised[0]
            word.size = size_at(first)
        yield word


def _measure_backwards(word: Word, handle: object, places: range) -> None:
    """The first letter of a Hebrew or Arabic word is at its right, and Arabic is stored in its joined shapes."""
    box = raw.FS_RECTF()
    edges = []
    for at in places:
        raw.FPDFText_GetLooseCharBox(handle, at, box)
        edges += [box.left, box.right]
    word.left = min(edges)
    word.right = max(edges)
    letters = list(word.text)
    for at in range(len(letters) - 1):
        # The two letters of one lam-alef glyph share its box, and come in the wrong order.
        if letters[at] in _ALEFS and letters[at + 1] == "ل" and edges[2 * at] == edges[2 * at + 2]:
            letters[at : at + 2] = ["ل", letters[at]]
    word.text = unicodedata.normalize("NFKC", "".join(letters)).strip() or word.text
    if _INSIDE_OUT.search(word.text):
        word.text = word.text.translate(_MIRRORED)


def _links(document: pdfium.PdfDocument, page: pdfium.PdfPage) -> Iterator[tuple[tuple[float, ...], str]]:
    position = ctypes.c_int(0)
    link = raw.FPDF_LINK()
    box = raw.FS_RECTF()
    while raw.FPDFLink_Enumerate(page, position, ctypes.byref(link)):
        address = ctypes.create_string_buffer(2048)
        action = raw.FPDFLink_GetAction(link)
        if action and raw.FPDFAction_GetURIPath(document, action, address, len(address)) and address.value:
            raw.FPDFLink_GetAnnotRect(link, box)
            yield (
                (box.left, *sorted((box.bottom, box.top))[:1], box.right, max(box.bottom, box.top)),
                address.value.decode("latin-1"),
            )
