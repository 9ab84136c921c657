"""Each engine's form of SSML, as data. docs/ssml.md says which were run and which follow documentation."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from shiftdetect.errors import ShiftdetectError
from shiftdetect.languages.locales import nearest

NAMESPACE = "http://www.w3.org/2001/10/synthesis"
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"


@dataclass(frozen=True, slots=True)
class Limit:
    """The most that one request may hold."""

    size: int
    unit: Literal["bytes", "characters"]
    with_tags: bool


@dataclass(frozen=True, slots=True)
class Dialect:
    name: str
    # The element and attribute that switch language, and those for languages that need another.
    switch: tuple[str, str] = ("lang", XML_LANG)
    other_switches: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    # None gives a bare <speak>.
    version: str | None = None
    # For engines that do not return to the major language by themselves.
    marks_major: bool = False
    # A <voice name> around everything.
    voice: str | None = None
    # Paragraphs are <p> elements, or else parted by this pause.
    paragraph_pause: str | None = None
    # espeak-ng may read it, which drops a full stop's pause at a switch, and names a lone letter before one.
    for_espeak: bool = False
    # The engine has its own rules for numbers and abbreviations.
    reads_numbers: bool = False
    # How IPA is given: in a <phoneme> for a phrase or for each word, or in espeak-ng's own notation.
    phonemes: Literal["phrase", "word", "espeak"] = "phrase"
    longest_pause: float | None = None  # seconds, in one <break>
    # From each locale that the engine has to its name for it; a language's first is its default. None is all.
    locales: Mapping[str, str] | None = None
    # For espeak-ng, which reads a pipe 999 bytes at a time.
    longest_line: int | None = None
    limits: tuple[Limit, ...] = ()

    def name_for(self, locale: str) -> str | None:
        """Its name for the nearest locale. None for a language that it lacks, and might go silent on."""
        if self.locales is None:
            return locale
        index = nearest(locale, list(self.locales))
        return None if index is None else list(self.locales.values())[index]


def _locales(table: str) -> dict[str, str]:
    """Entries are "locale", or "locale=name" where the engine has a name of its own."""
    return {entry.partition("=")[0]: entry.rpartition("=")[2] for entry in table.split()}


_ESPEAK = """
af=gmw/af am=sem/am an=roa/an ar=sem/ar as=inc/as az=trk/az ba=trk/ba be=zle/be bg=zls/bg bn=inc/bn bs=zls/bs
ca=roa/ca cs=zlw/cs cv=trk/cv cy=cel/cy da=gmq/da de=gmw/de el=grk/el en-GB=gmw/en en-US=gmw/en-US
en-029=gmw/en-029 eo=art/eo es-ES=roa/es es-419=roa/es-419 es-MX=roa/es-419 es-US=roa/es-419 et=urj/et eu
fa=ira/fa fi=urj/fi fr-FR=roa/fr fr-BE=roa/fr-BE fr-CH=roa/fr-CH ga=cel/ga gd=cel/gd gn=sai/gn grc=grk/grc
gu=inc/gu hak=sit/hak haw=map/haw he=sem/he hi=inc/hi hr=zls/hr ht=roa/ht hu=urj/hu hy=ine/hy hyw=ine/hyw
ia=art/ia id=poz/id io=art/io is=gmq/is it=roa/it ja=jpx/ja jbo=art/jbo ka=ccs/ka kk=trk/kk kl=esx/kl
kn=dra/kn ko kok=inc/kok ku=ira/ku ky=trk/ky la=itc/la lb=gmw/lb lt=bat/lt ltg=bat/ltg lv=bat/lv mi=poz/mi
mk=zls/mk ml=dra/ml mr=inc/mr ms=poz/ms mt=sem/mt my=sit/my nb=gmq/nb ne=inc/ne nl=gmw/nl om=cus/om or=inc/or
pa=inc/pa pap=roa/pap pl=zlw/pl pt-PT=roa/pt pt-BR=roa/pt-BR qu ro=roa/ro ru=zle/ru sd=inc/sd shn=tai/shn
si=inc/si sk=zlw/sk sl=zls/sl sq=ine/sq sr=zls/sr sv=gmq/sv sw=bnt/sw ta=dra/ta te=dra/te th=tai/th tk=trk/tk
tn=bnt/tn tr=trk/tr tt=trk/tt ug=trk/ug uk=zle/uk ur=inc/ur uz=trk/uz vi=aav/vi yue=sit/yue
zh-CN=sit/cmn-Latn-pinyin
"""
_POLLY = """
ar=arb ar-AE ca-ES cs-CZ cy-GB da-DK de-DE de-AT de-CH en-US en-AU en-GB en-IE en-IN en-NZ en-SG en-ZA es-ES
es-MX es-US fi-FI fr-FR fr-BE fr-CA hi-IN is-IS it-IT ja-JP ko-KR nb-NO nl-NL nl-BE pl-PL pt-PT pt-BR ro-RO
ru-RU sv-SE tr-TR yue=yue-CN zh-CN=cmn-CN
"""
_GOOGLE = """
af-ZA am-ET ar=ar-XA bg-BG bn-IN ca-ES cs-CZ da-DK de-DE el-GR en-US en-AU en-GB en-IN es-ES es-US et-EE eu-ES
fi-FI fr-FR fr-CA gl-ES gu-IN he-IL hi-IN hu-HU id-ID is-IS it-IT ja-JP kn-IN ko-KR lt-LT lv-LV ml-IN mr-IN
ms-MY nb-NO nl-NL nl-BE pa-IN pl-PL pt-PT pt-BR ro-RO ru-RU sk-SK sr-RS sv-SE sw-KE ta-IN te-IN th-TH
tl=fil-PH tr-TR uk-UA ur-IN vi-VN yue-HK zh-CN=cmn-CN zh-TW=cmn-TW
"""
_AZURE = """
af-ZA am-ET ar-SA ar-EG az-AZ bg-BG bn-IN bs-BA ca-ES cs-CZ cy-GB da-DK de-DE de-AT de-CH el-GR en-US en-AU
en-CA en-GB en-HK en-IE en-IN es-ES es-MX et-EE eu-ES fa-IR fi-FI fr-FR fr-BE fr-CA fr-CH ga-IE gl-ES he-IL
hi-IN hr-HR hu-HU hy-AM id-ID is-IS it-IT ja-JP jv-ID ka-GE kk-KZ km-KH kn-IN ko-KR lo-LA lt-LT lv-LV mk-MK
ml-IN mn-MN ms-MY mt-MT my-MM nb-NO ne-NP nl-NL nl-BE pl-PL ps-AF pt-PT pt-BR ro-RO ru-RU si-LK sk-SK sl-SI
so-SO sq-AL sr-RS su-ID sv-SE sw-KE ta-IN te-IN th-TH tl=fil-PH tr-TR uk-UA ur-PK uz-UZ vi-VN yue=zh-HK zh-CN
zh-TW zu-ZA
"""
_ALEXA = "de-DE en-US en-AU en-CA en-GB en-IN es-ES es-MX es-US fr-FR fr-CA hi-IN it-IT ja-JP pt-BR"

_ALL = (
    Dialect(
        "portable",
        ("voice", XML_LANG),
        version="1.0",
        marks_major=True,
        for_espeak=True,
        longest_line=990,
    ),
    Dialect("ssml11", version="1.1"),
    Dialect(
        "espeak",
        ("voice", "name"),
        version="1.0",
        marks_major=True,
        for_espeak=True,
        phonemes="espeak",
        locales=_locales(_ESPEAK),
        longest_line=990,
    ),
    Dialect(
        "polly",
        reads_numbers=True,
        longest_pause=10,
        locales=_locales(_POLLY),
        limits=(Limit(3000, "characters", with_tags=False), Limit(6000, "characters", with_tags=True)),
    ),
    Dialect(
        "google",
        reads_numbers=True,
        longest_pause=10,
        phonemes="word",
        # In <lang>, kanji are read as Chinese, and Arabic and Hebrew come out silent.
        other_switches=dict.fromkeys(("ja", "ar", "he"), ("voice", "language")),
        locales=_locales(_GOOGLE),
        limits=(Limit(5000, "bytes", with_tags=True),),
    ),
    Dialect(
        "azure",
        reads_numbers=True,
        longest_pause=5,
        version="1.0",
        marks_major=True,
        voice="en-US-AvaMultilingualNeural",
        paragraph_pause="750ms",
        locales=_locales(_AZURE),
        # Audio stops at ten minutes. UTF-8 bytes follow speaking time better than characters do.
        limits=(Limit(6000, "bytes", with_tags=False), Limit(64000, "bytes", with_tags=True)),
    ),
    Dialect(
        "alexa",
        reads_numbers=True,
        longest_pause=10,
        locales=_locales(_ALEXA),
        limits=(Limit(8000, "characters", with_tags=True),),
    ),
)
DIALECTS = {dialect.name: dialect for dialect in _ALL}


def dialect_named(name: str) -> Dialect:
    if name not in DIALECTS:
        raise ShiftdetectError(f"unknown dialect {name!r}; choose from {', '.join(DIALECTS)}")
    return DIALECTS[name]
