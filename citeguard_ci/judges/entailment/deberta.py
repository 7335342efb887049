"""Assembles DeBERTa-v3's classifier as an ONNX graph: one pair's token ids in, probabilities out.

There is no batch and so no padding or mask: on a CPU a batch gains little, and padding costs.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from onnx import ModelProto, TensorProto
from safetensors import safe_open

from citeguard_ci.judges.entailment.architecture import MAX_TOKENS, Architecture, read_architecture
from citeguard_ci.judges.entailment.graph_writer import RUNTIME_DOMAIN, Array, GraphWriter
from citeguard_ci.judges.entailment.layout import GRAPH, WEIGHTS

_EMBEDDING_ROWS_AT_ONCE = 8192


def write_graph(source: Path, target: Path, block_size: int) -> None:
    with (target / WEIGHTS).open("wb") as weights_file:
        checkpoint = _Checkpoint(source / "model.safetensors")
        graph = GraphWriter(weights_file, block_size)
        model = _Assembler(read_architecture(source), checkpoint, graph).assemble()
    (target / GRAPH).write_bytes(model.SerializeToString())


class _Checkpoint:
    """Reopens the file for each read, which releases the mapped pages of the one before."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def shape(self, name: str) -> list[int]:
        with safe_open(self._path, "numpy") as file:
            return list(file.get_slice(name).get_shape())

    def read(self, name: str, rows: slice = slice(None)) -> Array:
        with safe_open(self._path, "numpy") as file:
            return np.asarray(file.get_slice(name)[rows], np.float32)

    def weight_and_bias(self, module: str) -> tuple[Array, Array]:
        return self.read(f"{module}.weight"), self.read(f"{module}.bias")


class _Positions(NamedTuple):
    """The range of position buckets that an input uses, and where each query and key pair looks in it."""

    start: str
    end: str
    by_query: str
    by_key: str


def _bucket_table(architecture: Architecture) -> Array:
    """The position embedding for [query, key]: one per distance nearby, logarithmic further off."""
    span = architecture.position_buckets
    near = span // 2
    offsets = np.subtract.outer(np.arange(MAX_TOKENS), np.arange(MAX_TOKENS))
    distances = np.abs(offsets)
    growth = np.log(np.maximum(distances, near) / near) / np.log((architecture.max_distance - 1) / near)
    buckets = np.sign(offsets) * np.where(distances <= near, distances, np.ceil(growth * (near - 1)) + near)
    return np.asarray(np.clip(buckets + span, 0, 2 * span - 1), np.int64)


