import shutil
import zipfile

import pytest

from tests.laptop import Laptop
from tests.windows.wine import WindowsLaptop, built, drive_c, usual_data_folder


@pytest.fixture(scope="session")
def download():
    with zipfile.ZipFile(built("*.zip")) as archive:
        archive.extractall(drive_c() / "Fête du jeu")
    return drive_c() / "Fête du jeu" / "Jarnac Festival"


@pytest.fixture(scope="session")
def first_round(tmp_path_factory):
    """Made outside Wine, where commands start sooner."""
    laptop = Laptop(tmp_path_factory.mktemp("first-round")).with_a_round(8)
    laptop.api_token = laptop.token()
    laptop.run("backup", "copy")
    return laptop


@pytest.fixture
def data_folder():
    """Where the program keeps its data when nothing tells it where."""
    shutil.rmtree(usual_data_folder(), ignore_errors=True)
    return usual_data_folder()


@pytest.fixture
def laptop(data_folder, download, first_round):
    laptop = WindowsLaptop(shutil.copytree(first_round.folder, data_folder), download)
    laptop.desk = laptop.api(first_round.api_token)
    return laptop
