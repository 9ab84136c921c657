"""Results as JSON, each on one line."""

import json
from typing import Any

from shiftdetect.annotation import Annotation, Guess

_encode = json.JSONEncoder(ensure_ascii=False).encode


def json_line(record: object) -> str:
    return _encode(record) + "\n"


def annotation_record(annotation: Annotation) -> dict[str, Any]:
    runs = [
        {"start": x.start, "end": x.end, "lang": x.lang, "confidence": x.confidence} for x in annotation.runs
    ]
    return {"lang": annotation.lang, "text": annotation.text, "runs": runs}


def guess_record(guess: Guess) -> dict[str, Any]:
    return {
        "lang": guess.lang,
        "confidence": guess.confidence,
        "reliable": guess.reliable,
        "ranking": guess.ranking,
    }
