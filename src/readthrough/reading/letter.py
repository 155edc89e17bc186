"""A reading's letter. Code orders it and tells every outcome; a model may have worded the findings."""

from collections import Counter

from ..findings.finding import Finding, Place
from ..findings.letter import (
    MOST_WORDS,
    Line,
    Paragraph,
    as_text,
    before_the_close,
    line_of,
    troubles_told,
    within_length,
)
from ..findings.wording import listed, quoted, sentence, told, told_as_counts, told_briefly
from ..text.document import Document
from ..text.words import count_words, shortened
from .criteria import in_a_line
from .results import Reader, Reading
from .steps import Worded

_MOST_TROUBLES = 12
_HIGHS = 2
_OWN_WORDS = 45
_ROOM = MOST_WORDS - 40
"""The rest is kept for real people, who may reply later."""


def worth_telling(reading: Reading) -> list[Finding]:
    highs = [finding for finding in reading.findings if not finding.is_trouble]
    troubles = [finding for finding in reading.findings if finding.is_trouble]
    return highs[:_HIGHS] + troubles[: max(_MOST_TROUBLES, sum(finding.major for finding in troubles))]


def with_letter(reading: Reading, worded: Worded) -> Reading:
    change = [Paragraph.of("change", line) for line in reading.revision.account] if reading.revision else []
    body = _of_counts(reading) if reading.counted else _of_readers(reading, worded)
    asked = [f"One question for you: {question}" for question in reading.questions[:1]]
    letter = within_length([*change, *body, Paragraph.of("close", *asked)], reading.findings, _ROOM)
    return reading.but(letter=letter, summary=as_text(letter))


def with_peoples_part(reading: Reading) -> Reading:
    """No model is shown what real people said, so code words their part."""
    letter = [one for one in reading.letter if one.topic != "people"] or [Paragraph.of("opening", reading.summary)]
    theirs = [_their_share(one, reading.document) for one in reading.findings if any(voice.real for voice in one.who)]
    if not theirs and len(letter) >= len(reading.letter):
        return reading
    lines = _fitted(theirs, MOST_WORDS - count_words(as_text(letter)))
    if lines:
        letter = before_the_close(letter, Paragraph(topic="people", lines=lines, is_list=len(lines) > 1))
    return reading.but(letter=letter, summary=as_text(letter))


def _fitted(findings: list[Finding], room: int) -> list[Line]:
    """Without people's own words if those do not fit, and never without the costliest."""
    lines: list[Line] = []
    for finding in findings:
        text = told(finding)
        if count_words(text) > room:
            text = told_briefly(finding)
        room -= count_words(text)
        if lines and room < 0:
            break
        lines.append(Line(text=text, finding=finding.id))
    return lines


def _their_share(finding: Finding, document: Document) -> Finding:
    """A rating says only that someone was held or was not, and at which passage."""
    real = [voice for voice in finding.who if voice.real]
    passage = document.passages[real[0].passage - 1]
    is_their_own = len(real) == len(finding.who) and not finding.check
    place = finding.places[0] if is_their_own else Place.of(passage, document)
    return Finding(id=finding.id, kind="bored" if finding.is_trouble else "landed", places=[place], who=real)


def _of_readers(reading: Reading, worded: Worded) -> list[Paragraph]:
    findings = worth_telling(reading)
    troubles = [finding for finding in findings if finding.is_trouble]
    highs = [finding for finding in findings if not finding.is_trouble]
    has_everyone_left = bool(reading.readers) and all(reader.status == "quit" for reader in reading.readers)
    outcomes = _outcomes(reading)
    lead = []
    if reading.nobody_cares:
        lead.append(f"Nobody in this audience has much reason to care: {_own(reading.nobody_cares)}")
    if reading.problem == "left early":
        lead.append("Everyone left in the first third, so the trouble is the opening.")
    if has_everyone_left:
        lead += outcomes
    skimmer = _skimmer(reading)
    if reading.problem == "not opened" or reading.quick:
        lead += skimmer
        skimmer = []
    opening = [Line(text=sentence(worded.took_it_for))] if worded.took_it_for else []
    opening += [line_of(finding, worded.findings) for finding in highs if not finding.after_leaving]
    opening += [Line(text=text) for text in ([] if has_everyone_left else outcomes) + skimmer]
    if reading.timed and not troubles and all(reader.closing for reader in reading.readers):
        opening.insert(len(opening) - len(skimmer), Line(text="Nothing tripped them up."))
    if "check" in reading.lacks:
        opening.append(Line(text="The check for contradictions and repetitions failed, so there may be some."))
    return [
        Paragraph.of("opening", *lead),
        Paragraph(topic="opening", lines=opening),
        Paragraph.of("opening", *([in_a_line(reading.criteria)] if reading.criteria else [])),
        *troubles_told(troubles, worded.findings),
        Paragraph.of("close", *_what_stayed(reading, worded)),
    ]


def _own(words: str) -> str:
    return sentence(shortened(words, _OWN_WORDS))


