import random

import pytest


def _invented(size, seed):
    """Text in a made-up language, with a few common words and many rare ones."""
    grammar, chance = random.Random(0), random.Random(seed)
    syllables = [
        a + b for a in ("kv", "zh", "tl", "m", "r", "q", "dz", "n") for b in ("aa", "u", "ix", "oq", "e")
    ]
    words = ["".join(grammar.choices(syllables, k=1 + min(rank // 12, 1 + rank % 3))) for rank in range(8000)]
    drawn = chance.choices(words, [1 / (rank + 2) for rank in range(len(words))], k=size // 7)
    return "".join(" ".join(drawn[n : n + 9]).capitalize() + ".\n" for n in range(0, len(drawn), 9))


@pytest.fixture(scope="session")
def invented():
    return _invented


@pytest.fixture
def folder(tmp_path):
    """`folder({"fr.txt": "..."})` writes the files and gives their folder."""

    def write(files, name="data"):
        for path, content in files.items():
            file = tmp_path / name / path
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write
