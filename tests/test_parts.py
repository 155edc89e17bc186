"""Reading one section, and reading again only what has changed."""

from pathlib import Path
from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readthrough import load, parse
from readthrough.errors import InputError
from readthrough.formats.word.copy import word_copy
from readthrough.text.sections import only, section_named

from .checks import every
from .drafts import draft_of, marker, paragraph

HEADINGS = ["Aims", "Prior work", "Methods", "Cost-benefit", "Risks"]


def proposal(headings=HEADINGS, each=2):
    parts = ["# A proposal"]
    for at, heading in enumerate(headings):
        parts += [f"## {heading}", *(paragraph(each * at + number) for number in range(1, each + 1))]
    return "\n\n".join(parts)


@pytest.fixture
def sections(draft):
    draft.write_text(proposal())
    return draft


def seen(server, number):
    return [call for call in server.calls if marker(number) in call.text]


@pytest.mark.parametrize(
    ("name", "called"),
    [
        ("methods", "Methods"),
        ("3", "Methods"),
        ("prior", "Prior work"),
        ("2-3", "Prior work to Methods"),
        ("Aims..Methods", "Aims to Methods"),
        ("cost-benefit", "Cost-benefit"),
        ("Cost-benefit to Risks", "Cost-benefit to Risks"),
        ("2 – 4", "Prior work to Cost-benefit"),
    ],
)
def test_a_section_is_named_by_words_number_or_range(name, called):
    assert section_named(parse(proposal()), name).name == called


def test_the_authors_own_numbers_come_first():
    document = parse(proposal(["Summary", "1. Aims", "2. Methods", "2.1 Sampling", "References to 2020"]))
    assert section_named(document, "2").name == "2. Methods"
    assert section_named(document, "2.1").name == "2.1 Sampling"
    assert section_named(document, "Summary").name == "Summary"


@pytest.mark.parametrize(("name", "said"), [("9", "2 Aims"), ("Aims", "could be any"), ("3-1", "backwards")])
def test_an_unclear_section_is_refused_with_the_choices(name, said):
    with pytest.raises(InputError, match=said):
        section_named(parse(proposal(["Aims", "Aims", "Methods"])), name)


@given(st.lists(st.tuples(st.integers(1, 4), st.integers(0, 2)), min_size=1, max_size=7), st.data())
def test_a_section_holds_its_own_text_and_nothing_later(shape, data):
    parts = []
    for at, (level, paragraphs) in enumerate(shape):
        parts += [f"{'#' * level} Heading{'abcdefg'[at]}", *[f"Words of part{'abcdefg'[at]} stand here."] * paragraphs]
    document = parse("\n\n".join(parts), "en")
    at = data.draw(st.integers(0, len(shape) - 1))
    end = next((later for later in range(at + 1, len(shape)) if shape[later][0] <= shape[at][0]), len(shape))
    try:
        part = only(document, section_named(document, f"Heading{'abcdefg'[at]}"))
    except InputError:
        assert at == 0 or not any(paragraphs for _, paragraphs in shape[at:end])
        return
    for other, (_, paragraphs) in enumerate(shape):
        assert part.whole.text.count(f"part{'abcdefg'[other]}") == (paragraphs if at <= other < end else 0)
    assert every(document.text[one.start : one.end] == one.text for one in part.passages)


def test_readers_come_with_one_cheap_pass_and_see_nothing_after(read, server, sections):
    server.script = lambda call: {"remembered": "It is about rope."} if call.wants("remembered") else {"needle": -1}
    reading = read("--section", "Methods")
    assert seen(server, 7) == []
    assert seen(server, 1) == server.asked("remembered")
    assert len(server.asked("needle")) == 4
    assert every("It is about rope." in call.text for call in server.asked("needle"))
    assert not server.asked("would_open")
    assert "skimmer" not in reading["summary"]
    text = load(sections).text
    assert every(text[p["start"] : p["end"]] == p["text"] for one in reading["findings"] for p in one["places"])
    page = Path(reading["page"]).read_text()
    assert marker(5) in page
    assert marker(1) not in page


def test_readers_remember_their_own_reading_if_that_text_is_unchanged(read, server, sections):
    server.script = lambda call: {"got": f"{call.reader} noted number {call.passage}."}
    read()
    server.calls.clear()
    sections.write_text(proposal().replace(marker(6), "new words"))
    read("--section", "3")
    assert not server.asked("remembered")
    first = next(call for call in server.asked("needle") if call.reader == "Sam")
    assert "Sam noted number 4." in first.text
    assert "number 5." not in first.text
    assert "Lena noted" not in first.text
    sections.write_text(proposal().replace(marker(2), "new words"))
    read("--section", "3")
    assert len(server.asked("remembered")) == 1


