"""`measure`, and the alarms."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readthrough import meaning, measure, parse
from readthrough.languages import ENGLISH
from readthrough.languages.language import syllables

from .drafts import EXAMPLE


def test_the_formulas_against_literal_values():
    counts = measure(parse("The cat sat on the mat. It was a beautiful afternoon.", "en"))
    assert counts.words == 11
    assert counts.grade == 2.6
    assert counts.fog == 9.5
    assert counts.withheld == []
    assert measure(parse("O gato dorme na casa. A menina canta.", "pt")).grade == 1.6
    assert [syllables(word, ENGLISH) for word in "table made wanted radio happily hopeful".split()] == [
        2,
        1,
        2,
        3,
        3,
        2,
    ]


def test_rare_words_lower_ease_where_length_alone_would_not():
    common, rare = (measure(parse(f"The {words} fell.", "en")) for words in ("old red box", "wan dun fob"))
    assert common.grade == rare.grade
    assert common.ease > rare.ease + 20


def test_findings_are_located():
    text = (
        "# Title\n\nIt is not a plan but a hope.\n\nThe report that the board of the old firm wrote in haste last "
        "spring was wrong. The implementation took a moment.\n\n" + "The widget is. " * 5
    )
    found = {f.kind: (f.text, f.location) for f in measure(parse(text, "en")).findings}
    assert found["not_x_but_y"] == ("not a plan but", "line 3")
    assert found["nominalisation"] == ("implementation", "line 5")
    assert found["subject_verb_gap"][0].endswith("spring was")
    assert found["repeated_term"] == ("widget", "line 7")


@pytest.mark.parametrize(
    ("text", "language", "withheld"),
    [
        ("Moss et al. [2011] saw Dr. Rao at 3.30 p.m. on Friday.", "en", False),
        ("and then we went to the shop and got some bread " * 12, "en", True),
        ("Der Hund schläft im Garten.", "de", True),
    ],
)
def test_what_cannot_be_trusted_is_withheld(text, language, withheld):
    counts = measure(parse(text, language))
    assert (bool(counts.withheld), counts.grade is None, counts.ease is None) == (withheld,) * 3


def test_monotone_needs_four_sentences():
    assert [measure(parse("The old dog slept. " * n, "en")).monotone for n in (3, 4)] == [None, True]


def test_the_command_takes_text_many_files_and_raw(command):
    Path("empty.md").write_text("* * *")
    Path("code.md").write_text("Run it.\n\n```\nmake all now\n```\n")
    many = command("measure", EXAMPLE, "empty.md", "code.md", "missing.md", "--json")
    assert many.code == 2
    assert [(c["words"], c["grade"] is None) for c in many.json] == [(379, False), (0, True), (2, False)]
    assert command("measure", "code.md", "--raw", "--json").json["words"] == 5
    assert "Grade" in command("measure", "--text", "We don’t ship.").out


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        ("It makes 5 MW.", "It makes 5 mW.", "unit"),
        ("It saves up to 40%.", "It saves 40%.", "scope"),
        ("You must pay.", "You may pay.", "modal"),
        ("We left because it rained.", "We left. It rained.", "cause"),
        ("We don’t ship.", "We ship.", "negation"),
        ("Ask Rao today.", "Ask Moss today.", "name"),
        ("It is -5 outside.", "It is 5 outside.", "number"),
        ("Perhaps it broke.", "It broke.", "hedge"),
        ("We have twenty-one sites.", "We have twenty sites.", "number"),
        ("We hired two hundred staff.", "We hired two thousand staff.", "number"),
        ("It has two hundred and five rooms.", "It has 250 rooms.", "number"),
        ("It holds 2.5 million books.", "It holds 25,000,000 books.", "number"),
        ("It dates from the nineteenth century.", "It dates from the eighteenth century.", "number"),
        ("She came first.", "She came second.", "number"),
        ("She won the third race.", "She won three races.", "number"),
        ("It is two thirds full.", "It is two fifths full.", "number"),
        ("We sold hundreds.", "We sold thousands.", "number"),
        ("It has thirty (31) rooms.", "It has 31 rooms.", "number"),
        ("The balance is -$5.", "The balance is $5.", "number"),
        ("It is 5 million km away.", "It is 5 million miles away.", "unit"),
        ("It is sold in the U.S. today.", "It is sold today.", "name"),
        ("It is due on 3 June 2027.", "It is due on 3 July 2027.", "date"),
        ("It runs from 1 June to 5 July.", "It runs from 1 July to 5 June.", "date"),
        ("It is due on 15/06/2024.", "It is due on 15 July 2024.", "date"),
        ("May we sit here?", "Must we sit here?", "modal"),
        ("She asked: May we sit here?", "She asked: Must we sit here?", "modal"),
        ("She asked: May we sit here?", "She asked: Do we sit here?", "modal"),
        ("May cause drowsiness.", "Causes drowsiness.", "modal"),
        ("Deadline: May at the latest.", "Deadline: soon.", "date"),
        ("In May we left.", "In time we left.", "date"),
        ("We close at noon.", "We close at midnight.", "time"),
        ("We close at 9am.", "We close at 21:00.", "time"),
        ("Ask Jan-Erik today.", "Ask Jan-Olof today.", "name"),
        ("In 2019 Rao left.", "In 2019 Moss left.", "name"),
        ("Adults pay ten and children five.", "Adults pay five and children ten.", "number"),
        ("Adults pay ten and children five.", "Adults are charged five and children ten.", "number"),
        ("Children pay half and adults double.", "Children pay double and adults half.", "number"),
        ("We open at 9am and close at 5pm.", "Doors open at 5pm and shut at 9am.", "time"),
        ("It runs from 1 June to 5 July.", "The course runs from 1 July to 5 June.", "date"),
        ("Pay by Monday or collect on Friday.", "You pay by Friday or collect on Monday.", "date"),
        ("Pay within thirty days.", "Pay within 13 days.", "number"),
        ("Pay within 10 working days.", "Pay within 10 calendar days.", "unit"),
        ("It costs £2 per mile.", "It costs £2 per kilometre.", "unit"),
        ("It costs £2 per mile.", "It costs £2.", "unit"),
        ("It costs £120.", "It costs £120 per person.", "unit"),
        ("We pay 45 pence per mile.", "We pay 45 pence a trip.", "unit"),
        ("It costs £2m.", "It costs £2bn.", "number"),
        ("Add two teaspoons.", "Add two tablespoons.", "unit"),
        ("Begin phase I today.", "Begin phase V today.", "name"),
        ("It is an Austrian firm.", "It is a firm in Australia.", "name"),
        ("It is a Nigerian firm.", "It is a firm in Niger.", "name"),
        ("Constance signed it.", "The clerk signed it.", "name"),
        ("Okafor is the auditor.", "The clerk is the auditor.", "name"),
    ],
)
def test_small_changes_of_meaning_raise_an_alarm(old, new, kind):
    result = meaning(parse(old, "en"), parse(new, "en"), use_model=False)
    assert [alarm.kind for alarm in result.alarms] == [kind]
    assert result.verdict == "escalate"


@pytest.mark.parametrize("name", ["Robert", "John", "Brown", "Kelly", "Williams", "Ahmed", "Terrance", "Foster"])
def test_a_name_that_opens_a_sentence_raises_an_alarm(name):
    result = meaning(parse(f"{name} is the auditor.", "en"), parse("The clerk is the auditor.", "en"), use_model=False)
    assert [str(alarm) for alarm in result.alarms] == [f"name: {name} is gone"]


def test_so_does_a_common_portuguese_name():
    result = meaning(parse("Maria é a auditora.", "pt"), parse("Ana é a auditora.", "pt"), use_model=False)
    assert [str(alarm) for alarm in result.alarms] == ["name: Maria → Ana"]


@pytest.mark.parametrize(
    ("old", "new", "language", "told"),
    [
        ("Termina em 5 de março.", "Termina em 5 de maio.", "pt", "date: março → maio"),
        ("Será na segunda-feira.", "Será na terça-feira.", "pt", "date: segunda-feira → terça-feira"),
        ("São 10 dias úteis.", "São 10 dias corridos.", "pt", "unit: 10 dias úteis → 10 dias corridos"),
        ("It rose 2 percent.", "It rose 2 percentage points.", "en", "unit: 2 percent → 2 percentage"),
        ("It is due on 01/03/2027.", "It is due on 1 March 2027.", "en", "number: 01/03/2027 → 1, 2027"),
        ("If Ann pays 5, Bo pays 9.", "When Ann pays 9, Bo pays 5.", "en", "number: 5, 9 → 9, 5"),
        ("Then Smith paid Jones.", "Then Jones paid Smith.", "en", "name: Smith, Jones → Jones, Smith"),
        ("May we sit here?", "Must we sit here?", "en", "modal: May → Must"),
        ("Take 5 red and 5 blue.", "Take 6 red and 6 blue.", "en", "number: 5, 5 → 6, 6"),
        ("It is due on 15/06/2024.", "It is due on 16/06/2025.", "en", "number: 15/06/2024 → 16/06/2025"),
    ],
)
def test_an_alarm_quotes_what_changed(old, new, language, told):
    assert told in map(str, meaning(parse(old, language), parse(new, language), use_model=False).alarms)


@pytest.mark.parametrize(
    ("old", "new", "language"),
    [
        ("We have twenty-one sites.", "We have 21 sites.", "en"),
        ("Reply within forty five days.", "Reply within 45 days.", "en"),
        ("Temos vinte e um postos.", "Temos 21 postos.", "pt"),
        ("We hired two hundred staff.", "We hired 200 staff.", "en"),
        ("Twenty-three thousand and five came.", "23,005 came.", "en"),
        ("It cost $2,500,000.", "It cost $2.5 million.", "en"),
        ("Pay within thirty (30) days.", "Pay within 30 days.", "en"),
        ("It has 1 door, and one can see it.", "It has one door, and one can see it.", "en"),
        ("It is from the twenty-first century.", "It is from the 21st century.", "en"),
        ("May cause drowsiness.", "It may cause drowsiness.", "en"),
        ("May is the deadline.", "The deadline is May.", "en"),
        ("It opens on the 5th of May.", "It opens on 5 May.", "en"),
        ("It rose 5%-10%.", "It rose 5% to 10%.", "en"),
        ("First, shut the one on the left.", "Shut the left door.", "en"),
        ("Vieram dois mil e quinhentos.", "Vieram 2.500.", "pt"),
        ("Subiu cento e cinco por cento.", "Subiu 105%.", "pt"),
        ("Segundo ela, ficou em terceiro.", "Para ela, ficou em 3º.", "pt"),
        ("It is sold in the U.S. today.", "It is sold in the US today.", "en"),
        ("Benchmarking shows a gain.", "Tests show a gain.", "en"),
        ("It began on 15/06/2024.", "It began on June 15th, 2024.", "en"),
        ("It began on 2024-06-15.", "It began on 15 June 2024.", "en"),
        ("It ends on Sept. 30, 2027.", "It ends on 30 September 2027.", "en"),
        ("We close at 5:30 p.m. daily.", "We close at 17:30 daily.", "en"),
        ("We close at five pm.", "We close at 5pm.", "en"),
        ("It costs £120.00 per night.", "It costs £120 a night.", "en"),
        ("It costs £2m.", "It costs £2 million.", "en"),
        ("It costs £120 per night.", "It costs £120 nightly.", "en"),
        ("We sent 3 as per your request.", "We sent 3 as you asked.", "en"),
        ("Saiu em 2020 por causa da crise.", "Saiu em 2020 devido à crise.", "pt"),
        ("It sold twice as many in 2005.", "It sold two times as many in 2005.", "en"),
        ("We have ten cats and five dogs.", "We have five dogs and ten cats.", "en"),
        ("Take the 9am train or the 5pm bus.", "Take the 5pm bus or the 9am train.", "en"),
        ("Termina em 01/03/2027, às 14h30.", "Termina em 1º de março de 2027, às 14:30.", "pt"),
        ("São 30 (trinta) dias e R$ 1.500,00.", "São trinta dias e mil e quinhentos reais.", "pt"),
        ("Obtain a pass at the desk.", "Get a pass at the desk.", "en"),
        ("Utilise the side door.", "Use the side door.", "en"),
        ("Do not use the lift.", "Don’t use the lift.", "en"),
        ("Sufficient time is given.", "Enough time is given.", "en"),
        ("Assistance is at the desk.", "Help is at the desk.", "en"),
        ("Pursuant to the lease, we pay.", "Under the lease, we pay.", "en"),
        ("Our Canadian shops are open.", "Our shops in Canada are open.", "en"),
        ("We met in Stoke-on-Trent.", "We met in Stoke on Trent.", "en"),
    ],
)
def test_another_form_of_a_number_or_name_raises_none(old, new, language):
    assert meaning(parse(old, language), parse(new, language), use_model=False).alarms == []


@given(st.permutations(["We may not ship 5 kg to Rao.", "It rained because of May.", "All 3 must go.", "Nobody came."]))
def test_moving_whole_sentences_raises_none(order):
    assert meaning(parse(" ".join(sorted(order)), "en"), parse(" ".join(order), "en"), use_model=False).alarms == []
