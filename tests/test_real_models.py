"""Every job under default settings, with the built-in models' real files. `--models FOLDER` turns these on."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from readthrough.driving.front import Front
from readthrough.minds.entailment import EntailmentModel
from readthrough.minds.faults import SeatFailed
from readthrough.minds.weights import entailment_folder

from .desk import assert_accessible, begin, press
from .drafts import EXAMPLE
from .jobs import ABOUT
from .scripts import INTAKE
from .stories import write

HUB = os.environ.get("HF_ENDPOINT", "https://huggingface.co")
VIVID = (
    "On 3 March I dropped forty loaves in the canal, and Marta laughed until she had to sit on the kerb. "
    "“You owe the ducks nothing now,” she said. I had been awake for 31 hours, and I was wrong about the brakes."
)
ABSTRACT = (
    "It is important to recognize that the implementation of appropriate processes tends to facilitate improvement "
    "across a range of dimensions. The significance of such considerations, and the alignment of expectations, may "
    "arguably contribute to the optimization of engagement and the realization of potential."
)


@pytest.fixture(autouse=True)
def models(request, folder, tmp_path, monkeypatch):
    kept = request.config.getoption("models")
    if kept is None:
        pytest.skip("these need the built-in models: give --models FOLDER")
    kept = request.config.invocation_params.dir / kept
    kept.mkdir(parents=True, exist_ok=True)
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "models").symlink_to(kept)
    monkeypatch.setenv("HF_ENDPOINT", HUB)


@pytest.fixture
def entailment():
    return EntailmentModel(entailment_folder(Front()))


@pytest.mark.parametrize(
    ("claim", "label"),
    [
        ("A person is making food.", "entailment"),
        ("Nobody is baking.", "contradiction"),
        ("The bread is for her brother's wedding.", "neutral"),
    ],
)
def test_the_entailment_model_knows_its_three_labels(entailment, claim, label):
    odds = entailment.odds("A woman is baking bread in a kitchen.", claim)
    assert odds[label] > 0.9
    assert sum(odds.values()) == pytest.approx(1)


def test_it_holds_a_claim_against_words_far_back_and_refuses_too_long_a_text(entailment):
    premise = "The shop is closed on Sundays. " + "Boats come in with the tide and go out again. " * 18
    assert entailment.odds(premise, "The shop is open on Sundays.")["contradiction"] > 0.5
    with pytest.raises(SeatFailed, match="too long"):
        entailment.odds(premise * 4, "The shop is open.")


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        ("Prices rose by 5% last year.", "Prices rose to 5% last year.", "escalate"),
        ("Revenue grew in the spring.", "Profit grew in the spring.", "escalate"),
        ("We made a decision to close it.", "We decided to close it.", "escalate"),
        ("The shop is open on Sundays.", "The shop is closed on Sundays.", "drift"),
        ("The shop is open on Sundays.", "The shop is *open* on Sundays.", "clean"),
    ],
)
def test_meaning_can_object_but_never_clears_changed_words(command, old, new, verdict):
    write("old.md", old)
    write("new.md", new)
    outcome = command("meaning", "old.md", "new.md", "--json")
    assert outcome.json["verdict"] == verdict
    assert outcome.code == (0 if verdict == "clean" else 4)


def test_edit_writes_only_what_the_author_approves(command, draft):
    text = "We met in order to plan the **harvest**. Users will have the ability to export their data.\n"
    write(draft, text)
    unasked = command("edit", draft, "--apply", "--band", "0-20", "--json")
    assert unasked.code == 4
    assert draft.read_text() == text
    assert command("edit", draft, "--apply", "--band", "0-20", "--review").code == 3
    assert command("resume", "--say", "yes").code == 0
    assert draft.read_text() == text.replace("in order to", "to")


def test_compare_withholds_a_winner(command):
    result = command("compare", VIVID, ABSTRACT, "--json").json
    assert result["winner"] is None
    assert result["summary"].startswith("No winner is named")


def test_the_interview_adds_the_authors_own_words_to_a_copy(command, draft):
    write(draft, ABSTRACT)
    event = "In March 2019 Marta and I burned 400 loaves at the Leeds bakery."
    outcome = command("interview", draft, "--json")
    for said in (event, "stop"):
        outcome = command("resume", "--json", "--say", said)
    assert event in Path(outcome.json["revised"]).read_text()
    assert draft.read_text() == ABSTRACT


def test_a_panel_is_recruited_and_finds_the_abstract_chapter(command):
    write("book/chapter-1.md", VIVID)
    write("book/chapter-2.md", ABSTRACT)
    panel = command("personas", "book", *ABOUT, "--yes", "--json").json["personas"]
    assert [persona["type"] for persona in panel].count("hater") == 1
    assert len(list(Path("book/_personas").iterdir())) == len(panel) >= 4
    (reader,) = command("beta", "book", panel[0]["slug"], "--yes", "--json").json["readers"]
    first, second = reader["notes"]
    assert first["needle"] > 0 > second["needle"]
    assert second["note"].startswith("Counted in")
    assert "not a reader's words" in Path(reader["file"]).read_text()


def test_study_and_review_go_by_the_learners_own_verdict(command):
    shutil.copy(EXAMPLE, "source.md")
    heap = "bread oven night loaves flour bake burned bakery timer"
    command("study", "source.md", *INTAKE)
    for said in ("ok", heap, "next", heap, "right"):
        assert command("study", "--say", said).code == 3
    attempts = command("study", "--progress", "--json").json["attempts"]
    assert [attempt["grade"]["verdict"] for attempt in attempts] == ["unjudged", "complete"]
    assert "1 of 1" in command("review").out
    for said in (heap, "right", "next"):
        outcome = command("review", "--say", said)
    assert outcome.code == 0
    assert "Nothing is due" in command("review").out


def test_the_desk_reads_and_coaches(open_desk, page, draft):
    write(draft, f"{VIVID} {VIVID.replace('forty', 'nine')}\n\n{ABSTRACT}\n\n{ABSTRACT.replace('tends', 'seems')}")
    desk = open_desk("--model", "local")
    begin(page, desk, "read")
    expect(page.get_by_label("The letter")).to_contain_text("wording in passage", timeout=600_000)
    assert_accessible(page)
    begin(page, desk, "study")
    press(page, "Go with this plan")
    page.get_by_label("Your answer").fill("The baker was too tired to judge, and so the bread was lost.")
    press(page, "Send")
    expect(page.locator("#now")).to_contain_text("A rough model cannot grade")
    assert_accessible(page)
