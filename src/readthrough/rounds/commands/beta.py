"""`beta`, and `ask` for its readers."""

from collections.abc import Sequence
from datetime import date

from ...driving.answers import asked_about
from ...driving.committing import command_of, cut_short
from ...driving.front import Front
from ...driving.job import Job, Work, unwatched
from ...driving.models import check_language, is_rough
from ...driving.running import follow_up_model, resume, start
from ...driving.settings import Options, choose_model
from ...driving.writing import write_in_run
from ...errors import InputError, Setting
from ...minds.choice import Choice
from ...minds.usage import dollars, price, with_thinking
from ...readers.answers import Answers
from ...runs.folders import Run
from ...runs.stored import stored_result
from ...storage import mode_of, write_keeping_old
from ...text.printable import one_line
from ...text.words import counted
from .. import asking
from ..asking import AskPanelInputs
from ..convergence import Convergence
from ..estimate import round_tokens
from ..job import read_round
from ..manuscript import Chapter, read_chapters
from ..pages.page import RoundView, beta_page, calibration_lines, convergence_lines, letter_text, reaction_text
from ..personas import Persona
from ..results import HEADINGS, BetaInputs, BetaRound, Continuity, PanelReader
from ..sheets import as_sheet, read_sheet
from ..story import LETTER, Round, Story
from .between_rounds import TOO_WEAK, calibration_of, can_compare, convergence_of, rounds_to_compare
from .continuity import continuity_of
from .depths import DEPTHS
from .on_record import decisions_file, dismissed_in, readers_of, round_before
from .stories import (
    StoryPath,
    complete_rounds,
    open_story,
    panel_of,
    results_of,
    story_of,
    where,
    with_its_chapters_checked,
)

_SECONDS_A_SITTING = 25
_LISTED_CHAPTERS = 60


def _commit(run: Run, inputs: BetaInputs, result: BetaRound, front: Front) -> BetaRound:
    story = story_of(run, inputs.file)
    this = next((one for one in story.rounds() if one.number == result.round), story.round(result.round))
    readers = [_filed(reader, this, inputs, result) if reader.reaction else reader for reader in result.readers]
    mode = mode_of(this.folder, *this.snapshot())
    result = result.but(readers=readers, story=str(story.path), decisions=decisions_file(this.folder, mode))
    write_keeping_old(this.folder / LETTER, letter_text(result), mode)
    return result.but(page=write_in_run(run, "page.html", beta_page(result, round_views(story, result))))


def _commit_answers(run: Run, _: AskPanelInputs, answers: Answers, front: Front) -> Answers:
    if about := asked_about(run, answers):
        result = stored_result(BetaRound, about[0])
        write_in_run(about[0], "page.html", beta_page(result, round_views(story_of(run), result), about[1]))
    return answers


def _filed(reader: PanelReader, this: Round, inputs: BetaInputs, result: BetaRound) -> PanelReader:
    persona = reader.persona
    path = this.folder / f"{persona.slug}.md"
    if path.parent != this.folder:
        raise InputError(f"{persona.slug!r} cannot be the name of a reaction's file.")
    fields = {"persona": persona.slug, "persona_name": persona.name, "type": persona.type, "date": inputs.today}
    sheet = as_sheet(fields | {"draft_modified": inputs.draft_modified}, reaction_text(reader, result))
    write_keeping_old(path, sheet, mode_of(this.folder, *this.snapshot()))
    return reader.model_copy(update={"file": str(path)})


def round_views(story: Story, latest: BetaRound) -> list[RoundView]:
    views = {
        one.number: RoundView(one.number, one.facts().get("date", ""))
        for one in story.rounds()
        if one.number <= latest.round
    }
    results = [latest, *results_of(story)]
    for number, view in views.items():
        view.chapters = next((result.chapters for result in results if result.round == number), [])
        view.readers = {reader.persona.slug: reader for reader in readers_of(results, number)}
    for one in (one for one in story.rounds() if one.number in views):
        for slug, path in one.reactions().items():
            if slug not in views[one.number].readers:
                sheet = read_sheet(path)
                views[one.number].bottom_lines[sheet.fields.get("persona_name", slug)] = sheet.section(
                    HEADINGS["bottom_line"]
                )
    return list(reversed(views.values()))


