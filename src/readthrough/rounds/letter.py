"""A round's letter. It says who felt what, and where; nobody speaks for the panel."""

from collections.abc import Mapping, Sequence

from ..findings.finding import Finding
from ..findings.letter import Line, Paragraph, Topic, as_text, line_of, within_length
from ..findings.wording import in_brief, listed, quoted, sentence, told_briefly
from ..text.words import counted, shortened
from .results import BetaRound, Changes
from .wording import CHAPTER, chapters_named, fate_told, slip_told, tag_told, turn_told, where

MOST_WORDS = 1000
_SAME_SCENE = 600
"""In characters. Marks this close together are about the same thing."""
_MOST = {"landed": 2, "agreed": 6, "split": 2, "one": 3, "hater": 2}
LEADS = {
    "landed": "What landed:",
    "agreed": "Where readers agreed that something was wrong:",
    "split": "Where they split:",
    "one": "Where one reader minded:",
    "hater": "Where only the hater minded:",
}
_OF_EACH = 3


def _admirers(finding: Finding, highs: Sequence[Finding]) -> list[str]:
    """Those who loved what this finding's readers minded."""
    near = (one for one in highs if abs(one.places[0].start - finding.places[0].start) <= _SAME_SCENE)
    same = (one for one in near if one.places[0].passage == finding.places[0].passage)
    minded = {voice.name for voice in finding.who}
    return list(dict.fromkeys(voice.name for one in same for voice in one.who if voice.name not in minded))


def sorted_out(result: BetaRound) -> dict[str, list[Finding]]:
    """Every finding under one heading, the costliest first."""
    haters = {reader.persona.name for reader in result.panel if reader.persona.type == "hater"}
    highs = [finding for finding in result.findings if not finding.is_trouble]
    groups: dict[str, list[Finding]] = {name: [] for name in LEADS}
    groups["landed"] = highs
    for finding in result.findings:
        if not finding.is_trouble:
            continue
        if _admirers(finding, highs):
            groups["split"].append(finding)
        elif all(voice.name in haters for voice in finding.who):
            groups["hater"].append(finding)
        else:
            groups["agreed" if finding.who[1:] else "one"].append(finding)
    return groups


def worth_telling(result: BetaRound) -> list[Finding]:
    """A dropped thread is told among the threads."""
    groups = sorted_out(result)
    return [one for name, most in _MOST.items() for one in [f for f in groups[name] if f.kind != "let_down"][:most]]


def with_letter(result: BetaRound, worded: Mapping[str, str]) -> BetaRound:
    highs = [finding for finding in result.findings if not finding.is_trouble]

    def framed(finding: Finding, words: str) -> str:
        said = [f"{where(finding)}.", words]
        if finding.is_trouble and (admirers := _admirers(finding, highs)):
            said.append(f"But {listed(admirers)} loved it there.")
        if finding.id in result.tags:
            said.append(tag_told(result.tags[finding.id]))
        return " ".join(said)

    told = worth_telling(result)
    body = []
    for name, group in sorted_out(result).items():
        lines = [
            Line(text=framed(one, line_of(one, worded, CHAPTER).text), finding=one.id) for one in group if one in told
        ]
        body.append(
            Paragraph(topic="opening" if name == "landed" else "trouble", lead=LEADS[name], lines=lines, is_list=True)
        )
    letter = [_opening(result), *_since(result), *body, *_of_the_whole(result), _close(result)]
    if "own_words" in result.lacks:
        letter = [_of_counts(result), *_since(result)]
    followed = [one for one in result.findings if one in told or (one.is_trouble and one.kind != "let_down")]
    letter = within_length(letter, followed, MOST_WORDS, lambda one: framed(one, told_briefly(one, CHAPTER)))
    return result.but(letter=letter, summary=as_text(letter))


def _opening(result: BetaRound) -> Paragraph:
    ends: dict[str, list[str]] = {}
    for reader in result.panel:
        end = (
            f"would have put it down in chapter {reader.put_down_at}"
            if reader.put_down_at
            else "read to the end willingly"
        )
        name = f"{reader.persona.name} (the hater)" if reader.persona.type == "hater" else reader.persona.name
        ends.setdefault(end if reader.reaction else "failed, through no fault of the book", []).append(name)
    said = [f"{listed(names)} {end}." for end, names in ends.items()]
    low = _chapters_where(result, held=False)
    high = _chapters_where(result, held=True)
    if high:
        said.append(f"Each of them leaned in or was interested in {chapters_named(high)}.")
    if low:
        said.append(f"Two or more drifted in {chapters_named(low)}.")
    return Paragraph.of("opening", *said)


