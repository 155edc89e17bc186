"""A loopback model hub that serves a tiny model with random weights, in the built-in model's layout."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np

_WIDTH = 64


def _byte_tokens():
    """A byte-level vocabulary shows each unprintable byte as a character past 255."""
    printable = [*range(33, 127), *range(161, 173), *range(174, 256)]
    return [chr(code) for code in printable] + [chr(256 + n) for n in range(256 - len(printable))]


def tiny_model():
    special = ["<|im_start|>", "<|im_end|>"]
    tokens = [*special, *_byte_tokens(), "th"]
    shapes = {"model.embed_tokens.weight": (len(tokens), _WIDTH), "model.norm.weight": (_WIDTH,)}
    for name in ("input_layernorm", "post_attention_layernorm"):
        shapes[f"model.layers.0.{name}.weight"] = (_WIDTH,)
    for name in [f"self_attn.{x}_proj" for x in "qkvo"] + [f"mlp.{x}_proj" for x in ("gate", "up", "down")]:
        shapes[f"model.layers.0.{name}.weight"] = (_WIDTH, _WIDTH)
    chance = np.random.default_rng(0)
    header = {}
    data = b""
    for name, shape in shapes.items():
        bits = (chance.normal(0, 0.3, shape).astype(np.float32).view(np.uint32) >> 16).astype("<u2").tobytes()
        header[name] = {"dtype": "BF16", "shape": shape, "data_offsets": [len(data), len(data) + len(bits)]}
        data += bits
    head = json.dumps(header).encode()
    config = {
        **dict.fromkeys(("hidden_size", "intermediate_size"), _WIDTH),
        **dict.fromkeys(("num_attention_heads", "num_key_value_heads", "num_hidden_layers"), 1),
        "max_position_embeddings": 8192,
        "rope_theta": 1e4,
        "rms_norm_eps": 1e-5,
        "vocab_size": len(tokens),
        "bos_token_id": 0,
        "eos_token_id": 1,
    }
    tokenizer = {
        "model": {"vocab": {token: at for at, token in enumerate(tokens)}, "merges": ["t h"]},
        "added_tokens": [{"content": token} for token in special],
    }
    chat = "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}"
    chat += "<|im_start|>assistant\n"
    return {
        "config.json": json.dumps(config).encode(),
        "tokenizer.json": json.dumps(tokenizer).encode(),
        "tokenizer_config.json": json.dumps({"chat_template": chat}).encode(),
        "model.safetensors": len(head).to_bytes(8, "little") + head + data,
    }


class Hub(ThreadingHTTPServer):
    """`cut_at` drops the connection that far into the weights, once. `damaged` sends wrong bytes."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files = tiny_model()
        self.requests = []
        self.commit = "a" * 40
        self.revisions = []
        self.cut_at = None
        self.damaged = False
        self.address = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_HEAD(self):
        self.send_response(200)
        self.send_header("X-Repo-Commit", self.server.commit)
        self.end_headers()

    def do_GET(self):
        hub = self.server
        hub.revisions.append(self.path.split("/")[4])
        name = self.path.rpartition("/")[2]
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        hub.requests.append((name, start))
        if name not in hub.files:
            self.send_error(404)
            return
        data = hub.files[name][start:]
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(data)))
        self.send_header("X-Linked-Etag", f'"{hashlib.sha256(hub.files[name]).hexdigest()}"')
        self.end_headers()
        if name == "model.safetensors":
            data = (data[::-1] if hub.damaged else data)[: hub.cut_at]
            hub.cut_at = None
        self.wfile.write(data)
