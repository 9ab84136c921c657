"""The one error type that shiftdetect raises on purpose."""


class ShiftdetectError(ValueError):
    """Bad input, settings or surroundings. The message is one line that a user can act on."""
