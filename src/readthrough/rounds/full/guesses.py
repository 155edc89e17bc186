"""Who saw each turn coming. The guesses were all made before any mind here was asked."""

from collections.abc import Sequence

from pydantic import BaseModel, Field

from ...minds.brief import Mind
from ...minds.templates import write_brief
from ...text.words import shortened
from ..facts import BUNDLE_CHARACTERS
from ..results import Foresight, PanelReader, Stretch, Turn
from .seats import in_batches, shared_out

_MOST_TURNS = 5
_CHARACTERS_A_WORD = 7
_FEWEST_WORDS = 8


class Placed(BaseModel):
    secret: int
    stretch: int = Field(description="The first in which the book makes it plain, or 0 if none seems to.")


class Chosen(BaseModel):
    secrets: list[Placed]
    turns: list[int] = Field(description="The stretches with the book's main turns, other than those. Five at most.")


class Foreseen(BaseModel):
    turn: int
    guesses: list[int] = Field(description="The numbers of the guesses that foresee it.")


class Foresights(BaseModel):
    foreseen: list[Foreseen]


Guess = tuple[str, int, str]
"""A reader's name, the chapter at whose end they made it, and their words."""


def _words_each(count: int) -> int:
    """So that a book of any length fits one brief."""
    return max(_FEWEST_WORDS, BUNDLE_CHARACTERS // _CHARACTERS_A_WORD // max(1, count))


async def turns_in(stretches: Sequence[Stretch], secrets: Sequence[str], mind: Mind) -> list[Turn]:
    if not (stretches and (secrets or any(one.turn for one in stretches))):
        return [Turn(what=secret, is_secret=True, chapter=None) for secret in secrets]
    most = _words_each(len(stretches))
    lines = [
        (one.chapter, shortened(f"TURN: {one.turn} {one.happened}" if one.turn else one.happened, most))
        for one in stretches
    ]
    answer = await mind.ask(write_brief(__package__, "turns", "turns", Chosen, stretches=lines, secrets=secrets))
    numbered = dict(enumerate(stretches, 1))
    placed = {one.secret: numbered.get(one.stretch) for one in answer.secrets}
    turns = []
    for number, secret in enumerate(secrets, 1):
        stretch = placed.get(number)
        turns.append(Turn(what=secret, is_secret=True, chapter=stretch.chapter if stretch else None))
    for stretch in [numbered.get(number) for number in sorted(set(answer.turns[:_MOST_TURNS]))]:
        if stretch and stretch.turn and stretch.chapter > 1 and stretch not in placed.values():
            turns.append(Turn(what=stretch.turn, is_secret=False, chapter=stretch.chapter, place=stretch.place))
    return turns


async def foreseen(turns: Sequence[Turn], panel: Sequence[PanelReader], mind: Mind) -> list[Turn]:
    """A guess counts only if it was made before the turn's own chapter. A reader who was not judged is left out."""

    async def judge(seat: str, batch: list[list[Guess]]) -> Foresights:
        guesses = [guess for own in batch for guess in own]
        most = _words_each(len(guesses))
        shown = [shortened(words, most) for _, _, words in guesses]
        return await mind.ask(write_brief(__package__, "guesses", seat, Foresights, turns=turns, guesses=shown))

    made = [own for reader in panel if reader.reaction and (own := _guesses_of(reader))]
    batches = in_batches(made, lambda own: sum(len(words) + 8 for _, _, words in own)) if turns else []
    turns = [turn.model_copy(deep=True) for turn in turns]
    for batch, answer in zip(batches, await shared_out("guesses", batches, judge), strict=True):
        guesses = [guess for own in batch for guess in own]
        for number, turn in enumerate(turns if answer else (), 1):
            right = {at for one in answer.foreseen if one.turn == number for at in one.guesses} if answer else set()
            early = [
                guess
                for at, guess in enumerate(guesses, 1)
                if at in right and guess[1] < (turn.chapter or guess[1] + 1)
            ]
            for name in dict.fromkeys(guess[0] for guess in guesses):
                first = next((guess for guess in early if guess[0] == name), None)
                turn.foreseen.append(
                    Foresight(name=name, chapter=first[1] if first else None, guess=first[2] if first else None)
                )
    return turns


def _guesses_of(reader: PanelReader) -> list[Guess]:
    """The last of each chapter, but for the last chapter."""
    last = {note.chapter: note.expects for note in reader.notes if note.chapter < reader.notes[-1].chapter}
    return [(reader.persona.name, chapter, words) for chapter, words in last.items() if words]
