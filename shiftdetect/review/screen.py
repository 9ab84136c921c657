"""A review by phrase on the whole screen. Only this module loads Textual."""

from collections.abc import Callable, Iterable
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.widget import Widget

from shiftdetect.annotation import Annotation
from shiftdetect.errors import ShiftdetectError
from shiftdetect.review import panes
from shiftdetect.review.commands import EVIDENCE, HELP, QUIT, Command, commands, evidence_lines, help_lines
from shiftdetect.review.session import Session
from shiftdetect.views.inert import one_line
from shiftdetect.views.palette import Palette

# Speaks, and passes its warnings to the function.
SayAndWarn = Callable[[Annotation, Callable[[str], None]], None]

_SAME_AS = {"down": "j", "up": "k", "tab": "t"}
_FAR = 1 << 40
_INTERRUPTED = "interrupted"


def show(session: Session, palette: Palette, say: SayAndWarn) -> None:
    """Returns when the person quits. The mouse is left to the terminal, for selecting text."""
    screen = ReviewScreen(session, palette, say)
    if screen.run(mouse=False) == _INTERRUPTED:
        raise KeyboardInterrupt
    if screen.return_code:
        raise SystemExit(screen.return_code)


class Pane(Widget):
    """Draws itself from the session, to whatever size it has."""

    def __init__(self, name: str, draw: Callable[[int, int], Iterable[Text]]) -> None:
        super().__init__(id=name)
        self._draw = draw

    def render(self) -> Text:
        return Text("\n").join(self._draw(*self.size))


class ReviewScreen(App[str]):
    """One handler takes every key, those of an answer too, so that keys typed ahead keep their order."""

    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "interrupt", priority=True)]
    CSS = """
    Screen { layers: base above; overflow: hidden; }
    Pane { height: 1; text-wrap: nowrap; text-overflow: clip; }
    #phrases { height: 4fr; }
    #places { height: 3fr; }
    #context { height: 20%; max-height: 8; padding-top: 1; text-wrap: wrap; }
    #status { height: auto; min-height: 1; max-height: 3; text-wrap: wrap; }
    #keys { height: 2; }
    #sheet { layer: above; height: 100%; padding: 0 1; background: ansi_default; display: none; }
    """

    def __init__(self, session: Session, palette: Palette, say: SayAndWarn) -> None:
        super().__init__(ansi_color=True)  # or else NO_COLOR gives black on black
        self.theme = "ansi-dark"  # the terminal's own colours, be it dark or light
        self._session, self._palette, self._say = session, palette, say
        self._commands = commands(session, self._start_speaking)
        self._message = ""
        self._asking: Command | None = None
        self._typed = ""
        self._sheet: list[str] = []
        self._is_speaking = False

    def compose(self) -> ComposeResult:
        session, palette = self._session, self._palette
        yield Pane("tabs", lambda width, _: [panes.tabs(session, width)])
        yield Pane("columns", lambda width, _: [panes.phrase_heading(width)])
        yield Pane("phrases", lambda width, height: panes.phrase_rows(session, palette, width, height))
        yield Pane("scope", lambda width, _: [panes.place_heading(session, width)])
        yield Pane("places", lambda width, height: panes.place_rows(session, palette, width, height))
        yield Pane("context", lambda width, height: [panes.context(session, palette, width, height)])
        yield Pane("status", lambda width, _: [self._status(width)])
        yield Pane("keys", lambda *_: panes.keys())
        yield Pane("sheet", lambda *_: map(Text.from_ansi, [*self._sheet, "", "Any key goes back."]))

    def _status(self, width: int) -> Text:
        if not self._asking:
            return Text(one_line(self._message), "bold")
        room = max(width - len(self._asking.question) - 1, 1)
        return Text.assemble((self._asking.question, "bold"), self._typed[-room:], (" ", "reverse"))

    def on_key(self, event: events.Key) -> None:
        event.prevent_default()
        if self._sheet:
            self._sheet = []
        elif self._asking:
            self._edit(self._asking, event)
        else:
            self._press(event.character.lower() if event.is_printable and event.character else event.key)
        self._redraw()

    def on_paste(self, event: events.Paste) -> None:
        if self._asking:
            self._typed += one_line(event.text)
            self._redraw()

    def _press(self, key: str) -> None:
        session, self._message = self._session, ""
        page = self.query_one("#places" if session.cursor.here else "#phrases").size.height
        steps = {"pagedown": page, "pageup": -page, "end": _FAR, "home": -_FAR}
        command = self._commands.get(_SAME_AS.get(key, key))
        if key == QUIT:
            self.exit()
        elif key == HELP:
            self._sheet = help_lines(self._commands)
        elif key == EVIDENCE:
            self._sheet = evidence_lines(session, self._palette)
        elif key in ("right", "enter", "left", "escape"):
            session.set_scope(here=key in ("right", "enter"))
        elif key in steps and session.cursor.listing.phrases:
            session.move(steps[key])
        elif command and command.question:
            self._asking, self._typed = command, ""
        elif command:
            self._message = command.run()

    def _edit(self, command: Command, event: events.Key) -> None:
        if event.key in ("enter", "escape"):
            self._asking = None
            self._message = command.run(self._typed.strip()) if event.key == "enter" else ""
        elif event.key == "backspace":
            self._typed = self._typed[:-1]
        elif event.is_printable and event.character:
            self._typed += event.character

    def _start_speaking(self, annotation: Annotation) -> None:
        """In a thread, so that the keys still answer."""
        if self._is_speaking:
            raise ShiftdetectError("Still speaking.")
        self._is_speaking = True
        self.run_worker(lambda: self._speak(annotation), thread=True)

    def _speak(self, annotation: Annotation) -> None:
        def tell(message: str) -> None:
            self.call_later(self._tell, message)

        try:
            self._say(annotation, tell)
        except (ShiftdetectError, OSError) as error:
            tell(str(error))
        finally:
            self._is_speaking = False

    def _tell(self, message: str) -> None:
        self._message = message
        self._redraw()

    def _redraw(self) -> None:
        self.query_one("#sheet").display = bool(self._sheet)
        for pane in self.query(Pane):
            pane.refresh(layout=pane.id == "status")

    def action_interrupt(self) -> None:
        self.exit(_INTERRUPTED)
