"""Places outside the working folder, for what agents should not come upon."""

import os
import tempfile
from pathlib import Path

from ..errors import ReadthroughError
from ..storage import home, make_folder


def lasting_place() -> Path:
    return home("data") / "relay"


def private_places() -> list[Path]:
    """The user's data folder lasts. The temporary one is all that a sandbox may allow."""
    user = os.getuid() if hasattr(os, "getuid") else None
    temporary = Path(tempfile.gettempdir()) / f"readthrough-{user or 'relay'}"
    # Anyone can make a folder of that name there first.
    if user is not None and os.path.lexists(temporary) and temporary.lstat().st_uid != user:
        return [lasting_place()]
    return [lasting_place(), temporary]


def can_write_in(folder: Path) -> bool:
    """By trying, since a sandbox forbids what the folder's mode allows."""
    try:
        make_folder(folder)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True


def private_place() -> Path:
    """For what can be made again if it is cleared away, such as tokens and locks."""
    for place in private_places():
        if can_write_in(place):
            return place
    raise ReadthroughError(
        "Neither your data folder nor the temporary one can be written to. "
        "Mend that, or set READTHROUGH_HOME to another."
    )
