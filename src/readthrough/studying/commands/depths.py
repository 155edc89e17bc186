"""The two ways of taking a session's steps."""

from ...driving.job import Depths
from ..full.steps import FullSteps
from ..rough.steps import RoughSteps
from ..steps import Steps

DEPTHS = Depths[Steps](FullSteps, RoughSteps)
