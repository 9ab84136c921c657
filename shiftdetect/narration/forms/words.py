"""Finds a run's numbers and abbreviations, and asks its language's conventions how they are said."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib import import_module

from shiftdetect.narration.forms.conventions import Conventions, Form, Said, Site, starts_sentence, word_set
from shiftdetect.narration.forms.numbers import roman_value, spelt
from shiftdetect.narration.forms.rulers import RULERS, TITLES
from shiftdetect.narration.spoken import STAND_IN, StandIns
from shiftdetect.narration.unwrap import PARAGRAPH, SWITCH

# Each is loaded when its language is met.
_HOMES = {
    "en": "english.ENGLISH", "fr": "romance.FRENCH", "es": "romance.SPANISH", "it": "romance.ITALIAN",
    "pt": "romance.PORTUGUESE", "de": "german.GERMAN", "ru": "russian.RUSSIAN",
}  # fmt: skip
_CONTEXT = 48
# Not a part of a sum, a time, a fraction or a code.
_DIGITS = r"[1-9](?<![\w$£€#+/@=].)(?<!\d[.,:–-].)\d{0,3}(?![\d%/]|[.,:]\d)"
# Russian typists often take the Cyrillic Х and І. Endings are French ones, as in "XIXe".
_ROMAN = (
    r"[IVXLCMХІⅠ-Ⅻ](?<![\w'’&/-].)[IVXLCDMХІ]{0,14}"
    r"(?=(?:ers?|re|ère|i?ème|e|ᵉʳ?|[ºª])?(?![\w&]|-\w|['’][^s]))"
)
_PLAIN_SPACES = str.maketrans("\xa0\u202f", "  ", SWITCH)
_LATIN = str.maketrans("ХІ", "XI")
_NAME = r"\s[_*“\"«]?(?:(?:l[ea]|d[eu]|de la|von|van)\s|[ld]['’])?(\w)"
_ARTICLE = r"\s(?:l[ea]s?\s|l['’])"
_NUMBER_AFTER = r"\s?(?:\d|[IVXL]+\b)"
_NUMBER_BEFORE = r"(\d{1,9})\s?\Z"
_SENTENCE_STARTS = r"[”’\"»)]*(?:\Z|\s+[“\"«„—¿¡]?\s?(\w))"
_STREET = r"\b(?:\d+|[Oo]n|[Ii]n|[Aa]t|into|[Dd]own|up|along|off|of) (?:[A-Z][\w'’]+ ){1,3}\Z"
_COUNT = r"\s\d+ (?:people|men|women|children|o['’]clock|(?:minute|hour|day|week|month|year|time|mile)s)\b"
# Sizes and other things that only look like numerals.
_NO_NUMERALS = word_set("XL XXL XXX XXXL CV CC CL LI LV CLI MI MC MD MM MIX DIV")
# A sentence may start with these, so their capital does not make them a first name.
_OPENERS = word_set("""
    the an and but then when if as so now yet for to with said yes no oh poor dear old good here there that
    while et mais puis quand alors si chez à pour avec or car cher le la les el los las il y e pero al del en
    o a ao
