"""Kokoro's files: from its repository on the hub, or from folders of the user's."""

import json
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from shiftdetect.errors import ShiftdetectError
from shiftdetect.speech.engines.hub import download
from shiftdetect.speech.engines.kokoro.network import Floats

REPOSITORY = "onnx-community/Kokoro-82M-v1.0-ONNX"
_MODEL, _TOKENIZER = "onnx/model.onnx", "tokenizer.json"
_STYLES, _STYLE_SIZE = 510, 256


class Files:
    """`model` in the table is a copy of the repository, or one .onnx file; `voices` is a folder."""

    def __init__(self, table: Mapping[str, str]) -> None:
        self._model, self._voices = (
            Path(table[key]).expanduser() if key in table else None for key in ("model", "voices")
        )
        if self._model and not self._model.exists():
            raise ShiftdetectError(f"{self._model}: no such file or folder, for Kokoro's model")
        if self._voices and not self._voices.is_dir():
            raise ShiftdetectError(f"{self._voices}: no such folder, for Kokoro's voices")

    def model(self) -> Path:
        if self._model is None:
            return download(REPOSITORY, _MODEL, 'check the network, or set [kokoro] model = "FOLDER"')
        if found := self._model if self._model.is_file() else self._near_model(_MODEL, "model.onnx"):
            return found
        raise ShiftdetectError(f"{self._model} has no {_MODEL}; it should be a copy of {REPOSITORY}")

    def vocabulary(self) -> dict[str, int]:
        advice = "check the network, or put it in the folder of [kokoro] model"
        path = self._near_model(_TOKENIZER) or download(REPOSITORY, _TOKENIZER, advice)
        try:
            return {symbol: x for symbol, x in json.loads(path.read_bytes())["model"]["vocab"].items() if x}
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise ShiftdetectError(f"{path}: not Kokoro's tokenizer") from error

    def styles(self, voice: str) -> Floats:
        name, advice = f"voices/{voice}.bin", 'check the network, or set [kokoro] voices = "FOLDER"'
        if self._voices:
            path = self._voices / f"{voice}.bin"
        else:
            path = self._near_model(name) or download(REPOSITORY, name, advice)
        if not path.is_file():
            raise ShiftdetectError(f"{path}: no such file; the folder should hold all of Kokoro's voices")
        if path.stat().st_size != _STYLES * _STYLE_SIZE * 4:
            raise ShiftdetectError(f"{path}: not a Kokoro voice, or cut short")
        return np.fromfile(path, "<f4").reshape(_STYLES, _STYLE_SIZE)

    def _near_model(self, *names: str) -> Path | None:
        if self._model is None:
            return None
        folders = [self._model] if self._model.is_dir() else [self._model.parent, self._model.parent.parent]
        return next((x for folder in folders for name in names if (x := folder / name).is_file()), None)
