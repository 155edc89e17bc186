"""A mind that answers at random must score what chance does, and one that knows the answers must score well."""

import asyncio
import json
import random
import re
import subprocess
import sys
from functools import cache
from importlib import import_module
from statistics import fmean

import pytest

from bench.figures import Request, grouped
from readthrough.minds.choice import ModelInfo
from readthrough.minds.faults import InvalidAnswer
from readthrough.text.builder import plain_document

from .drafts import ROOT, needs_shared
from .scripts import scripted
from .server import fill


class Dice:
    rough = False
    marked = None
    model = ModelInfo(spec="fake", name="fake")

    def __init__(self, seed):
        self.chance = random.Random(seed)

    def about(self, item):
        return self

    async def ask(self, brief):
        chance = self.chance
        schema = brief.answer.model_json_schema()
        words = brief.text.split()
        choices = {
            "needle": range(-2, 3),
            "trouble": ("none", "lost", "bored"),
            "better": (1, 2),
            "sentence": range(1, 6),
            "version": (1, 2),
            "headline": "AB",
            "would_open": (True, False),
            "verdict": schema["properties"].get("verdict", {}).get("enum", ()),
        }
        answer = fill(schema)
        for name, usual in answer.items():
            if name in choices or type(usual) is int:
                answer[name] = chance.choice(choices.get(name, range(101)))
            elif name in ("in_a_sentence", "retelling"):
                answer[name] = " ".join(chance.choices(words, k=12))
        answer |= self.knowing(brief, answer)
        if "changes" in answer:
            kind = answer.get("kind") or chance.choice(["repackaging"] * 4 + ["unsure"])
            return next(filter(None, (self.tried(brief, kind, count) for count in range(1, 200))))
        return brief.accept(json.dumps(answer))

    def knowing(self, brief, answer):
        return {}

    def tried(self, brief, kind, count):
        changes = [{"change": n, "kind": kind, "quote": None, "why": "So."} for n in range(1, count + 1)]
        try:
            return brief.accept(json.dumps({"changes": changes}))
        except InvalidAnswer:
            return None


@needs_shared
@pytest.mark.parametrize(
    ("name", "runs", "limit", "chance", "within"),
    [
        ("planted", 3, None, 0.1, 0.1),
        ("headlines", 1, 300, 0.5, 0.08),
        ("recall", 6, None, 0, 0.15),
        ("engagement", 4, None, 0, 0.12),
        ("steadiness", 3, None, 0, 0.12),
        ("thread", 2, None, 0, 0.12),
    ],
)
def test_a_random_mind_scores_chance(name, runs, limit, chance, within):
    values = [
        asyncio.run(import_module(f"bench.{name}").run(Request(limit=limit), Dice(seed))).value for seed in range(runs)
    ]
    assert sum(values) / runs == pytest.approx(chance, abs=within)


class Oracle(Dice):
    """Answers at random, but for the fields that `knows` gives for the item that it is asked about."""

    def __init__(self, knows, item=None):
        super().__init__(0)
        self.knows = knows
        self.item = item

    def about(self, item):
        return Oracle(self.knows, item)

    def knowing(self, brief, answer):
        known = self.knows(self.item, brief)
        return {
            name: value for name, value in known.items() if name in answer or (name == "kind" and "changes" in answer)
        }


@cache
def rows_of(name, key="id"):
    return {rows[0][key]: rows for rows in grouped(Request().rows(name), key)}


def sentences_in(brief):
    return dict(re.findall(r"\[(\d+)\] (.*?)(?= ?\[\d+\] |\n|$)", brief.new))


def the_fault(fault, brief):
    return {"needle": -1 if any(text in fault for text in sentences_in(brief).values() if len(text) > 40) else 1}


