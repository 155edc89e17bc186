"""Who may speak to the desk. Any web page can send requests to a loopback port, so each one is checked."""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..formats.parts.limits import MOST_BYTES

_FORM_BYTES = 100_000
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    # The token is in every address. "no-referrer" would hide it too, but makes a form's Origin "null".
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guard:
    """The token is not kept in a cookie, since a browser sends those to every port of a host."""

    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self._app = app
        self._token = token.encode()
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in _HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        refusal = self._refusal(Request(scope))
        await (PlainTextResponse(*refusal) if refusal else self._app)(scope, receive, with_headers)

    def _refusal(self, request: Request) -> tuple[str, int] | None:
        host = request.headers.get("host")
        if host not in self._hosts or request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return "The desk answers only its own pages.", 403
        if not secrets.compare_digest(request.query_params.get("token", "").encode(), self._token):
            return "Use the whole address that `readthrough open` printed. It is new each time.", 403
        if "transfer-encoding" in request.headers:
            return "An upload has to give its length.", 411
        if int(request.headers.get("content-length", 0)) > MOST_BYTES + _FORM_BYTES:
            return f"That is over the limit of {MOST_BYTES // 1_000_000} MB.", 413
        return None
