"""Drafts whose every passage can be recognised on the wire."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
EXAMPLE = ROOT / "examples" / "the-night-bake.md"
SHARED = ROOT.parent / "shared"
# In CI such a test runs, and so fails, rather than pass unseen.
needs_shared = pytest.mark.skipif(
    not (SHARED.is_dir() or os.environ.get("CI")), reason="the sample documents are not beside the checkout"
)


def marker(number):
    return f"zq{chr(97 + number // 26 % 26)}{chr(97 + number % 26)}x"


def paragraph(number):
    """About 85 words: one passage. Its marker lies past what a skimmer sees."""
    return (
        f"The river keeps its own hours, and the town has learned to keep them too in ward {number}. "
        f"A boat called {marker(number)} comes in with the tide and goes out again before anyone is awake. "
        "The people who live by the water know the sound of it, and they can tell from bed how the day will go. "
        "Nobody writes any of this down, because nobody there thinks of it as something that a person could forget."
    )


def draft_of(passages, title="River Hours"):
    return f"# {title}\n\n" + "\n\n".join(paragraph(number) for number in range(1, passages + 1)) + "\n"
