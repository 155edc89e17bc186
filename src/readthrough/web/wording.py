"""The desk's terms. What it has no control for goes unsaid."""

from ..errors import Action, Setting, Wording

_FIELDS = {"audience": "Who it is for", "readers": "The number of readers", "max_cost": "Your limit on cost"}
_SETTINGS = {
    "model": "choose another model on the Model page",
    "audience": "say who it is for when you start",
}


class DeskWording(Wording):
    def option(self, name: str) -> str:
        return _FIELDS.get(name) or f"The {name.replace('_', ' ')}"

    def setting(self, setting: Setting) -> str | None:
        return _SETTINGS.get(setting.option)

    def action(self, action: Action) -> str | None:
        return "go to the Model page" if action.command in ("model", "model use") else None


AT_THE_DESK = DeskWording()
