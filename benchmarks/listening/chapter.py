"""Whisper transcribes a finished audio file, and the differences from its text are listed.

python -m benchmarks.listening.chapter TEXT AUDIO WORK
"""

import argparse
from pathlib import Path

from faster_whisper import decode_audio
from rapidfuzz.distance import Levenshtein

from benchmarks.listening.listener import Listener
from benchmarks.listening.sentences import letters_only


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name in ("text", "audio", "work"):
        parser.add_argument(name, type=Path)
    arguments = parser.parse_args()
    transcript = Listener(arguments.work).hear_long(decode_audio(str(arguments.audio)), "en")
    written, heard = (
        [word for word in map(letters_only, text.replace("—", " ").replace("-", " ").split()) if word]
        for text in (arguments.text.read_text("utf-8"), transcript)
    )
    for change in Levenshtein.opcodes(written, heard):
        if change.tag != "equal":
            context = written[max(change.src_start - 2, 0) : change.src_start]
            said, taken = (
                written[change.src_start : change.src_end],
                heard[change.dest_start : change.dest_end],
            )
            print(*context, "[", *said, "->", *taken, "]")
    wrong = Levenshtein.distance("".join(written), "".join(heard)) / len("".join(written))
    print(f"{len(written):,} words; {wrong:.1%} of the letters misheard")


if __name__ == "__main__":
    main()
