import re
import shlex

import polib
import pytest

from games.engine import Code, check_text
from jarnac_site.cli import COMMANDS
from jarnac_site.translations import CATALOGUE
from tests.day import command, exported
from tests.laptop import ROOT

PAGES = {path: path.read_text(encoding="utf-8") for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]}


def blocks(page, kind):
    found = re.findall(rf"```{kind} ?(.*)\n((?s:.*?))```", PAGES[ROOT / "docs" / page])
    assert found
    return found


def test_the_sample_sheets_are_valid():
    assert [check_text(sheet).verdict for _, sheet in blocks("rules.md", "sheet")] == ["valid", "valid"]


@pytest.mark.django_db(transaction=True)
def test_the_sample_commands_run_on_the_sample_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in [*blocks("spreadsheets.md", "csv"), ("sheet.txt", blocks("rules.md", "sheet")[0][1])]:
        (tmp_path / name).write_text(text, encoding="utf-8")
    for line in blocks("commands-and-api.md", "sh")[0][1].splitlines():
        command(*shlex.split(line)[1:])
    assert [row["spread"] for row in exported("open", "standings")] == ["50", "25", "-25", "-50"]


def test_every_command_and_finding_is_in_the_manual():
    assert [name for name in [*COMMANDS, *Code] if f"`{name}" not in "".join(PAGES.values())] == []


def test_every_link_leads_to_a_file():
    for path, text in PAGES.items():
        for target in re.findall(r'(?:\]\(|src=")(?!http)([^)#"]+)', text):
            assert (path.parent / target).exists(), (path.name, target)


@pytest.mark.parametrize(("language", "side"), [("en", "msgid"), ("fr", "msgstr")])
def test_the_guides_name_buttons_as_the_site_does(language, side):
    named = set(re.findall(r"\*\*(.+?)\*\*", PAGES[ROOT / "docs" / f"guide.{language}.md"]))
    assert named - {getattr(entry, side) for entry in polib.pofile(CATALOGUE)} == set()


@pytest.mark.parametrize("page", ["CONTRIBUTING.md", "docs/architecture.md", "docs/mechanisms.md"])
def test_the_pages_for_contributors_name_files_and_folders_that_exist(page):
    folders = (
        "games",
        "jarnac_site",
        "seasons",
        "tournaments",
        "templates",
        "tests",
        "scripts",
        "benchmarks",
    )
    paths = [*ROOT.glob("*"), *(path for name in folders for path in (ROOT / name).rglob("*"))]
    named = set(re.findall(r"`([\w/-]+(?:\.(?:py|html|js|css)|/))`", PAGES[ROOT / page])) - {"letters/"}
    assert len(named) > 10
    missing = [
        name for name in named if not any(path.as_posix().endswith("/" + name.rstrip("/")) for path in paths)
    ]
    assert missing == []
