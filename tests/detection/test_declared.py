"""One rule decides whether a declared language stands, whichever way the text comes in."""

import pytest

from shiftdetect import Cues, Detector
from shiftdetect.documents import annotate_document, check_document, identify_document, read_document

GERMAN = "Das ist wirklich eine gute Frage, und ich kann sie nicht beantworten. "
ENGLISH = "That is a good question, and I have no answer to it. "
CASES = [
    ("Das ist wirklich eine gute Frage.", "en", "de"),
    ("Guten Tag", "en", "en"),
    (GERMAN * 3 + ENGLISH * 3, "en", "en"),
    (GERMAN * 9 + ENGLISH, "en", "de"),
    ("数学記号一覧 正符号 加算記号 負符号 通用名称 字形 等号 不等号", "ja", "ja"),
    ("東京都 大阪府 北海道 人口 面積 中学校 高等学校 大学 国立 私立 合計", "ja", "ja"),
    ("北京大学 中国人民 国家安全 文化中心 世界和平 山水 天地", "ja", "ja"),
    ("我们今天下午在这里开会，他说这是一个很好的问题。", "ja", "zh"),
    ("我們今天下午在這裡開會，他說這是一個很好的問題。", "ja", "zh"),
    ("今日はとても良い天気ですから、みんなで公園へ散歩に行きましょう。", "zh", "ja"),
    ("大韓民國 憲法 第一條 國民 主權 政府 國會 法律 自由 平等", "ko", "ko"),
    ("我今日唔得閒，聽日先去搵你食飯啦。", "yue", "yue"),
    ("je ne sais pas pourquoi", "de", "fr"),
    ("Большое спасибо", "de", "ru"),
    ("Ovo je vrlo lijep dan i svi ćemo ići u šetnju kroz stari grad.", "sr", "sr"),
    ("No sé qué quieres decir con eso, pero mañana lo hablamos con ellos.", "pt", "es"),
    ("Juan García Martínez, María López Fernández, Pedro Sánchez", "en", "en"),
]


@pytest.mark.parametrize(("text", "declared", "lang"), CASES)
def test_every_way_in_gives_the_same_major_language(tmp_path, text, declared, lang):
    page = tmp_path / "page.html"
    page.write_text(f'<html lang="{declared}"><p>{text}</p>', "utf-8")
    detector, document = Detector(), read_document(page)
    assert detector.annotate(text, Cues(declared=declared)).lang == lang
    assert annotate_document(detector, document).lang == lang
    assert identify_document(detector, document).lang == lang
    assert check_document(page).lang == lang


def test_a_refuted_declaration_stays_refuted_for_later_pieces():
    reading, cues = Detector().reading(), Cues(declared="en")
    assert [reading.annotate(text, cues).lang for text in (GERMAN, "Ja.")] == ["de", "de"]


def test_a_language_with_no_lexicon_cannot_be_refuted():
    assert Detector().refutations([(GERMAN, "gsw"), (GERMAN, "en"), ("1 2 3", "en")]) == [None, "de", None]


def test_names_in_code_are_no_evidence_against_a_declaration():
    assert Detector().refutations([("AddDefaultCharset AllowOverride KeepAlive ServerName " * 9, "fr")]) == [
        None
    ]
