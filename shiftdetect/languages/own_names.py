"""What each language calls itself, as in a site's menu of languages.

A test holds the first name of each against Unicode's CLDR, whose own packages are too large to install for
this. The names after it are other forms that menus use.
"""

import re
import unicodedata
from functools import cache

_NAMES = """
af Afrikaans; am አማርኛ; ar العربية, عربي; as অসমীয়া; az azərbaycan, azərbaycanca; be беларуская;
bg български; bn বাংলা; bo བོད་སྐད་; br brezhoneg; bs bosanski; ca català; ceb Cebuano;
cs čeština, česky; cy Cymraeg; da dansk; de Deutsch; dv ދިވެހިބަސް; el Ελληνικά; en English;
eo Esperanto; es español, castellano; et eesti, eesti keel; eu euskara; fa فارسی;
fi suomi, suomeksi; fo føroyskt; fr français, francais; fy Frysk; ga Gaeilge; gd Gàidhlig;
gl galego; gu ગુજરાતી; ha Hausa; haw ʻŌlelo Hawaiʻi; he עברית; hi हिन्दी, हिंदी; hr hrvatski;
ht Kreyòl Ayisyen; hu magyar; hy հայերեն; id Bahasa Indonesia; is íslenska; it italiano; ja 日本語;
jv Basa Jawa; ka ქართული; kk қазақ тілі, қазақша; km ខ្មែរ; kn ಕನ್ನಡ; ko 한국어; ku kurdî; ky кыргызча;
la Latina; lb Lëtzebuergesch; lg Luganda; lo ລາວ; lt lietuvių; lv latviešu; mi Māori, te reo Māori;
mk македонски; ml മലയാളം; mn монгол; mr मराठी; ms Bahasa Melayu; mt Malti; my မြန်မာ;
nb norsk bokmål, norsk, bokmål; ne नेपाली; nl Nederlands; nn norsk nynorsk, nynorsk; oc occitan;
or ଓଡ଼ିଆ; pa ਪੰਜਾਬੀ; pl polski; ps پښتو; pt português, português do Brasil, português brasileiro;
qu Runasimi; ro română; ru русский; rw Ikinyarwanda; sa संस्कृत भाषा; sd سنڌي; si සිංහල;
sk slovenčina, slovensky; sl slovenščina; sn chiShona; so Soomaali; sq shqip; sr српски, srpski;
st Sesotho; su Basa Sunda; sv svenska; sw Kiswahili; ta தமிழ்; te తెలుగు; tg тоҷикӣ;
th ไทย, ภาษาไทย; ti ትግርኛ; tl Filipino, Tagalog; tn Setswana; tr Türkçe; ts Xitsonga; ug ئۇيغۇرچە;
uk українська; ur اردو; uz o‘zbek, oʻzbekcha; vi Tiếng Việt; xh IsiXhosa; yi ייִדיש; yo Èdè Yorùbá;
yue 粵語, 廣東話; zh 中文; zh-Hans 简体中文; zh-Hant 繁體中文, 正體中文; zu isiZulu
"""
OWN_NAMES = {
    tag: names.split(", ") for tag, _, names in (entry.strip().partition(" ") for entry in _NAMES.split(";"))
}
# By judgement: Spanish has "italiano" too, Swedish "norsk", and English "Esperanto".
_BORROWED = """
afrikaans bokmål bosanski castellano cebuano dansk esperanto euskara filipino hausa hrvatski italiano
kiswahili latina luganda magyar malti māori norsk nynorsk occitan sesotho setswana slovensky srpski
suomi tagalog xitsonga монгол اردو فارسی العربية عربي नेपाली मराठी 中文 粵語 廣東話 日本語
""".split()  # noqa: SIM905
_LONGEST = 48
# A flag before the name, or a region after it: "Português (Brasil)".
_AROUND_NAME = re.compile(r"\A[\W_]+|\s*[(（][^()（）]*[)）]\W*\Z|[\s|·•,.\]]+\Z")


def language_named(text: str) -> str | None:
    """The language whose own name the text is."""
    return _by_name().get(_folded(_AROUND_NAME.sub("", text))) if len(text) <= _LONGEST else None


@cache
def _by_name() -> dict[str, str]:
    return {_folded(name): tag for tag, names in OWN_NAMES.items() for name in names}


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.casefold().split()))


def is_borrowed(text: str) -> bool:
    """Whether other languages use the name too, so that it may just as well be a word of theirs."""
    return _folded(_AROUND_NAME.sub("", text)) in _BORROWED
