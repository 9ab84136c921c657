"""The keys of a review by phrase, and what each does."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from shiftdetect.annotation import Annotation
from shiftdetect.errors import ShiftdetectError
from shiftdetect.languages import facts_of
from shiftdetect.review import wording
from shiftdetect.review.session import Session
from shiftdetect.views.explain import described, evidence_table
from shiftdetect.views.findings import counted
from shiftdetect.views.palette import Palette

Say = Callable[[Annotation], None]
HELP, EVIDENCE, QUIT = "?", "w", "q"


@dataclass(frozen=True, slots=True)
class Command:
    """`act` takes the answer if there is a question, and may give a line to show."""

    help: str
    act: Callable[..., str | None]
    question: str = ""

    def run(self, answer: str = "") -> str:
        if self.question and not answer:
            return ""
        try:
            return (self.act(answer) if self.question else self.act()) or ""
        except ShiftdetectError as error:
            return str(error)
        except OSError as error:
            return f"Nothing is changed: {error.filename or 'the system'}: {error.strerror}"


def commands(session: Session, say: Say) -> dict[str, Command]:
    candidates = session.manuscript.detector.languages
    return {
        "y": Command("Accept the proposed language", lambda: _decide(session, session.phrase.lang)),
        "n": Command("Reject it: the words stay in the major language", partial(_decide, session, None)),
        "l": Command(
            "Choose another language",
            lambda answer: _decide(session, wording.tag_for(answer, candidates)),
            wording.ASK_LANGUAGE,
        ),
        "e": Command(
            "Decide for one place, or for everywhere again",
            lambda: session.set_scope(not session.cursor.here),
        ),
        "j": Command("Next phrase, or next place", partial(session.move, 1)),
        "k": Command("Previous phrase, or previous place", partial(session.move, -1)),
        "s": Command("Skip, like j", partial(session.move, 1)),
        "[": Command("Take in a word on the left", partial(session.resize, 1, 0)),
        "]": Command("Take in a word on the right", partial(session.resize, 0, 1)),
        "{": Command("Leave out a word on the left", partial(session.resize, -1, 0)),
        "}": Command("Leave out a word on the right", partial(session.resize, 0, -1)),
        "/": Command("Search, and mark words that were missed", session.search, "Search: "),
        "h": Command("Hear the place", lambda: say(session.passage())),
        "p": Command("Type a pronunciation", partial(_pronounce, session), "Say it as (or /IPA/): "),
        "t": Command("Next list: phrases, names, what was found", session.next_listing),
        "a": Command("Accept all the rest of this list", partial(_accept_rest, session)),
        "u": Command("Undo", partial(_undo, session)),
    }


def help_lines(table: dict[str, Command]) -> list[str]:
    own = {key: command.help for key, command in table.items()}
    own |= {EVIDENCE: "Why: the evidence for this place", HELP: "These keys", QUIT: "Quit; all is saved"}
    return [f"{key}  {does}" for key, does in own.items()]


def evidence_lines(session: Session, palette: Palette) -> list[str]:
    findings = session.phrase.findings.get(session.place, ()) if session.cursor.listing.phrases else ()
    lines = []
    for finding in findings:
        major = facts_of(session.manuscript.major(session.place)).name
        lines.append(f"{described(finding)}. Evidence in nats, against {major}:")
        lines += evidence_table(session.words.text, finding, palette)
    return lines or ["The detector neither switched nor nearly switched here."]


def _decide(session: Session, lang: str | None) -> str:
    chosen, here = session.chosen, session.cursor.here
    is_reached = here or session.cursor.place < session.phrase.reached
    count = len(session.decide(lang).places)
    phrase, readings = session.words.wording(chosen), session.readings(chosen)
    if is_reached and readings != [lang or session.manuscript.major(chosen)]:
        return f"Saved, but a narrower rule or a mark keeps this place {wording.language_names(readings)}."
    return wording.saved(phrase, lang, wording.here(count) if here else f"in {counted(count, 'place')}")


def _pronounce(session: Session, answer: str) -> str:
    if not any(map(str.isalpha, answer)):
        raise ShiftdetectError("A pronunciation needs at least one letter.")
    if answer[0] == answer[-1] == "/":
        session.pronounce(ipa=answer[1:-1].strip())
    else:
        session.pronounce(say=answer)
    return (
        f"Saved: {wording.quoted(session.words.wording(session.chosen))} is said as {wording.quoted(answer)}."
    )


def _accept_rest(session: Session) -> str:
    return f"Saved: the other {session.accept_rest():,} are accepted. u takes that back."


def _undo(session: Session) -> str:
    session.undo()
    return "The last decision is taken back."