def the_winner(item, brief):
    (row,) = rows_of("headlines_upworthy.jsonl")[item]
    winner, loser = (
        brief.text.find(plain_document(row[side], "en").text) for side in sorted("ab", key=row["winner"].__ne__)
    )
    first = winner < loser
    return {"version": 1 if first else 2, "share_1": 90 if first else 10, "share_2": 10 if first else 90}


def what_was_recalled(story, brief):
    rows = sorted(rows_of("passage_recall.jsonl", "group")[story], key=lambda row: -row["recall_first"])
    best = [row["text"] for row in rows[: len(rows) // 2]]
    return {"in_a_sentence": best[0], "retelling": " ".join(best), "most": best[: len(best) // 2], "some": best}


def what_was_highlighted(_, brief):
    rows = Request().rows("passage_engagement.jsonl")
    share = {row["text"][:30]: row["engaged"] - len(row["text"].split()) / 150 for row in rows}
    shares = {int(number): share.get(text[:30], 0.1) for number, text in sentences_in(brief).items()}
    ranked = sorted(shares, key=shares.get, reverse=True)
    needle = max(-2, min(2, round(12 * (fmean(shares.values() or [0]) - fmean(share.values())))))
    third = len(ranked) // 3
    return {
        "needle": needle,
        "sentence": next(iter(ranked), 0),
        "most": ranked[:third],
        "skipped": ranked[-third:],
        "some": [],
    }


def the_label(item, brief):
    (row,) = rows_of("meaning_errors.jsonl")[item]
    return {"kind": "unsure" if row["worst"] else "repackaging"}


def the_grade(item, brief):
    (row,) = rows_of("short_answers_scientsbank.jsonl").get(item, [{"label": "wrong"}])
    if row["label"] != "correct":
        return {"verdict": "too_thin", "right": [], "missing": []}
    return {"verdict": "complete", "right": [{"quote": row["answer"], "why": "It is so."}], "missing": []}


@needs_shared
@pytest.mark.parametrize(
    ("name", "knows", "least", "parts"),
    [
        ("planted", the_fault, 0.95, {}),
        ("headlines", the_winner, 0.95, {}),
        ("recall", what_was_recalled, 0.6, {"the forecast": 0.8}),
        ("engagement", what_was_highlighted, 0.3, {"the forecast": 0.6, "pointed at": 0.15}),
        ("steadiness", lambda _, brief: {"needle": len(brief.new) % 5 - 2}, 0.99, {}),
        # The alarms, which are code, stop some harmless edits whatever the judges say.
        ("meaning", the_label, 0.8, {}),
        ("answers", the_grade, 0.99, {}),
    ],
)
def test_a_mind_that_knows_the_answers_scores_well(name, knows, least, parts):
    figure = asyncio.run(import_module(f"bench.{name}").run(Request(), Oracle(knows)))
    assert figure.value >= least
    for part, floor in parts.items():
        assert figure.details[part] >= floor, part


def test_a_benchmark_runs_from_the_command_line_and_resumes(server, tmp_path):
    rows = [{"id": f"r{n}", "group": n, "a": f"Short {n}", "b": f"A longer one {n}", "winner": "b"} for n in range(4)]
    (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    command = [sys.executable, "-m", "bench", "headlines", "--data", tmp_path / "rows.jsonl", *server.flags, "--json"]
    first = json.loads(subprocess.check_output(command, cwd=ROOT))
    calls = len(server.calls)
    assert json.loads(subprocess.check_output(command, cwd=ROOT)) == first
    assert first["value"] == 0.5
    assert first["n"] == 4
    assert first["baseline"] == 1.0
    assert len(server.calls) == calls


@pytest.mark.parametrize(
    "name", ["guesses", *(pytest.param(one, marks=needs_shared) for one in ("continuity", "edits"))]
)
def test_a_mind_that_finds_and_changes_nothing_scores_nothing(server, name):
    def script(call):
        if call.wants("tried"):
            pairs = re.findall(r"(?m)^Pair (\d+)", call.text)
            return {"tried": [{"pair": int(pair), "about": "Nothing.", "verdict": "compatible"} for pair in pairs]}
        return scripted({})(call) if call.wants("levers") else None

    server.script = script
    command = [sys.executable, "-m", "bench", name, "--limit", "1", *server.flags, "--json"]
    figure = json.loads(subprocess.check_output(command, cwd=ROOT))
    assert figure["value"] == 0
    assert figure["details"]["failed briefs"] == 0


def measured(name, knows, limit):
    return asyncio.run(import_module(f"bench.{name}").run(Request(limit=limit), Oracle(knows)))


@needs_shared
def test_thread_rewards_readers_who_are_lost_where_people_were():
    def knows(story, brief):
        at = re.search(r"Passage (\d+) of", brief.new)
        marks = rows_of("thread_lost.jsonl")[story][0]["lost_by_reader"][int(at[1]) - 1] if at else "0"
        is_lost = marks.count("1") > len(marks) / 2 if "You are Sam" in brief.standing else "1" in marks
        return {"trouble": "lost" if is_lost else "none"}

    assert measured("thread", knows, 10).value > 0.8


@needs_shared
@pytest.mark.parametrize("name", ["letter", "control"])
@pytest.mark.parametrize(("ours", "chats"), [(True, False), (False, True)])
def test_the_letter_and_the_chat_are_each_judged_on_their_own_words(name, ours, chats):
    def knows(piece, brief):
        has_it = "zzfault" in brief.new
        return {
            "needle": 0,
            "trouble": "lost" if "Passage 3 of" in brief.new else "none",
            "got": "A zzfault here." if ours else "All is well.",
            "reply": "A zzfault here." if chats else "All is well.",
            "named": [1, 2, 3, 99] if has_it else [],
            "major": ["One."] if has_it else [],
        }

    figure = measured(name, knows, 2)
    full = 0.5 if name == "letter" else 1
    assert figure.value == (full if ours else 0)
    assert figure.baseline == (full if chats else 0)


@needs_shared
@pytest.mark.parametrize(("got", "share"), [("A zzfault here.", 0.5), ("All is well.", 0)])
def test_a_judge_marks_another_models_letter(got, share):
    def reads(piece, brief):
        assert not brief.seat.startswith("marker")
        return {"needle": 0, "trouble": "lost" if "Passage 3 of" in brief.new else "none", "got": got}

    def marks(piece, brief):
        assert brief.seat.startswith("marker")
        return {"named": [1, 2, 3] if "zzfault" in brief.new else []}

    judge = Oracle(marks)
    judge.marked = Oracle(reads)
    assert asyncio.run(import_module("bench.letter").run(Request(limit=2), judge)).value == share


@needs_shared
def test_questions_tells_ours_from_a_persons_whatever_their_order():
    def knows(talk, brief):
        raised = {"words": f"zzours {brief.digest}?", "sentence": 1, "promised": False}
        return {"raised": raised, "same": list(map(int, re.findall(r"^(\d)\. (?!zzours)", brief.new, re.MULTILINE)))}

    figure = measured("questions", knows, 1)
    assert figure.n > 10
    assert figure.value == figure.baseline == 0
    assert figure.details["one person against the others"] == 1


@pytest.mark.parametrize(("ours", "chats"), [("met", "absent"), ("absent", "in_passing")])
def test_criteria_are_placed_by_what_each_side_told_the_writer(ours, chats):
    def knows(piece, brief):
        return {
            "criteria": [{"name": "One", "sentences": [1], "row": 0}],
            "checked": [{"criterion": 1, "standing": "met", "sentences": [1], "about": "It is zzours."}],
            "told": [ours if "zzours" in brief.new else chats] * 6,
        }

    figure = measured("criteria", knows, None)
    shares = {"met": 3 / 6, "absent": 2 / 6, "in_passing": 1 / 6}
    assert (figure.value, figure.baseline) == pytest.approx((shares[ours], shares[chats]))
