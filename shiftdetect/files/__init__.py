"""The guard on every output: none is left half written, and none takes the place of a user's file."""

from shiftdetect.files.inputs import Inputs
from shiftdetect.files.series import Series, make_folder
from shiftdetect.files.streams import STANDARD, is_stream
from shiftdetect.files.whole import locked, replacing, replacing_folder, writing

__all__ = [
    "STANDARD",
    "Inputs",
    "Series",
    "is_stream",
    "locked",
    "make_folder",
    "replacing",
    "replacing_folder",
    "writing",
]