class _Assembler:
    def __init__(self, architecture: Architecture, checkpoint: _Checkpoint, graph: GraphWriter) -> None:
        self._architecture = architecture
        self._checkpoint = checkpoint
        self._graph = graph
        self._head_width = architecture.width // architecture.heads
        self._position_embeddings = self._normalised_position_embeddings()

    def assemble(self) -> ModelProto:
        graph = self._graph
        hidden = self._embed("ids")
        length = graph.op("Shape", "ids")
        positions = self._positions(length, length)
        last = self._architecture.layers - 1
        for number in range(last):
            hidden = self._layer(number, hidden, hidden, positions)
        # The classifier reads only the first token, so the last layer computes no other.
        one = graph.constant([1])
        first = graph.slice(hidden, graph.constant([0]), one, axis=0)
        first = self._layer(last, first, hidden, self._positions(one, length))
        return graph.model("ids", self._classify(first))

    def _embed(self, ids: str) -> str:
        graph = self._graph
        name = "deberta.embeddings.word_embeddings.weight"
        shape = self._checkpoint.shape(name)
        pieces = (
            self._checkpoint.read(name, slice(row, min(row + _EMBEDDING_ROWS_AT_ONCE, shape[0])))
            for row in range(0, shape[0], _EMBEDDING_ROWS_AT_ONCE)
        )
        table = graph.weight_in_pieces(pieces, shape, np.dtype(np.float16))
        vectors = graph.op("Cast", graph.op("Gather", table, ids), to=TensorProto.FLOAT)
        return self._normalise(vectors, "deberta.embeddings.LayerNorm")

    def _normalised_position_embeddings(self) -> Array:
        rows = slice(2 * self._architecture.position_buckets)
        table = self._checkpoint.read("deberta.encoder.rel_embeddings.weight", rows)
        gain, bias = self._checkpoint.weight_and_bias("deberta.encoder.LayerNorm")
        deviation = np.sqrt(table.var(axis=1, keepdims=True) + self._architecture.epsilon)
        return np.asarray((table - table.mean(axis=1, keepdims=True)) / deviation * gain + bias)

    def _positions(self, queries: str, keys: str) -> _Positions:
        graph = self._graph
        zero, one = graph.constant([0]), graph.constant([1])
        table = graph.weight(_bucket_table(self._architecture))
        used = graph.slice(graph.slice(table, zero, queries, axis=0), zero, keys, axis=1)
        start = graph.op("Reshape", graph.op("ReduceMin", used), one)
        end = graph.op("Add", graph.op("Reshape", graph.op("ReduceMax", used), one), one)
        buckets = graph.op("Sub", used, start)
        # Indices into a flattened [key, bucket] table, which spares each layer a large transposition.
        key_numbers = graph.op("Range", graph.constant(0), graph.op("Squeeze", keys), graph.constant(1))
        flat = graph.op("Add", buckets, graph.op("Mul", key_numbers, graph.op("Sub", end, start)))
        flat = graph.op("Reshape", flat, graph.constant([-1]))
        return _Positions(start, end, self._for_each_head(buckets, 2), self._for_each_head(flat, 1))

    def _for_each_head(self, indices: str, rank: int) -> str:
        graph = self._graph
        repeats = graph.constant([self._architecture.heads, *[1] * rank])
        return graph.op("Expand", graph.op("Cast", indices, to=TensorProto.INT32), repeats)

    def _layer(self, number: int, asking: str, hidden: str, positions: _Positions) -> str:
        """The next state of the tokens in `asking`, which attend to all of `hidden`."""
        graph = self._graph
        layer = f"deberta.encoder.layer.{number}"
        context = self._attend(f"{layer}.attention.self", asking, hidden, positions)
        attended = self._add_and_normalise(f"{layer}.attention.output", context, asking)
        widened = self._linear(attended, f"{layer}.intermediate.dense")
        activated = graph.op("Gelu", widened, domain=RUNTIME_DOMAIN)
        return self._add_and_normalise(f"{layer}.output", activated, attended)

    def _attend(self, module: str, asking: str, hidden: str, positions: _Positions) -> str:
        graph = self._graph
        # All three score terms hold one query projection, so their common scale is folded into it.
        scale = (3 * self._head_width) ** -0.5
        matrix, bias = self._checkpoint.weight_and_bias(f"{module}.query_proj")
        to_query = (matrix * scale, bias * scale)
        to_key = self._checkpoint.weight_and_bias(f"{module}.key_proj")
        queries = self._split_heads(graph.quantised_linear(asking, *to_query))
        keys = self._split_heads(graph.quantised_linear(hidden, *to_key))
        values = self._split_heads(self._linear(hidden, f"{module}.value_proj"))

        content = graph.op("FusedMatMul", queries, keys, domain=RUNTIME_DOMAIN, transB=1)
        per_query = graph.op("MatMul", queries, self._projected_positions(*to_key, positions))
        per_key = graph.op("MatMul", keys, self._projected_positions(*to_query, positions))
        per_key = graph.op("Reshape", per_key, graph.constant([0, -1]))
        query_term = graph.op("GatherElements", per_query, positions.by_query, axis=2)
        key_term = graph.op("GatherElements", per_key, positions.by_key, axis=1)
        key_term = graph.op("Reshape", key_term, graph.op("Shape", query_term))
        scores = graph.op("Add", graph.op("Add", content, query_term), key_term)

        context = graph.op("MatMul", graph.op("Softmax", scores, axis=-1), values)
        return graph.op("Reshape", graph.op("Transpose", context, perm=[1, 0, 2]), graph.constant([0, -1]))

    def _split_heads(self, tensor: str) -> str:
        shape = self._graph.constant([0, self._architecture.heads, self._head_width])
        return self._graph.op("Transpose", self._graph.op("Reshape", tensor, shape), perm=[1, 0, 2])

    def _projected_positions(self, matrix: Array, bias: Array, positions: _Positions) -> str:
        """[head, head width, bucket]. It does not depend on the text, so it is computed here."""
        projected = (self._position_embeddings @ matrix.T + bias).T
        table = self._graph.weight(projected.reshape(self._architecture.heads, self._head_width, -1))
        return self._graph.slice(table, positions.start, positions.end, axis=2)

    def _linear(self, tensor: str, module: str) -> str:
        return self._graph.quantised_linear(tensor, *self._checkpoint.weight_and_bias(module))

    def _add_and_normalise(self, module: str, tensor: str, residual: str) -> str:
        total = self._graph.op("Add", self._linear(tensor, f"{module}.dense"), residual)
        return self._normalise(total, f"{module}.LayerNorm")

    def _normalise(self, tensor: str, module: str) -> str:
        parameters = map(self._graph.weight, self._checkpoint.weight_and_bias(module))
        return self._graph.op("LayerNormalization", tensor, *parameters, epsilon=self._architecture.epsilon)

    def _classify(self, first_token: str) -> str:
        graph = self._graph
        pooler = map(graph.weight, self._checkpoint.weight_and_bias("pooler.dense"))
        pooled = graph.op("Gelu", graph.op("Gemm", first_token, *pooler, transB=1), domain=RUNTIME_DOMAIN)
        rows = list(self._architecture.label_rows)
        classifier = (graph.weight(part[rows]) for part in self._checkpoint.weight_and_bias("classifier"))
        return graph.op("Softmax", graph.op("Gemm", pooled, *classifier, transB=1), axis=-1)
