"""The grades of audiences that need no model to place. The noun says who reads: parents of children are parents."""

import re

Range = tuple[int, int]

CHILDREN = (2, 5)
LEARNERS = (4, 7)
TEENAGERS = (6, 9)
PUBLIC = (7, 10)
PROFESSIONALS = (10, 13)
BOARDS = (12, 14)
ACADEMICS = (13, 17)

_PUPILS = r"(?: school)?(?: (?:students?|pupils?|readers?|level))?"
_READERS = r"(?: (?:readers?|readership|audience))?"
_BY_LAST_WORDS = {
    rf"child(?:ren)?|schoolchildren|kids?|preschoolers?|(?:primary|elementary){_PUPILS}": CHILDREN,
    rf"(?:language|english|esl) learners?|(?:esl|second.language|plain.language){_PUPILS}": LEARNERS,
    rf"(?:teen(?:ager?)?s?|adolescents?|young.adults?){_READERS}|schoolers?|pupils?"
    r"|(?:high|middle|secondary).school(?: students?| readers?)?": TEENAGERS,
    rf"(?:board|director|executive|investor)s?{_READERS}|board members": BOARDS,
    rf"(?:academic|researcher|scientist|lawyer|specialist|expert|phd)s?{_READERS}|phd students": ACADEMICS,
    rf"(?:engineer|developer|programmer|professional|manager|doctor|nurse|teacher|undergraduate)s?{_READERS}"
    r"|(?:university|college|undergraduate) students": PROFESSIONALS,
    rf"(?:general|public|patient|customer|parent|adult)s?{_READERS}|everyone|everybody": PUBLIC,
}
_BY_FIRST_WORDS = {
    r"crianças?": CHILDREN,
    r"learners? of": LEARNERS,
    r"adolescentes?": TEENAGERS,
    r"conselho|diretoria|executivos": BOARDS,
    r"pesquisadores|advogados|especialistas": ACADEMICS,
    r"profissionais|professores|médicos|enfermeiros|universitários": PROFESSIONALS,
    r"público geral|público em geral|clientes|pacientes|pais": PUBLIC,
}
_AFTER_THE_NOUN = re.compile(
    r" (?:of|for|with|without|who|whose|that|in|at|on|to(?! \d)|from|about|aged?|de|d[ao]s?|com|que|para|em)\b"
    r"|(?<=s) \w{3,}ing\b|(?<=people) \w+ing\b| ?[(:]"
)
_JOINED = re.compile(r"(?:(?<=s)|(?<=children)),? (?:and|or|e|ou) ")
_AGE_AS_NOUN = re.compile(r"(\d{1,2})(?: ?(?:-|–|to) ?\d+)?[ -]years?[ -]olds?(?: (?:child|kid|boy|girl|reader)\w*)?$")
_AGE_AFTER = re.compile(r" (?:aged?|of|de|com) (\d{1,2})\b")
_AGED = re.compile(
    r"(?:(?:young|younger|older|little|small|school|all|our|the|my|for|and|or|in|uk|us|british|american|bright|curious"
    r"|primary|elementary|middle|high|secondary|age|aged|reluctant|early|\w+th|first|second|third|grade)[ -])*"
)
_NEGATED = re.compile(r"\b(?:non|not|não)\b")


def usual_grades(audience: str) -> Range | None:
    """Of several groups, the lowest. None for any audience that is not plain from its noun."""
    phrase = " ".join(audience.lower().split()).strip(".")
    noun = _AFTER_THE_NOUN.split(phrase, maxsplit=1)[0]
    if _NEGATED.search(noun):
        return None
    rest = phrase[len(noun) :]
    known = [grades for group in _JOINED.split(noun) if (grades := _of_group(group, rest))]
    return min(known, default=None)


def _of_group(noun: str, rest: str) -> Range | None:
    grades = _by_noun(noun, rest)
    age = _AGE_AS_NOUN.search(noun)
    if age is None and (grades in (CHILDREN, TEENAGERS) or noun in ("readers", "students", "alunos", "leitores")):
        age = _AGE_AFTER.match(rest)
    if age and int(age[1]) < 18:
        return max(0, int(age[1]) - 7), max(2, int(age[1]) - 4)
    return grades


def _by_noun(noun: str, rest: str) -> Range | None:
    """English puts the noun last, and Portuguese first."""
    for words, grades in _BY_FIRST_WORDS.items():
        if re.match(rf"(?:[oa]s? )?(?:{words})\b", noun + rest):
            return grades
    for words, grades in _BY_LAST_WORDS.items():
        if found := re.search(rf"\b(?:{words})$", noun):
            # In "anyone raising kids" and "adult children" the children are not the readers.
            is_plain = grades not in (CHILDREN, TEENAGERS) or _AGED.fullmatch(noun[: found.start()])
            return grades if is_plain else None
    return None
