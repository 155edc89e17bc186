"""The editor and the check of meaning vouch for nothing that they have not seen, or cannot judge."""

import re
from pathlib import Path

import pytest

from readthrough.editing.audiences import usual_grades
from readthrough.editing.band import band_of

from .files import odt, para, run, word
from .scripts import EASIER, FIRST, TEXT, scripted
from .stories import write

GERMAN = "Die Fahrer wurden nicht über die Schließung des Betriebshofs informiert."


def boxed(words):
    box = f"<w:r><w:pict><w:txbxContent>{para(words)}</w:txbxContent></w:pict></w:r>"
    return word(para(run("Take it with food.") + box))


VERSIONS = {
    "title.md": lambda n: f"---\ntitle: Take {n}\n---\nTake it with food.".encode(),
    "subtitle.md": lambda n: f"---\ntitle: Dose\nsubtitle: Take {n}\n---\nTake it with food.".encode(),
    "caption.md": lambda n: f"Take it with food.\n\n![Take {n}](dose.png)".encode(),
    "hover.md": lambda n: f'Take it with food.\n\n![](dose.png "Take {n}")'.encode(),
    "box.docx": lambda n: boxed(f"Take {n}"),
    "box.odt": lambda n: odt(
        f"<text:p>Take it.<text:frame><text:text-box>Take {n}</text:text-box></text:frame></text:p>"
    ),
}


@pytest.mark.parametrize("name", VERSIONS)
def test_a_change_outside_the_running_text_is_shown(command, name):
    for number in (2, 8):
        Path(f"{number}{name}").write_bytes(VERSIONS[name](number))
    outcome = command("meaning", f"2{name}", f"8{name}", "--no-model")
    assert outcome.code == 4
    assert re.search("2 → (Take )?8", outcome.out)


def test_with_anything_unread_the_words_are_never_called_the_same(command, server):
    server.script = scripted({})
    write("a.md", "We left.\n\n![[Dose]]")
    write("b.md", "We left.\n\n![[Dose]]")
    write("c.md", "We went.\n\n![[Dose]]")
    for other in ("b.md", "c.md"):
        outcome = command("meaning", "a.md", other, *server.flags)
        assert outcome.code == 4
        assert "not read" in outcome.out
        assert "the same words" not in outcome.out


def test_a_language_without_alarms_is_not_edited(command, server, draft):
    write(draft, GERMAN)
    server.script = scripted({1: GERMAN.replace("nicht ", "")})
    refused = command("edit", draft, "--apply", *server.flags)
    assert refused.code == 2
    assert "Only English and Portuguese" in refused.err
    assert server.calls == []


@pytest.mark.parametrize(("foreign", "negation"), [(GERMAN, "nicht "), ("Os motoristas não foram avisados.", "não ")])
def test_nor_is_a_sentence_in_one(command, server, draft, foreign, negation):
    write(draft, f"{FIRST} {foreign}\n\n{FIRST} {FIRST}")
    server.script = scripted({2: foreign.replace(negation, "")})
    result = command("edit", draft, "--apply", "--lang", "en", *server.flags, "--json").json
    assert result["moves"] == []
    assert "its meaning cannot be checked" in result["left"][-1]["text"]


@pytest.mark.parametrize(
    ("sentence", "plainer"),
    [
        ("Users will have the ability to export their data.", None),
        ("Do users have the ability to export their data?", None),
        ("We want them to have the ability to leave.", None),
        ("You do not have the ability to leave.", None),
        ("She has the ability to lead and the will to win.", None),
        ("Users have the ability to export their data.", "Users can export their data."),
        ("The tool has the ability to export.", "The tool can export."),
        ("We made a decision tree for the team.", None),
        ("They made a decision that hurt us.", None),
        ("We made a decision to close it.", "We decided to close it."),
        ("They made a decision to which we objected.", None),
        ("The law makes use of phones illegal.", None),
        ("We made use of the delay.", "We used the delay."),
        ("They came to the conclusion that we had predicted.", None),
        ("See bbc.co.uk/utilize for more.", None),
        ("He reached the conclusion of the book.", None),
        ("She ran in the event that the club held.", None),
        ("In the event that it rains, we stay.", "If it rains, we stay."),
        ("A large number of the boats sank.", None),
        ("Such a large number of boats is rare.", None),
        ("The boats differ with respect to size.", None),
        ("It should be noted that iPhones break.", None),
        ("It should be noted that boats sink in order to rest.", "Boats sink to rest."),
    ],
)
def test_the_built_in_editor_is_grammatical_or_makes_no_move(command, draft, sentence, plainer):
    write(draft, sentence)
    moves = command("edit", draft, "--lang", "en", "--json").json["moves"]
    assert [move["replacement"] for move in moves] == ([plainer] if plainer else [])


@pytest.mark.parametrize(
    ("audience", "grades"),
    [
        ("primary care nurses", (10, 13)),
        ("parents of young children", (7, 10)),
        ("parents of 3-year-olds", (7, 10)),
        ("primary school teachers", (10, 13)),
        ("child and family lawyers", (13, 17)),
        ("childcare workers", (7, 10)),
        ("school governors", (7, 10)),
        ("people raising teenagers", (7, 10)),
        ("staff supporting children", (7, 10)),
        ("adult children of alcoholics", (7, 10)),
        ("anyone raising kids", (7, 10)),
        ("teachers, primary school", (7, 10)),
        ("patients of specialists", (7, 10)),
        ("non-experts", (7, 10)),
        ("pais de crianças de 5 anos", (7, 10)),
        ("young children", (2, 5)),
        ("children and their parents", (2, 5)),
        ("primary school pupils", (2, 5)),
        ("12-year-olds", (5, 8)),
        ("children aged 10", (3, 6)),
        ("high school students", (6, 9)),
        ("learners of English", (4, 7)),
        ("the board", (12, 14)),
    ],
)
def test_the_band_is_that_of_who_reads(audience, grades):
    band = band_of(usual_grades(audience), audience, "en")
    assert (band.floor, band.ceiling) == grades


@pytest.mark.parametrize("first", [{}, {1: EASIER[1]}])
def test_another_model_is_asked_for_its_own_moves(command, server, draft, first):
    write(draft, TEXT)
    server.script = scripted(first)
    command("edit", draft, "--band", "0-20", *server.flags)
    server.script = scripted(EASIER)
    result = command("edit", draft, "--apply", "--model", "other", *server.flags[2:], "--json").json
    assert [call.body["model"] for call in server.asked("levers")] == ["fake", "other"]
    assert [move["outcome"] for move in result["moves"]] == ["clean", "clean"]


def test_the_built_in_mind_names_no_winner(command):
    result = command("compare", "On Resilience", "I Burned 400 Loaves", "--json").json
    assert result["winner"] is None
    assert result["choices"] == []
    assert "both orders" not in command("resume").out
