"""Many pieces at once, a project's file, and what has changed in git."""

import csv
import io
import json
import re
import subprocess
import threading
from pathlib import Path

import pytest

from .checks import every
from .drafts import draft_of, marker, paragraph
from .scripts import scripted
from .server import Raw, fill


@pytest.fixture
def posts(folder):
    (folder / "posts" / "bundle").mkdir(parents=True)
    for name in ("ana.md", "ben.md", "bundle/index.md"):
        (folder / "posts" / name).write_text(draft_of(3).replace(marker(2), f"{marker(2)} by {name[:3]}"))
    return Path("posts")


@pytest.fixture
def each(command, server, posts):
    def run(*flags):
        server.calls.clear()
        return command("read", "--each", posts, *server.flags, *flags)

    return run


def ben_loses_sam(call):
    is_there = call.reader == "Sam" and call.passage == 2 and "by ben" in call.text
    return {"needle": -2, "quit": True, "trouble": "lost", "got": "=1+1 what rope?"} if is_there else None


def states(outcome):
    return [row["state"] for row in outcome.json["rows"]]


def test_each_piece_has_its_own_reading_and_a_row(each, server):
    server.script = ben_loses_sam
    outcome = each()
    assert outcome.code == 0
    assert outcome.err.count("The text goes to") == 1
    lines = outcome.out.splitlines()
    assert re.match(r"posts/ana.md +Nobody +None", lines[1])
    assert re.match(r"posts/ben.md +Sam left at passage 2 of 3 +Sam got lost at", lines[2])
    assert Path(lines[2].split()[-1]).exists()
    assert not any("by ana" in call.text and "by ben" in call.text for call in server.calls)


def test_only_what_has_changed_is_paid_for(each, command, server, posts):
    each()
    assert states(each("--json")) == ["unchanged"] * 3
    assert server.calls == []
    (posts / "ben.md").write_text(draft_of(4))
    assert states(each("--json")) == ["unchanged", "read", "unchanged"]
    for flags in (["--for", "sailors"], ["--fresh"], ["--model", "other"]):
        given = flags + server.flags[2:] if "--model" in flags else flags + server.flags
        assert states(command("read", "--each", posts, *given, "--json")) == ["read"] * 3


def test_a_piece_read_alone_is_not_read_again(command, server, posts):
    command("read", posts / "ana.md", *server.flags)
    outcome = command("read", posts / "ana.md", posts / "ben.md", *server.flags, "--json")
    assert states(outcome) == ["unchanged", "read"]


def test_one_that_fails_does_not_stop_the_rest(each, server, posts):
    (posts / "broken.docx").write_text("not a zip")
    (posts / "stub.md").write_text("# Only a title")
    server.script = lambda call: Raw(400, {}) if "by ana" in call.text else None
    outcome = each("--json")
    assert outcome.code == 1
    assert states(outcome) == ["incomplete", "read", "failed", "read"]
    assert "damaged" in outcome.json["rows"][2]["why"]
    server.script = lambda call: None
    assert states(each("--json")) == ["read", "unchanged", "failed", "unchanged"]


def test_one_limit_covers_them_all_and_the_same_command_goes_on(command, server, posts):
    paid = ["read", "--each", posts, "--model", "openai:gpt-4o", "--base-url", server.address, "--json"]
    stopped = command(*paid, "--max-cost", "0.05", "--parallel", 2)
    assert stopped.err.count("Estimated cost") == 1
    assert 0 < stopped.json["usage"]["cost"] <= 0.05
    assert states(stopped) == ["read", "failed", "failed"]
    assert "--max-cost" in stopped.json["rows"][2]["why"]
    assert command(*paid).code == 0
    assert len(server.asked("needle")) == 18


def test_pieces_are_read_side_by_side_within_one_limit_on_calls(each, server):
    everyone = threading.Barrier(3, timeout=20)
    server.script = lambda call: everyone.wait() if call.wants("reader_1") else None
    each("--parallel", 6)
    assert not everyone.broken
    assert server.most_at_once <= 6


def test_the_relay_plays_many_by_the_same_command(command, posts):
    words = ("read", "--each", posts, "--model", "relay", "--pace", 0, "--quick", "--json")
    waiting = command(*words)
    assert waiting.code == 3
    for seat in waiting.json["waiting"]:
        answer = json.dumps(fill(command("seat", seat["token"], "--json").json["schema"]))
        command("seat", seat["token"], "--turn", 1, "--answer", answer)
    assert states(command(*words)) == ["read"] * 3


