"""Markdown as editors and sites extend it, and typed text's notes and encodings."""

from pathlib import Path

import pytest

from readthrough import ReadthroughError, parse
from readthrough.formats.markdown.copy import markdown_copy
from readthrough.text.layout import laid_out

from .files import opened, shape


def shown(document):
    return laid_out(document, document.whole).replace("\n\n", " | ")


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("One.\n~~~\nTwo. %%secret%%\n\nThree.\n~~~\nFour.", "One. | * * * | Two. | Three. | * * * | Four."),
        ("One.\n\n~~~ Later ~~~\n\nTwo. %%secret%%", "One. | Later | Two."),
        ("One.\n\n~~~python\n%%time\n~~~", "One. | (code)\n%%time"),
        ("One.\n\n~~~\nx = 1\n~~~", "One. | (code)\nx = 1"),
        ("One.\n\n%%\nsecret\n\nmore\n%%\n\nTwo %% secret %% three.", "One. | Two three."),
        ("One. {%- comment -%}\nsecret\n{%- endcomment -%}{% # secret %} Two.", "One. Two."),
        ("One {# secret #}{{/* secret */}}two.\n[//]: # (secret)", "One two."),
        ("One.\n[//]: #(secret)\n\n{% capture a %}secret{% endcapture %}\n\n{\n// secret\n}", "One."),
        ("One.\n\n{% if false %}secret{% endif %}\n\n{#- secret -#}", "One."),
        (
            "One.\n\n~~~\nShe ran to the shore.\n<!-- secret -->\n~~~\n\nTwo.",
            "One. | * * * | She ran to the shore. | * * * | Two.",
        ),
        ("One.\n\n```{r}\n#| include: false\n# secret\n```", "One."),
        ("She left[a] home.[b]\n[a](optional) secret\n[b]secret", "She left home."),
        (
            'It held that "[a]ll are equal".\n\n[a]ny other view is absurd.\n\nSo be it.',
            'It held that "[a]ll are equal". | [a]ny other view is absurd. | So be it.',
        ),
        ("One.\n\n\\newpage\n\nTwo.", "One. | Two."),
        ("One {++two <!-- secret -->++}.", "One two ."),
        ("::: {.content-hidden}\nsecret\n\n::: note\nsecret\n:::\nsecret\n:::\n\nOne.", "One."),
        ("One.[a][b]\nTwo [c] three.\n[a]secret\nand more\n[b]secret", "One. Two [c] three."),
        ("Choose [a] or [b].\n\n[a] Stay.", "Choose [a] or [b]. | [a] Stay."),
        (
            '{{< figure src="a.png" alt="A quay" caption="Dawn." >}}\n\nOne.',
            "[Picture: A quay] | (caption) Dawn. | One.",
        ),
        ("One.\n\n{{< youtube abc >}}", "One. | [Embedded: youtube]"),
        ("{% highlight ruby %}\nx = 1\n{% endhighlight %}", "(code)\nx = 1"),
        ("{% if a %}One.{% endif %} [Two]({% link b.md %}) `{% x %}`.", "One. Two {% x %}."),
        ("{% raw %}Type {% if %}.{% endraw %}", "Type {% if %}."),
        (":::tip[Boots]\nWear them.\n:::", "Boots | Wear them."),
        ('::: {.callout-tip title="Boots"}\nWear [them]{.big}.\n:::', "Boots | Wear them."),
        ("# One {.unnumbered}\n\n![A *quay*](a.png){width=50%}\n\nTwo.\n{: .lead}", "# One | [Picture: A quay] | Two."),
        ("A set {a, b} and {{x}} stay.", "A set {a, b} and {{x}} stay."),
        ('??? note "Why"\n    Because.\n\n??? What now?', "Why | Because. | ??? What now?"),
        ("> [!tip] Boots\n> Wear them.", "> Boots | > Wear them."),
        ("It is $a_1*b_1*c$, for $5 or $6.\n\n$$\nx^2\n$$", "It is $a_1*b_1*c$, for $5 or $6. | (formula)\nx^2"),
        (
            "It is so [see @moss, p. 4; -@rao]. Write to [a@b.org].",
            "It is so [see moss, p. 4; rao]. Write to [a@b.org].",
        ),
        ("He left.\n\tShe stayed.\n\tIt rained.", "He left. | She stayed. | It rained."),
        ("#\xa0One\n\nTwo.", "# One | Two."),
        ("A boat ![oar](a.png) sank.", "A boat sank. | [Picture: oar]"),
    ],
)
def test_what_a_reader_of_the_page_would_see(typed, read):
    assert shown(parse(typed, "en")) == read


def test_an_mdx_export_with_an_empty_line_inside():
    assert opened("a.mdx", "export const A = () => {\n  let a;\n\n  // secret\n};\n\nOne.").text == "One."


