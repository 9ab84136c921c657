"""The zip archive of a book or document. It is never unpacked to disk, so no name in it can lead outside."""

import io
import posixpath
import re
import shutil
import struct
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import dataclass
from tempfile import SpooledTemporaryFile
from typing import IO, BinaryIO
from urllib.parse import unquote

from shiftdetect.errors import ShiftdetectError, naming
from shiftdetect.formats import limits
from shiftdetect.formats.markup.tree import Tree
from shiftdetect.formats.markup.xml_parser import check_entities, parse_xml
from shiftdetect.text.decoding import Encoding, decode

_ENCRYPTED, _UTF8_NAME = 1, 0x800
_CHUNK = 1 << 20
_IN_MEMORY = 64 << 20
_MARKUP = (".xhtml", ".html", ".htm", ".xht", ".xml", ".opf", ".ncx", ".rels", ".fb2")
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    NotImplementedError,
    ValueError,
    OverflowError,
    struct.error,
)


@dataclass(slots=True)
class _Tally:
    """How much of the limits a document has used."""

    size: int = 0
    tags: int = 0
    entities: int = 0

    def add_size(self, size: int) -> None:
        self.size += size
        limits.check_size(self.size, limits.TEXT_BYTES, "has markup")

    def add_tags(self, data: bytes) -> None:
        self.tags += data.count(b"<")
        limits.check_count(self.tags, limits.TAGS, "tags")


class Archive:
    def __init__(self, data: bytes, encoding: str | None) -> None:
        self._encoding = encoding
        self._tally = _Tally()
        with _undamaged():
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        members = self._zip.infolist()
        limits.check_count(len(members), limits.ARCHIVE_MEMBERS, "files")
        limits.check_size(sum(member.file_size for member in members), limits.ARCHIVE_BYTES, "unpacks to")
        for member in members:
            if member.flag_bits & _ENCRYPTED:
                raise ShiftdetectError("is protected by a password")
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ShiftdetectError("is packed by a method that documents may not use")
        self._members = {_true_name(member): member for member in members}
        self._by_loose_name = {_loose(name): name for name in self._members}
        self.check_ahead([name for name in self._members if name.lower().endswith(_MARKUP)])

    @property
    def names(self) -> list[str]:
        return list(self._members)

    def inner(self, data: bytes) -> "Archive":
        """An archive that was a member of this one. The two share their limits."""
        archive = Archive(data, None)
        archive._tally = self._tally
        return archive

    def check_ahead(self, names: list[str]) -> None:
        """Counting is a hundred times faster than parsing, so a book past a limit is refused at once."""
        ahead, members = _Tally(), [self._members[name] for name in names]
        ahead.add_size(sum(member.file_size for member in members))
        for member in members if ahead.size > limits.TAGS else ():
            for chunk in self._chunks(member):
                ahead.add_tags(chunk)

    def find(self, reference: str, base: str = "") -> str | None:
        """The member that a reference in the member `base` leads to."""
        address = reference.partition("#")[0]
        for path in (unquote(address), reference):
            name = posixpath.normpath(posixpath.join(posixpath.dirname(base), path)).lstrip("/")
            if found := name if name in self._members else self._by_loose_name.get(_loose(name)):
                return found
        return None

    def require(self, reference: str, base: str = "") -> str:
        if found := self.find(reference, base):
            return found
        path = posixpath.normpath(posixpath.join(posixpath.dirname(base), unquote(reference)))
        if path.startswith("../") or re.match(r"\w+:", reference):
            raise ShiftdetectError(f"points outside the archive, to {reference[:200]!r}")
        raise ShiftdetectError(f"is damaged or of another format: {path[:200]!r} is missing")

    def read(self, name: str) -> bytes:
        member = self._members[name]
        self._tally.add_size(member.file_size)
        with _undamaged(), self._zip.open(member) as stream:
            # Asked for a size, zipfile inflates no more than that, whatever the data holds.
            return stream.read(member.file_size + 1)

    def text(self, name: str) -> tuple[str, Encoding]:
        data = self.read(name)
        self._tally.add_tags(data)
        # The package's own files are Unicode, even where its chapters are not.
        chosen = None if name.endswith((".xml", ".opf", ".rels")) else self._encoding
        with naming(name):
            # With one name for all members, a guess is reported once.
            text, encoding = decode(data, chosen, is_markup=True, name="a file in the archive")
        if "<!ENTITY" in text:
            self._tally.entities = check_entities(text.encode("utf-8", "replace"), self._tally.entities)
        return text, encoding

    def xml(self, name: str) -> Tree:
        text, encoding = self.text(name)
        with naming(name):
            return parse_xml(text, encoding)

    def write(self, target: BinaryIO, changed: Mapping[str, bytes]) -> None:
        """Every member in its order, with its date, attributes and kind of compression."""
        # Where it cannot go back, as in a pipe, zipfile adds data descriptors, which `mimetype` may not have.
        with SpooledTemporaryFile(_IN_MEMORY) as packed:
            self._pack(packed, changed)
            packed.seek(0)
            shutil.copyfileobj(packed, target)

    def _pack(self, target: IO[bytes], changed: Mapping[str, bytes]) -> None:
        new = {id(self._members[name]): data for name, data in changed.items()}
        with zipfile.ZipFile(target, "w") as output:
            output.comment = self._zip.comment
            for member in self._zip.infolist():
                entry = copy(member)
                entry.filename = _true_name(member)
                with output.open(entry, "w") as stream:
                    stream.writelines([new[id(member)]] if id(member) in new else self._chunks(member))
                entry.external_attr = member.external_attr

    def _chunks(self, member: zipfile.ZipInfo) -> Iterator[bytes]:
        with _undamaged(), self._zip.open(member) as stream:
            while chunk := stream.read(_CHUNK):
                yield chunk


def _true_name(member: zipfile.ZipInfo) -> str:
    """Many zip programs write UTF-8 names and do not say so."""
    if not member.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename


def _loose(name: str) -> str:
    """Books made on Windows and macOS get away with the wrong slashes, capitals and form of accents."""
    return unicodedata.normalize("NFC", name.replace("\\", "/")).casefold()


@contextmanager
def _undamaged() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise ShiftdetectError(
            f"is damaged, or not a zip archive ({str(error)[:200] or 'it ends early'})"
        ) from None