""")
_DETERMINERS = word_set("the a this that every any my our great last first only")
_FRENCH_TITLES = word_set("Monsieur Messieurs Madame Mademoiselle Monseigneur")


def forms(
    text: str, start: int, end: int, language: str, following: str | None, stand_ins: StandIns
) -> Iterator[Form]:
    """`following` is the language of the next run."""
    if language not in _HOMES:
        return
    conventions, pattern = _conventions(language)
    for found in pattern.finditer(text, start, end):
        first, last = found.span(found.lastindex or 0)
        written = text[first:last]
        if first < start or (written == "I" and language == "en" and _is_plainly_pronoun(text, first)):
            continue
        before = text[max(first - _CONTEXT, 0) : first].rpartition(PARAGRAPH)[2]
        after = text[last : last + _CONTEXT].partition(PARAGRAPH)[0]
        precedes_french = following == "fr" and after.lstrip(" ").startswith(SWITCH)
        # A name that has a pronunciation of its own is still a name.
        before = stand_ins.written(before).replace(SWITCH, "")
        after = stand_ins.written(after).translate(_PLAIN_SPACES)
        if found.lastgroup != "number":
            if form := _abbreviation(written, first, before, after, conventions, language):
                yield (
                    form._replace(joins_next_run=True)
                    if precedes_french and form.say in _FRENCH_TITLES
                    else form
                )
        elif said := _number(written, before, after, conventions, language):
            stop = last + len(said.ending)
            # The full stop of "Louis XIV. was" would be taken for the end of a sentence.
            has_own_stop = text[stop : stop + 1] == "." and (
                said.ending[-1:].isalpha() or not written.isdigit()
            )
            if has_own_stop and not _may_end_sentence(after[len(said.ending) + 1 :]):
                stop += 1
            if stop <= end and not STAND_IN.search(text, last, stop):
                yield Form(first, stop, said.words)


def _is_plainly_pronoun(text: str, place: int) -> bool:
    """By far the commonest case, so it is told quickly: no name before it, and a word after it."""
    previous = text[text.rfind(" ", max(place - _CONTEXT, 0), max(place - 1, 0)) + 1 : place]
    return text[place + 2 : place + 3].islower() and not (
        previous[-2:-1].isalpha() and not previous.islower()
    )


@cache
def _conventions(language: str) -> tuple[Conventions, re.Pattern[str]]:
    module, _, name = _HOMES[language].partition(".")
    own: Conventions = getattr(import_module(f"{__package__}.{module}"), name)
    keys = sorted(
        {
            *own.before_name,
            *own.before_number,
            *own.after_number,
            *own.after_street,
            *own.anywhere,
            *own.closing,
        },
        key=len,
        reverse=True,
    )
    # A search is quick only if it starts from rare characters. So each abbreviation is found by its first
    # character that is no small letter, and then matched from where it starts.
    by_offset = defaultdict[int, list[str]](list)
    for key in keys:
        by_offset[next((index for index, x in enumerate(key) if not x.islower()), 0)].append(key)
    anchors = re.escape("".join(sorted({key[offset] for offset, keys in by_offset.items() for key in keys})))
    branches = [
        rf"(?<=(?<![^\W\d])(?<![.'’/-])(?=({'|'.join(map(_pattern_of, keys))})).{{{offset + 1}}})"
        for offset, keys in sorted(by_offset.items(), reverse=True)
    ]
    numbers = f"(?<=(?=(?P<number>{_DIGITS}|{_ROMAN})).)"
    return own, re.compile(f"[{anchors}1-9IVXLCMХІⅠ-Ⅻ](?:{'|'.join([*branches, numbers])})")


def _pattern_of(abbreviation: str) -> str:
    return re.escape(abbreviation).replace("\\ ", r"\s") + (r"\b" if abbreviation[-1].isalpha() else "")


def _may_end_sentence(after: str) -> bool:
    found = re.match(_SENTENCE_STARTS, after)
    return found is not None and (not found[1] or found[1].isupper())


def _abbreviation(
    written: str, start: int, before: str, after: str, own: Conventions, language: str
) -> Form | None:
    key, end = " ".join(written.split()), start + len(written)
    # Its full stop may be the sentence's too.
    closing_end = end - (key.endswith(".") and _may_end_sentence(after))
    if key in own.after_number and (number := re.search(_NUMBER_BEFORE, before)):
        words = own.after_number[key].split("/")[own.plural(int(number[1]))]
        return Form(start, closing_end, " " * before[-1].isdigit() + words)
    if before[-1:].isdigit():
        return None
    if key in own.before_number and re.match(_NUMBER_AFTER, after) and not _is_answer(key, after):
        return Form(start, end, own.before_number[key] + " " * (not after[0].isspace()))
    has_name = _precedes_name(key, after, language)
    if key in own.before_name and has_name and _is_title(key, before, after):
        return Form(start, end, own.before_name[key])
    if key in own.after_street and re.search(_STREET, before) and not has_name:
        return Form(start, closing_end, own.after_street[key])
    if key in own.anywhere:
        return Form(start, end, own.anywhere[key])
    if key in own.closing:
        return Form(start, closing_end, own.closing[key])
    return None


def _is_answer(key: str, after: str) -> bool:
    """As in "No. I will not" and "No. 12 people went"."""
    return key.lower() == "no." and (not after.lstrip()[:1].isdigit() or bool(re.match(_COUNT, after)))


def _precedes_name(key: str, after: str, language: str) -> bool:
    name = re.match(_NAME, after)
    if not name or (key.endswith(".") and starts_sentence(after, language)):
        return False
    return name[1].isupper() or (key[0] == "M" and bool(re.match(_ARTICLE, after)))


def _is_title(key: str, before: str, after: str) -> bool:
    """Of an abbreviation that precedes a name."""
    previous = before.split()[-1].lstrip('"“«‘(') if before[-1:].isspace() and before.strip() else ""
    follows_name = previous[:1].isupper() and previous[-1].isalpha() and previous.lower() not in _OPENERS
    if len(key) == 2 and key[1] == ".":  # an initial, as in "John M. Smith" and "M. R. James"
        is_among_initials = re.match(rf"{_NAME}\.", after) or re.fullmatch(r"(?:\w\.)+|[\d.:]+", previous)
        return not (follows_name or is_among_initials)
    return not (follows_name and key.startswith("St"))  # "Baker St. He went"


def _number(written: str, before: str, after: str, own: Conventions, language: str) -> Said | None:
    words = before.split()[-4:]
    if written.isdigit():
        return own.number(Site(written, int(written), words, after))
    letters = unicodedata.normalize("NFKC", written).translate(_LATIN)
    if (value := roman_value(letters)) is None:
        return None
    site = Site(letters, value, words, after)
    if said := own.number(site):
        return said
    return None if after[:1].isalpha() else _roman(site, own, language)


def _roman(site: Site, own: Conventions, language: str) -> Said | None:
    is_letter = len(site.written) == 1
    if site.value > 1000 and len(site.written) > 4:
        return Said(spelt(site.value, language, "numbering-year"))
    if not site.before:
        is_heading = re.fullmatch(r"\.?|(?:[.:]|\s?[—–])\s?\w\w.*", site.after)
        is_numeral = site.value < 400 and not (is_letter and site.value > 10)
        is_speech = site.written == "I" and re.match(r"\s?[—–]", site.after)  # "I—I don't know"
        return Said(spelt(site.value, language)) if is_heading and is_numeral and not is_speech else None
    previous = site.before[-1].lstrip("\"“„«‘'([_*")
    if (gender := own.nouns.get(previous.lower())) is not None:
        is_title = len(site.before) == 1 and previous[0].isupper() and not site.word_after().islower()
        is_doubtful = is_letter and (site.value > 10 or _may_be_pronoun(site, language, previous))
        return (
            Said(own.numbered(site.value, gender))
            if site.value < 400 and (is_title or not is_doubtful)
            else None
        )
    is_name = (
        previous[:1].isupper()
        and previous.isalpha()
        and len(previous) > 2
        and previous.lower() not in _OPENERS
    )
    if not is_name or site.value >= 40 or site.written in _NO_NUMERALS:
        return None
    may_be_initial = (
        is_letter and re.match(r"\. [A-Z]", site.after) and not starts_sentence(site.after[1:], language)
    )
    if (
        may_be_initial
        and language != "de"
        and (site.written != "I" or language == "en")
        and not _is_titled(site)
    ):
        return None  # "John V. Smith"
    is_ruler = (
        not RULERS.isdisjoint((previous.lower(), previous.lower().removesuffix("s"))) or language == "ru"
    )
    if is_letter and not is_ruler:
        return None
    if site.written == "I" and language == "en" and not _ends_name(site):
        return None
    return own.regnal(site) or (None if is_letter else Said(spelt(site.value, language)))


def _may_be_pronoun(site: Site, language: str, previous: str) -> bool:
    """As in "the book I read", "after the War I left", "No. I will not" and "il libro I Malavoglia"."""
    if site.written != "I":
        return False
    goes_on = site.after[:1] == " "
    if language == "it":
        return previous.islower() and goes_on and site.word_after().istitle()
    has_article = goes_on and site.word_before(2) in _DETERMINERS
    return language == "en" and (previous.islower() or previous.lower() == "no." or has_article)


def _is_titled(site: Site) -> bool:
    return site.word_before(2) in TITLES - {"of", "under"}


def _ends_name(site: Site) -> bool:
    """ "King Charles I was" and "Charles I of Spain", but not "I told Charles I was"."""
    return _is_titled(site) or bool(re.match(r"\Z|[.,;:)]|['’]s| of | and ", site.after))
