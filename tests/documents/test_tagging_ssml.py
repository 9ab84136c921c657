"""A switch must be one that the document's engine takes."""

import re

import pytest

from shiftdetect import ShiftdetectError
from shiftdetect.documents import check_document

PHRASE = "je ne sais pas pourquoi"


def test_a_bare_document_needs_its_dialect(kit):
    ssml = f"<speak>{kit.english} He said: {PHRASE}</speak>"
    with pytest.raises(ShiftdetectError, match=r"a\.ssml: .*--dialect"):
        kit.tag("a.ssml", ssml)
    assert [passage.lang for passage in check_document(kit.save("a.ssml", ssml)).passages] == ["fr"]
    assert b'<lang xml:lang="fr-FR">' in kit.tag("a.ssml", ssml, dialect="polly")[0]


@pytest.mark.parametrize(
    ("element", "is_marked"),
    [('amazon:effect name="whispered"', True), ('amazon:emotion name="excited"', False)],
)
def test_alexa_has_no_russian_and_polly_has(kit, element, is_marked):
    ssml = f"<speak><{element}>{kit.english}</{element.split()[0]}> Большое спасибо вам.</speak>"
    assert (b"ru-RU" in kit.tag("a.ssml", ssml)[0]) == is_marked


@pytest.mark.parametrize(
    ("voice", "marked"),
    [
        ("AvaMultilingual", "He said: «@», and left."),
        ("AvaMultilingual", "«<p><s>@</s></p>»"),
        ("AvaMultilingual", '«<prosody rate="slow">@</prosody>»'),
        ("AvaMultilingual", "<p>He said: @, and left.</p>"),
        ("Jenny", "He said: @, and left."),
    ],
)
def test_azure(kit, voice, marked):
    ssml = f'<speak xml:lang="en-US"><voice name="en-US-{voice}Neural">{kit.english} {marked}</voice></speak>'
    ssml = ssml.replace("@", PHRASE).replace("»,", ",»")
    tagged, report = kit.tag("a.ssml", re.sub("[«»]", "", ssml))
    assert tagged.decode() == ssml.replace("«", '<lang xml:lang="fr-FR">').replace("»", "</lang>")
    assert ("Multilingual" in report.advice) == ("«" not in marked)


def test_azures_prosody_is_cut_around_a_switch(kit):
    slow = '<prosody rate="slow">{}</prosody>'.format
    ssml = '<speak xml:lang="en-US"><voice name="en-US-AvaMultilingualNeural">{}</voice></speak>'.format
    tagged, _ = kit.tag("a.ssml", ssml(slow(f"{kit.english} So: {PHRASE}. Then we left the house.")))
    switch = f'<lang xml:lang="fr-FR">{slow(PHRASE + ".")}</lang>'
    assert tagged.decode() == ssml(slow(f"{kit.english} So: ") + switch + slow(" Then we left the house."))
