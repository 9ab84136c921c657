"""French, Spanish, Italian and Portuguese numbers and abbreviations. Their years are plain numbers."""

import re
from collections.abc import Callable, Mapping
from functools import partial

from shiftdetect.narration.forms.conventions import Conventions, Said, Site, table, word_set
from shiftdetect.narration.forms.numbers import spelt
from shiftdetect.narration.forms.rulers import QUEENS

_GENDERS = {"m": "masculine", "f": "feminine"}
_FRENCH_ENDING = re.compile(r"(?:ers?|ères?|res?|i?[èe]mes?|es?|ᵉʳ?|ʳᵉ)\b")
_INDICATOR = re.compile(r"\.?([ºª])|(°)(?= [^\W\d_]{3})")
_DETERMINERS = word_set("el al del su mi un o ao do no pelo seu meu um il nel dal sul suo mio")
# "Le", "Ce" and "Des" are words.
_FRENCH_ROMAN = re.compile("[IVX]+")


def _ordinal_up_to(highest: int, language: str) -> Callable[[int, str], str]:
    """Past the highest, these languages number kings and chapters with cardinals."""

    def words(value: int, gender: str) -> str:
        return spelt(value, language, f"ordinal-{_GENDERS[gender]}" if value <= highest else "numbering")

    return words


def _regnal(numbered: Callable[[int, str], str], site: Site) -> Said:
    return Said(numbered(site.value, "f" if site.word_before() in QUEENS else "m"))


def _french_number(site: Site) -> Said | None:
    ending = _FRENCH_ENDING.match(site.after)
    if not ending or (site.is_roman and not _FRENCH_ROMAN.fullmatch(site.written)):
        return None
    if ("r" in ending[0] or "ʳ" in ending[0]) != (site.value == 1):  # "Ver" is a worm
        return None
    gender = "feminine" if site.value == 1 and ending[0].rstrip("s")[-1] in "eᵉ" else "masculine"
    return Said(spelt(site.value, "fr", f"ordinal-{gender}") + "s" * ending[0].endswith("s"), ending[0])


def _is_temperature(site: Site) -> bool:
    """Typists take º and ° for each other. A high ordinal has an article: "el 30º", but "hace 30º"."""
    if site.is_roman or site.after[0] not in "º°":
        return False
    is_bare = site.value > 10 and site.before and site.word_before() not in _DETERMINERS
    return bool(is_bare or re.match(r". ?[CF]\b", site.after))


def _marked_ordinal(language: str, site: Site) -> Said | None:
    """As in "3.º" and "2ª"; and in "XIX secolo", where a Roman numeral stands before its noun."""
    ending = _INDICATOR.match(site.after)
    if ending and (ending[1] or language == "it") and not _is_temperature(site):
        gender = "feminine" if ending[1] == "ª" else "masculine"
        # Spanish drops the o of "primero" and "tercero" before a noun.
        is_short = (
            language == "es"
            and gender == "masculine"
            and re.match(r" [^\W\d_]{4}", site.after[ending.end() :])
        )
        return Said(
            spelt(site.value, language, f"ordinal-{gender}{'-adjective' if is_short else ''}"), ending[0]
        )
    noun = (
        _NOUNS[language].get(site.word_after().lower()) if site.is_roman and site.after[:1] == " " else None
    )
    is_article = (
        language == "it" and site.written == "I" and site.word_before() not in ("nel", "del", "il", "al")
    )
    return Said(spelt(site.value, language, f"ordinal-{_GENDERS[noun]}")) if noun and not is_article else None


_NOUNS = {
    "fr": table(
        "chapitre chap. livre tome vol. volume acte chant article titre an=m, partie scène lettre section=f"
    ),
    "es": table("capítulo capitulo cap. libro tomo volumen acto canto siglo título=m, parte escena carta=f"),
    "it": table("capitolo cap. libro tomo volume atto canto secolo titolo=m, parte scena lettera giornata=f"),
    "pt": table(
        "capítulo capitulo cap. livro tomo volume ato acto canto século título=m, parte cena carta=f"
    ),
}


