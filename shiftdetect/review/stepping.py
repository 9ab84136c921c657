"""A review of one place after another, which is what piped keys drive."""

from collections.abc import Callable, Iterator
from pathlib import Path

from shiftdetect.annotation import Explanation, Finding
from shiftdetect.errors import ShiftdetectError
from shiftdetect.languages import facts_of
from shiftdetect.review import wording
from shiftdetect.review.commands import Say
from shiftdetect.review.decisions import Decision, decide_everywhere, decide_here
from shiftdetect.review.hearing import passage
from shiftdetect.review.ledger import Ledger
from shiftdetect.review.manuscript import Manuscript
from shiftdetect.review.prompt import Prompt
from shiftdetect.views.excerpt import Span
from shiftdetect.views.explain import described, evidence_table


def in_review_order(explanation: Explanation) -> list[Finding]:
    """The switches from the least certain, then the near misses from the nearest."""
    return sorted(
        explanation.findings, key=lambda x: (not x.switched, x.confidence if x.switched else -x.confidence)
    )


class Stepper:
    def __init__(self, manuscript: Manuscript, settings_path: Path, prompt: Prompt, say: Say) -> None:
        self._manuscript, self._words = manuscript, manuscript.words
        self._findings = in_review_order(manuscript.explanation)
        self._ledger, self._prompt, self._say = Ledger(settings_path, len(self._words)), prompt, say
        self._steps: list[tuple[int, bool]] = []  # each one's position, and whether it saved a rule
        self._position = 0
        self._everywhere = False

    def run(self) -> None:
        if not self._findings:
            self._prompt.tell("Nothing to review: no switch or near miss is left undecided.")
            return
        actions: dict[str, Callable[[Finding], None]] = {
            "y": lambda finding: self._decide(finding, finding.lang),
            "n": lambda finding: self._decide(finding, None),
            "l": self._change_language,
            "h": self._hear,
            "e": self._change_scope,
            "s": lambda _: self._advance(saved=False),
            "u": self._undo,
        }
        try:
            for finding in self._pending():
                key = self._prompt.choice([*actions, "q"], self._scope(finding))
                if key in (None, "q"):
                    break
                try:
                    actions[key](finding)
                except ShiftdetectError as error:
                    self._prompt.tell(str(error))
        finally:
            left = sum(not self._is_decided(finding) for finding in self._findings)
            print("\n" + wording.farewell(len(self._ledger.rules), self._ledger.path, left))

    def _pending(self) -> Iterator[Finding]:
        """The finding in hand, again and again until it is dealt with. It is shown when it changes."""
        shown = None
        while self._position < len(self._findings):
            finding = self._findings[self._position]
            if finding is not shown:
                self._everywhere = False
                self._show(finding)
                shown = finding
            yield finding

    def _show(self, finding: Finding) -> None:
        prompt, text = self._prompt, self._words.text
        kind = "Switch" if finding.switched else "Near miss"
        prompt.head(f"{self._position + 1:,}/{len(self._findings):,}  {kind}: {described(finding)}")
        choices = [
            {
                "y": f"accept as {facts_of(finding.lang).name}",
                "n": f"reject, stay in {facts_of(self._manuscript.lang).name}",
                "l": "other language",
            },
            {"h": "hear it", "e": "everywhere or here", "s": "skip", "u": "undo", "q": "quit"},
        ]
        menu = [
            "   ".join(f"{prompt.palette.bold(key)} {does}" for key, does in row.items()) for row in choices
        ]
        context = prompt.context(text, Span(finding.start, finding.end), finding.lang)
        prompt.print([*context, "", *evidence_table(text, finding, prompt.palette), "", *menu])

    def _scope(self, finding: Finding) -> str:
        if not self._everywhere:
            return "here only"
        return f"everywhere ({len(self._words.like(self._words.place_of(finding))):,} in this text)"

    def _change_scope(self, _: Finding) -> None:
        self._everywhere = not self._everywhere

    def _decision(self, finding: Finding, lang: str | None) -> Decision:
        pieces = [(self._words.place_of(finding), lang)]
        if self._everywhere:
            return decide_everywhere(self._manuscript, pieces, alone=lang is None)
        return decide_here(self._words, pieces)

    def _decide(self, finding: Finding, lang: str | None) -> None:
        self._ledger.record(decision := self._decision(finding, lang))
        self._advance(saved=True)
        where = "everywhere" if self._everywhere else wording.here(len(decision.places))
        self._prompt.tell(wording.saved(decision.rules[0].phrase, lang, where))

    def _change_language(self, finding: Finding) -> None:
        if answer := self._prompt.line(wording.ASK_LANGUAGE):
            self._decide(finding, wording.tag_for(answer, self._manuscript.detector.languages))

    def _hear(self, finding: Finding) -> None:
        annotation = self._manuscript.annotation(self._ledger.rules)
        self._say(passage(annotation, Span(finding.start, finding.end), finding.lang))

    def _advance(self, saved: bool) -> None:
        self._steps.append((self._position, saved))
        self._position += 1
        while self._position < len(self._findings) and self._is_decided(self._findings[self._position]):
            self._position += 1

    def _is_decided(self, finding: Finding) -> bool:
        return self._ledger.is_decided(self._words.place_of(finding))

    def _undo(self, _: Finding) -> None:
        if not self._steps:
            raise ShiftdetectError("Nothing to undo.")
        if self._steps[-1][1]:
            self._ledger.undo()
            self._prompt.tell("The last rule is taken back.")
        self._position = self._steps.pop()[0]
