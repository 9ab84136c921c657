"""How a review words things, and reads what is typed, whichever way it is shown."""

from collections.abc import Collection, Sequence
from pathlib import Path
from statistics import fmean

from shiftdetect.errors import ShiftdetectError
from shiftdetect.languages import FACTS, facts_of, primary, tidy_tag
from shiftdetect.review.phrases import Phrase
from shiftdetect.review.session import Session
from shiftdetect.views.excerpt import shortened
from shiftdetect.views.findings import counted
from shiftdetect.views.highlights import certainty
from shiftdetect.views.inert import one_line

ASK_LANGUAGE = "Language, by tag or name: "
_LONGEST_ECHO = 40


def tag_for(answer: str, candidates: Collection[str]) -> str:
    for tag, facts in FACTS.items():
        if answer.casefold() == facts.name.casefold():
            return tag
    tag = tidy_tag(answer)
    if tag not in candidates and primary(tag) not in FACTS:
        raise ShiftdetectError(f"Unknown language {answer!r}; `shiftdetect languages` lists them.")
    return tag


def quoted(phrase: str) -> str:
    return f'"{shortened(phrase, _LONGEST_ECHO)}"'


def language_names(tags: Sequence[str]) -> str:
    return one_line(" and ".join(facts_of(tag).name for tag in tags))


def saved(phrase: str, lang: str | None, where: str) -> str:
    return f"Saved: {quoted(phrase)} {f'is {facts_of(lang).name}' if lang else 'does not switch'} {where}."


def here(alike: int) -> str:
    return f"in {alike:,} places with the same words around it" if alike > 1 else "here"


def farewell(rules: int, path: Path, left: int) -> str:
    return f"Saved {counted(rules, 'rule')} in {one_line(str(path))}; {left:,} left to review."


def proposal(session: Session, phrase: Phrase) -> str:
    return language_names([phrase.lang or session.manuscript.major(phrase.places[0])])


def standing(session: Session, phrase: Phrase) -> tuple[str, str]:
    """The phrase's language, proposed or decided, and how it came by it."""
    if phrase.doubted and not session.is_open(phrase):
        tags = dict.fromkeys(x for place in phrase.places[: phrase.reached] for x in session.readings(place))
        return language_names(list(tags)), "decided"
    findings = [finding for own in phrase.findings.values() for finding in own]
    if not findings:
        return proposal(session, phrase), "proposed" if phrase.lang else "stays"
    switched = [finding for finding in findings if finding.switched]
    kind = "near miss" if not switched else "switch" if len(switched) == len(findings) else "partly"
    return proposal(session, phrase), f"{kind} {certainty(fmean(x.confidence for x in findings))}"


def scope(session: Session) -> str:
    if session.cursor.here:
        return f"place {session.cursor.place + 1:,} of {len(session.phrase.places):,} only"
    resized = session.cursor.chosen is not None
    count = len(session.decision(None).places) if resized else session.phrase.reached
    return f"everywhere, {counted(count, 'place')}"