def test_the_page_sorts_and_leads_to_each_reading(each, server, posts, tab):
    (posts / "<img src=x onerror=alert(1)> #1.md").write_text(draft_of(3))
    server.script = ben_loses_sam
    tab.goto(Path(each("--json").json["page"]).as_uri())
    tab.get_by_role("button", name="Who left where").click()
    assert tab.get_by_role("rowheader").first.inner_text() == "posts/ben.md"
    tab.get_by_role("link", name="onerror").click()
    assert tab.locator("#draft").is_visible()


def test_a_spreadsheet_is_given_no_formula(command, server):
    for name in ("=cmd.md", "plain.md"):
        Path(name).write_text(draft_of(3))
    out = command("read", "=cmd.md", "plain.md", *server.flags, "--format", "csv").out
    assert [row[0] for row in csv.reader(io.StringIO(out))] == ["Piece", "'=cmd.md", "plain.md"]


def test_a_folder_read_as_one_book_says_so(command, server, posts):
    assert "add --each" in command("read", posts, *server.flags, "--quick").err


def test_many_are_measured_in_a_table(command, posts):
    lines = command("measure", "--each", posts).out.splitlines()
    assert lines[0].split()[:3] == ["Piece", "Words", "Grade"]
    assert len(lines) == 4


PROJECT = """\ufeffaudience = "harbour pilots"
context = "inbox"
keep = ["bollard"]
style = "house.md"
leave_out = ["ben.*", "posts/bundle"]

[[readers]]
name = "Ines"
role = "skeptic"
situation = "She brings tankers in at night."
"""


def test_a_project_file_is_found_above_the_draft(each, command, server, posts):
    Path("readthrough.toml").write_text(PROJECT)
    Path("house.md").write_text("Never write utilise.")
    assert [row["piece"] for row in each("--json").json["rows"]] == ["posts/ana.md"]
    assert every("tankers" in call.text and "clearing an inbox" in call.text for call in server.asked("needle"))
    assert "by ben" not in command("text", posts).out
    assert command("read", posts / "ben.md", *server.flags, "--for", "bakers", "--json").json["readers"][1:]
    server.script = lambda call: {"left": [{"sentence": 0, "text": "It is plain."}]}
    command("edit", posts / "ana.md", *server.flags)
    assert every(words in server.asked("levers")[0].text for words in ("harbour pilots", "bollard", "utilise"))


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('model = "openai:gpt-4o"', "cannot be set here"),
        ('base_url = "http://127.0.0.1:1"', "cannot be set here"),
        ('lint = "sh"', "cannot be set here"),
        ('criteria = "../private.md"', "outside the project"),
        ('criteria = "link.md"', "outside the project"),
        ('criteria = ".env"', "hidden"),
        ('criteria = "gone.md"', "no such file"),
        ('audiance = "x"', "'audience'"),
        ('context = "bath"', "one of"),
        ("readers = 40", "from 1 to 12"),
        ("audience = “x”", "straight quotation marks"),
    ],
)
def test_a_project_file_cannot_send_or_reach_anything(command, server, draft, line, said):
    for name in ("../private.md", ".env"):
        Path(name).write_text("A secret is here.")
    Path("link.md").symlink_to("../private.md")
    Path("readthrough.toml").write_text(line)
    outcome = command("read", draft, *server.flags)
    assert outcome.code == 2
    assert said in outcome.err
    assert server.calls == []


def git(*words):
    subprocess.run(
        ["git", "-c", "user.name=A", "-c", "user.email=a@example.org", *words], check=True, capture_output=True
    )


@pytest.fixture
def branch(posts):
    """Ben's piece has a changed sentence on a line of its own, and the main branch has moved on since."""
    wrapped = draft_of(4).replace(". ", ".\n")
    (posts / "ben.md").write_text(wrapped)
    git("init", "-b", "main")
    git("add", ".")
    git("commit", "-m", "Start")
    git("branch", "work")
    (posts / "ana.md").write_text(draft_of(5))
    git("commit", "-am", "Someone else's work")
    git("checkout", "work")
    lines = wrapped.split("\n")
    at = next(at for at, line in enumerate(lines) if marker(2) in line) + 1
    lines.insert(at, "The utilisation of 40 ropes was not a choice but a necessity.")
    (posts / "ben.md").write_text("\n".join(lines))
    git("commit", "-am", "Change")
    return at + 1


def troubled(call):
    if call.wants("caused"):
        return {"caused": [int(re.search(r"Trouble (\d): doubted", call.text)[1])]}
    if call.passage == 2:
        number = int(re.search(r"\[(\d+)\] The utilisation", call.text)[1])
        return {"trouble": "lost", "sentence": number, "got": "100% odd\n::error::x ##[error]y"}
    return {"trouble": {1: "bored", 3: "doubted", 4: "bored"}.get(call.passage, "none")}


