"""Start a run or go on with one, whatever its job."""

import hashlib
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from ..errors import InputError, ReadthroughError, Setting
from ..locks import Lock
from ..minds.choice import Choice, ModelInfo
from ..minds.model import Models
from ..minds.own_servers import traced
from ..minds.usage import Usage
from ..runs.budget import Budget
from ..runs.folders import Relay, Run, RunRecord, create_run, known_runs, store_for
from ..runs.journal import Journal
from ..runs.private import private_place
from ..runs.stored import stored_inputs, stored_result
from .committing import finish, latest_run_of
from .drafts import Place
from .driver import Driver, drive, journal_of
from .front import Front
from .job import I, Job, R
from .models import announce, is_rough, open_models
from .settings import Options, choose_judges, choose_model, limits, model_of_run


def start(
    job: Job[I, R],
    inputs: I,
    place: Place,
    choice: Choice,
    options: Options,
    *,
    store: Path | None = None,
    command: str | None = None,
    by_command: bool = False,
    judges: list[Choice] | None = None,
    before_new_run: Callable[[I], None] | None = None,
) -> R:
    """Run `job`, going on with an unfinished run of the same command if there is one.

    `by_command` is for a command that holds the whole text, and whose inputs change with what its own run saved.
    `before_new_run` asks the user for whatever an unfinished run would already know.
    """
    source = place.path
    front = options.front
    store = store or store_for(source)
    check_relay(options.relay, choice)
    fingerprint = fingerprint_of(job, inputs, choice, options)
    if command and by_command:
        earlier = latest_run_of(command, store)
        if earlier and earlier.open and earlier.record.model.spec == choice.spec:
            fingerprint = earlier.record.fingerprint
    asked_at = time.time()
    with lock_on(store, fingerprint, front) as lock:
        same = next((r for r in known_runs(store) if r.store == store and r.record.fingerprint == fingerprint), None)
        if same and lock.waited and _ended_since(same, asked_at):
            return stored_result(job.result, same)
        if same and _wants_to_go_on(same, options):
            return _go_on(job, same, lambda: choice, options, lock)
        judges = judges or choose_judges(options, choice)
        budget = Budget([choice, *judges], limits(options).max_cost)
        if before_new_run:
            before_new_run(inputs)
        info, models = _open(job, inputs, choice, judges, Usage(), options)
        run = new_run(job, inputs, place, store, (choice, *judges), info, options, fingerprint, command)
        return drive(job, run, inputs, models, budget, options, lock)


def new_run(
    job: Job[I, R],
    inputs: I,
    place: Place,
    store: Path,
    choices: Sequence[Choice],
    info: ModelInfo,
    options: Options,
    fingerprint: str,
    command: str | None = None,
) -> Run:
    """`choices` are its model, and then any judges."""
    record = RunRecord(
        job=job.name,
        title=place.name,
        source=_as_recorded(place.path, store),
        address=place.address,
        started=datetime.now(UTC).astimezone(),
        fingerprint=fingerprint,
        command=command,
        model=info,
        relay=options.relay,
    )
    remembered = {"lint": options.lint, "max_cost": options.max_cost, "agreed": _agreed(options)}
    return create_run(store, record, inputs, choices[0], judges=list(choices[1:]), **remembered)


def _as_recorded(source: Path | None, store: Path) -> str | None:
    """A draft beside its store is named alone, so that their folder can be moved."""
    if source is None:
        return None
    return source.name if source.parent == store.parent else str(source)


def start_unsaved(
    job: Job[I, R], inputs: I, choice: Choice, options: Options, *, rough: bool | None = None
) -> R | None:
    """Run `job` in memory, so that nothing is left however it ends. None if the user leaves it unfinished."""
    budget = Budget([choice], limits(options).max_cost)
    info, models = _open(job, inputs, choice, [], Usage(), options, rough)
    driver = Driver(job, inputs, info, Journal(None), models, budget, options.front)
    result = driver.go(None)
    return driver.signed(result, Relay()).but(can_be_retried=False) if result else None


def fingerprint_of(job: Job[I, R], inputs: I, choice: Choice, options: Options) -> str:
    """The same command on the same text is the same run, even on another day."""
    given = inputs.model_dump_json(exclude={"today", *job.incidental})
    asked = f"{job.name}\n{choice.spec}{list(options.judges) or ''}\n{given}"
    return hashlib.sha256(asked.encode()).hexdigest()[:24]


def lock_on(store: Path, fingerprint: str, front: Front) -> Lock:
    """Two commands at work on one run would each pay for every call."""
    name = hashlib.sha256(bytes(store) + fingerprint.encode()).hexdigest()[:24]
    why = "This is already running in another command. Waiting for that, so that nothing is done twice."
    return Lock(private_place() / "locks" / f"{name}.lock", front, why)


def _ended_since(run: Run, moment: float) -> bool:
    return run.has_result and not run.unfinished and (run.folder / "run.json").stat().st_mtime >= moment - 1


def _wants_to_go_on(run: Run, options: Options) -> bool:
    if options.fresh or not run.open:
        return False
    if run.ending.exists():
        return True
    question = f"Run {run.id} of this command did not finish. Go on with it?"
    if options.say is None and not options.front.confirm(question, default=True):
        return False
    options.front.say(f"Going on with run {run.id}.", Setting("To start over instead", "fresh"))
    return True


