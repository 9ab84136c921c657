"""Made-up mixtures. Real labels cover few pairs of languages and few single words; these supply the rest."""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import regex

from benchmarks.datasets import Labelled, join
from benchmarks.fit.examples import WORD, Weighted, vary
from benchmarks.fit.single_words import LENDERS, has_name, single_words
from shiftdetect.languages import facts_of

MIXTURES = 37_000
_WEIGHT = 0.4
# What a mixture puts in, and how often.
_KINDS = {
    "sentence": 3, "phrase": 5, "word": 1, "title": 2.5, "loan": 10, "talk": 3, "quoted native": 2, "name": 3,
}  # fmt: skip
# Shares of the loans: from English, in the host language's own list, and in quotes.
_ENGLISH_LOANS, _KNOWN_LOANS, _QUOTED_LOANS = 0.7, 0.65, 0.5
_QUOTES = ["“”", "“”", '""', '""', "«»", ("« ", " »"), "„“", "‘’", "''", "''", "»«", "()", "()"]
_SPACE = regex.compile(r"(?<=\p{L}\p{M}*,?) (?=\p{L})|(?<=[\p{Han}\p{Hiragana}])(?=\p{Han})")
_KANA_WORD = regex.compile(r"[\p{Hiragana}]{4,}|[\p{Katakana}ー]{3,}")
_NAME = regex.compile(r"(?<=\p{Ll},? )\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+){1,2}(?!\w| \p{Lu})")
_UNSPACED = ("zh", "ja", "th")


