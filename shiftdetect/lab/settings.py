"""The kinds of setting that methods have, and how a user's words become their values."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

from shiftdetect.errors import ShiftdetectError


class Between(NamedTuple):
    least: float
    most: float


Grid = Mapping[str, Sequence[Any]]
NgramUnit = Literal["characters", "within-words", "words"]
NgramLength = Annotated[int, Between(1, 9)]
Count = Annotated[int, Between(1, 10_000_000)]
Dimensions = Annotated[int, Between(1, 10_000)]
Positive = Annotated[float, Between(1e-9, 1e9)]

_SWITCHES = {"true": True, "false": False}


def kinds_of_settings(method: type) -> dict[str, Any]:
    hints = get_type_hints(method, include_extras=True)
    return {field.name: hints[field.name] for field in fields(method) if field.init}


def checked(name: str, value: object, kind: Any) -> Any:
    """The value of a setting, which may be given as text."""
    word = str(value).lower()
    if get_origin(kind) is Annotated:
        number_type, (least, most) = get_args(kind)
        wanted = f"a {'whole ' * (number_type is int)}number from {least:,} to {most:,}"
        try:
            if least <= number_type(word) <= most:
                return number_type(word)
        except ValueError:
            pass
    else:
        choices = _SWITCHES if kind is bool else {choice: choice for choice in get_args(kind)}
        wanted = f"one of {', '.join(choices)}"
        if word in choices:
            return choices[word]
    raise ShiftdetectError(f"{name} must be {wanted}, not {value!r}")
