"""From text or word counts to a lexicon. The bundled lexicon and users' own are built by this code."""

from shiftdetect.training.trainer import Trainer, train

__all__ = ["Trainer", "train"]