def _chapters_where(result: BetaRound, *, held: bool) -> list[int]:
    readers = [reader for reader in result.panel if reader.reaction]
    found = []
    for number in range(1, len(result.chapters) + 1) if readers[1:] else ():
        lows = [min((note.needle for note in one.notes if note.chapter == number), default=0) for one in readers]
        if min(lows) > 0 if held else sum(low < 0 for low in lows) > 1:
            found.append(number)
    return found


def _of_counts(result: BetaRound) -> Paragraph:
    low = sorted({note.chapter for reader in result.panel for note in reader.notes if note.needle < 0})
    counts = f"The wording is abstract in {chapters_named(low)}." if low else "No chapter counts as abstract."
    return Paragraph.of("opening", "These are counts of how concrete the writing is, and not readers' words.", counts)


def _listing(topic: Topic, lead: str, lines: Sequence[str], thing: str) -> Paragraph:
    shown = list(lines[:_OF_EACH])
    if lines[_OF_EACH:]:
        shown.append(f"The page has {counted(len(lines) - _OF_EACH, f'more {thing}')}.")
    return Paragraph(topic=topic, lead=lead, lines=[Line(text=text) for text in shown], is_list=True)


def _since(result: BetaRound) -> list[Paragraph]:
    if (changes := result.changes) is None:
        return []
    said = [f"{chapters_named(changes.chapters)} changed"] if changes.chapters else []
    if changes.removed:
        said.append(f"you cut what was {chapters_named(changes.removed)}")
    changed = ", and ".join(said) or "no word has changed"
    return [Paragraph.of("change", f"Since round {changes.earlier}, {changed}.", *_fates(result, changes))]


def _fates(result: BetaRound, changes: Changes) -> list[str]:
    groups = {
        "Gone": changes.gone,
        "Still there": [one for one in result.findings if one.id in changes.still],
        "New": [one for one in result.findings if one.id in changes.new],
    }
    said = []
    for fate, group in groups.items():
        names = [
            f"{in_brief(one).rstrip('.')} (chapter {one.places[0].passage})."
            for one in group
            if one.id not in changes.by_chance
        ]
        if names[_OF_EACH:]:
            names[_OF_EACH - 1 :] = [f"The page has {len(names) - _OF_EACH + 1} more."]
        if names:
            said.append(f"{fate}: {' '.join(names)}")
    if changes.by_chance:
        moved = counted(len(changes.by_chance), "trouble")
        said.append(f"In chapters that did not change, {moved} came or went, which may be chance.")
    return said


def _of_the_whole(result: BetaRound) -> list[Paragraph]:
    threads = []
    for thread in (one for one in result.threads if one.fate == "dropped"):
        at = f" It starts at {quoted(thread.place.span)}." if thread.place else ""
        threads.append(f"{sentence(shortened(thread.words, 25))} {fate_told(thread)}{at}")
    turns = sorted(result.turns, key=lambda turn: (not turn.is_secret, turn.guessed_from is None))
    guesses = [f"{sentence(shortened(turn.what, 25))} {turn_told(turn)}" for turn in turns]
    parts = [
        _listing("threads", "Threads that were dropped:", threads, "thread"),
        _listing("guesses", "What they saw coming:", guesses, "turn"),
    ]
    if check := result.check:
        lead = "Facts that disagree, from a check apart from the readers:"
        parts.append(_listing("continuity", lead, list(map(slip_told, check.slips)), "slip"))
        if not (check.slips or check.unchecked):
            parts.append(Paragraph.of("continuity", "A check for facts that disagree found none."))
    return parts


def _close(result: BetaRound) -> Paragraph:
    files = [f"{reader.persona.slug}.md" for reader in result.panel if reader.reaction]
    return Paragraph.of("close", f"Their own reactions are in {listed(files)}.") if files else Paragraph.of("close")
