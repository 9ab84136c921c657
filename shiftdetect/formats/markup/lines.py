"""Line numbers of places in a source."""


class Lines:
    """It counts from the place that it was last asked about, so asking in order takes one pass."""

    def __init__(self, source: bytes) -> None:
        self._source, self._position, self._line = source, 0, 1
        self._line_end = b"\n" if b"\n" in source else b"\r"

    def at(self, position: int) -> int:
        position = max(position, 0)
        self._line += self._source.count(self._line_end, self._position, position)
        self._line -= self._source.count(self._line_end, position, self._position)
        self._position = position
        return self._line
