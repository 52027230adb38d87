"""The tour's scenes in order, and what it must cover."""

from collections.abc import Callable, Generator
from contextlib import nullcontext

from django.core.management import get_commands

from benchmarks.tour import entries, files, finish, hall, play, site, together, website
from benchmarks.tour.steps import Scene, Step, Steps
from benchmarks.tour.walking import methods_of
from tournaments.models import Festival

SCENES = {
    "finished": finish.finished,
    "ceremony": finish.ceremony,
    "prize-giving": hall.prize_giving,
    "volunteers": hall.volunteering,
    "finals": finish.finals,
    "draft": play.draft,
    "in play": play.in_play,
    "in step": together.in_step,
    "free play": play.free_play,
    "entries": entries.entries,
    "people": entries.people,
    "files": files.files,
    "website": website.website,
    "club": site.club,
    "accounts": site.accounts,
}
# It comes last, and is not undone, since a database is not copied or replaced inside a transaction.
WHOLE_SITE = "whole site"
NOT_TAKEN = {
    "rescue": "needs a damaged database, and then restores as restore_backup does",
    "desk:settle_stranded": "needs a restore, and then changes one small file",
    "serve": "never ends",
    "demo": "never ends",
    "install_photo_model": "is a download",
    "makemessages": "is for contributors, and reads no site",
}


def scenes_of(scene: Scene) -> dict[str, Generator[tuple[str, Step], None, None]]:
    """Return each scene's generator of named steps, by title.

    Take the steps in order: a generator changes the site as it goes, to suit its next step.
    """
    history = {"history": site.history} if Festival.objects.filter(slug="history").exists() else {}
    scenes = SCENES | history | {WHOLE_SITE: site.whole_site}
    return {title: _named(scene, title, steps) for title, steps in scenes.items()}


def left_out(scene: Scene, taken: set[str]) -> list[str]:
    """List the routes, API calls and commands that are not among the calls `taken`."""
    ours = [
        name
        for name, app in get_commands().items()
        if app in ("jarnac_site", "publishing", "seasons", "tournaments")
    ]
    wanted = {f"RUN {name}" for name in ours}
    wanted |= {
        f"{method} {name}" for name, pattern in scene.patterns.items() for method in methods_of(pattern)
    }
    # A plain view does not say which methods it takes, so any one will do.
    taken = taken | {f"GET {call.split()[1]}" for call in taken if " api:" not in call and "RUN " not in call}
    return sorted(call for call in wanted - taken if call.split()[1] not in NOT_TAKEN)


def _named(
    scene: Scene, title: str, steps: Callable[[Scene], Steps]
) -> Generator[tuple[str, Step], None, None]:
    with nullcontext() if title == WHOLE_SITE else scene.aside():
        for step in steps(scene):
            yield " ".join(filter(None, (step.call, step.label, f"({title})"))), step
