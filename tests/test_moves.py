"""Which moves get through, choosing among them, and what an edit starts from."""

import re
from pathlib import Path
from zipfile import ZipFile

import docx
import pytest

from readthrough import load, measure, parse

from .checks import every
from .drafts import marker, paragraph
from .files import para, word
from .scripts import EASIER, FIRST, SECOND, THIRD, scripted
from .test_parts import proposal

PLAIN = f"{FIRST} {SECOND}\n\n{THIRD}\n"
MOVES = EASIER | {3: "We left. The latency was high."}


@pytest.fixture
def edit(command, server, draft):
    draft.write_text(PLAIN)
    return lambda *flags, source=draft: command("edit", source, *server.flags, "--json", *flags)


def outcomes(result):
    return {move["number"]: move["outcome"] for move in result.json["moves"]}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Each and every clerk has a key.", "Every clerk has a key."),
        ("Clerks must sign and they must file.", "Clerks must sign and file."),
        ("It should be noted that the lift is slow.", "The lift is slow."),
        ("It uses a Cisco-provided build.", "It uses a build that Cisco provided."),
        ("Rot was absent from the beams.", "We found no rot in the beams."),
    ],
)
def test_the_same_claim_in_fewer_words_rings_no_alarm(edit, server, draft, old, new):
    draft.write_text(old)
    server.script = scripted({1: new})
    (move,) = edit("--apply", "--lang", "en").json["moves"]
    assert move["alarms"] == []
    assert move["outcome"] == "clean"


@pytest.mark.parametrize(("doubter", "outcome"), [(None, "clean"), ("2", "escalate")])
def test_an_alarm_is_a_question_that_every_judge_must_answer(edit, server, doubter, outcome):
    usual = scripted({3: MOVES[3]})

    def script(call):
        answer = usual(call)
        if call.wants("changes") and call.body["model"] == doubter:
            answer["changes"][-1]["why"] = None
        return answer

    server.script = script
    assert outcomes(edit("--apply", "--band=0-20", "--judge", "1", "--judge", "2", "--judge", "3")) == {1: outcome}
    assert every(re.search("QUESTION: .*«because».*cause", call.text) for call in server.asked("changes"))


def test_a_changed_number_goes_to_the_author_whatever_the_judges_say(edit, server, draft):
    draft.write_text("We have 12 vans in the yard and 14 drivers.")
    server.script = scripted({1: "We have 14 vans in the yard and 12 drivers."})
    assert outcomes(edit("--apply")) == {1: "escalate"}


HARD = "Reorganisation necessitated considerable expenditure due to the fact that authorisation was delayed."
EASY = "We made a decision to go to the shop. The dog ran up the hill. We all had tea."


@pytest.mark.parametrize(
    ("old", "new"),
    [(HARD, HARD.replace("due to the fact that", "because")), (EASY, "We chose to go to the shop.")],
)
def test_the_band_never_blocks_the_cutting_of_empty_words(edit, server, draft, old, new):
    draft.write_text(old)
    server.script = scripted({1: new})
    assert outcomes(edit("--apply", "--band", "7-10")) == {1: "clean"}


def test_choosing_asks_no_model_and_leaves_the_rest_undecided(edit, server, draft):
    server.script = scripted(MOVES)
    edit()
    server.calls.clear()
    first = edit("--accept", "2", "--reject", "3")
    assert first.code == 0
    assert outcomes(first) == {1: None, 2: "approved", 3: "declined"}
    assert draft.read_text() == PLAIN.replace(SECOND, EASIER[2])
    edit("--accept", "1,3", "--reject", "2")
    assert draft.read_text() == PLAIN.replace(FIRST, EASIER[1]).replace(THIRD, MOVES[3])
    assert edit("--reject", "1-3").json["written"] is None
    assert draft.read_text() == PLAIN
    assert server.calls == []
    assert "no suggestion 9" in edit("--accept", "9").err


def test_undecided_moves_keep_their_numbers_after_the_author_has_typed(edit, server, draft, command):
    server.script = scripted(MOVES)
    edit()
    edit("--accept", "1")
    typed = "A new opening.\n\n" + draft.read_text().replace("drivers", "crews")
    draft.write_text(typed)
    server.calls.clear()
    assert "words that have changed" in edit("--accept", "2,3").err
    assert outcomes(edit("--accept", "3")) == {3: "approved"}
    assert draft.read_text() == typed.replace(THIRD, MOVES[3])
    assert server.calls == []
    command("edit", draft, "--undo")
    assert draft.read_text() == typed


