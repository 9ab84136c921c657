import re
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[1]
PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_python_examples_run(page):
    examples = re.findall(r"```python\n(.*?)```", (CHECKOUT / page).read_text("utf-8"), re.DOTALL)
    assert examples
    for example in examples:
        exec(example, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", x).lower().replace(" ", "-") for x in headings]


def test_the_languages_page_agrees_with_the_command(cli):
    rows = [re.split(r"  +", line) for line in cli("languages").stdout.splitlines()[1:]]
    page = (CHECKOUT / "docs/languages.md").read_text("utf-8")
    sections = {part.partition("\n")[0].lower(): " ".join(part.split()) for part in page.split("\n## ")}
    assert len(rows) > 100
    for tag, name, quality, *_ in rows:
        assert f"{name} `{tag}`" in sections[quality]
