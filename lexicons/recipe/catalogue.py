"""The bundled languages, and what each source calls them."""

from dataclasses import dataclass

# Latin script first, so that its languages are neighbouring columns. "-" is no source, "=" is the tag.
# A relative has real frequencies and lends them to the words that the two languages share.
_TABLE = """
tag  scripts         wordfreq tesseract    libreoffice firefox cldr       udhr                    relative
en   Latin           =        eng          -           -       -          eng                     -
fr   Latin           =        fra          -           -       -          fra                     -
de   Latin           =        deu          -           -       -          deu_1996                -
es   Latin           =        spa          -           -       -          spa                     -
it   Latin           =        ita          -           -       -          ita                     -
pt   Latin           =        por          -           -       -          por_PT,por_BR           -
nl   Latin           =        nld          -           -       -          nld                     -
la   Latin           -        -            -           -       -          lat,lat_1               -
ca   Latin           =        cat          -           -       -          cat                     -
cs   Latin           =        ces          -           -       -          ces                     -
da   Latin           =        dan          =           =       =          dan                     -
fi   Latin           =        fin          -           -       -          fin                     -
hu   Latin           =        hun          =           =       =          hun                     -
id   Latin           =        ind          =           =       =          ind                     -
is   Latin           =        isl          =           =       =          isl                     -
lt   Latin           =        lit          =           =       =          lit                     -
lv   Latin           =        lav          =           =       =          lav                     -
ms   Latin           =        msa          -           =       =          mly_latn                -
nb   Latin           =        nor          =           nb-no   no         nob                     -
pl   Latin           =        pol          -           -       -          pol                     -
ro   Latin           =        ron          =           =       =          ron_2006                -
sk   Latin           =        slk          =           =       =          slk                     -
sl   Latin           =        slv          =           =       =          slv                     -
sv   Latin           =        swe          -           -       -          swe                     -
tl   Latin           fil      fil          -           =       fil        tgl                     -
tr   Latin           =        tur          =           =       =          tur                     -
vi   Latin           =        vie          -           -       -          vie                     -
hr   Latin           -        hrv          =           =       =          hrv                     sh
bs   Latin           -        bos          =           =       =          bos_latn                sh
af   Latin           -        afr          =           =       =          afr                     nl
az   Latin           -        aze          -           =       =          azj_latn                tr
br   Latin           -        bre          =           =       =          bre                     -
ceb  Latin           -        ceb          -           -       =          ceb                     tl
cy   Latin           -        cym          =           =       =          cym                     -
eo   Latin           -        epo          =           =       -          epo                     -
et   Latin           -        est          =           =       =          est                     -
eu   Latin           -        eus          =           =       =          eus                     -
fo   Latin           -        fao          -           -       =          fao                     is
fy   Latin           -        fry          -           fy-nl   -          fri                     nl
ga   Latin           -        gle          =           ga-ie   =          gle                     -
gd   Latin           -        gla          =           =       =          gla                     -
gl   Latin           -        glg          =           =       =          glg                     es,pt
ha   Latin           -        -            -           -       =          hau_NG,hau_NE,hau_3     -
haw  Latin           -        -            -           -       -          haw                     -
ht   Latin           -        hat          -           -       -          hat_kreyol,hat_popular  -
jv   Latin           -        jav          -           -       =          jav                     id
ku   Latin           -        kmr          kmr         -       =          kmr                     -
lb   Latin           -        ltz          -           -       =          ltz                     de
lg   Latin           -        -            -           -       -          lug                     -
mi   Latin           -        mri          -           -       =          mri,069                 -
mt   Latin           -        mlt          -           -       =          mlt                     -
nn   Latin           -        nor          =           nn-no   =          nno                     nb
oc   Latin           -        oci          =           =       -          lnc,prv                 ca
qu   Latin           -        que          -           -       =          quz,quy                 -
rw   Latin           -        -            =           -       =          kin                     -
sn   Latin           -        -            -           -       -          sna                     -
so   Latin           -        -            -           -       =          som                     -
sq   Latin           -        sqi          -           =       =          als                     -
st   Latin           -        -            =           -       -          sot                     -
su   Latin           -        sun          -           -       =          sun                     id
sw   Latin           -        swa          -           -       sw,sw_KE   swh                     -
tn   Latin           -        -            =           -       -          tsn                     -
ts   Latin           -        -            =           -       -          tso_MZ,tso_ZW           -
uz   Latin           -        uzb          =           =       =          uzn_latn                -
xh   Latin           -        -            =           =       =          xho                     -
yo   Latin           -        yor          -           -       =          yor                     -
zu   Latin           -        -            =           -       =          zul                     -
sr   Latin,Cyrillic  -        srp,srp-latn =           =       =          srp_latn                sh
ru   Cyrillic        =        rus          -           -       -          rus                     -
uk   Cyrillic        =        ukr          -           -       -          ukr                     -
bg   Cyrillic        =        bul          =           =       =          bul                     -
mk   Cyrillic        =        mkd          -           -       -          mkd                     -
be   Cyrillic        -        bel          =           =       =          bel                     ru,uk
kk   Cyrillic        -        kaz          =           =       =          kaz                     -
ky   Cyrillic        -        kir          -           -       =          kir                     -
mn   Cyrillic        -        mon          =           -       =          khk                     -
tg   Cyrillic        -        tgk          =           =       =          tgk                     -
el   Greek           =        ell          =           =       =          ell_monotonic           -
grc  Greek           -        grc          -           -       -          -                       -
ar   Arabic          =        ara          -           -       -          arb                     -
fa   Arabic          =        fas          =           =       =          pes_1                   -
ur   Arabic          =        urd          -           =       =          urd                     -
ps   Arabic          -        pus          -           -       =          pbu                     fa
sd   Arabic          -        snd          -           -       =          -                       ur
ug   Arabic          -        uig          =           -       =          uig_arab                -
he   Hebrew          =        heb          -           -       -          heb                     -
yi   Hebrew          -        yid          -           -       -          ydd                     -
hi   Devanagari      =        hin          =           hi-in   =          hin                     -
mr   Devanagari      -        mar          =           =       =          mar                     hi
ne   Devanagari      -        nep          =           ne-np   =          nep                     hi
sa   Devanagari      -        san          -           -       =          san                     -
bn   Bengali         =        ben          -           -       -          ben                     -
as   Bengali         -        asm          =           -       =          -                       bn
zh   Han             =        -            -           -       -          -                       -
ja   Han,Kana        =        -            -           -       -          -                       -
ko   Han,Hangul      =        -            -           -       -          -                       -
th   Thai            -        -            =           =       =          tha                     -
am   Ethiopic        -        amh          =           -       =          amh                     -
ti   Ethiopic        -        tir          -           -       =          tir                     -
bo   Tibetan         -        bod          -           -       -          bod                     -
dv   Thaana          -        div          -           -       -          div                     -
gu   Gujarati        -        guj          =           gu-in   =          guj                     -
hy   Armenian        -        hye          -           hy-am   =          hye                     -
ka   Georgian        -        kat          =           =       =          kat                     -
km   Khmer           -        khm          =           =       =          khm                     -
kn   Kannada         -        kan          =           =       =          kan                     -
lo   Lao             -        lao          -           -       =          lao                     -
ml   Malayalam       -        mal          =           -       =          mal                     -
my   Myanmar         -        mya          -           =       =          mya                     -
or   Oriya           -        ori          =           -       =          -                       -
pa   Gurmukhi        -        pan          pa-in       pa-in   =          pan                     -
si   Sinhala         -        sin          =           =       =          sin                     -
ta   Tamil           =        -            -           -       -          tam                     -
te   Telugu          -        tel          =           =       =          tel                     -
"""


@dataclass(frozen=True)
class Entry:
    tag: str
    scripts: tuple[str, ...]
    wordfreq: tuple[str, ...]
    tesseract: tuple[str, ...]
    libreoffice: tuple[str, ...]
    firefox: tuple[str, ...]
    cldr: tuple[str, ...]
    udhr: tuple[str, ...]
    relatives: tuple[str, ...]


def _entry(tag: str, *cells: str) -> Entry:
    return Entry(tag, *(() if cell == "-" else tuple(cell.replace("=", tag).split(",")) for cell in cells))


CATALOGUE = [_entry(*line.split()) for line in _TABLE.strip().splitlines()[1:]]
