"""Chooses an output file for each input, so that none overwrites another or an input."""

import os
import re
import sys
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path, PurePath

from shiftdetect.errors import ShiftdetectError
from shiftdetect.files import STANDARD, Inputs
from shiftdetect.formats.registry import FORMATS

# No command that converts a document writes these, unless it is told to put its markup under such a name.
_NEVER_WRITTEN = {"text", "toml"}.union(
    *(format.extensions for format in FORMATS.values() if format.name not in ("html", "ssml"))
)
_OWN_OPENING = re.compile(rb'(?:<\?xml[^>]*>\s*)?<speak|\{"|<!DOCTYPE html>')
_LONGEST_OPENING = 100
# espeak-ng puts the mark of stress on the vowel. People put it before the syllable.
_STRESSED_VOWEL = re.compile("[ˈˌ][aeiouyæɑɐɒɔəɚɛɜɪɨʊʉʌøœʏɯɤɵ]")


def is_folder(output: str) -> bool:
    return output.endswith(("/", os.sep)) or Path(output).is_dir()


def targets_in(folder: Path, sources: Sequence[Path], suffix: str) -> list[Path]:
    """one.txt gives one.ssml. Names that clash keep their folders, and then their extensions too."""
    if STANDARD in sources:
        raise ShiftdetectError("standard input has no name to give a file in a folder; use -o FILE for it")
    paths = [Path(os.path.abspath(source)) for source in sources]  # noqa: PTH100 (links keep their names)
    names = [path.stem for path in paths]
    for keeps_extension in (False, True):
        for clash in _clashes(names):
            for number, path in zip(clash, _told_apart([paths[number] for number in clash]), strict=True):
                names[number] = str(path if keeps_extension else path.with_suffix(""))
    for first, second, *_ in _clashes(names):
        raise ShiftdetectError(f"{sources[first]} and {sources[second]} would be written to the same file")
    return [folder / f"{name}{suffix}" for name in names]


def guard(
    sources: Sequence[Path | None],
    outputs: Sequence[Path | None],
    *,
    edits: bool = False,
    writes_phonemes: bool = False,
) -> Inputs:
    """Refuse outputs that would destroy a document. None or "-" is a standard stream.

    `edits` is for a command whose output is its input, changed: it may replace the source at the same index.
    """
    inputs = Inputs(sources)
    if edits:
        inputs.protect(out for source, out in zip(sources, outputs, strict=True) if not _is_same(source, out))
    else:
        inputs.protect(outputs)
    for output in outputs:
        if output is None or not os.path.isfile(output):  # noqa: PTH113 (Path.is_file raises for long names)
            continue
        is_renewed = edits or (writes_phonemes and _holds_phonemes(output))
        if not is_renewed and output.suffix[1:].lower() in _NEVER_WRITTEN:
            _refuse_prose(output)
        elif len(outputs) == 1:
            _refuse_wildcard(output, sources)
    return inputs


def _is_same(source: Path | None, output: Path | None) -> bool:
    if source is None or output is None or STANDARD in (source, output):
        return False
    return os.path.realpath(source) == os.path.realpath(output)


def _holds_phonemes(output: Path) -> bool:
    """Lines of `--format phonemes`, and nothing else: a single line of prose makes it a document."""
    with output.open(encoding="utf-8", errors="replace") as file:
        return all(_STRESSED_VOWEL.search(line) and not re.search("[A-Z\t=\ufffd]", line) for line in file)


def _refuse_prose(output: Path) -> None:
    with output.open("rb") as file:
        opening = file.read(_LONGEST_OPENING)
    if opening and not _OWN_OPENING.match(opening):
        raise ShiftdetectError(
            f"{output} is a document, and would be overwritten; delete it, or choose another -o"
        )


def _refuse_wildcard(output: Path, sources: Sequence[Path | None]) -> None:
    """A shell makes `-o a.html b.html` of `-o *.html`."""
    for option, (value, following) in zip(sys.argv, pairwise(map(Path, sys.argv[1:])), strict=False):
        is_sibling = following != output and (following.parent, following.suffix) == (
            output.parent,
            output.suffix,
        )
        if option in ("-o", "--output") and value == output and is_sibling and following in sources:
            raise ShiftdetectError(
                f"{output} would be overwritten, and may be an input that a wildcard put after -o; "
                "if you mean it, put -o last"
            )


def _told_apart(paths: Sequence[PurePath]) -> list[PurePath]:
    """Absolute paths without the folders that all share. A drive that differs becomes a folder."""
    parts = [(path.drive.strip("\\/:?.").replace(":", ""), *path.parts[1:]) for path in paths]
    shared = len(os.path.commonprefix([each[:-1] for each in parts]))  # noqa: RUF071 (these are tuples)
    return [type(path)(*each[shared:]) for path, each in zip(paths, parts, strict=True)]


def _clashes(names: Sequence[str]) -> list[list[int]]:
    """Many file systems ignore capitals."""
    keys = [name.casefold() for name in names]
    groups: dict[str, list[int]] = {key: [] for key, count in Counter(keys).items() if count > 1}
    for number, key in enumerate(keys):
        groups.get(key, []).append(number)
    return list(groups.values())
