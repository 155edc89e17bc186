"""A panel reading a novel."""

import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest
import yaml
from playwright.sync_api import expect

from .checks import every
from .drafts import SHARED, marker, needs_shared, paragraph
from .files import epub, para, word
from .server import Raw
from .stories import SECRETS, chapter, make_story, write

ROUNDS = Path("book/_reviews/_full/beta")


@pytest.fixture
def beta(command, server):
    make_story()
    return lambda *flags: command("beta", "book", *flags, *server.flags)


def readers_calls(server):
    return [call for call in server.calls if call.reader]


def front_matter(path):
    return yaml.safe_load(path.read_text().split("---")[1])


def test_a_round_keeps_to_the_layout(beta, server):
    server.script = lambda call: {
        "marks": [{"kind": "loved", "sentence": 2, "said": "Good."}],
        "put_down": call.reader == "Hal" and "Chapter 2 of" in call.text,
        "landed": [{"mark": 4, "said": 'I liked "the rope" and "the dragon".'}],
    }
    outcome = beta("--yes")
    first = ROUNDS / "round-01"
    assert sorted(path.name for path in first.iterdir()) == [
        *("_decisions.md", "_letter.md", "_manuscript", "_round.md", "ana.md", "bo.md", "hal.md")
    ]
    assert [path.read_bytes() for path in sorted((first / "_manuscript").iterdir())] == [
        chapter(n).encode() for n in (1, 2, 3)
    ]
    assert list(front_matter(first / "_round.md")) == ["round", "date", "draft_modified"]
    assert list(front_matter(first / "hal.md")) == ["persona", "persona_name", "type", "date", "draft_modified"]
    text = (first / "hal.md").read_text()
    assert [line for line in text.splitlines() if line.startswith("#")] == [
        *('# Hal on "River Hours"', "## Overall reaction", "## What landed", "## Where I lost interest"),
        *(
            "## What I didn't believe",
            "## Did the protagonist hold me?",
            "## Did the ending land?",
            "## The bottom line",
        ),
    ]
    assert '**Chapter 2.** I liked "the rope" and the dragon.\n  > Odalys asked Brannock for the rope.' in text
    assert "Nowhere." in (first / "ana.md").read_text()
    assert every(
        words in outcome.out for words in ("Hal (hater, would have put it down in chapter 2)", "_decisions.md")
    )


def test_a_brief_holds_one_persona_and_no_more_than_has_been_read(beta, server):
    beta("--yes")
    write(ROUNDS / "round-01/_decisions.md", "zzdecision")
    server.script = lambda call: {"overall": "zzearlier"}
    beta("--yes", "--continue", "ana")
    beta("--yes", "--new-round")
    for call in readers_calls(server):
        assert not any(secret in call.text for secret in (*SECRETS, "zzearlier"))
        assert sum(f"zz{slug}" in call.text for slug in ("ana", "bo", "hal")) == 1
        assert sum(marker(number) in call.text for number in (1, 2, 3)) <= 1
    assert every(("dream sequences" in call.text) == (call.reader == "Ana") for call in readers_calls(server))
    assert (ROUNDS / "round-01/ana.earlier-1.md").exists()


def test_what_it_asks_before_starting(beta, command, server):
    unasked = beta()
    assert unasked.code == 2
    assert "3. Tide 3" in unasked.err
    assert "complete, revised" in unasked.err
    assert not ROUNDS.exists()
    beta("--yes")
    assert "is the same as in round 1, which everyone has read" in beta("--yes").err
    assert "no persona 'zed'" in beta("zed", "--yes").err
    assert "too weak for a novel" in command("beta", "book", "ana", "--model", "ollama:tiny:1b").err
    write("other/_Index.md", "")
    write("other/one.md", paragraph(1))
    assert "several stories" in command("beta", ".", *server.flags).err
    assert "readthrough personas" in command("beta", "other", *server.flags).err


def test_a_failed_reader_can_be_run_alone_on_the_same_snapshot(beta, server):
    server.script = lambda call: Raw(400, {"error": "no"}) if call.reader == "Bo" else None
    failed = beta("--yes")
    assert failed.code == 1
    assert "Bo (target): failed" in failed.out
    assert (ROUNDS / "round-01/hal.md").exists()
    write("book/Chapters/ch-1.md", "zzrevised words.")
    server.calls.clear()
    server.script = lambda call: None
    assert beta("--continue").code == 0
    assert {(call.reader, "zzrevised" in call.text) for call in server.calls} == {("Bo", False)}


def test_killed_in_the_middle_of_a_round_it_resumes(beta, server):
    reached = threading.Event()
    release = threading.Event()
    server.script = lambda call: (reached.set(), release.wait(30)) if "Chapter 3 of" in call.text else None
    process = subprocess.Popen(
        [sys.executable, "-m", "readthrough", "beta", "book", "--yes", "--new-round", "--parallel", "1", *server.flags]
    )
    assert reached.wait(90)
    process.send_signal(signal.SIGKILL)
    process.wait()
    release.set()
    assert beta("--yes", "--new-round").code == 0
    assert len(readers_calls(server)) == 3 * 4 + 1
    assert [path.name for path in ROUNDS.iterdir()] == ["round-01"]


