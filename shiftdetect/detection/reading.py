"""One document being annotated, whole or a piece at a time."""

from bisect import bisect_right
from dataclasses import replace

import numpy as np

from shiftdetect.annotation import UNDETERMINED, Annotation, Explanation, Finding, Run
from shiftdetect.arrays import Floats
from shiftdetect.detection import cfa, findings, sections, verdicts
from shiftdetect.detection.candidates import Candidates
from shiftdetect.detection.network import fitted_network
from shiftdetect.detection.options import DEFAULT_SENSITIVITY, Cues, Options
from shiftdetect.detection.passage import Passage, read_passage
from shiftdetect.detection.rules import RuleBook
from shiftdetect.detection.runs import build_runs, merge, paint
from shiftdetect.detection.segmenter import Setting, build_lattice, label
from shiftdetect.languages import primary

NO_CUES = Cues()
_ONE_TEXT = np.zeros(1, np.intp)
_NATS_PER_SENSITIVITY = 8
_RANKS_FOR_DECLARED = 4


class Reading:
    """Remembers the languages of the pieces that it has annotated so far. Not for sharing among threads."""

    def __init__(self, options: Options, candidates: Candidates, rules: RuleBook) -> None:
        self._options, self._candidates, self._rules = options, candidates, rules
        self._tally: cfa.Tally | None = None
        self._uses: Floats = np.zeros(candidates.scorer.width)

    def annotate(self, text: str, cues: Cues = NO_CUES) -> Annotation:
        """Annotate the next piece. Its `lang` is the major language of the document so far."""
        return self._annotate(text, cues, None)

    def explain(self, text: str, cues: Cues = NO_CUES) -> Explanation:
        found: list[Finding] = []
        return Explanation(self._annotate(text, cues, found), tuple(found))

    def _annotate(self, text: str, cues: Cues, found: list[Finding] | None) -> Annotation:
        skipped = [*cues.code, *((start, end) for start, end, _ in cues.marked)]
        scorer = self._candidates.scorer
        is_short = len(text) <= sections.LONGEST_SECTION
        overview = (
            read_passage(text, scorer, skipped)
            if is_short
            else read_passage(sections.sample(text, skipped), scorer)
        )
        major, chances = self._find_major(overview, cues.declared)
        lang = self._candidates.tags[major]
        if self._tally is None and lang == UNDETERMINED and cues.marked:
            lang = max(cues.marked, key=lambda span: span[1] - span[0])[2]
        runs: list[Run] = []
        ruled: list[tuple[int, int, str]] = []
        for start, end in sections.sections(text) if text else ():
            section = text[start:end]
            passage = (
                overview if is_short else read_passage(section, scorer, sections.within(skipped, start, end))
            )
            own = (
                self._segment(passage, major, cues, start, found)
                if passage
                else [Run(0, end - start, lang, 1.0)]
            )
            runs += [Run(r.start + start, r.end + start, r.lang, r.confidence) for r in own] if start else own
            ruled += [(a + start, b + start, tag) for a, b, tag in self._rules.matches(section, lang)]
        if not runs:
            return Annotation(text, lang, ())
        if chances is not None and chances[major] < verdicts.UNCHALLENGED:
            runs = self._doubt_major(runs, chances, major)
        marked = [(a, b, lang if tag == primary(lang) else tag) for a, b, tag in cues.marked]
        settled = [*ruled, *((start, end, lang) for start, end in cues.code), *marked]
        if found and ruled:
            covered = sections.edges([(start, end) for start, end, _ in ruled])
            assert covered is not None
            found[:] = [x for x in found if not all(bisect_right(covered, w.start) % 2 for w in x.words)]
        return Annotation(text, lang, tuple(paint(runs if is_short else merge(runs), settled)))

    def _find_major(self, passage: Passage | None, declared: str | None) -> tuple[int, Floats | None]:
        """The major language's column and, unless it is settled, every language's probability."""
        candidates = self._candidates
        if passage is not None:
            voters = cfa.voters_of(passage, _ONE_TEXT)
            tally = self._with_earlier(cfa.add_listed_frequencies(passage, voters))
            if tally.is_clear()[0]:
                self._tally = tally
                return int(
                    tally.frequencies.argmax()
                ) if candidates.pinned is None else candidates.pinned, None
            self._tally = self._with_earlier(cfa.ask_full_model(passage, voters, candidates.english)[0])
        if candidates.pinned is not None:
            return candidates.pinned, None
        hinted = candidates.column_of(declared) if declared else None
        if self._tally is None:
            return candidates.scorer.width - 1 if hinted is None else hinted, None
        written = candidates.written
        if hinted is not None:
            written = written.copy()
            written[hinted] += _RANKS_FOR_DECLARED
        chances = cfa.probabilities(self._tally, written)[0]
        return int(chances.argmax()), chances

    def _with_earlier(self, tally: cfa.Tally) -> cfa.Tally:
        return tally if self._tally is None else self._tally + tally

    def _segment(
        self, passage: Passage, major: int, cues: Cues, origin: int, found: list[Finding] | None
    ) -> list[Run]:
        options, tags = self._options, self._candidates.tags
        tally = self._tally or cfa.add_listed_frequencies(passage, cfa.voters_of(passage, _ONE_TEXT))
        eagerness = (options.sensitivity - DEFAULT_SENSITIVITY) * _NATS_PER_SENSITIVITY
        setting = Setting(self._candidates, major, tally, self._uses, eagerness, options.names)
        emphasis = sections.edges(sections.within(cues.emphasis, origin, origin + len(passage.text)))
        lattice = build_lattice(passage, setting, emphasis)
        if lattice is None:
            return [Run(0, len(passage.text), tags[major], verdicts.UNCHALLENGED)]
        self._uses = lattice.shortlist.all_uses
        labels = label(lattice, setting, fitted_network())
        languages, certainty = verdicts.by_word(labels, len(passage.words), major)
        if options.unit == "sentence":
            languages, certainty = verdicts.by_sentence(passage, languages, certainty)
        if found is not None:
            found += findings.find(passage, labels, languages, tags, origin)
        return build_runs(passage, languages, certainty, major, tags)

    def _doubt_major(self, runs: list[Run], chances: Floats, major: int) -> list[Run]:
        """Runs in the major language are only as sure as it is. Other runs' languages are no rivals."""
        tags = self._candidates.tags
        others = {run.lang for run in runs} - {tags[major]}
        sure = float(
            chances[major] / max(1 - sum(chances[tags.index(tag)] for tag in others), chances[major])
        )
        return [
            run if run.lang in others else replace(run, confidence=round(run.confidence * sure, 4))
            for run in runs
        ]
