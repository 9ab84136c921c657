"""Words of one sound before a switch, as in "l'Evening Star". Without their noun, they would be spelt."""

import re
from collections.abc import Iterator

from shiftdetect.narration.forms.conventions import Form, table

# Each with its sound, and the full word for engines that take no phonemes.
_SOUNDS = {
    "fr": table("l'=l le, d'=d de, j'=ʒ je, m'=m me, n'=n ne, s'=s se, t'=t te, c'=s ce, qu'=k que"),
    "it": table("l'=l lo, d'=d di, c'=tʃ ci"),
    "ca": table("l'=l el, d'=d de"),
    # espeak-ng 1.51 names this letter even in a sentence, unless it has a stress mark.
    "ru": table("к=k к\u0301"),
}
_LAST_WORD = re.compile(r"""(?<![\w'’])\w{1,2}['’]?(?=[_*"“«\s]{0,3}\Z)""")


def last_word(text: str, start: int, end: int, language: str) -> Iterator[Form]:
    found = _LAST_WORD.search(text, max(start, end - 6), end) if language in _SOUNDS else None
    if found and (entry := _SOUNDS[language].get(found[0].lower().replace("’", "'"))):
        ipa, word = entry.split()
        yield Form(*found.span(), word, ipa)
