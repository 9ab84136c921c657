import os
import shutil
import subprocess

import lxml.html
import pytest

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = """--disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync"""


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
def test_chromium_shows_the_marks_and_takes_markup_as_text(cli, tmp_path, samples):
    markup = "<b>bold</b> </article><script>document.title = 'changed'</script> &amp;"
    text = (samples / "en.txt").read_text("utf-8") + markup
    cli("annotate", "--from", "text", "-o", "page.html", stdin=text)
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    options = [
        "--headless",
        *QUIET.split(),
        *as_root,
        f"--user-data-dir={tmp_path / 'profile'}",
        "--dump-dom",
    ]
    shown = subprocess.run(
        [CHROMIUM, *options, (tmp_path / "page.html").as_uri()], check=True, capture_output=True, timeout=120
    )
    root = lxml.html.document_fromstring(shown.stdout.decode())
    assert root.xpath("//article")[0].text_content().split() == text.split()
    assert {"fr", "de", "ru"} <= set(root.xpath("//article//mark/@lang"))
    assert not root.xpath("//script | //b | //@src | //link")
