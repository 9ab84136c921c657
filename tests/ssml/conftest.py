import shutil
import subprocess

import pytest
from lxml import etree

from shiftdetect import Annotation, Run

SCHEMAS = {"1.0": "1.0/synthesis.xsd", "1.1": "1.1/ssmlv1p1-core.xsd"}


@pytest.fixture(scope="session")
def marked():
    """`marked(("Say ", "en"), ("merci", "fr"))` is an annotation that owes nothing to the detector."""

    def build(*pieces, major=None):
        runs, end = [], 0
        for text, lang in pieces:
            runs.append(Run(end, end := end + len(text), lang, 1.0))
        return Annotation("".join(text for text, _ in pieces), major or pieces[0][1], tuple(runs))

    return build


@pytest.fixture(scope="session")
def schemas(shared):
    return {key: etree.XMLSchema(file=str(shared / "ssml-schemas" / path)) for key, path in SCHEMAS.items()}


@pytest.fixture(scope="session")
def ipa():
    """espeak-ng's phonemes for a text, without white space."""
    if not shutil.which("espeak-ng"):
        pytest.skip("needs espeak-ng")

    def run(text, *options):
        command = ["espeak-ng", "-q", "--ipa", *options]
        done = subprocess.run(command, input=text.encode(), capture_output=True, check=True)
        return "".join(done.stdout.decode(errors="replace").split())

    return run
