"""Turns a BERT's published weights into an 8-bit ONNX graph: a quarter of the size, and it needs no PyTorch.

The graph takes one text at a time. So there is no padding, and a text's result never depends on its neighbours.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import load_file

FUSED = "com.microsoft"  # ONNX Runtime's own operators
WEIGHT_STEPS = 63  # not 127, which overflows the sums on processors without VNNI


def convert(published: Path, target: Path) -> None:
    """An embedding model gives a vector for each token, and a cross-encoder its logit."""
    config = json.loads((published / "config.json").read_text())
    weights = {
        name.removeprefix("roberta."): array for name, array in load_file(published / "model.safetensors").items()
    }
    graph = _Graph(weights, config["layer_norm_eps"])

    first_position = config["pad_token_id"] + 1 if config["model_type"] == "xlm-roberta" else 0
    places = weights["embeddings.position_embeddings.weight"][first_position:]
    places = places + weights["embeddings.token_type_embeddings.weight"][0]
    words = graph.look_up(weights["embeddings.word_embeddings.weight"], "tokens")
    state = graph.normalise(words, graph.op("Gather", places, "positions"), "embeddings.LayerNorm")

    for layer in (f"encoder.layer.{number}" for number in range(config["num_hidden_layers"])):
        views = [graph.dense(state, f"{layer}.attention.self.{view}") for view in ("query", "key", "value")]
        attended = graph.op("MultiHeadAttention", *views, domain=FUSED, num_heads=config["num_attention_heads"])
        attended = graph.dense(attended, f"{layer}.attention.output.dense")
        state = graph.normalise(attended, state, f"{layer}.attention.output.LayerNorm")
        wide = graph.op("Gelu", graph.dense(state, f"{layer}.intermediate.dense"), domain=FUSED)
        state = graph.normalise(graph.dense(wide, f"{layer}.output.dense"), state, f"{layer}.output.LayerNorm")

    if "classifier.dense.weight" in weights:
        first = graph.op("Gather", state, np.array(0), axis=1)
        state = graph.dense(graph.op("Tanh", graph.dense(first, "classifier.dense")), "classifier.out_proj")
    onnx.save(graph.model(state), target)


class _Graph:
    def __init__(self, weights: dict[str, NDArray[Any]], epsilon: float) -> None:
        self._weights = weights
        self._epsilon = epsilon
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def op(self, kind: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        self._nodes.append(helper.make_node(kind, names, [f"node{len(self._nodes)}"], **attributes))
        return str(self._nodes[-1].output[0])

    def dense(self, state: str, name: str) -> str:
        steps, scales = _quantised(self._weights[f"{name}.weight"], WEIGHT_STEPS)
        bias = self._weights[f"{name}.bias"]
        return self.op("DynamicQuantizeMatMul", state, steps.T, scales[:, 0], "", bias, domain=FUSED)

    def normalise(self, state: str, skipped: str, name: str) -> str:
        gain, bias = self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
        return self.op("LayerNormalization", self.op("Add", state, skipped), gain, bias, epsilon=self._epsilon)

    def look_up(self, table: NDArray[Any], rows: str) -> str:
        steps, scales = _quantised(table, 127)
        found = self.op("Cast", self.op("Gather", steps, rows), to=TensorProto.FLOAT)
        return self.op("Mul", found, self.op("Gather", scales, rows))

    def model(self, result: str) -> onnx.ModelProto:
        inputs = [helper.make_tensor_value_info(name, TensorProto.INT64, [1, "n"]) for name in ("tokens", "positions")]
        output = helper.make_tensor_value_info(result, TensorProto.FLOAT, None)
        graph = helper.make_graph(self._nodes, "bert", inputs, [output], self._constants)
        operators = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
        return helper.make_model(graph, opset_imports=operators, ir_version=8)

    def _constant(self, array: NDArray[Any]) -> str:
        self._constants.append(numpy_helper.from_array(array, f"constant{len(self._constants)}"))
        return str(self._constants[-1].name)


def _quantised(rows: NDArray[Any], most: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    scales = np.maximum(np.abs(rows).max(axis=1, keepdims=True), 1e-12) / most
    steps = rows / scales
    return np.rint(steps, out=steps).astype(np.int8), scales.astype(np.float32)
