"""Facts about languages and their tags."""

import re
from typing import NamedTuple

from shiftdetect.errors import ShiftdetectError


class Facts(NamedTuple):
    name: str
    # Two rough ranks: how often a text is in the language (0 to 5), and how often others quote it (0 to 4).
    written: int
    quoted: int


_TABLE = """
af Afrikaans 1 1; am Amharic 1 1; ar Arabic 3 3; as Assamese 0 0; az Azerbaijani 1 1; be Belarusian 1 1;
bg Bulgarian 2 1; bn Bengali 2 2; bo Tibetan 1 1; br Breton 0 0; bs Bosnian 1 0; ca Catalan 2 1;
ceb Cebuano 0 0; cs Czech 2 1; cy Welsh 1 1; da Danish 2 1; de German 4 3; dv Dhivehi 0 0; el Greek 2 2;
en English 5 4; eo Esperanto 0 0; es Spanish 4 3; et Estonian 1 1; eu Basque 1 1; fa Persian 2 2;
fi Finnish 2 1; fo Faroese 0 0; fr French 4 4; fy Western Frisian 0 0; ga Irish 1 1; gd Scottish Gaelic 0 0;
gl Galician 1 0; grc Ancient Greek 1 2; gu Gujarati 1 1; ha Hausa 0 0; haw Hawaiian 0 0; he Hebrew 2 3;
hi Hindi 3 3; hr Croatian 2 1; ht Haitian Creole 0 0; hu Hungarian 2 1; hy Armenian 1 1; id Indonesian 2 1;
is Icelandic 1 1; it Italian 3 3; ja Japanese 3 2; jv Javanese 0 0; ka Georgian 1 1; kk Kazakh 1 1;
km Khmer 1 1; kn Kannada 1 1; ko Korean 2 1; ku Kurdish 0 0; ky Kyrgyz 0 0; la Latin 1 4;
lb Luxembourgish 0 0; lg Ganda 0 0; lo Lao 1 1; lt Lithuanian 1 1; lv Latvian 1 1; mi Maori 0 1;
mk Macedonian 1 1; ml Malayalam 1 1; mn Mongolian 1 1; mr Marathi 1 1; ms Malay 1 1; mt Maltese 0 0;
my Burmese 1 1; nb Norwegian Bokmål 2 1; ne Nepali 1 1; nl Dutch 2 2; nn Norwegian Nynorsk 1 0;
oc Occitan 0 0; or Odia 1 1; pa Punjabi 1 1; pl Polish 2 2; ps Pashto 0 0; pt Portuguese 3 2; qu Quechua 0 0;
ro Romanian 2 1; ru Russian 4 3; rw Kinyarwanda 0 0; sa Sanskrit 0 1; sd Sindhi 0 0; si Sinhala 1 1;
sk Slovak 2 1; sl Slovenian 1 1; sn Shona 0 0; so Somali 0 0; sq Albanian 1 1; sr Serbian 2 1;
st Southern Sotho 0 0; su Sundanese 0 0; sv Swedish 2 2; sw Swahili 1 1; ta Tamil 2 1; te Telugu 1 1;
tg Tajik 0 0; th Thai 2 2; ti Tigrinya 0 0; tl Tagalog 1 1; tn Tswana 0 0; tr Turkish 2 2; ts Tsonga 0 0;
ug Uyghur 0 0; uk Ukrainian 2 2; ur Urdu 2 1; uz Uzbek 1 0; vi Vietnamese 2 1; xh Xhosa 0 0; yi Yiddish 0 1;
yo Yoruba 0 0; zh Chinese 4 3; zu Zulu 0 0; und Undetermined 0 0
"""
FACTS = {
    tag: Facts(" ".join(name), int(written), int(quoted))
    for tag, *name, written, quoted in map(str.split, _TABLE.split(";"))
}
CAPITALISE_NOUNS = frozenset({"de", "lb"})

_OTHER_CODES = {
    "no": "nb",
    "fil": "tl",
    "iw": "he",
    "in": "id",
    "ji": "yi",
    "cmn": "zh",
    "arb": "ar",
    "sh": "sr",
}
_TAG = re.compile(r"[a-z]{1,8}(-[a-z0-9]{1,8})*")


def tidy_tag(tag: str) -> str:
    """A BCP 47 tag in its usual capitals: "EN_gb" gives "en-GB"."""
    lowered = tag.strip().lower().replace("_", "-")
    if not _TAG.fullmatch(lowered):
        raise ShiftdetectError(f"{tag!r} is not a language tag; tags look like fr or pt-BR")
    first, *rest = lowered.split("-")
    if first != "x":
        rest = [part.upper() if len(part) == 2 else part.title() if len(part) == 4 else part for part in rest]
    return "-".join([first, *rest])


def primary(tag: str) -> str:
    """The language of a tag, by the code that shiftdetect uses: "no-NO" gives "nb"."""
    code = tag.replace("_", "-").partition("-")[0].lower()
    return _OTHER_CODES.get(code, code)


def facts_of(tag: str) -> Facts:
    """A language that is not in the table was trained by a user, who expects to meet it."""
    return FACTS.get(primary(tag)) or Facts(tag, 2, 2)
