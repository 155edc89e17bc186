"""The terminal's terms: flags and commands."""

from ..errors import Action, Setting, Wording

_FLAGS = {"audience": "for", "language": "lang", "answered_by": "as", "judges": "judge"}
_VALUES = {"model": "NAME (`readthrough model` lists them)"}


class Flagged(Wording):
    def option(self, name: str) -> str:
        return "--no-save" if name == "save" else "--" + _FLAGS.get(name, name).replace("_", "-")

    def setting(self, setting: Setting) -> str:
        if setting.option == "new_round" and setting.value == "false":
            return "add --continue"
        return f"add {self.option(setting.option)} {setting.value or _VALUES.get(setting.option, '')}".strip()

    def action(self, action: Action) -> str:
        return f"run `{f'readthrough {action.command} {action.argument}'.strip()}`"


FLAGGED = Flagged()
