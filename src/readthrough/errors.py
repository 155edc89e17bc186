"""What a user is told: the cause, and what can be done next. Each front says how, in its own terms."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Setting:
    """What can be done by giving an option, which is named as the library's parameter is."""

    aim: str
    """How the sentence starts, as in "To agree to that"."""
    option: str
    value: str = ""


@dataclass(frozen=True)
class Action:
    """What can be done by starting a job or a command."""

    aim: str
    command: str
    argument: str = ""


Remedy = Setting | Action


class Wording:
    """The terms of the library and of MCP. The other fronts have their own."""

    def option(self, name: str) -> str:
        return f"`{name}`"

    def setting(self, setting: Setting) -> str | None:
        """None for what cannot be done from this front."""
        return f"set {self.option(setting.option)}" + (f" to {setting.value}" if setting.value else "")

    def action(self, action: Action) -> str | None:
        return f"call `{action.command}`" + (f" with {action.argument}" if action.argument else "")


@dataclass(frozen=True)
class Notice:
    text: str
    remedies: tuple[Remedy, ...] = ()
    about: str | None = None
    """An option, whose name goes where `text` has {}, or else before it as its subject."""

    def worded(self, wording: Wording, between: str = " ") -> str:
        cause = self.text
        if self.about:
            cause = (cause if "{}" in cause else f"{{}} {cause}").replace("{}", wording.option(self.about), 1)
        advice = []
        for remedy in self.remedies:
            way = wording.setting(remedy) if isinstance(remedy, Setting) else wording.action(remedy)
            if way:
                advice.append(f"{remedy.aim}, {way}.")
        return f"{cause}{between}{' '.join(advice)}" if advice else cause


class ReadthroughError(Exception):
    """The work failed or is incomplete."""

    exit_code = 1

    def __init__(self, cause: str, *remedies: Remedy, about: str | None = None) -> None:
        self.notice = Notice(cause, remedies, about)
        super().__init__(self.notice.worded(Wording()))


class InputError(ReadthroughError):
    """Bad usage, or input that cannot be read."""

    exit_code = 2


def notice_of(error: ReadthroughError | OSError) -> Notice:
    """What any front says of a failure, a full or read-only disk included."""
    if isinstance(error, ReadthroughError):
        return error.notice
    where = f" ({error.filename})" if error.filename else ""
    return Notice(f"{error.strerror or error}{where}. Mend that and try again; answers so far are kept.")
