"""A sentence model in ONNX form, with its vectors stored."""

import hashlib
import os
import threading
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from cachetools import LRUCache, cached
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
"""The multilingual model specifies 128, but that is no more accurate, and can cut the word off."""
_RECENT_BYTES = 50_000_000
"""For the texts last read, so that another word of the same sentence needs no second reading."""
WITHOUT = "`--without gloss-similarity` does without it"

Vectors = NDArray[np.float16]
"""Two of unit length: an excerpt's marked part, and all of it. Widen them before any arithmetic."""


class Excerpt(NamedTuple):
    text: str
    start: int
    end: int


class _Read(NamedTuple):
    """A text as the model has read it: for each token, its place in the text and its vector."""

    offsets: list[tuple[int, int]]
    states: NDArray[np.float16]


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
        self._store = Store(cache_folder, "half floats", self.digest)
        self._prepared = Store(default_home() / "prepared", "half floats", self.digest)
        """Of lexicons' entries. They hold no text of the user's, and outlive the cache."""
        self._loading = threading.Lock()
        self._loaded = cache(self._load)
        recent = LRUCache[str, _Read](_RECENT_BYTES, lambda read: read.states.nbytes)
        self._recently_read = cached(recent, str, threading.Lock())(self._read)

    def embed(
        self, excerpts: Iterable[Excerpt], prepare: bool = False
    ) -> Callable[[], dict[Excerpt, Vectors]]:
        """Start on the vectors. The function returned waits for them."""
        keys = {text_key(repr(tuple(excerpt))): excerpt for excerpt in set(excerpts)}
        found = _stored(self._prepared, keys)
        unprepared = keys.keys() - found.keys()
        found |= _stored(self._store, unprepared)
        by_text = defaultdict(list)
        for key in sorted(keys.keys() - found.keys()):
            by_text[keys[key].text].append(key)
        read = self._read if prepare else self._recently_read

        def pooled(text: str) -> Vectors:
            return _pooled(read(text), [keys[key] for key in by_text[text]])

        reading = [(own, _workers().submit(pooled, text)) for text, own in by_text.items()]

        def wait() -> dict[Excerpt, Vectors]:
            fresh = [key for own, _ in reading for key in own]
            for own, vectors in reading:
                found.update(zip(own, vectors.result(), strict=True))
            store, new = (self._prepared, list(unprepared)) if prepare else (self._store, fresh)
            if store.path:
                store.put_bytes({key: found[key].data for key in new})
            return {excerpt: found[key] for key, excerpt in keys.items()}

        return wait

    def _read(self, text: str) -> _Read:
        """One text at a time: a quantised model's output depends on what shares its batch."""
        with self._loading:
            tokenizer, session, inputs = self._loaded()
        tokens = tokenizer.encode(text)
        ids = np.array([tokens.ids], dtype=np.int64)
        feed = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        states = session.run(None, {name: feed[name] for name in inputs})[0][0]
        return _Read(tokens.offsets, states.astype(np.float16))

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


def _pooled(read: _Read, excerpts: list[Excerpt]) -> Vectors:
    """Each excerpt's two vectors, from the sum of its marked tokens' and that of all the tokens'."""
    running = np.zeros((len(read.states) + 1, read.states.shape[1]), np.float32)
    running[1:] = read.states
    np.cumsum(running, axis=0, out=running)
    whole, spans = (0, len(read.states)), []
    for _, start, end in excerpts:
        marked = [k for k, (a, b) in enumerate(read.offsets) if b > start and a < end]
        spans.append([(marked[0], marked[-1] + 1) if marked else whole, whole])
    bounds = np.array(spans)
    sums: NDArray[np.float32] = running[bounds[..., 1]] - running[bounds[..., 0]]
    sums /= np.linalg.norm(sums, axis=2, keepdims=True)
    return sums.astype(np.float16)


def _stored(store: Store, keys: Collection[int]) -> dict[int, Vectors]:
    found, joined = store.get_bytes(keys)
    rows = np.frombuffer(joined, np.float16).reshape(len(found), 2, -1) if found else ()
    return dict(zip(found, rows, strict=True))


@cache
def _workers() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(min(8, os.cpu_count() or 1))
