import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shiftdetect import Rule, ShiftdetectError
from shiftdetect.settings import load_settings
from shiftdetect.settings.saving import save_rule

COMMENTED = """\
# House style
sensitivity   = 0.4   # cautious

[[rules]]
phrase = 'ad hoc'  # English by now
never = true

# The narrator's voices
[voices]
fr = "Amelie"
# the end"""


@pytest.mark.parametrize("text", [COMMENTED, "\ufeff" + COMMENTED.replace("\n", "\r\n")])
def test_what_the_user_wrote_stays_byte_for_byte(tmp_path, text):
    path = tmp_path / "s.toml"
    path.write_bytes(text.encode())
    change = save_rule(path, Rule("pain", "fr", "le"))
    saved = path.read_bytes().decode()
    assert saved.startswith(text)
    assert saved.count("\r\n") in (0, saved.count("\n"))
    assert load_settings(path).rules == (Rule("ad hoc"), Rule("pain", "fr", "le"))
    change.undo()
    assert path.read_bytes().decode() == text


def test_a_rule_joins_an_inline_list(tmp_path):
    path = tmp_path / "s.toml"
    path.write_text('rules = [\n  { phrase = "chef", never = true },  # ours\n]\n# after\nnames = true\n')
    save_rule(path, Rule("pain", "fr"))
    assert load_settings(path).rules == (Rule("chef"), Rule("pain", "fr"))
    assert "# ours" in path.read_text() and "# after" in path.read_text()


def test_a_broken_file_is_left_alone(tmp_path):
    path = tmp_path / "s.toml"
    path.write_text("names = ")
    with pytest.raises(ShiftdetectError, match="not valid TOML"):
        save_rule(path, Rule("pain", "fr"))
    assert path.read_text() == "names = "


def test_undo_spares_a_later_edit(tmp_path):
    path = tmp_path / "s.toml"
    change = save_rule(path, Rule("pain", "fr"))
    path.write_text(path.read_text() + "# mine\n")
    with pytest.raises(ShiftdetectError, match="edited since"):
        change.undo()
    assert path.read_text().endswith("# mine\n")


PRINTABLE = st.text(st.characters(exclude_categories=["Cc", "Cs"]))


@given(PRINTABLE, PRINTABLE, st.sampled_from([None, "fr"]))
def test_any_rule_reads_back(phrase, before, lang):
    rule = Rule(f"{phrase}a", lang, before, "\"'\\")
    with tempfile.TemporaryDirectory() as folder:
        save_rule(Path(folder, "s.toml"), rule)
        assert load_settings(Path(folder, "s.toml")).rules == (rule,)
