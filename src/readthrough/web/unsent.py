"""What has been typed or ticked and not yet used, so that it outlasts the tab and the server."""

import hashlib
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ..errors import InputError
from ..storage import Stored, as_json, home, read_record, write_atomically

_MOST_FORMS = 200


class Forms(Stored):
    forms: dict[str, dict[str, str]] = {}


class Unsent:
    """Kept on disk, because a browser's own storage belongs to one port, and the desk's port changes."""

    def __init__(self, folder: Path) -> None:
        self._path = home("data") / "desk" / f"{hashlib.sha256(bytes(folder)).hexdigest()[:16]}.json"
        self._lock = threading.Lock()

    def _stored(self) -> Forms:
        with suppress(InputError, OSError):
            return read_record(self._path, Forms)
        return Forms()

    def of(self, form: str) -> dict[str, str]:
        return self._stored().forms.get(form, {})

    def outdated(self, form: str) -> dict[str, dict[str, str]]:
        """What was typed over other versions of one file. The last part of such a form's name is the version."""
        file = form.rpartition("/")[0]
        forms = self._stored().forms
        return {name: fields for name, fields in forms.items() if name != form and name.rpartition("/")[0] == file}

    def forget_outdated(self, form: str) -> None:
        for name, fields in self.outdated(form).items():
            self.used(name, fields)

    def keep(self, form: str, fields: dict[str, str]) -> None:
        """Field by field, since two tabs may have one form open. An empty field is forgotten."""
        self._change(form, lambda kept: {name: value for name, value in (kept | fields).items() if value})

    def used(self, form: str, fields: dict[str, str]) -> None:
        """Forget these, but nothing that has been typed since."""
        self._change(form, lambda kept: dict(kept.items() - fields.items()))

    def _change(self, form: str, change: Callable[[dict[str, str]], dict[str, str]]) -> None:
        """A disk that refuses must not stop the work that the form asks for."""
        with self._lock, suppress(OSError):
            forms = self._stored().forms
            kept = forms.pop(form, {})
            if (fields := change(kept)) != kept:
                others = dict(list(forms.items())[-_MOST_FORMS:])
                write_atomically(self._path, as_json(Forms(forms=others | ({form: fields} if fields else {}))))
