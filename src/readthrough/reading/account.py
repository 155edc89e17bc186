"""The short account of a reading. Code writes it from the record, so it cannot flatter or misquote."""

import re
from typing import Literal

from ..readers.notes import Note
from ..text.document import Span
from ..text.printable import one_line
from ..text.sentences import sentence_spans
from ..text.words import count_words, shortened
from .results import Reader, Reading

_MOST_SENTENCES = 6
_QUOTED_WORDS = 9
_OWN_WORDS = 24
_HOLLOW = 0.75
_STOP = re.compile(r"[.。]+(?=[\"”’']?$)")


def structural_problem(reading: Reading) -> Literal["not opened", "left early"] | None:
    read = [reader for reader in reading.readers if reader.status != "failed"]
    if reading.timed and read and len(read) == len(reading.readers):
        early = max(1, len(reading.document.passages) / 3)
        if all(
            reader.status == "quit" and reader.notes[-1].passage <= early for person in read for reader in person.reads
        ):
            return "left early"
    if reading.skim is None or reading.skim.would_open:
        return None
    finished = bool(read) and all(reader.status == "finished" for reader in read)
    if reading.landing:
        held = reading.landing.verdict != "missed"
    else:
        held = (
            reading.counted
            or not reading.timed
            or any(reader.recall and reader.recall.in_a_sentence for reader in read)
        )
    return None if finished and held else "not opened"


def is_hollow(reading: Reading) -> bool:
    """Nothing survived, and nearly every sentence would fit anywhere: what is missing is with the author."""
    recalls = [reader.recall for reader in reading.readers if reader.recall]
    ledger = reading.ledger
    forgotten = bool(recalls) and not any(recall.in_a_sentence or recall.stuck for recall in recalls)
    return forgotten and ledger is not None and ledger.counts["portable"] >= _HOLLOW * ledger.sentences


def question_from_record(reading: Reading) -> list[str]:
    """Neutral questions for when no seat wrote any."""
    if reading.problem or reading.quick:
        return ["What do you want someone to expect of this from its title and first lines?"]
    general = "What do you most want a reader to carry away?"
    notes = [note for reader in reading.readers for note in reader.notes if note.span]
    if not notes:
        return [general] if any(reader.status != "failed" for reader in reading.readers) else []
    low = min(notes, key=lambda note: note.needle)
    high = max(notes, key=lambda note: note.needle)
    asked = [f"What did you want a reader to get from {_place(low)}?"] if low.level < 0 else []
    if high.level > 0:
        asked.append(f"How close is {_place(high)} to the heart of the piece, for you?")
    return [*asked, general]


