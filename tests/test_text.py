"""What the product sees in Markdown and plain text."""

import subprocess
import sys

import pytest
from hypothesis import given, reject
from hypothesis import strategies as st

from readthrough import ReadthroughError, load, parse
from readthrough.text.diff import marked_up
from readthrough.text.quotes import locate, unquote_invented
from readthrough.text.skim import skimmers_view
from readthrough.text.trust import count_trust
from readthrough.text.words import count_words


def saved(folder, name, content):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return load(folder / name)


def texts(spans):
    return [span.text for span in spans]


@pytest.mark.parametrize("source", ["", "* * *\n", "---\ntitle: Rain\n---\n", "%%only a note%%"])
def test_nothing_to_read(command, folder, source):
    (folder / "empty.md").write_text(source)
    assert command("text", "empty.md", "--json").json["words"] == 0
    refused = command("read", "empty.md")
    assert refused.code == 2
    assert "no prose to read" in refused.err


@pytest.mark.parametrize(
    ("source", "sentences"),
    [
        ("“The ferry is late. We can walk. Bring your coat.”", 3),
        ("'Where are the keys?' asked the porter.", 1),
        ("“Where are the keys?” Tom asked. Nobody knew.", 2),
        ("— Vens amanhã? — perguntou ela.", 1),
        ("Moss et al. [2011] saw Dr. Rao at 3.30 p.m. on Friday.", 1),
        ("J. K. Moss came at 5 p.m. She left (see Fig. 2). That was all.", 3),
        ("O Sr. Silva mora na Av. Paulista, em frente ao nosso prédio. Não o conheço.", 2),
        ("I said no. Then I left.", 2),
        ("雨が降った。傘がない！どうする？「行こう。」と彼は言った。", 4),
    ],
)
def test_sentences(source, sentences):
    assert len(parse(source).sentences) == sentences


def test_odd_stops_lose_no_character():
    source = "We waited .. Nothing moved .... Then rain."
    assert " ".join(texts(parse(source).sentences)) == source


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("The dog—old and deaf—slept.", 6),
        ("The dog — old and deaf — slept.", 6),
        ("The dog--old and deaf--slept.", 6),
        ("We don’t ship.", 3),
        ("A well-known 3.5% rise, 1990–95.", 5),
        ("今天下雨了，我们没有伞。", 6),
    ],
)
def test_words(source, words):
    document = parse(source)
    assert document.words == words
    assert document.text == source


@pytest.mark.parametrize(
    "source",
    [
        "She locked the shed. %%the gardener did it%%",
        "She locked %%the gardener\n\ndid it%% the shed.",
        "She locked the shed.<!-- the gardener did it -->",
        "She locked\n<!--\nthe gardener\n-->\nthe shed.",
        "She locked the shed{>>the gardener<<}.",
        'She locked the shed. <span style="display: none">the gardener</span>',
        "\ufeff---\r\nculprit: gardener\r\n---\r\nShe locked the shed.",
        '+++\nculprit = "gardener"\n+++\nShe locked the shed.',
        "---\nculprit: the gardener: again\n  bad: [yaml\n---\nShe locked the shed.",
    ],
)
def test_private_notes_and_front_matter_are_left_out(source):
    assert parse(source).text == "She locked the shed."


def test_a_scene_break_is_not_front_matter():
    assert parse("---\n\nThe bell rang twice.\n\n---\n\nWe left.").words == 6


@pytest.mark.parametrize(
    "front",
    ["---\ntitle: Rain: a memoir\n---", '---\ntitle: "Rain: a memoir"\n---', "+++\ntitle='Rain: a memoir'\n+++"],
)
def test_title_from_front_matter(front):
    assert parse(f"{front}\n# Other\n\nIt fell.").title == "Rain: a memoir"


def test_a_later_heading_is_not_the_title():
    assert parse("It fell.\n\n# The cook did it\n\nWe left.").title is None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("padding", [0, 5000])
def test_encodings(folder, encoding, padding):
    source = "Rain fell here. " * padding + "A ação não foi “fácil”."
    assert saved(folder, "a.txt", source.encode(encoding)).text == source


