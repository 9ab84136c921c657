"""Who may use the server, and how much of it. docs/server.md states these figures."""

from dataclasses import dataclass
from ipaddress import ip_address
from typing import Literal

TextFormat = Literal["text", "markdown", "html", "ssml", "srt", "vtt"]

BODY_BYTES = 1 << 20  # a long novel, which takes a second; markup at its densest takes three
SPOKEN_CHARACTERS = 20_000  # five times OpenAI's limit: some 20 minutes of speech
PAUSE_SECONDS = 600  # all the breaks that SSML asks for
# The most sound in one chunk. A break of minutes would otherwise hold up the others, and be kept whole.
# Much less, and another's turn with a neural engine would leave a gap within a sentence.
CHUNK_SECONDS = 5
MOST_RULES = 1000
# Every rule may match at every word. At this product that takes a few seconds.
RULES_TIMES_CHARACTERS = 1_000_000
BRIEF_CHARACTERS = 20_000  # or that product: a fiftieth of the longest work
REQUEST_SECONDS = 10  # for the head to arrive, and again for the body


@dataclass(frozen=True, slots=True)
class Policy:
    """key: what clients must send. Without one, only requests addressed to a loopback name are answered.

    origins: the web pages that may use the server; "*" is all.
    queue: the requests that may be in hand at once, for text and again for speech.
    timeout: the seconds that an answer may take to start, and then go without progress.
    """

    key: str | None = None
    origins: tuple[str, ...] = ()
    queue: int = 64
    timeout: float = 60


def is_loopback(host: str) -> bool:
    """By its spelling alone, since whoever owns any other name can point it at this machine."""
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False
