"""`ask` and `again`."""

from pathlib import Path

from .checks import every
from .drafts import draft_of, marker, paragraph

NEW_FOURTH = "Marta sank the harbour master's launch on a bet, and was made to raise it by hand. " * 5


def test_ask_answers_from_one_readers_notes_alone(read, command, server):
    server.script = lambda call: {"got": f"thoughtof{call.reader}"} if call.passage else None
    read()
    for who in ("S", "sam", "skeptic"):
        server.calls.clear()
        assert command("ask", who, "Where did I lose you?").out.startswith("Sam (S): Some answer words.")
        (call,) = server.calls
        assert "thoughtofSam" in call.text
        assert "thoughtofLena" not in call.text
        assert marker(3) not in call.text


def test_ask_all_and_the_skimmer(read, command):
    read()
    assert [a["name"] for a in command("ask", "all", "Why?", "--json").json["answers"]] == ["Lena", "Sam", "skimmer"]
    assert command("ask", "skimmer", "Why?").out.startswith("The skimmer: ")


def test_a_long_answer_is_refused(read, command, server):
    read()
    server.script = lambda call: {"answer": "Short."} if "refused" in call.text else {"answer": "word " * 150}
    assert command("ask", "L", "Why?", "--json").json["answers"][0]["answer"] == "Short."


def test_asking_nobody(read, command):
    assert "no reading to follow up" in command("ask", "S", "Why?").err
    read()
    outcome = command("ask", "Z", "Why?")
    assert outcome.code == 2
    assert "L (Lena), S (Sam), skimmer, all" in outcome.err


def test_again_leads_with_what_changed_and_calls_the_rest_noise(read, command, server, draft):
    server.script = lambda call: (
        {"needle": -2, "quit": True, "got": "oldnote"} if (call.reader, call.passage) == ("Sam", 4) else None
    )
    first = read("--gist", "gistword")
    Path("second.md").write_text(draft_of(6).replace(paragraph(4), NEW_FOURTH))
    server.calls.clear()
    server.script = lambda call: {"needle": -1} if (call.reader, call.passage) == ("Lena", 2) else None
    result = command("again", "second.md", "--fresh", "--json").json
    assert result["summary"].startswith("Since last time: Sam, who had left at passage 4, now finished; Sam went from")
    revision = result["revision"]
    assert revision["previous"] == first["run"]
    assert revision["first_change"] == 4
    assert [(s["reader"], s["new"]["passage"], s["noise"]) for s in revision["shifts"]] == [
        ("Lena", 2, True),
        ("Sam", 4, False),
    ]
    assert [r["stake"] for r in result["readers"]] == [r["stake"] for r in first["readers"]]
    assert not any("oldnote" in call.text for call in server.calls)
    assert result["gist"] == {"text": "gistword", "inferred": False}


def test_again_aligns_by_content(read, command, draft):
    read()
    draft.write_text(draft_of(6).replace(paragraph(2), f"{NEW_FOURTH}\n\n{paragraph(2)}").replace(paragraph(5), ""))
    pairs = command("again", "--json").json["revision"]["passages"]
    assert [(p["old"], p["new"], p["changed"]) for p in pairs] == [
        (1, 1, False),
        (None, 2, True),
        (2, 3, False),
        (3, 4, False),
        (4, 5, False),
        (5, None, True),
        (6, 6, False),
    ]


def test_again_on_the_same_text_is_all_noise(read, command, server):
    read()
    server.script = lambda call: {"needle": -2, "quit": True} if call.passage == 5 else None
    result = command("again", "--fresh", "--json").json
    assert result["summary"].startswith("The text has not changed")
    assert every(shift["noise"] for shift in result["revision"]["shifts"])


def test_a_renamed_draft_finds_its_own_earlier_reading(read, command):
    first = read()
    Path("other.md").write_text(NEW_FOURTH * 3)
    read(source="other.md")
    Path("final.md").write_text(draft_of(7))
    assert command("again", "final.md", "--json").json["revision"]["previous"] == first["run"]
