"""Ask a newcomer which model they want."""

from ..minds.choice import Choice
from ..minds.ollama import traced
from ..minds.services import SERVICES
from .front import Front

_OPTIONS = {str(number): provider for number, provider in enumerate(SERVICES, 2)}
_ASK = f"Choose 1 to {len(SERVICES) + 1} [1]"


def _offer() -> str:
    lines = [
        "Which model should read your drafts?",
        "  1. The built-in one. Free and private, but a rough reader. It downloads 3.4 GB, once.",
    ]
    for number, provider in _OPTIONS.items():
        service = SERVICES[provider]
        hosted = f"{service.label}. A much better reader. It needs a key, costs money and gets your text."
        lines.append(f"  {number}. {hosted if service.is_hosted else f'A model that you run in {service.label}.'}")
    return "\n".join([*lines, "(With a coding agent and no key, Readthrough's skill lets the agent be the readers.)"])


def offered_choice(front: Front) -> Choice | None:
    """None if there is nobody to ask."""
    picked = front.ask(f"{_offer()}\n{_ASK}")
    if picked is None:
        return None
    while picked not in ("", "1", *_OPTIONS):
        picked = front.ask(_ASK) or ""
    if picked not in _OPTIONS:
        return Choice()
    name = front.ask("The name of the model, as its provider gives it") or ""
    choice = traced(Choice(spec=f"{_OPTIONS[picked]}:{name}"))
    choice.check()
    return choice
