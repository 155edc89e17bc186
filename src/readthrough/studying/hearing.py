"""Is what a learner typed an answer, a question or a command? In doubt it is none of them, and they are asked."""

import re
from dataclasses import dataclass
from typing import Literal

from ..minds.brief import Typed, as_command
from ..text.words import count_words

Command = Literal[
    "next", "redo", "more", "harder", "synthesize", "help", "progress", "right", "partly", "wrong",
    "hint", "explain", "show", "back", "answer", "ask",
]  # fmt: skip
_WORDS: dict[Command, tuple[str, ...]] = {
    "next": ("next", "got it"),
    "redo": ("redo", "retry", "let me try again"),
    "more": ("more",),
    "harder": ("harder", "push me"),
    "synthesize": ("synthesize", "synthesise", "summarize", "summarise", "wrap up", "i'm done", "i am done"),
    "help": ("help",),
    "progress": ("progress",),
    "right": ("right",),
    "partly": ("partly", "partly right", "partial"),
    "wrong": ("wrong",),
}
_SAID: dict[str, Command] = {words: command for command, ways in _WORDS.items() for words in ways}
AT_ONCE = (*_SAID, "hint", "explain", "show", "back", "answer", "ask", "skip")
"""A terminal sends these without waiting for an empty line."""

_THIS = r"(?: (?:this|that|it|the question|any of (?:this|it))(?: one| part| bit| at all)?)?"
_PLEASE = r"(?:(?:can|could|would|will) you |(?:can|could|may) (?:i|we) (?:have |get |see )?|just |let's )?"
_LOOSELY: dict[Command, str] = {
    "hint": rf"{_PLEASE}(?:give me |i need |i want )?(?:a |another |one more |the next |next )?(?:hint|clue|nudge)s?"
    r"|(?:i )?(?:really |honestly |still )?(?:do not|don't|dont|can't) (?:know|remember)"
    rf"(?: the answer(?: to)?)?{_THIS}|dunno|idk|(?:i (?:really |honestly )?have |i've )?no (?:idea|clue)"
    r"|(?:i'm |im |i am )?(?:not sure|stuck)|i forg[eo]t|(?:eu )?não sei|dica",
    "explain": rf"{_PLEASE}explain{_THIS}(?: to me)?(?: again| another way| differently| more simply)?|huh|what"
    rf"|i (?:really |still )?(?:do not|don't|dont) (?:understand|get|follow){_THIS}|(?:i'm|im|i am) (?:confused|lost)"
    rf"|(?:i'm |im |i am )?not sure (?:that )?i (?:understand|get|follow){_THIS}|(?:eu )?não entendi|explique",
    "show": rf"{_PLEASE}(?:show(?: me)?|(?:(?:show|tell|give) (?:me )?)?(?:the|a model) answer)"
    r"|what(?:'s|s| is) the answer|i give up",
    "next": rf"{_PLEASE}(?:next(?: one| question| section)?|skip{_THIS}|pass|move on|go on|continue)",
    "redo": rf"{_PLEASE}(?:try again|let me try{_THIS} again)",
    "more": r"(?:give me |ask me )?(?:another|one more)(?: one| question)?|more(?: questions)?",
    "harder": r"(?:give me |ask me )?(?:a |something )?harder(?: one| question)?|too easy",
    "synthesize": rf"{_PLEASE}(?:sum up|wrap up|finish)|i'm finished",
    "progress": r"how am i doing",
    "help": r"help(?: me)?|what can i (?:say|type|do)",
    "back": r"(?:go )?back",
    "answer": r"(?:yes )?(?:(?:that|it)(?: was| is|'s|s) )?(?:my |an |the )?answer",
    "ask": r"ask|(?:(?:that|it)(?: was| is|'s|s) )?(?:a |my )?question",
}
_POLITE = re.compile(r"\b(?:please|pls|sorry|ok(?:ay)?|um+|hm+|thanks|por favor)\b")
_WH = r"(?:what|why|how|who|where|when|which)"
_INVERTED = r"(?:is|are|was|were|do|does|did|can|could|would|should|will)(?:n't)?"
_ASKS = re.compile(
    rf"(?:(?:but|and|so|wait|sorry),? )*(?:{_WH}\b(?! (?:if|about)\b)|(?:can|could|would) you\b|¿"
    r"|(?:does|did|do|is) the (?:author|text|source|paper|book)\b|(?:o que|por ?qu[eê]|como|quem|qual|onde)\b)"
)
_ASKS_UNMARKED = re.compile(
    rf"{_WH}(?:'s|s| {_INVERTED})\b(?!.*\b(?:is|are|because)\b.{{12}})|(?:can|could) you\b"
    r"|i (?:do not|don't|dont) (?:understand|get|see) (?:what|why|how|the)\b(?!.*\b(?:but|maybe|think)\b)"
)
_INVITED = re.compile(r"(ask|explain|define|tell me)\b([:,]?)\s*(?=\S)", re.IGNORECASE)
_OFFERED = re.compile(r"(?:maybe |perhaps |is it |isn't it )?(?:because|so that)\b|i (?:think|guess)\b")
_A_TERM = 3
_SHORT_QUESTION = 8
_CLEARLY_AN_ANSWER = 20
"""So many words before a closing question, and the question is only a way of speaking."""


