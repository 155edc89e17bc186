"""Where sentences end. One pass over the stops, so a giant paragraph costs no more than many small ones."""

import re
from collections.abc import Iterator
from functools import cache

from ..languages import LANGUAGES
from .words import UNSPACED

# Abbreviations that lead into what follows, so never end a sentence. A measured language has its own list.
_LEADING = {
    "*": "mr mrs ms dr drs prof st mt sr sra e.g i.e cf vs viz",
    "es": "srta dra ud uds av avda lic ing pág núm ej",
    "fr": "mm mme mmes mlle av bd ste env ex",
    "de": "hr fr z.b bzw ca nr d.h u.a vgl sog ggf evtl inkl",
    "it": "sig dott avv ing",
    "nl": "dhr mevr bijv o.a",
}
# Abbreviations that lead into a number, and those that are also words.
_NUMBERING = (
    "no nos fig figs vol vols ch chap sec p pp eq art ref ext tel op ca c "
    "jan feb mar apr jun jul aug sep sept oct nov dec fev abr ago set out dez"
)
# Abbreviations that often end a sentence too: it ends if a sentence's usual first word follows.
_TRAILING = "inc ltd co corp jr bros dept ave blvd rd univ assn al cia ltda esq ph.d"
_OPENERS = (
    "the a an i he she it we they you this that these those there but and so then if when what how why "
    "in on at my our his her their its as after however yet please now "
    "o os as um uma ele ela eles elas eu nós mas em no na para por isso este esta não se quando"
)
_NUMBERING_WORDS = frozenset(_NUMBERING.split())
_TRAILING_WORDS = frozenset(_TRAILING.split())
_OPENING_WORDS = frozenset(_OPENERS.split())

_CLOSERS = "\"'”’»›)\\]"
_STOP = re.compile(
    rf"(?P<stop>[.!?…।؟]++(?: [.…]++(?=\s|$))*+)(?P<close>(?:[{_CLOSERS}“]| »)*+)(?:\[\d+\])*+"
    r"(?P<face> [:;]-?[()DP]+(?=\s|$))?(?:\s++|(?P<tight>))"
    r"|[。！？]++(?P<wide>[」』）”’]*+)\s*+"
)
_LAST_WORD = re.compile(r"[\w.'’&º]*$")
_NEXT_WORD = re.compile(r"(?P<lead>[\W_]{0,8})(?P<word>\w*)(?P<dot>\.?)")
_INITIALS = re.compile(r"(?:[^\W\d]\.)+[^\W\d]")
_UNSPACED = re.compile(f"[{UNSPACED}]")


@cache
def _leading_words(language: str) -> frozenset[str]:
    own = LANGUAGES[language].words["abbreviations"] if language in LANGUAGES else _LEADING.get(language, "").split()
    return frozenset([*_LEADING["*"].split(), *own])


def sentence_spans(text: str, language: str) -> Iterator[tuple[int, int]]:
    """The offsets of each sentence in one block's text. Only the space between sentences is left out."""
    leading = _leading_words(language)
    start = 0
    for stop in _STOP.finditer(text):
        if stop.end() < len(text) and _ends_sentence(text, start, stop, leading):
            yield start, stop.start() + len(stop[0].rstrip())
            start = stop.end()
    if start < len(text):
        yield start, len(text)


def _ends_sentence(text: str, start: int, stop: re.Match[str], leading: frozenset[str]) -> bool:
    if stop["stop"] is None:
        # A Japanese quotation runs on into its speech tag.
        return not (stop["wide"] and text[stop.end()] in "とっ")
    if stop["tight"] is not None:
        return stop["stop"] in "!?" and bool(_UNSPACED.match(text, stop.end()))
    following = _NEXT_WORD.match(text, stop.end())
    assert following
    word = following["word"]
    if stop.start() == start or not word or following["lead"].startswith((",", ";", ":")):
        return False
    if stop["stop"] != ".":
        if word[0].islower():
            # Lower case goes on with the sentence, unless the writer starts sentences that way.
            bare = not stop["close"] and not following["lead"] and stop["stop"][-1] in "!?"
            return bare and text[start].islower()
        return not _is_speech_tag(text, stop)
    if word[0].islower() and (stop["close"] or following["lead"]):
        return False
    if stop["close"]:
        return True
    return _full_stop_ends(text[max(start, stop.start() - 24) : stop.start()], following, leading)


_NAMED_TAG = re.compile(
    r"(?:I|(?:M[rs]s?\.? |Dr\.? )?[A-Z][a-z]+) (?:said|asked|cried|replied|shouted|whispered|called|"
    r"answered|exclaimed|muttered|demanded|inquired|yelled)(?: \w+ly)?(?:[.;]|, (?![\"“'‘]))"
)


def _is_speech_tag(text: str, stop: re.Match[str]) -> bool:
    """“Where?” Tom asked. The capital is a name's, not a new sentence's."""
    return bool(stop["close"] and _NAMED_TAG.match(text, stop.end()))


def _full_stop_ends(before: str, following: re.Match[str], leading: frozenset[str]) -> bool:
    found = _LAST_WORD.search(before)
    assert found
    last = found[0].lstrip("'’.")
    lower = last.lower()
    word = following["word"]
    if lower in leading and not (last.isupper() and len(last) > 1):
        return False
    if last.isdigit() and last == before and len(last) < 3:
        return False  # a list number
    if lower in _NUMBERING_WORDS and word[0].isdigit():
        return False
    if lower == "etc":
        return word[0].isupper()
    initial = len(last) == 1 and last.isalpha()
    if initial or lower in _TRAILING_WORDS or _INITIALS.fullmatch(last):
        if last == "I" or (initial and last.islower()):
            return word[0].isupper() and not following["dot"]
        return word[0].isupper() and word.lower() in _OPENING_WORDS and not following["dot"]
    # After a short word, lower case suggests an abbreviation that the lists lack.
    return not (word[0].islower() and 0 < len(last) <= 4 and not set(lower) & set("aeiouy0123456789"))
