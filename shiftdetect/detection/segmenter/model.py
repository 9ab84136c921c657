"""The fitted parts of the segmenter, on disk: the network's weights and the usage table."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

import numpy as np

from shiftdetect.arrays import Floats
from shiftdetect.detection.segmenter.features import Features
from shiftdetect.detection.segmenter.network import STEPS, Network
from shiftdetect.errors import ShiftdetectError
from shiftdetect.lexicon.key_table import KeyTable
from shiftdetect.lexicon.storage import bundled_lexicon

BUNDLED = Path(__file__).with_name("fitted")
_WEIGHTS, _USAGE = "weights.json", "usage.npy"
_REFIT = "fit it again with `python -m model fit`"


@dataclass(frozen=True)
class Model:
    network: Network
    usage: KeyTable
    word_features: tuple[str, ...]
    choice_features: tuple[str, ...]
    data_hash: str

    def gains(self, features: Features) -> Floats:
        fitted = (*self.word_features, *self.choice_features)
        if (given := (*features.word_names, *features.choice_names)) != fitted:
            changed = ", ".join(sorted({*given} ^ {*fitted})) or "their order"
            raise ShiftdetectError(f"the model was fitted for other features ({changed}); {_REFIT}")
        return self.network.gains(features.of_words, features.of_choices)


def model_at(folder: str | None) -> Model:
    # A user's own is read anew, since it may have been fitted again.
    return _bundled_model() if folder is None else _read_model(Path(folder))


@cache
def _bundled_model() -> Model:
    return _read_model(BUNDLED)


def _read_model(folder: Path) -> Model:
    try:
        stored, usage = json.loads((folder / _WEIGHTS).read_bytes()), KeyTable.load(folder / _USAGE)
        weights = [np.array(stored["weights"][x.name], np.float32) / STEPS for x in fields(Network)]
        names = tuple(stored["word_features"]), tuple(stored["choice_features"])
        model, hashes = Model(Network(*weights), usage, *names, stored["hashes"]["data"]), stored["hashes"]
    except (OSError, EOFError, ValueError, KeyError, TypeError) as error:
        raise ShiftdetectError(f"{folder}: not a model, or a damaged one ({error})") from error
    for name, expected in _hashes(model).items():
        if hashes.get(name) != expected:
            raise ShiftdetectError(f"{folder}: the model was fitted with another {name}; {_REFIT}")
    return model


def write_model(model: Model, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    stored = {
        "hashes": _hashes(model),
        "word_features": model.word_features,
        "choice_features": model.choice_features,
        "weights": {name: np.rint(x * STEPS).astype(int).tolist() for name, x in vars(model.network).items()},
    }
    text = json.dumps(stored, separators=(",", ":")).replace("],", "],\n")
    (folder / _WEIGHTS).write_text(text + "\n", "utf-8")
    np.save(folder / _USAGE, model.usage.entries.astype("<u4"))


def _hashes(model: Model) -> Mapping[str, str]:
    # Any change moves entries all over the table, so its first pages tell it, and the rest need not be read.
    usage = hashlib.sha256(model.data_hash.encode() + model.usage.entries[:4096].tobytes()).hexdigest()
    return {"lexicon": bundled_lexicon().credits["sha256"], "data": model.data_hash, "usage table": usage}
