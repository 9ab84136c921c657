"""Rewrites the layers of Kokoro's vocoder, where it spends most of its time, to run faster on a CPU.

A layer normalises each channel, bends it (x + sin²(ax) / a), and convolves it with up to 11 taps. Here the
convolution is a product of Fourier transforms in blocks of 32 samples, at about two multiplications a
sample whatever the taps, and the rest takes fewer passes over memory. Only the rounding differs.
"""

import re

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

_BLOCK = 32
_BLOCKS_AT_ONCE = 96  # so that their transforms stay in the cache; from 48 to 128 took the same time
_LAYER = re.compile(r"/generator/(resblocks|noise_res)\.\d/convs\d\.\d/Conv$")
_DOMAIN = "shiftdetect"

# signal: 1 x channels x time. A dilated convolution is as many plain ones, interleaved: the phases.
_FUNCTION = """
<domain: "shiftdetect", opset_import: ["" : 20]>
Layer (signal, scale, shift, bias, bend, padding, offsets, step, reach, analysis, kernels, synthesis)
=> (result) {
    zero = Constant <value_int = 0> ()
    front = Constant <value_ints = [0]> ()
    second = Constant <value_ints = [1]> ()
    flat = Constant <value_ints = [-1]> ()
    rows = Constant <value_ints = [0, -1]> ()
    lengths = Shape <start = 2> (signal)
    length = Squeeze (lengths)
    channels = Shape (bias)

    by_time = Transpose <perm = [0, 2, 1]> (signal)
    size = Cast <to = 1> (length)
    share = Reciprocal (size)
    row_shape = Concat <axis = 0> (second, lengths)
    averager = Expand (share, row_shape)
    mean = MatMul (averager, by_time)
    centred = Sub (by_time, mean)
    squares = Mul (centred, centred)
    variance = MatMul (averager, squares)
    epsilon = Constant <value_float = 0.00001> ()
    safe_variance = Add (variance, epsilon)
    deviation = Sqrt (safe_variance)
    scale_row = Reshape (scale, rows)
    shift_row = Reshape (shift, rows)
    bent_scale = Mul (scale_row, bend)
    gain = Div (bent_scale, deviation)
    offset = Mul (shift_row, bend)
    scaled = Mul (centred, gain)
    angle = Add (scaled, offset)
    sine = Sin (angle)
    sine_squared = Mul (sine, sine)
    bent = Add (angle, sine_squared)                        # the kernels divide it by a

    padded = Pad (bent, padding)
    table = Squeeze (padded, front)
    share_count = Div (size, reach)
    batches = Ceil (share_count)
    step_size = Cast <to = 1> (step)
    batch_step = Mul (batches, step_size)
    exact_width = Div (size, batch_step)
    width = Ceil (exact_width)
    covered_size = Mul (width, batch_step)
    covered = Cast <to = 7> (covered_size)
    starts = Range (zero, covered, step)
    safe_starts = Min (starts, length)                      # spare blocks read the padding
    batch_count = Cast <to = 7> (batches)
    batch_counts = Unsqueeze (batch_count, front)
    batch_shape = Concat <axis = 0> (batch_counts, flat, second)
    batch_starts = Reshape (safe_starts, batch_shape)
    spectrum_shape = Concat <axis = 0> (front, flat, channels)

    batch_results = Scan <num_scan_inputs = 1, body = batch (int64[?, ?] block_starts)
    => (float[?, ?, ?, ?] done) {
        places = Add (offsets, block_starts)                # block length x blocks x phases
        blocks = Gather (table, places)
        block_rows = Reshape (blocks, rows)
        spectrum_rows = MatMul (analysis, block_rows)
        spectra = Reshape (spectrum_rows, spectrum_shape)   # products x (blocks, phases) x channels
        products = MatMul (spectra, kernels)
        product_rows = Reshape (products, rows)
        valid_rows = MatMul (synthesis, product_rows)
        block_shape = Shape <start = 1> (blocks)
        valid_shape = Concat <axis = 0> (flat, block_shape)
        valid = Reshape (valid_rows, valid_shape)           # valid length x blocks x phases x channels
        ordered = Transpose <perm = [1, 0, 2, 3]> (valid)
        done = Add (ordered, bias)
    }> (batch_starts)

    result_shape = Concat <axis = 0> (second, flat, channels)
    too_long = Reshape (batch_results, result_shape)
    result_by_time = Slice (too_long, front, lengths, second)
    result = Transpose <perm = [0, 2, 1]> (result_by_time)
}
"""
Floats = NDArray[np.float32]


