"""A BERT encoder's published weights, written as an ONNX model with 8-bit weights.

This lets a model that is published only for PyTorch run without it, at a quarter of its size.
"""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

_HEAD_SIZE = 32
"""Of each attention head, in the MiniLM family."""


def write_onnx(safetensors: Path, target: Path) -> None:
    """Its input is one text's token ids, and its output a vector for each token."""
    import onnx
    from safetensors.numpy import load_file

    given = load_file(safetensors)
    arrays: dict[str, NDArray[Any]] = {"zero": np.array([0])}
    steps: list[Any] = []

    def step(operator: str, *inputs: str, domain: str = "", **attributes: Any) -> str:
        output = f"step{len(steps)}"
        steps.append(onnx.helper.make_node(operator, inputs, [output], domain=domain, **attributes))
        return output

    def stored(name: str, array: NDArray[Any] | None = None) -> str:
        arrays[name] = given[name] if array is None else array
        return name

    def linear(states: str, name: str) -> str:
        # Seven bits, since products of eight overflow on processors that lack VNNI.
        rows, scales = _quantised(given[f"{name}.weight"], 63)
        weights = stored(f"{name}.weight", rows.T), stored(f"{name}.scale", scales.ravel())
        inputs = states, *weights, "", stored(f"{name}.bias")
        return step("DynamicQuantizeMatMul", *inputs, domain="com.microsoft")

    def normalised(states: str, added: str, name: str) -> str:
        weights = stored(f"{name}.LayerNorm.weight"), stored(f"{name}.LayerNorm.bias")
        return step("LayerNormalization", step("Add", states, added), *weights, epsilon=1e-12)

    rows, scales = _quantised(given["embeddings.word_embeddings.weight"], 127)
    words = step("Cast", step("Gather", stored("words", rows), "input_ids"), to=1)
    words = step("Mul", words, step("Gather", stored("scales", scales), "input_ids"))
    segment = given["embeddings.token_type_embeddings.weight"][0]
    places = stored("places", given["embeddings.position_embeddings.weight"] + segment)
    places = step("Slice", places, "zero", step("Shape", "input_ids", start=1))
    states = normalised(words, places, "embeddings")
    for number in range(sum(name.endswith("query.weight") for name in given)):
        layer = f"encoder.layer.{number}"
        parts = [linear(states, f"{layer}.attention.self.{p}") for p in ("query", "key", "value")]
        heads = rows.shape[1] // _HEAD_SIZE
        attended = step("MultiHeadAttention", *parts, domain="com.microsoft", num_heads=heads)
        attended = linear(attended, f"{layer}.attention.output.dense")
        states = normalised(states, attended, f"{layer}.attention.output")
        wide = step("Gelu", linear(states, f"{layer}.intermediate.dense"), domain="com.microsoft")
        states = normalised(states, linear(wide, f"{layer}.output.dense"), f"{layer}.output")

    described = onnx.helper.make_tensor_value_info
    graph = onnx.helper.make_graph(
        steps,
        "bert",
        [described("input_ids", onnx.TensorProto.INT64, [1, "tokens"])],
        [described(states, onnx.TensorProto.FLOAT, [1, "tokens", rows.shape[1]])],
        [onnx.numpy_helper.from_array(array, name) for name, array in arrays.items()],
    )
    versions = [onnx.helper.make_opsetid("", 17), onnx.helper.make_opsetid("com.microsoft", 1)]
    model = onnx.helper.make_model(graph, opset_imports=versions, ir_version=8)
    target.write_bytes(model.SerializeToString())


def _quantised(matrix: NDArray[Any], most: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Whole numbers up to `most`, and each row's scale."""
    scales = np.maximum(matrix.max(1, keepdims=True), -matrix.min(1, keepdims=True)) / most
    return np.rint(matrix / scales).astype(np.int8), scales
