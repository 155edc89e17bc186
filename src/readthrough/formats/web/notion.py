"""A Notion page, through Notion's API. The token is sent there and nowhere else."""

import json
import os
import re
import time
from collections.abc import Iterator
from typing import Any

from ...errors import InputError
from ...text.builder import Builder
from ..markdown.reader import add_markdown
from ..parts.limits import check_size
from .fetching import fetch

API = "https://api.notion.com"
_VERSION = "2026-03-11"
_TRIES = 4
_LONGEST_WAIT = 60
_HOST = re.compile(r"https?://(?:[\w-]+\.)*notion\.(?:so|com|site)(?:[/?#]|$)", re.IGNORECASE)
_ID = r"[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}"
_UNKNOWN = re.compile(r"^(\t*)<unknown\b[^>]*>", re.MULTILINE)
_ATTRIBUTES = re.compile(r'\s*(?<!\\)\{(?:[\w-]+="[^"]*"\s*)+\}\s*$')
_NOT_TEXT = re.compile(r"</?(?:unknown|empty-block|table_of_contents|colgroup|col)\b[^>]*>")
_WRAPPER = re.compile(
    r"(?<!\\)(?:</?(?:mention-[\w-]+|callout|columns?|details|summary|synced_block\w*|meeting-notes|notes|transcript)\b[^>]*>"
    r"|\[\^http[^\]]*\])|^:::.*"
)
_DATE = re.compile(r"<mention-date ([^>]*)>")
_CODE_OR_UNDERSCORE = re.compile(r"(\\.|`[^`]*`|\$[^$]*\$|<[^>]*>|\]\([^)]*\))|_")
_EMBEDDED = re.compile(r"<(page|database|file|audio|video|pdf|embed)\b[^>]*>(.*)</\1>")
_ITEM = re.compile(r"(?:[-*]|\d+\.) ")


def is_notion(url: str) -> bool:
    return bool(_HOST.match(url))


def add_notion(builder: Builder, url: str) -> None:
    # A page opened over a database is named by `p`; `v` is a view, and what follows # is a block.
    found = re.search(rf"[?&]p=({_ID})", url.lower()) or re.search(rf"({_ID})/?$", re.split("[?#]", url.lower())[0])
    if not found:
        raise InputError(f"{url} has no page id in it. In Notion, use Share > Copy link.")
    if not os.environ.get("NOTION_TOKEN", "").strip():
        raise InputError(
            "Set NOTION_TOKEN to the token of a Notion connection, and share the page with that connection."
        )
    page = found[1].replace("-", "")
    unread: list[str] = []
    markdown = _whole(page, {page}, unread)
    if markdown is None:
        raise InputError("Notion has no such page for this token. In the page's menu, add it under Connections.")
    builder.title = _title(page)
    add_markdown(builder, "\n".join(_ordinary(markdown)))
    builder.set_references_apart()
    if unread:
        builder.warnings.append(f"Notion would not give these blocks, so they are left out: {', '.join(unread)}.")


def _get(path: str, *, is_the_page: bool = False) -> dict[str, Any] | None:
    """None for what the token may not see."""
    headers = {"Authorization": f"Bearer {os.environ['NOTION_TOKEN'].strip()}", "Notion-Version": _VERSION}
    for tries_left in reversed(range(_TRIES)):
        fetched = fetch(f"{API}/v1/pages/{path}", "Notion", headers)
        status = fetched.response.status_code
        asked = fetched.response.headers.get("Retry-After", "")
        wait = float(asked) if re.fullmatch(r"\d+(?:\.\d+)?", asked) else 1.0
        if (status != 429 and status < 500) or wait > _LONGEST_WAIT or not tries_left:
            break
        time.sleep(wait)
    if status == 401:
        raise InputError("Notion did not accept the token. Check NOTION_TOKEN.")
    if status == 403 and is_the_page:
        raise InputError("Notion does not let this connection read content (403). Turn that on in its capabilities.")
    if status in (400, 403, 404):
        return None
    try:
        if status == 200:
            return dict(json.loads(fetched.data))
    except (ValueError, TypeError):
        pass
    raise InputError(f"Notion {'is busy' if status == 429 else 'gave no usable answer'} ({status}). Try again later.")


def _whole(block: str, asked: set[str], unread: list[str]) -> str | None:
    """A block's Markdown, with each part that was cut from it fetched and put back in its place."""
    reply = _get(f"{block}/markdown", is_the_page=len(asked) == 1)
    if reply is None:
        return None
    markdown = str(reply.get("markdown", ""))
    for cut in reply.get("unknown_block_ids") or ():
        bare = str(cut).replace("-", "")
        if bare in asked or not bare.isalnum():
            continue
        asked.add(bare)
        part = _whole(cut, asked, unread)
        if part is None:
            unread.append(cut)
            continue
        places = (tag for tag in _UNKNOWN.finditer(markdown) if bare in tag[0].replace("-", ""))
        if place := next(places, None):
            part = "\n".join(place[1] + line for line in part.split("\n"))
            markdown = markdown[: place.start()] + part + markdown[place.end() :]
        else:
            markdown += f"\n{part}"
        check_size(len(markdown), "The Notion page")
    return markdown


def _title(page: str) -> str | None:
    properties = (_get(page) or {}).get("properties", {}).values()
    return "".join(part.get("plain_text", "") for field in properties for part in field.get("title", ())) or None


def _inline(text: str) -> str:
    text = _NOT_TEXT.sub("", _ATTRIBUTES.sub("", text))
    # Notion marks emphasis with asterisks only, and so does not escape the underscores of __init__.
    text = _CODE_OR_UNDERSCORE.sub(lambda found: found[1] or "\\_", text)
    text = _EMBEDDED.sub(r'<embed title="\1">', _DATE.sub(_date, text))
    return _WRAPPER.sub("", text).strip()


def _date(mention: re.Match[str]) -> str:
    given = dict(re.findall(r'(\w+)="([^"]*)"', mention[1]))
    ends = (f"{given.get(end, '')} {given.get(f'{end}Time', '')}".strip() for end in ("start", "end"))
    return " → ".join(filter(None, ends))


def _ordinary(markdown: str) -> Iterator[str]:
    """Notion puts a block on each line and nests with tabs. Ordinary Markdown needs blank lines between them."""
    fence = ""
    fence_tabs = 0
    in_table = False
    items: list[int] = []
    yield ""
    for line in markdown.split("\n"):
        text = line.lstrip("\t")
        depth = len(line) - len(text)
        if fence:
            closes = text.strip() == fence
            yield "``````" if closes else line[min(depth, fence_tabs) :]
            fence = "" if closes else fence
        elif opening := re.match(r"`{3,}(?=[^`]*$)|\$\$$", text):
            fence = opening[0]
            fence_tabs = depth
            yield "\n``````"
        else:
            text = _inline(text)
            items = [outer for outer in items if outer < depth]
            if text:
                yield text if in_table else "\n" + "    " * len(items) + ("***" if text == "---" else text)
            if _ITEM.match(text):
                items.append(depth)
            in_table = (in_table or text.startswith(("<table", "|"))) and not text.endswith("</table>")
            in_table = in_table and text[:1] in "<|"
