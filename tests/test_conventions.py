"""The rules of CONTRIBUTING.md that no linter holds."""

import ast
import re
from collections import Counter

import pytest

from tests.laptop import ROOT
from tournaments.models import Tournament

SOURCE = [
    path
    for name in ("games", "jarnac_site", "publishing", "seasons", "tournaments")
    for path in (ROOT / name).rglob("*.py")
]
TEMPLATES = sorted((ROOT / "templates").rglob("*.html"))
NAMED_BY_DJANGO = {"Command", "Migration"}


def parsed(path):
    return ast.parse(path.read_text(encoding="utf-8"))


def test_no_two_classes_share_a_name():
    names = Counter(
        node.name for path in SOURCE for node in parsed(path).body if isinstance(node, ast.ClassDef)
    )
    assert {name for name, count in names.items() if count > 1} == NAMED_BY_DJANGO


def test_no_test_module_imports_another():
    imports = (node for path in (ROOT / "tests").rglob("*.py") for node in ast.walk(parsed(path)))
    modules = {node.module for node in imports if isinstance(node, ast.ImportFrom)}
    assert [
        name for name in modules if name.startswith("tests.") and ("test_" in name or "conftest" in name)
    ] == []


def test_each_format_says_whether_it_is_a_round_robin():
    cycles = {name: Tournament(format=name).cycles for name in Tournament.Format.values}
    assert cycles == {"swiss": 0, "round-robin": 1, "double-round-robin": 2, "free-play": 0}
    with pytest.raises(ValueError, match="ladder"):
        assert not Tournament(format="ladder").is_round_robin


def test_under_one_template_line_in_twenty_passes_120_characters():
    lines = [line for path in TEMPLATES for line in path.read_text(encoding="utf-8").splitlines()]
    assert sum(len(line) > 120 for line in lines) < len(lines) / 20


def test_no_link_is_glued_from_a_prefix():
    glued = r"""(?:href|action|hx-get|hx-post)="(?:/|{{ [\w.]+ }}[\w/])|(?:redirect|fetch)\(f?"/"""
    paths = [*TEMPLATES, *SOURCE, *(ROOT / "jarnac_site" / "static").rglob("*.js")]
    assert [path.name for path in paths if re.search(glued, path.read_text(encoding="utf-8"))] == []
