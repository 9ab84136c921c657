"""German numbers and abbreviations. An ordinal takes its ending from the words before it."""

import re

from shiftdetect.narration.forms.conventions import Conventions, Said, Site, starts_sentence, table, word_set
from shiftdetect.narration.forms.numbers import spelt
from shiftdetect.narration.forms.rulers import QUEENS, RULERS

_MONTHS = word_set(
    "januar jänner februar märz april mai juni juli august september oktober november dezember"
)
# With each noun, the ending of an ordinal that has no article.
_NOUNS = table("""
    kapitel kap. buch jahrhundert stück bild=-s, teil band bd. akt aufzug auftritt abschnitt gesang brief=-r
    szene auflage klasse=
""") | dict.fromkeys(_MONTHS, "-r")
_DATIVE = word_set("mit von unter bei zu nach seit aus vor in")
_ACCUSATIVE = word_set("für gegen durch ohne um an")
_BEFORE_EN = word_set("am im vom zum zur beim dem den des seinem seinen ihrem ihren einem einen eines jeden")
_BEFORE_E = word_set("der die das ins ans seine ihre")
_BEFORE_DATES = word_set("ab bis zwischen und oder")
_BEFORE_YEARS = _MONTHS | word_set("jahr jahre jahres anno sommer winter herbst frühjahr frühling")


def _number(site: Site) -> Said | None:
    following = site.word_after()
    # The first of "vom 10. bis 15. August" has no noun of its own.
    has_noun = following[:1].isupper() or re.match(r"\. (?:und|oder|bis) \d\d?\. ", site.after)
    is_marked = site.after.startswith(". ") and not starts_sentence(site.after[1:], "de")
    if is_marked and has_noun and (ending := _ending(site)) is not None:
        return Said(spelt(site.value, "de", f"ordinal{ending}"), ".")
    counts_things = (
        site.after[:1] == " " and following[:1].isupper() and site.word_before() not in _BEFORE_YEARS
    )
    if not site.is_roman and 1100 <= site.value < 2000 and not counts_things and not site.after[:1].isalpha():
        return Said(spelt(site.value, "de", "numbering-year"))
    return None


def _ending(site: Site) -> str | None:
    article = site.word_before()
    if site.value > 999:
        return None
    if article in _BEFORE_EN or (article == "der" and site.word_before(2) in _DATIVE | {"an", "auf"}):
        return "-n"
    is_date = site.word_after().lower() in _MONTHS or site.word_after().islower()
    if is_date and article in _DATIVE | _BEFORE_DATES:
        return "-n"
    return "" if article in _BEFORE_E else _NOUNS.get(site.word_after().lower())


def _regnal(site: Site) -> Said | None:
    name = site.word_before()
    if not site.after.startswith(".") and name not in RULERS:
        return None
    governor = next(
        (word.lower() for word in reversed(site.before) if word.islower() or word.lower() in _DATIVE), ""
    )
    is_queen = name in QUEENS or name[:-1] in QUEENS
    if name not in RULERS and name[:-1] in RULERS:
        article, ending = "der" if is_queen else "des", "-n"
    elif governor in _DATIVE:
        article, ending = "der" if is_queen else "dem", "-n"
    elif governor in _ACCUSATIVE and not is_queen:
        article, ending = "den", "-n"
    else:
        article, ending = "die" if is_queen else "der", ""
    return Said(f"{article} {spelt(site.value, 'de', f'ordinal{ending}').title()}")


GERMAN = Conventions(
    _number,
    _regnal,
    lambda value, _: spelt(value, "de"),
    _NOUNS,
    before_name=table(
        "Dr.=Doktor, Prof.=Professor, Hr.=Herr, Hrn.=Herrn, Fr.=Frau, Frl.=Fräulein, St.=Sankt"
    ),
    before_number=table(
        "Nr. №=Nummer, S.=Seite, Bd.=Band, Kap.=Kapitel, Abb.=Abbildung, Abs.=Absatz, ca.=circa"
    ),
    after_number=table(
        "Mio.=Million/Millionen, Mrd.=Milliarde/Milliarden, Mk.=Mark/Mark, Pf.=Pfennig/Pfennig"
    ),
    anywhere=table("""
        z._B. z.B.=zum Beispiel, d._h. d.h.=das heißt, u._a. u.a.=unter anderem, bzw.=beziehungsweise
        vgl.=vergleiche, evtl.=eventuell, ggf.=gegebenenfalls
    """),
    closing=table("""
        usw. u._s._w.=und so weiter, etc.=et cetera, v._Chr.=vor Christus, n._Chr.=nach Christus, Str.=Straße
    """),
)
