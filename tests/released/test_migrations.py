"""An old database must upgrade in the same way whatever is later changed in the product."""

import ast
import hashlib
import re

import pytest

from jarnac_site.storage.database_format import own_apps
from tests.laptop import ROOT

# The start of each file's SHA-256, under the release that brought it.
RELEASED = {
    1: {
        "games/0001_initial": "ea7d788cb3d27108",
        "tournaments/0001_initial": "ca745d68801ad0f0",
    },
    2: {
        "games/0002_rulings_follow_the_facts": "3b50ada448902625",
        "seasons/0001_initial": "dc93fe26c34a2521",
        "tournaments/0002_open_matters": "f60eac8f4dc68310",
        "tournaments/0003_latecomers_and_rechecks": "5530f6ee17768d2c",
        "tournaments/0004_revision_per_tournament": "4bd5a8db2b11b1e0",
        "tournaments/0005_people": "ddd2384745ce3d97",
        "tournaments/0006_entry_desk": "0015a9289e9f2cbc",
        "tournaments/0007_people_from_players": "afada69788725696",
        "tournaments/0008_players_are_gone": "40cb2799393e328e",
        "tournaments/0009_free_play": "433ecaa6d2a77d7a",
        "tournaments/0010_lasting_ids": "025874b72ccda1fb",
        "tournaments/0011_photos": "34113e84dd8ce403",
        "tournaments/0012_finish": "3e3ddb40b5b09ea6",
        "tournaments/0013_live_games": "cb3b0809be05ead3",
        "tournaments/0014_times_of_the_finals": "86263711dbb649ca",
        "tournaments/_names_of_release_2": "5d2a1216db5c5d41",
    },
}
FILES = sorted(ROOT.glob("*/migrations/*.py"))


def name_of(path):
    return f"{path.parent.parent.name}/{path.stem}"


@pytest.mark.parametrize("release", RELEASED)
def test_a_released_migration_is_never_edited(release):
    sources = {name_of(path): path.read_text(encoding="utf-8") for path in FILES}
    digests = {name: hashlib.sha256(sources[name].encode()).hexdigest()[:16] for name in RELEASED[release]}
    assert digests == RELEASED[release]


def test_a_migration_takes_nothing_from_the_product_but_the_defaults_and_choices_of_fields():
    """Django stores those by their names, and compares them with the models' own."""
    packages = {app.name for app in own_apps()}
    for path in FILES:
        nodes, imported = list(ast.walk(ast.parse(path.read_text(encoding="utf-8")))), set()
        for node in nodes:
            for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
                module = getattr(node, "module", alias.name)
                if module.partition(".")[0] in packages:
                    assert re.match(r"\w+\.models\b", module), path
                    imported.add(alias.asname or alias.name.partition(".")[0])
        options = (one for one in nodes if isinstance(one, ast.keyword) and one.arg in ("default", "choices"))
        allowed = {node for one in options for node in ast.walk(one)}
        used = {node for node in nodes if isinstance(node, ast.Name) and node.id in imported}
        assert used <= allowed, path
