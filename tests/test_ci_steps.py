"""CI runs every test, and fails if one of its steps does."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.laptop import ROOT
from tests.programs import find

SCRIPTS = "".join(path.read_text(encoding="utf-8") for path in sorted((ROOT / ".ci").iterdir()))
# A call of pytest, with its expression of marks and its folder, if it has them.
PYTEST_CALL = re.compile(r'(?:run\.py test|pytest) -q(?: -m "([^"]+)")?(?: (tests/\w+))?')


def is_selected(item, expression, folder):
    """Tell whether pytest would run the test. Its `and`, `or` and `not` are Python's."""
    marks = {name: bool(item.get_closest_marker(name)) for name in re.findall(r"\w+", expression)}
    return item.path.is_relative_to(ROOT / folder) and eval(expression, marks)


def test_every_test_belongs_to_a_step(pytestconfig, collected_tests):
    options = pytestconfig.getini("addopts")
    by_default = options[options.index("-m") + 1]
    selections = [(marks or by_default, folder) for marks, folder in PYTEST_CALL.findall(SCRIPTS)]
    assert (by_default, "") in selections, "CI does not run the README's command"
    left_out = [one.nodeid for one in collected_tests if not any(is_selected(one, *by) for by in selections)]
    assert left_out == []


def test_every_step_runs_when_none_is_named():
    [listed] = re.findall(r"^STEPS=\((.*)\)", SCRIPTS, re.M)
    assert sorted(listed.split()) == sorted(re.findall(r"^step_([\w-]+)\(\)", SCRIPTS, re.M))


@pytest.fixture
def ci(tmp_path):
    """Run a copy of .ci/run, whose scripts for two steps print their name and end with the given statuses."""
    (folder := tmp_path / ".ci").mkdir()
    script = Path(shutil.copy(ROOT / ".ci/run", folder))

    def run(*steps, statuses=(0, 0)):
        for name, status in zip(("windows", "other-browsers"), statuses, strict=True):
            (folder / name).write_text(f"#!/bin/sh\necho ran {name}\nexit {status}\n")
            (folder / name).chmod(0o755)
        return subprocess.run([find("bash"), script, *steps], capture_output=True, text=True, timeout=60)

    return run


@pytest.mark.parametrize(
    ("statuses", "outcome"),
    [((0, 0), (0, "")), ((3, 0), (1, "Failed: windows\n")), ((0, 3), (1, "Failed: other-browsers\n"))],
)
def test_a_failing_step_fails_the_run_and_the_others_still_run(ci, statuses, outcome):
    done = ci("windows", "other-browsers", statuses=statuses)
    assert (done.returncode, done.stderr) == outcome
    assert re.findall(r"ran (\S+)", done.stdout) == ["other-browsers", "windows"]


def test_a_step_stops_at_its_first_error(ci):
    # The copy has nothing to install packages with, which is this step's first command.
    done = ci("sqlite")
    assert (done.returncode, re.findall(r"install-\w+", done.stderr)) == (1, ["install-packages"])


def test_a_mistyped_step_is_refused_before_anything_runs(ci):
    done = ci("other-browsers", "drill")
    assert (done.returncode, done.stdout) == (2, "")
    assert 'no step "drill"' in done.stderr
