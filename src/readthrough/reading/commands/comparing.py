"""`compare`."""

from collections.abc import Sequence
from pathlib import Path

from ...driving.drafts import Draft, Opened, Place, is_typed, open_draft
from ...driving.job import Job, unwatched
from ...driving.running import start
from ...driving.settings import Options, choose_model
from ...errors import InputError
from ...languages.detection import detect_language
from ...minds.usage import guess_tokens
from ...readers.people import MOST_READERS
from ...runs.budget import ANSWER_TOKENS, SCHEMA_TOKENS
from ...runs.folders import STORE, store_for
from ...text.builder import plain_document
from ...text.words import shortened
from ..casting import stock_people
from ..contexts import Context
from ..follow_ups import LABELS, Comparison
from ..inputs import TITLE_WORDS, CompareInputs
from ..results import Reader
from .audiences import check_readers, context_for, whose_readers
from .depths import DEPTHS
from .past_readings import Past

_MOST_WORDS = 40_000


def _tokens(inputs: CompareInputs) -> tuple[int, int]:
    calls = 2 * (len(inputs.readers) + inputs.titles)
    return calls * (2 * SCHEMA_TOKENS + sum(guess_tokens(d.text) for d in inputs.documents)), calls * ANSWER_TOKENS


COMPARE: Job[CompareInputs, Comparison] = Job(
    "compare",
    CompareInputs,
    Comparison,
    unwatched(lambda inputs, steps: steps.compare(inputs), DEPTHS.for_model),
    _tokens,
    when_rough="at choosing between versions it has measured no better than chance",
    needs=lambda _: set(),
)


def compare(
    versions: Sequence[Draft],
    *,
    audience: str | None = None,
    context: Context | None = None,
    readers: int | None = None,
    language: str | None = None,
    folder: Path | None = None,
    options: Options | None = None,
) -> Comparison:
    """Find which of two to five `versions` readers would go on with. Each is a draft, or the words themselves.

    `folder` is where a comparison of typed words is kept, if not in the working folder.
    """
    options = options or Options()
    check_readers(readers)
    if isinstance(versions, str) or not 2 <= len(versions) <= len(LABELS):
        raise InputError('Give two to five versions: files, or the words themselves, as in compare "One" "Another".')
    typed_in = language or detect_language(" ".join(str(version) for version in versions if is_typed(version)))
    opened = [
        open_draft(plain_document(str(version), typed_in) if is_typed(version) else version, language, options.front)
        for version in versions
    ]
    documents = [version.document for version in opened]
    if len({(document.title, document.text) for document in documents}) < len(documents):
        raise InputError("Two of these versions are the same, word for word.")
    if sum(document.words for document in documents) > _MOST_WORDS:
        raise InputError(f"Together these are over the limit of {_MOST_WORDS:,} words. Compare their openings.")
    place = next((version.place for version in opened if version.place.path), Place(called=f"{len(opened)} versions"))
    near = place.path or (folder and folder / STORE)
    named, saved = whose_readers(near, audience, recast=False, front=options.front)
    people = [Reader(**person.model_dump()) for person in saved.readers][:readers] if saved else []
    count = readers or len(people) or 2
    taken = {mark for person in people for mark in (person.initial, person.name)}
    extra = [Reader(**one.model_dump()) for one in stock_people(MOST_READERS) if not {one.initial, one.name} & taken]
    titles = all(document.words <= TITLE_WORDS for document in documents)
    if titles:
        context = context or "feed"
    elif not context:
        context = context_for(place, saved, Past()) if saved else "link"
    inputs = CompareInputs(
        names=list(map(_name, opened)),
        documents=documents,
        audience=saved.audience if saved else named,
        context=context,
        readers=[*people, *extra][:count],
    )
    return start(COMPARE, inputs, place, choose_model(options), options, store=store_for(near))


def _name(version: Opened) -> str:
    return shortened(version.document.text, TITLE_WORDS) if version.place == Place() else version.place.name
