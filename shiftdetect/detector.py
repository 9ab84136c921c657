"""The Detector: options in, annotations and guesses out."""

import os
from collections.abc import AsyncIterable, AsyncIterator, Iterable, Iterator
from dataclasses import fields
from functools import cache
from pathlib import Path
from typing import Any

from shiftdetect.annotation import Annotation, Explanation, Guess
from shiftdetect.cues import NO_CUES, Cues
from shiftdetect.detection.annotator import Annotator
from shiftdetect.detection.batch import batches
from shiftdetect.detection.candidates import candidates_for
from shiftdetect.detection.major.declared import refutations
from shiftdetect.detection.major.guesses import guess_all
from shiftdetect.detection.options import DEFAULT_SENSITIVITY, Options, Rule, Unit
from shiftdetect.detection.rules import RuleBook
from shiftdetect.detection.segmenter.model import model_at
from shiftdetect.live.session import LiveSession
from shiftdetect.text.sentences import LONGEST_SENTENCE

_PROBE = "She said добрый вечер and went home."


class Detector:
    """Finds languages in text. It is safe to share among threads, and pickles as its options alone.

    languages: the only candidates; by default, all that the lexicons hold.
    major: the major language, if it is known.
    sensitivity: from 0 (fewest false switches) to 1 (fewest misses).
    names: switch for the names of people and places too.
    unit: "sentence" switches only whole sentences.
    rules: phrases that are always in some language, or never switch.
    lexicons: folders made by `shiftdetect train`, which add to the bundled languages or replace them.
    model: a folder made by `python -m model fit`, in place of the bundled weights.
    """

    def __init__(
        self,
        languages: Iterable[str] | None = None,
        major: str | None = None,
        *,
        sensitivity: float = DEFAULT_SENSITIVITY,
        names: bool = False,
        unit: Unit = "word",
        rules: Iterable[Rule] = (),
        lexicons: Iterable[str | os.PathLike[str]] = (),
        model: str | os.PathLike[str] | None = None,
    ) -> None:
        if isinstance(languages, str):
            languages = languages.split(",")
        if isinstance(lexicons, str | os.PathLike):
            lexicons = [lexicons]
        paths = tuple(str(Path(path).absolute()) for path in lexicons)
        folder = None if model is None else str(Path(model).absolute())
        chosen = None if languages is None else tuple(languages)
        self.options = Options(chosen, major, sensitivity, names, unit, tuple(rules), paths, folder)
        self._model = model_at(folder)
        self._candidates = candidates_for(chosen, major, paths)
        self._rules = RuleBook(self.options.rules)
        if folder is not None:
            # Any foreign phrase shows at once whether the model knows today's features.
            Annotator(Options(), self._candidates.everyone, self._model, self._rules, False).annotate(_PROBE)

    @classmethod
    def from_options(cls, options: Options) -> "Detector":
        return cls(**{field.name: getattr(options, field.name) for field in fields(options)})

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_options, (self.options,)

    @property
    def languages(self) -> tuple[str, ...]:
        """The candidates' tags."""
        return tuple(sorted(self._candidates.tags[: self._candidates.count]))

    def annotate(self, text: str, cues: Cues = NO_CUES, *, major: str | None = None) -> Annotation:
        """The text's major language, and its runs. `major` holds for this call alone."""
        return self._annotator(major).annotate(_checked(text), cues)

    def annotate_many(self, texts: Iterable[str]) -> list[Annotation]:
        """The same as `annotate` on each text, and many times faster for short ones."""
        if isinstance(texts, str):
            raise TypeError("annotate_many takes several texts; use annotate for one")
        return [
            x
            for batch in batches(map(_checked, texts))
            for x in self._annotator().annotate_all(batch, [NO_CUES] * len(batch))
        ]

    def explain(self, text: str, cues: Cues = NO_CUES) -> Explanation:
        """The annotation, with the evidence for each switch and near miss."""
        return self._annotator().explain(_checked(text), cues)

    def reading(self, major: str | None = None) -> Annotator:
        """Start a document that is annotated a piece at a time."""
        return self._annotator(major, in_pieces=True)

    def _annotator(self, major: str | None = None, in_pieces: bool = False) -> Annotator:
        candidates = self._candidates if major is None else self._candidates.with_major(major)
        return Annotator(self.options, candidates, self._model, self._rules, in_pieces)

    def live(
        self, *, markdown: bool = False, major: str | None = None, longest: int = LONGEST_SENTENCE
    ) -> LiveSession:
        """Start a session that is fed text as it arrives. No sentence is longer than `longest` characters."""
        return LiveSession(self.reading(major), markdown, longest)

    def stream(
        self,
        chunks: Iterable[str],
        *,
        markdown: bool = False,
        major: str | None = None,
        longest: int = LONGEST_SENTENCE,
    ) -> Iterator[Annotation]:
        """Annotate text as it arrives, each sentence once it is complete. The options are those of `live`."""
        return self.live(markdown=markdown, major=major, longest=longest).pull(chunks)

    def astream(
        self,
        chunks: AsyncIterable[str] | Iterable[str],
        *,
        markdown: bool = False,
        major: str | None = None,
        longest: int = LONGEST_SENTENCE,
    ) -> AsyncIterator[Annotation]:
        """The same as `stream`, for `async for`."""
        return self.live(markdown=markdown, major=major, longest=longest).apull(chunks)

    def identify(self, text: str) -> Guess:
        """The text's major language."""
        return self.identify_many([text])[0]

    def refutations(self, claims: Iterable[tuple[str, str]]) -> list[str | None]:
        """For each (text, declared tag): the language that the text is plainly in, or None if the tag stands.

        All languages are considered, since the declared one may be none of the candidates.
        """
        return refutations(list(claims), self._candidates.everyone)

    def knows(self, tag: str) -> bool:
        """Whether a lexicon holds the language, be it a candidate or not."""
        return self._candidates.everyone.column_of(tag) is not None

    def identify_many(self, texts: Iterable[str]) -> list[Guess]:
        """The same as `identify` on each text, and many times faster."""
        if isinstance(texts, str):
            raise TypeError("identify_many takes several texts; use identify for one")
        return guess_all(map(_checked, texts), self._candidates)


def annotate(text: str) -> Annotation:
    """The text's major language and its runs, with default options. Use a Detector for others."""
    return _default_detector().annotate(text)


def identify(text: str) -> Guess:
    """The text's major language, with default options."""
    return _default_detector().identify(text)


@cache
def _default_detector() -> Detector:
    return Detector()


def _checked(text: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"expected text as str, not {type(text).__name__}")
    return text
