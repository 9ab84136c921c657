"""Made-up mixtures. Real labels cover few pairs of languages and few kinds of text; these supply the rest."""

import random
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import babel
import regex

from model import single_words
from model.pieces import UNSPACED, WORD, Pieces
from shiftdetect.lab.spans import LabelledDocument, joined
from shiftdetect.languages import CAPITALISE_NOUNS, FACTS, are_twins, facts_of, primary

Text = LabelledDocument
# For each language with a dictionary: the words in it that other languages have too.
OwnWords = Mapping[str, frozenset[str]]

# Languages with no lexicon and no close relative that has one. Their words should stay where they are.
_STRANGERS = "ak ayr bm cjk dik dyu ee fj fon fuv gaz gn ig kab kac kbp ki knc luo lus mos nus plt sg taq wo"
_STRANGE_ITALICS = 120  # in a book
# Speakers of these mix in English most freely.
_CHATTY = ("hi-Latn", "hi-Latn", "hi-Latn", "tl", "tl", "es", "es", "de", "nl", "id", "ms", "fr", "pt", "sw")
_KANA_WORD = regex.compile(r"[\p{Hiragana}]{4,}|[\p{Katakana}ー]{3,}")
_WITH_KANA = regex.compile(r"(?:\p{Han}{1,3}\p{Hiragana}{1,4}){1,2}\p{Han}{0,2}")
_KANJI = regex.compile(r"\p{Han}{2,}")
_TRADITIONAL = regex.compile(r"[這們為個說會來時對國學]")
_SOUNDS = (
    "ha",
    "ho",
    "he",
    "hi",
    "ja",
    "je",
    "la",
    "na",
    "ah",
    "oh",
    "eh",
    "mm",
    "hm",
    "da",
    "ta",
    "uh",
    "gr",
    "pf",
)
_PARTICLES = "de,von,van,di,da,del,des,du,de la,de los,van der,von der,dos".split(",")  # noqa: SIM905
_FRAMES: dict[str, list[str]] = defaultdict(list)
for _line in Path(__file__).with_name("lessons.txt").read_text("utf-8").splitlines()[1:]:
    _FRAMES[_line.partition(" ")[0]].append(_line.partition(" ")[2])


