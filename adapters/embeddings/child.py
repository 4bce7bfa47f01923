"""Runs the models in a process of their own: one JSON line in, one out, until its parent goes."""

import base64
import json
import os
import sys
from functools import cache
from pathlib import Path
from threading import Lock

import numpy as np

from adapters.embeddings.inference import Network
from adapters.embeddings.models import EMBEDDER, RERANKER, Model
from adapters.embeddings.record_file import RecordFile, pack
from domain.retrieval.embeddings import Embedding, vector_of


def serve(cache_dir: Path) -> None:
    load, loading = cache(lambda model: Network(model, cache_dir)), Lock()

    def network(model: Model) -> Network:
        with loading:
            return load(model)

    def record(text: str) -> bytes:
        return pack(Embedding.of(network(EMBEDDER).tokens(text)))

    remembered = RecordFile(EMBEDDER.folder(cache_dir) / "vectors.bin", record)

    def answer(task: str, texts: list[str], question: str = "") -> list[bytes]:
        if task == "fetch":
            from adapters.embeddings.download import fetch

            for model in (EMBEDDER, RERANKER):
                fetch(model, cache_dir)
            return []
        if task == "judge":
            return [np.float32(network(RERANKER).logit(question, text)).tobytes() for text in texts]
        if task == "remember":
            is_writable = os.access(EMBEDDER.folder(cache_dir), os.W_OK)
            return remembered.records(texts) if is_writable else list(map(record, texts))
        tokens = map(network(EMBEDDER).tokens, texts)
        return [(each if task == "tokens" else vector_of(each)).tobytes() for each in tokens]

    for line in sys.stdin:
        reply: dict[str, object]
        try:
            reply = {"parts": [base64.b64encode(part).decode() for part in answer(**json.loads(line))]}
        except Exception as error:
            reply = {"failure": str(error).partition("\n")[0]}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    os.nice(int(sys.argv[2]))
    serve(Path(sys.argv[1]))
