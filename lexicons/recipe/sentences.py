"""Plain sentences in 200 languages, from FLORES through SIB-200, and who may use which of them."""

import csv
import io

from langcodes import standardize_tag

from lexicons.recipe.repositories import Clones, Repository
from shiftdetect.languages import primary

SIB = Repository("dadelani/sib-200", "593cea88519930f776c1a4a1980b6a35b39dca57")
# Its codes for the varieties that stand for a whole language here.
_VARIETIES = {
    "als": "sq", "azj": "az", "khk": "mn", "kmr": "ku", "lvs": "lv", "npi": "ne", "ory": "or", "pbt": "ps",
    "pes": "fa", "quy": "qu", "swh": "sw", "uzn": "uz", "ydd": "yi", "zsm": "ms",
}  # fmt: skip
# Its Cantonese is in Standard Chinese, and these two have no use here.
_LEFT_OUT = ("yue_Hant", "arb_Latn", "nqo_Nkoo")


def read_sentences(clones: Clones, part: str, source: Repository = SIB) -> dict[str, list[str]]:
    """`part` is "dev" or "test"."""
    found: dict[str, list[str]] = {}
    for path, content in clones.files(source, f"data/annotated/*/{part}.tsv").items():
        folder = path.split("/")[2]
        if not folder.startswith(_LEFT_OUT):
            code = folder.partition("_")[0]
            rows = csv.DictReader(io.StringIO(content.decode()), delimiter="\t")
            tag = _VARIETIES.get(code) or primary(standardize_tag(code))
            found.setdefault(tag, []).extend(row["text"] for row in rows)
    return found
