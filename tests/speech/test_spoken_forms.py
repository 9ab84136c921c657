"""What is said for numerals, abbreviations and odd letters; and what must be left alone."""

# ruff: noqa: E501

import pytest
from lxml import etree

from shiftdetect import to_ssml


def said(ssml):
    root = etree.fromstring(ssml.encode())
    for sub in root.iter("{*}sub"):
        sub.text = sub.get("alias")
    return " ".join("".join(root.itertext()).replace("\u2060", "").split())


CASES = """
en CHAPTER XIV = CHAPTER fourteen
en IV. = four.
en XII. The Storm = twelve. The Storm
en Louis XIV was dead. = Louis the Fourteenth was dead.
en Henry VIII's wives and Charles I of Spain = Henry the Eighth's wives and Charles the First of Spain
en Louis XV. was King Charles I then = Louis the Fifteenth was King Charles the First then
en after World War II and Rocky III, in Part I = after World War two and Rocky three, in Part one
en said M. Poirot to Mme. Daubreuil and Mlle. Marthe = said Monsieur Poirot to Madame Daubreuil and Mademoiselle Marthe
en in the year 1815, the 1920s and 1914–18 = in the year eighteen fifteen, the nineteen twenties and nineteen fourteen to eighteen
en on 3 May, May 4, 1905, or the 21st = on the third of May, May fourth, nineteen oh-five, or the twenty-first
en Dr. Lee of No. 5 paid for 1 lb. and 2 oz. etc. Then he left. = Doctor Lee of number 5 paid for 1 pound and 2 ounces et cetera. Then he left.
en We live in Baker St. He lives at 12 Elm Dr. Then on Monday Dr. Das came. = We live in Baker Street. He lives at 12 Elm Drive. Then on Monday Doctor Das came.
en In 1815 things changed, as in 1905–06, when 300 men left in 1944. 20 stayed. = In eighteen fifteen things changed, as in nineteen oh-five to oh-six, when 300 men left in nineteen forty-four. 20 stayed.
en under Charles V. He met King George I. Parliament rose. = under Charles the Fifth. He met King George the First. Parliament rose.
es el 30º aniversario = el trigésimo aniversario
ru в 1900 году, в 1940 году и в 1800-х, к 3 мая = в тысяча девятисотом году, в тысяча девятьсот сороковом году и в тысяча восьмисотых, к третьему мая
ru 3-я рота, 3-ю роту, 23-е число, 2-ю, с Петром III = третья рота, третью роту, двадцать третье число, вторую, с Петром Третьим
en MDCCCXCV = eighteen ninety-five
en 𝗕𝗶𝗴 ⓝⓔⓦⓢ, ｆｕｌｌ ᴡɪᴅᴛʜ and pаypаl = Big news, full width and paypal
fr 500 fr. pour M. Dupont et MM. Baring au XIXe siècle = 500 francs pour Monsieur Dupont et Messieurs Baring au dix-neuvième siècle
fr Chapitre I = Chapitre premier
fr Louis XIV, François Ier, la 1re fois, le 2e jour = Louis quatorze, François premier, la première fois, le deuxième jour
fr M. le juge et Mme de Staël = Monsieur le juge et Madame de Staël
de am 3. Oktober 1895, als Wilhelm IV. mit Dr. Braun = am dritten Oktober achtzehnhundertfünfundneunzig, als Wilhelm der Vierte mit Doktor Braun
de unter Friedrich II. und z. B. das 19. Jahrhundert = unter Friedrich dem Zweiten und zum Beispiel das neunzehnte Jahrhundert
de zwischen 10. und 15. August = zwischen zehnten und fünfzehnten August
de 2. Kapitel = zweites Kapitel
de der Tod Karls V. kam = der Tod Karls des Fünften kam
es Felipe II, Isabel I y Alfonso XIII en el siglo XIX = Felipe segundo, Isabel primera y Alfonso trece en el siglo diecinueve
es el Sr. Gómez, 3.ª fila, y Ud. también = el señor Gómez, tercera fila, y usted también
it Luigi XIV nel XVII secolo, con il Dott. Rossi = Luigi quattordicesimo nel diciassettesimo secolo, con il dottor Rossi
it Capitolo III = Capitolo terzo
pt Pedro II e o Sr. Silva, no século XIX, 1.º andar = Pedro segundo e o senhor Silva, no século dezenove, primeiro andar
ru Глава II = Глава вторая
ru в XIX веке, при Петре I и Екатерине II = в девятнадцатом веке, при Петре Первом и Екатерине Второй
ru 5 мая 1812 г. он отдал 22 руб. и ушёл = пятого мая тысяча восемьсот двенадцатого года он отдал 22 рубля и ушёл
ru на ул. Ленина, д. 5, в 1990 году = на улица Ленина, дом 5, в тысяча девятьсот девяностом году
ru домой c работы, обо вcём = домой с работы, обо всём
"""
UNCHANGED = """
en I told Charles I was late, so I read the book I had. No. I did not.
en I—I think Malcolm X and John V. Smith met John M. Smith and M. R. James at 5 P. M. Then we left.
en vitamin C, an XL shirt, a CD, an IV drip, the MIX, Appendix C, Washington DC and an X-ray
en 1500 men paid $1999 at 12:30 for 1,815 or 3.1415 of them, in room 1408; call 555-1234
en After the War I went home to read The Book I Lost with George I. Smith
en Did you go? No. 12 people went. He said no. 5 minutes passed.
en They lost 1234 and sent 1234 infantry, 1234 armed men and 1234 kg to Flat 1204 in 1500 cases
en I saw the Gen. He was ill.
fr La lettre M. Elle est belle.
es Toma vitamina D. Luego hace 30º de calor, no 5º C.
it Fa 30° oggi, e leggo il libro I Malavoglia
de Er ist um die 40. Seine Frau nahm die 7. Aber nein.
ru возьмите 1500 г. сахара
fr Le ver, Ce livre, Des Vers, Les Mers et la Vie
it I libri e I Promessi Sposi
de Es waren 3. Dann kamen 1200 Mann.
ru через 3 года, около 2-х часов, витамин C и слово Windows
"""


@pytest.mark.parametrize("case", CASES.strip().splitlines())
def test_the_spoken_form(case, marked):
    written, _, spoken = case[3:].partition(" = ")
    ssml = to_ssml(marked((written, case[:2])))
    assert said(ssml) == spoken
    assert "".join(etree.fromstring(ssml.encode()).itertext()).strip() == written


@pytest.mark.parametrize("case", UNCHANGED.strip().splitlines())
def test_what_only_looks_like_one_stays(case, marked):
    assert "<sub" not in to_ssml(marked((case[3:], case[:2])))


def test_each_run_has_its_own_languages_forms(marked):
    doc = marked(("In 1914 he wrote ", "en"), ("“am 3. Mai 1914”", "de"))
    assert said(to_ssml(doc)) == "In nineteen fourteen he wrote “am dritten Mai neunzehnhundertvierzehn”"


def test_a_french_title_joins_its_french_run(marked):
    ssml = to_ssml(marked(("You are wrong, M. ", "en"), ("le juge.", "fr")))
    assert '"fr-FR"><sub alias="Monsieur">M.</sub> le juge.' in ssml


@pytest.mark.parametrize("dialect", ["polly", "google", "azure", "alexa"])
def test_hosted_engines_keep_their_own_rules_for_numbers(dialect, marked):
    assert (
        said(to_ssml(marked(("𝗕𝗶𝗴 Louis XIV, Dr. No, 1815", "en")), dialect)) == "Big Louis XIV, Dr. No, 1815"
    )
