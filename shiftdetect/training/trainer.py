"""Trains a user's own lexicon, in memory that does not grow with the amount of text."""

import os
import warnings
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from shiftdetect.errors import ShiftdetectError
from shiftdetect.formats.loading import PathLike
from shiftdetect.languages import UNDETERMINED, tidy_tag
from shiftdetect.lexicon.storage import Lexicon
from shiftdetect.lexicon.word_list import UNITS_PER_NAT
from shiftdetect.training import corpus
from shiftdetect.training.build import build_lexicon
from shiftdetect.training.counts import WordCounts
from shiftdetect.training.pieces import Advance, read_pieces, rereadable, unwatched
from shiftdetect.training.saving import check_replaceable, save_lexicon

# A language's list holds an even share of the first number of words, within the bounds of the other two.
_WORDS_IN_ALL, _FEWEST_WORDS, _MOST_WORDS = 1_000_000, 20_000, 200_000
_CHARACTERS_AT_ONCE = 1 << 20
_ENTRIES_AT_ONCE = 100_000
# Times the unlisted share of a language's text, up to a half. More would steal English words.
_HEAD_START = 8 * UNITS_PER_NAT


def train(
    data: PathLike | Iterable[PathLike],
    output: PathLike,
    *,
    lang: str | None = None,
    encoding: str | None = None,
    licence: str | None = None,
    notice: str | None = None,
    advance: Advance = unwatched,
) -> Lexicon:
    """Build a lexicon from folders, label-tab-text files or word counts, and save it as the folder `output`.

    With `lang`, all the data is in that language, whatever its files are called. `licence` and `notice` are
    kept in the lexicon. `advance` is told of each further amount of bytes read.
    """
    check_replaceable(Path(output))
    trainer = Trainer()
    for path in [data] if isinstance(data, str | os.PathLike) else data:
        trainer.add_path(path, lang, encoding, advance)
    return trainer.save(output, licence, notice)


class Trainer:
    """Takes text and counts in any order, and then saves a lexicon. Text labelled "und" is left out."""

    def __init__(self) -> None:
        self._counts: dict[str, WordCounts] = defaultdict(WordCounts)
        self._sources: list[str] = []

    def add_text(self, lang: str, text: str) -> None:
        self._counts[_tag_of(lang)].add_text(text)
        self._forget_rare_words()

    def add_counts(self, lang: str, word_counts: Mapping[str, float]) -> None:
        self._counts[_tag_of(lang)].add_counts(word_counts)
        self._forget_rare_words()

    def add_texts(self, pairs: Iterable[tuple[str, str]]) -> None:
        """The same as `add_text` on each (language, text), and much faster for short texts."""
        waiting: dict[str, list[str]] = defaultdict(list)
        size = 0
        for lang, text in pairs:
            waiting[lang].append(text)
            size += len(text) + 1
            if size > _CHARACTERS_AT_ONCE:
                self._add_waiting(waiting)
                waiting, size = defaultdict(list), 0
        self._add_waiting(waiting)

    def add_path(
        self,
        data: PathLike,
        lang: str | None = None,
        encoding: str | None = None,
        advance: Advance = unwatched,
    ) -> None:
        """A folder or file, as `train` reads them."""
        with rereadable(Path(data)) as path:
            self._sources.append(path.resolve().name)
            files: Sequence[tuple[str, Path]]
            if lang is not None:
                files = [(lang, file) for file in corpus.files_under(path)]
            elif path.is_dir():
                files = corpus.labelled_files(path)
            elif corpus.layout_of(path, encoding) in ("labelled", "table"):
                self.add_texts(corpus.read_labelled_lines(path, encoding, advance))
                return
            else:
                files = [(_language_named_by(path), path)]
            for tag, file in [(_tag_of(label), file) for label, file in files]:
                self._add_file(tag, file, encoding, advance)

    def save(self, output: PathLike, licence: str | None = None, notice: str | None = None) -> Lexicon:
        if self._counts.pop(UNDETERMINED, None):
            warnings.warn(
                f"the text labelled {UNDETERMINED} is in no one language, so it is left out", stacklevel=2
            )
        if not self._counts:
            raise ShiftdetectError("there is no text to train on")
        for counts in self._counts.values():
            counts.keep_commonest(self._room())
        vocabularies = {tag: self._counts[tag].vocabulary() for tag in sorted(self._counts)}
        lexicon = build_lexicon(
            vocabularies, {"licence": licence, "notice": notice, "sources": self._sources}
        )
        lexicon = _with_head_start(lexicon)
        save_lexicon(lexicon, Path(output))
        return lexicon

    def _add_file(self, tag: str, file: Path, encoding: str | None, advance: Advance) -> None:
        if not corpus.holds_counts(file, encoding):
            for piece in read_pieces(file, encoding, advance):
                self.add_text(tag, piece)
            return
        entries = corpus.read_word_counts(file, encoding, advance)
        while batch := list(islice(entries, _ENTRIES_AT_ONCE)):
            totals: dict[str, float] = defaultdict(float)
            for word, count in batch:
                totals[word] += count
            self.add_counts(tag, totals)

    def _add_waiting(self, waiting: Mapping[str, list[str]]) -> None:
        for lang, texts in waiting.items():
            self.add_text(lang, "\n\n".join(texts))

    def _room(self) -> int:
        return min(max(_WORDS_IN_ALL // len(self._counts), _FEWEST_WORDS), _MOST_WORDS)

    def _forget_rare_words(self) -> None:
        # Twice the room, so that a word has time to show that it is common.
        for counts in self._counts.values():
            if len(counts.counts) > 2 * self._room():
                counts.keep_commonest(self._room())


def _with_head_start(lexicon: Lexicon) -> Lexicon:
    """Cheapen a thin language's unlisted words, which a well-trained sister language would otherwise win."""
    unlisted = {language.tag: 1 - language.coverage for language in lexicon.languages}
    head_start = {tag: round(_HEAD_START * min(share, 0.5)) for tag, share in unlisted.items()}
    tables = []
    for table in lexicon.tables:
        costs = [cost - head_start[tag] for tag, cost in zip(table.tags, table.unlisted_costs, strict=True)]
        # A Han character is a word by itself, so its spelling is already as good as its listing.
        tables.append(table if table.script == "Han" else replace(table, unlisted_costs=costs))
    return replace(lexicon, tables=tables)


def _language_named_by(file: Path) -> str:
    """A lone file is more often called corpus.txt than named for a language of that name."""
    label = corpus.label_of_file(file)
    if not (corpus.is_known(label) or label.startswith("x-")):
        raise ShiftdetectError(f"{file.name}: say which language it is in, with --lang TAG")
    return label


def _tag_of(label: str) -> str:
    try:
        return tidy_tag(corpus.label_of(label))
    except ShiftdetectError:
        raise ShiftdetectError(
            f"{label!r} is not a language tag; label the text with one such as fr, pt-BR or x-elvish"
            " (parts of up to 8 letters), by its file's name or with --lang"
        ) from None
