"""Earlier versions of files, from git. Nothing is run that a repository's own settings could name."""

import hashlib
import os
import subprocess
from contextlib import suppress
from pathlib import Path

from ..errors import InputError
from ..text.alignment import is_version_of
from ..text.builder import Builder
from ..text.document import Document
from .files import File, add_file
from .parts.limits import read_file

_MOST_RENAMED = 50


def _git(folder: Path, *words: str) -> bytes:
    command = ["git", "-c", "core.fsmonitor=false", "-c", "protocol.allow=never", "-C", str(folder), *words]
    try:
        done = subprocess.run(command, input=b"", capture_output=True, check=False)
    except FileNotFoundError as error:
        raise InputError("needs git, which is not on the PATH.", about="since") from error
    if done.returncode:
        raise LookupError(done.stderr.decode(errors="replace").strip().partition("\n")[0].removeprefix("fatal: "))
    return done.stdout


def _line(folder: Path, *words: str) -> str:
    return os.fsdecode(_git(folder, *words)).strip("\n")


class History:
    """A repository as it was where the present branch left `ref`, so that what others did since is not counted."""

    def __init__(self, folder: Path, ref: str) -> None:
        self._blobs: dict[Path, str] = {}
        try:
            self.root = Path(_line(folder, "rev-parse", "--show-toplevel")).resolve()
        except LookupError as error:
            raise InputError(f"needs a git repository, and git says: {error}.", about="since") from error
        try:
            commit = _line(self.root, "rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}")
        except LookupError as error:
            if ref == "HEAD":
                # Before the first commit, every file is new.
                return
            raise InputError(
                f"names {ref!r}, which this clone does not have. A shallow one needs its history fetched.",
                about="since",
            ) from error
        with suppress(LookupError):
            commit = _line(self.root, "merge-base", commit, "HEAD")
        for entry in os.fsdecode(_git(self.root, "ls-tree", "-r", "-z", commit)).split("\0")[:-1]:
            about, _, name = entry.partition("\t")
            mode, _, blob = about.split()
            if mode.startswith("100"):
                self._blobs[self.root / name] = blob

    def tracked(self) -> set[Path]:
        return self._listed("--cached")

    def untracked(self) -> set[Path]:
        """Those that were never added, and that git does not ignore."""
        return self._listed("--others", "--exclude-standard")

    def _listed(self, *flags: str) -> set[Path]:
        listed = _git(self.root, "ls-files", "-z", *flags)
        return {self.root / name for name in os.fsdecode(listed).split("\0")[:-1]}

    def is_untouched(self, file: Path) -> bool:
        blob = self._blobs.get(file)
        if blob is None:
            return False
        data = read_file(file)
        return (
            blob == hashlib.new("sha1" if len(blob) == 40 else "sha256", b"blob %d\0%b" % (len(data), data)).hexdigest()
        )

    def earlier(self, file: Path, now: Document) -> Document | None:
        """Under its own name, or that of a file which has gone and which it is a version of. None if it is new."""
        if file in self._blobs:
            return self._document(file, now.language)
        gone = [old for old in self._blobs if old.suffix == file.suffix and not old.exists()]
        for old in sorted(gone, key=lambda old: old.name != file.name)[:_MOST_RENAMED]:
            with suppress(InputError):
                if is_version_of(now, was := self._document(old, now.language)):
                    return was
        return None

    def _document(self, file: Path, language: str) -> Document:
        try:
            data = _git(self.root, "cat-file", "blob", self._blobs[file])
        except LookupError as error:
            raise InputError(f"git cannot give the earlier {file.name}: {error}.") from error
        builder = Builder()
        add_file(builder, File.named(data, file.name, file.parent))
        return builder.build(language)
