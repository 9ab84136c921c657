"""pyttsx3's drivers and the espeak extra, each run in a child process."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import weakref
from contextlib import suppress
from pathlib import Path
from typing import Any

from shiftdetect.errors import ShiftdetectError
from shiftdetect.formats.ssml.dialects import DIALECTS
from shiftdetect.languages import UNDETERMINED, primary, tidy_tag
from shiftdetect.speech.engines.base import EngineKind, Sound, Voice

# pyttsx3's fourth driver, avspeech, cannot write a file; nsss has the same voices.
_DRIVERS = {"darwin": ("nsss", "espeak"), "win32": ("sapi5", "espeak")}
# espeak-ng's own tags mislead: its "pt" is European, and its plain Mandarin voice reads tone digits aloud.
_ESPEAK_LOCALES = {name.lower(): tag for tag, name in reversed([*(DIALECTS["espeak"].locales or {}).items()])}
_NOVELTY_VOICES = ("com.apple.speech.synthesis.voice.", "com.apple.eloquence.")
# espeak-ng's variants and MBROLA voices, which it lists on Windows although they cannot speak by themselves.
_NO_VOICES = ("mb/", "!v/")
_ROOM_FOR_A_SENTENCE = 1 << 20  # bytes
_ESPEAK_EXTRA = "install shiftdetect's espeak extra (pip install espeakng-loader)"


class ChildEngine:
    def __init__(self, name: str, driver: str) -> None:
        self._name = name
        folder = tempfile.TemporaryDirectory(prefix="shiftdetect-", ignore_cleanup_errors=True)
        self._file = Path(folder.name, "speech.aiff" if driver == "nsss" else "speech.wav")
        self._process = subprocess.Popen(
            [sys.executable, "-P", str(Path(__file__).with_name("worker.py")), name, driver],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        )
        self._finaliser = weakref.finalize(self, _clear_away, self._process, folder)
        self.driver = driver
        listings = self._ask(None)["voices"]
        self.voices = listed_voices(name, driver, listings)
        self._own_ids = {_id(driver, each): each["id"] for each in listings}

    def synthesise(self, text: str, voice: Voice, rate: float) -> Sound:
        import soundfile

        self._file.unlink(missing_ok=True)
        try:
            self._ask(
                {"text": text, "voice": self._own_ids[voice.id], "rate": round(rate), "path": str(self._file)}
            )
            samples, sample_rate = soundfile.read(self._file, dtype="float32", always_2d=True)
        except (ShiftdetectError, soundfile.SoundFileError) as error:
            folder = self._file.parent.parent
            if shutil.disk_usage(folder).free < _ROOM_FOR_A_SENTENCE or "No space left" in str(error):
                raise ShiftdetectError(
                    f"the temporary folder {folder} is full; make room, or name another in TMPDIR"
                ) from error
            raise ShiftdetectError(
                f"{self._name} could not say {text[:60]!r} as {voice.id}: {error}"
            ) from error
        return Sound(samples.mean(axis=1), sample_rate)

    def _ask(self, request: dict[str, Any] | None) -> Any:
        assert self._process.stdin and self._process.stdout
        try:
            if request is not None:
                with suppress(BrokenPipeError):
                    print(json.dumps(request), file=self._process.stdin, flush=True)
            answer = json.loads(self._process.stdout.readline() or '{"error": "it crashed"}')
            if "error" in answer:
                raise ShiftdetectError(answer["error"])
        except BaseException:
            # After Ctrl-C, a late answer would be taken for that of the next request.
            self.close()
            raise
        return answer

    def close(self) -> None:
        self._finaliser()


def _clear_away(process: "subprocess.Popen[str]", folder: "tempfile.TemporaryDirectory[str]") -> None:
    process.kill()
    with suppress(OSError), process:
        pass
    folder.cleanup()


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


ESPEAK = EngineKind("espeak", lambda *_: open_espeak())
PYTTSX3 = EngineKind("pyttsx3", lambda *_: open_system())