def _conventions(language: str, highest_ordinal: int, **abbreviations: Mapping[str, str]) -> Conventions:
    numbered = _ordinal_up_to(highest_ordinal, language)
    number = _french_number if language == "fr" else partial(_marked_ordinal, language)
    return Conventions(number, partial(_regnal, numbered), numbered, _NOUNS[language], **abbreviations)  # type: ignore[arg-type]


FRENCH = _conventions(
    "fr",
    1,
    before_name=table("""
        M.=Monsieur, MM.=Messieurs, Mme Mme.=Madame, Mmes=Mesdames, Mlle Mlle.=Mademoiselle
        Mlles=Mesdemoiselles, Mgr Mgr.=Monseigneur, Dr Dr.=Docteur, Pr Pr.=Professeur
        St St.=Saint, Ste Ste.=Sainte
    """),
    before_number=table(
        "n° nº N° №=numéro, p.=page, pp.=pages, chap. Chap.=chapitre, vol. Vol.=volume, art.=article"
    ),
    after_number=table("fr. Fr.=franc/francs"),
    anywhere=table("c.-à-d.=c'est-à-dire, p._ex.=par exemple, cf.=confer, Cie=Compagnie"),
    closing=table("etc.=et cetera, av._J.-C.=avant Jésus-Christ, apr._J.-C.=après Jésus-Christ"),
)
SPANISH = _conventions(
    "es",
    10,
    before_name=table("""
        Sr.=señor, Sra.=señora, Srta.=señorita, Sres.=señores, D.=don, Dña. D.ª=doña, Dr.=doctor, Dra.=doctora
        Prof.=profesor, Sta.=santa, Sto.=santo, Excmo.=excelentísimo, Gral.=general, Avda.=avenida
    """),
    before_number=table(
        "n.º nº núm. №=número, pág. p.=página, págs.=páginas, cap. Cap.=capítulo, vol.=volumen"
    ),
    after_number=table("pta. ptas.=peseta/pesetas"),
    anywhere=table("p._ej.=por ejemplo"),
    closing=table("""
        etc.=etcétera, Ud. Vd. ud.=usted, Uds. Vds.=ustedes, EE._UU. EE.UU.=Estados Unidos
        a._C.=antes de Cristo, d._C.=después de Cristo
    """),
)
ITALIAN = _conventions(
    "it",
    4000,
    before_name=table("""
        Sig. sig.=signor, Sig.ra sig.ra=signora, Sig.na sig.na=signorina, Dott. dott. Dr.=dottor
        Dott.ssa dott.ssa=dottoressa, Prof. prof.=professor, Prof.ssa prof.ssa=professoressa
        Avv. avv.=avvocato
        Ing. ing.=ingegner, On. on.=onorevole, Mons. mons.=monsignor, Cav. cav.=cavalier
    """),
    before_number=table("n. n° №=numero, pag. p.=pagina, pagg. pp.=pagine, cap. Cap.=capitolo, vol.=volume"),
    anywhere=table("ad_es.=ad esempio, cfr.=confronta"),
    closing=table("ecc. etc.=eccetera, a.C.=avanti Cristo, d.C.=dopo Cristo"),
)
PORTUGUESE = _conventions(
    "pt",
    10,
    before_name=table("""
        Sr. sr.=senhor, Sra. sra. Sr.ª=senhora, Srta.=senhorita
        Dr. dr.=doutor, Dra. dra. Dr.ª=doutora
        Prof. prof.=professor, Profa.=professora, Eng.=engenheiro, Sta.=santa, Sto.=santo, Av.=avenida
        Exmo.=excelentíssimo, Exma.=excelentíssima
    """),
    before_number=table(
        "n.º nº №=número, pág. p.=página, págs.=páginas, cap. Cap.=capítulo, vol.=volume, séc.=século"
    ),
    anywhere=table("p._ex.=por exemplo, V._Exa. V._Ex.ª=Vossa Excelência"),
    closing=table("etc.=et cetera, a.C.=antes de Cristo, d.C.=depois de Cristo"),
)
