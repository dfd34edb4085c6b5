"""A sentence model in ONNX form, with its vectors stored."""

import base64
import hashlib
import os
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ssi.language.bert import write_onnx
from ssi.support.cache import Store, text_key
from ssi.support.downloads import Downloader, Host
from ssi.support.errors import InputError
from ssi.support.files import read_bytes, whole_file
from ssi.support.home import default_home

_NAMES = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_WEIGHTS = "model.safetensors"
_HUB = Host("HF_ENDPOINT", "https://huggingface.co")
_MOST_TOKENS = 512
WITHOUT = "`--without gloss-similarity` does without it"

Vectors = NDArray[np.float32]
"""Two of unit length: an excerpt's marked part, and all of it."""


class Excerpt(NamedTuple):
    text: str
    start: int
    end: int


class PinnedModel(NamedTuple):
    """A model on the Hugging Face hub."""

    repository: str
    revision: str
    files: Mapping[str, str]
    """Each file's SHA-256, by its path."""

    @property
    def digest(self) -> str:
        return _digest(self.files.values())

    def fetch(self, downloader: Downloader) -> Path:
        """The model's folder. Weights that are not in ONNX form are converted, and then deleted."""
        folder = downloader.folder / self.repository.rpartition("/")[2]
        converted = folder / "model.onnx"
        for name, sha256 in self.files.items():
            if name == _WEIGHTS and converted.is_file():
                continue
            path = f"{self.repository}/resolve/{self.revision}/{name}"
            fetched = downloader.fetch(_HUB, path, sha256, f"{folder.name}/{name}")
            if name == _WEIGHTS:
                with whole_file(converted) as draft:
                    write_onnx(fetched, draft)
                fetched.unlink(missing_ok=True)
        return folder


class SentenceModel:
    def __init__(self, folder: Path, cache_folder: Path | None = None) -> None:
        self.file = next((folder / name for name in _NAMES if (folder / name).is_file()), folder)
        self.tokenizer_file = folder / "tokenizer.json"
        if not (self.file.is_file() and self.tokenizer_file.is_file()):
            raise InputError(f"{folder}: a model needs model.onnx and tokenizer.json; {WITHOUT}")
        parts = self.file, self.tokenizer_file
        self.digest = _digest(hashlib.sha256(read_bytes(part)).hexdigest() for part in parts)
        self.name = f"{folder.resolve().name}:{self.digest}"
        self._store = Store(cache_folder, "vectors", self.digest)
        self._prepared = Store(default_home() / "prepared", "vectors", self.digest)
        """Of lexicons' entries. They hold no text of the user's, and outlive the cache."""
        self._loading = threading.Lock()
        self._loaded = cache(self._load)

    def embed(
        self, excerpts: Iterable[Excerpt], prepare: bool = False
    ) -> Callable[[], dict[Excerpt, Vectors]]:
        """Start on the vectors. The function returned waits for them."""
        keys = {excerpt: text_key(repr(tuple(excerpt))) for excerpt in excerpts}
        store = self._prepared if prepare else self._store
        stored = self._prepared.get(keys.values())
        stored |= self._store.get([key for key in keys.values() if key not in stored])
        by_text = defaultdict(list)
        for excerpt, key in keys.items():
            if key not in stored:
                by_text[excerpt.text].append(excerpt)
        computing = _workers().map(self._read, by_text.values())

        def wait() -> dict[Excerpt, Vectors]:
            fresh = {
                keys[excerpt]: packed for done in computing for excerpt, packed in done.items()
            }
            stored.update(fresh)
            store.put(stored if prepare else fresh)
            return {excerpt: _unpacked(stored[key]) for excerpt, key in keys.items()}

        return wait

    def _read(self, excerpts: list[Excerpt]) -> dict[Excerpt, str]:
        """One text at a time: a quantised model's output depends on what shares its batch."""
        with self._loading:
            tokenizer, session, inputs = self._loaded()
        tokens = tokenizer.encode(excerpts[0].text)
        ids, offsets = np.array([tokens.ids], dtype=np.int64), np.array(tokens.offsets)
        feed = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        states = session.run(None, {name: feed[name] for name in inputs})[0][0]
        packed = {}
        for excerpt in excerpts:
            marked = (offsets[:, 1] > excerpt.start) & (offsets[:, 0] < excerpt.end)
            sums = np.stack([(states[marked] if marked.any() else states).sum(0), states.sum(0)])
            unit = sums / np.linalg.norm(sums, axis=1, keepdims=True)
            packed[excerpt] = base64.b64encode(unit.astype(np.float16).tobytes()).decode()
        return packed

    def _load(self) -> tuple[Any, Any, list[str]]:
        import onnxruntime
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_cpu_mem_arena = False  # it would keep what the longest sentence needed
        try:
            tokenizer = Tokenizer.from_file(str(self.tokenizer_file))
            session = onnxruntime.InferenceSession(self.file, options, ["CPUExecutionProvider"])
        except Exception as error:  # both libraries raise bare exceptions
            raise InputError(f"{self.file}: cannot load the model ({error}); {WITHOUT}") from error
        tokenizer.no_padding()
        tokenizer.enable_truncation(_MOST_TOKENS)
        if len(session.get_outputs()[0].shape) != 3:
            raise InputError(f"{self.file}: the first output must be a vector a token; {WITHOUT}")
        return tokenizer, session, [given.name for given in session.get_inputs()]


def _digest(of_files: Iterable[str]) -> str:
    return hashlib.sha256(" ".join(sorted(of_files)).encode()).hexdigest()[:12]


def _unpacked(packed: str) -> Vectors:
    return np.frombuffer(base64.b64decode(packed), np.float16).astype(np.float32).reshape(2, -1)


@cache
def _workers() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(min(8, os.cpu_count() or 1))
