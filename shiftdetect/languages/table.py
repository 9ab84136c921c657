"""What is known of each language, a row each. langcodes knows the rest."""

from typing import NamedTuple


class Facts(NamedTuple):
    name: str
    scripts: tuple[str, ...] = ()
    # Two priors, set by judgement and not measured: how often a text is in the language (0 to 5), by its
    # rough share of the web and of books, and how often texts in others quote it (0 to 4).
    written: float = 2
    quoted: int = 2
    region: str | None = None  # only where engines differ from CLDR's likeliest; "" is no country
    twin: str | None = None  # so like this language that only an author can tell them apart
    aliases: tuple[str, ...] = ()  # other codes that documents and engines use
    read_by: tuple[str, ...] = ()  # the languages whose voices read it best; they share its script


_TABLE = """
tag     name              scripts        written quoted region twin aliases read_by
af      Afrikaans         Latin          1       1      -      -    -       nl
am      Amharic           Ethiopic       1       1      -      -    -       -
ar      Arabic            Arabic         3       3      SA     -    arb     -
as      Assamese          Bengali        0       0      -      -    -       bn
az      Azerbaijani       Latin          1       1      -      -    -       tr
be      Belarusian        Cyrillic       1       1      -      -    -       ru,uk
bg      Bulgarian         Cyrillic       2       1      -      -    -       mk,ru
bn      Bengali           Bengali        2       2      -      -    -       -
bo      Tibetan           Tibetan        1       1      -      -    -       -
br      Breton            Latin          0       0      -      -    -       fr
bs      Bosnian           Latin          1       0      -      sr   -       hr,sl,cs
ca      Catalan           Latin          2       1      -      -    -       es
ceb     Cebuano           Latin          0       0      -      -    -       tl,id,es
cs      Czech             Latin          2       1      -      -    -       sk,pl
cy      Welsh             Latin          1       1      -      -    -       -
da      Danish            Latin          2       1      -      -    -       nb,sv
de      German            Latin          4       3      -      -    -       -
dv      Dhivehi           Thaana         0       0      -      -    -       -
el      Greek             Greek          2       2      -      -    -       grc
en      English           Latin          5       4      -      -    -       -
eo      Esperanto         Latin          0       0      none   -    -       it,es
es      Spanish           Latin          4       3      -      -    -       -
et      Estonian          Latin          1       1      -      -    -       fi
eu      Basque            Latin          1       1      -      -    -       es
fa      Persian           Arabic         2       2      -      -    -       ar
fi      Finnish           Latin          2       1      -      -    -       -
fo      Faroese           Latin          0       0      -      -    -       is,nb
fr      French            Latin          4       4      -      -    -       -
fy      Western_Frisian   Latin          0       0      -      -    -       nl
ga      Irish             Latin          1       1      -      -    -       gd
gd      Scottish_Gaelic   Latin          0       0      -      -    -       ga
gl      Galician          Latin          1       0      -      -    -       es,pt
grc     Ancient_Greek     Greek          1       2      none   -    -       el
gu      Gujarati          Gujarati       1       1      -      -    -       -
ha      Hausa             Latin          0       0      -      -    -       sw
haw     Hawaiian          Latin          0       0      -      -    -       mi,it
he      Hebrew            Hebrew         2       3      -      -    iw      -
hi      Hindi             Devanagari     3       3      -      -    -       -
hi-Latn Romanised_Hindi   Latin          2       1      -      -    -       -
hr      Croatian          Latin          2       1      -      sr   -       bs,sl,cs
ht      Haitian_Creole    Latin          0       0      -      -    -       fr
hu      Hungarian         Latin          2       1      -      -    -       -
hy      Armenian          Armenian       1       1      -      -    -       -
id      Indonesian        Latin          2       1      -      -    in      ms
is      Icelandic         Latin          1       1      -      -    -       nb
it      Italian           Latin          3       3      -      -    -       -
ja      Japanese          Han,Kana       3       2      -      -    -       -
ja-Latn Romaji            Latin          0       1      -      -    -       -
jv      Javanese          Latin          0       0      -      -    -       id,ms
ka      Georgian          Georgian       1       1      -      -    -       -
kk      Kazakh            Cyrillic       1       1      -      -    -       ky,ru
km      Khmer             Khmer          1       1      -      -    -       -
kn      Kannada           Kannada        1       1      -      -    -       -
ko      Korean            Han,Hangul     2       1      -      -    -       -
ko-Latn Romanised_Korean  Latin          0       0      -      -    -       -
ku      Kurdish           Latin          0       0      -      -    -       tr
ky      Kyrgyz            Cyrillic       0       0      -      -    -       kk,ru
la      Latin             Latin          1       4      none   -    -       it,es
lb      Luxembourgish     Latin          0       0      -      -    -       de
lg      Ganda             Latin          0       0      -      -    -       sw
lo      Lao               Lao            1       1      -      -    -       -
lt      Lithuanian        Latin          1       1      -      -    -       -
lv      Latvian           Latin          1       1      -      -    -       -
mi      Maori             Latin          0       1      -      -    -       haw,it
mk      Macedonian        Cyrillic       1       1      -      -    -       sr,bg,ru
ml      Malayalam         Malayalam      1       1      -      -    -       -
mn      Mongolian         Cyrillic       1       1      -      -    -       ky,kk,ru
mr      Marathi           Devanagari     1       1      -      -    -       hi
ms      Malay             Latin          1       1      -      id   -       id
mt      Maltese           Latin          0       0      -      -    -       it
my      Burmese           Myanmar        1       1      -      -    -       -
nb      Norwegian_Bokmål  Latin          2       1      -      -    no      nn,da,sv
ne      Nepali            Devanagari     1       1      -      -    -       hi
nl      Dutch             Latin          2       2      -      -    -       af
nn      Norwegian_Nynorsk Latin          1       0      -      nb   -       nb
oc      Occitan           Latin          0       0      -      -    -       ca,fr
or      Odia              Oriya          1       1      -      -    -       -
pa      Punjabi           Gurmukhi       1       1      -      -    -       -
pl      Polish            Latin          2       2      -      -    -       -
ps      Pashto            Arabic         0       0      -      -    -       fa,ur,ar
pt      Portuguese        Latin          3.5     2      PT     -    -       -
qu      Quechua           Latin          0       0      -      -    -       es
ro      Romanian          Latin          2       1      -      -    -       -
ru      Russian           Cyrillic       4       3      -      -    -       -
ru-Latn Romanised_Russian Latin          0       0      -      -    -       -
rw      Kinyarwanda       Latin          0       0      -      -    -       sw
sa      Sanskrit          Devanagari     0       1      -      -    -       hi
sd      Sindhi            Arabic         0       0      -      -    -       ur,ar
si      Sinhala           Sinhala        1       1      -      -    -       -
sk      Slovak            Latin          2       1      -      -    -       cs,pl
sl      Slovenian         Latin          1       1      -      -    -       hr,cs
sn      Shona             Latin          0       0      -      -    -       sw
so      Somali            Latin          0       0      -      -    -       om,sw
sq      Albanian          Latin          1       1      -      -    -       -
sr      Serbian           Latin,Cyrillic 2       1      -      -    sh      -
st      Southern_Sotho    Latin          0       0      -      -    -       tn,sw
su      Sundanese         Latin          0       0      -      -    -       id,ms
sv      Swedish           Latin          2       2      -      -    -       nb,da
sw      Swahili           Latin          1       1      KE     -    -       -
ta      Tamil             Tamil          2       1      -      -    -       -
te      Telugu            Telugu         1       1      -      -    -       -
tg      Tajik             Cyrillic       0       0      -      -    -       ru
th      Thai              Thai           2       2      -      -    -       -
ti      Tigrinya          Ethiopic       0       0      -      -    -       am
tl      Tagalog           Latin          1       1      -      -    fil     id,es
tn      Tswana            Latin          0       0      -      -    -       st,sw
tr      Turkish           Latin          2       2      -      -    -       -
ts      Tsonga            Latin          0       0      -      -    -       sw
ug      Uyghur            Arabic         0       0      -      -    -       fa,ar
uk      Ukrainian         Cyrillic       2       2      -      -    -       ru
ur      Urdu              Arabic         2       1      -      -    -       fa,ar
uz      Uzbek             Latin          1       0      -      -    -       tr
vi      Vietnamese        Latin          2       1      -      -    -       -
xh      Xhosa             Latin          0       0      -      -    -       zu,sw
yi      Yiddish           Hebrew         0       1      none   -    ji      he
yo      Yoruba            Latin          0       0      -      -    -       sw
yue     Cantonese         Han            3       0      -      zh   -       zh
zh      Chinese           Han            4       3      -      -    cmn     -
zh-Latn Pinyin            Latin          0       1      -      -    -       -
zu      Zulu              Latin          0       0      -      -    -       xh,sw
"""


def _facts(cells: list[str]) -> Facts:
    name, scripts, written, quoted, region, twin, aliases, read_by = (None if x == "-" else x for x in cells)
    return Facts(
        str(name).replace("_", " "),
        _listed(scripts),
        float(written or 0),
        int(quoted or 0),
        "" if region == "none" else region,
        twin,
        _listed(aliases),
        _listed(read_by),
    )


def _listed(cell: str | None) -> tuple[str, ...]:
    return tuple(cell.split(",")) if cell else ()


UNDETERMINED = "und"
FACTS = {tag: _facts(cells) for tag, *cells in map(str.split, _TABLE.strip().splitlines()[1:])}
FACTS[UNDETERMINED] = Facts("Undetermined", written=0, quoted=0, region="")
CAPITALISE_NOUNS = frozenset({"de", "lb"})
SPACE_SYLLABLES = frozenset({"vi"})
# Labelled collections seldom keep these apart, so scores count either as right.
SCORED_AS = {"grc": "el", "nn": "nb", "hr": "sr", "bs": "sr"}