def test_mdx():
    typed = "import {\n A } from 'a'\nexport const b = 1\n\n<Tabs>\n    <Tab title=\"Mac\" on={() => {x}}>\n"
    typed += "        Press it.\n    </Tab>\n</Tabs>\n\n<Chart\n  x={1} />\n\nLast."
    document = opened("a.mdx", typed)
    assert shown(document) == "Mac | Press it. | [Embedded: Chart] | Last."
    assert document.blocks[-1].origin.line == 14


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("One.\n\n%% tighten\n\nTwo.\n\n%% the thief\n\nThree.", 3),
        ("One. %% tighten\nTwo. %% the thief", 1),
        ("One.\n%% tighten\n\nTwo %%the thief%% three.", 2),
        ("Use %%time or %%bash here.", 1),
        ("It rose 5%% and fell 6%% later.", 1),
        ("One.\n\nTwo. %%the thief\n\nThree.", 3),
        ("One.\n\n{% comment %} the thief", 3),
        ("One.\n\n```\nTwo. %%the thief%%", 3),
    ],
)
def test_where_prose_and_note_cannot_be_told_apart_it_is_refused(typed, line):
    with pytest.raises(ReadthroughError, match=f"a.md, line {line}:"):
        opened("a.md", typed)


def test_an_inline_footnote_is_set_apart():
    document = parse("It shut.[^1] It burned.^[So *they* say.]\n\n[^1]: In May.")
    assert document.text == "It shut. It burned."
    assert [(note.label, note.text) for note in document.footnotes] == [("1", "In May."), ("2", "So they say.")]


def test_a_bibliography_is_set_apart_and_a_section_of_that_name_is_not():
    entries = "Moss, J. (2018). Vessels. Cell Notes.\n\nRao, P. 2020. Tides, 12–19."
    document = parse(f"One.\n\n## 7. References\n\n{entries}\n\n## Appendix\n\nTwo.")
    assert shown(document) == "One. | ## Appendix | Two."
    assert len(document.references) == 3
    assert parse(markdown_copy(document)).references == document.references
    assert not parse("One.\n\n## References\n\nA reference is another name for a variable, since 1985.").references


def test_a_picture_is_marked_and_named_on_the_page(read, draft):
    draft.write_text(f"![The quay](a.png)\n\n# Tides\n\n{draft.read_text()}")
    reading = read()
    page = Path(reading["page"]).read_text("utf-8")
    assert reading["title"] == "Tides"
    assert "[Picture: The quay]" in page
    assert "not shown" in page


def test_a_markdown_copy_keeps_what_is_not_prose():
    document = parse("One.\n\n![A quay](a.png)\n\n<figcaption>Dawn.</figcaption>\n\n$$\nx^2\n$$\n\n{{< tweet 1 >}}")
    assert shape(parse(markdown_copy(document))) == shape(document)


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1250", "Świt był blady, a żółte łodzie stały jeszcze przy brzegu. Nikt nie śmiał wypłynąć."),
        ("cp1253", "Χθες το βράδυ διάβασα ένα βιβλίο για τη θάλασσα."),
        ("cp1254", "Dün akşam deniz hakkında güzel bir kitap okudum, ışıklar sönünce yatağıma uzandım."),
        ("cp949", "어제 저녁에 바다에 관한 책을 읽었다."),
        ("cp1251", "Вчера вечером я читал книгу о море."),
    ],
)
def test_encodings_beyond_the_west(encoding, text):
    assert opened("a.txt", text.encode(encoding)).text == text


@pytest.mark.parametrize(
    ("data", "said"),
    [
        ("“It’s shut.”\nSix ".encode() + b"\x96 seven.", "line 2 has a character in another encoding"),
        ("Wczoraj kupiłam chleb i mąkę, żeby upiec ciasto.".encode("cp1250"), "could be (cp1250|iso8859-2)"),
        ("Dün akşam güzel bir kitap okudum ve çok beğendim.".encode("cp1254"), "cp1254"),
    ],
)
def test_a_doubtful_encoding_is_named(data, said):
    with pytest.raises(ReadthroughError, match=said):
        opened("a.txt", data)


def test_thai_is_counted_near_its_words():
    words = "เมื่อวาน ฉัน ไป ตลาด กับ แม่ เพื่อ ซื้อ ผลไม้ และ อาหาร สำหรับ งาน เลี้ยง วันเกิด ของ น้องสาว".split()
    assert parse("".join(words)).words == pytest.approx(len(words), rel=0.2)


@pytest.mark.parametrize(("name", "said"), [("a.fountain", "Fountain"), ("a.org", "Org"), ("a.ipynb", "Jupyter")])
def test_source_that_is_not_understood_is_refused_by_name(name, said):
    with pytest.raises(ReadthroughError, match=said):
        opened(name, "Some words.")
