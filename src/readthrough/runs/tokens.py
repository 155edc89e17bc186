"""A token stands for one seat of one run. It is random, so it tells nothing and leads to no other."""

import re
import secrets
from pathlib import Path

from ..errors import InputError
from ..locks import file_lock
from ..storage import Stored, as_json, read_record, write_atomically
from .folders import Run
from .private import private_place, private_places


class Ticket(Stored):
    folder: Path
    seat: str


class _Tokens(Stored):
    by_seat: dict[str, str] = {}


def tokens_for(run: Run, seats: list[str]) -> list[str]:
    path = run.folder / "tokens.json"
    with file_lock(path.with_suffix(".lock")):
        tokens = read_record(path, _Tokens) if path.exists() else _Tokens()
        if new := [
            seat for seat in seats if _ticket(tokens.by_seat.get(seat, "")) != Ticket(folder=run.folder, seat=seat)
        ]:
            place = private_place()
            for seat in new:
                tokens.by_seat[seat] = token = f"s{secrets.token_hex(10)}"
                write_atomically(place / "seats" / f"{token}.json", as_json(Ticket(folder=run.folder, seat=seat)))
            write_atomically(path, as_json(tokens))
    return [tokens.by_seat[seat] for seat in seats]


def _ticket(token: str) -> Ticket | None:
    paths = (place / "seats" / f"{token}.json" for place in private_places() if re.fullmatch(r"s[0-9a-f]{20}", token))
    return next((read_record(path, Ticket) for path in paths if path.exists()), None)


def redeem(token: str) -> Ticket:
    if ticket := _ticket(token.strip()):
        return ticket
    raise InputError("That is not a seat's token. Copy it exactly as it was given to you.")
