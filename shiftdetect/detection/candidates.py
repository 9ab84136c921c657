"""The languages that a detector chooses among, as the columns of its arrays."""

from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from shiftdetect.arrays import Ints
from shiftdetect.errors import ShiftdetectError
from shiftdetect.languages import (
    CAPITALISE_NOUNS,
    SPACE_SYLLABLES,
    UNDETERMINED,
    are_twins,
    facts_of,
    primary,
    tidy_tag,
    variety,
)
from shiftdetect.lexicon.scorer import Scorer
from shiftdetect.lexicon.storage import Lexicon, bundled_lexicon, read_lexicon

# The segmenter's shortlist needs this many columns; spare ones read no word.
_FEWEST_COLUMNS = 6
_FEW_CANDIDATES, _EXPECTED_RANK, _EXPECTED_COVERAGE = 8, 3, 0.95
# A list that covers less than this is scaled up no further in CFA, or it would rival every language.
_LEAST_COVERAGE = 0.4
# What the network is told about each language.
TRAITS = (
    "often quoted",
    "coverage",
    "capitalises nouns",
    "English",
    "romanised",
    "has kana",
    "has Hangul",
    "not Latin",
)


class Candidates:
    def __init__(self, languages: tuple[str, ...] | None, major: str | None, paths: tuple[str, ...]) -> None:
        lexicon_of = available_languages(paths)
        asked = [tidy_tag(tag) for tag in (*(languages or ()), *filter(None, [major]))]
        matches = {tag: _matches(tag, lexicon_of) for tag in asked}
        if languages is not None:
            wanted = {match for found in matches.values() for match in found}
            lexicon_of = {tag: lexicon for tag, lexicon in lexicon_of.items() if tag in wanted}
        self.scorer = Scorer(lexicon_of, _FEWEST_COLUMNS)
        self.count = len(lexicon_of)
        spare = self.scorer.width - self.count
        # A tag comes back as the user gave it: "en-GB" stays "en-GB".
        given = {found[0]: tag for tag, found in matches.items() if len(found) == 1}
        self.tags = [given.get(tag, tag) for tag in lexicon_of] + [UNDETERMINED] * spare
        self.pinned = list(lexicon_of).index(matches[asked[-1]][0]) if major else None

        coverage = {
            (id(lexicon), language.tag): language.coverage
            for lexicon in {id(x): x for x in lexicon_of.values()}.values()
            for language in lexicon.languages
        }
        facts = [facts_of(tag) for tag in self.tags]
        self.quoted = np.array([fact.quoted for fact in facts], np.int16)
        # Whoever trains a language, or names a few candidates, expects to meet them.
        is_few = self.count <= _FEW_CANDIDATES
        expected = [
            x for x, lexicon in enumerate(lexicon_of.values()) if is_few or lexicon is not bundled_lexicon()
        ]
        self.quoted[expected] = np.maximum(self.quoted[expected], _EXPECTED_RANK)
        self.written = np.array([fact.written if languages is None else 0 for fact in facts], np.float32)
        is_english = [primary(tag) == "en" for tag in self.tags]
        self.english = is_english.index(True) if any(is_english) else None
        self.codes = tuple(map(variety, self.tags))
        coverages = np.array(
            [coverage[id(x), tag] for tag, x in lexicon_of.items()] + [1] * spare, np.float32
        )
        self.reach = 1 / np.maximum(coverages, np.float32(_LEAST_COVERAGE))
        # The network is wary of thin lexicons, which it should not be of an expected one.
        coverages[expected] = np.maximum(coverages[expected], _EXPECTED_COVERAGE)
        self.spacing_syllables = [column for column, code in enumerate(self.codes) if code in SPACE_SYLLABLES]
        self.thinness = 1 - coverages
        is_romanised = [code != primary(code) for code in self.codes]
        # Their lists were made from another language's.
        self.is_derived = np.array(is_romanised) | [code == "yue" for code in self.codes]
        self.traits = np.array(
            [
                self.quoted,
                coverages * 16,
                [code in CAPITALISE_NOUNS for code in self.codes],
                is_english,
                is_romanised,
                ["Kana" in fact.scripts for fact in facts],
                ["Hangul" in fact.scripts for fact in facts],
                [fact.scripts[:1] not in ((), ("Latin",)) for fact in facts],
            ],
            np.float32,
        )
        self.is_limited = languages is not None
        self._languages, self._paths = languages, paths
        self._is_everyone = languages is None and major is None

    @cached_property
    def named(self) -> Ints:
        """For each value in the table of names: the language's column and its romanised form's, or -1."""
        column_of = {code: column for column, code in enumerate(self.codes[: self.count])}
        tags = ["", *(language.tag for language in bundled_lexicon().languages)]
        own = [column_of.get(tag, -1) for tag in tags]
        return np.array([own, [column_of.get(f"{tag}-Latn", x) for tag, x in zip(tags, own, strict=True)]])

    def with_major(self, major: str) -> "Candidates":
        return candidates_for(self._languages, major, self._paths)

    @cached_property
    def everyone(self) -> "Candidates":
        """All that the lexicons hold, whatever the user chose among them."""
        return self if self._is_everyone else candidates_for(None, None, self._paths)

    @cached_property
    def kin(self) -> list[int]:
        """The columns of `everyone` that are these candidates, or their twins."""
        tags = self.everyone.tags[: self.everyone.count]
        return [
            x for x, tag in enumerate(tags) if any(are_twins(tag, own) for own in self.tags[: self.count])
        ]

    def column_of(self, tag: str) -> int | None:
        """The column for a tag from a document, which may be anything."""
        code = variety(tag)
        alike = [column for column in range(self.count) if self.codes[column] == code]
        exact = [column for column in alike if self.tags[column].lower() == tag.lower()]
        return next(iter(exact or alike), None)


def available_languages(paths: tuple[str, ...] = ()) -> dict[str, Lexicon]:
    """The bundled languages, then users' own. A later "pt" or "pt-BR" replaces an earlier "pt"."""
    lexicon_of: dict[str, Lexicon] = {}
    for lexicon in (bundled_lexicon(), *(read_lexicon(Path(path)) for path in paths)):
        for language in lexicon.languages:
            lexicon_of.pop(language.tag, None)
            if lexicon_of.get(variety(language.tag), lexicon) is not lexicon:
                del lexicon_of[variety(language.tag)]
            lexicon_of[language.tag] = lexicon
    return lexicon_of


def candidates_for(
    languages: tuple[str, ...] | None, major: str | None, paths: tuple[str, ...]
) -> Candidates:
    # Users' lexicons are read anew, since they may have been trained again.
    return Candidates(languages, major, paths) if paths else _bundled_candidates(languages, major)


@lru_cache(maxsize=32)
def _bundled_candidates(languages: tuple[str, ...] | None, major: str | None) -> Candidates:
    return Candidates(languages, major, ())


def _matches(tag: str, known: dict[str, Lexicon]) -> list[str]:
    found = [tag] if tag in known else [other for other in known if variety(other) == variety(tag)]
    if not found:
        raise ShiftdetectError(f"unknown language {tag!r}; `shiftdetect languages` lists the known ones")
    return found
