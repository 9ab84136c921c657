"""Fuzzes the readers and writers with atheris. What it has found is kept in test_fuzzed.py.

pip install atheris && python tests/documents/fuzz.py -max_total_time=600 CORPUS_FOLDER
"""

import io
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["shiftdetect.documents", "shiftdetect.formats"]):
    for package in ("docx", "epub", "fb2", "markdown", "odt", "ssml", "subtitles"):
        import_module(f"shiftdetect.formats.{package}.reader")

    from shiftdetect import Detector, Rule, ShiftdetectError
    from shiftdetect.documents import FORMATS, read_document, tag_document
    from shiftdetect.formats.markup import html_parser  # noqa: F401

from conftest import Kit

DETECTOR = Detector(["en", "fr", "ru"], rules=[Rule("oui", "fr")])
KIT = Kit(Path(tempfile.mkdtemp()))
BODY = '<h1>oui</h1><p id="a">Yes, <i>oui</i> &amp; да <b lang="de">ja</b><br/>oui <a href="#n">[1]</a></p>'
RUNS = [KIT.run("Yes, oui, да", '<w:i/><w:lang w:val="en-US"/>') + "<w:r><w:tab/><w:t>oui</w:t></w:r>"]
ARCHIVES = [("epub", KIT.book([BODY], version=version, titles=["oui"])) for version in (2, 3)]
ARCHIVES.append(("docx", KIT.word(RUNS, footnotes=RUNS[0])))
# The first byte of an input picks one of these: a format, the archive to put the rest in, and where.
TARGETS = [
    ("html", None, f"<!doctype html><html lang=de><table><td>{BODY}<li>&eacute oui".encode()),
    ("xhtml", None, KIT.page(BODY + "<![CDATA[ oui ]]>", "en").encode()),
    ("ssml", None, b'<speak><p>Yes <prosody>oui<break/></prosody> <sub alias="a">oui</sub></p></speak>'),
    ("markdown", None, b"---\nlang: en\n---\n# A\n*oui* `a`[^1]\n\n[^1]: b"),
    ("srt", None, b"1\n00:00:01,000 --> 00:00:02,000\n{\\an8}<i>oui</i>\n"),
    ("vtt", None, b"WEBVTT\n\nNOTE a\n\n00:01.000 --> 00:02.000\n<lang fr>oui</lang>\n"),
    ("ass", None, b"[Events]\nDialogue: 0,0:00:01.00,0:00:02.00,,,0,0,0,,{\\i1}oui\\Nyes"),
    ("fb2", None, b"<FictionBook><body><section><title><p>oui</p></title></section></body></FictionBook>"),
    (
        "fodt",
        None,
        b"<document><body><text><h>oui</h><p>a<note><note-body/></note></p></text></body></document>",
    ),
    ("text", None, b"Chapter 1\n\noui\n1\n\fChapter 1\n  yes\n2\n"),
    *((format, None, KIT.zip(members)) for format, members in ARCHIVES),
    *(
        (format, (members, name), text.encode())
        for format, members in ARCHIVES
        for name, text in members.items()
    ),
]


def try_one(data):
    format, place, _ = TARGETS[data[0] % len(TARGETS)] if data else TARGETS[0]
    content = data[1:]
    if place or not FORMATS[format].is_archive:
        # Which code page random bytes are in is the decoding library's affair.
        content = content.replace(b"\0", b" ").decode(errors="ignore").encode()
    path = KIT.save("input", KIT.zip(place[0] | {place[1]: content}) if place else content)
    try:
        document = read_document(path, format)
        assert "".join(document.text[x.start : x.end] for x in document.chapters) == document.text
        if not FORMATS[format].can_tag:
            return
        tag_document(path, once := io.BytesIO(), DETECTOR, format=format)
    except ShiftdetectError:
        return
    tagged = KIT.save("tagged", once.getvalue())
    assert read_document(tagged, format).text == document.text
    tag_document(tagged, twice := io.BytesIO(), DETECTOR, format=format)
    assert twice.getvalue() == once.getvalue()


if __name__ == "__main__":
    for number, (_, _, seed) in enumerate(TARGETS):
        Path(sys.argv[-1], f"seed-{number}").write_bytes(bytes([number]) + seed)
    atheris.Setup(sys.argv, try_one)
    atheris.Fuzz()
