"""The lines of each part of the full screen. Only the rows in sight are made, however long a list is."""

from rich.cells import cell_len
from rich.text import Text

from shiftdetect.review import wording
from shiftdetect.review.concordance import Place
from shiftdetect.review.session import Session
from shiftdetect.views.excerpt import excerpt
from shiftdetect.views.inert import one_line
from shiftdetect.views.palette import Palette

_LANGUAGE_WIDTH, _STATE_WIDTH, _COUNT_WIDTH = 18, 13, 6
_TAG_WIDTH = 9
_LEAST_REACH = 24
_MARKS = len("...[]...")
_KEYS = (
    "y accept  n reject  l language  []{} resize  h hear  p pronounce  u undo  q quit",
    "↑↓ move  → one place  ← all  / search  Tab lists  a accept rest  w why  ? help",
)


def in_sight(current: int, count: int, height: int) -> range:
    """The current row stays near the middle."""
    first = max(min(current - height // 2, count - height), 0)
    return range(first, min(first + height, count))


def tabs(session: Session, width: int) -> Text:
    line = Text()
    for listing in session.listings:
        label = f" {listing.title}: {session.left(listing):,} of {len(listing.phrases):,} open "
        line.append(label, "bold reverse" if listing is session.cursor.listing else "")
    name = Text(one_line(session.manuscript.name.replace("\\", "/").rpartition("/")[2]), "dim")
    return line + _fitted(name, width - line.cell_len - 1, right=True)


def phrase_heading(width: int) -> Text:
    return _phrase_line("  ", "Phrase", "Places", "Language", "", width, "dim")


def phrase_rows(session: Session, palette: Palette, width: int, height: int) -> list[Text]:
    cursor, rows = session.cursor, []
    for row in in_sight(cursor.row, len(cursor.listing.phrases), height):
        phrase = cursor.listing.phrases[row]
        language, state = wording.standing(session, phrase)
        is_open, is_current = session.is_open(phrase), row == cursor.row
        mark = (">" if is_current else " ") + (" " if is_open or not phrase.doubted else "✓")
        style = ("bold" if cursor.here else "reverse") if is_current else "" if is_open else "dim"
        if is_open and phrase.lang and not is_current:
            language = palette.language(language, phrase.lang)
        rows.append(
            _phrase_line(mark, one_line(phrase.wording), f"{phrase.reached:,}", language, state, width, style)
        )
    return rows or [Text("  Nothing here. Tab shows the other list, and / searches the text.")]


def _phrase_line(
    mark: str, phrase: str, count: str, language: str, state: str, width: int, style: str
) -> Text:
    room = width - len(mark) - _COUNT_WIDTH - _LANGUAGE_WIDTH - _STATE_WIDTH - 5
    return Text.assemble(
        f"{mark} ",
        _fitted(Text(phrase), room),
        f" {count:>{_COUNT_WIDTH}}  ",
        _fitted(Text.from_ansi(language), _LANGUAGE_WIDTH),
        f" {state:>{_STATE_WIDTH}}",
        style=style,
    )


def place_heading(session: Session, width: int) -> Text:
    if not session.cursor.listing.phrases:
        return Text("─" * width, "dim")
    phrase = wording.quoted(session.words.wording(session.chosen))
    line = Text.assemble(("── ", "dim"), (f"{phrase}: {wording.scope(session)} ", "bold"))
    return line.append("─" * (width - line.cell_len), "dim")


def place_rows(session: Session, palette: Palette, width: int, height: int) -> list[Text]:
    """A line for each place, with its present language, and the phrases under one another."""
    if not session.cursor.listing.phrases:
        return []
    cursor, phrase, rows = session.cursor, session.phrase, []
    for number in in_sight(cursor.place, len(phrase.places), height):
        is_current, is_reached = number == cursor.place, number < phrase.reached
        place = session.chosen if is_current else phrase.places[number]
        mark = (">" if is_current else " ") + (
            "✓" if session.ledger.is_decided(place) else " " if is_reached else "…"
        )
        line = Text.assemble(
            _fitted(Text(f"{mark} {'+'.join(session.readings(place))}"), _TAG_WIDTH),
            " ",
            _in_line(session, place, palette, width - _TAG_WIDTH - 1),
            style="reverse" if is_current and cursor.here else "" if is_reached else "dim",
        )
        rows.append(line)
    return rows


def _in_line(session: Session, place: Place, palette: Palette, width: int) -> Text:
    shown = excerpt(session.words.text, session.words.span(place), width)
    readings = session.readings(place)
    phrase = Text.from_ansi(palette.language(f"[{shown.phrase}]", readings[0]), style="bold")
    room = max((width - min(cell_len(one_line(session.phrase.wording)) + 2, width * 2 // 3)) // 2, 0)
    before = shown.before[-room:] if room else ""
    while cell_len(before) > room:
        before = before[1:]
    if before != shown.before:
        before = before.partition(" ")[2] or before
    return _fitted(Text.assemble(" " * (room - cell_len(before)), before, phrase, shown.after), width)


def context(session: Session, palette: Palette, width: int, height: int) -> Text:
    """As much around the place as fits."""
    if not session.cursor.listing.phrases:
        return Text()
    span = session.words.span(session.chosen)
    # Wrapping wastes about a tenth of each line.
    room = width * height * 9 // 10
    longest = min(span.end - span.start, max(room - 2 * _LEAST_REACH - _MARKS, _LEAST_REACH))
    shown = excerpt(session.words.text, span, max(room - longest - _MARKS, 0) // 2, longest)
    phrase = Text.from_ansi(palette.language(f"[{shown.phrase}]", session.phrase.lang or ""), style="reverse")
    return Text.assemble(shown.before, phrase, shown.after)


def keys() -> list[Text]:
    lines = [Text(line, "dim") for line in _KEYS]
    for line in lines:
        line.highlight_regex(r"(?:^|(?<=  ))\S+", "bold not dim")
    return lines


def _fitted(text: Text, width: int, right: bool = False) -> Text:
    if width < 1:
        return Text()
    text.truncate(width, overflow="ellipsis")
    text.align("right" if right else "left", width)
    return text
