"""Counts how the labelled books use their words, and packs the counts as the model's usage table."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from shiftdetect.arrays import Bools, Floats, Hashes
from shiftdetect.detection.candidates import candidates_for
from shiftdetect.detection.section import Section, read_section
from shiftdetect.detection.segmenter.usage import AT_HOME, NO_LEAN, STEPS_PER_NAT, Kind, pair_keys, usage_salt
from shiftdetect.lab.spans import UNLABELLED, LabelledDocument, tags_at
from shiftdetect.lexicon.key_table import KeyTable
from shiftdetect.lexicon.word_list import UNITS_PER_NAT
from shiftdetect.text.characters import NEWLINE
from shiftdetect.text.gaps import ELISION, HYPHEN, gap_flags
from shiftdetect.text.sections import sections

# A native pair is kept if one of its words is this much likelier in a language that is often quoted, or
# nearly.
_CONTESTED, _OFTEN_QUOTED = -1 * UNITS_PER_NAT, 3
# A native word or pair is kept once it has been met twice; a foreign one counts double, and is always kept.
_LEAST_USES, _FOREIGN_WEIGHT = 1.5, 2
# A word leans to the foreign side, in nats, once one of its uses in twenty is foreign.
_NATIVE_WEIGHT, _PRIOR_USES, _LEAN_SLOPE, _LEANS = 0.1, 0.1, 0.7, (-3, 4)
# A word is at home if so many books use it so often as their own, and that outweighs its foreign uses so many
# times. One book is not enough, since the word may be a character's name there.
_BOOKS_AT_HOME, _USES_AT_HOME, _LEAD_AT_HOME = 2, 6, 2


@dataclass(frozen=True)
class BookCounts:
    lang: str
    words: int
    keys: Hashes
    uses: Floats
    # For each word with a label: its key for a lean, and its uses as a native and as a foreign word.
    lean_keys: Hashes = field(default_factory=lambda: np.empty(0, np.uint64))
    native_uses: Floats = field(default_factory=lambda: np.empty(0))
    foreign_uses: Floats = field(default_factory=lambda: np.empty(0))


def count_book(book: LabelledDocument) -> BookCounts:
    section = _read(book.text)
    keys, tags = (
        section.forms.keys.take(section.forms.of_word),
        tags_at(section.words.starts, book.spans, book.lang),
    )
    is_native = tags == book.lang
    is_foreign = ~is_native & (tags != UNLABELLED)
    parts: list[tuple[Hashes, Floats]] = []

    def add(kind: Kind, lang: str, own: Hashes, weight: float = 1) -> None:
        distinct, counts = np.unique(own + np.uint64(usage_salt(kind, lang)), return_counts=True)
        parts.append((distinct, weight * _damped(counts)))

    pairs = pair_keys(keys[:-1], keys[1:])
    add("word", book.lang, keys[is_native])
    add("pair", book.lang, pairs[is_native[:-1] & is_native[1:] & _contested_pairs(section, book.lang)])
    for lang in np.unique(tags[is_foreign]).tolist():
        is_own = tags == lang
        add("word", lang, keys[is_own], _FOREIGN_WEIGHT)
        add("quoted", lang, keys[is_own], _FOREIGN_WEIGHT)
        add("pair", lang, pairs[is_own[:-1] & is_own[1:]], _FOREIGN_WEIGHT)
    add("foreign", book.lang, keys[is_foreign], _FOREIGN_WEIGHT)
    add("lone", book.lang, keys[1:-1][is_foreign[1:-1] & is_native[:-2] & is_native[2:]], _FOREIGN_WEIGHT)
    add("before", book.lang, keys[:-1][is_native[:-1] & is_foreign[1:]], _FOREIGN_WEIGHT)
    add("after", book.lang, keys[1:][is_native[1:] & is_foreign[:-1]], _FOREIGN_WEIGHT)
    native, foreign = (np.bincount(section.forms.of_word, x) for x in (is_native, is_foreign))
    leans = section.forms.keys + np.uint64(usage_salt("lean", book.lang))
    counted, uses = np.concatenate([x for x, _ in parts]), np.concatenate([x for _, x in parts])
    return BookCounts(
        book.lang, int(is_native.sum()), counted, uses, leans, np.sqrt(native), np.sqrt(foreign)
    )


def count_pairs(text: LabelledDocument) -> BookCounts:
    """For unlabelled text of a narrow kind, which says little of single words but shows which go together."""
    pairs = []
    for start, end in sections(text.text):
        section = _read(text.text[start:end])
        keys = section.forms.keys.take(section.forms.of_word)
        is_plain = gap_flags(section.words, np.arange(1, len(keys))) & ~np.uint16(ELISION | HYPHEN) == 0
        is_plain &= section.words.kinds.take(section.words.ends[:-1]) != NEWLINE
        pairs.append(pair_keys(keys[:-1], keys[1:])[is_plain & _contested_pairs(section, text.lang)])
    keys, counts = np.unique(np.concatenate(pairs), return_counts=True)
    keys += np.uint64(usage_salt("pair", text.lang))
    return BookCounts(text.lang, 0, keys, _damped(counts))


def count_entries(dictionary: LabelledDocument) -> BookCounts:
    keys = np.append(_read(dictionary.text).forms.keys, np.uint64(0))
    keys += np.uint64(usage_salt("entry", dictionary.lang))
    return BookCounts(dictionary.lang, 0, keys, np.full(len(keys), _LEAST_USES))


def _read(text: str) -> Section:
    section = read_section(text, candidates_for(None, None, ()).scorer)
    assert section is not None
    return section


def _contested_pairs(section: Section, lang: str) -> Bools:
    candidates = candidates_for(None, None, ())
    major = candidates.tags.index(lang)
    rivals = [x for x in (candidates.quoted >= _OFTEN_QUOTED).nonzero()[0] if x != major]
    lead = section.listed[:, major].astype(int) - section.listed[:, rivals].min(axis=1)
    is_contested: Bools = ((lead > _CONTESTED) & ~section.is_name).take(section.forms.of_word)
    return is_contested[:-1] | is_contested[1:]


def _damped(counts: np.ndarray) -> Floats:
    """Ten books that use a word once say more than one that uses it ten times."""
    damped: Floats = np.sqrt(counts)
    return damped


def usage_table(books: Sequence[BookCounts]) -> KeyTable:
    sizes = {lang: sum(x.words for x in books if x.lang == lang) for lang in {x.lang for x in books}}
    size_keys = np.array([usage_salt("size", lang) for lang in sizes], np.uint64)
    keys, (uses,) = _summed(
        [size_keys, *(x.keys for x in books)], [np.array([*sizes.values()]) / 1000, *(x.uses for x in books)]
    )
    kept = uses > _LEAST_USES - 0.1
    lean_keys, (native, foreign, homes) = _summed(
        [np.empty(0, np.uint64), *(x.lean_keys for x in books)],
        [np.empty(0), *(x.native_uses for x in books)],
        [np.empty(0), *(x.foreign_uses for x in books)],
        [np.empty(0), *(np.sign(x.native_uses) for x in books)],
    )
    nats = np.clip(
        _LEAN_SLOPE * np.log((foreign + _PRIOR_USES) / (native * _NATIVE_WEIGHT + _PRIOR_USES)), *_LEANS
    )
    leaning = (foreign > 0) | (native > _LEAST_USES)
    is_at_home = (homes >= _BOOKS_AT_HOME) & (native > np.maximum(_USES_AT_HOME, foreign * _LEAD_AT_HOME))
    records = nats * UNITS_PER_NAT + NO_LEAN + is_at_home * AT_HOME
    values = np.concatenate((np.log1p(uses[kept]) * STEPS_PER_NAT, records[leaning]))
    return KeyTable.pack(np.concatenate((keys[kept], lean_keys[leaning])), np.rint(values).astype(np.intp))


def _summed(keys: list[Hashes], *columns: list[Floats]) -> tuple[Hashes, list[np.ndarray]]:
    distinct, numbers = np.unique(np.concatenate(keys), return_inverse=True)
    return distinct, [np.bincount(numbers, np.concatenate(column), len(distinct)) for column in columns]
