"""Whatever an http(s) address holds."""

import re
from pathlib import PurePosixPath

import webencodings

from ...errors import InputError
from ...text.builder import Builder
from ..files import HTML, File, add_file
from ..html.site import behind_login
from ..markdown.typed import PLAIN
from .fetching import fetch
from .notion import add_notion, is_notion

_GOOGLE_DOC = re.compile(r"https://docs\.google\.com/document/(?:u/\d+/)?d/([\w-]{20,})")
_LOGIN = re.compile(r"(?:^|[/.])(?:log-?in|sign[-_]?in|servicelogin|sso|oauth2?|authwall)(?:[/.]|$)", re.IGNORECASE)
_SUFFIXES = {"text/html": ".html", "application/xhtml+xml": ".html", "text/markdown": ".md", "application/pdf": ".pdf"}


def add_url(builder: Builder, url: str) -> None:
    if is_notion(url):
        add_notion(builder, url)
        return
    name = re.sub(r"(?<=//)[^/@]*@|[?#].*", "", url)
    document = _GOOGLE_DOC.match(url)
    fetched = fetch(f"https://docs.google.com/document/d/{document[1]}/export?format=docx" if document else url, name)
    response = fetched.response
    landed = fetched.response.url
    if response.status_code in (401, 402, 403) or (response.history and _LOGIN.search(landed.host + landed.path)):
        raise behind_login(name)
    if response.status_code in (404, 410):
        raise InputError(f"{name} was not found ({response.status_code}). Check the address.")
    if not response.is_success:
        raise InputError(f"{name} answered {response.status_code}. Try later, or save the page and give the file.")
    kind = response.headers.get("Content-Type", "").partition(";")[0].strip().lower()
    named = PurePosixPath(landed.path).suffix.lower()
    suffix = _SUFFIXES.get(kind) or (named if named not in PLAIN + HTML or kind != "text/plain" else "")
    # On the web, a label such as iso-8859-1 stands for a larger encoding than the one that it names.
    declared = webencodings.lookup(response.charset_encoding or "")
    add_file(builder, File(fetched.data, name, suffix, declared.codec_info.name if declared else None))
