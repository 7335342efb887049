"""Collects ONNX nodes, and streams weights to disk so that a build never holds the whole model."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper

from citeguard_ci.judges.entailment.layout import WEIGHTS

Array = NDArray[Any]

RUNTIME_DOMAIN = "com.microsoft"
# Aligned weights can be memory-mapped, so only the embedding rows in use are ever paged in.
_ALIGNMENT = 4096


class GraphWriter:
    """Methods take and return the names of tensors."""

    def __init__(self, weights_file: BinaryIO, block_size: int) -> None:
        self._file = weights_file
        self._block_size = block_size
        self._nodes: list[NodeProto] = []
        self._tensors: list[TensorProto] = []
        self._names = (f"t{number}" for number in count())

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        output = next(self._names)
        self._nodes.append(helper.make_node(kind, inputs, [output], **attributes))
        return output

    def constant(self, value: int | Sequence[int]) -> str:
        tensor = numpy_helper.from_array(np.array(value, np.int64), next(self._names))
        self._tensors.append(tensor)
        return tensor.name

    def slice(self, tensor: str, start: str, end: str, axis: int) -> str:
        return self.op("Slice", tensor, start, end, self.constant([axis]))

    def weight(self, array: Array) -> str:
        return self.weight_in_pieces([array], array.shape, array.dtype)

    def weight_in_pieces(self, pieces: Iterable[Array], shape: Sequence[int], dtype: np.dtype[Any]) -> str:
        self._file.write(bytes(-self._file.tell() % _ALIGNMENT))
        offset = self._file.tell()
        length = sum(self._file.write(piece.astype(dtype, copy=False).tobytes()) for piece in pieces)
        tensor = TensorProto(
            name=next(self._names),
            dims=shape,
            data_type=helper.np_dtype_to_tensor_dtype(dtype),
            data_location=TensorProto.EXTERNAL,
        )
        for key, value in (("location", WEIGHTS), ("offset", offset), ("length", length)):
            tensor.external_data.add(key=key, value=str(value))
        self._tensors.append(tensor)
        return tensor.name

    def quantised_linear(self, tensor: str, matrix: Array, bias: Array) -> str:
        """`tensor @ matrix.T + bias` in 8 bits.

        Weights and activations get a scale per block. With one scale per tensor, DeBERTa's few huge
        activations flatten all the others and the labels change.
        """
        outputs, inputs = matrix.shape
        block_size = self._block_size
        blocks = np.pad(matrix, ((0, 0), (0, -inputs % block_size))).reshape(outputs, -1, block_size)
        scales = np.maximum(np.abs(blocks).max(axis=2) / 127, np.finfo(np.float32).tiny)
        levels = (np.rint(blocks / scales[..., None]) + 128).astype(np.uint8)
        no_zero_points = no_groups = ""
        return self.op(
            "MatMulNBits",
            *(tensor, self.weight(levels), self.weight(scales), no_zero_points, no_groups, self.weight(bias)),
            domain=RUNTIME_DOMAIN,
            K=inputs,
            N=outputs,
            bits=8,
            block_size=block_size,
            accuracy_level=4,
        )

    def model(self, token_ids: str, output: str) -> ModelProto:
        graph = helper.make_graph(
            self._nodes,
            "entailment",
            [helper.make_tensor_value_info(token_ids, TensorProto.INT64, ["tokens"])],
            [helper.make_tensor_value_info(output, TensorProto.FLOAT, [1, 3])],
            self._tensors,
        )
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(RUNTIME_DOMAIN, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=8)