WRAPPED = (
    "The ferry was late again that morning, and the people on the quay had\n"
    "begun to talk to one another, which in that town was thought a bad\n"
    "sign of the weather."
)


@pytest.mark.parametrize("joint", ["\n\n", "\n", "\r\n\r\n"])
def test_hard_wrapped_paragraphs(folder, joint):
    assert texts(saved(folder, "a.txt", joint.join([WRAPPED] * 3)).blocks) == [WRAPPED.replace("\n", " ")] * 3


def test_a_paragraph_a_line(folder):
    lines = ["Chapter One", WRAPPED.replace("\n", " "), "“Is it coming?”", "Nobody knew."]
    assert texts(saved(folder, "a.txt", "\n".join(lines)).blocks) == lines


def test_indented_paragraphs_are_not_code():
    document = parse("\tThe ferry was late.\n\n\t“Is it coming?”\n\n    x = 1;")
    assert [block.kind for block in document.blocks[:2]] == ["paragraph", "paragraph"]
    assert parse("Run this:\n\n    x = f(1)\n").blocks[1].kind == "code"


def test_verse_keeps_its_lines():
    verse = "The kettle ticks,\nthe window sweats,\nand you are late\nagain"
    assert parse(verse).text == verse


def test_structure():
    document = parse(
        "Top\n===\n\n<div class='x'>\n<b>Bold</b> and [[note|shown]] words[^a].\n</div>\n\n"
        "```\n# comment\n\n%%kept%%\n```\n\n| a | b |\n| - | - |\n| 1 | 2 |\n\n"
        "3. one\n   - two\n\n> Said.\n\n[^a]: Aside."
    )
    assert [(block.kind, block.text, block.origin.line) for block in document.blocks] == [
        ("heading", "Top", 1),
        ("paragraph", "Bold and shown words.", 4),
        ("code", "# comment\n\n%%kept%%", 8),
        ("table", "a\tb\n1\t2", 14),
        ("list_item", "one", 18),
        ("list_item", "two", 19),
        ("quote", "Said.", 21),
    ]
    assert document.words == 8
    assert [(mark.kind, document.text[mark.start : mark.end]) for mark in document.marks] == [
        ("strong", "Bold"),
        ("footnote", ""),
    ]
    assert texts(document.footnotes) == ["Aside."]


def test_lines_are_counted_through_what_was_left_out():
    assert parse("---\na: b\n---\n\n<!--\nx\n-->\n\nRain fell.").blocks[0].origin.line == 9


def test_standard_input():
    command = [sys.executable, "-m", "readthrough", "text", "-"]
    shown = subprocess.run(command, input="# Título\n\nA *ação* \x1b[31m.".encode(), capture_output=True)
    assert "A ação ␛[31m." in shown.stdout.decode()


@pytest.mark.parametrize(("name", "said"), [("missing.md", "No such file"), ("noise.md", "not text")])
def test_unreadable_files(command, folder, name, said):
    (folder / "noise.md").write_bytes(bytes(range(256)) * 20)
    outcome = command("text", name)
    assert outcome.code == 2
    assert outcome.err.count("\n") == 1
    assert said in outcome.err


PIECES = st.sampled_from(
    [
        *("Rain fell.", "Dr. Rao left!", "“Go. Now,” he said.", "a", "雨。", "3.5", "...", "—", "é", "\x1b", "\u00a0"),
        *("\n", "\n\n", "\n\n# ", "\n\n- ", "\n> ", "\n```\n", "\n* * *\n", "**", "*", "`", "%%", "[^1]", "\n[^1]: "),
        *("<b>", "</b>", "<p>", "</p>", "<br>", "<table>", "<td>", "[x](y)", "|", "\n|-|\n", "\t", "long " * 70),
        "It was late, and we had far to go. " * 9,
    ]
)


