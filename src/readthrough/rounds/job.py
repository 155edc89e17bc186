"""A round: each persona reads the book alone while its facts are checked, and only then is anything compared."""

from collections.abc import Callable, Sequence
from itertools import count

from ..findings.gathering import gather
from ..findings.wording import listed
from ..readers.progress import Watcher
from ..runs.branches import each, together, unless_failed
from .book import Book
from .changes import beside
from .facts import parts_to_check
from .foreknowledge import knows_the_book
from .letter import with_letter, worth_telling
from .results import BetaInputs, BetaRound, BookCheck, CheckInputs, Continuity, PanelReader, Turn
from .signs import signs_in
from .steps import Steps
from .threads import carried_by, thread_of
from .wording import chapters_named

_BEYOND = "Left out, as beyond it: where readers agreed or split, threads, guesses, the cast and continuity."


def _stepper(watcher: Watcher, task: str, total: int) -> Callable[[], None]:
    done = count(1)
    return lambda: watcher.advance(task, next(done), total)


async def read_round(inputs: BetaInputs, steps: Steps, watcher: Watcher) -> BetaRound:
    book = Book.of(inputs.chapters, inputs.title)
    is_counted = "own_words" in steps.lacks
    total = len(inputs.personas) * sum(len(chapter.sittings()) for chapter in inputs.chapters)
    if not (inputs.check or is_counted):
        total += len(parts_to_check(inputs.chapters))
    step = _stepper(watcher, "Reading", total)
    readers, (check, turns) = await together(
        each(steps.read(inputs, persona, step) for persona in inputs.personas), _of_the_text(inputs, book, steps, step)
    )
    result = BetaRound(
        title=inputs.title,
        round=inputs.round,
        chapters=[chapter.name for chapter in inputs.chapters],
        readers=readers,
        others=inputs.others,
        lacks=list(steps.lacks),
    )
    panel = result.panel
    signs = [] if is_counted else signs_in(panel, book)
    things, same, turns = await together(
        steps.things_in(signs, book), steps.same_questions(carried_by(panel)), steps.foreseen(turns, panel)
    )
    result.findings = gather(signs, things, book.document, every_high=True)
    result.threads = sorted((thread_of(one, book) for one in same), key=lambda thread: thread.opened)
    result.turns = turns
    result.check = check and _with_muddles(check, panel)
    if inputs.earlier:
        result.findings, result.changes = beside(inputs.earlier, result.findings, [] if is_counted else panel, book)
    result.caveats = [*_caveats(inputs, check), *([_BEYOND] if is_counted else _foreknown(panel, inputs))]
    told = worth_telling(result)
    result.tags, worded = await together(
        steps.tags_of(result, [one for one in told if one.is_trouble], inputs.decisions), steps.word(result, told, book)
    )
    return with_letter(result, worded)


async def check_continuity(inputs: CheckInputs, steps: Steps, watcher: Watcher) -> Continuity:
    step = _stepper(watcher, "Checking", len(parts_to_check(inputs.chapters)))
    check = await steps.check(inputs, Book.of(inputs.chapters, inputs.title), step)
    assert check
    names = [chapter.name for chapter in inputs.chapters]
    return Continuity(title=inputs.title, chapters=names, check=check, caveats=_caveats(inputs, check))


async def _of_the_text(
    inputs: BetaInputs, book: Book, steps: Steps, step: Callable[[], None]
) -> tuple[BookCheck | None, list[Turn]]:
    check = inputs.check or await steps.check(inputs, book, step)
    if check is None:
        return None, []
    slips = [slip for slip in check.slips if slip.id not in inputs.dismissed]
    check = check.model_copy(update={"slips": slips, "dismissed": check.dismissed + len(check.slips) - len(slips)})
    return check, await unless_failed(steps.turns_in(check.stretches, inputs.secrets)) or []


def _with_muddles(check: BookCheck, panel: Sequence[PanelReader]) -> BookCheck:
    cast = [member.model_copy(update={"muddled": []}) for member in check.cast]
    by_name = {name.casefold(): member for member in cast for name in (member.name, *member.also)}
    for reader in panel:
        for note in reader.notes:
            for muddle in note.muddles:
                wanted = muddle.name.casefold()
                member = by_name.get(wanted) or next(
                    (one for name, one in by_name.items() if wanted in name.split()), None
                )
                did = f"mixed them up with {muddle.taken_for}" if muddle.taken_for else "had forgotten them"
                if member:
                    member.muddled.append(f"{reader.persona.name} {did} in chapter {note.chapter}.")
    return check.model_copy(update={"cast": cast})


def _caveats(inputs: CheckInputs, check: BookCheck | None) -> list[str]:
    said = list(dict.fromkeys(warning for chapter in inputs.chapters for warning in chapter.document.warnings))
    if check and check.unchecked:
        said.append(
            f"The check for facts that disagree failed in {chapters_named(check.unchecked)}, so there may be more."
        )
    return said


def _foreknown(panel: Sequence[PanelReader], inputs: BetaInputs) -> list[str]:
    names = [reader.persona.name for reader in knows_the_book(panel, inputs.chapters)]
    if not names:
        return []
    return [f"{listed(names)} seemed to know this book already, so a right guess may be memory."]
