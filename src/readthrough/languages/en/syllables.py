"""English syllables, by spelling."""

import re

_VOWELS = re.compile(r"[aeiouyàáâäèéêëìíîïòóôöùúûü]+")
_SILENT = re.compile(
    r"(?:[^aeiouyl]|[aeiouyl]l)e$|(?:[^aeiouycgsxzhl]|[aeiouy]l|th)es$|(?:[^aeiouytdl]|[aeiouyl]l)ed$"
    r"|[aeiouy][^aeiouy]e(?=ly$|ful|less|ments?$|ness|thing|times?$|where|body|fore$)|[gq]ues?$"
)
_SOUNDED = re.compile(
    r"[^cgst]i[ao]|iat|[aeiouy]ing|[^qg]u[ao]|i(?:er|est|et)s?$|ien[ct](?<![ct]ien.)|[^aeiou]sms?$|[^aeiou]n't$|eo(?![pu])|iu"
)


def syllables(word: str) -> int:
    word = word.removesuffix("'s")
    return max(1, len(_VOWELS.findall(word)) - len(_SILENT.findall(word)) + len(_SOUNDED.findall(word)))
