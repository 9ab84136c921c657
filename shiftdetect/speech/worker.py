"""The child process that holds pyttsx3 or the espeak-ng library.

Both keep process-wide state, print on standard output, and can crash on odd text. So they run apart, and
answer one line of JSON with another: first the voices, then the result of each method that is called.
This is run as a script and imports nothing of shiftdetect, so that it starts quickly.
"""

import ctypes
import json
import locale
import os
import signal
import sys
import threading
import time
import wave
from importlib.util import find_spec
from typing import Any

_PATIENCE_SECONDS = 120
# From speak_lib.h: the text is UTF-8, and may hold SSML and [[phonemes]].
_UTF8, _MARKUP = 1, 0x10 | 0x100
Listing = dict[str, Any]


class Pyttsx3:
    def __init__(self, driver: str) -> None:
        import pyttsx3

        self._driver, self._engine = driver, pyttsx3.init(driver)
        self._finished = threading.Event()
        self._properties: dict[str, object] = {}
        self._errors: list[Exception] = []
        self._engine.connect("finished-utterance", lambda **_: self._finished.set())
        self._engine.connect("error", self._on_error)
        if driver == "espeak":
            from pyttsx3.drivers import _espeak

            # The driver has no way to ask for markup.
            synth = _espeak.Synth
            _espeak.Synth = lambda text, flags: synth(text, flags=flags | _MARKUP)

    def _on_error(self, exception: Exception, **_: object) -> None:
        self._errors.append(exception)
        self._finished.set()

    def voices(self) -> list[Listing]:
        default = self._engine.getProperty("voice")
        try:
            voices = [(v.id, v.name, list(v.languages or ())) for v in self._engine.getProperty("voices")]
        except Exception:
            if self._driver != "sapi5":
                raise
            # pyttsx3 gives up on all voices if one lists several languages, or lacks an attribute.
            tokens = self._engine.proxy._driver._tts.GetVoices()
            voices = [(token.Id, token.GetDescription(), _sapi_languages(token)) for token in tokens]
        return [
            {"id": x, "name": name, "languages": tags, "default": x == default} for x, name, tags in voices
        ]

    def save(self, text: str, voice: str, rate: int, path: str) -> None:
        """One utterance for each run of the loop, since of several only the last survives."""
        if self._driver == "sapi5":
            # SAPI takes text that starts with a bracket for its own markup.
            text = text.replace("<", "＜")
        self._set("voice", voice)
        self._set("rate", rate)
        self._finished.clear()
        # As in a new engine. Otherwise the loop's end is run before its start, and cancels the speech.
        self._engine.proxy.setBusy(True)
        self._engine.save_to_file(text, path)
        self._engine.runAndWait()
        # This driver returns before it has spoken.
        if self._driver == "espeak" and not self._finished.wait(_PATIENCE_SECONDS):
            raise TimeoutError("it did not finish")
        self._settle()

    def _set(self, name: str, value: object) -> None:
        if self._properties.get(name) != value:
            self._properties[name] = value
            self._engine.proxy.setBusy(False)
            self._engine.setProperty(name, value)
            self._settle()

    def _settle(self) -> None:
        """pyttsx3 cancels whatever espeak's thread is still doing, and reports errors only to callbacks."""
        if self._driver == "espeak":
            from pyttsx3.drivers import _espeak

            while _espeak.IsPlaying():
                time.sleep(0.0005)
        if self._errors:
            raise self._errors.pop()


def _sapi_languages(token: Any) -> list[str]:
    """SAPI gives Windows' numbers for locales, in hexadecimal: "409;9"."""
    try:
        numbers = [int(number, 16) for number in token.GetAttribute("Language").split(";") if number]
    except Exception:  # COM's own error, for a voice with no such attribute
        return []
    return [locale.windows_locale[number] for number in numbers if number in locale.windows_locale]


