"""A keyring in a file, which commands in other processes can reach too. It has Windows' limit on length."""

import json
import os
from pathlib import Path

from keyring.backend import KeyringBackend


def path():
    return Path(os.environ["KEYRING_FOR_TESTS"])


def entries():
    return json.loads(path().read_text()) if path().exists() else {}


class FileKeyring(KeyringBackend):
    priority = 0.5

    def get_password(self, service, username):
        return entries().get(f"{service}:{username}")

    def set_password(self, service, username, password):
        assert len(password) <= 1280
        path().write_text(json.dumps(entries() | {f"{service}:{username}": password}))

    def delete_password(self, service, username):
        left = entries()
        del left[f"{service}:{username}"]
        path().write_text(json.dumps(left))
