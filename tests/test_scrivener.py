"""A novel that lives in Scrivener."""

from pathlib import Path

import pytest

from readthrough import load

from .drafts import marker, paragraph
from .scripts import scripted
from .stories import make_story, write

PROJECT = Path("book/Novel.scriv")


def item(name, text=None, *children, kind="Text", compiled="Yes"):
    folder = PROJECT / "Files" / "Data" / name
    write(folder / "notes.rtf", r"{\rtf1 zznote}")
    write(folder / "synopsis.txt", "zzsynopsis")
    if text:
        write(folder / "content.rtf", rf"{{\rtf1\ansi {text}\par}}")
    meta = f"<MetaData><IncludeInCompile>{compiled}</IncludeInCompile></MetaData>" if compiled else ""
    inside = f"<Children>{''.join(children)}</Children>" if children else ""
    return f'<BinderItem UUID="{name}" Type="{kind}"><Title>zztitle {name}</Title>{meta}{inside}</BinderItem>'


@pytest.fixture
def project():
    make_story(chapters=0)
    note = r"\{\\Scrv_annot \\color=\{\\R=1.0\\G=0.0\\B=0.0\} \\text=zzinline\\end_Scrv_annot\}"
    scenes = (item("Z", paragraph(1) + note), item("Y", "zzcut", compiled="No"), item("X", paragraph(2)))
    chapters = (
        item("C", None, *scenes, kind="Folder"),
        item("B", "zzunticked", compiled=None),
        item("A", paragraph(3)),
    )
    binder = (
        item("D", None, *chapters, kind="DraftFolder")
        + item("R", None, item("R1", "zzresearch"), kind="ResearchFolder")
        + item("T", None, item("T1", "zztrash"), kind="TrashFolder")
    )
    write(PROJECT / "Novel.scrivx", f"<ScrivenerProject><Binder>{binder}</Binder></ScrivenerProject>")
    return PROJECT


def contents():
    return {path: path.is_file() and path.read_bytes() for path in PROJECT.rglob("*")}


@pytest.mark.parametrize("name", ["", "Novel.scrivx"])
def test_only_what_is_compiled_is_read_in_the_binders_order(project, name):
    text = load(project / name).text
    assert text.index(marker(1)) < text.index(marker(2)) < text.index(marker(3))
    assert not any(word in text for word in ("zzinline", "zzcut", "zzun", "zzres", "zztr", "zzno", "zzsy", "zzti"))


def test_a_round_reads_it_and_writes_nothing_in_it(project, command, server):
    before = contents()
    assert len(command("beta", project, "ana", "--yes", "--json", *server.flags).json["chapters"]) == 2
    assert command("read", project, *server.flags).code == 0
    server.script = scripted({1: "The boats came."})
    command("edit", project, *server.flags)
    assert Path(command("edit", project, "--accept", "1", "--json").json["written"]).parent.name == "book"
    assert contents() == before
    assert not any(word in call.text for call in server.calls for word in ("zztitle", "zzinline", "zzcut"))


def test_a_damaged_binder_is_named(project, command):
    write(project / "Novel.scrivx", "<Scriv")
    assert "Novel.scrivx is damaged" in command("text", project).err