def account_of(reading: Reading) -> list[str]:
    """Its sentences."""
    if reading.counted:
        return _account_of_counts(reading)
    lead = (
        [f"Nobody in this audience has much reason to care: {_gist_of(reading.nobody_cares, reading)}."]
        if reading.nobody_cares
        else []
    )
    skimmer = _skimmer(reading)
    if reading.repeated:
        reads = [read for reader in reading.readers for read in reader.reads]
        finished = sum(read.status == "finished" for read in reads)
        skimmer = (
            f"{skimmer.removesuffix('.')}; {finished} of {len(reads)} reads finished, and the first went like this."
        )
    if reading.revision:
        lead += reading.revision.account[:1]
    if reading.problem == "left early":
        lead.append("Everyone left in the first third, so the trouble is the opening and the rest went unread.")
    tail = [] if reading.problem else _what_stayed(reading)
    if reading.quick and reading.skim and reading.skim.what_it_is:
        tail = [f"They took it for this: {_gist_of(reading.skim.what_it_is, reading)}."]
    if reading.questions:
        tail.append(f"One question for you: {reading.questions[0]}")
    told: set[tuple[str, str]] = set()
    clauses = [_reader(reader, reading, told) for reader in reading.readers]
    room = max(1, _MOST_SENTENCES - len(lead) - 1 - len(tail))
    share = max(1, -(-len(clauses) // room))
    readers = ["; ".join(clauses[at : at + share]) + "." for at in range(0, len(clauses), share)]
    return [sentence.replace("….", "…") for sentence in (*lead, skimmer, *readers, *tail)]


def _account_of_counts(reading: Reading) -> list[str]:
    """Nobody spoke, so nobody is quoted."""
    sentences = ["These are counts of how concrete the writing is, and not a reader's words."]
    if reading.revision:
        sentences += reading.revision.account[:1]
    if notes := [note for reader in reading.readers for note in reader.notes]:
        low = min(notes, key=lambda note: note.needle)
        high = max(notes, key=lambda note: note.needle)
        if low.level < 0:
            sentences.append(_counted_at("The least concrete", low))
        else:
            sentences.append("No passage counts as abstract or empty.")
        if high.level > 0:
            sentences.append(_counted_at("The most concrete", high))
    for reader in reading.readers:
        if reader.status == "failed":
            sentences.append(f"The count for {reader.name} {reader.outcome}, through no fault of the draft.")
        elif reader.status == "quit":
            sentences.append(f"The patience allowed for {reader.name} runs out at passage {reader.notes[-1].passage}.")
        elif lookup := reader.lookup:
            where = f"leads to {quoted(lookup.span)}" if lookup.span else "leads nowhere"
            sentences.append(f"A search for the question ({lookup.question.rstrip('?. ')}) {where}. {lookup.account}")
    if (skim := reading.skim) and (reading.quick or not skim.would_open):
        verdict = "concrete enough" if skim.would_open else "too abstract"
        sentences.append(f"What a skimmer would see is {verdict} to draw them in. {skim.why}")
    if reading.questions:
        sentences.append(f"One question for you: {reading.questions[0]}")
    return sentences


def _counted_at(which: str, note: Note) -> str:
    where = f", at {quoted(note.span)}" if note.span else ""
    return f"{which} is passage {note.passage}{where}. {note.got}"


def _first_sentence(text: str, language: str) -> str:
    """Enough of someone's words to mean something, as one sentence without its stop."""
    parts: list[str] = []
    for start, end in sentence_spans(text, language):
        if count_words(" ".join(parts)) >= 14 or (parts and count_words(text[:end]) > _OWN_WORDS):
            break
        parts.append(_STOP.sub("", text[start:end]))
    return " — ".join(parts)


def _cut(said: str, words: int) -> str:
    """At the end of a clause, if that keeps half of what would fit."""
    short = shortened(said, words)
    clause = short.rpartition(", ")[0]
    return f"{clause}…" if short != said and 2 * count_words(clause) >= words else short


def _gist_of(text: str, reading: Reading) -> str:
    return _cut(_first_sentence(text, reading.document.language), 45)


def _own_words(text: str, reading: Reading) -> str:
    return f"({_cut(_first_sentence(text, reading.document.language), _OWN_WORDS)})"


def quoted(span: Span) -> str:
    """The start of a span, short enough to run into a sentence."""
    words = shortened(one_line(span.text), _QUOTED_WORDS).strip('“”"').rstrip(".,;:")
    return f"“{words}”"


def _place(note: Note) -> str:
    return quoted(note.span) if note.span else f"passage {note.passage}"


def _skimmer(reading: Reading) -> str:
    skim = reading.skim
    if skim is None:
        return "The skimmer failed, so there is no word on whether it gets opened."
    cause = quoted(skim.span) if skim.span else f"the {skim.decided_by}"
    because = "" if skim.decided_by == "nothing" else f", because of {cause}"
    said = f"A skimmer would{'' if skim.would_open else ' not'} open it{because} {_own_words(skim.why, reading)}"
    if skim.would_open or reading.quick or not reading.timed:
        return f"{said}."
    if reading.problem:
        return f"{said}, and that comes before anything finer."
    return f"{said}, though those who did read it stayed to the end."


def _reader(reader: Reader, reading: Reading, told: set[tuple[str, str]]) -> str:
    """`told` gathers the notes given so far, so that a second reader's identical one is not spelt out again."""
    who = reader.initial
    if reader.status == "failed":
        return f"{who} {reader.outcome}, through no fault of the draft"
    if reader.lookup:
        asked = reader.lookup.question.rstrip("?. ")
        where = f" at {quoted(reader.lookup.span)}" if reader.lookup.span else ""
        account = _own_words(reader.lookup.account, reading)
        return f"{who} came with a question ({asked}) and {reader.outcome}{where} {account}"

    def at(note: Note) -> str:
        place = _place(note)
        words = _own_words(note.got, reading)
        again = (place, words) in told
        told.add((place, words))
        return f"at passage {note.passage} too" if again else f"at {place} {words}"

    if reader.glance:
        return f"{who} {reader.outcome} {_own_words(reader.high.got, reading)}"
    high = reader.high
    low = reader.low
    last = reader.notes[-1]
    drawn = "leaned in" if high.level > 1 else "was drawn in"
    if reader.status == "quit":
        before = f"{drawn} {at(high)}, but " if high.level > 0 and high is not last else ""
        if low is not last and low.level < 0:
            before += f"{'then ' if before else ''}drifted {at(low)} and "
        return f"{who} {before}left {at(last)}"
    if high.level <= 0:
        lull = f", drifting {at(low)}" if low.level < 0 else f" {_own_words(high.got, reading)}"
        return f"{who} finished without ever leaning in{lull}"
    if low.level < 0:
        return f"{who} {drawn} {at(high)} and drifted {at(low)}, but finished"
    return f"{who} {drawn} {at(high)} and read to the end without drifting"


def _what_stayed(reading: Reading) -> list[str]:
    passed_on = [(r.initial, r.glance.pass_on) for r in reading.readers if r.glance and r.glance.pass_on]
    if passed_on:
        return [f"{passed_on[0][0]} would pass this on: {_gist_of(passed_on[0][1], reading)}."]
    recalls = [(reader.initial, reader.recall.in_a_sentence) for reader in reading.readers if reader.recall]
    if not recalls:
        return []
    who, kept = next(((who, kept) for who, kept in recalls if kept), ("", None))
    if kept is None:
        return ["Nothing survived the next day."]
    verdict = ""
    if reading.landing and reading.gist:
        how = {"landed": "is", "partly": "is part of", "missed": "is not"}[reading.landing.verdict]
        verdict = f" {how} what you {'seem to mean' if reading.gist.inferred else 'meant'}"
    return [f"What stayed with {who}{verdict}: {_gist_of(kept, reading)}."]
