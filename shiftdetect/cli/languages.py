"""`shiftdetect languages`: what can be detected, and how well."""

import json
from typing import Annotated, Any, Literal

import typer

from shiftdetect.cli.options import with_settings
from shiftdetect.detection.candidates import available_languages
from shiftdetect.languages import facts_of, primary
from shiftdetect.lexicon.quality import quality_of
from shiftdetect.lexicon.storage import Lexicon
from shiftdetect.settings import Settings
from shiftdetect.views.columns import columns


@with_settings
def command(
    settings: Settings,
    output_format: Annotated[Literal["text", "json"], typer.Option("--format")] = "text",
) -> None:
    """List the languages that can be detected.

    Quality says how much of ordinary text the word list covers. A strong lexicon finds single words; a thin
    one needs phrases. A language that is alone in its script is always strong.
    """
    candidates = {primary(tag) for tag in settings.detector().languages}
    lexicon_of = available_languages(tuple(map(str, settings.lexicons)))
    rows = [_describe(tag, lexicon_of[tag]) for tag in sorted(lexicon_of) if primary(tag) in candidates]
    if output_format == "json":
        print(json.dumps(rows, ensure_ascii=False, indent=1))
        return
    cells = [(x["lang"], x["name"], x["quality"], f"{x['words']:,}", ", ".join(x["scripts"])) for x in rows]
    print(*columns([("Tag", "Language", "Quality", "Words", "Scripts"), *cells], "<<<><"), sep="\n")


def _describe(tag: str, lexicon: Lexicon) -> dict[str, Any]:
    language = next(language for language in lexicon.languages if language.tag == tag)
    return {
        "lang": tag,
        "name": facts_of(tag).name,
        "quality": quality_of(language),
        "words": language.words,
        "scripts": [table.script for table in lexicon.tables if tag in table.tags],
    }