class Mixer:
    """Each kind of mixture is a method that takes a host sentence and a guest language."""

    def __init__(self, pieces: Pieces, own_words: OwnWords) -> None:
        self._pieces, self._rng, self._own_words = pieces, pieces.rng, own_words
        self._recurring: list[tuple[str, str]] | None = None  # in a text that repeats what it quotes
        self._hosts = [lang for lang, own in pieces.hosts.items() if own and lang in FACTS]
        self._guests = list(
            dict.fromkeys([*self._hosts, *(x for x, own in pieces.quoted.items() if len(own) > 20)])
        )
        self._strangers = [lang for lang in _STRANGERS.split() if pieces.hosts[lang]]
        self._host_odds = [2.2 ** facts_of(lang).written * (2 if lang == "en" else 1) for lang in self._hosts]
        self._guest_odds = [
            2.4 ** facts_of(lang).quoted * (4 if lang == "en" else 1) for lang in self._guests
        ]

    def mixtures(self, kind: str, count: int) -> Iterator[Text]:
        """Texts of one sentence or many, with about `count` insertions in all."""
        rng = self._rng
        mix: Callable[[Text, str], Text] = getattr(self, kind)
        own = {
            "chat": _CHATTY,
            "term": ("en",),
            "lesson": [x for x, y in _FRAMES.items() for _ in y],
            "kanji": ("zh", "zh", "zh", "ja", "ko", "ko", "en"),
        }
        hosts = [lang for lang in own.get(kind, ()) if lang in self._hosts]
        while count > 0:
            host = rng.choice(hosts) if hosts else rng.choices(self._hosts, self._host_odds)[0]
            host = rng.choice(self._hosts) if kind in ("splice", "plain") and rng.random() < 0.4 else host
            guests = rng.choices(self._guests, self._guest_odds, k=rng.choice((1, 1, 2, 4)))
            guests = [lang for lang in guests if primary(lang) != primary(host)] or [
                "fr" if host == "en" else "en"
            ]
            size, density = rng.choice((1,) * 9 + (2, 2, 3, 5, 12, 30)), rng.choice((0.05, 0.2, 0.5, 0.9))
            if kind == "talk" and rng.random() < 0.02:
                size, density, guests = 120, 0.9, guests[:1]  # a long conversation in two languages
            parts = rng.choices(self._pieces.hosts[host], k=size)
            if size < 4 and rng.random() < 0.6:
                parts = list(map(self._pieces.shortened, parts))
            self._recurring = [] if size > 2 and rng.random() < 0.4 else None
            for place in {rng.randrange(size), *(x for x in range(size) if rng.random() < density)}:
                parts[place] = mix(parts[place], rng.choice(guests))
                count -= 1
            yield varied(joined(parts, rng.choice((" ", "\n\n"))), rng)

    def plain(self, host: Text, _guest: str) -> Text:
        return host

    def sentence(self, host: Text, lang: str) -> Text:
        rng, pieces = self._rng, self._pieces
        text = pieces.sentence(lang)
        if rng.random() < 0.7:
            text = pieces.phrase(lang, rng.randint(2, 7), opening=rng.random() < 0.5)
            if rng.random() < 0.12 and single_words.has_words(lang):
                text = single_words.everyday_words(lang, host.lang).draw(rng)
            text = text[:1].upper() + text[1:] + rng.choice((".", "?", "!", "!", ""))
        parts = [host, pieces.enclosed(host.lang, text, lang, 0.3)]
        return joined(parts[:: rng.choice((1, -1))], rng.choice((" ", " ", "\n", "\n\n", " | ")))

    def exclamation(self, host: Text, lang: str) -> Text:
        """A real short phrase from the books, at the start or the end of what someone says."""
        rng, pieces = self._rng, self._pieces
        lang = lang if len(pieces.quoted[lang]) > 20 else "fr"
        text = sorted(rng.choices(pieces.quoted[lang] or [""], k=3), key=len)[0]
        if not text or lang == host.lang:
            return host
        said = pieces.enclosed(host.lang, text, lang, 0)
        said = joined([said, host][:: rng.choice((1, -1))], rng.choice((", ", "! ", ", ")))
        return (
            joined([Text("", host.lang, "“"), said, Text("", host.lang, "”")], "")
            if rng.random() < 0.6
            else said
        )

    def phrase(self, host: Text, lang: str) -> Text:
        return self._put(
            host, self._pieces.phrase(lang, self._rng.choice((2, 2, 3, 3, 3, 4, 5, 7))), lang, 0.35
        )

    def splice(self, host: Text, _guest: str) -> Text:
        """Several words of any language at all, however seldom it is quoted."""
        lang = self._rng.choice(self._hosts)
        if are_twins(lang, host.lang):
            return host
        return self._put(host, self._pieces.phrase(lang, self._rng.randint(3, 7), ragged=True), lang, 0.3)

    def dish(self, host: Text, _guest: str) -> Text:
        """Two rarer words, perhaps with a small one between, as on a menu."""
        rng, lang = self._rng, self._rng.choice(single_words.LENDERS[2:-1])
        words = [single_words.loans(host.lang, lang, True).draw(rng), single_words.rare_words(lang).draw(rng)]
        rng.shuffle(words)
        if rng.random() < 0.5:
            words.insert(1, min(self._pieces.phrase(lang, 4).split() or [""], key=len))
        return self._put(host, " ".join(words), lang, 0.1) if all(words) else host

    def talk(self, host: Text, lang: str) -> Text:
        for _ in range(self._rng.randint(1, 3)):
            host = self._put(host, self._pieces.phrase(lang, self._rng.randint(2, 5)), lang, 0)
        return host

    def word(self, host: Text, lang: str) -> Text:
        return self._put(host, self._pieces.content_word(lang), lang, 0.6)

    def loan(self, host: Text, _guest: str) -> Text:
        rng = self._rng
        lang = "en" if host.lang != "en" and rng.random() < 0.75 else rng.choice(single_words.LENDERS)
        pool = single_words.loans(host.lang, lang, borrowed=rng.random() < 0.7)
        words = [pool.draw(rng)]
        if lang != host.lang and rng.random() < 0.35:
            pool = single_words.everyday_words(lang, rng.choice((host.lang, None)))
            words.insert(rng.randrange(2), pool.draw(rng))
        return self._put(host, self._as_nouns(" ".join(words), host.lang), lang, 0.3)

    def term(self, host: Text, _guest: str) -> Text:
        """One word that English has only quoted. The books leave many such words unlabelled."""
        lang = self._rng.choice(single_words.LENDERS[:-1])
        word = single_words.loans(host.lang, lang, borrowed=self._rng.random() < 0.5).draw(self._rng)
        return self._put(host, word, lang, 0.1)

    def chat(self, host: Text, _guest: str) -> Text:
        """English words that the host has its own words for."""
        rng = self._rng
        for _ in range(rng.choice((1, 1, 2, 3))):
            pool = single_words.everyday_words("en", host.lang)
            words = " ".join(pool.draw(rng) for _ in range(rng.choice((1, 1, 1, 2))))
            words = self._pieces.phrase("en", rng.randint(2, 4)) if rng.random() < 0.25 else words
            host = self._put(host, self._as_nouns(words, host.lang), "en", 0.04)
        return host

    def title(self, host: Text, lang: str) -> Text:
        """Capitals on every word are above all an English habit."""
        rng = self._rng
        lang = "en" if host.lang != "en" and rng.random() < 0.7 else lang
        text = self._pieces.phrase(lang, rng.choice((2, 3, 3, 4, 4, 5)), opening=rng.random() < 0.4)
        if lang == "en" and rng.random() < 0.45:
            text = " ".join(single_words.everyday_words("en").draw(rng) for _ in range(rng.choice((2, 2, 3))))
        capitals = 1 if lang == "en" else rng.choice((0, 0, 0.4))
        words = [
            x.capitalize() if not n or rng.random() < capitals * (len(x) > 2) else x
            for n, x in enumerate(text.split())
        ]
        return self._put(host, " ".join(words), lang, 0.3)

    def native(self, host: Text, _guest: str) -> Text:
        """The host's own words in quotes or capitals, its rare words, and its typing errors."""
        rng, pieces, lang = self._rng, self._pieces, host.lang
        text = rng.choice((pieces.content_word(lang), pieces.phrase(lang, 3), pieces.phrase(lang, 3).title()))
        if rng.random() < 0.3:
            word = pieces.content_word(lang)
            at = rng.randrange(len(word) or 1)
            return self._put(
                host,
                word[:at] + rng.choice(("", word[at : at + 1] * 2, word[at + 1 : at + 2])) + word[at + 1 :],
                lang,
                0,
            )
        if single_words.has_words(lang) and lang not in UNSPACED and rng.random() < 0.6:
            return self._put(host, single_words.rare_words(lang).draw(rng), lang, 0.2)
        return self._put(host, text, lang, 0.8)

    def name(self, host: Text, lang: str) -> Text:
        """Names stay. In Latin letters among another script they are English."""
        rng = self._rng
        lang = lang if single_words.has_words(lang) and facts_of(lang).scripts == ("Latin",) else "en"
        words = [single_words.names(lang).draw(rng) for _ in range(rng.choice((1, 2, 2)))]
        if rng.random() < 0.25 and host.lang not in CAPITALISE_NOUNS:
            words = [single_words.everyday_words("en").draw(rng).capitalize()]  # a brand
        elif rng.random() < 0.25:
            words.insert(1, single_words.rare_words(lang).draw(rng).capitalize())
        elif len(words) == 2 and rng.random() < 0.25:
            words.insert(1, rng.choice(_PARTICLES))
        words += (
            single_words.names(lang).draw(rng)
            for _ in range(rng.choice((0, 0, 0, 0, 1, 2)) * (len(words) > 1))
        )
        return self._put(
            host, " ".join(words), host.lang if "Latin" in facts_of(host.lang).scripts else "en", 0.15
        )

    def sound(self, host: Text, _guest: str) -> Text:
        rng, sound = self._rng, self._rng.choice(_SOUNDS)
        word = self._pieces.content_word(host.lang)
        text = rng.choice(
            (
                sound * rng.randint(2, 5),
                f"{sound} {sound}",
                sound + sound[-1] * rng.randint(2, 8),
                word + word[-1:] * 3,
            )
        )
        return self._put(host, text, host.lang, 0.2)

    def stranger(self, host: Text, _guest: str) -> Text:
        if not self._strangers:
            return host
        text = self._pieces.phrase(self._rng.choice(self._strangers), self._rng.randint(1, 9))
        return self._put(host, text, host.lang, 0.4)

    def with_strange_italics(self, book: Sequence[Text]) -> list[Text]:
        """Few of the books quote a language that has no lexicon, so one in three is given such words."""
        rng, pieces, paragraphs = self._rng, self._pieces, list(book)
        if self._strangers and book[0].lang == "en" and rng.random() < 1 / 3:
            for place in rng.sample(range(len(book)), min(len(book), _STRANGE_ITALICS)):
                lang = rng.choice(self._strangers)
                text = pieces.content_word(lang) if rng.random() < 0.8 else pieces.phrase(lang, 2)
                italics = Text("", "en", text, emphasis=[(0, len(text))])
                paragraphs[place] = pieces.inserted(book[place], italics)
        return paragraphs

    def lesson(self, host: Text, lang: str) -> Text:
        """A sentence that names a language; or else a language's name in a sentence that quotes nothing."""
        rng, pieces = self._rng, self._pieces
        lang = rng.choice(self._guests) if rng.random() < 0.15 else lang
        name = babel.Locale(host.lang).languages.get(primary(lang), "") if host.lang in _FRAMES else ""
        if not name.isalpha() or primary(lang) == host.lang:
            return host
        if rng.random() < 0.4:
            return self._put(self.native(host, lang) if rng.random() < 0.3 else host, name, host.lang, 0)
        foreign = (
            pieces.phrase(lang, rng.choice((2, 2, 3))) if rng.random() < 0.3 else pieces.content_word(lang)
        )
        if single_words.has_words(lang) and rng.random() < 0.6:
            foreign = single_words.everyday_words(lang).draw(rng)
            foreign = foreign.capitalize() if lang in CAPITALISE_NOUNS and rng.random() < 0.6 else foreign
        quotes = rng.choice((0, 0, 0, 1, 1))
        if quotes and single_words.has_words(lang) and rng.random() < 0.4:
            foreign = single_words.false_friends(lang, host.lang).draw(rng) or foreign
        native = self._as_nouns(single_words.everyday_words(host.lang).draw(rng), host.lang)
        slots = {
            "{L}": Text("", host.lang, name),
            "{F}": pieces.enclosed(host.lang, foreign, lang, quotes),
            "{N}": pieces.enclosed(host.lang, native, host.lang, quotes * 0.5),
        }
        frame = regex.split(r"(\{.\})", rng.choice(_FRAMES[host.lang]))
        return joined([slots.get(part) or Text("", host.lang, part) for part in frame], "")

    def kanji(self, host: Text, _guest: str) -> Text:
        """Han characters are Korean in Korean, Japanese in Japanese, and Japanese beside kana in Chinese."""
        rng, pieces = self._rng, self._pieces
        japanese = " ".join(pieces.sentence("ja") for _ in range(4))
        if host.lang == "ko":
            chinese = " ".join(x for x in (pieces.sentence("zh") for _ in range(5)) if _TRADITIONAL.search(x))
            for _ in range(rng.choice((1, 1, 2, 4))):
                hanja = rng.choice(_KANJI.findall(chinese + japanese) or [""])[
                    : rng.choice((1, 2, 2, 2, 3, 4))
                ]
                host = self._put(
                    host, rng.choice((hanja, f"({hanja})", hanja + rng.choice("은의을에"))), "ko", 0
                )
            return host
        if host.lang == "en":
            lang = rng.choice(("ja", "zh"))
            for number in range(rng.randint(1, 5)):
                word = rng.choice(
                    _KANJI.findall(japanese if lang == "ja" else pieces.sentence("zh")) or [""]
                )[:4]
                word = (
                    rng.choice(_WITH_KANA.findall(japanese) or [""])
                    if lang == "ja" and number % 3 == 1
                    else word
                )
                host = self._put(host, word, lang, 0.6)
            return self._put(host, facts_of(lang).name, "en", 0) if rng.random() < 0.5 else host
        if host.lang == "ja":
            return joined(
                [Text("", "ja", rng.choice(_KANJI.findall(japanese) or [""])), host],
                rng.choice(("\n", "\n\n")),
            )
        if rng.random() < 0.55:
            return self._put(host, rng.choice(_KANA_WORD.findall(japanese) or [""]), "ja", 0.2)
        line = pieces.enclosed(host.lang, rng.choice(_WITH_KANA.findall(japanese) or [""]), "ja", 0.3)
        if rng.random() < 0.3:
            return pieces.inserted(host, pieces.enclosed(host.lang, line.text.strip("「」“”（）"), "ja", 1))
        return joined(
            [Text("", host.lang, pieces.phrase(host.lang, rng.randint(1, 4))), line, Text("", host.lang)],
            "\n",
        )

    def _put(self, host: Text, text: str, lang: str, quoted: float) -> Text:
        if self._recurring is not None:
            self._recurring.append((text, lang))
            text, lang = self._rng.choice(self._recurring[:3])
        if text in self._own_words.get(host.lang, ()):
            lang = host.lang  # its voices know the word
        if lang == "ja" and host.lang in ("zh", "yue") and not _KANA_WORD.fullmatch(text):
            quoted = 1  # or else nothing would show where its kanji begin
        if 0 < text.count(" ") < 3 and self._rng.random() < 0.05:
            text = text.replace(" ", "-")
        return self._pieces.inserted(host, self._pieces.enclosed(host.lang, text, lang, quoted))

    def _as_nouns(self, words: str, host: str) -> str:
        return words.title() if host in CAPITALISE_NOUNS and self._rng.random() < 0.65 else words


def varied(example: Text, rng: random.Random) -> Text:
    """Now and then in capitals, in lower case, without accents, or with italics."""
    chance, text = rng.random(), example.text
    if chance < 0.2:
        bare = (
            "".join(unicodedata.normalize("NFD", x)[0] if x < "\u0250" else x for x in text)
            if chance < 0.03
            else ""
        )
        changed = bare or (text.upper() if chance < 0.06 else text.lower())
        return replace(example, text=changed) if len(changed) == len(text) else example
    if chance < 0.28 and not example.emphasis:
        foreign = [(start, end) for start, end, _ in example.spans if rng.random() < 0.85]
        stressed = [word.span() for word in WORD.finditer(text) if rng.random() < 0.015]
        return replace(example, emphasis=foreign + stressed)
    return example
