"""A reading, through the command and on the wire."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import readthrough
from readthrough.reading.kind import infer_kind

from .checks import every
from .drafts import EXAMPLE, SHARED, draft_of, marker, needs_shared
from .server import Raw


def test_a_reading_gives_a_letter_a_report_and_a_page(command, server, draft):
    server.script = lambda call: {"needle": -1, "got": "Lost me.", "sentence": 3} if call.passage == 4 else None
    outcome = command("read", draft, *server.flags, "--for", "harbour pilots")
    assert outcome.code == 0
    assert "Lena and Sam drifted at “The people who live by the water know the sound of it…”" in outcome.out
    assert "In Lena’s words: Lost me." in outcome.out
    assert "Model: fake." in outcome.out
    report = next(Path(".readthrough").glob("runs/*/report.md")).read_text()
    order = [
        "Findings",
        "What it said and what landed",
        "The reading",
        "What survived",
        "The person behind it",
        "Questions for you",
    ]
    assert [line[3:] for line in report.splitlines() if line.startswith("## ")] == order
    assert Path(outcome.out.splitlines()[-1].removeprefix("Page: ")).is_file()
    assert "*" in Path(".readthrough/.gitignore").read_text()


@pytest.mark.parametrize("readers", [1, 2, 6])
def test_the_json_and_the_length_of_the_summary(read, readers):
    result = read("--readers", readers)
    assert {"run", "page", "summary", "usage"} <= set(result)
    assert 30 < len(result["summary"].split()) < 200
    assert len({reader["initial"] for reader in result["readers"]}) == readers
    for reader in result["readers"]:
        assert reader["status"] == "finished"
        assert [(note["passage"], note["needle"]) for note in reader["notes"]] == [(n, 1) for n in range(1, 7)]
        assert reader["notes"][1]["quote"].endswith("in ward 2.")
        assert reader["closing"] == "Some closing words."


def test_nobody_sees_ahead_or_another_reader_or_the_gist(read, server, draft):
    draft.write_text("---\nculprit: frontword\n---\n" + draft_of(6) + "%%noteword%%")
    server.script = lambda call: {"got": f"thoughtof{call.reader}"} if call.passage else None
    read("--gist", "gistword")
    for call in server.asked("needle"):
        assert marker(call.passage) in call.text
        assert not any(marker(later) in call.text for later in range(call.passage + 1, 7))
        assert "thoughtof" + {"Lena": "Sam", "Sam": "Lena"}[call.reader] not in call.text
    (casting,) = server.asked("reader_1")
    (skim,) = server.asked("would_open")
    assert [n for n in range(1, 7) if marker(n) in casting.text] == [1]
    assert "zq" not in skim.text
    assert every("zq" not in call.text and "thoughtof" in call.text for call in server.asked("phrases"))
    assert [call for call in server.calls if "gistword" in call.text] == server.asked("verdict")
    assert not any("frontword" in call.text or "noteword" in call.text for call in server.calls)


def test_memory_is_bounded(read, server, draft):
    draft.write_text(draft_of(30))
    read("--readers", 1)
    calls = server.asked("needle")
    assert [n for n in range(1, 31) if marker(n) in calls[-1].text] == [28, 29, 30]
    assert len(calls[-1].text) < 1.05 * len(calls[10].text)


def test_a_reader_who_quits_is_sent_no_more(read, server):
    server.script = lambda call: {"needle": -2, "quit": True} if (call.reader, call.passage) == ("Sam", 3) else None
    lena, sam = read()["readers"]
    assert lena["status"] == "finished"
    assert sam["status"] == "quit"
    assert len(sam["notes"]) == 3
    assert sam["closing"] is None
    assert sam["recall"] is None
    assert [call.passage for call in server.calls if call.reader == "Sam"] == [1, 2, 3]


def test_one_lapse_ends_a_slush_read(read, server):
    server.script = lambda call: {"needle": -1} if call.passage == 2 else None
    assert [len(reader["notes"]) for reader in read("--context", "slush")["readers"]] == [2, 2]


def test_the_context_sets_how_long_the_opening_lasts(read, server):
    for context, opening in (("feed", {1}), ("link", {1, 2}), ("subscriber", set())):
        server.calls.clear()
        read("--context", context)
        assert {call.passage for call in server.asked("needle") if "still to win you" in call.text} == opening


def test_an_empty_note_is_refused_and_asked_again(read, server):
    server.script = lambda call: {"got": " "} if call.passage == 2 and "refused" not in call.text else None
    assert read()["readers"][0]["notes"][1]["got"] == "Some got words."
    assert sum("got: this is empty" in call.text for call in server.calls) == 2


def test_invented_quotes_are_never_shown_as_quotes(read, server):
    def script(call):
        if call.wants("phrases"):
            return {"phrases": ["the golden barn", "KEEPS ITS OWN HOURS"]}
        return {"sentence": 99, "got": "I loved “the golden barn” and “its own hours”."} if call.passage else None

    server.script = script
    reader = read()["readers"][0]
    assert reader["notes"][0]["quote"] is None
    assert reader["notes"][0]["got"] == "I loved the golden barn and “its own hours”."
    assert [span["text"] for span in reader["recall"]["stuck"]] == ["keeps its own hours"]


def test_a_failed_reader_is_a_result_and_the_others_finish(command, server, draft):
    server.script = lambda call: Raw(content="nonsense") if (call.reader, call.passage) == ("Sam", 2) else None
    outcome = command("read", draft, *server.flags, "--json")
    assert outcome.code == 1
    assert [(r["status"], len(r["notes"])) for r in outcome.json["readers"]] == [("finished", 6), ("failed", 1)]
    assert "Sam failed after passage 1" in outcome.json["summary"]


def test_nothing_survived_is_said_plainly(read, server):
    server.script = lambda call: {"in_a_sentence": None} if call.wants("phrases") else None
    result = read()
    assert "Nothing survived" in result["summary"]
    assert result["landing"]["verdict"] == "missed"


def test_everyone_leaving_early_is_a_structural_problem(read, server):
    server.script = lambda call: {"needle": -2, "quit": True} if call.passage == 2 else None
    result = read()
    assert result["problem"] == "left early"
    assert result["summary"].startswith("Everyone left in the first third")
    assert "What survived" not in Path(result["report"]).read_text()


@pytest.mark.parametrize(("verdict", "problem"), [("landed", None), ("missed", "not opened")])
def test_a_skimmer_who_would_not_open_it(read, server, verdict, problem):
    server.script = lambda call: {"would_open": False, "verdict": verdict}
    result = read()
    assert result["problem"] == problem
    assert "A skimmer would not open it" in result["summary"]
    assert result["summary"].startswith("A skimmer") == bool(problem)


def test_nobody_caring_comes_first_and_a_wrong_cast_is_named(command, server, draft):
    server.script = lambda call: {
        "nobody_cares": True,
        "reason": "They have no river.",
        "wrong_audience": True,
        "better_audience": "boatmen",
    }
    said = command("read", draft, *server.flags).out
    assert said.startswith("Nobody in this audience has much reason to care: They have no river.")
    assert "it seems meant for boatmen" in said


def test_opinions_stay_sealed_until_asked_for(read, command, server):
    server.script = lambda call: {"opinions": [{"about": "the ending", "opinion": "Secretword."}]}
    result = read()
    assert result["opinions"] == [{"about": "the ending"}]
    assert "Secretword" not in Path(result["report"]).read_text()
    assert "About the ending: Secretword." in command("opinions").out


def test_the_last_seat_adds_admissions_and_the_turn_of_voice(read, server):
    server.script = lambda call: {"admissions": [3, 3, 400], "turn_sentence": 6}
    result = read()
    assert result["ledger"]["counts"]["admission"] == 1
    assert result["portrait"]["quote"].endswith("ward 2.")


def test_quick_stops_at_the_skimmer(read, server):
    result = read("--quick")
    assert len(server.calls) == 1
    assert result["readers"] == []
    assert result["skim"]["decided_by"] == "title"
    assert result["summary"].startswith("A skimmer would open it, because of the title.")


def test_a_short_piece_gets_a_glance_and_the_ledger(read, server, draft):
    draft.write_text("We lost 40 boats last night. I was wrong about the wall.")
    result = read()
    assert result["kind"] == "short"
    assert server.asked("needle") == server.asked("phrases") == []
    assert result["readers"][0]["glance"] == {"halts": True, "pass_on": "Some pass on words."}
    assert result["ledger"]["counts"]["admission"] == 1


def test_a_reference_is_looked_up_in(read, server, draft):
    draft.write_text("# Ferry FAQ\n\n## Are dogs allowed?\n\nYes.\n\n## Is there a bar?\n\nNo. It shut in May.\n")
    server.script = lambda call: {"element": 4, "sentence": 3}
    result = read("--task", "Can I get a drink?")
    assert result["kind"] == "reference"
    assert server.asked("needle") == []
    assert result["readers"][0]["lookup"]["quote"] == "It shut in May."
    assert read()["readers"][0]["lookup"]["question"] == "Some question words?"


def test_fiction_gets_recall_and_no_ledger(read):
    result = read("--kind", "fiction")
    assert result["ledger"] is None
    assert result["portrait"] is None
    assert result["readers"][0]["recall"]["peak"] == "Some peak words."


def test_other_languages_are_not_measured_and_readers_are_told_theirs(read, server, draft):
    draft.write_text("Der Fluss hat seine eigenen Stunden, und die Stadt hat gelernt, sie zu halten. " * 20)
    result = read()
    assert "not measured" in Path(result["report"]).read_text()
    # The two forecasts answer in numbers alone.
    assert sum("ISO code: de" not in call.text for call in server.calls) <= 2 < len(server.calls)


def test_kinds_are_inferred():
    verse = (
        "The kettle ticks,\nthe window sweats,\nand you are late\n\nagain tonight,\nand I have laid\nthe table twice"
    )
    assert infer_kind(readthrough.parse(verse))[0] == "poetry"
    assert (
        infer_kind(readthrough.parse("# Changes\n\n## 1.2.0\n\n- a\n\n## 1.1.0\n\n- b\n\n## 1.0.0\n\n- c"))[0]
        == "reference"
    )
    assert infer_kind(readthrough.load(EXAMPLE))[0] == "prose"


@needs_shared
def test_kinds_of_real_documents():
    def kind(path):
        return infer_kind(readthrough.load(path))[0]

    folder = SHARED / "documents"
    assert kind(folder / "readme-readability.md") == "reference"
    for name in ("essay-imposter-syndrome.md", "blog-i128-layout.md", "guide-finding-users.md", "pt-guia-metricas.md"):
        assert kind(folder / name) == "prose"
    chapters = [kind(path) for path in (folder / "novel-love-among-the-chickens").iterdir()]
    assert chapters.count("fiction") >= 21


def test_the_audience_is_saved_reused_edited_and_replaced(command, read, server, draft):
    read("--for", "harbour pilots")
    path = Path(".readthrough/audience.json")
    edited = json.loads(path.read_text())
    edited["readers"][0] |= {"name": "Ada", "initial": "A", "knows": "Knowsword."}
    path.write_text(json.dumps(edited))
    server.calls.clear()
    outcome = command("read", draft, *server.flags)
    assert "Ada (A), Sam (S), for harbour pilots" in outcome.err
    assert every("Knowsword" in call.text for call in server.calls if call.reader == "Ada")
    assert set(server.asked("reader_1")[0].schema["$defs"]["Stake"]["properties"]) == {"stake"}
    assert path.read_text() == json.dumps(edited)
    assert [reader["name"] for reader in read("--readers", 3)["readers"]] == ["Ada", "Sam", "Lena"]
    assert read("--for", "bakers")["readers"][0]["name"] == "Lena"
    assert json.loads(path.read_text())["audience"] == "bakers"
    assert Path(".readthrough/audience.earlier-1.json").read_text() == json.dumps(edited)


def test_a_guessed_audience_is_called_a_guess(command, server, draft):
    assert "(a guess)" in command("read", draft, *server.flags).out


def test_a_first_reader_audience_is_accepted(read):
    Path(".first-reader").mkdir()
    people = {
        "skeptic": {"initial": "K", "label": "a wary pilot", "title": "T"},
        "fan": {"initial": "F", "label": "sympathetic"},
    }
    Path(".first-reader/audience.json").write_text(json.dumps({"venue": "a port newsletter", "readers": people}))
    result = read()
    assert [(r["initial"], r["role"]) for r in result["readers"]] == [("K", "skeptic"), ("F", "sympathetic")]
    assert result["audience"]["audience"] == "a port newsletter"


def test_a_broken_audience_file_is_named_and_left_alone(command, server, draft):
    Path(".readthrough").mkdir()
    Path(".readthrough/audience.json").write_text('{"audience": "x",}')
    outcome = command("read", draft, *server.flags)
    assert outcome.code == 2
    assert server.calls == []
    assert "audience.json is not valid JSON" in outcome.err


def test_a_read_only_folder_is_not_written_to(read, tmp_path):
    (tmp_path / "locked").mkdir()
    (tmp_path / "locked" / "a.md").write_text(draft_of(2))
    (tmp_path / "locked").chmod(0o555)
    assert Path(read(source=tmp_path / "locked" / "a.md")["page"]).is_relative_to(Path.cwd())
    (tmp_path / "locked").chmod(0o755)


def test_markup_stays_text_in_the_terminal_and_the_report(command, server, draft):
    nasty = "<script>x</script> [bold]a[/bold] {{x}} \x1b[31m [y](javascript:z)"
    server.script = lambda call: {"got": nasty, "stake": nasty}
    said = command("read", draft, *server.flags).out
    assert "<script>x</script> [bold]a[/bold] {{x}} ␛[31m" in said
    report = readthrough.load(next(Path(".readthrough").glob("runs/*/report.md")))
    assert nasty.replace("\x1b", "␛") in report.text
    assert not [mark for mark in report.marks if mark.kind == "link"]


@pytest.mark.parametrize(
    "arguments", [["--readers", "0"], ["--context", "pub"], ["--model", "gpt"], ["--parallel", "0"], ["--nope"]]
)
def test_bad_usage(command, server, draft, arguments):
    outcome = command("read", draft, *(server.flags if "--model" not in arguments else []), *arguments)
    assert outcome.code == 2
    assert outcome.out == ""
    assert server.calls == []


def test_the_library(server):
    options = readthrough.Options(model="fake", base_url=f"{server.address}/v1")
    reading = readthrough.read(readthrough.parse(draft_of(3)), audience="pilots", options=options)
    assert [reader.status for reader in reading.readers] == ["finished", "finished"]
    assert readthrough.ask("S", "Why?", options=options).answers[0].answer == "Some answer words."
    assert every(hasattr(readthrough, name) for name in readthrough.__all__)


def test_help_loads_no_model_library():
    shown = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "readthrough", "read", "--help"], capture_output=True, text=True
    )
    assert "--for" in shown.stdout
    for library in ("pydantic_ai", "xllamacpp", "numpy", "openai", "anthropic", "gguf"):
        assert f" {library}\n" not in shown.stderr


def test_readers_cast_for_a_reference_page_do_not_look_things_up_in_an_essay(read):
    assert len(read("--kind", "reference", "--for", "pilots")["readers"]) == 1
    essay = read()
    assert essay["context"] == "link"
    assert [reader["role"] for reader in essay["readers"]] == ["sympathetic", "skeptic"]


def test_a_context_belongs_to_the_piece_that_it_was_named_for(read, draft):
    assert read("--context", "slush")["context"] == "slush"
    Path("other.md").write_text(draft_of(3))
    assert read(source="other.md")["context"] == "link"
    assert read()["context"] == "slush"
    saved = Path(".readthrough/audience.json")
    for written, wanted in (("slush", "link"), ("inbox", "inbox")):
        saved.write_text(json.dumps(json.loads(saved.read_text()) | {"context": written}))
        assert read(source="other.md")["context"] == wanted
