"""`read` on many pieces."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from ...driving.batch import start_each
from ...driving.drafts import Draft, Place, open_draft, place_of, with_prose
from ...driving.front import Front
from ...driving.pieces import Piece, pieces_of
from ...driving.settings import Options, choose_model
from ...errors import InputError, Notice, Wording, notice_of
from ...minds.choice import Choice
from ...runs.folders import Run, ensure_store, store_for
from ...runs.stored import stored_inputs, stored_result
from ...runs.waiting import Waiting, WaitingSeat
from ...storage import write_atomically
from ...text.words import counted
from ..contexts import Context
from ..inputs import ReadInputs
from ..kind import Kind
from ..pages.table import table_page
from ..results import Reading
from ..table import Row, Table, filled
from .past_readings import Past
from .preparing import Asked, bare, inputs_for
from .reading import READ, confirm_length

_LOOKED_BACK = 5
_WHAT_IS_ASKED = {"document", "kind", "gist", "task", "quick", "repeat", "criteria", "section", "pictures"}


@dataclass
class _Once(Front):
    """Pieces that share a folder have the same things said of them."""

    front: Front
    said: set[Notice] = field(default_factory=set)

    def tell(self, notice: Notice) -> None:
        if notice not in self.said:
            self.said.add(notice)
            self.front.tell(notice)

    def advance(self, task: str, done: int, total: int) -> None:
        self.front.advance(task, done, total)


def read_each(
    drafts: Sequence[Draft] = (),
    *,
    each: bool = False,
    since: str | None = None,
    audience: str | None = None,
    context: Context | None = None,
    kind: Kind | None = None,
    readers: int | None = None,
    quick: bool = False,
    repeat: int = 1,
    language: str | None = None,
    criteria: Draft | None = None,
    section: str | None = None,
    options: Options | None = None,
) -> Table:
    """Read each of `drafts` as its own piece. One that is as it was at its last reading costs nothing.

    With `each`, a folder stands for its files. With `since`, a git ref, only what has changed from it is reported.
    """
    options = options or Options()
    if since is not None and section is not None:
        raise InputError("reports on whatever has changed, so it takes no section.", about="since")
    asked = Asked(audience, None, context, kind, readers, None, quick, repeat, False, language, criteria, section)
    pieces = pieces_of([drafts] if isinstance(drafts, str | Path) else drafts, options.front, each=each, since=since)
    table = Table(rows=[])
    if not pieces:
        return table
    choice = choose_model(options)
    past = Past(*{store_for(piece.path) for piece in pieces})
    front = _Once(options.front)
    unread: list[tuple[int, ReadInputs, Place]] = []
    for piece in pieces:
        row = Row(piece=piece.name, file=str(piece.path) if piece.path else None, state="read")
        try:
            inputs = _inputs_of(piece, asked, choice, past, options, front)
        except (InputError, OSError) as error:
            table.rows.append(_failed(row, notice_of(error), options.front.wording))
            continue
        if inputs is None:
            continue
        place = place_of(piece.draft)
        reading = _same_reading(inputs, choice, [] if options.fresh else past.of(place))
        if reading and (reading.since or inputs.since is None):
            row = _taken(table, row.model_copy(update={"state": "unchanged"}), reading)
        else:
            inputs.settled = reading and bare(reading)
            unread.append((len(table.rows), inputs, place))
        table.rows.append(row)
    _read_into(table, unread, choice, options)
    if section is not None:
        table.caveats = [*table.caveats, "Only one section of each piece was read."]
    return table if table.waiting or not table.rows else _with_page(table, pieces)


def _inputs_of(
    piece: Piece, asked: Asked, choice: Choice, past: Past, options: Options, front: Front
) -> ReadInputs | None:
    """None for a file that was only found and has no prose, and for one whose words have not changed."""
    opened = open_draft(piece.draft, asked.language, empty=True)
    if not (opened.document.sentences or piece.is_named):
        front.say(f"{piece.name} has no prose, so it is passed over.")
        return None
    earlier = piece.earlier(with_prose(opened.document, piece.name))
    if earlier and earlier.text == opened.document.text:
        return None
    if not asked.quick:
        confirm_length(opened, asked.section, options)
    inputs = inputs_for(opened, asked, choice, past, front)
    inputs.since = earlier if earlier and earlier.sentences else None
    inputs.is_alone = False
    return inputs


def _same_reading(inputs: ReadInputs, choice: Choice, runs: Sequence[Run]) -> Reading | None:
    """It has its `since` only if that was for the same earlier version."""
    for run in runs[:_LOOKED_BACK]:
        if run.record.state != "finished" or run.record.model.spec != choice.spec:
            continue
        was = stored_inputs(ReadInputs, run)
        if all(getattr(was, name) == getattr(inputs, name) for name in _WHAT_IS_ASKED):
            reading = stored_result(Reading, run)
            if _has_same_readers(inputs, was, reading) and inputs.context in (None, reading.context):
                return reading if was.since == inputs.since else reading.but(since=None)
    return None


def _has_same_readers(inputs: ReadInputs, was: ReadInputs, reading: Reading) -> bool:
    if inputs.readers != was.readers:
        return False
    if inputs.saved_audience is None:
        return was.saved_audience is None and inputs.named_audience == was.named_audience
    had = (one for one in (was.saved_audience, reading.audience) if one)
    return any(
        (one.audience, one.readers) == (inputs.saved_audience.audience, inputs.saved_audience.readers) for one in had
    )


def _failed(row: Row, notice: Notice, wording: Wording) -> Row:
    return row.model_copy(update={"state": "failed", "why": notice.worded(wording)})


def _taken(table: Table, row: Row, reading: Reading) -> Row:
    table.model = reading.model
    if reading.model and reading.model.small:
        table.caveats = reading.caveats[:1]
    return filled(row, reading)


def _read_into(table: Table, unread: list[tuple[int, ReadInputs, Place]], choice: Choice, options: Options) -> None:
    def take(number: int, outcome: Reading | Waiting | Notice) -> None:
        at = unread[number][0]
        row = table.rows[at]
        if isinstance(outcome, Notice):
            table.rows[at] = _failed(row, outcome, options.front.wording)
        elif isinstance(outcome, Waiting):
            table.rows[at] = row.model_copy(update={"state": "waiting", "run": outcome.run})
            table.waiting += [WaitingSeat(seat=f"{row.piece}: {one.seat}", token=one.token) for one in outcome.waiting]
        else:
            table.rows[at] = _taken(table, row, outcome)

    if unread:
        unchanged = sum(row.state == "unchanged" for row in table.rows)
        kept = f" {counted(unchanged, 'other')} that did not change will cost nothing." if unchanged else ""
        options.front.say(f"Reading {counted(len(unread), 'piece')}.{kept}")
        table.usage = start_each(READ, [(inputs, place) for _, inputs, place in unread], choice, options, take)


def _with_page(table: Table, pieces: Sequence[Piece]) -> Table:
    folder = ensure_store(store_for(pieces[0].path)) / "tables"
    page = folder / f"{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(2)}.html"
    table.page = str(page)
    write_atomically(page, table_page(table))
    return table
