"""Whether a word processor has a file open. Its next save would write over whatever is changed meanwhile."""

from pathlib import Path


def lock_on(path: Path) -> Path | None:
    """The file that Word or LibreOffice keeps beside one that it has open."""
    for file in {path, path.resolve()}:
        # Word puts ~$ over the first letter of a name of seven, and the first two of a longer one.
        covered = min(2, max(0, len(file.stem) - 6))
        for name in (f".~lock.{file.name}#", *(f"~${file.name[cut:]}" for cut in (0, covered, 2))):
            if (lock := file.with_name(name)).exists():
                return lock
    return None
