"""Reads files from public git repositories at pinned commits."""

import subprocess
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

CACHE = Path.home() / ".cache/shiftdetect-sources"
GITHUB = "https://github.com"


@dataclass(frozen=True)
class Repository:
    name: str  # owner/name
    commit: str


class Clones:
    """A folder that holds each repository as owner/name. One that it lacks is fetched from `origin`."""

    def __init__(self, folder: Path, origin: str = GITHUB) -> None:
        self._folder, self._origin = folder, origin

    def files(self, repository: Repository, *patterns: str) -> dict[str, bytes]:
        clone, commit = self._folder / repository.name, repository.commit
        if not clone.exists():
            subprocess.run(["git", "init", "--quiet", "--bare", clone], check=True)
        if subprocess.run(["git", "-C", clone, "cat-file", "-e", commit], capture_output=True).returncode:
            _git(clone, "fetch", "--quiet", "--depth=1", f"{self._origin}/{repository.name}", commit)
        paths = _git(clone, "ls-tree", "-r", "-z", "--name-only", commit).decode().split("\0")
        wanted = [path for path in paths if any(fnmatchcase(path, pattern) for pattern in patterns)]
        return {path: _git(clone, "cat-file", "blob", f"{commit}:{path}") for path in wanted}


def _git(clone: Path, *arguments: str) -> bytes:
    return subprocess.run(["git", "-C", clone, *arguments], check=True, stdout=subprocess.PIPE).stdout