def quicken_vocoder(model: onnx.ModelProto) -> None:
    """A quantised model has no such layers, and stays as it is."""
    graph = model.graph
    weights = {tensor.name: tensor for tensor in graph.initializer}
    makers = {name: node for node in graph.node for name in node.output}
    for node in graph.node:
        if node.op_type == "Conv" and _LAYER.search(node.name):
            _rewrite(node, makers, weights, graph)
    model.functions.append(onnx.parser.parse_function(_FUNCTION))
    model.opset_import.append(helper.make_opsetid(_DOMAIN, 1))
    _remove_unused(graph)


def _rewrite(
    node: onnx.NodeProto,
    makers: dict[str, onnx.NodeProto],
    weights: dict[str, onnx.TensorProto],
    graph: onnx.GraphProto,
) -> None:
    def source(*path: int) -> str:
        """Follows inputs back from the convolution, by their places."""
        name: str = node.input[0]
        for place in path:
            name = makers[name].input[place]
        return name

    signal, scale, shift, bend = source(0, 0, 1, 0, 0), source(0, 0, 0), source(0, 1), source(1, 1, 0, 0, 0)
    bends, weight = numpy_helper.to_array(weights[bend]), numpy_helper.to_array(weights[node.input[1]])
    taps, phases = weight.shape[-1], helper.get_node_attr_value(node, "dilations")[0]
    constants = [
        bends.ravel(),
        np.array([0, phases * (taps - 1) // 2, 0, 0, _BLOCK * phases, 0], np.int64),
        np.arange(_BLOCK * phases, dtype=np.int64).reshape(_BLOCK, 1, phases),
        np.array((_BLOCK - taps + 1) * phases, np.int64),
        np.array(_BLOCKS_AT_ONCE * (_BLOCK - taps + 1), np.float32),
        *_factors(weight / bends),
    ]
    names = [f"{node.name}/{number}" for number in range(len(constants))]
    for name, constant in zip(names, constants, strict=True):
        kind = helper.np_dtype_to_tensor_dtype(constant.dtype)
        graph.initializer.add(name=name, dims=constant.shape, data_type=kind, raw_data=constant.tobytes())
    inputs = [signal, scale, shift, node.input[2], *names]
    node.CopyFrom(helper.make_node("Layer", inputs, node.output, node.name, domain=_DOMAIN))


def _remove_unused(graph: onnx.GraphProto) -> None:
    needed = {output.name for output in graph.output}
    for index in reversed(range(len(graph.node))):
        if needed.isdisjoint(graph.node[index].output):
            del graph.node[index]
        else:
            needed.update(graph.node[index].input)
    for index in reversed(range(len(graph.initializer))):
        if graph.initializer[index].name not in needed:
            del graph.initializer[index]


def _factors(weight: Floats) -> tuple[Floats, Floats, Floats]:
    """For outputs x inputs x taps: the transform of a block, that of the kernels, and the way back.

    Each complex product is made of three real ones. The frequencies lie between the usual ones, so that
    none is purely real.
    """
    taps = weight.shape[-1]
    angles = np.outer(np.arange(_BLOCK // 2) + 0.5, np.arange(_BLOCK)) * (2 * np.pi / _BLOCK)
    cos, sin = np.cos(angles).astype(np.float32), np.sin(angles).astype(np.float32)
    analysis = np.concatenate([cos - sin, cos, -sin])
    kernels = np.tensordot(np.concatenate([cos, sin - cos, cos + sin])[:, :taps], weight.T, 1)
    synthesis = np.concatenate([cos - sin, -sin, -cos]).T[: _BLOCK - taps + 1] * np.float32(2 / _BLOCK)
    return analysis, kernels, synthesis