class EspeakLibrary:
    """espeak-ng from the espeakng-loader package, or the system's. The numbers are speak_lib.h's."""

    _SYNCHRONOUS, _DO_NOT_EXIT, _RATE, _BY_CHARACTER, _IPA = 2, 0x8000, 1, 1, 2
    _Callback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p)

    class _Voice(ctypes.Structure):
        _fields_ = (("name", ctypes.c_char_p), ("languages", ctypes.c_char_p), ("id", ctypes.c_char_p))

    def __init__(self, may_be_systems: bool) -> None:
        if may_be_systems and not find_spec("espeakng_loader"):
            from pyttsx3.drivers import _espeak

            self._library, data = _espeak.dll, None
        else:
            import espeakng_loader

            self._library, data = ctypes.CDLL(espeakng_loader.get_library_path()), b"."
            # The library cuts a long path short, and an installed package's may be very long.
            os.chdir(espeakng_loader.get_data_path())
        self._voice = ""
        self._sample_rate = self._library.espeak_Initialize(self._SYNCHRONOUS, 500, data, self._DO_NOT_EXIT)
        if self._sample_rate <= 0:
            raise RuntimeError("its data could not be read")
        self._audio = bytearray()
        self._callback = self._Callback(self._collect)
        self._library.espeak_SetSynthCallback(self._callback)

    def _collect(self, samples: int | None, count: int, _: object) -> int:
        if samples:
            self._audio += ctypes.string_at(samples, 2 * count)
        return 0

    def voices(self) -> list[Listing]:
        self._library.espeak_ListVoices.restype = ctypes.POINTER(ctypes.POINTER(self._Voice))
        listed = self._library.espeak_ListVoices(None)
        voices: list[Listing] = []
        while pointer := listed[len(voices)]:
            voice = pointer.contents
            voices.append({"id": voice.id.lower(), "name": voice.name, "languages": [voice.languages]})
        return voices

    def save(self, text: str, voice: str, rate: int, path: str) -> None:
        library, data = self._library, text.encode()
        self._choose(voice)
        library.espeak_SetParameter(self._RATE, rate, 0)
        self._audio.clear()
        size = ctypes.c_size_t(len(data) + 1)
        if status := library.espeak_Synth(data, size, 0, self._BY_CHARACTER, 0, _UTF8 | _MARKUP, None, None):
            raise RuntimeError(f"status {status}")
        with wave.open(path, "wb") as file:
            file.setparams((1, 2, self._sample_rate, 0, "NONE", ""))
            file.writeframes(self._audio)

    def phonemes(self, texts: list[str], voice: str) -> list[str]:
        self._choose(voice)
        self._library.espeak_TextToPhonemes.restype = ctypes.c_char_p
        answers = []
        for text in texts:
            data = ctypes.create_string_buffer(text.encode())
            rest, clauses = ctypes.c_void_p(ctypes.addressof(data)), []
            while rest:
                clauses.append(self._library.espeak_TextToPhonemes(ctypes.byref(rest), _UTF8, self._IPA))
            answers.append(b" ".join(filter(None, clauses)).decode(errors="ignore"))
        return answers

    def _choose(self, voice: str) -> None:
        if voice != self._voice and self._library.espeak_SetVoiceByName(voice.encode()):
            raise RuntimeError("the voice could not be loaded")
        self._voice = voice


def _as_text(value: object) -> str:
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def serve(engine: str, driver: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)

    def answer(**fields: object) -> None:
        print(json.dumps(fields, default=_as_text), file=answers, flush=True)

    def give_up(unraisable: "sys.UnraisableHookArgs") -> None:
        answer(error=str(unraisable.exc_value))
        os._exit(1)

    try:
        backend = Pyttsx3(driver) if engine == "pyttsx3" else EspeakLibrary(engine == "library")
        answer(result=backend.voices())
        # pyttsx3 writes its file in a callback. After an error there, such as a full disk, it never finishes.
        if driver == "espeak":
            sys.unraisablehook = give_up
        for line in sys.stdin:
            method, arguments = json.loads(line)
            answer(result=getattr(backend, method)(**arguments))
    except Exception as error:  # drivers raise all kinds
        answer(error=str(error) or type(error).__name__)


if __name__ == "__main__":
    serve(*sys.argv[1:])
