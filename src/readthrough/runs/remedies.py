"""What can be done about a run that is not the one wanted."""

from ..errors import Action

LIST_RUNS = Action("To list the runs", "runs")
START_READING = Action("To start one", "read", "DRAFT")
