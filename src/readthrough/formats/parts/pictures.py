"""Get a figure as its reader sees it. It is drawn afresh, so its cropped edges and its camera's data stay behind."""

import base64
import binascii
import io
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote, urlsplit

from ...project import root_of
from ...text.picture import Picture

if TYPE_CHECKING:
    from PIL.Image import Image

LONGEST_SIDE = 1280
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF", "AVIF")
_MOST_PNG_BYTES = 300_000


def picture_of(image: "Image") -> Picture:
    from PIL import Image as Images

    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    page = Images.new("RGB", image.size, "white")
    coloured = image.convert("RGBA")
    page.paste(coloured, mask=coloured)
    kind = "png"
    page.save(file := io.BytesIO(), kind)
    if file.tell() > _MOST_PNG_BYTES:
        kind = "jpeg"
        page.save(file := io.BytesIO(), kind, quality=85)
    return Picture(f"image/{kind}", base64.b64encode(file.getvalue()).decode(), *page.size)


def picture_in(source: bytes | Path, cut: Sequence[float] = (0, 0, 0, 0)) -> Picture | None:
    """`cut` is the share that is cropped from its left, top, right and bottom."""
    from PIL import Image as Images
    from PIL import ImageOps

    left, top, right, bottom = cut
    try:
        with warnings.catch_warnings(action="error", category=Images.DecompressionBombWarning):
            opened = Images.open(io.BytesIO(source) if isinstance(source, bytes) else source, formats=_FORMATS)
        with opened:
            image = ImageOps.exif_transpose(opened)
        width, height = image.size
        return picture_of(image.crop((left * width, top * height, (1 - right) * width, (1 - bottom) * height)))
    except (OSError, ValueError, SyntaxError, ZeroDivisionError, Images.DecompressionBombError, Warning):
        return None


def picture_at(address: str, folder: Path | None) -> Picture | None:
    """Nothing is fetched, and a draft from someone else cannot reach past the project that it is in."""
    if address.startswith("data:"):
        try:
            return picture_in(base64.b64decode(unquote(address.partition(",")[2])))
        except (binascii.Error, ValueError):
            return None
    try:
        parts = urlsplit(address)
        if folder is None or parts.scheme or parts.netloc:
            return None
        root = root_of(folder)
        name = unquote(parts.path).replace("\\", "/")
        # A site serves its `static` or `public` folder at the top, and a vault finds an attachment by its name.
        tops = (root, root / "static", root / "public", root / "attachments")
        files = [(base / name.lstrip("/")).resolve() for base in (folder, *tops)]
        found = next((file for file in files if file.is_relative_to(root) and file.is_file()), None)
    except (OSError, ValueError, RuntimeError):
        return None
    return picture_in(found) if found else None
