"""Builds one SSML document from prose, as a dialect describes it."""

from lxml import etree

from shiftdetect.formats.ssml.dialects import NAMESPACE, XML_LANG, Dialect
from shiftdetect.languages import primary
from shiftdetect.narration.prose import Prose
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
            _add_runs(parent, runs, major, dialect)
        else:
            if last is not None:
                etree.SubElement(body, "break", time=dialect.paragraph_pause)
            _add_runs(body, runs, major, dialect)
            last = body[-1]
        last.tail = between
    return root


def _add_runs(
    parent: etree._Element,
    runs: list[tuple[str, VoiceChoice[str]]],
    major: VoiceChoice[str],
    dialect: Dialect,
) -> None:
    before = ""
    for text, role in runs:
        if (
            before
            and dialect.restores_pause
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
        if role.romanised:
            _add_romanised(holder, text)
        elif holder is parent:
            _add_text(holder, text)
        else:
            holder.text = text


def _add_romanised(parent: etree._Element, text: str) -> None:
    for stretch, spelling in romanise(text):
        if spelling:
            etree.SubElement(parent, "sub", alias=spelling).text = stretch
        else:
            _add_text(parent, stretch)


def _add_text(parent: etree._Element, text: str) -> None:
    last = next(parent.iterchildren(reversed=True), None)
    if last is None:
        parent.text = (parent.text or "") + text
    else:
        last.tail = (last.tail or "") + text
