"""A number comes to the same however it is written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readthrough.text.numbers import numbers_in

SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
).split()
TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()


def spelt(number, joiner):
    if number < 20:
        return SMALL[number]
    if number < 100:
        tens = TENS[number // 10 - 2]
        return f"{tens}-{SMALL[number % 10]}" if number % 10 else tens
    scale, name = next(one for one in ((10**6, "million"), (1000, "thousand"), (100, "hundred")) if one[0] <= number)
    times, rest = divmod(number, scale)
    head = f"{spelt(times, joiner)} {name}"
    if not rest:
        return head
    return head + (joiner if rest < 100 else " ") + spelt(rest, joiner)


def figures(text, language="en"):
    return [number.figures for number in numbers_in(text, language)]


@given(st.integers(0, 999_999_999), st.sampled_from([" ", " and "]))
def test_words_and_figures_agree(number, joiner):
    assert figures(f"It has {spelt(number, joiner)} rooms, or {number:,}.") == [str(number)] * 2


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("rooms five and six", "en", ["5", "6"]),
        ("twenty and five", "en", ["20", "5"]),
        ("two three-bed flats", "en", ["2", "3"]),
        ("fifteen hundred", "en", ["1500"]),
        ("between two thousand and three thousand", "en", ["2000", "3000"]),
        ("between a hundred and two hundred", "en", ["100", "200"]),
        ("a thirty second pause", "en", ["30", "2"]),
        ("version 3.10", "en", ["3.10"]),
        ("1,5 milhões", "pt", ["1500000"]),
        ("duzentos e vinte e uma", "pt", ["221"]),
        ("entre duzentos e trezentos", "pt", ["200", "300"]),
        ("ten Jahre, 12 Tage", "de", ["12"]),
    ],
)
def test_neighbours_are_one_number_only_if_they_can_be(text, language, expected):
    assert figures(text, language) == expected


@given(st.lists(st.sampled_from([*SMALL, *TENS, "hundred", "million", "and", "(5)", "5th", "2.5", "²", "٣", "-"])))
def test_numbers_are_slices_in_order(words):
    text = " ".join(words)
    edges = [edge for number in numbers_in(text, "en") for edge in (number.start, number.end)]
    assert edges == sorted(edges)
    assert all(edge <= len(text) for edge in edges)
