"""Joins notes to their references, which may stand in another file of the book."""

from collections.abc import Callable
from urllib.parse import unquote

from shiftdetect.formats.document import Note
from shiftdetect.formats.markup.tree import Element

# A reference that leads to the start of one of these makes it a note, even if no markup says so.
_MAY_BE_NOTES = frozenset({"p", "li", "dd", "aside"})


class NoteIndex:
    """Offsets are read from the elements at the end, when all have been laid out."""

    def __init__(self) -> None:
        self._notes: dict[Element, int | None] = {}
        self._anchors: dict[tuple[str, str], Element] = {}
        self._references: list[tuple[int, str, str]] = []

    def add_note(self, element: Element, reference: int | None) -> None:
        self._notes[element] = reference

    def add_anchor(self, member: str, name: str, holder: Element) -> None:
        """`holder` is the note that the anchor is in, or else the block that it starts."""
        if holder in self._notes or holder.name in _MAY_BE_NOTES:
            self._anchors.setdefault((member, name), holder)

    def add_reference(self, member: str, address: str, offset: int) -> None:
        self._references.append((offset, member, address))

    def notes(self, find: Callable[[str, str], str | None] = lambda path, member: None) -> list[Note]:
        """`find` gives the member that a path in another leads to."""
        referred: dict[Element, int] = {}
        for offset, member, address in self._references:
            path, _, name = address.partition("#")
            holder = self._anchors.get(((find(path, member) if path else member) or "", unquote(name)))
            if holder is None or (path and not member) or holder.lo <= offset <= holder.hi:
                continue
            # A note's link back looks just like a reference, but leads to an earlier place.
            if holder in self._notes or offset < holder.lo:
                referred.setdefault(holder, offset)
        found: list[Note] = []
        for element, reference in sorted((self._notes | referred).items(), key=lambda item: item[0].lo):
            if element.lo < element.hi and (not found or found[-1].end <= element.lo):
                found.append(Note(element.lo, element.hi, reference))
        return found
