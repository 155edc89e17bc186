"""What code says to a learner, in their language."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib.resources import files
from string import Template

ENGLISH: dict[str, str] = tomllib.loads((files(__package__) / "phrases.toml").read_text("utf-8"))
_FIXED = re.compile(r"\$[a-z]+|`[^`]*`")


@dataclass(frozen=True)
class Phrases:
    translated: Mapping[str, str] = field(default_factory=dict)

    def __call__(self, name: str, /, **facts: object) -> str:
        phrase = self.translated.get(name) or ENGLISH[name]
        return Template(phrase.replace("`", "")).safe_substitute(facts)


def sound_ones(translated: Mapping[str, str]) -> Phrases:
    """One that has lost a blank or a command stays in English."""

    def fixed(phrase: str) -> list[str]:
        return sorted(_FIXED.findall(phrase))

    return Phrases(
        {name: one for name, one in translated.items() if name in ENGLISH and fixed(one) == fixed(ENGLISH[name])}
    )
