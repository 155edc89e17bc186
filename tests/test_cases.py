"""The small files, one for each kind of misreading, that are kept outside the project."""

import json

import pytest

from readthrough.rounds.manuscript import read_chapters

from .drafts import SHARED, needs_shared

LIST = SHARED / "cases" / "cases.json"
CASES = json.loads(LIST.read_text("utf-8")) if LIST.exists() else [{"file": "missing", "or_says": "the list of cases"}]


@needs_shared
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_case(command, case):
    path = LIST.parent / case["file"]
    outcome = command("text", path)
    if outcome.code:
        assert outcome.code == 2
        assert case["or_says"] in outcome.err
        return
    assert [words for words in case["has"] if words not in outcome.out] == []
    assert [words for words in case["lacks"] if words in outcome.out] == []
    if "chapters" in case:
        assert len(read_chapters([path])) == case["chapters"]
