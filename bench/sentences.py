"""Where sentences end, against where people put the ends."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any

from readthrough.languages.detection import detect_language
from readthrough.text.builder import plain_document

from .figures import Figure, Request, interval

Counts = tuple[int, int, int]
"""Ends that were right, that were found, and that there are."""


def run(request: Request) -> Figure:
    rows = [row for row in request.rows("sentences_en.jsonl") if row["all_punctuated"]][: request.limit]
    language = detect_language(" ".join(row["text"] for row in rows))

    def ours(text: str) -> list[str]:
        return [sentence.text for sentence in plain_document(text, language).sentences]

    groups = _score(rows, ours)
    punctuation = _f1(_score(rows, re.compile(r"(?<=[.!?]) ").split))
    return Figure("F1 of sentence ends", _f1(groups), len(rows), interval(groups, _f1), punctuation)


def _ends(sentences: Sequence[str]) -> set[int]:
    return set(accumulate(sum(map(str.isalnum, sentence)) for sentence in sentences[:-1]))


def _score(rows: list[dict[str, Any]], split: Callable[[str], list[str]]) -> list[list[Counts]]:
    groups = defaultdict(list)
    for row in rows:
        found = _ends(split(row["text"]))
        true = _ends(row["sentences"])
        groups[row["group"]].append((len(found & true), len(found), len(true)))
    return list(groups.values())


def _f1(groups: Sequence[list[Counts]]) -> float | None:
    right, found, true = (sum(counts[at] for group in groups for counts in group) for at in range(3))
    return 2 * right / (found + true) if found + true else None