def test_loose_reactions_are_round_one(beta):
    for slug in ("ana", "bo", "hal"):
        write(ROUNDS / f"{slug}.md", f"## The bottom line\n\nOld {slug}.")
    result = beta("--yes", "--new-round", "--json").json
    assert result["round"] == 2
    assert "Old hal." in Path(result["page"]).read_text()


@pytest.mark.parametrize(
    ("text", "stops"),
    [
        ("## World Rules\nMagic costs.", True),
        ("- **Premise:** a boat", True),
        ("The premise and themes are in the index.", False),
    ],
)
def test_a_relay_run_stops_at_secrets_that_agents_would_load(command, text, stops):
    make_story()
    write("CLAUDE.md", text)
    outcome = command("beta", "book", "--model", "relay", "--yes")
    assert outcome.code == (2 if stops else 3)
    assert "Tide" not in outcome.out + outcome.err


@pytest.mark.parametrize("name", ["a.docx", "a.epub", "a.md"])
def test_one_file_is_split_at_its_chapters(command, server, name):
    make_story(chapters=0)
    files = {
        "a.docx": word("".join(para(f"Chapter {n}") + para(paragraph(n)) for n in (1, 2, 3))),
        "a.epub": epub({f"c{n}": f"<p>{paragraph(n)}</p>" for n in (1, 2, 3)}, ["c1", "c2", "c3"]),
        "a.md": ("# Book\n\n" + "".join(f"## Tide {n}\n\n{paragraph(n)}\n\n" for n in (1, 2, 3))).encode(),
    }
    Path("book", name).write_bytes(files[name])
    assert len(command("beta", f"book/{name}", "ana", "--yes", "--json", *server.flags).json["chapters"]) == 3


def test_a_long_chapter_goes_by_scene(beta, server):
    write("book/Chapters/ch-2.md", "\n\n* * *\n\n".join("\n\n".join([paragraph(n)] * 30) for n in (7, 8)))
    beta("ana", "--yes")
    assert [[n for n in (7, 8) if marker(n) in call.text] for call in readers_calls(server)] == [[], [7], [8], [], []]


def test_the_heat_map_opens_onto_notes_and_readers_can_be_asked(beta, server, command, tab):
    server.script = lambda call: (
        {"needle": -2, "note": "<b>Dull</b>."} if call.reader == "Hal" and "Chapter 2 of" in call.text else None
    )
    beta("--yes")
    server.script = lambda call: None
    tab.goto(Path(beta("--yes", "--new-round", "--json").json["page"]).as_uri())
    expect(tab.get_by_text("<b>Dull</b>.")).to_be_hidden()
    tab.get_by_label("Hal, chapter 2: done").click()
    expect(tab.get_by_text("<b>Dull</b>.")).to_be_visible()
    assert "Hal (H): Some answer" in command("ask", "hal", "Why?").out
    assert marker(1) not in server.calls[-1].text


def test_personas_are_asked_for_proposed_and_approved(command, server):
    for number in (1, 2, 3):
        write(f"book/ch-{number}.md", chapter(number))

    def person(name):
        return {"name": name} | dict.fromkeys(("sketch", "background", "wants", "will_not_tolerate", "voice"), "Words.")

    panels = iter([["Brannock", "Bea", "Cy"], ["Zoë", "Bea", "Cy"], ["Dot"]])
    server.script = lambda call: {
        "targets": list(map(person, names := next(panels))),
        "haters": [person("Hal")] if len(names) > 1 else [],
    }
    flags = (
        "--genre",
        "sea story",
        "--comps",
        "Kidnapped",
        "--target",
        "sailors",
        "--not-for",
        "children",
        *server.flags,
    )
    assert "What reaction" in command("personas", "book", *flags).out
    for said in ("awe", "yes", "no", "yes", "yes"):
        done = command("resume", "--say", said)
    assert done.code == 0
    assert command("personas", "list", "book").out.split("\n")[:3] == [
        "cy: Cy, target",
        "zoe: Zoë, target",
        "hal: Hal, hater",
    ]
    assert not any(" rope" in call.text for call in server.calls)
    assert list(front_matter(Path("book/_personas/zoe.md"))) == ["name", "type", "date"]
    assert command("personas", "replace", "book", "cy", "--yes", *server.flags).code == 0
    assert sorted(path.name for path in Path("book/_personas").rglob("*.md") if "_retired" not in path.parts) == [
        "dot.md",
        "hal.md",
        "zoe.md",
    ]


@needs_shared
def test_the_sample_novel_goes_through_with_five_personas(command, server):
    make_story(chapters=0)
    for slug in ("cy", "dot"):
        write(f"book/_personas/{slug}.md", "---\ntype: target\n---\nReads comic novels.")
    for path in (SHARED / "documents" / "novel-love-among-the-chickens").iterdir():
        Path("book/Chapters", path.name).write_bytes(path.read_bytes())
    readers = command("beta", "book", "--yes", "--json", *server.flags).json["readers"]
    assert [(len(reader["notes"]), bool(reader["reaction"])) for reader in readers] == [(23, True)] * 5
