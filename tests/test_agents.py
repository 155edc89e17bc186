"""The skill, the MCP server, and the package as a user installs it."""

import asyncio
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters
from skills_ref import validate

from readthrough.cli.app import app

from .drafts import ROOT
from .files import para, word
from .server import fill


@pytest.mark.parametrize(("flags", "place"), [((), "drafts/.agents"), (("--claude", "--user"), "me/.claude")])
def test_the_skill_installs_and_validates(command, tmp_path, monkeypatch, flags, place):
    monkeypatch.setenv("HOME", str(tmp_path / "me"))
    assert command("skill", "install", *flags).code == 0
    assert validate(tmp_path / place / "skills" / "readthrough") == []


@pytest.mark.parametrize(
    "page", [*sorted(ROOT.glob("skills/**/*.md")), *sorted(ROOT.glob("docs/*.md"))], ids=lambda p: p.name
)
def test_the_skill_and_the_docs_name_only_real_commands_and_flags(command, page):
    for name, rest in re.findall(r"(?:`|^)readthrough ([a-z]+)([^`\n]*)", page.read_text("utf-8"), re.MULTILINE):
        assert name in app
        inner = [rest.split()[0]] if rest.split() and rest.split()[0] in app[name] else []
        shown = command(name, *inner, "--help").out
        assert all(flag in shown for flag in re.findall(r" (--[a-z-]+)", rest)), (name, rest)


def test_a_relay_read_through_the_official_mcp_client(draft):
    progress = []

    async def note(done, total, message):
        progress.append(message)

    async def session():
        server = StdioServerParameters(command=sys.executable, args=["-m", "readthrough", "mcp"], env=dict(os.environ))
        async with Client(server) as client:

            async def call(tool, **arguments):
                return (await client.call_tool(tool, arguments, progress_callback=note)).structured_content

            result = await call("read", draft=str(draft), model="relay", settings={"pace": 0, "answered_by": "Big"})
            while "waiting" in result:
                assert (await call("seats"))["waiting"] == result["waiting"]
                for waiting in result["waiting"]:
                    now = await call("seat", token=waiting["token"])
                    while not now["done"]:
                        now = await call("seat", token=waiting["token"], turn=now["turn"], answer=fill(now["schema"]))
                result = await call("resume", run=result["run"])
            return result, await client.call_tool("read", {"draft": "missing.md"})

    reading, refused = asyncio.run(session())
    assert [reader["status"] for reader in reading["readers"]] == ["finished", "finished"]
    assert "Sam: 6 of 6 passages" in progress
    assert refused.is_error is True
    assert "Cannot read missing.md" in refused.content[0].text


@pytest.mark.skipif(not os.environ.get("CI"), reason="it builds the package, which needs a package index")
@pytest.mark.parametrize("way", ["wheel", "git"])
def test_installed_outside_the_checkout(tmp_path, way):
    pip = [sys.executable, "-m", "pip", "-q"]
    source = f"git+{ROOT.as_uri()}"
    if way == "wheel":
        subprocess.run([*pip, "wheel", "--no-deps", "-w", tmp_path, ROOT], check=True)
        source = next(tmp_path.glob("*.whl"))
        assert "readthrough/agent/skills/readthrough/SKILL.md" in zipfile.ZipFile(source).namelist()
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "env"], check=True)
    subprocess.run([tmp_path / "env/bin/pip", "install", "-q", source], check=True)
    Path("a.docx").write_bytes(word(para("The door was blue.")))
    for arguments, wanted in (
        (["text", "a.docx"], "The door was blue."),
        (["invite", "a.docx"], "Send"),
        (["skill", "install"], "The skill"),
    ):
        assert wanted in subprocess.check_output([tmp_path / "env/bin/readthrough", *arguments], text=True)
