"""Windows cannot replace or delete a file that is open, and names files in its own way."""

import json
import shutil
import socket

import pytest

from tests.day import CASES
from tests.windows.files import GARBAGE, NAMES, entry_list, fill_with_garbage, values_in, zero_a_page
from tests.windows.wine import LaptopAtPrompt, WindowsLaptop, windows_path

pytestmark = pytest.mark.windows


@pytest.fixture(scope="module")
def prompt(tmp_path_factory, download, first_round):
    folder = shutil.copytree(first_round.folder, tmp_path_factory.mktemp("prompt") / "Données d’Éloïse")
    with LaptopAtPrompt(folder, download) as laptop:
        yield laptop


def test_the_commands_take_paths_and_names_with_spaces_and_accents(prompt):
    (prompt.folder / "liste d’été.xlsx").write_bytes(entry_list())
    results = "ronde;joueur 1;score;joueur 2;score\r\n1;{};310;{};250\r\n1;{};200;{};220\r\n".format(*NAMES)
    (prompt.folder / "ronde n° 1.csv").write_text(results, encoding="utf-8-sig")

    prompt.run("create", "fete", "--name", "Fête du jeu")
    prompt.run("import_players", "fete", "liste d’été.xlsx")
    prompt.run("import_results", "fete", windows_path(prompt.folder / "ronde n° 1.csv"))
    prompt.run("pair", "fete", "--publish")
    assert [row["player"] for row in prompt.table("fete", "standings")] == [NAMES[n] for n in (0, 3, 2, 1)]
    prompt.run("export", "fete", "--output", "résultats finaux.xlsx")
    assert values_in((prompt.folder / "résultats finaux.xlsx").read_bytes()) >= {*NAMES, 310}


def test_the_commands_back_up_restore_and_refuse_a_file_that_is_no_database(prompt):
    prompt.run("backup", "copie d’été")
    prompt.run("create", "later")
    (prompt.folder / "letter.doc").write_bytes(GARBAGE)
    assert "not a backup" in prompt.refusal("restore", "letter.doc", "--overwrite")
    assert list((prompt.folder / "scratch").iterdir()) == []
    prompt.run("restore", "copie d’été", "--overwrite")
    assert "no tournament" in prompt.refusal("export", "later", "players")
    assert len(prompt.table("open", "pairings")) == 4


@pytest.mark.parametrize("damage", [zero_a_page, fill_with_garbage])
def test_the_command_restores_over_a_damaged_database(prompt, damage):
    damage(prompt.folder / "jarnac.sqlite3")
    prompt.run("restore", "copy", "--overwrite")
    set_aside = list(prompt.folder.glob("jarnac.sqlite3.damaged-*"))
    assert set_aside
    assert len(prompt.table("open", "pairings")) == 4
    for file in set_aside:
        file.unlink()


def test_a_taken_port_is_told_in_words(prompt):
    with socket.create_server(("127.0.0.1", prompt.port)):
        refusal = prompt.refusal("serve", "--host", "127.0.0.1", "--port", prompt.port, "--no-browser")
    assert f"Port {prompt.port} is taken" in refusal


def test_jarnac_exe_takes_and_prints_accents(tmp_path, download):
    laptop = WindowsLaptop(tmp_path, download)
    shutil.copy(CASES / "sheets" / "002-legal.txt", tmp_path / "feuille é.txt")
    checked = json.loads(laptop.run("recheck", "feuille é.txt", "--json"))
    assert (checked["file"], checked["verdict"]) == ("feuille é.txt", "valid")


def test_the_window_for_commands_knows_jarnac(tmp_path, download):
    script = download / "outils - tools" / "Commandes - Commands.cmd"
    assert "install_photo_model" in WindowsLaptop(tmp_path, download).wine(script, typed="exit\r\n").stdout


def test_a_command_expands_the_wildcards_that_the_prompt_does_not(prompt):
    for name in ("002-legal.txt", "003-legal.txt"):
        shutil.copy(CASES / "sheets" / name, prompt.folder)
    assert len(prompt.run("recheck", "*-legal.txt", "--json").splitlines()) == 2
