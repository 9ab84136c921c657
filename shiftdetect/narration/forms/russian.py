"""Russian numbers and abbreviations. An ordinal takes the case of its noun."""

import re

from shiftdetect.narration.forms.conventions import Conventions, Said, Site, table, word_set
from shiftdetect.narration.forms.numbers import spelt

_MONTHS = word_set("января февраля марта апреля мая июня июля августа сентября октября ноября декабря")
_MASCULINE = table("а я=-genitive, у ю=-dative, ом ем ём=-ablative, е=-locative")
_FEMININE = table("ы и=-genitive, е=-dative, у ю=-accusative, ой ей=-ablative")
_QUEEN = re.compile("(?:екатерин|елизавет|анн|мари|изабелл|виктори|маргарит)(.{1,2})")
_KING = re.compile(
    "(?:п[её]тр|павел|павл|александр|никола|иван|иоанн|васили|людовик|генрих|карл|фридрих|вильгельм|георг"
    "|эдуард|ричард|филипп|наполеон|пи|лев|льв|григори|бенедикт|иосиф|франциск|яков)(й|[аяуюе]|[оеё]м)?"
)
_CASE_AFTER = table("""
    в во о об на при=-locative, с со до от из после около для=-genitive, к=-dative, перед между=-ablative
""")
_PERIOD = re.compile(r" (?:(год|век)(а|у|ом|е)?\b|(г|в)\.)")
_ENDINGS = table("""
    й ый ой ий=masculine, го ого=masculine-genitive, му ому=masculine-dative, м ом=masculine-locative
    ым=masculine-ablative, я ая=feminine, ю ую=feminine-accusative, е ое=neuter, ые=plural
    х ых=plural-genitive
""")
_HUNDREDS = ("двух", "трёх", "четырёх", "пяти", "шести", "семи", "восьми", "девяти")
_CASES = ("", "genitive", "dative", "accusative", "ablative", "locative")
_DECLENSION = {
    "masculine": ("ый", "ого", "ому", "ый", "ым", "ом"),
    "feminine": ("ая", "ой", "ой", "ую", "ой", "ой"),
    "neuter": ("ое", "ого", "ому", "ое", "ым", "ом"),
    "plural": ("ые", "ых", "ым", "ые", "ыми", "ых"),
}


def _ordinal(value: int, kind: str) -> str:
    """Declined here, since the library's cases are wrong for 3 and 40, and it has no round hundreds."""
    gender, _, case = kind.partition("-")
    words = spelt(value, "ru", "ordinal-masculine").removeprefix("одна ")
    if value % 100 == 0 and (hundreds := value // 100 % 10) > 1:
        words = words.removesuffix(words.split()[-1]) + _HUNDREDS[hundreds - 2] + "сотый"
    if kind == "masculine" or not words.endswith("й"):
        return words
    ending = _DECLENSION[gender][_CASES.index(case)]
    if words.endswith("третий"):
        ending = "ь" + {"ая": "я", "ую": "ю", "ое": "е", "ые": "и"}.get(
            ending, {"о": "е", "ы": "и"}.get(ending[0], "") + ending[1:]
        )
    return words[:-2] + ending


def _number(site: Site) -> Said | None:
    if (ending := re.match(r"[-‑]([а-я]{1,3})\b", site.after)) and ending[1] in _ENDINGS:
        is_decade = site.value % 10 == 0 and site.value > 10
        if ending[1] == "х" and not is_decade:  # "2-х" is "двух"
            return None
        return Said(
            _ordinal(site.value, "plural" if ending[1] == "е" and is_decade else _ENDINGS[ending[1]]),
            ending[0],
        )
    # "3 года" and "2 века" are lengths of time.
    if (period := _PERIOD.match(site.after)) and (
        site.is_roman or site.value > 999 or period[2] in ("у", "е")
    ):
        return None if _is_weight(site, period) else _of_period(site, period)
    if site.word_after() in _MONTHS and 1 <= site.value <= 31:
        case = {"к": "-dative", "на": "", "по": "", "сегодня": ""}.get(site.word_before(), "-genitive")
        return Said(_ordinal(site.value, f"neuter{case}"))
    return None


def _is_weight(site: Site, period: re.Match[str]) -> bool:
    """As in "возьмите 1500 г. сахара"."""
    is_dated = site.word_before() in _CASE_AFTER or site.word_before() in _MONTHS
    has_noun = re.match(r" [а-яё]", site.after[period.end() :])
    return period[3] == "г" and site.value % 50 == 0 and bool(has_noun) and not is_dated


def _of_period(site: Site, period: re.Match[str]) -> Said:
    governed = _CASE_AFTER.get(site.word_before(), "-genitive" if site.before else "")
    if period[1]:
        case = "-locative" if period[2] == "у" and governed == "-locative" else _MASCULINE.get(period[2], "")
        return Said(_ordinal(site.value, f"masculine{case}"))
    ending = {
        "-genitive": "а",
        "-dative": "у",
        "-ablative": "ом",
        "-locative": "у" if period[3] == "г" else "е",
    }
    noun = ("год" if period[3] == "г" else "век") + ending.get(governed, "")
    return Said(f"{_ordinal(site.value, f'masculine{governed}')} {noun}", period[0][:-1])


def _regnal(site: Site) -> Said | None:
    if queen := _QUEEN.fullmatch(site.word_before()):
        return Said(_ordinal(site.value, "feminine" + _FEMININE.get(queen[1], "")).title())
    king = _KING.fullmatch(site.word_before())
    return Said(_ordinal(site.value, "masculine" + _MASCULINE.get(king[1], "")).title()) if king else None


def _plural(number: int) -> int:
    if number % 100 in range(11, 15):
        return 2
    return 0 if number % 10 == 1 else 1 if number % 10 in (2, 3, 4) else 2


RUSSIAN = Conventions(
    _number,
    _regnal,
    _ordinal,
    table("""
        глава гл. часть книга сцена песнь=feminine, том раздел акт=masculine, действие явление письмо=neuter
        главе части книге=feminine-locative, томе=masculine-locative, главы книги=feminine-genitive
    """),
    before_name=table("""
        г-н=господин, г-на=господина, г-ну=господину, г-жа=госпожа, г-жи=госпожи, г-же=госпоже, д-р=доктор
        проф.=профессор, акад.=академик, тов.=товарищ, ул.=улица, пер.=переулок, просп.=проспект, пл.=площадь
    """),
    before_number=table("№=номер, д.=дом, кв.=квартира, стр.=страница, гл. Гл.=глава, рис.=рисунок"),
    after_number=table("""
        руб.=рубль/рубля/рублей, коп.=копейка/копейки/копеек, тыс.=тысяча/тысячи/тысяч
        млн=миллион/миллиона/миллионов, млрд=миллиард/миллиарда/миллиардов
    """),
    anywhere=table("т._е. т.е.=то есть, т._к. т.к.=так как, напр.=например"),
    closing=table("т._д. т.д.=так далее, т._п. т.п.=тому подобное, н._э. н.э.=нашей эры, др.=другие"),
    plural=_plural,
)
