"""The interview."""

from pathlib import Path

import pytest

from readthrough.text.particulars import invented

HOLLOW = "# Change\n\n" + "\n\n".join(["Change is an important part of growth for any modern team. " * 9] * 2) + "\n"
EVENT = "In March I told Marta that we had lost 40 orders, and she said “then bake forty more”."


@pytest.fixture
def say(command, server, draft):
    draft.write_text(HOLLOW)
    assert "What happened" in command("interview", draft, *server.flags, "--json").json["prompt"]["text"]
    return lambda words: command("interview", draft, *server.flags, "--say", words, "--json")


def test_it_is_offered_once(read, server, draft):
    draft.write_text(HOLLOW)
    assert not read()["offers_interview"]
    server.script = lambda call: {"in_a_sentence": None}
    assert [read()["offers_interview"] for _ in range(2)] == [True, False]


def test_two_vague_answers_end_it(say):
    assert say("Things change.").json["prompt"]["text"] == "Some follow up words."
    done = say("You know how it is.")
    assert done.code == 0
    assert done.json["changes"] == []
    assert done.json["revised"] is None


def test_events_are_placed_and_nothing_is_made_up(say, server, draft, command):
    proposals = iter([EVENT.replace("40", "400"), EVENT.replace("Marta", "Greta"), EVENT])

    def script(call):
        if call.wants("placements"):
            return {"placements": [{"sentence": 2, "replace": True, "text": next(proposals)}]}
        return {
            "concrete": True,
            "new_event": "just asked: What did Marta" not in call.text,
            "follow_up": "What did Marta do?",
        }

    server.script = script
    assert say(EVENT).json["prompt"]["text"] == "What did Marta do?"
    assert "What did it cost" in say("She lit the second oven.").json["prompt"]["text"]
    say("I slept in the van for a week.")
    done = say("She brought me soup.").json
    assert ["400 is in neither" in call.text for call in server.asked("placements")] == [False, True, False]
    first = "Change is an important part of growth for any modern team."
    assert draft.read_text() == HOLLOW
    assert Path(done["revised"]).read_text() == HOLLOW.replace(first, EVENT, 1)
    assert f"+{EVENT}" in Path(done["diff"]).read_text()


@pytest.mark.parametrize(
    ("text", "made_up"),
    [
        ("Marta’s answer was “bake forty more”.", []),
        ("We lost 41 orders in April.", ["41", "April"]),
        ("Greta said that we lost twelve.", ["twelve", "Greta"]),
        ("She said “go home”.", ["go home"]),
    ],
)
def test_what_counts_as_made_up(text, made_up):
    assert invented(text, EVENT, "en") == made_up


@pytest.mark.parametrize(
    ("text", "made_up"),
    [
        ("We fed 200 people through COVID-19.", []),
        ("We spent two million, and prices rose 5%.", []),
        ("It cost £120 on 15 June 2024 at 5pm.", []),
        ("It was on 15 July 2024.", ["July"]),
        ("We fed 2 people.", ["2"]),
        ("We fed 1 person.", ["1"]),
        ("Prices rose 200%.", ["200%"]),
    ],
)
def test_a_number_in_another_form_is_not_made_up(text, made_up):
    source = (
        "No one knew that we fed two hundred people through COVID-19. We spent 2,000,000. Prices rose five percent."
    )
    source += " It cost £120.00 on 15/06/2024 at 17:00."
    assert invented(text, source, "en") == made_up
