"""Subtitles give what was said: once, in sentences, and with no time codes."""
# ruff: noqa: E501

import shutil
import subprocess

import pytest

ASS = """[Script Info]
ScriptType: v4.00+

[V4+ Styles]
Style: Song,Arial,20,&H00FFFFFF,&H000000FF,&H00000000,&H00000000,0,-1,0,0,100,100,0,0,1,2,2,2,10,10,10,1

[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
Dialogue: 0,0:00:09.00,0:00:10.00,Song,,0,0,0,,{\\k20}La{\\k20}la.
Dialogue: 1,0:00:09.00,0:00:10.00,Song,,0,0,0,,{\\blur2}Lala.
Dialogue: 0,0:00:01.00,0:00:03.00,Default,Ann,0,0,0,,{\\pos(1,2)}Well,\\h{\\i1}mon ami{\\i0}{check this}.\\NGo.
Comment: 0,0:00:04.00,0:00:05.00,Default,,0,0,0,,Not shown
Dialogue: 0,0:00:06.00,0:00:07.00,Default,,0,0,0,,{\\p1}m 0 0 l 100 0{\\p0}
"""


def srt(*texts):
    return "".join(
        f"{n + 1}\n00:00:{n:02},000 --> 00:00:{n + 1:02},000\n{x}\n\n" for n, x in enumerate(texts)
    )


def vtt(*texts):
    return "WEBVTT\n\n" + "".join(
        f"00:{n:02}.000 --> 00:{n + 1:02}.000\n{x}\n\n" for n, x in enumerate(texts)
    )


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (vtt("One\n\nmore text", "Two"), "One\nmore text\n\nTwo"),
        (srt("One") + "\ufeff" + srt("Two").replace("00:00:0", "00:01:0"), "One\n\nTwo"),
        (vtt("One") + "\ufeff" + vtt("Two"), "One\n\nTwo"),
        (vtt("One").strip() + "\n" + vtt("Two").replace("VTT", "VTT\nKind: captions"), "One\n\nTwo"),
        (srt("One.").strip() + "\ufeff" + srt("Two."), "One.\n\nTwo."),
        (srt("One.").strip() + "\n" + srt("Two."), "One.\n\nTwo."),
        (srt("10:30 -> 11:00 lunch", "\\h\\hGo."), "10:30 -> 11:00 lunch Go."),
        (srt("a", "a b", "a b\nc", "a b\nc d", "c d\ne", "c d\ne f"), "a b c d e f"),
        (srt("私は", "私は昨日", "私は昨日来た。"), "私は昨日来た。"),
        (srt("this&not &amp; &notit; that"), "this&not & &notit; that"),
        (srt("From 10:00:00.00 to 11:00:00.00.", "It was\n1984"), "From 10:00:00.00 to 11:00:00.00.\n\nIt was\n1984"),
        (srt("I never thought that", "I would see it,", "not now.", "Go."), "I never thought that I would see it, not now.\n\nGo."),
        (srt("He said", "“mon ami” twice."), "He said “mon ami” twice."),
        (srt("No.", "No.", "Yes."), "No.\n\nNo.\n\nYes."),
        (vtt(" \nwe<00:00.500><c> bake</c>", "we bake\n ", "we bake\na loaf", "a loaf\n ", "a loaf\ntoday"), "we bake a loaf today"),
        (srt("A.", "A.\nB.", "A.\nB.\nC.", "B.\nC.\nD."), "A.\n\nB.\n\nC.\n\nD."),
        (srt("We", "We bake", "We bake bread.", "It", "It rises."), "We bake bread.\n\nIt rises."),
    ],
)  # fmt: skip
def test_what_was_said(kit, content, text):
    assert kit.read("piped", content).text == text


def test_ass(kit):
    document = kit.read("piped", ASS)
    assert (document.format, document.text) == ("ass", "Well, mon ami.\nGo.\n\nLala.")
    assert [document.text[a:b] for a, b in document.cues.emphasis] == ["mon ami", "Lala."]


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="needs ffmpeg")
@pytest.mark.parametrize("extension", ["ass", "vtt"])
def test_what_ffmpeg_converts(kit, extension):
    source = kit.save("real.srt", srt("Well, <i>mon ami</i>.\nShall we go?", "Yes & no."))
    converted = source.with_suffix(f".{extension}")
    subprocess.run(["ffmpeg", "-v", "error", "-y", "-i", source, converted], check=True)
    document = kit.read(converted.name, converted.read_bytes())
    assert document.text == "Well, mon ami.\nShall we go?\n\nYes & no."
    assert list(document.cues.emphasis) == [(6, 13)]
