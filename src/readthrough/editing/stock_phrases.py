"""Wordy phrases and their plain forms, each only where its neighbours show that the sentence stays grammatical."""

import re
from dataclasses import dataclass

_CLAUSE_START = r"(?:^|[,;:(—]|\b(?:and|but|or|so|because|if|when|that|although))\s*$"
_PAUSE = r"\s*(?:[.,;:!?)]|$)"


@dataclass(frozen=True)
class Phrase:
    wordy: str
    plain: str
    only_after: str = ""
    never_after: str | None = None
    only_before: str = ""
    never_before: str | None = None

    def fits(self, before: str, after: str) -> bool:
        if self.never_after and re.search(self.never_after, before, re.IGNORECASE):
            return False
        if self.never_before and re.match(self.never_before, after, re.IGNORECASE):
            return False
        return bool(
            re.search(self.only_after, before, re.IGNORECASE) and re.match(self.only_before, after, re.IGNORECASE)
        )


_A_VERB_FOLLOWS = r" (?!and\b|or\b)\w"
_COORDINATED = r".*\b(?:and|or|but|nor|than|as) (?:also |not )?(?:to|the|an?)\b"
_ORDERLY = r"\b(?:put|puts|putting|set|get|gets|got|keep|keeps|kept|is|are|was|were|be|been|seems?|listed|sorted)\b"
_ASKING = r"\b(?:questions?|concerns?|information|complaints?|doubts?|advice|details|enquir\w+|inquir\w+) $"
_DECIDED = rf"{_PAUSE}| (?:to|on|about|whether)\b(?! (?:which|whom)\b)"
_USE_MAY_BE_A_NOUN = r" (?!(?:the|an?|this|these|those|its|our|your|their|his|her|my) \w+\s*(?:[.,;:!?)]|$|to\b))"

_PHRASES = {
    "en": (
        Phrase("in order to", "to", never_after=rf"{_ORDERLY}(?: \w+){{0,3}} $"),
        Phrase(
            "(?:due to|owing to|in light of) the fact that", "because", never_after=r"\b(?:is|was|be|are|were) \w+ $"
        ),
        Phrase("(?:despite|in spite of) the fact that", "although"),
        Phrase("in the event that", "if", only_after=_CLAUSE_START),
        Phrase(
            "at (?:this point in time|the present time)", "now", never_before=r" (?:of|in)\b|.*\b(?:was|were|had)\b"
        ),
        Phrase("prior to", "before", never_after=r"\b(?:an?|the|this|that|our|its|\w+ally) (?:\w+ )?$"),
        Phrase("subsequent to", "after"),
        Phrase("with (?:regard|respect) to", "about", only_after=_ASKING),
        Phrase(
            "a large number of",
            "many",
            never_after=r"\b(?:such|quite|what|rather|too|so|as|how) $",
            never_before=r" (?:the|these|those|them|us|you|our|your|their|its|his|her|my|which|whom)\b"
            r"|(?: \w+){1,4} (?:is|was|has)\b",
        ),
        Phrase(
            "has the ability to", "can", never_after=r"^\s*$", only_before=_A_VERB_FOLLOWS, never_before=_COORDINATED
        ),
        Phrase(
            "have the ability to",
            "can",
            only_after=r"(?:^|[,;:(—] ?|\b(?:and|but|because|if|when) )(?:I|we|you|they|(?!does|as)\w+s) $",
            never_after=r"^(?:do|does|did|will|would|can|could|may|might|must|shall|should)\b",
            only_before=_A_VERB_FOLLOWS,
            never_before=_COORDINATED,
        ),
        Phrase("utili[sz]e", "use"),
        Phrase("utili[sz]es", "uses"),
        Phrase("utili[sz]ed", "used", never_after=r"-$", never_before=r" to\b"),
        Phrase("make use of", "use", never_before=_USE_MAY_BE_A_NOUN),
        Phrase("makes use of", "uses", never_before=_USE_MAY_BE_A_NOUN),
        Phrase("made use of", "used", never_before=_USE_MAY_BE_A_NOUN),
        Phrase("make a decision", "decide", only_before=_DECIDED),
        Phrase("made a decision", "decided", only_before=_DECIDED),
        Phrase("(?:take into consideration|give consideration to)", "consider"),
        Phrase("conducted an investigation (?:of|into)", "investigated"),
        Phrase(
            "(?:came to|reached) the conclusion",
            "concluded",
            only_before=r" that (?:\w+ ){1,4}(?:is|are|was|were) \w",
            never_before=r".*\b(?:expected|predicted|feared|wanted|reached|drawn|hoped)\b",
        ),
        Phrase("on a daily basis", "daily", never_before=r" (?:of|that|which)\b"),
        Phrase("on a regular basis", "regularly", never_before=r" (?:of|that|which)\b"),
        Phrase(
            "it (?:is important to (?:note|recogni[sz]e)|should be noted) that ",
            "",
            only_after=r"^$",
            only_before=r"(?-i:[a-z]+|[A-Z]\w*)\b",
            never_before=r".*\b(?:and|but|or) that\b",
        ),
    ),
    "pt": (
        Phrase("a fim de", "para", never_after=r"\b(?:est\w+|t[aáoô]|fic\w+)(?: \w+)? $"),
        Phrase("com o (?:objetivo|intuito) de", "para", only_before=r" (?:\w+ )?\w+(?:ar|er|ir|or)\b"),
        Phrase("(?:devido ao|em virtude do) fato de que", "porque", never_after=r"\b(?:é|foi|era|ser) $"),
        Phrase("no presente momento", "agora", never_before=r" (?:d[aeo]s?|histórico)\b"),
        Phrase("fazer uso de", "usar"),
        Phrase("tomar uma decisão", "decidir", only_before=rf"{_PAUSE}| sobre\b"),
        Phrase("levar em consideração", "considerar"),
        Phrase("é importante (?:notar|ressaltar) que ", "", only_after=r"^$", never_before=r".*\b(?:e|mas|ou) que\b"),
    ),
}


def plainer(sentence: str, language: str) -> str:
    for phrase in _PHRASES.get(language, ()):
        for found in reversed(list(re.finditer(rf"\b{phrase.wordy}\b(?![-'’])", sentence, re.IGNORECASE))):
            before, after = sentence[: found.start()], sentence[found.end() :]
            is_a_title = found[0][1:] != found[0][1:].lower()
            if phrase.fits(before, after) and not is_a_title:
                rest = phrase.plain + after
                sentence = before + (rest[0].upper() + rest[1:] if found[0][0].isupper() else rest)
    return sentence
