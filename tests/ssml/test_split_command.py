import json

from lxml import etree

TEXT = "We waited all night at the station for the last train to come in. " * 200


def words(documents):
    return [word for x in documents for word in "".join(etree.fromstring(x.encode()).itertext()).split()]


def test_json_lines(cli):
    rows = [
        json.loads(x)
        for x in cli("annotate", "--split", "--dialect", "polly", stdin=TEXT).stdout.splitlines()
    ]
    assert [(row["number"], row["lang"]) for row in rows] == [(number, "en") for number in range(1, 6)]
    assert words(row["ssml"] for row in rows) == TEXT.split()


def test_numbered_files_leave_none_from_a_longer_text(cli, tmp_path):
    for text, count in ((TEXT, 3), (TEXT[:6600], 2)):
        cli("annotate", "--split", "--dialect", "google", "-o", "book.ssml", stdin=text)
        files = sorted(tmp_path.glob("[!.]*"))
        assert [file.name for file in files] == [f"book-{number:04}.ssml" for number in range(1, count + 1)]
        assert words(file.read_text("utf-8") for file in files) == text.split()


def test_a_locale_flag_wins_over_the_settings(cli, tmp_path):
    (tmp_path / "shiftdetect.toml").write_text('dialect = "ssml11"\n[locales]\nen = "en-AU"\n')
    assert 'version="1.1"' in (ssml := cli("annotate", stdin=TEXT).stdout)
    assert 'xml:lang="en-AU"' in ssml
    assert 'xml:lang="en-GB"' in cli("annotate", "--locale", "en=en-GB", stdin=TEXT).stdout
    assert "--locale takes" in cli("annotate", "--locale", "en-GB", stdin=TEXT).stderr
