"""What the segmenter is told about the texts of a batch, beside their words."""

from dataclasses import dataclass

from shiftdetect.arrays import Floats, Ints
from shiftdetect.detection.candidates import Candidates
from shiftdetect.lexicon.key_table import KeyTable


@dataclass(slots=True)
class Context:
    candidates: Candidates
    major: int  # one for the whole batch
    usage: KeyTable
    votes: Floats  # texts x languages: the share of its CFA votes that each language has
    uses: Floats  # texts x languages: in the earlier sections of the same document
    words_before: int = 0  # in those sections
    emphasis: Ints | None = None  # where italics start and end, in turn
    eagerness: float = 0  # nats taken off the price of a switch
    names: bool = False
