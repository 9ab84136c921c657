"""Steps through the switches and near misses, and saves each decision as a rule at once."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from shiftdetect.annotation import Annotation, Explanation, Finding, Run
from shiftdetect.detection.options import Rule
from shiftdetect.detection.runs import paint
from shiftdetect.errors import ShiftdetectError
from shiftdetect.languages import FACTS, facts_of, primary, tidy_tag
from shiftdetect.review.decisions import Span, places, rule_everywhere, rule_here
from shiftdetect.review.prompt import Prompt
from shiftdetect.settings.saving import Change, save_rules
from shiftdetect.views.excerpt import shortened, surroundings

_HEARD_REACH = 60
_LONGEST_ECHO = 40


@dataclass(frozen=True, slots=True)
class _Step:
    """A finding that was skipped, or decided by a rule that holds in `places`."""

    position: int
    change: Change | None = None
    places: list[Span] = field(default_factory=list)


def in_review_order(explanation: Explanation) -> list[Finding]:
    """The switches from the least certain, then the near misses from the nearest."""
    return sorted(
        explanation.findings, key=lambda x: (not x.switched, x.confidence if x.switched else -x.confidence)
    )


class Review:
    def __init__(
        self,
        explanation: Explanation,
        settings_path: Path,
        prompt: Prompt,
        say: Callable[[Annotation], None],
        candidates: tuple[str, ...] = (),
    ) -> None:
        self._annotation, self._findings = explanation.annotation, in_review_order(explanation)
        self._path, self._prompt, self._say, self._candidates = settings_path, prompt, say, candidates
        self._steps: list[_Step] = []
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
            "s": lambda _: self._advance(_Step(self._position)),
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
            saved = sum(step.change is not None for step in self._steps)
            self._prompt.close(saved, self._path, sum(not self._is_settled(x) for x in self._findings))

    def _pending(self) -> Iterator[Finding]:
        """The finding in hand, again and again until it is dealt with. It is shown when it changes."""
        shown = None
        while self._position < len(self._findings):
            finding = self._findings[self._position]
            if finding is not shown:
                self._everywhere = False
                self._prompt.show(self._annotation, finding, self._position + 1, len(self._findings))
                shown = finding
            yield finding

    def _scope(self, finding: Finding) -> str:
        if not self._everywhere:
            return "here only"
        text = self._annotation.text
        return f"everywhere ({len(places(text, rule_everywhere(text, finding, None))):,} in this text)"

    def _change_scope(self, _: Finding) -> None:
        self._everywhere = not self._everywhere

    def _decide(self, finding: Finding, lang: str | None) -> None:
        text = self._annotation.text
        rule = (rule_everywhere if self._everywhere else rule_here)(text, finding, lang)
        step = _Step(self._position, save_rules(self._path, [rule]), places(text, rule))
        self._advance(step)
        self._prompt.tell(f"Saved: {self._in_words(rule, len(step.places))}.")

    def _in_words(self, rule: Rule, count: int) -> str:
        verdict = f"is {facts_of(rule.lang).name}" if rule.lang else "does not switch"
        alike = f"in {count:,} places with the same words around it" if count > 1 else "here"
        where = "everywhere" if self._everywhere else alike
        return f'"{shortened(rule.phrase, _LONGEST_ECHO)}" {verdict} {where}'

    def _change_language(self, finding: Finding) -> None:
        if answer := self._prompt.line("Language, by tag or name: "):
            self._decide(finding, self._tag_for(answer))

    def _tag_for(self, answer: str) -> str:
        for tag, facts in FACTS.items():
            if answer.casefold() == facts.name.casefold():
                return tag
        tag = tidy_tag(answer)
        if tag not in self._candidates and primary(tag) not in FACTS:
            raise ShiftdetectError(f"Unknown language {answer!r}; `shiftdetect languages` lists them.")
        return tag

    def _hear(self, finding: Finding) -> None:
        """The words around the finding, as they would be spoken if it were accepted."""
        whole = self._annotation
        start, end = surroundings(whole.text, finding, _HEARD_REACH)
        runs = [
            Run(max(run.start, start) - start, min(run.end, end) - start, run.lang, run.confidence)
            for run in whole.runs
            if run.start < end and run.end > start
        ]
        proposal = (finding.start - start, finding.end - start, finding.lang)
        self._say(Annotation(whole.text[start:end], whole.lang, tuple(paint(runs, [proposal]))))

    def _advance(self, step: _Step) -> None:
        self._steps.append(step)
        self._position += 1
        while self._position < len(self._findings) and self._is_settled(self._findings[self._position]):
            self._position += 1

    def _is_settled(self, finding: Finding) -> bool:
        for step in self._steps:
            nearest = bisect_right(step.places, finding.start, key=lambda place: place[0])
            if nearest and step.places[nearest - 1][1] >= finding.end:
                return True
        return False

    def _undo(self, _: Finding) -> None:
        if not self._steps:
            raise ShiftdetectError("Nothing to undo.")
        if change := self._steps[-1].change:
            change.undo()
            self._prompt.tell("The last rule is taken back.")
        self._position = self._steps.pop().position
