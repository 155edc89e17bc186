"""The command, in a real terminal."""

import os
import select
import signal
import subprocess
import sys

import pytest

pty = pytest.importorskip("pty")


class Session:
    def __init__(self, *arguments):
        self.screen = ""
        self._keyboard, theirs = pty.openpty()
        self._process = subprocess.Popen(
            [sys.executable, "-m", "readthrough", *map(str, arguments), "--no-open"],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=os.environ | {"TERM": "xterm"},
        )
        os.close(theirs)

    def expect(self, text, reply=None):
        while text not in self.screen:
            assert select.select([self._keyboard], [], [], 60)[0], self.screen
            self.screen += os.read(self._keyboard, 65536).decode(errors="ignore")
        before, _, self.screen = self.screen.partition(text)
        if reply is not None:
            os.write(self._keyboard, f"{reply}\n".encode())
        return before

    def finish(self, text=None):
        if text:
            self.expect(text)
        code = self._process.wait(60)
        os.close(self._keyboard)
        return code

    def kill(self, blow=signal.SIGKILL):
        self._process.send_signal(blow)
        os.close(self._keyboard)
        self._process.wait(60)
