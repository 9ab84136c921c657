"""An annotation's text as it is read out: unwrapped, in paragraphs, with nothing that trips an engine."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from heapq import merge
from itertools import zip_longest
from operator import itemgetter
from typing import Generic, TypeVar

from shiftdetect.annotation import Annotation, Pronunciation
from shiftdetect.detection.overlay import POSSESSIVE
from shiftdetect.formats.plain.shape import repairs
from shiftdetect.languages import primary
from shiftdetect.narration.excerpts import Edit, assembled, edited
from shiftdetect.narration.spoken import STAND_IN, Spoken, StandIns
from shiftdetect.narration.unwrap import PARAGRAPH, SWITCH, unwrap
from shiftdetect.text.sentences import last_end

Voice = TypeVar("Voice")

_CONTROLS = "\0\x02-\x08\t\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff"
_INVISIBLE = "\xad\u2060\ufeff"
_LIGATURES = "\ufb00-\ufb06"
_MARKS = "\u0300-\u036f\u0653-\u0655\u1161-\u1175\u11a8-\u11c2\u3099\u309a"
_ODD = f"[{_CONTROLS}{_INVISIBLE}{_LIGATURES}{_MARKS}\u200b\u2028\u2029]"
_REPLACEMENTS = {
    "\xad": "", "\u2060": "", "\ufeff": "", "\x0b": "\n", "\x0c": "\n", "\x85": "\n", "\u2028": "\n",
    "\u2029": PARAGRAPH,
}  # fmt: skip
# An engine names a mark that starts a run: "exclamation". So the switch moves past it.
_LATE_SWITCH = re.compile(
    f"{SWITCH}((?:[ \xa0\u202f]?[.,;:!?…]+[\"'”’»)\\]]*(?=[\\s{SWITCH}]|\\Z)"
    f"|[。，、；：！？]+)?[\\s{SWITCH}]*)"
)
_SWITCHED_POSSESSIVE = re.compile(f"{SWITCH}(?<=\\S{SWITCH})({POSSESSIVE.pattern})")
# The apostrophe of "l'" belongs to that word.
_ELISION = re.compile(f"{SWITCH}(?<=[^\\W\\d_]{SWITCH})(['’])(?=[\\w\"“«*])")


@dataclass(frozen=True, slots=True)
class Prose(Generic[Voice]):
    """In `text`, PARAGRAPH ends a paragraph and SWITCH moves on to the next of the `voices`."""

    text: str
    voices: list[Voice]
    stand_ins: StandIns

    def paragraphs(self) -> Iterator[list[tuple[str, Voice]]]:
        """Each paragraph's runs. None is blank, and neighbours differ in voice."""
        index = 0
        for paragraph in self.text.split(PARAGRAPH):
            runs: list[tuple[str, Voice]] = []
            for text in paragraph.strip(" \n").split(SWITCH):
                voice = self.voices[index]
                index += 1
                if runs and (runs[-1][1] == voice or not text.strip()):
                    runs[-1] = (runs[-1][0] + text, runs[-1][1])
                elif text and not text.isspace():
                    runs.append((text, voice))
            index -= 1
            if runs:
                yield runs

    def cut(self, longest: int, excess: Callable[["Prose[Voice]"], float]) -> Iterator["Prose[Voice]"]:
        """Cut at sentence ends into parts whose `excess`, their size over what is allowed, is at most 1."""
        start = first_voice = 0
        while start < len(self.text):
            length = longest
            while True:
                end = last_end(self.text, start, start + length)
                text = self.text[start:end]
                voices = self.voices[first_voice : first_voice + text.count(SWITCH) + 1]
                part = replace(self, text=text, voices=voices)
                if (over := excess(part)) <= 1 or len(text) == 1:
                    break
                length = max(1, min(int(len(text) / over), len(text) - 1))
            if text.replace(SWITCH, "").strip():
                yield part
            start, first_voice = end, first_voice + len(part.voices) - 1