def test_since_reports_what_is_at_or_caused_by_the_change(command, server, branch):
    server.script = troubled
    outcome = command("read", "--since", "main", *server.flags, "--json")
    assert outcome.code == 0
    (row,) = outcome.json["rows"]
    assert row["piece"] == "posts/ben.md"
    assert [finding["kind"] for finding in row["findings"]] == ["lost", "doubted"]


def test_annotations_have_the_file_and_line_and_stay_text(command, server, branch, posts, monkeypatch):
    server.script = troubled
    (posts / "a,b\n::error::##[error].md").write_text("# No prose")
    monkeypatch.chdir(posts)
    words = ("read", "--since", "main", *server.flags, "--format", "github")
    outcome = command(*words)
    assert outcome.code == 0
    lost, doubted = outcome.out.splitlines()
    assert lost.startswith(f"::warning file=posts/ben.md,line={branch},title=Lost::")
    assert "100%25 odd" in lost
    assert doubted.startswith("::warning ")
    assert not re.search(r"##\[|^\s*::error", outcome.out + outcome.err, re.MULTILINE)
    assert command(*words, "--fail-on", "contradiction").code == 0
    failed = command(*words, "--fail-on", "lost")
    assert failed.code == 4
    assert failed.out.startswith("::error file=")
    assert command(*words, "--fail-on", "ugly").code == 2


def test_measure_and_meaning_take_the_earlier_version_from_git(command, server, branch, posts):
    git("mv", "posts/ben.md", "posts/renamed.md")
    counted = command("measure", "--since", "main", "--format", "github").out.splitlines()
    assert every(line.startswith(f"::warning file=posts/renamed.md,line={branch},") for line in counted)
    checked = command("meaning", "--since", "main", "--no-model", "--format", "github")
    assert checked.code == 0
    assert f"file=posts/renamed.md,line={branch},title=Flagged::number: 40 is new" in checked.out
    server.script = scripted({})
    assert command("meaning", "--since", "main", *server.flags, "--fail-on", "escalate").code == 4
    assert server.calls


def test_an_unchanged_repository_needs_no_model(command, branch, posts):
    (posts / "ben.md").write_bytes((posts / "ben.md").read_bytes().replace(b"\n", b"\r\n"))
    (posts / "out.md").symlink_to(Path("../outside.md").absolute())
    Path("../outside.md").write_text(paragraph(9))
    assert command("read", "--since", "HEAD").out == "No piece has changed.\n"


def test_a_repository_runs_nothing_and_a_ref_is_never_an_option(command, branch):
    Path(".gitattributes").write_text("*.md filter=x diff=x")
    for setting in ("core.fsmonitor", "filter.x.clean", "diff.x.textconv"):
        git("config", setting, "touch ran")
    assert command("measure", "--since", "main").code == 0
    assert "does not have" in command("measure", "--since=--output=ran").err
    assert not Path("ran").exists()


def test_since_sends_no_file_that_git_does_not_track(command, server, branch, posts):
    (posts / "private.md").write_text(f"zzprivate. {draft_of(2)}")
    outcome = command("read", "--since", "main", *server.flags)
    assert "does not track them: posts/private.md" in outcome.err
    assert not any("zzprivate" in call.text for call in server.calls)
    assert "private.md" in command("measure", posts / "private.md", "--since", "main").out


def test_a_finding_elsewhere_in_a_changed_paragraph_counts(command, server, branch):
    server.script = lambda call: {"trouble": "lost", "sentence": 1} if call.passage == 2 else None
    assert command("read", "--since", "main", *server.flags, "--fail-on", "lost").code == 4


def test_a_reading_serves_with_or_without_since(command, server, branch):
    server.script = troubled
    whole = ("read", "--each", "posts/ben.md", "--json", *server.flags)
    assert len(command(*whole).json["rows"][0]["findings"]) == 4
    server.calls.clear()
    assert len(command(*whole, "--since", "main").json["rows"][0]["findings"]) == 2
    assert len(command(*whole).json["rows"][0]["findings"]) == 4
    assert server.calls == server.asked("caused")


def test_the_hook_works_before_the_first_commit(command, posts):
    git("init")
    git("add", ".")
    assert "ana.md" in command("measure", "--since", "HEAD", posts / "ana.md").out
    assert "No piece has changed" not in command("measure", "post", "--since", "HEAD").out
