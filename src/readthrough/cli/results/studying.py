"""The end of a session or a review."""

from ...studying.results import Deck, Notebook
from ...studying.wording import progress_text
from ...text.words import counted
from ..terminal import print_prose
from .showing import show_result


@show_result.register
def _show_notebook(notebook: Notebook) -> None:
    if notebook.attempts:
        print_prose(f"\n{progress_text(notebook)}")
    if notebook.report:
        print_prose("`readthrough review` asks these again when they fall due.")


@show_result.register
def _show_deck(deck: Deck) -> None:
    cards = counted(len(deck.cards), "card")
    print_prose(f"{deck.file} holds {cards}. Open it with Anki." if deck.file else f"There are {cards}.")
