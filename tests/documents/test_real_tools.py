"""Tagged files in the programs that will judge them."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from lxml import etree

PHRASE = "je ne sais pas pourquoi"
SSML = (
    '<speak version="1.0" xmlns="http://www.w3.org/2001/10/synthesis" xml:lang="en-US">'
    '<p><s><prosody rate="slow">'
    'We waited for a long time. He said: ich weiß <break time="1s"/> es wirklich</prosody> nicht mehr!</s> '
    "<s>And then we left.</s></p></speak>"
)


def tool(name):
    return shutil.which(name) or pytest.skip(f"needs {name}")


def run(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("version", [2, 3])
def test_epubcheck(kit, version):
    program = Path(tool("epubcheck")).resolve()
    # Debian's is a bare jar.
    command = (
        [tool("java"), "-XX:TieredStopAtLevel=1", "-jar", program] if program.suffix == ".jar" else [program]
    )
    body = (
        f"<h1>{PHRASE}</h1><p>{kit.english * 2} <i>{PHRASE}</i>. "
        "He said: je <b>ne sais</b> pas<br/>pourquoi.</p>"
        f"<ul><li>{PHRASE}</li></ul><table><tr><td>{PHRASE}</td></tr></table>"
    )
    body += (
        '<p lang="de" xml:lang="de">Nous vendons des livres et nous les envoyons dans le monde entier.</p>'
        '<p><abbr title="Une femme qui lit un livre dans le jardin">the reader</abbr></p>'
    )
    if version == 3:
        body += "<p>We met <time>2020-01-01</time> in <ruby>東京<rt>とうきょう</rt></ruby>です.</p>"
    members = kit.book(
        [body, f"<p>{kit.french}</p>"], version=version, lang="de", titles=[PHRASE, "The other"]
    )
    tagged, report = kit.tag("a.epub", kit.zip(members))
    assert len(report.passages) >= 6
    assert report.wrong_marks and any(passage.label for passage in report.passages)
    assert "0 fatals / 0 errors / 0 warnings" in run(*command, kit.save("tagged.epub", tagged))


def test_libreoffice_sees_the_languages(kit):
    paragraph = kit.run(f"{kit.english} He said: je ne sa", "<w:b/>") + kit.run(
        "is pas pourquoi. It means שלום לכולם to us."
    )
    tagged, _ = kit.tag("a.docx", kit.zip(kit.word([paragraph], lang="de-DE")))
    profile = f"-env:UserInstallation={(kit.folder / 'profile').as_uri()}"
    run(
        tool("soffice"),
        profile,
        "--headless",
        "--convert-to",
        "fodt",
        "--outdir",
        kit.folder,
        kit.save("b.docx", tagged),
    )
    root = etree.parse(kit.folder / "b.fodt").getroot()

    def text_in(attribute, lang):
        styles = root.xpath(
            f"//style:style[style:text-properties/@{attribute}='{lang}']/@style:name", namespaces=root.nsmap
        )
        spans = root.xpath("//text:span", namespaces=root.nsmap)
        return "".join(x.text for x in spans if x.get(f"{{{root.nsmap['text']}}}style-name") in styles)

    assert text_in("fo:language", "fr") == f"{PHRASE}."
    assert text_in("style:language-complex", "he") == "שלום לכולם"
    assert root.xpath(
        "//style:default-style[@style:family='paragraph']//@fo:language", namespaces=root.nsmap
    ) == ["en"]


def test_espeak_switches_and_comes_back(kit):
    tagged, _ = kit.tag("a.ssml", SSML)
    phonemes = re.sub(
        r"[ˈˌ\s]", "", run(tool("espeak-ng"), "-m", "-q", "--ipa", "-f", kit.save("b.ssml", tagged))
    )
    assert "nɪçt" in phonemes
    assert "ðɛn" in phonemes


def test_tagged_ssml_is_valid(kit, shared):
    path = shared / "ssml-schemas" / "1.0" / "synthesis.xsd"
    etree.XMLSchema(file=str(path)).assertValid(etree.fromstring(kit.tag("a.ssml", SSML)[0]))