def _agreed(options: Options) -> bool:
    """Of a run whose cost has been announced, and which was not stopped there."""
    return options.yes or options.front.present


def _open(
    job: Job[I, R],
    inputs: I,
    choice: Choice,
    judges: list[Choice],
    spent: Usage,
    options: Options,
    rough: bool | None = None,
) -> tuple[ModelInfo, Models]:
    bounds = limits(options)
    if not (job.conversation and spent.calls):
        allowed = options.yes or bounds.max_cost is not None
        for model in {model.spec: model for model in (choice, *judges)}.values():
            announce(model, job.tokens(inputs), spent, options.front, allowed=allowed)
    return open_models(choice, judges, job.needs(inputs), bounds, options.front, rough=rough)


def refuse_if_abandoned(run: Run) -> None:
    if run.record.state == "abandoned":
        raise ReadthroughError(f"Run {run.id} was given up, and cannot be finished. Start it again.")


def resume(job: Job[I, R], run: Run, options: Options) -> R:
    refuse_if_abandoned(run)
    if run.record.state == "finished" and not run.open:
        return stored_result(job.result, run)
    with lock_on(run.store, run.record.fingerprint, options.front) as lock:
        run = run.as_it_is_now()
        if not run.unfinished and (run.record.state == "finished" or (run.has_result and lock.waited)):
            return stored_result(job.result, run)
        return _go_on(job, run, lambda: _model_to_go_on_with(run, options), options, lock)


def _model_to_go_on_with(run: Run, options: Options) -> Choice:
    earlier = known_model(run)
    choice = model_of_run(earlier, options) if earlier and not options.model else choose_model(options, earlier)
    was = run.record.model
    if choice.spec != was.spec and not (options.model and _can_take_over(choice, was, options.front)):
        back = Setting("To go on with it", "model", was.spec)
        raise InputError(f"Run {run.id} was started with the model {was.spec}, and this one cannot take it over.", back)
    check_relay(options.relay, choice)
    return choice


def _can_take_over(choice: Choice, was: ModelInfo, front: Front) -> bool:
    """The answers so far must fit the steps that it would take."""
    return not (was.relayed or choice.provider == "relay" or was.judges) and is_rough(choice, front) == was.rough


def known_model(run: Run) -> Choice | None:
    """A run's own word for its model is taken only where that sends nothing anywhere, and fetches nothing new."""
    spec = run.record.model.spec
    return run.choice or (Choice(spec=spec) if spec == "local" or run.record.model.relayed else None)


def follow_up_model(earlier: Run, options: Options) -> tuple[Choice, Options]:
    """A follow-up is conducted as the run before it was, unless the user says otherwise."""
    choice = choose_model(options, known_model(earlier))
    return choice, conducted_as(earlier, choice, options)


def conducted_as(earlier: Run, choice: Choice, options: Options) -> Options:
    if choice.provider != "relay":
        return options
    return replace(options, relay=_updated(earlier.record.relay, options.relay))


def _updated(relay: Relay, changes: Relay) -> Relay:
    return relay.model_copy(update=changes.model_dump(exclude_none=True))


def check_relay(relay: Relay, choice: Choice) -> None:
    if relay != Relay() and choice.provider != "relay" and relay != Relay(pace=relay.pace):
        raise InputError(
            "is only for the relay.",
            Setting("To use that", "model", "relay"),
            about="solo" if relay.solo else "answered_by",
        )
    if relay.pace is not None and not 0 <= relay.pace <= 1:
        raise InputError("is in seconds a word, from 0 to 1.", about="pace")


def _go_on(job: Job[I, R], run: Run, chosen: Callable[[], Choice], options: Options, lock: Lock) -> R:
    """The model is `chosen` only if there is still something to ask it."""
    inputs = stored_inputs(job.inputs, run)
    if run.ending.exists():
        return finish(job, run, inputs, options.front)
    choice = chosen()
    options = _as_remembered(run, options)
    judges = choose_judges(options, choice) or [
        traced(judge) for judge in (run.bookmark.judges if run.bookmark else ())
    ]
    if [judge.spec for judge in judges] != run.record.model.judges:
        raise InputError(
            f"Run {run.id} was started with other judges. Give its own command again.",
            Setting("To start over", "fresh"),
        )
    budget = Budget([choice, *judges], limits(options).max_cost)
    journal = journal_of(run)
    budget.spent = journal.usage
    was = run.record.model
    info, models = _open(job, inputs, choice, judges, journal.usage, options, was.rough)
    if choice.spec != was.spec:
        both = {"name": f"{was.name} and then {info.name}", "small": was.small or info.small}
        run.record.model = info.model_copy(update=both) if journal.has_a_models_answer else info
        run.save()
    if run.record.state == "incomplete":
        journal.reopen()
    if (relay := _updated(run.record.relay, options.relay)) != run.record.relay:
        run.record.relay = relay
        run.save()
    run.remember(choice, judges=judges, lint=options.lint, max_cost=options.max_cost, agreed=_agreed(options))
    return drive(job, run, inputs, models, budget, options, lock)


def _as_remembered(run: Run, options: Options) -> Options:
    """A limit, a yes to the cost and a linter hold for the whole run, unless another is named."""
    if run.bookmark is None:
        return options
    return replace(
        options,
        max_cost=run.bookmark.max_cost if options.max_cost is None else options.max_cost,
        yes=options.yes or run.bookmark.agreed,
        lint=options.lint or run.bookmark.lint,
    )
