import json
import os
import shutil
import signal
import socket
import ssl
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import keyring
import pytest
import trustme
from hypothesis import HealthCheck, settings

from readthrough.cli.app import main

from .desk import Desk
from .drafts import draft_of
from .server import Server, fill

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=150, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# A shell's background job ignores Ctrl-C, and so would the commands that the tests send it to.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--fuzz", type=int, default=60, help="How many damaged inputs to try on each parser.")
    parser.addoption("--every-write", action="store_true", help="strike each job at every write, and not at a few")
    parser.addoption("--models", type=Path, help="a folder for the built-in models, which are fetched if not there")


@pytest.fixture(scope="session")
def nowhere():
    """A port of our own at which nothing answers."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, nowhere):
    """Every test gets a throwaway home and working folder, and none of the user's keys."""
    for name in list(os.environ):
        if name.startswith("READTHROUGH_") or name.endswith(("_API_KEY", "_BASE_URL", "_TOKEN")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("READTHROUGH_HOME", str(tmp_path / "home"))
    # A test that reaches for the built-in model by mistake must fail, not download it.
    monkeypatch.setenv("HF_ENDPOINT", "not-a-hub")
    monkeypatch.setenv("OLLAMA_HOST", nowhere)
    monkeypatch.setenv("LMSTUDIO_BASE_URL", nowhere)
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    keyring.core.init_backend()
    (tmp_path / "drafts").mkdir()
    (tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "tmp"))
    monkeypatch.setattr(tempfile, "tempdir", None)
    monkeypatch.chdir(tmp_path / "drafts")
    return tmp_path / "drafts"


@pytest.fixture
def server():
    with Server() as server:
        yield server


@pytest.fixture
def internet(server, monkeypatch, tmp_path):
    """The loopback server stands in for the hosted services, as a proxy that answers for them itself."""
    authority = trustme.CA()
    server.tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    hosts = ("api.openai.com", "auth.openai.com", "openrouter.ai", "api.deepseek.com", "ours.openai.azure.com")
    authority.issue_cert(*hosts).configure_cert(server.tls)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    for variable in ("HTTPS_PROXY", "https_proxy"):
        monkeypatch.setenv(variable, server.address)
    return server


@pytest.fixture
def with_keyring(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("KEYRING_FOR_TESTS", str(tmp_path_factory.mktemp("keyring") / "entries.json"))
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "tests.file_keyring.FileKeyring")
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent.parent), prepend=os.pathsep)
    keyring.core.init_backend()


@pytest.fixture
def draft(folder):
    (folder / "draft.md").write_text(draft_of(6))
    return Path("draft.md")


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.out, self.err
        return json.loads(self.out)

    @property
    def last_error(self):
        return self.err.strip().splitlines()[-1]


@pytest.fixture
def command(capsys):
    """The real command line, in this process."""

    def run(*arguments):
        code = main([str(argument) for argument in arguments])
        return Outcome(code, *capsys.readouterr())

    return run


@pytest.fixture
def read(command, server, draft):
    """Read the draft on the fake server, and give the JSON."""

    def run(*arguments, source=draft):
        outcome = command("read", source, *server.flags, "--json", *arguments)
        assert outcome.code == 0, outcome.err
        return outcome.json

    return run


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if chromium is None and not os.environ.get("CI"):
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium)
        yield launched
        launched.close()


@pytest.fixture
def tab(browser):
    """A browser tab that fails the test on any script error or request beyond the file itself."""
    context = browser.new_context()
    page = context.new_page()
    trouble = []
    page.on("pageerror", lambda error: trouble.append(str(error)))
    page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
    page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
    page.on("request", lambda sent: sent.url.startswith(("file:", "data:", "blob:")) or trouble.append(sent.url))
    yield page
    context.close()
    assert trouble == []


@pytest.fixture(scope="session")
def office(tmp_path_factory):
    """Convert a file with LibreOffice."""
    if not shutil.which("soffice") and not os.environ.get("CI"):
        pytest.skip("LibreOffice is not on the PATH")
    profile = f"-env:UserInstallation={tmp_path_factory.mktemp('office').as_uri()}"

    def convert(path, kind, *flags):
        command = ["soffice", profile, "--headless", *flags, "--convert-to", kind, "--outdir", path.parent, path]
        subprocess.run(command, check=True, capture_output=True)
        return path.with_suffix(f".{kind}")

    return convert


@pytest.fixture
def play(command):
    """Play every seat of a waiting run, as agents would, and give the last outcome."""

    def run(outcome, script=lambda seat, brief: {}):
        while outcome.code == 3 and not outcome.json["prompt"]:
            for waiting in outcome.json["waiting"]:
                now = command("seat", waiting["token"], "--json").json
                while not now["done"]:
                    answer = json.dumps(fill(now["schema"]) | (script(waiting["seat"], now["brief"]) or {}))
                    now = command("seat", waiting["token"], "--turn", now["turn"], "--answer", answer, "--json").json
            outcome = command("resume", outcome.json["run"], "--json")
        return outcome

    return run


@pytest.fixture
def open_desk(server):
    opened = []

    def start(*flags):
        opened.append(Desk(*(flags or (*server.flags, "--yes"))))
        return opened[-1]

    yield start
    for desk in opened:
        if desk.process.returncode is None:
            desk.close()


@pytest.fixture
def page(browser):
    """A tab that fails the test on a script error, a breach of the content policy or a request elsewhere."""
    context = browser.new_context()
    page = context.new_page()
    trouble = []
    page.on("pageerror", lambda error: trouble.append(str(error)))
    page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
    page.on("console", lambda message: "Content Security" in message.text and trouble.append(message.text))
    page.on("request", lambda sent: sent.url.startswith(("http://127.0.0.1:", "data:")) or trouble.append(sent.url))
    yield page
    context.close()
    assert trouble == []
