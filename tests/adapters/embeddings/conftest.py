import json

import numpy as np
import pytest
from safetensors.numpy import save_file

from adapters.embeddings.conversion import convert
from adapters.embeddings.models import EMBEDDER, RERANKER
from domain.retrieval.embeddings import DIMENSIONS

PIECES = ["<s>", "<pad>", "</s>", "<unk>", "▁", *"abcdefghijklmnopqrstuvwxyz"]


@pytest.fixture
def toy_models_dir(tmp_path):
    """A cache folder with two models of one random layer. They run as the real ones do, and need no download."""
    chance, square = np.random.default_rng(0), (DIMENSIONS, DIMENSIONS)
    rows = {"word": len(PIECES), "position": 256, "token_type": 1}
    shapes = {f"embeddings.{kind}_embeddings": (count, DIMENSIONS) for kind, count in rows.items()}
    shapes["embeddings.LayerNorm"] = (DIMENSIONS,)
    for part in ("query", "key", "value"):
        shapes[f"encoder.layer.0.attention.self.{part}"] = square
    for part in ("attention.output", "intermediate", "output"):
        shapes[f"encoder.layer.0.{part}.dense"] = square
        shapes[f"encoder.layer.0.{part}.LayerNorm"] = (DIMENSIONS,)
    head = {"classifier.dense": square, "classifier.out_proj": (1, DIMENSIONS)}
    tokenizer = {
        "model": {"vocab": [[piece, -1] for piece in PIECES], "unk_id": 3},
        "added_tokens": [{"id": id} for id in range(4)],
        "normalizer": {"precompiled_charsmap": ""},
    }
    for model, own in ((EMBEDDER, shapes), (RERANKER, shapes | head)):
        (folder := model.folder(tmp_path)).mkdir(parents=True)
        weights = {f"{name}.weight": chance.normal(0, 0.1, shape).astype(np.float32) for name, shape in own.items()}
        weights |= {f"{name}.bias": np.zeros(shape[0], np.float32) for name, shape in own.items()}
        save_file(weights, folder / "model.safetensors")
        config = {"model_type": "bert", "layer_norm_eps": 1e-12, "num_hidden_layers": 1, "num_attention_heads": 12}
        (folder / "config.json").write_text(json.dumps(config))
        (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
        convert(folder, folder / "model.onnx")
    return tmp_path
