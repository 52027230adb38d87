"""What a release made public stays: see "What is public" in docs/commands-and-api.md."""

import re
from pathlib import Path

import pytest

from tests.released.interface import interface

RELEASES = sorted(Path(__file__).parent.glob("*.txt"))


def split(lines):
    """What is offered, which may only grow, and what is required of a caller, which may only shrink."""
    required = {line.removeprefix("required: ") for line in lines if line.startswith("required: ")}
    return {line for line in lines if not line.startswith("required: ")}, required


def subject(requirement):
    """The command, call, function or object that a required argument or field belongs to."""
    return re.sub(r"( (path|query) \w+| takes \.\w+|[ .]\w+)$", "", requirement)


@pytest.mark.django_db
@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_nothing_released_is_removed_or_newly_required(release):
    offered_then, required_then = split(release.read_text(encoding="utf-8").splitlines())
    offered, required = split(interface())
    assert sorted(offered_then - offered) == []
    released_subjects = offered_then | {subject(one) for one in required_then}
    assert sorted(one for one in required - required_then if subject(one) in released_subjects) == []
