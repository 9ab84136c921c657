"""Lines up plain-text tables."""

from collections.abc import Sequence


def columns(rows: Sequence[Sequence[str]], alignments: str) -> list[str]:
    """A line for each row. `alignments` holds "<" or ">" for each column. Wide letters count double."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(_padded, row, widths, alignments)).rstrip() for row in rows]


def _width(cell: str) -> int:
    if cell.isascii():
        return len(cell)
    from rich.cells import cell_len

    return cell_len(cell)


def _padded(cell: str, width: int, alignment: str) -> str:
    padding = " " * (width - _width(cell))
    return cell + padding if alignment == "<" else padding + cell
