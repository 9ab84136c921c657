"""The stuff of made-up mixtures: plain sentences, phrases cut from them, and ways to put one in another."""

import random
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

import regex

from model.editing import excerpt
from model.single_words import function_words
from shiftdetect.lab.spans import UNLABELLED, LabelledDocument, joined
from shiftdetect.languages import CAPITALISE_NOUNS
from shiftdetect.text.sentences import sentences

WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*")
UNSPACED = ("zh", "yue", "ja", "th", "km", "lo", "my")
_QUOTES = ["“”", "“”", '""', '""', "«»", ("« ", " »"), "„“", "‘’", "''", "»«", "()", "()", "**", ("**", "**")]
_SPACE = regex.compile(r"(?<=\p{L}\p{M}*,?) (?=\p{L})|(?<=[\p{Han}\p{Hiragana}])(?=\p{Han})")
_PLAIN_PHRASE = regex.compile(r"[\p{L}\p{M} '’,-]+")
_SHORTEST, _LONGEST = 12, 300  # characters; by judgement, a paragraph that can pass for a sentence
# What stands before and after an insertion, with odds. None ends the sentence there.
_JOINTS: dict[tuple[str | None, str | None], float] = {
    (" ", " "): 12, (", ", ", "): 2, (": ", ", "): 0.7, (" ", ", "): 1.5, (" ", None): 4, (": ", None): 1,
    (", ", None): 1.5, (None, " "): 1, (None, ", "): 1,
}  # fmt: skip


class Pieces:
    def __init__(self, paragraphs: Iterable[LabelledDocument], rng: random.Random) -> None:
        self.rng = rng
        self.hosts: dict[str, list[LabelledDocument]] = defaultdict(list)
        self.quoted: dict[str, list[str]] = defaultdict(list)  # real foreign runs
        for paragraph in paragraphs:
            runs = [(paragraph.text[a:b], tag) for a, b, tag in paragraph.spans if tag != UNLABELLED]
            if runs and not paragraph.name.startswith("sentences/"):
                for text, tag in runs:
                    self.quoted[tag] += [text] * (" " in text.strip() and len(text) < _LONGEST)
            elif _SHORTEST < len(paragraph.text) < _LONGEST:
                self.hosts[paragraph.lang].append(replace(paragraph, emphasis=[]))

    def sentence(self, lang: str) -> str:
        """Plain text in the language, or nothing."""
        if self.quoted[lang] and (not self.hosts[lang] or self.rng.random() < 0.2):
            return self.rng.choice(self.quoted[lang])
        plain = (
            (x for x in self.rng.choices(self.hosts[lang], k=5) if not x.spans) if self.hosts[lang] else ()
        )
        return next((next(sentences(x.text)).strip(' "“”‘’«»—-') for x in plain), "")

    def phrase(self, lang: str, size: int, opening: bool = False, ragged: bool = False) -> str:
        """With no name in it. `opening` takes the start of a sentence.

        Unless it may be `ragged`, it does not break off after a word such as "the", as few real ones do.
        """
        for _ in range(8):
            text = self.sentence(lang)
            units, glue, count = (list(text), "", size * 2) if lang in UNSPACED else (text.split(), " ", size)
            first = 0 if opening else self.rng.randrange(max(len(units) - count + 1, 1))
            phrase = glue.join(units[first : first + count]).strip(",.;:!?")
            if not ragged and first + count < len(units) and units[first + count - 1] in function_words(lang):
                continue
            if _PLAIN_PHRASE.fullmatch(phrase) and (
                lang in CAPITALISE_NOUNS or phrase[1:] == phrase[1:].lower()
            ):
                return phrase
        return ""

    def content_word(self, lang: str) -> str:
        if lang in UNSPACED:
            return self.phrase(lang, self.rng.randint(1, 2))
        words = [
            x
            for x in WORD.findall(self.sentence(lang))[1:]
            if len(x) > 3 and (x.islower() or x == x.upper() == x.lower() or lang in CAPITALISE_NOUNS)
        ]
        return str(max(self.rng.choices(words or [""], k=2), key=len))

    def shortened(self, host: LabelledDocument) -> LabelledDocument:
        """A few words in a row, as in a command or a line of chat."""
        spaces = [0, *(space.end() for space in _SPACE.finditer(host.text)), len(host.text)]
        first = 0 if self.rng.random() < 0.6 else self.rng.randrange(len(spaces) - 1)
        end = spaces[min(first + self.rng.randint(2, 9), len(spaces) - 1)]
        part = excerpt(host, spaces[first], len(host.text[:end].rstrip(" ,")))
        return replace(part, text=part.text + self.rng.choice(("", "", ".", ".", "?", "!")))

    def enclosed(self, host: str, text: str, lang: str, chance: float) -> LabelledDocument:
        """The text as a run in `lang`, perhaps in quotes."""
        marks = self.rng.choice(_QUOTES if host not in UNSPACED else ["「」", "“”", "（）"])
        opener, closer = marks if text and self.rng.random() < chance else ("", "")
        if opener and text.islower() and " " in text and self.rng.random() < 0.25:
            text = text.capitalize()
        whole = opener + text + closer
        return LabelledDocument("", host, whole, [(0, len(whole), lang)] if lang != host else [])

    def inserted(self, host: LabelledDocument, guest: LabelledDocument) -> LabelledDocument:
        spaces = [
            x.span()
            for x in _SPACE.finditer(host.text)
            if not any(a <= x.start() <= b for a, b, _ in host.spans)
        ]
        if not spaces or not guest.text:
            return host
        start, end = self.rng.choice(spaces)
        ((before, after),) = self.rng.choices(list(_JOINTS), list(_JOINTS.values()))
        if start == end and self.rng.random() < 0.7:
            before, after = (x and x.strip().replace(",", "，") for x in (before, after))
        if before is None:
            head = replace(guest, text=guest.text[0].upper()[0] + guest.text[1:])
        else:
            head = joined([excerpt(host, 0, start), guest], before)
        if after is None:
            return replace(head, text=head.text + self.rng.choice((".", ".", ".", "!", "?", "")))
        return joined([head, excerpt(host, end, len(host.text))], after)