@given(st.lists(PIECES, max_size=40).map(" ".join) | st.text(max_size=200))
def test_spans_slice_back_and_passages_cover_the_prose_once(source):
    try:
        document = parse(source, "en")
    except ReadthroughError:
        reject()
    ledger = count_trust(document)
    for span in (*document.blocks, *document.sentences, *document.passages, *skimmers_view(document), *ledger.signals):
        assert span.text == document.text[span.start : span.end] != ""
    assert all(0 <= mark.start <= mark.end <= len(document.text) for mark in document.marks)
    prose = [block for block in document.blocks if block.kind in ("paragraph", "list_item", "quote", "caption")]
    assert "".join("".join(texts(document.sentences)).split()) == "".join("".join(texts(prose)).split())
    units = [unit for passage in document.passages for unit in document.units(passage)]
    worded = [block for block in document.blocks if block.kind != "scene_break"]
    assert "".join("".join(texts(units)).split()) == "".join("".join(texts(worded)).split())
    for passage in document.passages:
        assert count_words(passage.text) <= 200 or document.block_at(passage.start).kind in ("code", "table")


def test_passages_aim_at_85_words_and_start_afresh_at_headings():
    document = parse("Short.\n\n## Next\n\n" + "It was late, and we had far to go. " * 95)
    assert document.passages[0].text == "Short."
    assert document.passages[1].text.startswith("Next\n\nIt was")
    assert all(70 <= passage.words <= 120 and passage.text.endswith(".") for passage in document.passages[1:-1])


def test_a_code_block_stays_whole_and_an_endless_sentence_does_not():
    code = "let x = y + z\n" * 100
    assert texts(parse(f"```\n{code}```").passages) == [code.strip()]
    assert [passage.words for passage in parse("and on " * 150).passages] == [120, 120, 60]


def test_the_skimmers_view():
    document = parse(
        "One. Hidden.\n\nTwo. Hidden.\n\n## Head\n\n"
        "a b c d e f g h i hidden **bold** hidden [link](http://x) hidden, up 42% on June."
    )
    assert texts(skimmers_view(document)) == [
        "One.",
        "Two.",
        "Head",
        "a b c d e f g h i",
        "bold",
        "link",
        "up 42% on June",
    ]
    assert skimmers_view(parse("一。\n\n二。\n\n" + "雨" * 100))[2].text == "雨" * 18


def test_a_skimmer_sees_a_number_in_its_phrase_and_none_from_a_formula_or_a_citation():
    rest = (
        "Then x = 2 + 3 holds (4), as in $y_1 < 7$ and Moss (Rao 2019, 44) [12], pp. 31-48. We lost 40 boats in all; 9."
    )
    view = skimmers_view(parse(f"One.\n\nTwo.\n\na b c d e f g h i. {rest}"))
    assert texts(view)[3:] == ["We lost 40 boats in all"]


def test_quotes_are_located_or_not_shown():
    source = parse("She said “we don’t ship—ever” and the ﬁve flat fields lay under water all that winter.").whole
    assert locate('"We don\'t ship-ever"', source).text == "we don’t ship—ever"
    assert locate("the five flat feilds lay under water all that winter", source).text.startswith("the five flat")
    assert locate("the five flat hills", source) is None
    assert locate("hip", source) is None
    remark = "I liked “five flat fields” but 'the golden barn' wasn't the author's best."
    assert (
        unquote_invented(remark, [source]) == "I liked “five flat fields” but the golden barn wasn't the author's best."
    )


def signals(source, language):
    return [(signal.kind, signal.text) for signal in count_trust(parse(source, language)).signals]


def test_the_trust_ledger():
    assert signals("I was wrong about Marta. We paid $40. Clearly growth might matter to any business.", "en") == [
        ("admission", "I was wrong"),
        ("name", "Marta"),
        ("experience", "We paid"),
        ("number", "$40"),
        ("portable", "Clearly growth might matter to any business."),
        ("certainty", "Clearly"),
        ("hedge", "might"),
    ]
    assert signals("Errei com a Marta. Paguei dois euros. Talvez o crescimento seja bom para todos.", "pt") == [
        ("admission", "Errei"),
        ("name", "Marta"),
        ("experience", "Paguei"),
        ("number", "dois"),
        ("portable", "Talvez o crescimento seja bom para todos."),
        ("hedge", "Talvez"),
    ]
    assert count_trust(parse("Der Hund schlief den ganzen Tag unter dem Tisch.")) is None


def test_a_marked_change_keeps_the_spaces_that_it_adds():
    assert marked_up("Monday–Friday", "Monday to Friday") == "Monday[-–-]{+ to +}Friday"
