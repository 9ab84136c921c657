"""Gathers the fitting sources into five files of labelled paragraphs, in the form that `evaluate` reads."""

import json
import random
from collections.abc import Iterable, Iterator
from pathlib import Path

import regex

from lexicons.recipe.catalogue import CATALOGUE
from lexicons.recipe.packages import Packages
from lexicons.recipe.repositories import CACHE, Clones, Repository
from lexicons.recipe.romanised import ROMANISERS, spellings_of
from lexicons.recipe.sentences import read_sentences
from model.books import read_ebook, read_tei
from model.treebanks import read_treebank
from model.unlabelled import dictionary_words, frequent_loans, running_text
from shiftdetect.lab.spans import UNLABELLED, LabelledDocument
from shiftdetect.languages import FACTS, facts_of, primary

SOURCES = Path(__file__).with_name("sources.txt")
FILES = tuple(f"{name}.jsonl" for name in ("books", "posts", "sentences", "phrases", "dictionaries"))
BOOKS, POSTS, SENTENCES, PHRASES, DICTIONARIES = FILES
_READERS = {"ebook": (read_ebook, BOOKS), "tei": (read_tei, BOOKS), "treebank": (read_treebank, POSTS)}
# A long row of capitalised words may be a foreign title, which these sentences have no label for.
_TITLE = regex.compile(r"(?<=\w,? [\"“«]?)\p{Lu}\w+(?: (?:\p{Ll}{1,3} )?\p{Lu}\w+){2,}")
_LATIN_NAME = regex.compile(r"(?<![\p{Latin}] ?)[A-Z][A-Za-z]+(?: [A-Z][A-Za-z]+)*+(?! ?\p{Latin})")
_NATIVE_WORD = regex.compile(r"\p{Han}{1,2}\p{Hiragana}{0,2}|\p{Hiragana}{1,5}|[\p{L}\p{M}]+")


def gather(clones: Clones, folder: Path, sources: Path = SOURCES) -> None:
    found: dict[str, list[LabelledDocument]] = {file: [] for file in FILES}
    for line in sources.read_text("utf-8").splitlines()[1:]:
        kind, name, commit, lang, pattern = line.split()
        if kind == "sentences":
            found[SENTENCES] += _sentences(clones, Repository(name, commit))
        elif kind == "phrases":
            packages = Packages(CACHE)
            found[PHRASES] += (running_text(packages, tag) for tag in lang.split(","))
        elif kind == "dictionary":
            found[DICTIONARIES].append(dictionary_words(Packages(CACHE), name, pattern, lang))
        elif kind == "loans":
            found[DICTIONARIES] += map(frequent_loans, lang.split(","))
        else:
            read, file = _READERS[kind]
            title = Path(pattern).stem.rstrip("_*") if kind == "tei" else name.partition("/")[2]
            found[file] += read(title, lang, clones.files(Repository(name, commit), pattern))
    folder.mkdir(parents=True, exist_ok=True)
    for file, paragraphs in found.items():
        write_paragraphs(paragraphs, folder / file)


def write_paragraphs(paragraphs: Iterable[LabelledDocument], path: Path) -> None:
    with path.open("w", encoding="utf-8") as file:
        for x in paragraphs:
            row = {
                "doc": x.name,
                "lang": x.lang,
                "text": x.text,
                "spans": [span for span in x.spans if span[2] != UNLABELLED],
                "ignore": [span[:2] for span in x.spans if span[2] == UNLABELLED],
                "emphasis": x.emphasis,
            }
            print(json.dumps(row, ensure_ascii=False), file=file)


def _sentences(clones: Clones, source: Repository) -> Iterator[LabelledDocument]:
    """Those that the lexicon was not built from."""
    in_lexicon, rng = {entry.tag: entry.sentence_parts for entry in CATALOGUE}, random.Random(0)
    for part in ("dev", "test"):
        by_language = read_sentences(clones, part, source)
        for tag in ROMANISERS:
            by_language[tag] = [_romanised(tag, text, rng) for text in by_language.get(primary(tag), ())]
        for lang, texts in by_language.items():
            for text in () if part in in_lexicon.get(lang, ()) else texts:
                spans = [(*title.span(), UNLABELLED) for title in _TITLE.finditer(text)]
                if lang in FACTS and "Latin" not in facts_of(lang).scripts:
                    spans = [(*name.span(), "en") for name in _LATIN_NAME.finditer(text)]
                yield LabelledDocument(f"sentences/{lang}", lang, text, spans)


def _romanised(tag: str, text: str, rng: random.Random) -> str:
    def respell(word: regex.Match[str]) -> str:
        spellings = spellings_of(tag, word[0].lower())[: 3 if tag == "zh-Latn" else None]
        return f" {rng.choices(*zip(*spellings, strict=True))[0]}" if spellings else " "

    respelled = _NATIVE_WORD.sub(respell, text).translate(str.maketrans("।。，、", "..,,"))
    return " ".join(respelled.split()).capitalize()
