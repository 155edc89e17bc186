"""Convergence and calibration, on a story of three rounds."""

from pathlib import Path

import pytest

from .checks import every
from .stories import chapter, make_story, write

ROUNDS = Path("book/_reviews/_full/beta")
DECISIONS = "We keep the gull scene as it is.\n\n- [x] Tighten the harbour scene.\n"
STANCE = "Enjoys a slow opening."


def lasting(words, **more):
    quotes = {"earlier_quote": words, "later_quote": words, "decision_quote": None, "standing_quote": None}
    return {"complaint": words, "about_premise": False, "chose_to_leave": False} | quotes | more


COMPLAINTS = {
    "Ana": [
        lasting("the dream drags", standing_quote="Dislikes dream sequences"),
        lasting("too many gulls", decision_quote="We keep the gull scene as it is", chose_to_leave=True),
        lasting("tide tables bore me", decision_quote="The slow tide tables stay", chose_to_leave=True),
    ],
    "Bo": [
        lasting("the harbour sags", decision_quote="Tighten the harbour scene", chose_to_leave=True),
        lasting("the end is rushed", decision_quote="I will never change the end", chose_to_leave=True),
        lasting("why boats at all", about_premise=True),
    ],
    "Hal": [lasting("why boats at all", about_premise=True)],
}
SAID = ". ".join(one["complaint"] for some in COMPLAINTS.values() for one in some)


def reversal(number, stance=STANCE, decision=None):
    said = {"earlier_quote": f"loved part {number}", "later_quote": f"hated part {number}", "book_quote": None}
    return said | {"chapters": [number], "decision_quote": decision, "stance": stance}


@pytest.fixture
def story(command, server):
    """Chapter 2 is rewritten between the rounds."""
    make_story()
    for feeling in ("loved", "hated"):
        server.script = lambda call, f=feeling: {"overall": f"I {f} part 1, {f} part 2 and {f} part 3. {SAID}."}
        assert command("beta", "book", "--new-round", "--yes", *server.flags).code == 0
        write("book/Chapters/ch-2.md", chapter(9))
    write(ROUNDS / "round-01/_decisions.md", DECISIONS)

    def play(complaints):
        stances = iter(["Likes it when Brannock is slow.", STANCE])

        def script(call):
            who = call.text.partition("The reader is ")[2].partition(",")[0]
            if call.wants("reversals") and who == "Ana" and 'later round="2"' in call.text:
                return {
                    "reversals": [
                        reversal(1, next(stances, STANCE)),
                        reversal(2),
                        reversal(3, decision="keep the gull scene"),
                    ]
                }
            return {"lasting": complaints.get(who, []), "settled": True}

        server.script = script

    return play


def test_every_tag_and_then_a_third_round(story, command, server):
    story(COMPLAINTS)
    before = Path("book/_personas/ana.md").read_bytes()
    third = command("beta", "book", "--new-round", "--yes", *server.flags)
    assert [line.split(":")[0] for line in third.err.splitlines() if ", from " in line] == [
        *("- Taste, from Ana", "- Locked, from Ana", "- Locked, from Ana"),
        *("- Open, from Bo",) * 3,
        "- Taste, from Hal",
    ]
    assert every(
        words in third.err
        for words in ("the fix did not take", "may still teach", "dropped (prose changed)", "dropped (locked)")
    )
    assert third.code == 0
    assert (ROUNDS / "round-03/hal.md").exists()
    assert Path("book/_personas/ana.md").read_bytes() == before
    assert not Path("book/_personas/_calibration.md").exists()


def test_converged_rounds_leave_the_choice_to_the_author(story, command, server):
    story({name: COMPLAINTS[name] for name in ("Ana", "Hal")})
    server.calls.clear()
    assert command("beta", "book", "--new-round", *server.flags).code == 2
    assert server.calls == []
    told = command("beta", "book", "--look-back", *server.flags)
    assert "unlikely to teach you anything" in told.out
    assert not (ROUNDS / "round-03").exists()
    command("beta", "book", "--new-round", "--yes", *server.flags)
    assert (ROUNDS / "round-03").exists()
    assert len(server.asked("lasting")) == 3


def test_another_model_is_asked_to_look_back_for_itself(story, command, server):
    story({})
    for model in ("fake", "fake", "other"):
        finding = command("beta", "book", "--look-back", "--model", model, *server.flags[2:], "--json").json
        assert finding["model"]["spec"] == model
    assert len(server.asked("lasting")) == 6


def test_only_the_author_approves_a_stance(story, command, server):
    story({})
    persona = Path("book/_personas/ana.md")
    log = Path("book/_personas/_calibration.md")
    before = persona.read_text()
    asked = command("personas", "calibrate", "book", "--yes", *server.flags)
    assert asked.code == 3
    assert STANCE in asked.out
    assert "Brannock" not in asked.out
    assert persona.read_text() == before
    command("resume", "--say", "yes")
    assert persona.read_text() == f"{before}- {STANCE}\n"
    assert "calibrated already" in command("personas", "calibrate", "book", *server.flags).out
    for _ in range(2):
        command("beta", "book", "--new-round", "--yes", *server.flags)
    assert (
        "calibrated_through: round-03" in log.read_text(),
        STANCE in log.read_text(),
        "no candidates" in log.read_text(),
    ) == (True,) * 3
