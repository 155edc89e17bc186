"""The official MCP client, talking to the real server."""

import asyncio
import os
import sys

from mcp import Client, StdioServerParameters


def with_client(session, server=None, **variables):
    if server:
        variables |= {"READTHROUGH_MODEL": "fake", "READTHROUGH_BASE_URL": f"{server.address}/v1"}
    started = StdioServerParameters(
        command=sys.executable, args=["-m", "readthrough", "mcp"], env=os.environ | variables
    )

    async def run():
        async with Client(started) as client:
            return await session(client)

    return asyncio.run(run())
