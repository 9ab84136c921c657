"""Hindi as it is typed in Latin letters: by its sound, with no scheme, and often with vowels left out."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

# Each sound's spellings, with shares that are set by judgement.
Choices = dict[str, float]


def _table(entries: str) -> dict[str, Choices]:
    """ "ज=j:9,z:1" gives j nine times in ten."""
    table = {}
    for entry in unicodedata.normalize("NFD", entries).split():
        letters, _, spellings = entry.partition("=")
        odds = {x.partition(":")[0]: float(x.partition(":")[2] or 1) for x in spellings.split(",")}
        for letter in letters.split("|"):
            table[letter] = {x: weight / sum(odds.values()) for x, weight in odds.items()}
    return table


_CONSONANTS = _table("""
    क=k क़=q,k ख|ख़=kh ग|ग़=g घ=gh ङ|ञ|ण|न=n च=ch छ=ch:3,chh:2 ज=j:8,z:1 ज़=z:2,j:1 झ=jh ट|त=t ठ|थ=th ड|द=d
    ढ|ध=dh ड़=d:4,r:1 ढ़=dh:5,rh:1 प=p फ=ph,f फ़=f ब=b भ=bh म=m य=y र=r ल|ळ=l व=v,w श|ष=sh:12,s:1 स=s ह=h
""")
_VOWELS = _table("""
    अ=a ा=a:7,aa:3 आ=aa:3,a:1 ि|इ=i:24,e:1 ी|ई=i:7,ee:3 ु|उ=u ू|ऊ=u,oo े|ए|ॅ=e:30,ey:1 ै|ऐ=ai:6,e:1 ो|ओ|ॉ|ऑ=o
    ौ|औ=au:6,o:2,ou:1 ृ|ऋ=ri
""")
# At a word's end a long vowel is seldom doubled.
_FINAL_VOWELS = _table("ा|आ=a:30,aa:1 ी|ई=i:40,ee:1 ू|ऊ=u:4,oo:1")
_INHERENT, _FIRST_INHERENT = {"a": 0.93, "": 0.07}, {"a": 0.85, "": 0.15}
_NASAL, _FINAL_NASAL = {"n": 0.95, "": 0.05}, {"n": 0.45, "": 0.55}
# Very common words whose typed forms no rule gives.
_IRREGULAR = _table("""
    है=hai:14,h:3,he:2,hain:1 हैं=hain:4,hai:5,h:1 में=me:9,mein:6,mai:2,main:2,m:1 मैं=main:5,mai:4,me:1
    यह=ye:6,yeh:3,yah:1 ये=ye:3,yeh:1 वह=wo:5,woh:2,vo:2,wah:1 वो=wo:5,woh:2,vo:2 और=aur:8,or:2
    नहीं=nahi:12,nhi:4,nahin:2,nai:1,ni:1 तो=to:7,toh:3 पर=par:4,pe:4,pr:1 के=ke:5,k:1 की=ki:6,ke:1
    क्यों=kyu:3,kyun:3,kyon:1,kyo:1 बहुत=bahut:5,bohot:2,bhut:1,bahot:1 भी=bhi:8,b:1,v:1 हम=hum:4,ham:1
    हूँ|हूं=hu:4,hoon:3,hun:2 कुछ=kuch:5,kuchh:1 पहले=pehle:3,pahle:2,phle:1 अच्छा=acha:3,accha:3,achha:2
    ज्यादा=zyada:2,jyada:3,jada:1 एक=ek क्या=kya:12,kia:1 वे=wo:3,ve:1
""")
_SYLLABLE = re.compile("([क-ह]़?)(्|[ा-ौ])?|([अ-औ])|([ंँ])")
_MOST_SPELLINGS, _LEAST_SHARE = 10, 0.015


def hindi_spellings(word: str) -> Iterable[tuple[str, float]]:
    word = unicodedata.normalize("NFD", word).replace("ज्ञ", "ग्य")
    if word in _IRREGULAR:
        return _IRREGULAR[word].items()
    spellings = {"": 1.0}
    for choices in _sounds(word):
        longer: Choices = defaultdict(float)
        for start, share in spellings.items():
            for letters, chance in choices.items():
                longer[start + letters] += share * chance
        spellings = {x: longer[x] for x in sorted(longer, key=longer.__getitem__)[-_MOST_SPELLINGS:]}
    return [(x, share) for x, share in spellings.items() if share >= _LEAST_SHARE]


def _sounds(word: str) -> list[Choices]:
    letters: list[str] = []  # with "a" for each inherent vowel
    for consonant, sign, vowel, nasal in _SYLLABLE.findall(word):
        letters += [consonant, *{"": ["a"], "्": []}.get(sign, [sign])] if consonant else [vowel or nasal]
    letters = _without_silent_vowels(letters)
    sounds = []
    for place, letter in enumerate(letters):
        is_last, before = place == len(letters) - 1, letters[place - 1] if place else ""
        if letter == "a":
            # "kr" for kar, and "rha" for raha.
            sounds.append(_FIRST_INHERENT if place == 1 and 2 < len(letters) < 6 else _INHERENT)
        elif letter in "ंँ":
            is_labial = not is_last and letters[place + 1] in "पबभ"
            sounds.append(_FINAL_NASAL if is_last else {"m": 1} if is_labial else _NASAL)
        elif letter in "एई" and _is_vowel(before):
            sounds.append({"ye": 0.7, "e": 0.3} if letter == "ए" else {"i": 0.75, "yi": 0.25})
        else:
            spelled = (is_last and _FINAL_VOWELS.get(letter)) or _VOWELS.get(letter)
            sounds.append(spelled or _CONSONANTS.get(letter) or _CONSONANTS.get(letter[0], {"": 1}))
    return sounds


def _without_silent_vowels(letters: list[str]) -> list[str]:
    """The inherent vowel is silent at a word's end, and between two syllables that each have a vowel."""
    if len(letters) > 2 and letters[-1] == "a" and not (letters[-2] in "रयव" and not _is_vowel(letters[-3])):
        letters = letters[:-1]
    for place in range(len(letters) - 3, 1, -1):
        around = [_is_vowel(x) for x in letters[place - 2 : place + 3]]
        if (
            letters[place] == "a"
            and around == [True, False, True, False, True]
            and letters[place + 1] not in "ंँ"
        ):
            letters = letters[:place] + letters[place + 1 :]
    return letters


def _is_vowel(letter: str) -> bool:
    return letter == "a" or letter in _VOWELS or letter in ("ं", "ँ")
