"""Finds phrases by what a person types: listed ones, and any other words of the text."""

from collections.abc import Iterable
from functools import cached_property

from anyascii import anyascii

from shiftdetect.languages import is_language, same_language
from shiftdetect.review.concordance import Place, key_of
from shiftdetect.review.manuscript import Manuscript
from shiftdetect.review.phrases import Phrase, phrase_at

_MOST_COMPLETIONS = 50


class Search:
    def __init__(self, manuscript: Manuscript, listed: Iterable[Phrase]) -> None:
        self._manuscript, self._listed = manuscript, list(listed)

    def results(self, query: str) -> list[Phrase]:
        """The very words, then the listed phrases that hold them, then the words that begin so."""
        words, wanted = self._manuscript.words, _plain(query)
        if not wanted:
            return []
        listed = {words.key(x.places[0]): x for x in self._listed if wanted in _plain(x.wording)}
        completions = [place for spelling, place in self._vocabulary if spelling.startswith(wanted)]
        examples = [
            *words.find(key_of(query))[:1],
            *(phrase.places[0] for phrase in listed.values()),
            *completions[:_MOST_COMPLETIONS],
        ]
        distinct = {words.key(place): place for place in examples}
        return [listed.get(key) or self._unlisted(place) for key, place in distinct.items()]

    @cached_property
    def _vocabulary(self) -> list[tuple[str, Place]]:
        words = self._manuscript.words
        places = [Place(word, word + 1) for word in words.forms()[0].tolist()]
        return sorted((_plain(words.wording(place)), place) for place in places)

    def _unlisted(self, place: Place) -> Phrase:
        """Whoever looks for words means to mark them, so the likeliest foreign language is proposed."""
        manuscript = self._manuscript
        ranking = manuscript.detector.identify(manuscript.words.wording(place)).ranking
        foreign = [x for x, _ in ranking if is_language(x) and not same_language(x, manuscript.major(place))]
        return phrase_at(manuscript, place, next(iter(foreign), None))


def _plain(text: str) -> str:
    """As it can be typed on any keyboard."""
    return anyascii(text).lower()
