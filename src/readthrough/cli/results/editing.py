"""An edit, and a check of meaning."""

import sys

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from ...editing.meaning import Meaning
from ...editing.pages.page import KINDS, outcomes_of
from ...editing.results import Edit, Move
from ...text.diff import MARKS, pieces
from ...text.printable import one_line, printable
from ...text.words import shortened
from ..terminal import print_prose
from .showing import show_result

_COLOURS = {"same": "", "cut": "red", "added": "green"}
_LIKELY = {"clean": ", likely to pass the meaning check", "escalate": ", likely to need your decision"}
_MOST_CHANGES = 60
_ANSWERED = " (the judges found the claim unchanged)"


def _show_diff(move: Move) -> None:
    if move.does or move.shape == "list" or not sys.stdout.isatty():
        print_prose(f"  {move.shown}")
        return
    parts = [
        (printable(MARKS[kind].format(text)), _COLOURS[kind]) for kind, text in pieces(move.span.text, move.replacement)
    ]
    Console(highlight=False).print(Padding(Text.assemble(*parts), (0, 0, 0, 2), expand=False), width=100)


@show_result.register
def _show_edit(edit: Edit) -> None:
    print_prose(f"For readers at school {edit.band}." + (f" Terms kept: {', '.join(edit.keep)}." if edit.keep else ""))
    if edit.section:
        print_prose(f"Only the section “{edit.section.name}” was edited.")
    if edit.unassessed:
        print_prose(
            "Taken as a fragment, so its structure and terms were not looked at. --whole says that it is not one."
        )
    if edit.subject_difficulty:
        print_prose(f"Hard because of the subject, and so left: {edit.subject_difficulty}")
    for pull in edit.levers:
        print_prose(f"- {KINDS[pull.lever].capitalize()}: {pull.why}")
    for move in edit.moves:
        state = outcomes_of(edit)[move.outcome] + ("" if move.outcome else _LIKELY[move.predicted])
        print_prose(f"\nSuggestion {move.number} ({move.location}; {KINDS[move.lever]}): {state}")
        _show_diff(move)
        notes = move.reasons if move.outcome else [move.gain, *(alarm.foretold for alarm in move.alarms)]
        for note in (*move.grounds, *notes, *(["It was not judged easier."] if move.easier is False else [])):
            print_prose(f"  - {note}")
    for heading, asides in (("Questions for you", edit.questions), ("Considered, and left", edit.left)):
        if asides:
            print_prose(f"\n{heading}:")
        for aside in asides:
            print_prose(f"- {f'“{shortened(aside.span.text, 7)}” ' if aside.span else ''}{aside.text}")
    print_prose(f"\n{edit.summary}")
    if any(move.outcome is None for move in edit.moves):
        print_prose("--apply checks their meaning, and writes those that pass.")
    if waiting := [str(move.number) for move in edit.moves if move.outcome in (None, "escalate", "blocked")]:
        some = ",".join(waiting[:3])
        print_prose(f"--accept {some} writes those on your word, and --reject declines any. Neither asks a model.")
    if edit.written:
        way = " as tracked changes and comments" if edit.written.lower().endswith(".docx") else ""
        print_prose(f"Written to {edit.written}{way}.{' --undo restores it.' if edit.written_digest else ''}")
    if edit.lint:
        print_prose(f"Your linter {'passed it' if edit.lint.passed else 'has remarks'}.\n{edit.lint.output}".strip())


@show_result.register
def _show_meaning(meaning: Meaning) -> None:
    print_prose(meaning.summary)
    for change in meaning.changes[:_MOST_CHANGES]:
        before, after = (shortened(one_line(text), 25) for text in (change.before, change.after))
        words = (MARKS["cut"].format(before) if before else "") + (MARKS["added"].format(after) if after else "")
        print_prose(f"  {change.number}. {change.location}: {words}")
    if len(meaning.changes) > _MOST_CHANGES:
        print_prose(f"  … and {len(meaning.changes) - _MOST_CHANGES:,} more. --json has all.")
    for alarm in meaning.alarms:
        print_prose(
            f"- Flagged{alarm.location and f' at {alarm.location}'}, {alarm}{_ANSWERED if alarm.answered else ''}"
        )
    for objection in meaning.objections:
        print_prose(f"- {objection}")
