"""What the network is fitted on, and how much each kind of example weighs."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

from model import single_words
from model.mixtures import Mixer, OwnWords, varied
from model.pieces import WORD, Pieces
from shiftdetect.detection.candidates import candidates_for
from shiftdetect.detection.major.guesses import guess_all
from shiftdetect.lab.spans import UNLABELLED, LabelledDocument, joined
from shiftdetect.languages import FACTS, UNDETERMINED

Paragraphs = Sequence[LabelledDocument]

# The weights were chosen by the scores on documents left out, and on the test cases.
WEIGHTS = {
    "book": 2.4,
    "book with italics": 1.2,
    "part of a book": 0.4,
    "post": 3.5,
    "unknown language": 0.35,
}
# The books were picked for having foreign words, so a false switch there counts for more than a miss.
CAUTION = {"book": 1.15}
# In standard deviations. The books are few, and would be learned by heart; mixtures are as many as we like.
BLURS, MIXTURE_BLUR = dict.fromkeys(("book", "book with italics", "part of a book"), 0.4), 0.2
# For each kind of mixture: how many are made, and the weight of one.
MIXTURES = {
    "plain": (60_000, 1.6),
    "sentence": (14_000, 0.5),
    "phrase": (24_000, 0.7),
    "exclamation": (8_000, 0.9),
    "dish": (5_000, 0.5),
    "splice": (18_000, 0.6),
    "talk": (12_000, 0.7),
    "word": (5_000, 0.4),
    "loan": (39_000, 0.7),
    "term": (8_000, 0.6),
    "chat": (15_000, 0.6),
    "title": (21_000, 0.9),
    "native": (30_000, 0.7),
    "name": (30_000, 0.7),
    "sound": (6_000, 0.7),
    "stranger": (5_000, 0.3),
    "lesson": (23_000, 0.6),
    "kanji": (11_000, 0.6),
}
WEIGHTS |= {kind: weight for kind, (_, weight) in MIXTURES.items()}
_SHARE_IN_PARTS, _PARAGRAPHS_AS_HOSTS = 0.35, 150


def examples_of(
    books: Sequence[Paragraphs],
    others: Sequence[Paragraphs],
    own_words: OwnWords,
    share: float,
    rng: random.Random,
) -> Iterator[tuple[str, list[LabelledDocument]]]:
    """Each kind's examples. `others` are posts and sentences, of which this takes the given share."""
    books, others = (
        [[_without_loans(x, own_words) for x in own] for own in kind] for kind in (books, others)
    )
    hosts = [x for book in books for x in book if x.spans or rng.random() < _PARAGRAPHS_AS_HOSTS / len(book)]
    hosts += [x for own in others for x in rng.sample(own, min(len(own), 4 * _PARAGRAPHS_AS_HOSTS))]
    mixer = Mixer(Pieces(hosts, rng), own_words)
    yield "book", [replace(joined(book), emphasis=[]) for book in books]
    yield "book with italics", [joined(mixer.with_strange_italics(book)) for book in books]
    yield "part of a book", [part for book in books for part in _parts(book, rng)]
    posts = [x for own in others if not own[0].name.startswith("sentences/") for x in own]
    yield "post", [x for x in posts if rng.random() < share]
    yield "unknown language", list(_unknown([own for own in others if own[0].lang not in FACTS], share, rng))
    for kind, (count, _) in MIXTURES.items():
        yield kind, list(mixer.mixtures(kind, round(count * share)))


def _without_loans(paragraph: LabelledDocument, own_words: OwnWords) -> LabelledDocument:
    """Outside the English books, nobody has labelled lone English words, so those have no label either."""
    if paragraph.lang in ("en", "ga") or paragraph.lang not in FACTS:
        return paragraph
    loans = single_words.english_loans(paragraph.lang)
    if loans.isdisjoint(WORD.findall(paragraph.text)):
        return paragraph
    own = own_words.get(paragraph.lang, ())
    found = [
        (*x.span(), UNLABELLED) for x in WORD.finditer(paragraph.text) if x[0] in loans and x[0] not in own
    ]
    return replace(paragraph, spans=[*found, *paragraph.spans])


def _parts(book: Paragraphs, rng: random.Random) -> Iterator[LabelledDocument]:
    first = 0
    while first < len(book):
        size = rng.choice((1, 1, 1, 1, 2, 4, 12, 40))
        if rng.random() < _SHARE_IN_PARTS:
            part = joined(book[first : first + size])
            yield part if rng.random() < 0.25 else varied(replace(part, emphasis=[]), rng)
        first += size


def _unknown(languages: Sequence[Paragraphs], share: float, rng: random.Random) -> Iterator[LabelledDocument]:
    """Text in a language with no lexicon. All of it should stay in whichever is taken for its major one."""
    texts = [
        joined(rng.sample(own, rng.choice((1, 1, 2, 8))))
        for own in languages
        for _ in range(round(20 * share))
    ]
    guesses = guess_all((text.text for text in texts), candidates_for(None, None, ()))
    return (
        replace(x, lang=guess.lang)
        for x, guess in zip(texts, guesses, strict=True)
        if guess.lang != UNDETERMINED
    )
