"""Imports the modules that need libraries from an optional extra."""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from shiftdetect.errors import ShiftdetectError, the_extra

_EXTRA_OF = {"scipy": "lab", "sklearn": "lab", "matplotlib": "lab", "torch": "neural"}


def import_extra(module: str, purpose: str) -> ModuleType:
    """Import `shiftdetect.lab.<module>`, or say which extra `purpose` needs."""
    try:
        return import_module(f"shiftdetect.lab.{module}")
    except ModuleNotFoundError as error:
        library = (error.name or "").partition(".")[0]
        if library not in _EXTRA_OF:
            raise
        extra = _EXTRA_OF[library]
        raise ShiftdetectError(f"{purpose} needs {library}; install {the_extra(extra)}") from None


def has_torch() -> bool:
    return find_spec("torch") is not None
