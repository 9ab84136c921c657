"""Annotates, identifies and marks up the text of a request, by its options laid over the server's."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from shiftdetect.annotation import Annotation
from shiftdetect.detection.options import Rule
from shiftdetect.detector import Detector
from shiftdetect.documents import Document, annotate_document, identify_document
from shiftdetect.errors import ShiftdetectError
from shiftdetect.formats.strings import read_string
from shiftdetect.languages import tidy_tag
from shiftdetect.server.bodies import Detection, SpeechBody, SsmlBody, TextBody
from shiftdetect.server.policy import (
    BODY_BYTES,
    PAUSE_SECONDS,
    RULES_TIMES_CHARACTERS,
    SPOKEN_CHARACTERS,
    TextFormat,
)
from shiftdetect.settings import Settings
from shiftdetect.ssml import SsmlWriter
from shiftdetect.views.json_text import annotation_record, guess_record

_DETECTORS_KEPT = 16
_detector_for = lru_cache(_DETECTORS_KEPT)(Detector.from_options)


class Texts:
    """`format` is that of a request that names none. It pickles, for a process to work with."""

    def __init__(self, settings: Settings, format: TextFormat | None) -> None:
        self._settings, self._format = settings, format
        self._options = settings.detector().options

    def to_speak(self, body: SpeechBody) -> Annotation:
        annotation = self._annotation(body, SPOKEN_CHARACTERS)
        if sum(x.pause or 0 for x in annotation.pronunciations) > PAUSE_SECONDS:
            raise ShiftdetectError(f"the breaks add up to over {PAUSE_SECONDS} seconds")
        return annotation

    def _annotation(self, body: TextBody | SpeechBody, most_added: int = BODY_BYTES) -> Annotation:
        annotation = annotate_document(self._detector(body), self._document(body))
        if sum(len(x.say or x.ipa or "") - (x.end - x.start) for x in annotation.pronunciations) > most_added:
            raise ShiftdetectError(f"the rules swell the text by over {most_added:,} characters")
        return annotation

    def annotate(self, body: TextBody) -> dict[str, Any]:
        return annotation_record(self._annotation(body))

    def identify(self, body: TextBody) -> dict[str, Any]:
        return guess_record(identify_document(self._detector(body), self._document(body)))

    def ssml(self, body: SsmlBody) -> dict[str, Any]:
        if body.limit is not None and not body.split:
            raise ShiftdetectError("limit goes with split")
        warnings: list[str] = []
        writer = SsmlWriter(
            body.dialect or self._settings.dialect or "portable",
            locales={**self._settings.locales, **{tidy_tag(tag): x for tag, x in body.locales.items()}},
            voice=body.azure_voice,
            warn=warnings.append,
        )
        annotation = self._annotation(body)
        ssml = list(writer.split(annotation, body.limit)) if body.split else writer.write(annotation)
        return {"lang": annotation.lang, "documents" if body.split else "ssml": ssml, "warnings": warnings}

    def _detector(self, body: Detection) -> Detector:
        changes = body.model_dump(include={"major", "sensitivity", "names", "unit"}, exclude_none=True)
        if body.languages is not None:
            changes["languages"] = tuple(body.languages)
        rules = (*self._options.rules, *(Rule(**rule.model_dump()) for rule in body.rules))
        return _detector_for(replace(self._options, rules=rules, **changes))

    def _document(self, body: TextBody | SpeechBody) -> Document:
        text, format = body.text, body.format or self._format
        if len(body.rules) * len(text) > RULES_TIMES_CHARACTERS:
            longest = RULES_TIMES_CHARACTERS // len(body.rules)
            raise ShiftdetectError(
                f"{len(body.rules)} rules allow a text of {longest:,} characters; put them in the settings"
            )
        # Entities could swell a body to hundreds of times its limit.
        if format != "text" and "<!ENTITY" in text:
            raise ShiftdetectError(
                'the text declares XML entities; if it is plain text, add "format": "text"'
            )
        return read_string(text, format)