def test_a_sections_comments_go_on_the_whole_word_file(command, read, sections):
    word_copy(parse(proposal())).part.package.save("draft.docx")
    read("--section", "Methods", "--export", "notes.docx", source="draft.docx")
    assert load("notes.docx").text == load("draft.docx").text
    assert "read to the end of the section" in ZipFile("notes.docx").read("word/comments.xml").decode()


def test_again_reads_the_same_section_from_its_change(command, read, server, sections):
    read("--section", "Methods")
    server.calls.clear()
    sections.write_text(proposal().replace(marker(6), "new words"))
    assert command("again", "--json").json["section"]["name"] == "Methods"
    assert [call.passage for call in server.asked("needle")] == [2, 2]
    assert not server.asked("remembered")


def again(command, server, *flags):
    server.calls.clear()
    outcome = command("again", "--json", *flags)
    assert outcome.code == 0, outcome.err
    return outcome.json, sorted({call.passage for call in server.asked("needle")})


@pytest.mark.parametrize(
    ("revise", "reread"),
    [
        (lambda text: text.replace(marker(5), "new words"), [5, 6]),
        (lambda text: f"{text}\n\n{paragraph(7)}", [6, 7]),
        (lambda text: text.replace(paragraph(6), ""), [5]),
        (lambda text: text.replace(paragraph(3), f"> {paragraph(3)}"), [3, 4, 5, 6]),
        (lambda text: text.replace("# ", "# Another ", 1), [1, 2, 3, 4, 5, 6]),
        (lambda text: text, []),
    ],
)
def test_again_pays_from_the_first_change(command, read, server, draft, revise, reread):
    before = read()
    draft.write_text(revise(draft_of(6)))
    server.script = lambda call: {"got": "A later thought."}
    reading, asked = again(command, server)
    assert asked == reread
    kept = (reread or [7])[0] - 1
    assert reading["readers"][0]["notes"][:kept] == before["readers"][0]["notes"][:kept]
    assert any("kept from last time" in caveat for caveat in reading["caveats"]) == bool(kept)


@pytest.mark.parametrize("flags", [["--fresh"], ["--model", "another"]])
def test_nothing_is_kept_when_asked_afresh_or_of_another_model(command, read, server, flags):
    read()
    assert again(command, server, *flags, *server.flags[2:])[1] == [1, 2, 3, 4, 5, 6]


def test_a_question_answered_after_the_change_is_open_again(command, read, server, draft):
    steps = {
        2: {"raised": {"words": "Whose rope?", "sentence": 1, "promised": True}},
        5: {"answered": [{"question": 1, "sentence": 1}]},
    }
    server.script = lambda call: {"raised": None} | steps.get(call.passage, {})
    assert read()["readers"][0]["questions"][0]["fate"] == "answered"
    draft.write_text(draft_of(6).replace(marker(4), "new words"))
    server.script = lambda call: {"raised": None}
    reading, _ = again(command, server)
    assert reading["readers"][0]["questions"][0]["fate"] == "open"
    assert "Whose rope?" in server.asked("needle")[0].text


def test_those_who_left_before_the_change_are_not_asked_again(command, read, server, draft):
    server.script = lambda call: {"quit": call.passage == 2}
    read()
    draft.write_text(draft_of(6).replace(marker(5), "new words"))
    reading, asked = again(command, server)
    assert asked == [5, 6]
    assert len(server.asked("needle")) == 2
    assert [reader["status"] for reader in reading["readers"]] == ["quit", "quit"]
    assert [note["passage"] for note in reading["readers"][0]["went_on"]] == [3, 4, 5, 6]


def test_again_says_what_is_unchanged_only_of_the_section(read, command, sections):
    read("--section", "Methods")
    sections.write_text(proposal().replace(marker(10), "later"))
    outcome = command("again", "--json")
    assert "the section “Methods”" in outcome.err
    assert outcome.json["revision"]["account"][0].startswith("Only this section was read again.")
    sections.write_text(proposal().replace(marker(1), "earlier"))
    assert command("again", "--json").json["revision"]["first_change"] == 1
