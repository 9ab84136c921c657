"""The settings file: the detector's options, the user's rules and the choices for speech."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from shiftdetect.detection.options import DEFAULT_SENSITIVITY, Rule, Unit
from shiftdetect.detector import Detector
from shiftdetect.narration import NotePlace

DEFAULT_PATH = Path("shiftdetect.toml")


@dataclass(frozen=True, slots=True)
class Settings:
    """The keys of the file; see docs/settings.md."""

    path: Path = DEFAULT_PATH
    languages: tuple[str, ...] | None = None
    major: str | None = None
    sensitivity: float = DEFAULT_SENSITIVITY
    names: bool = False
    unit: Unit = "word"
    lexicons: tuple[Path, ...] = ()
    rules: tuple[Rule, ...] = ()
    dialect: str | None = None
    locales: Mapping[str, str] = field(default_factory=dict)
    notes: NotePlace | None = None
    ruby: bool = False
    keep_all: bool = False
    engine: str | None = None
    rate: float | None = None
    voices: Mapping[str, str] = field(default_factory=dict)
    engines: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # each one's table, by its name

    def __getattr__(self, key: str) -> Mapping[str, str]:
        """An engine's table is an attribute too, like every other key of the file."""
        from shiftdetect.speech.engines import ENGINES

        if key not in ENGINES:
            raise AttributeError(f"Settings has no attribute {key!r}")
        return self.engines.get(key, {})

    def overridden(self, **changes: Any) -> "Settings":
        """A copy with each change that is not None."""
        return replace(self, **{name: value for name, value in changes.items() if value is not None})

    def detector(self) -> Detector:
        return Detector(
            self.languages,
            self.major,
            sensitivity=self.sensitivity,
            names=self.names,
            unit=self.unit,
            rules=self.rules,
            lexicons=self.lexicons,
        )


def load_settings(
    path: str | os.PathLike[str] | None = None, *, missing_ok: bool = False, **overrides: Any
) -> Settings:
    """Read a settings file; with no path, ./shiftdetect.toml if it is there.

    Overrides that are not None win over the file's values, but `lexicons` are added to the file's.
    """
    file = DEFAULT_PATH if path is None else Path(path)
    if (missing_ok or path is None) and not file.exists():
        return Settings(file).overridden(**overrides)
    from shiftdetect.settings import parsing

    values = parsing.parse_values(parsing.read_text(file), file)
    lexicons = (*values.get("lexicons", ()), *(overrides.pop("lexicons", None) or ()))
    kept = {key: value for key, value in values.items() if overrides.get(key) is None}
    parsing.check_languages(kept, lexicons, file)
    return Settings(file, **kept).overridden(lexicons=lexicons, **overrides)