def prose_of(annotation: Annotation, voice_of: Callable[[str], Voice]) -> Prose[Voice]:
    if mended := [Edit(each.start, each.end, [each.text]) for each in repairs(annotation.text)]:
        annotation = assembled(annotation, edited(0, len(annotation.text), mended))
    source = annotation.text.replace(SWITCH, " ")
    if not source.isascii():
        source = STAND_IN.sub(" ", source)
    voice_of = cache(voice_of)
    starts: list[int] = []
    voices: list[Voice] = []
    for run in annotation.runs:
        voice = voice_of(run.lang)
        if not voices or voice != voices[-1]:
            starts.append(run.start)
            voices.append(voice)
    if not voices:
        starts, voices = [0], [voice_of(annotation.lang)]
    stand_ins = StandIns()
    pronunciations = annotation.pronunciations
    if primary(annotation.lang) == "en":
        pronunciations = tuple(_with_possessives(source, pronunciations))
    text = "".join(_marked(source, starts[1:], pronunciations, stand_ins))
    text = _SWITCHED_POSSESSIVE.sub(rf"\1{SWITCH}", text)
    text = _LATE_SWITCH.sub(_after_punctuation, _ELISION.sub(rf"\1{SWITCH}", _plain_characters(text)))
    text = unwrap(text, {run.lang for run in annotation.runs})
    return Prose(_without_engine_commands(text), voices, stand_ins)


def _with_possessives(source: str, pronunciations: Sequence[Pronunciation]) -> Iterator[Pronunciation]:
    """Phonemes take in an English "'s" after them, unless that has a pronunciation of its own."""
    for each, following in zip_longest(pronunciations, pronunciations[1:]):
        ipa = _bare(each.ipa)
        ending = POSSESSIVE.match(source, each.end, following.start if following else len(source))
        if ipa and ending:
            sound = "əz" if ipa[-1] in "szʃʒʧʤ" else "s" if ipa[-1] in "ptkfθx" else "z"
            yield replace(each, end=ending.end(), ipa=ipa + sound, say=each.say and each.say + ending[0])
        else:
            yield each


def _bare(ipa: str | None) -> str | None:
    return _one_line(ipa or "").strip("/[] ") or None


def _marked(
    source: str, switches: list[int], pronunciations: Sequence[Pronunciation], stand_ins: StandIns
) -> Iterator[str]:
    """The text with its switches and stand-ins. A switch inside a pronunciation moves to its end."""
    position = 0
    for start, each in merge(
        ((x, None) for x in switches), ((x.start, x) for x in pronunciations), key=itemgetter(0)
    ):
        yield source[position:start]
        position = max(position, start)
        if each is None:
            yield SWITCH
        else:
            say = None if each.say is None else _one_line(each.say)
            ipa = _bare(each.ipa)
            yield stand_ins.add(Spoken(_one_line(source[position : each.end]), say, ipa, each.pause))
            position = max(position, each.end)
    yield source[position:]


def _one_line(text: str) -> str:
    plain = _plain_characters(STAND_IN.sub(" ", text.replace(SWITCH, " ")))
    return re.sub(r"\s+", " ", plain.replace("[", " [ "))


def _after_punctuation(found: re.Match[str]) -> str:
    return found[1].replace(SWITCH, "") + SWITCH * found[0].count(SWITCH)


def _plain_characters(text: str) -> str:
    """Take out what XML cannot hold, and mend what espeak-ng would spell out or split."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace(f"\r{SWITCH}\n", f"\n{SWITCH}").replace("\r", "\n")
    if not re.search(_ODD, text):
        return text
    # Terminal colours, as a chat program may send them.
    text = re.sub(f"\x1b\\[[0-9;]{{0,40}}({SWITCH}?)m", r"\1", text)
    text = re.sub("\xad *\n *(?=\\w)", "", text)
    # Thai and Khmer part their words with a zero-width space; elsewhere it is a stray.
    text = re.sub("\u200b(?<![\u0e00-\u17ff]\u200b)", "", text)
    text = re.sub(
        f"[{_CONTROLS}{_INVISIBLE}\u2028\u2029]", lambda found: _REPLACEMENTS.get(found[0], " "), text
    )
    text = re.sub(f"[{_LIGATURES}]", lambda found: unicodedata.normalize("NFKC", found[0]), text)
    if re.search(f"[{_MARKS}]", text):
        text = re.sub(f".[{_MARKS}]{{1,8}}", lambda found: unicodedata.normalize("NFC", found[0]), text)
    return text


def _without_engine_commands(text: str) -> str:
    """espeak-ng and Piper take [[ as the start of phonemes, even with something invisible in between."""
    return re.sub(f"\\[(?=[{SWITCH}\u200b-\u200f]{{0,8}}(?:\\[|[\u200b-\u200f]))", "[ ", text)
