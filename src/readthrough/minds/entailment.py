"""Whether one text implies another: DeBERTa-v3's forward pass in numpy, which spares users a torch install."""

import json
from pathlib import Path

import numpy as np
from gguf.utility import SafetensorsLocal
from numpy.typing import NDArray
from tokenizers import Tokenizer

from .faults import SeatFailed

Array = NDArray[np.float32]
_MOST_TOKENS = 512


class EntailmentModel:
    def __init__(self, folder: Path) -> None:
        self._config = json.loads((folder / "config.json").read_bytes())
        self._tokenizer = Tokenizer.from_file(folder / "tokenizer.json").compile()
        with SafetensorsLocal(folder / "model.safetensors") as tensors:
            self._weights: dict[str, Array] = {
                name.removeprefix("deberta."): np.require(
                    np.asarray(tensor.mmap_bytes()).view(np.float32).reshape(tensor.shape), requirements="A"
                )
                for name, tensor in tensors.items()
                if tensor.dtype == "F32"
            }
        self._positions = self._normed(self._weights["encoder.rel_embeddings.weight"], "encoder.LayerNorm")
        self._projected: dict[str, Array] = {}

    def odds(self, premise: str, claim: str) -> dict[str, float]:
        """Of entailment, contradiction and neutral."""
        ids = list(self._tokenizer.encode((premise, claim), truncation=None).ids)
        if len(ids) > _MOST_TOKENS:
            raise SeatFailed("The text is too long for the entailment model.")
        state = self._normed(self._weights["embeddings.word_embeddings.weight"][ids], "embeddings.LayerNorm")
        buckets = self._buckets(len(ids))
        for number in range(self._config["num_hidden_layers"]):
            layer = f"encoder.layer.{number}"
            attended = self._linear(
                self._attend(state, buckets, f"{layer}.attention.self"), f"{layer}.attention.output.dense"
            )
            state = self._normed(state + attended, f"{layer}.attention.output.LayerNorm")
            inner = _gelu(self._linear(state, f"{layer}.intermediate.dense"))
            state = self._normed(state + self._linear(inner, f"{layer}.output.dense"), f"{layer}.output.LayerNorm")
        odds = _softmax(self._linear(_gelu(self._linear(state[0], "pooler.dense")), "classifier"))
        return {label: float(odds[int(at)]) for at, label in self._config["id2label"].items()}

    def _attend(self, state: Array, buckets: NDArray[np.int64], name: str) -> Array:
        """Attention by content, plus each word's to the other's relative position, and the reverse."""
        query, key, value = (
            self._heads(self._linear(state, f"{name}.{part}_proj")) for part in ("query", "key", "value")
        )
        for part in (f"{name}.query_proj", f"{name}.key_proj"):
            if part not in self._projected:
                self._projected[part] = self._heads(self._linear(self._positions, part)).swapaxes(1, 2)
        to_position = np.take_along_axis(query @ self._projected[f"{name}.key_proj"], buckets[None], 2)
        from_position = np.take_along_axis(key @ self._projected[f"{name}.query_proj"], buckets.T[None], 2).swapaxes(
            1, 2
        )
        scores = (query @ key.swapaxes(1, 2) + to_position + from_position) / (3 * query.shape[2]) ** 0.5
        return (_softmax(scores) @ value).swapaxes(0, 1).reshape(state.shape)

    def _buckets(self, length: int) -> NDArray[np.int64]:
        """Near positions have a bucket each, and far ones share them on a log scale."""
        half = self._config["position_buckets"] // 2
        apart = np.arange(length)[:, None] - np.arange(length)
        far = (
            np.ceil(np.log(np.maximum(abs(apart), half) / half) / np.log((_MOST_TOKENS - 1) / half) * (half - 1)) + half
        )
        buckets: NDArray[np.int64] = np.where(abs(apart) <= half, apart, np.sign(apart) * far).astype(np.int64)
        return np.asarray(np.clip(buckets + 2 * half, 0, 4 * half - 1))

    def _heads(self, values: Array) -> Array:
        return values.reshape(len(values), self._config["num_attention_heads"], -1).swapaxes(0, 1)

    def _linear(self, values: Array, name: str) -> Array:
        return values @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]

    def _normed(self, values: Array, name: str) -> Array:
        centred = values - values.mean(-1, keepdims=True)
        scaled: Array = centred / np.sqrt(centred.var(-1, keepdims=True) + self._config["layer_norm_eps"])
        return scaled * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]


def _gelu(values: Array) -> Array:
    return np.asarray(
        values / 2 * (1 + np.tanh(0.7978846 * (values + 0.044715 * values * values * values))), np.float32
    )


def _softmax(values: Array) -> Array:
    raised = np.exp(values - values.max(-1, keepdims=True))
    return np.asarray(raised / raised.sum(-1, keepdims=True), np.float32)
