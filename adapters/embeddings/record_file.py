import fcntl
import hashlib
import os
import struct
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from domain.retrieval.embeddings import DIMENSIONS, Embedding

THREADS = min(4, os.cpu_count() or 1)

_HEAD = struct.Struct("<16sH")  # a text's hash, and the length of its record


def pack(embedding: Embedding) -> bytes:
    return embedding.vector.astype("<f2").tobytes() + embedding.signs


def unpack(record: bytes) -> Embedding:
    return Embedding(np.frombuffer(record, "<f2", DIMENSIONS).astype(np.float32), record[2 * DIMENSIONS :])


class RecordFile:
    """Records by the hash of their text, in a file that only grows. Processes take turns, so none repeats another."""

    def __init__(self, path: Path, compute: Callable[[str], bytes]) -> None:
        self._path = path
        self._compute = compute
        self._known: dict[bytes, bytes] = {}
        self._read_up_to = 0

    def records(self, texts: Sequence[str]) -> list[bytes]:
        keys = [hashlib.blake2b(text.encode(), digest_size=16).digest() for text in texts]
        with self._path.open("a+b") as file, ThreadPoolExecutor(THREADS) as threads:
            fcntl.flock(file, fcntl.LOCK_EX)
            file.seek(self._read_up_to)
            while len(head := file.read(_HEAD.size)) == _HEAD.size:
                key, length = _HEAD.unpack(head)
                if len(record := file.read(length)) < length:
                    break
                self._known[key], self._read_up_to = record, file.tell()
            if head:  # cut short by a crash
                file.truncate(self._read_up_to)
            new = {key: text for key, text in zip(keys, texts, strict=True) if key not in self._known}
            for key, record in zip(new, threads.map(self._compute, new.values()), strict=True):
                self._known[key] = record
                file.write(_HEAD.pack(key, len(record)) + record)
        return [self._known[key] for key in keys]
