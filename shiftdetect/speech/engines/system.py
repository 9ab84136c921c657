"""pyttsx3's drivers and the espeak extra, each run in a child process."""

import re
import shutil
import sys
import tempfile
import threading
from collections.abc import Sequence
from contextlib import suppress
from html import escape
from pathlib import Path
from typing import Any

from shiftdetect.errors import ShiftdetectError, the_extra
from shiftdetect.formats.ssml.dialects import DIALECTS
from shiftdetect.languages import UNDETERMINED, primary, tidy_tag
from shiftdetect.narration.espeak import WORD_FOLLOWS, phoneme_input, spaced_for_entities
from shiftdetect.narration.utterances import Phrase
from shiftdetect.speech.children import Children
from shiftdetect.speech.engines.base import Engine, EngineKind, Sound, Voice

# pyttsx3's fourth driver, avspeech, cannot write a file; nsss has the same voices.
_DRIVERS = {"darwin": ("nsss", "espeak"), "win32": ("sapi5", "espeak")}
# espeak-ng's own tags mislead: its "pt" is European, and its plain Mandarin voice reads tone digits aloud.
_ESPEAK_LOCALES = {name.lower(): tag for tag, name in reversed([*(DIALECTS["espeak"].locales or {}).items()])}
_NOVELTY_VOICES = ("com.apple.speech.synthesis.voice.", "com.apple.eloquence.")
# espeak-ng's variants and MBROLA voices, which it lists on Windows although they cannot speak by themselves.
_NO_VOICES = ("mb/", "!v/")
_ROOM_FOR_A_SENTENCE = 1 << 20  # bytes
_ESPEAK_EXTRA = f"install {the_extra('espeak')}"


class ChildEngine(Engine):
    def __init__(self, name: str, driver: str) -> None:
        self._name, self.driver = name, driver
        self._children = Children(name, driver)
        self._folder = tempfile.TemporaryDirectory(prefix="shiftdetect-", ignore_cleanup_errors=True)
        self.voices = listed_voices(name, driver, self._children.voices)
        self._own_ids = {_id(driver, each): each["id"] for each in self._children.voices}

    def takes_ipa(self, voice: Voice) -> bool:
        return self.driver == "espeak"

    def reads_pinyin(self, voice: Voice) -> bool:
        return voice.id.endswith("pinyin")

    def synthesise(self, phrases: Sequence[Phrase[Voice]], rate: float, goes_on: bool) -> Sound:
        import soundfile

        voice, plain = phrases[0].voice, "".join(phrase.text for phrase in phrases).strip()
        # In other engines, a comma keeps the voice up.
        text = _for_espeak(phrases, goes_on) if self.driver == "espeak" else plain + "," * goes_on
        file = Path(
            self._folder.name, f"{threading.get_ident()}.{'aiff' if self.driver == 'nsss' else 'wav'}"
        )
        file.unlink(missing_ok=True)
        try:
            self._children.ask(
                "save", text=text, voice=self._own_ids[voice.id], rate=round(rate), path=str(file)
            )
            samples, sample_rate = soundfile.read(file, dtype="float32", always_2d=True)
        except (ShiftdetectError, soundfile.SoundFileError) as error:
            folder = file.parent.parent
            if shutil.disk_usage(folder).free < _ROOM_FOR_A_SENTENCE or "No space left" in str(error):
                raise ShiftdetectError(
                    f"the temporary folder {folder} is full; make room, or name another in TMPDIR"
                ) from error
            raise ShiftdetectError(
                f"{self._name} could not say {plain[:60]!r} as {voice.id}: {error}"
            ) from error
        return Sound(samples.mean(axis=1), sample_rate)

    def close(self) -> None:
        self._children.close()
        self._folder.cleanup()


def _for_espeak(phrases: Sequence[Phrase[Voice]], goes_on: bool) -> str:
    """Its own SSML. A clause that ends at a <break> has level intonation."""
    parts = (
        phoneme_input(x.ipa, x.voice.lang) if x.ipa else escape(spaced_for_entities(x.text), quote=False)
        for x in phrases
    )
    text = "".join(parts).strip()
    return f'{text}{WORD_FOLLOWS}<break time="0ms"/>' if goes_on else text


def listed_voices(engine: str, driver: str, listings: list[dict[str, Any]]) -> list[Voice]:
    """Voices from any driver's list, the better first."""

    def rank(listing: dict[str, Any]) -> tuple[bool, ...]:
        if driver == "espeak":
            return (_id(driver, listing) not in _ESPEAK_LOCALES,)
        return not listing.get("default"), listing["id"].startswith(_NOVELTY_VOICES)

    ranked = ((_id(driver, each), each) for each in sorted(listings, key=rank))
    return [
        Voice(engine, name, each["name"] or name, _ESPEAK_LOCALES.get(name) or _tag(each))
        for name, each in ranked
        if not name.startswith(_NO_VOICES)
    ]


def _id(driver: str, listing: dict[str, Any]) -> str:
    """espeak-ng's ids are paths, so they have backslashes on Windows."""
    name: str = listing["id"]
    return name.replace("\\", "/").lower() if driver == "espeak" else name


def _tag(listing: dict[str, Any]) -> str:
    """Drivers give "fr-fr", "fr_FR", "\\x05fr" with a priority first, "Unknown Locale: 9" or nothing."""
    written = re.sub(r"\A[\0-\x20]+", "", next(iter(listing["languages"]), None) or "")
    if not re.fullmatch(r"[A-Za-z]{2,4}([-_][A-Za-z0-9]{1,8})*", written):
        return UNDETERMINED
    return "-".join([primary(written), *tidy_tag(written).split("-")[1:]])


def open_espeak() -> list[ChildEngine]:
    try:
        return [ChildEngine("espeak", "espeak")]
    except ShiftdetectError as error:
        raise ShiftdetectError(f"the espeak engine did not start ({error}); {_ESPEAK_EXTRA}") from error


def open_system() -> list[ChildEngine]:
    """Each of this system's pyttsx3 drivers that starts, and the espeak extra if none is espeak-ng."""
    engines, reasons = [], []
    for driver in _DRIVERS.get(sys.platform, ("espeak",)):
        try:
            engines.append(ChildEngine("pyttsx3", driver))
        except ShiftdetectError as error:
            reasons.append(str(error))
    engines = [engine for engine in engines if engine.voices]
    if not any(engine.driver == "espeak" for engine in engines):
        with suppress(ShiftdetectError):
            engines += open_espeak()
    if engines:
        return engines
    raise ShiftdetectError(
        f"no speech engine: install espeak-ng (apt install espeak-ng), or {_ESPEAK_EXTRA}. "
        f"pyttsx3 says: {reasons[0] if reasons else 'no voices'}"
    )


ESPEAK = EngineKind("espeak", lambda _: open_espeak())
PYTTSX3 = EngineKind("pyttsx3", lambda _: open_system())
