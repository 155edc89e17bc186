"""What code holds the coach, and the learner, to."""

import re
from collections.abc import Sequence

from ..text.document import Span
from ..text.quotes import unquote_invented
from ..text.words import bare_words, keywords

_ACCLAIM = r"great|excellent|perfect|brilliant|fantastic|wonderful|awesome|amazing|superb|outstanding|nice|good|lovely"
# Only a clause that is nothing but praise: "good work needs rest" says something.
_PRAISE = re.compile(
    r"(?:^|(?<=[.!?] ))[*_]*"
    rf"(?:(?:(?:that['’]s|that is|what) )?(?:an? )?(?:very |really )?(?:{_ACCLAIM})"
    r"(?: (?:answer|job|work|thinking|effort|point|insight|question|try|start))?"
    r"|(?:that['’]s |that is |you['’]re |you are )?(?:spot[ -]on|(?:absolutely|exactly)(?: right)?)"
    r"|yes,? exactly|you(?:['’]ve| have)? (?:got|nailed) it|(?:well|nicely) done|bravo"
    r"|(?:ótima|excelente|boa) resposta|muito bem|perfeito|excelente|exatamente|isso mesmo|parabéns)"
    r"(?: ?[!.,:;—–]+|[*_]*$)[*_]* ?"
    r"|, (?:(?:well|nicely) done|spot on|(?:great|good|nice) (?:job|work))(?=[!.]|$)",
    re.IGNORECASE,
)
_RECALL = re.compile(
    r"(?:according to [^,]+, )?(?:who (?:is|was|were|wrote|said|\w+ed)|what does the \w+ call|when|where (?:is"
    r"|was|did)|how (?:many|much|long|old)|(?:in )?(?:what"
    r"|which) (?:year|date|version|number|percentage|name)"
    r"|what(?: is|'s| was) the (?:name|definition|title)|what (?:does|did) \S+ stand for|(?:name|list|define"
    r"|state|recall|true or false|fill in)"
    r"|quem|quando|quant[oa]s|em que ano|cite|liste|defina)\b",
    re.IGNORECASE,
)
_REASONING = re.compile(
    r"\b(?:why|would|suppose|imagine|explain|your own|you|how (?!many|much|long|old)\w+|if|por ?qu[eê]|explique"
    r"|você|se)\b",
    re.IGNORECASE,
)
_LIFTED_WORDS = 7
_HINT_RUN = 5


def plainly(remark: str, sources: Sequence[Span]) -> str:
    """A model's words without empty praise, and without quotation marks around anything that nobody said."""
    text = unquote_invented(remark, sources)
    while (plainer := _PRAISE.sub("", text).strip()) != text:
        text = plainer
    return text if text == remark else text[:1].upper() + text[1:]


def lifted(words: str, source: str, run: int = _LIFTED_WORDS) -> list[str]:
    """The stretches of `words` that `source` has too, word for word."""
    own = bare_words(words)
    theirs = f" {' '.join(bare_words(source))} "
    stretches: list[list[int]] = []
    for at in range(len(own) - run + 1):
        if f" {' '.join(own[at : at + run])} " in theirs:
            if stretches and at <= stretches[-1][1]:
                stretches[-1][1] = at + run
            else:
                stretches.append([at, at + run])
    return [" ".join(own[start:end]) for start, end in stretches]


def is_copied(answer: str, source: str) -> bool:
    return sum(len(stretch.split()) for stretch in lifted(answer, source)) > 0.7 * max(1, len(bare_words(answer)))


def is_too_thin(answer: str) -> bool:
    words = bare_words(answer)
    return len(words) < 3 or bool(
        re.fullmatch(
            r"i (?:really )?(?:do not|don't|dont) know|i have no idea|i'm not sure|eu não sei", " ".join(words)
        )
    )


def gives_away(hint: str, question: str, key_points: Sequence[str]) -> bool:
    """Whether it has a run of a key point's words, or half of those words that the question does not have."""
    for point in key_points:
        telling = keywords(point) - keywords(question)
        is_lifted = any(not lifted(run, question, _HINT_RUN) for run in lifted(hint, point, _HINT_RUN))
        if is_lifted or (len(telling) > 1 and 2 * len(telling & keywords(hint)) >= len(telling)):
            return True
    return False


def needs_no_thought(question: str, source: str) -> bool:
    """Pure recall, or a question that searching for its own words would answer."""
    searchable = "___" in question or bool(lifted(question, source, 5))
    return bool((_RECALL.match(question) or searchable) and not _REASONING.search(question))
