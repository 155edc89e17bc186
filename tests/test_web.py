"""Addresses and Notion, against loopback servers."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from readthrough import load
from readthrough.formats.web import fetching, notion

from .drafts import paragraph
from .files import pdf

PAGE = "a" * 32
CUT = "bbbbbbbb-bbbb-bbbb-bbbb-bbbbbbbbbbbb"
PRIVATE = "c" * 32
HTML = {"Content-Type": "text/html; charset=iso-8859-2"}


@pytest.fixture
def site(monkeypatch):
    """`site.pages` maps a path to the replies that it gives in turn, the last for ever."""

    class Handler(BaseHTTPRequestHandler):
        def log_message(self, *_):
            pass

        def do_GET(self):
            server.asked.append((self.path, dict(self.headers), time.monotonic()))
            replies = server.pages.get(self.path, [(404, {}, b"")])
            status, headers, body = replies.pop(0) if len(replies) > 1 else replies[0]
            if status is None:
                server.done.wait(5)
                return
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.pages = {}
    server.asked = []
    server.done = threading.Event()
    server.address = f"http://127.0.0.1:{server.server_port}"
    monkeypatch.setattr(notion, "API", server.address)
    monkeypatch.setenv("NOTION_TOKEN", "secret-token")
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.done.set()
    server.shutdown()
    server.server_close()


def test_a_page_and_a_pdf(site):
    site.pages = {
        "/old": [(301, {"Location": "/notion.so/post"}, b"")],
        "/notion.so/post": [(200, HTML, "<nav>Home</nav><main><p>Łódź is far.</p></main>".encode("iso-8859-2"))],
        "/get?id=1": [(200, {"Content-Type": "application/octet-stream"}, pdf([(72, 200, "Rain fell.")]))],
    }
    assert load(f"{site.address}/old").text == "Łódź is far."
    assert load(f"{site.address}/get?id=1").text == "Rain fell."
    assert "secret-token" not in str(site.asked)


def test_latin_1_on_the_web_is_windows_1252(site):
    site.pages = {"/": [(200, {"Content-Type": "text/html; charset=iso-8859-1"}, b"<p>\x93Caf\xe9\x94")]}
    assert load(f"{site.address}/").text == "“Café”"


def test_again_fetches_the_page_afresh(site, read, command):
    site.pages = {"/": [(200, HTML, f"<p>{paragraph(1)}<p>{paragraph(n)}".encode()) for n in (2, 3)]}
    read(source=f"{site.address}/")
    assert command("again", "--json").json["revision"]["first_change"] == 2


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((404, {}, b""), "not found (404)"),
        ((403, {}, b""), "behind a login"),
        ((302, {"Location": "/login?next=1"}, b""), "behind a login"),
        ((503, {}, b""), "answered 503"),
        ((200, HTML, b"<noscript>Please enable JavaScript.</noscript><script></script>"), "JavaScript"),
        ((200, {"Content-Length": "100000001"}, b""), "over the limit"),
        ((302, {"Location": "/a"}, b""), "Cannot fetch"),
        ((None, {}, b""), "took too long"),
    ],
)
def test_what_cannot_be_fetched_is_named(site, command, monkeypatch, reply, cause):
    monkeypatch.setattr(fetching, "_SILENCE", 20 if reply[0] else 0.2)
    site.pages = {"/a": [reply], "/login?next=1": [(200, HTML, b"<p>Welcome back</p>")]}
    outcome = command("text", f"{site.address}/a")
    assert outcome.code == 2
    assert len(outcome.err.splitlines()) == 1
    assert cause in outcome.err


MARKDOWN = f"""---
# Tides {{color="blue"}}
Note: first **block**, with \\*stars\\*.
Second block by <mention-user url="u">Ana</mention-user>.
---
<empty-block/>
- One
\t- Two
<callout icon="x">
\tInside.
</callout>
<unknown url="https://www.notion.so/{PAGE}#{CUT.replace("-", "")}" alt="text"/>
```py
a = 1

b = 2
```
<table header-row="true">
\t<tr>
\t\t<td>Day</td>
\t\t<td>Tide</td>
\t</tr>
</table>
<page url="u">A private page</page>
Last: __init__, <mention-date start="2026-03-01" startTime="09:30" end="2026-03-04"/>."""


@pytest.mark.parametrize(
    "link",
    [
        f"https://www.notion.so/team/Tides-{PAGE}?pvs=4#{'d' * 32}",
        f"https://app.notion.com/p/{PAGE}",
        f"https://team.notion.site/{'d' * 32}?v={'e' * 32}&p={PAGE}",
    ],
)
def test_a_notion_page(site, link):
    whole = {"markdown": MARKDOWN, "truncated": True, "unknown_block_ids": [CUT, PRIVATE]}
    site.pages = {
        f"/v1/pages/{PAGE}/markdown": [(429, {"Retry-After": "0.2"}, {}), (200, {}, whole)],
        f"/v1/pages/{CUT}/markdown": [(200, {}, {"markdown": "Cut one.\nCut two."})],
        f"/v1/pages/{PAGE}": [(200, {}, {"properties": {"Name": {"title": [{"plain_text": "My page"}]}}})],
    }
    document = load(link)
    assert [(block.kind, block.text) for block in document.blocks] == [
        ("scene_break", "* * *"),
        ("heading", "Tides"),
        ("paragraph", "Note: first block, with *stars*."),
        ("paragraph", "Second block by Ana."),
        ("scene_break", "* * *"),
        ("list_item", "One"),
        ("list_item", "Two"),
        *(("paragraph", text) for text in ("Inside.", "Cut one.", "Cut two.")),
        ("code", "a = 1\n\nb = 2"),
        ("table", "Day\tTide"),
        ("placeholder", "[Embedded: page]"),
        ("paragraph", "Last: __init__, 2026-03-01 09:30 → 2026-03-04."),
    ]
    assert document.title == "My page"
    assert PRIVATE in document.warnings[0]
    assert site.asked[1][2] - site.asked[0][2] >= 0.2
    assert {(h["Authorization"], h["Notion-Version"]) for _, h, _ in site.asked} == {
        ("Bearer secret-token", "2026-03-11")
    }


def test_notions_refusals(site, command, monkeypatch):
    link = f"https://notion.so/{PAGE}"
    path = f"/v1/pages/{PAGE}/markdown"
    assert "Connections" in command("text", link).err
    site.pages = {path: [(401, {}, {})]}
    assert "Check NOTION_TOKEN" in command("text", link).err
    site.pages = {path: [(403, {}, {})]}
    assert "capabilities" in command("text", link).err
    site.pages = {path: [(302, {"Location": "/elsewhere"}, {})]}
    assert command("text", link).code == 2
    assert "/elsewhere" not in [asked[0] for asked in site.asked]
    assert "no page id" in command("text", "https://notion.so/product").err
    monkeypatch.delenv("NOTION_TOKEN")
    assert "Set NOTION_TOKEN" in command("text", link).err
