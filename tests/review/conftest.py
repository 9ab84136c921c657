"""A detector whose findings the test dictates, so that no test hangs on the fitted weights."""

import re

import pytest

from shiftdetect import Annotation, Detector, Explanation, Finding, Run, WordEvidence
from shiftdetect.detection.findings import unsettled
from shiftdetect.detection.rules import RuleBook
from shiftdetect.detection.runs import paint
from shiftdetect.documents import Document
from shiftdetect.review import manuscript
from shiftdetect.review.session import Session
from shiftdetect.settings import load_settings
from shiftdetect.text.words import find_words

# <mon ami 90> is a switch to French, 90% likely; under 50 it is a near miss. With ! it is a name.
_FINDING = re.compile(r"<([^<>]+) (\d+)(!?)>")


class Story:
    """A text in that notation, with a settings file. The rules are applied by the product's own code."""

    def __init__(self, marked, path):
        self.path, self.text, self._findings, at = path, "", [], 0
        for found in _FINDING.finditer(marked):
            self.text += marked[at : found.start()]
            words, start, chance = find_words(found[1]), len(self.text), int(found[2]) / 100
            spans = zip(words.starts.tolist(), words.ends.tolist(), strict=True)
            evidence = tuple(WordEvidence(start + a, start + b, (("fr", 3.0),)) for a, b in spans)
            finding = Finding(start, start + len(found[1]), "fr", chance, chance >= 0.5, evidence)
            self._findings.append((finding, bool(found[3])))
            self.text, at = self.text + found[1], found.end()
        self.text += marked[at:]

    def explain(self, detector, _=None):
        found = [finding for finding, is_name in self._findings if detector.options.names or not is_name]
        spans = []
        for x in (x for x in found if x.switched):
            is_next = spans and not any(map(str.isalpha, self.text[spans[-1][1] : x.start]))
            spans.append((spans[-1][1] if is_next else x.start, x.end, "fr"))
        runs = paint([Run(0, len(self.text), "en", 1.0)], spans)
        ruled, pronunciations = RuleBook(detector.options.rules).rulings(self.text, runs, "en")
        annotation = Annotation(self.text, "en", tuple(paint(runs, ruled)), pronunciations)
        return Explanation(annotation, unsettled(found, [span[:2] for span in ruled]))

    @property
    def rules(self):
        return list(load_settings(self.path, missing_ok=True).rules)

    def manuscript(self):
        return manuscript.Manuscript(Detector(rules=self.rules), Document("story.txt", self.text))

    def session(self):
        return Session(self.manuscript(), self.path)

    def foreign(self):
        """What switches, by the settings file."""
        pieces = self.explain(Detector(rules=self.rules)).annotation.pieces()
        return [f"{lang}:{text.strip(' .,')}" for text, lang in pieces if lang != "en"]


@pytest.fixture
def story(tmp_path, monkeypatch):
    def make(marked):
        made = Story(marked, tmp_path / "s.toml")
        made.path.unlink(missing_ok=True)
        monkeypatch.setattr(manuscript, "explain_document", made.explain)
        monkeypatch.setattr(manuscript, "annotate_document", lambda x, _: made.explain(x).annotation)
        return made

    return make