BETA = Job(
    "beta",
    BetaInputs,
    BetaRound,
    Work(read_round, DEPTHS.for_model),
    lambda inputs: round_tokens(inputs.chapters, len(inputs.personas), is_checked=inputs.check is not None),
    _commit,
    when_rough="it is too weak for a novel, and only counts what is concrete in each chapter",
    incidental=("decisions", "dismissed", "others", "check", "earlier", "file"),
)
ASK_PANEL = Job(
    "ask_panel",
    AskPanelInputs,
    Answers,
    unwatched(asking.ask_panel, DEPTHS.for_model),
    lambda inputs: (6000 * len(inputs.readers), 200 * len(inputs.readers)),
    _commit_answers,
    needs=lambda _: set(),
)


def beta(
    story: StoryPath,
    readers: Sequence[str] = (),
    *,
    new_round: bool | None = None,
    look_back: bool = False,
    continuity: bool = False,
    secrets: Sequence[str] = (),
    language: str | None = None,
    options: Options | None = None,
) -> BetaRound | Convergence | Continuity:
    """Have the personas with these slugs, or all who have not yet, read `story`.

    `new_round` starts the next round, or goes on with the current one; None asks. If the rounds have converged
    and the author stops there, that finding is the result. `look_back` gives it, and starts no round.
    `continuity` only checks for facts that disagree. `secrets` are turns to hold against the readers' guesses;
    no reader sees them, and they can be named once a round is over.
    """
    options = options or Options()
    front = options.front
    found = open_story(story, front)
    secrets = [one_line(secret) for secret in ([secrets] if isinstance(secrets, str) else secrets) if secret.strip()]
    if continuity:
        if readers or secrets or look_back or new_round is not None:
            raise InputError("runs alone, with no readers and no round.", about="continuity")
        return continuity_of(found, language, options)
    place, store = where(found)
    command = command_of(BETA, found.file, options, list(readers), new_round, language, *secrets)
    if not look_back and (run := cut_short(command, store, options)):
        return resume(BETA, run, options)
    personas = panel_of(found)
    choice = choose_model(options)
    if look_back:
        return convergence_of(found, rounds_to_compare(found, choice), choice, options)
    if unknown := [slug for slug in readers if slug not in (persona.slug for persona in personas)]:
        raise InputError(f"There is no persona {unknown[0]!r}. There are: {', '.join(p.slug for p in personas)}.")
    if choice.provider == "relay":
        found.refuse_spoilers()
    if secrets and is_rough(choice, front):
        raise InputError(
            "A rough model makes no guesses to hold a secret against.", Setting("For one that does", "model")
        )
    results = results_of(found)
    if secrets and not (readers or new_round) and (over := _finished_round(found, personas, results)):
        this = over
        who: list[str] = []
    else:
        this, who = _round_and_readers(found, personas, readers, new_round, options)
    if found.file and this.snapshot() and not this.is_of(found.file):
        raise InputError(
            f"Round {this.number} in this folder is of {this.snapshot()[0].name}. Give each story a folder of its own."
        )
    is_new = not this.snapshot()
    if is_new:
        found = with_its_chapters_checked(found, front)
    chapters = read_chapters(this.snapshot() or found.sources(), language)
    if not chapters:
        raise InputError(f"There is no prose to read in {found.folder}.")
    check_language(chapters[0].document, choice, front)
    if is_new:
        _show_chapters(chapters, front, named=choice.provider != "relay")
        read, written = round_tokens(chapters, len(who), is_checked=False)
        if not choice.in_process and (cost := price(choice, read, with_thinking(choice, written))):
            front.say(f"A round will cost about {dollars(cost)}.")
        _agree(options, "Is this draft complete and revised?", "A beta read is for a complete, revised draft")
    if choice.small:
        _agree(
            options, f"{choice.spec} is too weak for a novel. Go on all the same?", "That model is too weak for a novel"
        )
    if is_new and (settled := _look_back(found, personas, this, choice, options)):
        return settled
    minutes = max(1, round(sum(len(chapter.sittings()) for chapter in chapters) * _SECONDS_A_SITTING / 60))
    minutes *= len(who) if choice.provider == "local" else 1
    if who:
        front.say(f"Round {this.number}, read by {', '.join(who)}. Expect about {counted(minutes, 'minute')}.")
    else:
        front.say(f"Holding that against the guesses of round {this.number}. Nobody reads again.")
    found.freeze(this, date.today())
    facts = this.facts()
    own = [result for result in results if result.round == this.number]
    checks = (result.check for result in own if result.check and not result.check.unchecked)
    named_before = [turn.what for result in own[:1] for turn in result.turns if turn.is_secret]
    inputs = BetaInputs(
        title=found.title,
        file=found.file.name if found.file else None,
        secrets=list(dict.fromkeys([*named_before, *secrets])),
        decisions=found.decisions(),
        dismissed=dismissed_in(found, results),
        others=[reader for reader in readers_of(results, this.number) if reader.persona.slug not in who],
        check=None if options.fresh else next(checks, None),
        earlier=round_before(found, this.number, results, chapters[0].document.language),
        round=this.number,
        today=date.today(),
        draft_modified=facts.get("draft_modified", ""),
        chapters=read_chapters(this.snapshot(), chapters[0].document.language),
        personas=[persona for persona in panel_of(found) if persona.slug in who],
    )
    return start(BETA, inputs, place, choice, options, store=store, command=command)


