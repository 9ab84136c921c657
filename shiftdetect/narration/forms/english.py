"""English numbers and abbreviations."""

import re

from shiftdetect.narration.forms.conventions import Conventions, Said, Site, table, word_set
from shiftdetect.narration.forms.numbers import spelt
from shiftdetect.narration.forms.rulers import RULERS, TITLES

_MONTHS = word_set("January February March April May June July August September October November December")
_NOT_PLURALS = word_set("was is as has his its this thus us perhaps always onwards marks")
_PLURALS = word_set("""
    men women people children feet sheep cattle head foot horse infantry cavalry police hundred thousand
    million more fewer m km cm mm kg g mg ml lb oz ft mph rpm yen lire per
""")
_NOT_YEARS = word_set("""
    no. number room page p. pp. line port flight model flat apartment suite box pin code extension route
    cost costs paid lost owed killed scored nearly almost least
""")
_BEFORE_YEARS = word_set("in since until till") | {month.lower() for month in _MONTHS}


def _number(site: Site) -> Said | None:
    if site.is_roman:
        return None
    if ending := re.match(r"(?:st|nd|rd|th)\b", site.after):
        return Said(spelt(site.value, "en", "ordinal"), ending[0])
    if len(site.written) == 4 and 1001 <= site.value < 2100:
        return _year(site)
    if not 1 <= site.value <= 31:
        return None
    if site.word_after() in _MONTHS and site.after[0] != ".":
        return Said(f"{'' if site.word_before() == 'the' else 'the '}{spelt(site.value, 'en', 'ordinal')} of")
    is_day = site.before and site.before[-1] in _MONTHS and not _counts_things(site)
    return Said(spelt(site.value, "en", "ordinal")) if is_day else None


def _year(site: Site) -> Said | None:
    year = spelt(site.value, "en", "numbering-year")
    if ending := re.match(r"['’]?s\b", site.after):
        return Said(re.sub("y$", "ie", year) + "s", ending[0])
    # "In 1815 things changed", but "in 1500 cases".
    is_dated = site.word_before() == "year" or (site.word_before() in _BEFORE_YEARS and site.value % 50)
    if site.word_before() in _NOT_YEARS or (_counts_things(site) and not is_dated):
        return None
    if span := re.match(r"[–-](\d\d|\d{4})\b(?![–-])", site.after):
        last = "oh-" * bool(re.fullmatch("0[1-9]", span[1])) + spelt(int(span[1]), "en", "numbering-year")
        return Said(f"{year} to {last}", span[0])
    return None if re.match(r"[–-]\d", site.after) else Said(year)


def _counts_things(site: Site) -> bool:
    word = site.word_after() if site.after[:1] != "." else ""
    # After an adjective, as in "1234 armed men", a word in -s could as well be a verb.
    described = re.match(r" (?:[a-z]+ed|[A-Z]\w+(?:ish|ch|an|ese)) (\w+)", site.after)
    if described and described[1] in _PLURALS:
        return True
    return word in _PLURALS or (word.islower() and word.endswith("s") and word not in _NOT_PLURALS)


def _regnal(site: Site) -> Said | None:
    is_heir = site.word_before() in RULERS or site.word_before(2) in RULERS | TITLES - {"of", "under"}
    return Said(f"the {spelt(site.value, 'en', 'ordinal').title()}") if is_heir else None


ENGLISH = Conventions(
    _number,
    _regnal,
    lambda value, _: spelt(value, "en"),
    table("""
        chapter chap. ch. part book volume vol. canto act scene section letter stave article title psalm=-
        sonnet war appendix plate figure fig. table phase stage type class grade episode lecture lesson no.=-
    """),
    before_name=table("""
        Mr. Mr=Mister, Mrs. Mrs=Missus, Ms.=Miz, Messrs.=Messers, Dr. Dr=Doctor, Prof.=Professor, St. St=Saint
        Rev.=Reverend, Hon.=Honourable, Capt.=Captain, Col.=Colonel, Gen.=General, Lt. Lieut.=Lieutenant
        Sgt.=Sergeant, Maj.=Major, Gov.=Governor, Sen.=Senator, Mt.=Mount, Fr.=Father, M.=Monsieur
        MM.=Messieurs, Mme. Mme Mdme.=Madame, Mlle. Mlle Mdlle.=Mademoiselle, Mgr.=Monseigneur, Sig.=Signor
        Sra.=Señora, Srta.=Señorita
    """),
    before_number=table("""
        No. no. №=number, Nos.=numbers, p.=page, pp.=pages, Vol. vol.=volume, Ch. ch. Chap. chap.=chapter
        Fig. fig.=figure, Op. op.=opus
    """),
    after_number=table("lb. lbs.=pound/pounds, oz.=ounce/ounces, ft.=foot/feet, vols.=volume/volumes"),
    after_street=table("St.=Street, Dr.=Drive, Rd.=Road, Ave.=Avenue"),
    anywhere=table("""
        e.g.=for example, i.e.=that is, viz.=namely, vs.=versus, cf.=compare, approx.=approximately
    """),
    closing=table("etc. &c.=et cetera, Jr.=Junior, Esq.=Esquire, Ltd.=Limited, Bros.=Brothers"),
)
