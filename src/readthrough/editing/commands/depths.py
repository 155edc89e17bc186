"""The two ways of taking an edit's steps."""

from ...driving.job import Depths
from ...minds.brief import Mind
from ...minds.choice import ModelInfo
from ..full.steps import FullEditor, FullJudges
from ..rough.editor import RoughEditor
from ..rough.judges import RoughJudges
from ..steps import Editor, Judges, Steps

_EDITORS = Depths[Editor](FullEditor, lambda _: RoughEditor())
JUDGING = Depths[Judges](FullJudges, RoughJudges)


def steps_for(mind: Mind, model: ModelInfo) -> Steps:
    return Steps(mind, _EDITORS.for_model(mind, model), JUDGING.for_judges(mind, model))
