"""Describes each suspect, and each language on its shortlist, in named numbers for the network.

Every value is rounded to a whole number, so that the network's sums are exact. Logarithms are in eighths of
a nat and costs in quarters. No feature stands for a particular word, and only a few traits for a particular
language, so the weights carry over to any pair of languages, users' own included.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from shiftdetect.arrays import Bools, Floats, Ints, by_row, clamp, piece_starts, sizes, sum_groups
from shiftdetect.detection.batch import Batch
from shiftdetect.detection.candidates import TRAITS
from shiftdetect.detection.segmenter.context import Context
from shiftdetect.detection.segmenter.mentions import REACH
from shiftdetect.detection.segmenter.shortlist import MOST_EVIDENCE, SHORTLIST, Shortlist
from shiftdetect.detection.segmenter.suspects import AROUND, Suspects
from shiftdetect.detection.segmenter.usage import STEPS_PER_NAT, pair_keys, salts_of
from shiftdetect.lexicon import dictionaries
from shiftdetect.lexicon.scorer import UNLISTED, UNREADABLE
from shiftdetect.lexicon.word_list import UNITS_PER_NAT
from shiftdetect.text import characters, gaps
from shiftdetect.text.forms import initials, last_cases

# Names with a comma between them, and a row for each.
Rows = Iterator[tuple[str, np.ndarray]]

_BITS = np.arange(len(gaps.NAMES), dtype=np.uint16)[:, None, None]
_GAP_NAMES = ",".join(f"{name} {side}" for name in gaps.NAMES for side in ("before", "after"))
# Caps, set by judgement, so that one outlandish word cannot swamp the network.
_HIGHEST_COST, _HIGHEST_LETTER_COST = 30 * UNITS_PER_NAT, 6 * UNITS_PER_NAT
_CLAUSE_BREAKS = (
    gaps.COMMA
    | gaps.COLON
    | gaps.STOP
    | gaps.QUOTE
    | gaps.BRACKET
    | gaps.DASH
    | gaps.EMPHASIS
    | gaps.PARAGRAPH
    | gaps.SPACED_OUT
)
_SCRIPTS = np.array([[characters.LATIN], [characters.HAN], [characters.KANA]])
_LOGS: Floats = np.rint(np.log(np.arange(4096).clip(min=0.5)) * STEPS_PER_NAT)
_LONGEST_CLAUSE = 256  # so that its sums fit in 16 bits
_ENTRY_SALT = np.uint64(dictionaries.entry_salt("en"))
_ENTRY_MASKS = np.array(
    [[dictionaries.SIZE_MASK], [dictionaries.IS_PRONOUNCED], [dictionaries.IS_PROPER]], np.uint32
)


@dataclass(slots=True)
class Features:
    word_names: tuple[str, ...]
    of_words: Floats  # features x words
    choice_names: tuple[str, ...]
    of_choices: Floats  # features x SHORTLIST x words
    readable: Bools  # the major language, then the shortlist; x words
    gaps: Ints  # the flags of the gaps before and after: 2 x words

    def of_word(self, name: str) -> Floats:
        row: Floats = self.of_words[self.word_names.index(name)]
        return row

    def of_choice(self, name: str) -> Floats:
        rows: Floats = self.of_choices[self.choice_names.index(name)]
        return rows


class Describer:
    def __init__(
        self,
        batch: Batch,
        context: Context,
        suspects: Suspects,
        texts: Ints,
        named: tuple[Ints, Ints] | None,
        shortlist: Shortlist,
    ) -> None:
        self._batch, self._context, self._suspects, self._shortlist = batch, context, suspects, shortlist
        self._section, self._texts, self._named = batch.section, texts, named
        self._count = count = len(texts)
        self._columns = np.empty((SHORTLIST + 1, count), np.intp)
        self._columns[0], self._columns[1:] = context.major, shortlist.languages
        # Two words away may be in another text, where the border stands in.
        firsts = batch.firsts.take(texts)
        self._around = np.minimum(
            np.maximum(suspects.places + AROUND, firsts - 1), firsts + batch.counts.take(texts)
        )
        self._forms = self._section.forms.of_word.take(self._around)
        self._keys = self._section.forms.keys.take(self._forms[:3])
        self._gaps = gaps.gap_flags(
            self._section.words, self._around[:3:2].ravel(), context.emphasis
        ).reshape(2, -1)
        self._cells = np.arange(count) * suspects.costs.shape[1] + self._columns
        self._costs = suspects.costs.take(self._cells)
        self._readable = self._costs < UNREADABLE
        np.minimum(self._costs[0], shortlist.best_costs + MOST_EVIDENCE, out=self._costs[0])
        cells = suspects.rows * suspects.costs.shape[1] + self._columns
        self._spelled = suspects.scores.spelled.take(cells) * ~suspects.is_symbol
        # Around x columns x words.
        self._listed = self._section.listed.take(
            (self._forms * suspects.costs.shape[1])[:, None] + self._columns
        ).astype(np.int16)
        opens = suspects.opens_window | (self._gaps[0] & _CLAUSE_BREAKS != 0)
        self._clauses = piece_starts(opens, _LONGEST_CLAUSE)
        self._clause_sizes = sizes(self._clauses, count)

    def features(self) -> Features:
        names, both = _stack((SHORTLIST + 1, self._count), self._of_languages())
        of_major = (",".join(f"major: {name}" for name in names), both[:, 0])
        of_words = (
            *self._of_looks(),
            *self._of_surroundings(),
            *self._of_records(),
            *self._of_text(),
            of_major,
        )
        of_choices = (*self._of_choices(), (",".join(names), both[:, 1:]))
        return Features(
            *_stack((self._count,), of_words),
            *_stack((SHORTLIST, self._count), of_choices),
            self._readable,
            self._gaps,
        )

    def _of_looks(self) -> Rows:
        suspects, looks, words = self._suspects, self._suspects.looks, self._section.words
        yield "capital", suspects.is_capitalised & ~suspects.is_all_capitals
        yield "all capitals", suspects.is_all_capitals
        yield "name", suspects.is_name
        yield "symbol", suspects.is_symbol
        yield "letters", _logs(suspects.lengths)
        yield "major reads it", self._readable[0]
        scripts = characters.SCRIPT.take(initials(words, self._around[:3]))
        yield "Latin,Han,kana", scripts[0] == _SCRIPTS
        yield "other script before,other script after", scripts[1:] != scripts[0]
        yield "kana before,kana after", scripts[1:] == characters.KANA
        yield "kana in its clause", self._over_clause(np.logical_or, scripts[0] == characters.KANA)
        is_kana = (scripts[0] == characters.KANA) & ~suspects.is_symbol
        yield "kana in the text", np.bincount(self._texts, is_kana).take(self._texts) > 0
        spellings = suspects.scores.spellings
        yield "accent", (np.maximum.reduceat(spellings.codes, spellings.starts) > 127).take(suspects.rows)
        yield "echoes", 8 * spellings.echoes().take(suspects.rows) / suspects.lengths
        yield "repeated", (self._forms[1] == self._forms[0]) | (self._forms[2] == self._forms[0])
        terms, is_shown = looks.terms.take(suspects.places), ~suspects.is_wanted_name
        counts = looks.counts.take(terms) * is_shown + ~is_shown
        yield "places", _logs(np.minimum(counts, 60))
        yield (
            "places in lower case",
            _logs(np.minimum(counts - looks.capitalised_counts.take(terms) * is_shown, 60)),
        )
        italics = np.zeros((5, self._count), np.float32)
        if looks.italics is not None:
            in_italics = looks.italics.nonzero()[0]
            italics[:3] = looks.italics.take(self._around[:3]) > 0
            italics[3] = _logs(looks.italics.take(suspects.places) + 1)
            italics[4] = (
                8
                * np.bincount(looks.terms.take(in_italics), minlength=len(looks.counts)).take(terms)
                / looks.counts.take(terms)
            )
            spans = np.bincount(self._batch.text_of(in_italics), minlength=len(self._batch)).take(self._texts)
        yield "italic,italic before,italic after,words in its italics,share of places in italics", italics
        yield (
            "italic words in the text",
            italics[0] if looks.italics is None else _logs(np.minimum(spans, 60) + 1),
        )

    def _of_surroundings(self) -> Rows:
        suspects, beside = self._suspects, self._around[1:3]
        yield _GAP_NAMES, ((self._gaps >> _BITS) & 1).reshape(-1, self._count)
        has_capital = suspects.looks.is_capitalised.take(beside)
        has_capital &= last_cases(self._section.words, beside) == characters.LOWER
        is_name = self._section.is_name.take(self._forms[1:3])
        if self._context.names:
            has_capital &= ~(is_name | (self._listed[1:3, 0] == UNLISTED))
            is_name = np.zeros_like(is_name)
        yield "capital before,capital after", has_capital
        yield "name before,name after", is_name
        yield "cost before,cost after,cost two before,cost two after", self._listed[1:, 0]
        yield "opens a window", suspects.opens_window
        yield "closes a window", np.append(suspects.opens_window[1:], True)
        lengths, lasts = self._clause_sizes, self._clauses + self._clause_sizes - 1
        yield "words in its clause", _logs(lengths).repeat(lengths)
        breaks = np.array([self._gaps[0].take(self._clauses), self._gaps[1].take(lasts)]).repeat(
            lengths, axis=1
        )
        yield "its clause opens at a break,its clause closes at a break", breaks & _CLAUSE_BREAKS != 0
        yield "its clause opens a quotation", breaks[0] & gaps.OPENING != 0
        yield "its clause closes a sentence", breaks[1] & (gaps.STOP | gaps.PARAGRAPH) != 0
        yield (
            "capitals in its clause",
            8
            * self._over_clause(np.add, suspects.is_capitalised.astype(np.float32))
            / lengths.repeat(lengths),
        )

    def _of_records(self) -> Rows:
        keys, codes, major = self._keys, self._context.candidates.codes, self._context.major
        entries = dictionaries.dictionaries().look_up(keys[0] + _ENTRY_SALT)
        yield "English dictionary,CMUdict,English proper noun", entries & _ENTRY_MASKS
        yield "in no English dictionary", entries & dictionaries.SIZE_MASK == 0
        asked = keys.take([0, 0, 1, 1, 2, 2, 0, 0, 0], axis=0)
        asked[-2:] = 0
        salts = salts_of(
            codes, "foreign", "lone", "before", "word", "after", "word", "entry", "entry", "size"
        )
        asked += salts[:, major, None]
        yield (
            (
                "foreign in books,lone in books,word before led to a switch,word before in books,"
                "word after followed a switch,word after in books,in the major language's dictionary,"
                "the major language has a dictionary,books of the major language"
            ),
            self._context.usage.look_up(asked),
        )
        listings = by_row(np.add, self._suspects.scores.listed < UNLISTED).take(self._suspects.rows)
        yield "languages that list it", _logs(np.where(self._suspects.is_wanted_name, 1, listings) + 1)

    def _of_text(self) -> Rows:
        context, words = self._context, self._batch.counts + self._context.words_before
        rate = np.add.reduce(self._shortlist.all_uses, axis=1) / (words + 50)
        by_text = np.array(
            [
                _logs(np.minimum(words, 3000)),
                np.log(rate + 1e-3) * STEPS_PER_NAT,
                context.votes[:, context.major] * 16,
            ]
        )
        yield (
            "text: words,text: foreign pieces a word,text: major's share of votes",
            by_text.take(self._texts, axis=1),
        )

    def _of_languages(self) -> Rows:
        """What is said of the major language and of the shortlisted ones alike."""
        context, costs, columns, keys = self._context, self._costs, self._columns, self._keys
        yield "cost", np.minimum(costs, _HIGHEST_COST)
        yield "cost above the best", np.minimum(costs - self._shortlist.best_costs, MOST_EVIDENCE)
        yield (
            "cost a letter",
            np.minimum(self._spelled / (self._suspects.lengths + 1), _HIGHEST_LETTER_COST) * 2,
        )
        yield "listed", self._listed[0] < UNLISTED
        yield ",".join(TRAITS), context.candidates.traits.take(columns, axis=1)
        asked = salts_of(context.candidates.codes, "word", "pair", "pair", "quoted").take(columns, axis=1)
        asked += np.array([keys[0], pair_keys(keys[1], keys[0]), pair_keys(keys[0], keys[2]), keys[0]])[
            :, None
        ]
        yield (
            "in books,pair before in books,pair after in books,quoted in books",
            context.usage.look_up(asked),
        )

    def _of_choices(self) -> Rows:
        shortlist, suspects, languages = self._shortlist, self._suspects, self._shortlist.languages
        costs, spelled, listed = self._costs, self._spelled, self._listed
        yield "evidence", clamp(costs[0] - costs[1:], -MOST_EVIDENCE, MOST_EVIDENCE)
        yield "evidence by spelling", clamp(spelled[0] - spelled[1:], -MOST_EVIDENCE, MOST_EVIDENCE)
        yield (
            "listed evidence before,listed evidence after,"
            "listed evidence two before,listed evidence two after",
            listed[1:, :1] - listed[1:, 1:],
        )
        beside = suspects.costs.take(self._cells + AROUND[1:3, None] * suspects.costs.shape[1], mode="clip")
        is_suspect = ~np.array([suspects.opens_window, np.append(suspects.opens_window[1:], True)])[:, None]
        yield (
            "evidence before,evidence after",
            clamp(beside[:, :1] - beside[:, 1:], -MOST_EVIDENCE, MOST_EVIDENCE) * is_suspect,
        )
        yield "evidence of its piece", clamp(shortlist.piece_scores, -_HIGHEST_COST, _HIGHEST_COST)
        clause_of, lengths = np.arange(len(self._clauses)).repeat(self._clause_sizes), self._clause_sizes
        sums = sum_groups(shortlist.evidence, self._clauses)[clause_of, self._columns]
        yield "evidence of its clause", clamp(sums[1:] - sums[0], -_HIGHEST_COST, _HIGHEST_COST)
        yield "mean evidence of its clause", (sums[1:] - sums[0]) / lengths.take(clause_of)
        yield "uses", np.log1p(np.minimum(shortlist.uses, 200)) * STEPS_PER_NAT
        yield (
            "share of uses",
            16 * shortlist.uses / (np.add.reduce(shortlist.all_uses, axis=1).take(self._texts) + 1),
        )
        yield "uses in its paragraph,uses in its scene", _logs(shortlist.uses_nearby // 4 + 1)
        votes = self._context.votes[self._texts, self._columns]
        yield "share of votes", 16 * np.minimum(votes[1:] / (votes[0] + 0.02), 1)
        named = np.zeros((4, *languages.shape), np.float32)
        if self._named is not None:
            columns, distances = self._named
            is_named = (languages == columns[0]) | (languages == columns[1])
            named[0] = is_named * (distances > 0) * (2 * REACH - distances)
            named[1] = is_named * (distances < 0) * (2 * REACH + distances)
            named[2] = ~is_named & (distances != 0)
        if suspects.mentions is not None:
            named[3] = _logs(np.minimum(suspects.mentions.counts[self._texts, languages], 30) + 1)
        yield "named before,named after,another is named,named in the text", named

    def _over_clause(self, operation: np.ufunc, values: np.ndarray) -> np.ndarray:
        by_word: np.ndarray = operation.reduceat(values, self._clauses).repeat(self._clause_sizes)
        return by_word


def _logs(counts: Ints) -> Floats:
    return _LOGS.take(counts, mode="clip")


def _stack(shape: tuple[int, ...], parts: Iterable[tuple[str, np.ndarray]]) -> tuple[tuple[str, ...], Floats]:
    labels, arrays = zip(*parts, strict=True)
    names = tuple(",".join(labels).split(","))
    stacked = np.concatenate(
        [x if x.ndim > len(shape) else x[None] for x in arrays], dtype=np.float32, casting="unsafe"
    )
    assert len(stacked) == len(names)
    return names, np.rint(stacked, out=stacked)
