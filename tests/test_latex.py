"""LaTeX, read as its PDF would be."""

from pathlib import Path

import pytest

from readthrough import ReadthroughError, load
from readthrough.text.layout import laid_out

from .drafts import paragraph
from .files import marks, opened
from .stories import write


def paper(body, preamble=""):
    return f"\\documentclass{{article}}\n{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\nsecret"


@pytest.mark.parametrize(
    ("body", "read"),
    [
        ("One % secret\ntwo, 5\\% of it.\n% secret\n\nThree.", "One two, 5% of it. | Three."),
        ("One.\\todo[inline]{secret} \\iffalse secret \\ifx a\\fi secret\\fi Two.", "One. Two."),
        ("One.\n\\begin{comment}\nsecret }\n\\end{comment}\nTwo.", "One. Two."),
        ("``Caf\\'e'' na\\\"{\\i}ve---50~$\\mu$g\\dots{} it's", "“Café” naïve—50 μg… it’s"),
        ("It is $\\frac{a+b}{2}$ or $10^6$.\n\\[ x_1 \\]", "It is $\\frac{a+b}{2}$ or $10^6$. | (formula)\nx_1"),
        ("So \\citep[p.~4]{moss,rao}, in Figure~\\ref{f}.\\label{a}", "So [moss, rao, p. 4], in Figure [f]."),
        ("\\section*{One}\nA.\n\\subsection[x]{Two}\nB.", "# One | A. | ## Two | B."),
        ("\\begin{enumerate}\\item One\n\\item Two\\end{enumerate}", "1. One | 2. Two"),
        (
            "\\begin{figure}[h]\\centering\\includegraphics{a}\\caption{Dawn.}\\end{figure}",
            "[Picture] | (caption) Dawn.",
        ),
        ("\\begin{tabular}{ll}\\hline a & b \\\\ c & d\\end{tabular}", "(table)\na\tb\nc\td"),
        ("\\begin{lstlisting}[language=C]\nx % {\n\\end{lstlisting}\nOne.", "(code)\nx % { | One."),
        ("See \\url{http://a.org/b%20c} now.", "See http://a.org/b%20c now."),
        ("One \\JS{secret} two.", "One \\JS two."),
        ("One } two.", "One two."),
    ],
)
def test_prose(body, read):
    document = opened("a.tex", paper(body))
    assert laid_out(document, document.whole).replace("\n\n", " | ") == read


def test_the_authors_own_commands():
    preamble = "\\title{On \\sys}\\newcommand{\\sys}{\\emph{Tide}\\xspace}\n\\newcommand\\ann[1]{}\n"
    preamble += "\\def\\be{\\begin{equation}}\\newcommand{\\two}[2][a]{#1 and #2}"
    document = opened("a.tex", paper("\\sys runs\\ann{secret} \\two{b}.\\footnote{Fast.}", preamble))
    assert document.title == "On Tide"
    assert document.text == "On Tide\n\nTide runs a and b."
    assert ("emphasis", "Tide", "") in marks(document)
    assert document.footnotes[0].text == "Fast."
    assert document.warnings == ()


def test_a_command_without_end_is_refused():
    with pytest.raises(ReadthroughError, match="PDF"):
        opened("a.tex", paper("\\a", "\\def\\a{\\a\\a}"))


def test_inputs_are_read_in_place_and_only_from_the_papers_folder():
    write("diary.tex", "secret")
    write("paper/parts/one.tex", "% note\n\nFirst.\n\n\\input{parts/one}")
    write("paper/old.tex", "secret")
    body = "\\input{parts/one}\n% \\input{old}\n\\input{../diary}\n\nLast.\n\\begin{thebibliography}{9}"
    write("paper/main.tex", paper(body + "\\bibitem{a} Moss.\\end{thebibliography}"))
    document = load("paper/main.tex")
    assert [(block.text, str(block.origin)) for block in document.blocks] == [
        ("First.", "parts/one.tex, line 3"),
        ("Last.", "line 8"),
    ]
    assert document.references == ("References", "Moss.")
    assert "Only files in the main file's folder" in document.warnings[1]
    assert [str(block.origin) for block in load("paper").blocks] == ["parts/one.tex, line 3", "main.tex, line 8"]


def test_a_round_freezes_the_inputs(command, server):
    write("book/_personas/ana.md", "---\nname: Ana\ntype: target\n---\n## Demographic sketch\nA sailor.\n")
    for number in (1, 2):
        write(f"book/c{number}.tex", f"\\chapter{{Part {number}}}\n{paragraph(number)}")
    write("book/main.tex", paper("\\include{c1}\\include{c2}"))
    assert command("beta", "book", "--yes", *server.flags).code == 0
    assert paragraph(2) in next(Path("book/_reviews").rglob("main.tex")).read_text()


@pytest.mark.parametrize(
    ("preamble", "note"),
    [
        (r"\newif\ifdraft\draftfalse", r"\ifdraft secret \fi"),
        (r"\newif\ifdraft\newcommand{\jo}[1]{\ifdraft#1\fi}", r"\jo{secret}"),
        (r"\newif\ifdraft\ifdraft\newcommand{\jo}[1]{#1}\else\newcommand{\jo}[1]{}\fi", r"\jo{secret}"),
        (r"\newcommand{\jo}[1]{}\providecommand{\jo}[1]{#1}", r"\jo{secret}"),
        (r"\excludecomment{aside}", "\n\\begin{aside}\nsecret\n\\end{aside}\n"),
        (r"\NewEnviron{aside}{}", "\n\\begin{aside}\nsecret\n\\end{aside}\n"),
        ("", r"\if0 secret \fi"),
    ],
)
def test_what_the_author_has_switched_off(preamble, note):
    assert opened("a.tex", paper(f"One. {note} Two.", preamble)).text.split() == ["One.", "Two."]
