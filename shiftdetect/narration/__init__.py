"""From an annotation to what is said, and by whom. SSML and speech both start from it."""

from typing import Literal

NotePlace = Literal["skip", "paragraph", "end"]