def _finished_round(story: Story, personas: list[Persona], results: Sequence[BetaRound]) -> Round | None:
    """The current round, if everyone has read it and made guesses."""
    current = next(reversed(story.rounds()), None)
    if current is None or any(persona.slug not in current.reactions() for persona in personas):
        return None
    return current if any(note.expects for one in readers_of(results, current.number) for note in one.notes) else None


def _agree(options: Options, question: str, otherwise: str) -> None:
    if options.yes:
        options.front.say(f"{otherwise}. Going on, as you agreed.")
    elif not options.front.confirm(question, default=False):
        raise InputError(f"{otherwise}, so no round was started.", Setting("To go on all the same", "yes"))


def _show_chapters(chapters: list[Chapter], front: Front, *, named: bool) -> None:
    """Their names are the book's own words, which a relay's organiser is not shown."""
    front.say(
        f"Found {counted(len(chapters), 'chapter')}, {sum(chapter.document.words for chapter in chapters):,} words."
    )
    for chapter in chapters[:_LISTED_CHAPTERS]:
        front.say(f"{chapter.number:4}. {f'{chapter.name} ' if named else ''}({chapter.document.words:,} words)")


def _round_and_readers(
    story: Story, personas: list[Persona], named: Sequence[str], new: bool | None, options: Options
) -> tuple[Round, list[str]]:
    everyone = [persona.slug for persona in personas]
    rounds = story.rounds()
    if not rounds:
        return story.round(1), list(named) or everyone
    current = rounds[-1]
    following = story.round(rounds[-1].number + 1)
    changed = story.changed_since(rounds[-1])
    left = list(named) or [slug for slug in everyone if slug not in current.reactions()]
    if not current.reactions() and not (changed and new is not False):
        return current, left  # it was begun and cut short
    text = {True: "has changed since", False: "is the same as in", None: "cannot be compared with that of"}[changed]
    progress = f"is waiting for {', '.join(left)}" if left else "everyone has read"
    state = f"The text {text} round {current.number}, which {progress}."
    if new is None or not (new or left):
        other = "go on with it" if left else "run it again"
        answer = options.front.ask(f"{state}\nStart a new round (n), or {other} (c)?")
        if answer is None and left and (named or not changed):
            answer = "c"
        if not answer or answer.lower()[0] not in "nc":
            aim = "To go on with it" if left else f"To have it read again, name who is to, such as {everyone[0]}"
            raise InputError(state, Setting("To start the next", "new_round"), Setting(aim, "new_round", "false"))
        new = answer.lower()[0] == "n"
    elif changed and not new:
        options.front.say(f"{state} They read that round's snapshot.")
    return (following, list(named) or everyone) if new else (current, left or everyone)


def _look_back(
    story: Story, personas: list[Persona], new: Round, choice: Choice, options: Options
) -> Convergence | None:
    """The finding that the rounds have converged, if the author stops on it."""
    rounds = [one for one in complete_rounds(story, personas) if one.number < new.number]
    front = options.front
    if len(rounds) < 2:
        return None
    if not can_compare(choice):
        front.say(TOO_WEAK)
        return None
    finding = convergence_of(story, rounds, choice, options)
    for line in convergence_lines(finding):
        front.say(line)
    if finding.converged and not options.yes and not front.confirm("Run another round all the same?", default=False):
        return finding
    calibrated = calibration_of(story, rounds, choice, options, asks_author=front.present)
    for line in calibration_lines(calibrated) if calibrated else ():
        front.say(line)
    return None


def ask_panel(earlier: Run, who: str, question: str, options: Options) -> Answers:
    latest = stored_result(BetaRound, earlier)
    story = story_of(earlier)
    readers = next(
        (list(view.readers.values()) for view in round_views(story, latest) if view.number == latest.round),
        latest.readers,
    )
    inputs = AskPanelInputs(
        run=earlier.id, title=latest.title, readers=asking.addressed(readers, who), question=question
    )
    place, store = where(story)
    return start(ASK_PANEL, inputs, place, *follow_up_model(earlier, options), store=store)
