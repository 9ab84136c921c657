"""Rewires the model so that each phoneme has a style of its own, where that decides how it is articulated.

The model reads a style in three places: to predict the rhythm and melody, in the decoder that shapes the
sounds, and in the vocoder that gives them their voice. Only the decoder follows each phoneme's style. The
other two take the first token's for the whole sentence, so it is one person who speaks.
"""

import re

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

_IN_DECODER = re.compile(r"/decoder/decoder/(encode|decode\.\d)/norm\d/Unsqueeze")
_AT_DOUBLE_RATE = "/decoder/decoder/decode.3/norm2/Unsqueeze"
_IN_VOCODER = re.compile(r"/decoder/decoder/generator/.*/adain[\d.]+/Unsqueeze")
_PROSODY = "/encoder/Slice_output_0"  # the half of a style that sets the rhythm and melody
_DURATIONS, _ALIGNMENT = "/encoder/Clip", "/encoder/Cast_4"


def style_by_token(model: onnx.ModelProto) -> None:
    """The input `style` becomes tokens x 256, and the tokens' durations become a second output."""
    graph = model.graph
    outputs = {node.name: node.output[0] for node in graph.node}
    graph.initializer.append(numpy_helper.from_array(np.array([0], np.int64), "first_row"))
    graph.initializer.append(numpy_helper.from_array(np.array([1, 1, 2], np.float32), "doubling"))
    added = [
        helper.make_node(
            "Unsqueeze", [outputs[_ALIGNMENT], "first_row"], ["alignment"]
        ),  # 1 x tokens x frames
        helper.make_node("Resize", ["alignment", "", "doubling"], ["doubled"]),
    ]
    for node in graph.node:
        source, result = (node.input or [""])[0], f"{node.name}/rewired"
        if _IN_DECODER.fullmatch(node.name):
            frames = "doubled" if node.name == _AT_DOUBLE_RATE else "alignment"
            added.append(helper.make_node("Transpose", [source], [result]))
            node.CopyFrom(helper.make_node("MatMul", [result, frames], node.output, node.name))
        elif _IN_VOCODER.fullmatch(node.name):
            added.append(helper.make_node("Gather", [source, "first_row"], [result]))
            node.input[0] = result
        elif _PROSODY in node.output:
            node.output[list(node.output).index(_PROSODY)] = result
            added.append(helper.make_node("Gather", [result, "first_row"], [_PROSODY]))
    graph.node.extend(added)  # onnxruntime puts the nodes in order
    (style,) = (each for each in graph.input if each.name == "style")
    style.CopyFrom(helper.make_tensor_value_info("style", TensorProto.FLOAT, [None, 256]))
    del graph.value_info[:]
    graph.output.append(helper.make_tensor_value_info(outputs[_DURATIONS], TensorProto.FLOAT, [1, None]))
