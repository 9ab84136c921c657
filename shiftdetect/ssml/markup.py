"""Builds one SSML document from prose, as a dialect describes it."""

from lxml import etree

from shiftdetect.formats.ssml.dialects import NAMESPACE, XML_LANG, Dialect
from shiftdetect.languages import primary
from shiftdetect.narration.espeak import LONE_LAST_LETTER, WORD_FOLLOWS, phoneme_input
from shiftdetect.narration.prose import Prose
from shiftdetect.narration.spoken import Spoken, StandIns
from shiftdetect.narration.voicing import VoiceChoice, romanise
from shiftdetect.text.sentences import ends_sentence


def build(
    prose: Prose[VoiceChoice[str]], major: VoiceChoice[str], dialect: Dialect, between: str
) -> etree._Element:
    """`between` is the white space around paragraphs."""
    root = body = etree.Element("speak")
    if dialect.version:
        # Written as a plain attribute, the namespace costs nothing for each element below.
        root.attrib.update({"version": dialect.version, "xmlns": NAMESPACE, XML_LANG: major.locale})
    if dialect.voice:
        body = etree.SubElement(root, "voice", name=dialect.voice)
    body.text = between
    last = None
    for runs in prose.paragraphs():
        if dialect.paragraph_pause is None:
            last = parent = etree.SubElement(body, "p")
            _add_runs(parent, runs, major, dialect, prose.stand_ins)
        else:
            if last is not None:
                etree.SubElement(body, "break", time=dialect.paragraph_pause)
            _add_runs(body, runs, major, dialect, prose.stand_ins)
            last = body[-1]
        last.tail = between
    return root


def _add_runs(
    parent: etree._Element,
    runs: list[tuple[str, VoiceChoice[str]]],
    major: VoiceChoice[str],
    dialect: Dialect,
    stand_ins: StandIns,
) -> None:
    before = ""
    for number, (text, role) in enumerate(runs, 1):
        if (
            before
            and dialect.for_espeak
            and not before.rstrip()[-1].isalpha()
            and ends_sentence(before, text)
        ):
            etree.SubElement(parent, "break", strength="strong")
        before, holder = text, parent
        if dialect.marks_major or role.reader != major.reader:
            tag, attribute = dialect.switch
            if dialect.other_switches:
                tag, attribute = dialect.other_switches.get(primary(role.locale), dialect.switch)
            holder = etree.SubElement(parent, tag, {attribute: role.reader})
        stretches = stand_ins.split(text) if stand_ins else [Spoken(text)]
        if dialect.for_espeak and number < len(runs):
            stretches[-1:] = _before_switch(stretches[-1])
        for stretch in stretches:
            _add_stretch(holder, stretch, role, dialect)


def _before_switch(last: Spoken) -> list[Spoken]:
    """Tell espeak-ng that a word follows."""
    if last.say and last.ipa:  # a word of one sound
        return [last._replace(say=last.say + WORD_FOLLOWS)]
    letter = (
        LONE_LAST_LETTER.search(last.text, max(len(last.text) - 4, 0)) if last == Spoken(last.text) else None
    )
    if not letter:
        return [last]
    before, after = last.text[: letter.start()], last.text[letter.end() :]
    return [Spoken(before), Spoken(letter[0], letter[0] + WORD_FOLLOWS), Spoken(after)]


def _add_stretch(parent: etree._Element, stretch: Spoken, role: VoiceChoice[str], dialect: Dialect) -> None:
    text, say, ipa, pause = stretch
    if pause is not None:
        _add_pause(parent, pause, dialect)
    elif ipa and dialect.phonemes == "espeak":
        _add_sub(parent, text, phoneme_input(ipa, role.locale))
    elif say is not None:
        _add_sub(parent, text, role.readable(say))
    elif ipa:
        words, sounds = text.split(), ipa.split()
        by_word = dialect.phonemes == "word" and len(words) == len(sounds)
        for index, (word, sound) in enumerate(zip(words, sounds, strict=True) if by_word else [(text, ipa)]):
            _add_text(parent, " " * bool(index))
            etree.SubElement(parent, "phoneme", alphabet="ipa", ph=sound).text = word
    else:
        for piece, spelling in romanise(text) if role.romanised else [(text, None)]:
            if spelling:
                _add_sub(parent, piece, spelling)
            else:
                _add_text(parent, piece)


def _add_sub(parent: etree._Element, text: str, alias: str) -> None:
    etree.SubElement(parent, "sub", alias=alias).text = text


def _add_pause(parent: etree._Element, seconds: float, dialect: Dialect) -> None:
    while True:
        part = min(seconds, dialect.longest_pause or seconds)
        etree.SubElement(parent, "break", time=f"{round(part * 1000)}ms")
        if (seconds := seconds - part) <= 0:
            return


def _add_text(parent: etree._Element, text: str) -> None:
    last = next(parent.iterchildren(reversed=True), None)
    if last is None:
        parent.text = (parent.text or "") + text
    else:
        last.tail = (last.tail or "") + text
