"""The desk as the real command serves it, and what a user does there."""

import shutil
import signal
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

HOSTILE = "<img src=x onerror=alert(1)>"
expect.set_options(timeout=30_000)


class Desk:
    def __init__(self, *flags):
        command = [sys.executable, "-m", "readthrough", "open", *flags]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        self.address = self.process.stdout.readline().strip()
        self.parts = urlsplit(self.address)

    def to(self, path):
        return self.parts._replace(path=path).geturl()

    def close(self, blow=signal.SIGINT):
        self.process.send_signal(blow)
        assert "Traceback" not in self.process.communicate(timeout=30)[1]


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).click()


def begin(page, desk, job, draft="draft.md"):
    page.goto(desk.address)
    page.get_by_label("Or take one from the folder").select_option(draft)
    page.locator(f"[name=job][value={job}]").check()
    press(page, "Start")


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return Path(shutil.copy(download.value.path(), Path("..") / download.value.suggested_filename))


def assert_accessible(page):
    found = Axe().run(page).response["violations"]
    serious = [one for one in found if one["impact"] in ("serious", "critical")]
    assert [(one["id"], one["nodes"][0]["html"][:200]) for one in serious] == [], page.url
