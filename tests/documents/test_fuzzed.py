"""What fuzz.py has found, cut down. `kit.tag` checks that the text is kept and a second pass adds nothing."""

import pytest

from shiftdetect import Detector, Rule

DETECTOR = Detector(["en", "fr", "ru"], rules=[Rule("oui", "fr")])


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("<html lang=en><p>Yes oui<?unfinished", "Yes oui"),
        ("<html lang=en><table>Yes oui <i>and</i> so on", "Yes oui and so on"),
        ("<html lang=de><p>Yes, oui да oui да oui and so it goes on, oui да", None),
        ("<p>ᚠᚢᚦᚨᚱᚲ ᚷᚹᚺᚾᛁᛃ ᛇᛈᛉᛊᛏᛒ ᛖᛗᛚᛜᛞᛟ ᚠᚢᚦᚨᚱᚲ oui", None),
    ],
    ids=["unfinished instruction", "text in no cell", "too mixed to refute its root", "no major language"],
)
def test_findings(kit, page, text):
    tagged, _ = kit.tag("a.html", page, DETECTOR)
    assert kit.read("b.html", tagged).text == (text or page.rpartition("<p>")[2])
