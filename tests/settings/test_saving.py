import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shiftdetect import Rule, ShiftdetectError
from shiftdetect.settings import load_settings
from shiftdetect.settings.saving import save_rules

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
    change = save_rules(path, [Rule("pain", "fr", "le")])
    saved = path.read_bytes().decode()
    assert saved.startswith(text)
    assert saved.count("\r\n") in (0, saved.count("\n"))
    assert load_settings(path).rules == (Rule("ad hoc"), Rule("pain", "fr", "le"))
    change.undo()
    assert path.read_bytes().decode() == text


def test_a_rule_joins_an_inline_list(tmp_path):
    path = tmp_path / "s.toml"
    path.write_text('rules = [\n  { phrase = "chef", never = true },  # ours\n]\n# after\nnames = true\n')
    save_rules(path, [Rule("pain", "fr")])
    assert load_settings(path).rules == (Rule("chef"), Rule("pain", "fr"))
    assert "# ours" in path.read_text() and "# after" in path.read_text()


def test_a_broken_file_is_left_alone(tmp_path):
    path = tmp_path / "s.toml"
    path.write_text("names = ")
    with pytest.raises(ShiftdetectError, match="not valid TOML"):
        save_rules(path, [Rule("pain", "fr")])
    assert path.read_text() == "names = "


def test_undo_spares_a_later_edit(tmp_path):
    path = tmp_path / "s.toml"
    change = save_rules(path, [Rule("pain", "fr")])
    path.write_text(path.read_text() + "# mine\n")
    change.undo()
    assert path.read_text() == "# mine\n"


def test_undo_does_not_guess_at_a_rule_that_was_rewritten(tmp_path):
    path = tmp_path / "s.toml"
    change = save_rules(path, [Rule("pain", "fr")])
    path.write_text(edited := path.read_text().replace('"fr"', '"fr"  # bread'))
    with pytest.raises(ShiftdetectError, match="edited since"):
        change.undo()
    assert path.read_text() == edited


# The first one's lines open the second's.
ALIKE = [Rule("pain", "fr"), Rule("pain", "fr", "le"), Rule("pain"), Rule("chic", say="sheek")]
STARTS = ["", COMMENTED + "\n", "\ufeffnames = true\r\n", '\ufeffrules = [{ phrase = "a", never = true }]\n']


@given(st.sampled_from(STARTS), st.lists(st.sampled_from(ALIKE), min_size=1, max_size=4), st.randoms())
@settings(max_examples=40)
def test_rules_come_out_in_any_order(start, rules, random):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "s.toml")
        path.write_bytes(start.encode())
        own = load_settings(path).rules
        changes = [save_rules(path, [rule]) for rule in rules]
        random.shuffle(changes)
        while changes:
            changes.pop().undo()
            assert Counter(load_settings(path).rules) == Counter([*own, *(x.rules[0] for x in changes)])
        assert path.read_bytes().decode() == start


SAVER = """
import sys
from pathlib import Path
from shiftdetect import Rule
from shiftdetect.settings.saving import save_rules
print(flush=True)
input()
for number in range(30):
    change = save_rules(Path(sys.argv[1]), [Rule(f"{sys.argv[1]} {number}")])
    if number % 3 == 0:
        change.undo()
"""


def test_two_programs_that_share_a_file_keep_each_others_rules(tmp_path):
    (tmp_path / "link").symlink_to("real")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": tmp_path, "bufsize": 0}
    with (
        subprocess.Popen([sys.executable, "-c", SAVER, "real"], **pipes) as one,
        subprocess.Popen([sys.executable, "-c", SAVER, "link"], **pipes) as other,
    ):
        for saver in (one, other):
            saver.stdout.readline()
        for saver in (one, other):
            saver.stdin.write(b"\n")
    kept = [f"{name} {number}" for name in ("real", "link") for number in range(30) if number % 3]
    assert sorted(rule.phrase for rule in load_settings(tmp_path / "real").rules) == sorted(kept)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["link", "real"]


def test_the_lock_of_a_killed_review_is_broken(tmp_path):
    holder = "import filelock, os; lock = filelock.SoftFileLock('.s.toml.lock'); lock.acquire(); os._exit(0)"
    subprocess.run([sys.executable, "-c", holder], cwd=tmp_path, check=True)
    assert (tmp_path / ".s.toml.lock").exists()
    save_rules(tmp_path / "s.toml", [Rule("pain")])
    assert load_settings(tmp_path / "s.toml").rules == (Rule("pain"),)


PRINTABLE = st.text(st.characters(exclude_categories=["Cc", "Cs"]))


@given(PRINTABLE, PRINTABLE, st.sampled_from([None, "fr"]))
def test_any_rule_reads_back(phrase, before, lang):
    rule = Rule(f"{phrase}a", lang, before, "\"'\\")
    with tempfile.TemporaryDirectory() as folder:
        save_rules(Path(folder, "s.toml"), [rule])
        assert load_settings(Path(folder, "s.toml")).rules == (rule,)
