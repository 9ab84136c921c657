"""Fetches source packages by name into a cache folder, and opens the files inside them."""

import hashlib
import io
import subprocess
import sys
import tarfile
import zipfile
from fnmatch import fnmatch
from pathlib import Path

from lexicons.recipe.repositories import Clones


class Packages:
    def __init__(self, cache: Path) -> None:
        cache.mkdir(parents=True, exist_ok=True)
        self._cache, self.clones = cache, Clones(cache / "repositories")
        self._used: set[Path] = set()

    def debian(self, name: str, pattern: str) -> dict[str, bytes]:
        package = self._fetch(f"{name}_*.deb", ["apt-get", "download", name])
        unpacked = subprocess.run(["dpkg-deb", "--fsys-tarfile", package], check=True, capture_output=True)
        return members(unpacked.stdout, pattern)

    def pypi(self, name: str, version: str, pattern: str) -> dict[str, bytes]:
        # Only data is read, so the Python version that a wheel asks for does not matter.
        command = [sys.executable, "-m", "pip", "download", "--no-deps", "--ignore-requires-python"]
        package = self._fetch(f"{name.replace('-', '?')}-{version}*", [*command, f"{name}=={version}"])
        return members(package.read_bytes(), pattern)

    def npm(self, name: str, version: str, pattern: str) -> dict[str, bytes]:
        package = self._fetch(f"{name}-{version}.tgz", ["npm", "pack", f"{name}@{version}"])
        return members(package.read_bytes(), pattern)

    def checksums(self) -> dict[str, str]:
        """The SHA-256 of each package that was read, by its versioned file name."""
        return {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in sorted(self._used)}

    def _fetch(self, file_pattern: str, command: list[str]) -> Path:
        if not any(self._cache.glob(file_pattern)):
            subprocess.run(command, cwd=self._cache, check=True)
        package = max(self._cache.glob(file_pattern))
        self._used.add(package)
        return package


def members(archive: bytes, pattern: str) -> dict[str, bytes]:
    """The files of a zip or tar archive whose paths match."""
    if archive.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(archive)) as zipped:
            return {name: zipped.read(name) for name in zipped.namelist() if fnmatch(name, pattern)}
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        matching = (member for member in tar if member.isfile() and fnmatch(member.name, pattern))
        return {member.name: file.read() for member in matching if (file := tar.extractfile(member))}
