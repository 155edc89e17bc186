"""What MCP clients need of the tools, through the official client."""

import asyncio
import json
import threading
from contextlib import suppress
from pathlib import Path

from .checks import every
from .drafts import draft_of
from .mcp_client import with_client


def test_tools_say_what_they_change_and_what_each_parameter_is(draft):
    async def session(client):
        return (await client.list_tools()).tools, await client.call_tool("measure", {"draft": "~/draft.md"})

    tools, measured = with_client(session, HOME=str(Path.cwd()))
    assert {tool.name for tool in tools if tool.annotations.read_only_hint} == {"measure", "opinions", "part", "runs"}
    assert {tool.name for tool in tools if tool.annotations.destructive_hint} == {
        "comments",
        "edit",
        "personas",
        "undo",
    }
    assert every(field["description"] for tool in tools for field in tool.input_schema["properties"].values())
    assert measured.structured_content["words"] > 400


def test_a_long_result_keeps_the_letter_and_findings_and_pages_the_rest(server, draft):
    draft.write_text(draft_of(60))

    async def session(client):
        result = (await client.call_tool("read", {"draft": "draft.md", "settings": {"yes": True}})).structured_content
        pages = []
        offset = 0
        while offset is not None:
            asked = {"run": result["run"], "name": "readers", "offset": offset}
            page = (await client.call_tool("part", asked)).structured_content
            pages.append(page["json"])
            offset = page["next_offset"]
        return result, pages

    result, pages = with_client(session, server)
    assert len(json.dumps(result)) < 40_000
    assert result["summary"]
    assert result["findings"]
    assert "readers" in result["left_out"]
    assert len(pages) > 1
    assert [len(reader["notes"]) for reader in json.loads("".join(pages))] == [60, 60]


def test_a_cancelled_call_stops_and_its_retry_pays_only_for_the_rest(server, draft):
    reached = threading.Event()
    released = threading.Event()

    def script(call):
        if call.passage == 3:
            reached.set()
            released.wait(30)

    server.script = script

    async def session(client):
        reading = asyncio.create_task(client.call_tool("read", {"draft": "draft.md"}))
        await asyncio.to_thread(reached.wait, 30)
        reading.cancel()
        with suppress(asyncio.CancelledError):
            await reading
        await client.call_tool("runs", {})
        released.set()
        await asyncio.sleep(1)
        furthest = max(call.passage or 0 for call in server.calls)
        return furthest, await client.call_tool("read", {"draft": "draft.md"})

    furthest, retried = with_client(session, server)
    assert furthest == 3
    assert retried.structured_content["usage"]["calls"] == len(server.calls)
