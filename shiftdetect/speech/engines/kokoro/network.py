"""Runs the Kokoro model on onnxruntime, and tells how long each phoneme lasted."""

import threading
from contextlib import nullcontext
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from shiftdetect.cores import cores
from shiftdetect.errors import ShiftdetectError

SAMPLE_RATE = 24000
FRAME = 600  # samples; the unit of durations
Floats = NDArray[np.float32]

_GPUS = (
    "CUDAExecutionProvider",
    "MIGraphXExecutionProvider",
    "ROCMExecutionProvider",
    "DmlExecutionProvider",
)
_CPU = "CPUExecutionProvider"
_ONLY_FATAL_MESSAGES = 4


class Network:
    def __init__(self, path: Path, jobs: int) -> None:
        import onnx
        import onnxruntime  # type: ignore[import-untyped]

        from shiftdetect.speech.engines.kokoro.accents import style_by_token
        from shiftdetect.speech.engines.kokoro.vocoder import quicken_vocoder

        options = onnxruntime.SessionOptions()
        # Each job's own thread works too.
        options.intra_op_num_threads = max(1, cores() - jobs + 1)
        options.log_severity_level = _ONLY_FATAL_MESSAGES
        options.enable_mem_pattern = False  # no two sentences are of one length
        gpus = [name for name in _GPUS if name in onnxruntime.get_available_providers()]
        try:
            model = onnx.load(path, load_external_data=False)
            if not gpus:
                quicken_vocoder(model)
            style_by_token(model)
            data = model.SerializeToString()
            del model
            self._session = onnxruntime.InferenceSession(data, options, [*gpus[:1], _CPU])
        except MemoryError:
            raise
        except Exception as error:  # the errors of protobuf and onnxruntime share no base
            raise ShiftdetectError(f"{path}: not the Kokoro model of onnx-community, or damaged") from error
        if not gpus:
            self._session._model_bytes = None  # 600 MB, kept only to fall back from a GPU
        # DirectML allows only one call at a time.
        self._turn = threading.Lock() if "DmlExecutionProvider" in gpus[:1] else nullcontext()

    def run(self, tokens: list[int], styles: Floats, speed: float) -> tuple[Floats, Floats]:
        """The samples, and each token's duration. `styles` has a row for each token."""
        inputs = {
            "input_ids": np.array([tokens], np.int64),
            "style": styles,
            "speed": np.array([speed], np.float32),
        }
        try:
            with self._turn:
                samples, durations = self._session.run(None, inputs)
        except Exception as error:
            raise ShiftdetectError(f"the Kokoro model failed: {error}") from error
        return samples.ravel(), durations.ravel()
