"""A review by phrase in plain lines that scroll, so that a screen reader can follow."""

from shiftdetect.review import wording
from shiftdetect.review.commands import EVIDENCE, HELP, QUIT, Say, commands, evidence_lines, help_lines
from shiftdetect.review.prompt import Prompt
from shiftdetect.review.session import Session


def scroll(session: Session, prompt: Prompt, say: Say) -> None:
    table = commands(session, say)
    prompt.tell("y accepts, n rejects, j skips, t goes to the names, ? lists all the keys, q quits.")
    shown = None
    while True:
        if session.cursor != shown:
            shown = session.cursor
            _show(session, prompt)
        question = wording.scope(session) if session.cursor.listing.phrases else ""
        key = prompt.choice([*table, HELP, EVIDENCE, QUIT], question)
        if key is None or key == QUIT:
            return
        if key in (HELP, EVIDENCE):
            prompt.print(help_lines(table) if key == HELP else evidence_lines(session, prompt.palette))
            continue
        command, left = table[key], session.left(session.cursor.listing)
        if message := command.run(prompt.line(command.question) if command.question else ""):
            prompt.tell(message)
        if left and session.cursor.listing is shown.listing and not session.left(shown.listing):
            prompt.tell("That was the last one in this list.")


def _show(session: Session, prompt: Prompt) -> None:
    cursor = session.cursor
    title, count = cursor.listing.title, len(cursor.listing.phrases)
    if not count:
        prompt.head(f"{title}: none")
        return
    language, state = wording.standing(session, session.phrase)
    phrase = wording.quoted(session.words.wording(session.chosen))
    prompt.head(f"{title} {cursor.row + 1:,} of {count:,}: {phrase}, {language}, {state}")
    prompt.print(prompt.context(session.words.text, session.words.span(session.chosen), session.phrase.lang))
    longer = ", in a longer phrase" if cursor.place >= session.phrase.reached else ""
    prompt.tell(f"Read here as {wording.language_names(session.readings(session.chosen))}{longer}.")
