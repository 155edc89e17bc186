"""Splitting, joining and moving paragraphs, a heading, and prose into a list."""

from itertools import combinations
from pathlib import Path
from zipfile import ZipFile

import docx
import pytest

from readthrough import load

from .files import para, word
from .scripts import scripted

PARAGRAPHS = [
    "The ferry runs daily. It is old. We made a decision to paint it.",
    "Bring a coat, a hat and a flask. The deck is cold.",
    "Dogs are welcome.",
    "So are bicycles.",
    "Tickets are sold on board.",
]
LEAD = ["Bring:", "a coat", "a hat", "a flask."]
SHAPES = {
    "split": (2, 0, []),
    "list": (4, 4, LEAD),
    "heading": (6, 0, ["What to take"]),
    "join": (7, 0, []),
    "move": (8, 1, []),
}
WANTED = [
    ("paragraph", "Tickets are sold on board."),
    ("paragraph", "The ferry runs daily."),
    ("paragraph", "It is old. We decided to paint it."),
    ("paragraph", "Bring:"),
    *(("list_item", item) for item in LEAD[1:]),
    ("paragraph", "The deck is cold."),
    ("heading", "What to take"),
    ("paragraph", "Dogs are welcome. So are bicycles."),
]
FILES = {
    "a.md": "\r\n\r\n".join(PARAGRAPHS).replace("coat, ", "coat,\r\n").encode() + b"\r\n",
    "a.docx": word("".join(map(para, PARAGRAPHS))),
    "a.html": "".join(f"<p>{text}</p>" for text in PARAGRAPHS).encode(),
}


@pytest.fixture
def edit(command, server):
    def run(name, shapes, *flags, moves=None):
        usual = scripted({3: "We decided to paint it."} if moves is None else moves)
        fields = ("sentence", "other", "words")
        given = [
            dict(zip(fields, one, strict=True), shape=shape, trouble=0, gain="Air.") for shape, one in shapes.items()
        ]
        server.script = lambda call: usual(call) | {"structure": given}
        return command("edit", name, "--whole", "--json", *server.flags, *flags)

    return run


def blocks(path):
    return [(block.kind, " ".join(block.text.split())) for block in load(path).blocks]


@pytest.mark.parametrize("name", FILES)
def test_they_go_to_the_author_and_are_written_on_their_word(edit, name):
    Path(name).write_bytes(FILES[name])
    moves = edit(name, SHAPES, "--apply").json["moves"]
    assert {move["shape"]: move["outcome"] for move in moves} == dict.fromkeys(SHAPES, "escalate") | {None: "clean"}
    assert blocks(edit(name, {}, "--accept", "1-6").json["written"]) == WANTED


@pytest.mark.parametrize("name", ["a.md", "a.docx"])
def test_any_two_can_be_written_together_and_the_rest_after_more_typing(edit, name):
    for pair in combinations(range(1, 7), 2):
        Path(name).write_bytes(FILES[name])
        edit(name, SHAPES)
        made = edit(name, {}, "--accept", *pair).json["moves"]
        assert [move["number"] for move in made if move["outcome"]] == list(pair)
    Path(name).write_bytes(FILES[name])
    edit(name, SHAPES)
    first = {"a.md": b"Hello.\r\n\r\n" + FILES[name], "a.docx": word("".join(map(para, ["Hello.", *PARAGRAPHS])))}
    Path(name).write_bytes(first[name])
    edit(name, {}, "--accept", "1-6")
    assert blocks(name) == [("paragraph", "Hello."), *WANTED]


@pytest.mark.parametrize("name", ["a.md", "a.docx"])
def test_a_paragraph_moves_with_its_new_wording(edit, name):
    Path(name).write_bytes(FILES[name])
    edit(name, {"move": (1, 0, [])})
    edit(name, {}, "--accept", "1,2")
    assert [text for _, text in blocks(name)] == [*PARAGRAPHS[1:], PARAGRAPHS[0].replace("made a decision", "decided")]


def test_a_note_between_paragraphs_is_never_joined_over(edit):
    text = "\n\n".join(PARAGRAPHS).replace("\n\nSo", "\n\n<!-- mine -->\n\nSo")
    Path("a.md").write_text(text)
    edit("a.md", {"join": SHAPES["join"]}, moves={})
    assert "stands in the way" in edit("a.md", {}, "--accept", "1").err
    assert Path("a.md").read_text() == text


def test_word_tracks_them_all_and_another_program_reads_them(edit, office):
    Path("a.docx").write_bytes(FILES["a.docx"])
    edit("a.docx", SHAPES)
    edit("a.docx", {}, "--accept", "1-6")
    assert "<w:delText" in ZipFile("a.docx").read("word/document.xml").decode()
    assert [text for _, text in blocks(office(Path("a.docx").absolute(), "odt"))] == [text for _, text in WANTED]


def test_a_paragraph_with_someones_comment_is_not_moved(edit):
    Path("a.docx").write_bytes(FILES["a.docx"])
    file = docx.Document("a.docx")
    file.add_comment(file.paragraphs[-1].runs, "Is this so?", "A colleague")
    file.save("a.docx")
    edit("a.docx", {"move": SHAPES["move"]}, moves={})
    assert "comment on it" in edit("a.docx", {}, "--accept", "1").err


def test_a_paragraph_is_not_moved_out_of_its_section(edit):
    Path("a.md").write_text(f"# One\n\n{PARAGRAPHS[0]}\n\n# Two\n\n{PARAGRAPHS[2]}\n\n{PARAGRAPHS[3]}")
    result = edit("a.md", {"move": (3, 1, [])}, "--section", "Two", moves={}).json
    assert "leave the section" in str(result["left"])