def test_apply_gates_what_a_choice_left(edit, server, draft):
    server.script = scripted(MOVES)
    edit()
    edit("--accept", "1", "--reject", "3")
    assert outcomes(edit("--apply")) == {2: "clean", 3: "declined"}
    assert len(server.asked("levers")) == 1
    assert draft.read_text() == PLAIN.replace(FIRST, EASIER[1]).replace(SECOND, EASIER[2])


def test_a_review_after_a_partial_apply_asks_no_model(edit, server, draft, command):
    server.script = scripted(MOVES, lambda pair, _: "unsure" if "We left. " in pair else None)
    assert outcomes(edit("--apply", "--band=0-20")) == {1: "clean", 2: "clean", 3: "escalate"}
    server.calls.clear()
    assert "Suggestion 3" in edit("--apply", "--review").json["prompt"]["text"]
    assert command("resume", "--say", "yes").code == 0
    assert load(draft).text.split() == " ".join(MOVES.values()).split()
    assert server.calls == []


def test_the_author_can_overrule_a_block_but_not_drift(edit, server, draft):
    server.script = scripted(EASIER, lambda pair, _: "claim" if "decided" in pair else None, dumbed=[1, 2])
    assert outcomes(edit("--apply")) == {1: "drift", 2: "blocked"}
    assert "changes the meaning" in edit("--accept", "1").err
    edit("--accept", "2")
    assert draft.read_text() == PLAIN.replace(SECOND, EASIER[2])


def test_in_word_what_is_held_is_a_comment(edit, server, command):
    def comments():
        return ZipFile("a.docx").read("word/comments.xml").decode()

    usual = scripted(EASIER, lambda pair, _: "unsure" if "protested" in pair else None)
    server.script = lambda call: usual(call) | {"questions": [{"sentence": 1, "text": "Which depot?"}]}
    Path("a.docx").write_bytes(word(para(f"{FIRST} {SECOND}")))
    edit("--apply", source="a.docx")
    assert load("a.docx").text == f"{EASIER[1]} {SECOND}"
    assert every(words in comments() for words in ("Suggestion 2 needs", "protested", "Which depot?"))
    assert "a.docx" in command("measure", "--each").out
    edit("--accept", "2", source="a.docx")
    assert load("a.docx").text == " ".join(EASIER.values())
    assert "Suggestion 2" not in comments()


def with_fields(script, **fields):
    def more(call):
        answer = script(call)
        if call.wants("levers"):
            answer["moves"][-1] |= fields
        return answer

    return more


def test_the_editor_starts_from_the_readers_and_never_sees_real_people(edit, read, server, draft, command):
    draft.write_text("\n\n".join([paragraph(1), PLAIN, paragraph(2), paragraph(3)]))
    server.script = lambda call: {"trouble": "lost", "got": "zzwhich boat?"} if call.passage == 2 else None
    (finding,) = (one for one in read()["findings"] if one["kind"] == "lost")
    Path("reply.txt").write_text(f'Ana: "{finding["places"][0]["text"]}" zzreal remark')
    command("comments", "reply.txt")
    draft.write_text(f"A new opening.\n\n{draft.read_text()}")
    server.script = with_fields(scripted({1: "A fresh opening.", 2: "The boats came."}), trouble=1)
    first, second = edit().json["moves"]
    assert first["finding"] == finding["id"]
    assert first["replacement"] == "The boats came."
    assert second["finding"] is None
    assert "zzwhich boat?" in server.calls[-1].text
    assert "zzreal" not in server.calls[-1].text
    edit("--no-reading")
    assert "zzwhich" not in server.calls[-1].text


def test_a_move_for_the_house_style_cites_its_rule(edit, server):
    Path("style.md").write_text("Use British spelling. Call the board the Trustees.")
    server.script = with_fields(scripted({1: FIRST.replace("board", "Trustees")}), lever="style", rule=2)
    assert edit("--style", "style.md").json["moves"][0]["rule"] == "Call the board the Trustees."
    edit("--apply")
    assert "Use British spelling." in next(call for call in server.calls if "someone else's" in call.text).text
    server.script = with_fields(scripted({1: EASIER[1]}), lever="style", rule=7)
    assert edit("--style", "style.md").json["moves"] == []