class Mixer:
    """Puts words of one language into text of another."""

    def __init__(self, plain: list[Labelled], guests: list[tuple[str, str]], rng: random.Random) -> None:
        self._rng = rng
        self._hosts, self._guests = defaultdict(list), defaultdict(list)
        for paragraph in plain:
            if not paragraph.spans and 30 < len(paragraph.text) < 500:
                self._hosts[paragraph.lang].append(paragraph)
        for lang, text in [
            *guests,
            *((x.lang, x.text) for hosts in self._hosts.values() for x in hosts[:400]),
        ]:
            if 20 < len(text) < 300:
                self._guests[lang].append(text)

    def mixtures(self, count: int) -> Iterator[Weighted]:
        rng = self._rng
        hosts, guests = list(self._hosts), list(self._guests)
        host_odds = [2.2 ** facts_of(lang).written for lang in hosts]
        guest_odds = [2.2 ** facts_of(lang).quoted for lang in guests]
        while count > 0:
            (host,) = rng.choices(hosts, host_odds)
            own_guests = [
                lang for lang in rng.choices(guests, guest_odds, k=rng.choice((1, 1, 2, 4))) if lang != host
            ]
            size, density = rng.choice((1, 1, 1, 1, 1, 2, 3, 5, 12, 40)), rng.choice((0.05, 0.2, 0.5, 0.9))
            (kind,) = rng.choices(list(_KINDS), list(_KINDS.values()))
            if not own_guests:
                continue
            parts = rng.choices(self._hosts[host], k=size)
            for place in {rng.randrange(size), *(x for x in range(size) if rng.random() < density)}:
                parts[place] = self._mix(parts[place], rng.choice(own_guests), kind)
                count -= 1
            yield Weighted(vary(join(parts, rng.choice((" ", "\n\n"))), rng), _WEIGHT, _WEIGHT)

    def _mix(self, host: Labelled, lang: str, kind: str) -> Labelled:
        rng = self._rng
        if kind == "sentence":
            sentence = rng.choice(self._guests[lang])
            if rng.random() < 0.5:
                sentence = " ".join(sentence.split()[: rng.randint(3, 8)]).rstrip(",.;:") + rng.choice(".?!")
            parts = [host, self._enclose(host, sentence, lang, 0.3)]
            return join(parts[:: rng.choice((1, -1))], rng.choice((" ", " ", "\n\n")))
        if kind == "talk":
            for _ in range(rng.randint(1, 3)):
                host = self._insert(host, self._enclose(host, self._phrase(lang, rng.randint(1, 5)), lang, 0))
            return host
        if host.lang == "zh" and kind in ("word", "loan", "talk") and rng.random() < 0.5:
            words = _KANA_WORD.findall(" ".join(rng.choices(self._guests["ja"], k=9)))
            return self._insert(host, self._enclose(host, rng.choice(words), "ja", 0.2))
        if kind == "loan":
            lang = "en" if host.lang != "en" and rng.random() < _ENGLISH_LOANS else rng.choice(LENDERS)
            words, odds = single_words(host.lang, lang, borrowed=rng.random() < _KNOWN_LOANS)
            if not words:
                return host
            chosen = rng.choices(
                words, cum_weights=odds, k=rng.choice((1, 1, 1, 1, 2)) if lang == "en" else 1
            )
            return self._insert(host, self._enclose(host, " ".join(chosen), lang, _QUOTED_LOANS))
        if kind == "quoted native":
            words = rng.choice(
                (
                    self._content_word(host.lang),
                    self._phrase(host.lang, 3),
                    self._phrase(host.lang, 4).title(),
                )
            )
            return self._insert(host, replace(self._enclose(host, words, host.lang, 1), spans=[]))
        if kind == "name":
            texts = rng.choices(self._guests[rng.choice(("en", lang))], k=12)
            names = [name for name in _NAME.findall(" ".join(texts)) if has_name(name)]
            return self._insert(host, Labelled(host.doc, host.lang, rng.choice(names))) if names else host
        if kind == "word":
            return self._insert(host, self._enclose(host, self._content_word(lang), lang, 0.6))
        phrase = self._phrase(lang, rng.choice((2, 2, 3, 3, 4, 5, 7)))
        if kind == "title":
            # Capitals on every word are above all an English habit.
            lang = "en" if host.lang != "en" and rng.random() < 0.6 else lang
            phrase = self._phrase(lang, rng.choice((3, 3, 4, 4, 5, 6)))
            return self._insert(host, self._enclose(host, phrase.title(), lang, 0.4))
        return self._insert(host, self._enclose(host, phrase, lang, 0.45))

    def _phrase(self, lang: str, size: int) -> str:
        text = self._rng.choice(self._guests[lang])
        units, glue, size = (list(text), "", size * 2) if lang in _UNSPACED else (text.split(), " ", size)
        for _ in range(8):
            first = self._rng.randrange(max(len(units) - size, 1))
            phrase = glue.join(units[first : first + size]).strip(",.;:!?")
            if regex.fullmatch(r"[\p{L}\p{M} '’,-]+", phrase) and (
                lang == "de" or phrase[1:] == phrase[1:].lower()
            ):
                break
        return phrase

    def _content_word(self, lang: str) -> str:
        for _ in range(20):
            words = [word for word in WORD.findall(self._rng.choice(self._guests[lang]))[1:] if len(word) > 3]
            word = max(self._rng.choices(words or [""], k=2), key=len)
            if word and (lang == "de" or word == word.lower()):
                break
        return word

    def _enclose(self, host: Labelled, text: str, lang: str, chance: float) -> Labelled:
        opener, closer = self._rng.choice(_QUOTES) if self._rng.random() < chance else ("", "")
        if opener and text.islower() and self._rng.random() < 0.3:
            text = text.capitalize()
        return Labelled(host.doc, host.lang, opener + text + closer, [(0, len(opener + text + closer), lang)])

    def _insert(self, host: Labelled, guest: Labelled) -> Labelled:
        taken = [*host.ignore, *(span[:2] for span in host.spans)]
        spaces = [
            x.span() for x in _SPACE.finditer(host.text) if not any(a <= x.start() <= b for a, b in taken)
        ]
        if not spaces:
            return host
        start, end = self._rng.choice(spaces)
        before, after = self._rng.choices(
            [(host.text[start:end],) * 2, (", ", ", "), (": ", ", "), (" ", ", "), (" ", None), (": ", None)],
            (12, 2, 1, 1.5, 2, 1),
        )[0]
        head = _cut(host, 0, start)
        tail = Labelled(host.doc, host.lang, ".") if after is None else _cut(host, end, len(host.text))
        return join([join([head, guest], before), tail], after or "")


def _cut(example: Labelled, start: int, end: int) -> Labelled:
    spans = [(a - start, b - start, lang) for a, b, lang in example.spans if start <= a < end]
    ignore = [(a - start, b - start) for a, b in example.ignore if start <= a < end]
    return Labelled(example.doc, example.lang, example.text[start:end], spans, ignore)
