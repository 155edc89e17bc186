"""Small files of each format, written by hand so that a test shows just what is in them."""

import io
import zipfile
from pathlib import Path

import docx
from docx.oxml.parser import parse_xml

from readthrough import load

W = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:m="urn:m" xmlns:v="urn:v" '
    'xmlns:mc="urn:mc" xmlns:a="urn:a"'
)


def opened(name, data):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(data.encode() if isinstance(data, str) else data)
    return load(name)


def shape(document):
    return [(block.kind, block.text) for block in document.blocks]


def marks(document):
    return [
        (mark.kind, document.text[mark.start : mark.end], mark.target) for mark in document.marks if mark.kind != "page"
    ]


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def para(inside, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{inside if '<' in inside else run(inside)}</w:p>"


def inserted(inside):
    return f'<w:ins w:id="90" w:author="Ed">{inside}</w:ins>'


def deleted(text):
    return f'<w:del w:id="91" w:author="Ed"><w:r><w:delText>{text}</w:delText></w:r></w:del>'


def word(body, styles="", comment=None, numbering=""):
    document = docx.Document()
    document.part.numbering_part.element.extend(parse_xml(f"<w:numbering {W}>{numbering}</w:numbering>"))
    document.element.body[:0] = parse_xml(f"<w:body {W}>{body}</w:body>")
    document.styles.element.extend(parse_xml(f"<w:styles {W}>{styles}</w:styles>"))
    if comment:
        document.add_comment(document.paragraphs[0].runs[0], comment, author="Ed")
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def odt(body, styles=""):
    spaces = " ".join(
        f'xmlns:{name}="urn:{name}"' for name in ("office", "text", "style", "fo", "table", "xlink", "draw")
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.text",
            "content.xml": f"<office:document-content {spaces}><office:automatic-styles>{styles}"
            f"</office:automatic-styles><office:body><office:text>{body}</office:text></office:body>"
            "</office:document-content>",
        }
    )


def epub(pages, spine, extra=None):
    items = "".join(
        f'<item id="{name}" href="{name}.xhtml" media-type="application/xhtml+xml"'
        + (' properties="nav"/>' if name == "nav" else "/>")
        for name in pages
    )
    order = "".join(f'<itemref idref="{name}"/>' for name in spine)
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfiles><rootfile full-path="b/p.opf"/></rootfiles></container>',
            "b/p.opf": f"<package><metadata><title>Tides</title></metadata><manifest>{items}</manifest>"
            f"<spine>{order}</spine></package>",
            **{f"b/{n}.xhtml": f"<html><head><title/></head><body>{t}</body></html>" for n, t in pages.items() if t},
            **(extra or {}),
        }
    )


def pdf(*pages):
    """Each page is a list of (x, y from the top, text[, size]), or None for a scan."""
    font = "<< /Type /Font /Subtype /Type1 /BaseFont /Times-Roman >>"
    objects = ["<< /Type /Catalog /Pages 2 0 R >>", "", font]
    for lines in pages:
        drawn = "q 600 0 0 780 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID a EI Q"
        if lines is not None:
            drawn = "\n".join(f"BT /F {(*size, 11)[0]} Tf {x} {792 - y} Td ({t}) Tj ET" for x, y, t, *size in lines)
        drawn = drawn.replace("ﬁ", "\\256").replace("ﬂ", "\\257")
        objects.append(f"<< /Length {len(drawn)} >>\nstream\n{drawn}\nendstream")
        objects.append(
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents {len(objects)} 0 R "
            "/Resources << /Font << /F 3 0 R >> >> >>"
        )
    kids = " ".join(f"{number} 0 R" for number in range(5, len(objects) + 1, 2))
    objects[1] = f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>"
    text = "%PDF-1.4\n"
    table = "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    return (
        f"{text}xref\n0 {size}\n{table}trailer << /Root 1 0 R /Size {size} >>\nstartxref\n{len(text)}\n%%EOF".encode()
    )