def test_a_house_style_can_put_a_number_in_figures(edit, server, draft):
    draft.write_text("The board met two hundred drivers.")
    Path("style.md").write_text("Write numbers in figures.")
    server.script = with_fields(scripted({1: "The board met 200 drivers."}), lever="style", rule=1)
    assert outcomes(edit("--style", "style.md", "--apply")) == {1: "clean"}
    assert draft.read_text() == "The board met 200 drivers."


def test_a_section_is_edited_alone(edit, server, draft):
    draft.write_text(proposal().replace(paragraph(5), f"{FIRST} {SECOND} {paragraph(5)}"))
    server.script = scripted({2: EASIER[1], 3: EASIER[2]})
    assert outcomes(edit("--apply", "--section", "Methods")) == {1: "clean", 2: "clean"}
    assert " ".join(EASIER.values()) in draft.read_text()
    assert not any(marker(7) in call.text for call in server.calls)


def test_a_slip_may_bring_in_a_rare_word(edit, server, draft):
    draft.write_text("We sent a remnostrance to the the board.")
    server.script = with_fields(scripted({1: "We sent a remonstrance to the board."}), lever="slip")
    (move,) = edit("--apply").json["moves"]
    assert move["lever"] == "slip"
    assert move["outcome"] == "clean"


def test_measure_marks_long_sentences_and_hidden_actors_for_the_audience():
    long = "We walked " + "up the hill and down the lane, " * 5 + "and went home."
    text = f"{long} The samples were washed. It was decided to stop. The van was washed by Ana. We were tired."

    def marked(**asked):
        found = measure(parse(text), **asked).findings
        return [one.text[:12] for one in found if one.kind in ("long_sentence", "hidden_actor")]

    assert marked() == ["We walked up", "The samples ", "It was decid"]
    assert marked(audience="researchers") == ["It was decid"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("We pay 40 dollars per day.", "We pay 40 dollars per hour."),
        ("Take the tablets daily.", "Take the tablets weekly."),
        ("Ana paid Bob the rent on Monday.", "Bob paid Ana rent on Monday."),
    ],
)
def test_a_changed_rate_or_doer_goes_to_the_author(edit, server, draft, old, new):
    draft.write_text(old)
    server.script = scripted({1: new})
    assert outcomes(edit("--apply", "--lang", "en", "--band=0-20")) == {1: "escalate"}


def test_what_was_declined_stays_declined_until_a_fresh_edit(edit, server, draft):
    server.script = scripted(EASIER)
    edit()
    edit("--reject", "1,2")
    for _ in range(2):
        assert outcomes(edit("--apply")) == {1: "declined", 2: "declined"}
    assert draft.read_text() == PLAIN
    assert outcomes(edit("--apply", "--fresh")) == {1: "clean", 2: "clean"}


def test_a_move_is_not_carried_into_a_quotation(edit, server, draft):
    server.script = scripted(EASIER)
    edit()
    draft.write_text(f"> {PLAIN}")
    assert "yours to do by hand" in edit("--accept", "1").err
    assert "by number alone" in edit("--accept", "1", "--section", "1").err


def test_in_word_a_decided_comment_goes_even_after_typing(edit, server):
    usual = scripted(EASIER, lambda *_: "unsure")
    server.script = lambda call: usual(call) | {"questions": [{"sentence": 1, "text": "Which depot?"}]}
    Path("a.docx").write_bytes(word(para(FIRST) + para(SECOND)))
    edit("--apply", source="a.docx")
    typed = docx.Document("a.docx")
    typed.add_paragraph(THIRD)
    typed.save("a.docx")
    edit("--accept", "1", source="a.docx")
    assert [one.text[:12] for one in docx.Document("a.docx").comments] == ["Suggestion 2", "A question f"]
    edit("--reject", "2", source="a.docx")
    assert [one.text[:12] for one in docx.Document("a.docx").comments] == ["A question f"]
    assert ZipFile("a.docx").read("word/document.xml").count(b"commentReference") == 1
