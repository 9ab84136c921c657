"""One document being annotated, whole or a piece at a time."""

from collections.abc import Iterator

import numpy as np

from shiftdetect.annotation import Annotation, Explanation, Finding, Run
from shiftdetect.arrays import Floats
from shiftdetect.cues import NO_CUES, Cues
from shiftdetect.detection import findings
from shiftdetect.detection.candidates import Candidates
from shiftdetect.detection.major.tracker import MajorLanguage
from shiftdetect.detection.options import DEFAULT_SENSITIVITY, Options
from shiftdetect.detection.rules import Match, RuleBook, languages_of, pronunciations_of
from shiftdetect.detection.runs import build_runs, join, paint
from shiftdetect.detection.section import Section, read_section
from shiftdetect.detection.segmenter import verdicts
from shiftdetect.detection.segmenter.lattice import Setting, build_lattice, label
from shiftdetect.detection.segmenter.network import fitted_network
from shiftdetect.languages import UNDETERMINED, primary
from shiftdetect.text import sections

_NATS_PER_SENSITIVITY = 6


class Annotator:
    """Remembers the languages of the pieces that it has annotated so far. Not for sharing among threads."""

    def __init__(self, options: Options, candidates: Candidates, rules: RuleBook) -> None:
        self._options, self._candidates, self._rules = options, candidates, rules
        self._major = MajorLanguage(candidates)
        self._uses: Floats = np.zeros(candidates.scorer.width)

    def annotate(self, text: str, cues: Cues = NO_CUES) -> Annotation:
        """Annotate the next piece. Its `lang` is the major language of the document so far."""
        return self._annotate(text, cues, None)

    def explain(self, text: str, cues: Cues = NO_CUES) -> Explanation:
        found: list[Finding] = []
        return Explanation(self._annotate(text, cues, found), tuple(found))

    def _annotate(self, text: str, cues: Cues, found: list[Finding] | None) -> Annotation:
        runs: list[Run] = []
        matches: list[Match] = []
        lang = UNDETERMINED
        for start, end, section in self._sections(text, cues):
            lang = self._lang(cues)
            own = self._segment(section, cues, start, found) if section else None
            join(runs, own or [Run(start, end, lang, verdicts.UNCHALLENGED)])
            matches += self._rules.matches(text[start:end], start)
        if not text:
            return Annotation(text, lang, ())
        ruled = languages_of(matches, runs, lang)
        if found and ruled:
            found[:] = findings.unsettled(found, ruled)
        code = [(start, end, lang) for start, end in cues.code]
        marked = [(start, end, lang if tag == primary(lang) else tag) for start, end, tag in cues.marked]
        return Annotation(
            text,
            lang,
            tuple(paint(self._major.with_doubt(runs), ruled + code + marked)),
            pronunciations_of(matches),
        )

    def _sections(self, text: str, cues: Cues) -> Iterator[tuple[int, int, Section | None]]:
        """The text's sections. Its major language is found before the first is given."""
        scorer = self._candidates.scorer
        skipped = [*cues.code, *((start, end) for start, end, _ in cues.marked)]
        if len(text) <= sections.LONGEST_SECTION:
            section = read_section(text, scorer, skipped)
            self._major.read(section, sections.sample(text, skipped) if cues.declared else "", cues.declared)
            yield 0, len(text), section
            return
        sample = sections.sample(text, skipped)
        self._major.read(read_section(sample, scorer), sample, cues.declared)
        for start, end in sections.sections(text):
            section = read_section(text[start:end], scorer, sections.within(skipped, start, end))
            if self._major.tally is None:
                # The few words of a text that is nearly all numbers can slip through the sample.
                self._major.read(section, section.text if section else "", cues.declared)
            yield start, end, section

    def _lang(self, cues: Cues) -> str:
        lang = self._candidates.tags[self._major.column]
        if lang == UNDETERMINED and self._major.tally is None and cues.marked:
            return max(cues.marked, key=lambda span: span[1] - span[0])[2]
        return lang

    def _segment(
        self, section: Section, cues: Cues, origin: int, found: list[Finding] | None
    ) -> list[Run] | None:
        """None if nothing can switch."""
        options, tags, major = self._options, self._candidates.tags, self._major
        assert major.tally is not None
        eagerness = (options.sensitivity - DEFAULT_SENSITIVITY) * _NATS_PER_SENSITIVITY
        setting = Setting(self._candidates, major.column, major.tally, self._uses, eagerness, options.names)
        emphasis = sections.edges(sections.within(cues.emphasis, origin, origin + len(section.text)))
        lattice = build_lattice(section, setting, emphasis)
        if lattice is None:
            return None
        self._uses = lattice.shortlist.all_uses
        labels = label(lattice, setting, fitted_network())
        languages, certainty = verdicts.by_word(labels, len(section.words), major.column)
        if options.unit == "sentence":
            languages, certainty = verdicts.by_sentence(section, languages, certainty)
        if found is not None:
            found += findings.find(section, labels, languages, tags, origin)
        return build_runs(section, origin, languages, certainty, major.column, tags)
