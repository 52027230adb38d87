import gc
import os
import shutil
from pathlib import Path

import pytest
from django.core.cache import cache
from django.utils import translation

from publishing import store
from tests.built_once import begin_test
from tests.pages.desk import PostingDesk
from tests.photos.model_files import hand_over_the_model

hand_over_the_model()

CORES = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []
COLLECTED = []
PUBLISHING = store.folder()
WITH_THE_LONGEST_TESTS = {"test_year.py", "test_rehearsal.py", "test_reading.py"}


def pytest_itemcollected(item):
    COLLECTED.append(item)


def pytest_collection_modifyitems(items):
    """Run the longest tests first. Begun last, one of them would leave the other workers idle."""
    items.sort(key=lambda item: item.path.name not in WITH_THE_LONGEST_TESTS)


def pytest_collection_finish():
    """Spare the garbage collector the modules and the tests, which stay until the end."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """Keep a worker and its programs on one core, since a virtual machine is slow to wake another.

    A drill gets them all, so that its races are real.
    """
    if CORES and (worker := getattr(item.config, "workerinput", None)):
        own = CORES[int(worker["workerid"].removeprefix("gw")) % len(CORES) :: worker["workercount"]]
        os.sched_setaffinity(0, CORES if item.get_closest_marker("drill") else own)


@pytest.fixture(autouse=True)
def _in_english_with_no_tries_counted():
    cache.clear()
    begin_test()
    with translation.override("en"):
        yield


@pytest.fixture(autouse=True)
def _with_nothing_published():
    """Destinations are kept in files, which no transaction undoes."""
    yield
    shutil.rmtree(PUBLISHING, ignore_errors=True)


@pytest.fixture
def collected_tests():
    """Every test of the files that this run was given, even those that its marks leave out."""
    return COLLECTED


@pytest.fixture
def events_dir():
    if not (folder := os.environ.get("JARNAC_EVENTS_DIR")):
        pytest.skip("JARNAC_EVENTS_DIR does not name a folder of real events")
    return Path(folder)


@pytest.fixture
def photos_dir():
    if not (folder := os.environ.get("JARNAC_PHOTOS_DIR")):
        pytest.skip("JARNAC_PHOTOS_DIR does not name a folder of photos of sheets")
    return Path(folder)


@pytest.fixture
def client(client):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    return client


@pytest.fixture
def organiser(client, django_user_model):
    """A client signed in as the site's owner."""
    client.force_login(django_user_model.objects.create_superuser("owner"))
    return client


@pytest.fixture
def desk(organiser):
    return PostingDesk(organiser)
