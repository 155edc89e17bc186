"""What the fake server answers as an editor and as a coach."""

import re

from .drafts import paragraph

FIRST = "The board made a decision to close the depot."
SECOND = "The drivers, who had been told nothing about the matter, carried out a protest at the gate."
THIRD = "We left because the latency was high."
TEXT = f"---\r\ntitle: Ação\r\n---\r\n\r\n{FIRST} {SECOND}\r\n\r\n{THIRD} See [the plan](http://x.org).\r\n"
EASIER = {1: "The board decided to close the depot.", 2: SECOND.replace("carried out a protest", "protested")}


def scripted(moves, objects=lambda pair, call: None, again=None, dumbed=()):
    """`objects` gives the kind of every change in a pair, if that is not repackaging."""

    def script(call):
        if call.wants("levers"):
            made = {"lever": "abstraction", "adds_text": False, "predicted": "clean"}
            made |= dict.fromkeys(("floor_check", "ceiling_check", "gain"), "Fine.")
            return {
                "moves": [made | {"first": n, "last": n, "replacement": new} for n, new in moves.items()],
                "left": [{"sentence": 1, "text": "It is plain enough."}],
                "levers": [{"lever": lever, "why": "Seen."} for lever in ("abstraction", "glossing")],
            }
        if call.wants("changes"):
            changes = []
            for pair in re.findall(r"<pair>(.*?)</pair>", call.text, re.DOTALL):
                a, b = (re.search(f"<{side}>(.*)</{side}>", pair, re.DOTALL)[1] for side in "AB")
                kind = objects(f"{a}\n{b}", call) or "repackaging"
                found = {"kind": kind, "quote": a[:9] if kind == "claim" else None, "why": "It differs."}
                changes += [found | {"change": int(n)} for n in re.findall(r"^(\d+)\. ", pair, re.MULTILINE)]
            return {"changes": changes}
        numbers = [int(n) for n in re.findall(r"^Move (\d+)", call.text, re.MULTILINE)]
        if "What failed" in call.text:
            return {"moves": [{"move": n, "replacement": again and again(call)} for n in numbers]}
        return {
            "moves": [
                {"move": n, "easier": True, "dumbed_down": n in dumbed, "inflated": False, "why": None} for n in numbers
            ]
        }

    return script


ANSWER = "Because the tide sets <b>their</b> day."
INTAKE = ("--goal", "understand", "--time", "sittings", "--familiarity", "warm")
SUMMARY = "People here live by water. They learn its timing without trying. None of them bothers to record that."


def source(count=3, first=1):
    return "# River Hours\n\n" + "".join(f"## Ward {n}\n\n{paragraph(n)}\n\n" for n in range(first, first + count))


def coach(call):
    offered = re.findall(r"^- (\w+): ", call.text, re.MULTILINE)
    asked = [
        {"type": kind, "question": f"Why {kind}{' strictly' if 'too easy' in call.text else ''}?", "rests_on": [3]}
        | {"answer": "zzmodel"}
        for kind in offered
    ]
    if call.wants("outside"):
        return {"points": [{"says": "zzpoint", "sentences": [3, 999]}], "outside": "zzoutside"}
    if call.wants("parallel"):
        return {"idea": "zzidea", "parallel": "zzparallel"}
    if call.wants("explanation"):
        return {"explanation": "zzexplained", "question": asked[0] | {"question": "Why anew?"}}
    if "in a new form" in call.text:
        return asked[0] | {"question": "Why anew?"}
    if call.wants("sections"):
        numbers = map(int, re.findall(r'<section number="(\d+)"', call.text))
        return {
            "sections": [
                {"section": n, "says": "Boats.", "matters": "Some.", "weight": 1 + n % 3, "key_sentence": 3}
                for n in numbers
            ]
        }
    if call.wants("thesis"):
        return {"thesis": "zzthesis", "points": [{"point": "Nobody records it.", "section": 2}]}
    if call.wants("bullets"):
        terms = [{"term": "tide", "meaning": "the sea's rise"}]
        return {
            "bullets": [f"zzbullet {n}" for n in range(9)],
            "terms": terms,
            "suitable": offered[:4],
            "questions": asked[:3],
        }
    if call.wants("rests_on"):
        return asked[0]
    if call.wants("gaps"):
        return {"gaps": [{"point": 1, "why": "It is left out."}], "against_thesis": None}
    right = [{"quote": "the tide sets", "why": "Great answer! That is the link."}]
    missing = [{"sentence": 3, "why": "No boat."}]
    return {"verdict": "partial", "right": right, "missing": missing}


def able(call):
    """A model that passes its audition."""
    if call.wants("needle"):
        return {"needle": 2 if "Volvo" in call.text or "lighthouse" in call.text else -1}
    if "Tolliver" in call.text:
        return {"sentence": 5}
    return {"answer": "The Marigold."} if "Marigold" in call.text else None
