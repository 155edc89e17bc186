"""`readthrough.toml`: what the people who work on a set of drafts share. It may come from anyone."""

import os
import tomllib
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Discriminator, Field, Tag, ValidationError, model_validator

from .errors import InputError
from .spelling import Strict
from .storage import faults_in

NAME = "readthrough.toml"
_MARKS_A_ROOT = (NAME, ".git", ".obsidian")
_USERS_OWN = {"model", "models", "base_url", "address", "command", "judge", "judges", "lint", "screen", "max_cost"}


class ProjectReader(Strict):
    name: str = Field(min_length=1)
    role: Literal["sympathetic", "skeptic"]
    knows: str = ""
    believes: str = ""
    situation: str = ""


_Readers = Annotated[
    Annotated[int, Tag("count")] | Annotated[list[ProjectReader], Tag("entry")],
    Discriminator(lambda given: "entry" if isinstance(given, list) else "count"),
]


class Shared(Strict):
    audience: str | None = None
    readers: _Readers | None = None
    context: str | None = None
    criteria: str | None = None
    style: str | None = None
    keep: list[str] = []
    leave_out: list[str] = []

    @model_validator(mode="before")
    @classmethod
    def _nothing_of_the_users_own(cls, given: dict[str, Any]) -> dict[str, Any]:
        for name in given.keys() & _USERS_OWN:
            raise ValueError(f"{name} cannot be set here, since only each user's own settings say where a text goes")
        return given


@dataclass(frozen=True)
class Project:
    """One with no `path` stands for there being none."""

    path: Path | None
    shared: Shared

    def file(self, name: str | None) -> Path | None:
        """What it names would be sent to a model, so that is never a hidden file or one outside the project."""
        if not (name and self.path):
            return None
        root = self.path.parent.resolve()
        file = (root / name).resolve()
        if not file.is_relative_to(root) or any(part.startswith(".") for part in file.relative_to(root).parts):
            raise InputError(f"{self.path} names {name}, which is hidden or outside the project, so it was not read.")
        if not file.is_file():
            raise InputError(f"{self.path} names {name}, and there is no such file.")
        return file

    def leaves_out(self, file: Path) -> bool:
        """A pattern matches a path from the project's top, a folder on the way, or with no slash, a name anywhere."""
        if not (self.path and self.shared.leave_out):
            return False
        parts = Path(os.path.relpath(file.parent.resolve() / file.name, self.path.parent)).parts
        paths = ["/".join(parts[:end]) for end in range(1, len(parts) + 1)]
        for pattern in self.shared.leave_out:
            bare = pattern.replace("\\", "/").removeprefix("./").strip("/").casefold()
            names = paths if "/" in bare.removeprefix("**/") else [*paths, *parts]
            if any(fnmatchcase(name.casefold(), one) for name in names for one in (bare, bare.removeprefix("**/"))):
                return True
        return False


def _upward(place: Path | None) -> list[Path]:
    folder = Path.cwd() if place is None else (place if place.is_dir() else place.absolute().parent).resolve()
    return [folder, *folder.parents]


def project_of(place: Path | None) -> Project:
    """The nearest one at or above a draft, or above the working folder for a text that is in no file."""
    path = next((folder / NAME for folder in _upward(place) if os.path.isfile(folder / NAME)), None)  # noqa: PTH113
    if path is None:
        return Project(None, Shared())
    try:
        return Project(path, Shared.model_validate(tomllib.loads(path.read_text("utf-8-sig"))))
    except ValidationError as error:
        raise InputError(f"{path} cannot be used: {faults_in(error)}.") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not in UTF-8, as a TOML file must be. Save it so.") from error
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}. Text goes in straight quotation marks.") from error


def root_of(folder: Path) -> Path:
    """The project, repository or vault that a folder is in; or else the folder. A whole home is none of those."""
    folders = _upward(folder)
    for above in folders:
        if Path.home().is_relative_to(above):
            break
        if any(os.path.exists(above / mark) for mark in _MARKS_A_ROOT):  # noqa: PTH110
            return above
    return folders[0]
