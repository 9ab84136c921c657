"""How much a document may hold. War and Peace is about 3 MB of text."""

from shiftdetect.errors import ShiftdetectError

MEGABYTE = 1_000_000
TEXT_BYTES = 250 * MEGABYTE  # one text file, or all the markup that is read from one archive
ARCHIVE_BYTES = 2000 * MEGABYTE  # packed or unpacked; narrated books hold hours of audio
ARCHIVE_MEMBERS = 50_000
TAGS = 5_000_000
MARKDOWN_MARKS = 1_000_000  # War and Peace, hard-wrapped, has about 70,000 lines
NESTING = 400
ENTITY_BYTES = 10 * MEGABYTE  # what a document's own XML entities add to it
PAGES = 20_000


def check_size(size: int, limit: int, what: str = "is") -> None:
    if size > limit:
        raise ShiftdetectError(f"{what} over the limit of {limit // MEGABYTE:,} MB")


def check_count(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise ShiftdetectError(f"is over the limit of {limit:,} {things}")
