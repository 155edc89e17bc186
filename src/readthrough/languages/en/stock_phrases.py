"""English stock phrases."""

from ..phrases import PAUSE, Phrase

_CLAUSE_START = r"(?:^|[,;:(—]|\b(?:and|but|or|so|because|if|when|that|although))\s*$"
_A_VERB_FOLLOWS = r" (?!and\b|or\b)\w"
_COORDINATED = r".*\b(?:and|or|but|nor|than|as) (?:also |not )?(?:to|the|an?)\b"
_ORDERLY = r"\b(?:put|puts|putting|set|get|gets|got|keep|keeps|kept|is|are|was|were|be|been|seems?|listed|sorted)\b"
_ASKING = r"\b(?:questions?|concerns?|information|complaints?|doubts?|advice|details|enquir\w+|inquir\w+) $"
_DECIDED = rf"{PAUSE}| (?:to|on|about|whether)\b(?! (?:which|whom)\b)"
_USE_MAY_BE_A_NOUN = r" (?!(?:the|an?|this|these|those|its|our|your|their|his|her|my) \w+\s*(?:[.,;:!?)]|$|to\b))"

STOCK_PHRASES = (
    Phrase("in order to", "to", never_after=rf"{_ORDERLY}(?: \w+){{0,3}} $"),
    Phrase("(?:due to|owing to|in light of) the fact that", "because", never_after=r"\b(?:is|was|be|are|were) \w+ $"),
    Phrase("(?:despite|in spite of) the fact that", "although"),
    Phrase("in the event that", "if", only_after=_CLAUSE_START),
    Phrase("at (?:this point in time|the present time)", "now", never_before=r" (?:of|in)\b|.*\b(?:was|were|had)\b"),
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
    Phrase("has the ability to", "can", never_after=r"^\s*$", only_before=_A_VERB_FOLLOWS, never_before=_COORDINATED),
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
)
