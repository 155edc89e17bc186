"""A reading, its readers' answers, and an interview."""

from pathlib import Path

from ...readers.answers import Answers
from ...reading.contexts import CONTEXTS
from ...reading.follow_ups import Comparison, Interview
from ...reading.pages.wording import INTERVIEW_OFFER
from ...reading.results import Reading
from ...text.printable import printable
from ..terminal import print_prose, strip
from .showing import show_result


@show_result.register
def _show_reading(reading: Reading) -> None:
    print_prose(reading.summary)
    for line in reading.revision.account[1:] if reading.revision and not reading.letter else ():
        print_prose(line)
    print()
    for criterion in reading.criteria:
        print_prose("\n- ".join([f"{criterion.name}: {criterion.label.lower()}.", *criterion.testimony]) + "\n")
    for person in reading.people:
        print_prose(" ".join([f"{person.name}, {person.role}, {person.outcome}.", *person.comparison, "\n"]))
    if reading.timed:
        width = max(len(reader.name) for reader in reading.readers)
        for reader in (read for person in reading.readers for read in (person, *person.repeats)):
            bars = strip(reader.all_notes, len(reading.document.passages), 50).plain
            print(printable(f"  {reader.name:{width}}  {bars}  {reader.role}, {reader.outcome}"))
        print()
    audience = reading.audience
    whose = f", for {audience.audience.rstrip('.')}{' (a guess)' if audience.guessed else ''}" if audience else ""
    context = (
        f" They met it while {CONTEXTS[reading.context].setting.replace('you ', 'they ')}." if reading.timed else ""
    )
    print_prose(f"Read as {reading.kind}{whose}.{context}")
    if reading.better_audience:
        print_prose(
            f"These may be the wrong readers: it seems meant for {reading.better_audience.rstrip('.')}. --for recasts."
        )
    if reading.offers_interview:
        print_prose(f"{INTERVIEW_OFFER} To start it, run `readthrough interview`.")
    if reading.opinions:
        print_prose(
            "The readers' model also has opinions of its own. `readthrough opinions` shows them, if you want them."
        )


@show_result.register
def _show_answers(answers: Answers) -> None:
    for answer in answers.answers:
        who = f"{answer.name} ({answer.initial})" if answer.initial else "The skimmer"
        print_prose(f"{who}: {answer.answer or '(no answer)'}")
        print()


@show_result.register
def _show_interview(interview: Interview) -> None:
    print()
    for change in interview.changes:
        print_prose(f"In place of: {change.span.text}" if change.span.text else "As a new paragraph:")
        print_prose(f"  + {change.replacement.strip()}\n")
    print_prose(interview.summary)
    if interview.revised:
        print_prose(f"`readthrough again {Path(interview.revised).name}` then has it read.")


@show_result.register
def _show_comparison(comparison: Comparison) -> None:
    print_prose(f"{comparison.summary}\n")
    for version in comparison.versions:
        share = "" if version.share is None else f" (forecast: {version.share:.0%} would pick it)"
        print_prose(f"  {version.label}. {version.name}{share}")
    print()
    for choice in comparison.choices:
        verdict = f"chose {choice.pick} in both orders" if choice.pick else "had no steady choice"
        print_prose(f"{choice.name} ({choice.initial}) {'failed' if choice.failed else verdict}. {choice.why or ''}")
    print()
