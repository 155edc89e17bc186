"""The page that a friend reads a draft in."""

from ...pages.render import render_page
from ...pages.typeset import typeset_passages
from ...storage import FORMAT
from ...text.document import Document
from ..replies import digest, sketch


def invitation_page(document: Document) -> str:
    sketches = [sketch(passage).model_dump_json() for passage in document.passages]
    passages = zip(sketches, typeset_passages(document, [], []), strict=True)
    facts = {"document": document, "digest": digest(document.text), "format": FORMAT, "passages": list(passages)}
    return render_page("reading/pages/invitation.html.j2", ["reading/pages/invitation.js"], **facts)