@dataclass(frozen=True)
class Heard:
    kind: Literal["answer", "question", "command", "doubt"]
    text: str
    command: Command | None = None


def heard(typed: Typed) -> Heard:
    text = typed.text.strip()
    command = _SAID.get(as_command(text))
    if typed.format == 1:
        return Heard("command" if command else "answer", text, command)
    if command := command or _loosely(text):
        return Heard("command", text, command)
    if invited := _INVITED.match(text):
        # "Ask the users first" and "Define the problem, then test it" are fair answers to many questions.
        verb = invited[1].lower()
        after = text[invited.end() :]
        rest = after if verb == "ask" else text
        is_of_a_term = verb != "ask" and count_words(after) <= _A_TERM
        is_marked = invited[2] == ":" or text.endswith("?") or verb == "tell me"
        is_plain = is_marked or is_of_a_term or re.match(rf"{_WH}|about|to me|the difference", after)
        is_short = count_words(text) < _CLEARLY_AN_ANSWER
        return Heard("question", rest) if is_plain and (is_short or invited[2]) else Heard("doubt", text)
    return Heard(_kind_of(text), text)


def _loosely(text: str) -> Command | None:
    """Every clause must be a command, as in "I don't understand this, can you explain?". The last one counts."""
    clauses = [" ".join(clause.split()) for clause in re.split(r"[,.;!?…]|\bso\b", _POLITE.sub(",", as_command(text)))]
    found = [
        next((command for command, pattern in _LOOSELY.items() if re.fullmatch(pattern, clause)), None)
        for clause in filter(None, clauses)
    ]
    return found[-1] if found and all(found) else None


def _kind_of(text: str) -> Literal["answer", "question", "doubt"]:
    sentences = re.split(r"(?<=[.!?？])\s+", " ".join(text.lower().replace("’", "'").split()))
    asked = [one for one in sentences if one.endswith(("?", "？"))]
    stated = [one for one in sentences if one not in asked and not _loosely(one) and not _ASKS_UNMARKED.match(one)]
    if not asked:
        if stated:
            return "answer"
        # With no question mark, a longer one may be a statement that only opens like a question.
        return "question" if count_words(text) <= _SHORT_QUESTION else "doubt"
    if sum(map(count_words, stated)) >= _CLEARLY_AN_ANSWER or _OFFERED.match(sentences[0]):
        return "answer"
    if sentences[-1] not in asked and stated:
        return "answer" if sum(map(count_words, stated)) >= count_words(asked[0]) else "doubt"
    return "question" if all(map(_ASKS.match, asked)) and not stated else "doubt"
