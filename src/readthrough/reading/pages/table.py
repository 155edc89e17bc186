"""Many readings as one page."""

import os
from pathlib import Path
from urllib.parse import quote

from ...pages.render import render_page
from ..table import Table


def table_page(table: Table) -> str:
    def link(page: str) -> str:
        """Relative, so that it stays good when the folder is moved."""
        here = Path(table.page or "").parent
        if Path(page).drive != here.drive:
            return Path(page).as_uri()
        return quote(Path(os.path.relpath(page, here)).as_posix(), errors="surrogateescape")

    return render_page("reading/pages/table.html.j2", ["pages/sorting.js"], table=table, link=link)