def _outcomes(reading: Reading) -> list[str]:
    sentences = []
    names: dict[str, list[str]] = {}
    for reader in reading.readers:
        if reader.lookup:
            sentences += _looked_up(reader)
        else:
            names.setdefault(_outcome(reader, reading), []).append(reader.name)
    sentences += [f"{listed(some)} {outcome}." for outcome, some in names.items()]
    sentences += [f"{reader.name} then went on as a favour." for reader in reading.readers if reader.went_on]
    if reading.repeated:
        reads = [read for reader in reading.readers for read in reader.reads]
        finished = sum(read.status == "finished" for read in reads)
        sentences.append(f"That was the first time through; {finished} of {len(reads)} reads finished.")
        stops = Counter(read.notes[-1].passage for read in reads if read.status == "quit")
        if stops:
            ends = [f"{count} at passage {passage}" for passage, count in sorted(stops.items())]
            sentences.append(f"Of those that ended early, there were {listed(ends)}.")
    return sentences


def _outcome(reader: Reader, reading: Reading) -> str:
    if reader.status == "failed":
        return f"{reader.outcome}, through no fault of the draft"
    if reader.status == "quit":
        return f"{reader.outcome} of {len(reading.document.passages)}"
    if reader.outcome != "finished":
        return reader.outcome
    return "read to the end of the section" if reading.section else "read to the end"


def _looked_up(reader: Reader) -> list[str]:
    assert reader.lookup
    where = f" at {quoted(reader.lookup.span)}" if reader.lookup.span else ""
    return [
        f"{reader.name} came to find out: {_own(reader.lookup.question)}",
        f"{reader.name} {reader.outcome}{where}.",
        f"In {reader.name}’s words: {_own(reader.lookup.account)}",
    ]


def _skimmer(reading: Reading) -> list[str]:
    skim = reading.skim
    if not reading.is_skimmed:
        return []
    if skim is None:
        return ["The skimmer failed, so there is no word on whether it gets opened."]
    if skim.would_open and not reading.quick:
        return ["A skimmer would open it."]
    cause = quoted(skim.span) if skim.span else f"the {skim.decided_by}"
    because = "" if skim.decided_by == "nothing" else f", because of {cause}"
    sentences = [f"A skimmer would{'' if skim.would_open else ' not'} open it{because}."]
    sentences.append(f"In their words: {_own(skim.why)}")
    if reading.quick and skim.what_it_is:
        sentences.append(f"They took it for this: {_own(skim.what_it_is)}")
    elif reading.problem == "not opened" and reading.timed:
        sentences.append("That comes before anything finer.")
    return sentences


def _what_stayed(reading: Reading, worded: Worded) -> list[str]:
    for reader in reading.readers:
        if reader.glance and reader.glance.pass_on:
            return [f"{reader.name} would pass this on: {_own(reader.glance.pass_on)}"]
    recalls = [(reader.name, reader.recall.in_a_sentence) for reader in reading.readers if reader.recall]
    if not recalls or reading.problem:
        return []
    who, kept = next(((who, kept) for who, kept in recalls if kept), ("", None))
    if kept is None:
        return ["Nothing survived the next day."]
    sentences = [
        sentence(worded.stayed) if worded.stayed else f"The next day, this had stayed with {who}: {_own(kept)}"
    ]
    if reading.landing and reading.gist and not (worded.stayed and reading.gist.inferred):
        how = {"landed": "is", "partly": "is part of", "missed": "is not"}[reading.landing.verdict]
        sentences.append(f"That {how} what you {'seem to mean' if reading.gist.inferred else 'meant'}.")
    return sentences


def _of_counts(reading: Reading) -> list[Paragraph]:
    findings = worth_telling(reading)
    lead = ["These are counts of how concrete the writing is, and not a reader's words."]
    if any(reader.notes for reader in reading.readers) and not any(finding.is_trouble for finding in findings):
        lead.append("No passage counts as abstract or empty.")
    findings.sort(key=lambda finding: not finding.is_trouble)
    lines = [Line(text=told_as_counts(finding), finding=finding.id) for finding in findings]
    rest = []
    for reader in reading.readers:
        stop = next((note for note in reader.notes if note.quit or note.would_stop), None)
        if reader.status == "failed":
            rest.append(f"The count for {reader.name} {reader.outcome}, through no fault of the draft.")
        elif stop:
            rest.append(f"The patience allowed for {reader.name} runs out at passage {stop.passage}.")
        elif lookup := reader.lookup:
            where = f"leads to {quoted(lookup.span)}" if lookup.span else "leads nowhere"
            rest.append(f"A search for the question ({lookup.question.rstrip('?. ')}) {where}. {lookup.account}")
    if (skim := reading.skim) and (reading.quick or not skim.would_open):
        verdict = "concrete enough" if skim.would_open else "too abstract"
        rest.append(f"What a skimmer would see is {verdict} to draw them in. {skim.why}")
    return [
        Paragraph.of("opening", *lead),
        Paragraph(topic="trouble", lines=lines, is_list=True),
        Paragraph.of("close", *rest),
    ]
