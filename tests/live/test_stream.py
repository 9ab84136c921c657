import json
import select
import subprocess
import sys
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from shiftdetect import Detector
from shiftdetect.live.plain import PlainCutter
from shiftdetect.text.sentences import sentences

STORY = "We waited all night at the station. Je ne sais pas ce que vous voulez. Then we went home.\n"
TRAPS = [*".!?…。」«»\"') \n\r-1aAI", "Mr", "etc", ". ", "\n\n", "word "]


@pytest.mark.parametrize(
    "expected",
    [
        ["One. ", "Two! ", "Three? ", "Four"],
        ["Ask Dr. Watson or J. R. Smith, e.g. today. ", "So did I. ", "It cost 3.50 at example.org now."],
        ['"Stop!" he said. ', '"Why?" ', "Nobody knew... or cared."],
        ["« Bonjour ! » dit-il. ", "Quoi ? ", "Rien."],
        ["你好。", "「是吗？」", "对"],
        ["वह घर गया। ", "هل أنت هنا؟ ", "Yes"],
        ["A hard\nwrap.\r\n", "Heading\n\n", "Text:\n", "- one\n", "2. two"],
        ["Am 3. Oktober kam er. ", "Pears, etc. are fine."],
        ["The answer is B.\n\n", "5.\n\n", "Done"],
        ['Say "Bonjour." at the desk. ', 'Say "Merci." ', "Then go."],
        ["См. выше, т. е. главу 2. ", "Всё."],
    ],
)
def test_sentences_end_where_a_reader_would_stop(expected):
    assert list(sentences("".join(expected))) == expected


def cut_live(chunks, longest):
    cutter = PlainCutter(longest)
    fed = [text for chunk in chunks for text, _ in cutter.feed(chunk)]
    return fed + [text for text, _ in cutter.finish()]


@settings(max_examples=600)
@given(
    text=st.lists(st.sampled_from(TRAPS) | st.characters(), max_size=60).map("".join),
    cuts=st.lists(st.integers(0, 100)),
    longest=st.sampled_from([1, 7, 20, 400]),
)
def test_where_chunks_are_cut_changes_nothing(text, cuts, longest):
    whole = list(sentences(text, longest))
    chunks = [text[start:end] for start, end in pairwise([0, *sorted(cuts), len(text) + 100])]
    assert cut_live(chunks, longest) == cut_live(text, longest) == whole
    assert "".join(whole) == text
    assert all(0 < len(sentence) <= longest for sentence in whole)


def test_annotations_do_not_depend_on_chunks():
    by_letter = list(Detector().stream(STORY))
    assert by_letter == list(Detector().stream([STORY]))
    assert [[lang for _, lang in each.pieces()] for each in by_letter] == [["en"], ["fr"], ["en"]]


def test_the_major_language_is_remembered():
    opening = (
        "We waited all night at the station, and nobody came to tell us what had happened to the train. "
    )
    *_, last = Detector().stream([opening * 2, "Je ne sais pas pourquoi."])
    assert (last.lang, last.runs[0].lang) == ("en", "fr")


def test_a_sentence_comes_out_before_more_is_read():
    chunks = iter(["It is ", "late. ", "unread"])
    assert next(Detector().stream(chunks)).text == "It is late. "
    assert list(chunks) == ["unread"]


def test_endless_text_is_cut_between_words():
    def endless():
        while True:
            yield "and on "

    first = next(Detector().stream(endless(), longest=50))
    assert 40 < len(first.text) <= 50
    assert first.text.endswith(" ")


def test_the_command_answers_while_its_input_is_open(tmp_path):
    command = [sys.executable, "-m", "shiftdetect", "annotate", "--stream", "--format", "json"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0, cwd=tmp_path
    ) as child:
        data = "\ufeffDas ist schön. Und".encode()
        middle = data.index("ö".encode()) + 1
        child.stdin.write(data[:middle])
        child.stdin.write(data[middle:])
        assert select.select([child.stdout], [], [], 60)[0]
        assert json.loads(child.stdout.readline())["text"] == "Das ist schön. "
        child.stdin.close()
        assert json.loads(child.stdout.readline())["text"] == "Und"


def test_the_command_writes_one_ssml_document_a_line(cli):
    lines = cli("annotate", "--stream", stdin=STORY + "\n\n").stdout.splitlines()
    spoken = ["".join(etree.fromstring(line).itertext()).strip() for line in lines]
    assert len(spoken) == 3
    assert " ".join(spoken) == STORY.strip()


def test_other_encodings_must_be_named(cli):
    refused = cli("annotate", "--stream", stdin=STORY.encode("utf-16"))
    assert refused.returncode == 1
    assert "--encoding" in refused.stderr
    named = cli("annotate", "--stream", "--encoding", "utf-16", stdin=STORY.encode("utf-16"))
    assert named.stdout == cli("annotate", "--stream", stdin=STORY).stdout
    assert "unknown encoding" in cli("annotate", "--stream", "--encoding", "zip").stderr
