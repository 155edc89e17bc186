"""A loopback server that speaks the OpenAI, Anthropic and Google protocols, and answers from each schema."""

import json
import re
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

USUAL = {"needle": 1, "attention": 1, "would_open": True, "halts": True, "sentence": 1, "element": 1}


@dataclass
class Call:
    path: str
    headers: dict
    body: dict
    at: float = field(default_factory=time.monotonic)

    @property
    def text(self):
        """Everything the model is told."""
        parts = [self.body.get(key) for key in ("system", "systemInstruction", "messages", "contents", "input")]
        return "\n".join(_strings(parts))

    @property
    def schema(self):
        body = self.body
        return (
            body.get("response_format", {}).get("json_schema", {}).get("schema")
            or body.get("output_config", {}).get("format", {}).get("schema")
            or body.get("generationConfig", {}).get("responseJsonSchema")
            or body.get("text", {}).get("format", {}).get("schema")
            or {}
        )

    def wants(self, name):
        return name in self.schema.get("properties", {})

    @property
    def reader(self):
        found = re.search(r"You are (\w+), a reader", self.text)
        return found and found[1]

    @property
    def passage(self):
        return int(re.search(r"Passage (\d+) of", self.text)[1]) if self.wants("needle") else None


@dataclass
class Raw:
    """A reply other than a well-formed answer."""

    status: int = 200
    body: object = None
    headers: dict = field(default_factory=dict)
    content: str | None = None
    message: dict = field(default_factory=dict)
    finish: str = "stop"
    prompt_tokens: int | None = None


def _strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _strings([value.get(key) for key in ("content", "text", "parts")])
    elif isinstance(value, list):
        for item in value:
            yield from _strings(item)


def fill(schema, root=None, name=""):
    root = root or schema
    if "$ref" in schema:
        return fill(root["$defs"][schema["$ref"].split("/")[-1]], root, name)
    if name in USUAL:
        return USUAL[name]
    if "anyOf" in schema:
        return fill(schema["anyOf"][0], root, name)
    if "enum" in schema:
        return schema["enum"][0]
    if "properties" in schema:
        return {key: fill(part, root, key) for key, part in schema["properties"].items()}
    words = f"Some {name.replace('_', ' ')} words{'?' if 'question' in name else '.'}"
    return {"boolean": False, "integer": 0, "array": []}.get(str(schema.get("type")), words)


class Server(ThreadingHTTPServer):
    """Set `script` to a function from a Call to fields that override the usual answer, or to a Raw."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, delay=0.0):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.calls = []
        self.script = lambda call: None
        self.delay = delay
        self.tags = None
        """The models that it lists, as Ollama does."""
        self.pages = {}
        """By a path, the JSON that is there, or a function from the request to a Raw."""
        self.tls = None
        self.most_at_once = 0
        self.at_once = 0
        self.lock = threading.Lock()
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.flags = ["--model", "fake", "--base-url", f"{self.address}/v1"]

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """Clients that were killed on purpose leave broken pipes."""

    def asked(self, name):
        return [call for call in self.calls if call.wants(name)]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def do_CONNECT(self):
        self.send_response(200)
        self.end_headers()
        self.request = self.server.tls.wrap_socket(self.connection, server_side=True)
        self.setup()
        self.close_connection = False

    def do_GET(self):
        if self.path == "/api/tags" and self.server.tags is not None:
            self._send(Raw(), {"models": self.server.tags})
        elif self.path in self.server.pages:
            self._send_page({})
        else:
            self.send_error(404)

    def _send_page(self, form):
        page = self.server.pages[self.path]
        raw = page(Call(self.path, self.headers, form)) if callable(page) else Raw(body=page)
        self._send(raw, raw.body)

    def do_POST(self):
        server = self.server
        sent = self.rfile.read(int(self.headers["Content-Length"]))
        if self.path in server.pages:
            self._send_page(dict(parse_qsl(sent.decode())))
            return
        body = json.loads(sent)
        call = Call(self.path, {key.lower(): value for key, value in self.headers.items()}, body)
        with server.lock:
            server.calls.append(call)
            server.at_once += 1
            server.most_at_once = max(server.most_at_once, server.at_once)
        time.sleep(server.delay)
        scripted = server.script(call)
        with server.lock:
            server.at_once -= 1
        raw = scripted if isinstance(scripted, Raw) else Raw()
        content = raw.content
        if content is None:
            content = json.dumps(fill(call.schema) | (scripted if isinstance(scripted, dict) else {}))
        self._send(raw, _wrap(call, content, raw) if raw.body is None else raw.body)

    def _send(self, raw, reply):
        data = reply.encode() if isinstance(reply, str) else json.dumps(reply).encode()
        self.send_response(raw.status)
        for name, value in {"Content-Type": "application/json", "Content-Length": len(data), **raw.headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)


def _wrap(call, content, raw):
    read = raw.prompt_tokens or len(call.text) // 4
    written = len(content) // 4
    if "/messages" in call.path:
        return {
            "id": "msg_1",
            "type": "message",
            "role": "assistant",
            "model": call.body["model"],
            "content": [{"type": "text", "text": content}],
            "stop_reason": "end_turn" if raw.finish == "stop" else raw.finish,
            "usage": {"input_tokens": read, "output_tokens": written},
        }
    if call.path.endswith("/responses"):
        return _response(call, content, {"input_tokens": read, "output_tokens": written})
    if ":generateContent" in call.path:
        return {
            "candidates": [{"content": {"role": "model", "parts": [{"text": content}]}, "finishReason": "STOP"}],
            "usageMetadata": {"promptTokenCount": read, "candidatesTokenCount": written},
        }
    message = {"role": "assistant", "content": content} | raw.message
    return {
        "id": "chatcmpl-1",
        "object": "chat.completion",
        "created": 1,
        "model": call.body["model"],
        "provider": "Loopback",
        "choices": [{"index": 0, "message": message, "finish_reason": raw.finish}],
        "usage": {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written},
    }


def _response(call, content, usage):
    """OpenAI's Responses API, as events if it is asked to stream."""
    text = {"type": "output_text", "text": content, "annotations": []}
    item = {"type": "message", "id": "msg_1", "role": "assistant", "status": "completed", "content": [text]}
    begun = {"id": "resp_1", "object": "response", "created_at": 1, "model": call.body["model"], "output": []}
    whole = begun | {"status": "completed", "output": [item], "usage": usage}
    if not call.body.get("stream"):
        return whole
    events = [
        {"type": "response.created", "response": begun},
        {
            "type": "response.output_text.delta",
            "item_id": "msg_1",
            "output_index": 0,
            "content_index": 0,
            "delta": content,
        },
        {"type": "response.completed", "response": whole},
    ]
    return "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)
