"""Lists the files of a tournament's, a festival's or a season's copy."""

import sys
import threading
from collections.abc import Iterator
from typing import NamedTuple

from cachetools import LRUCache
from django.conf import settings
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from publishing.copy import assets
from publishing.copy.files import INDEX, CopiedFile, Options, Subject, Urgency, digest
from publishing.copy.games import game_files
from publishing.copy.links import LaptopLink, Place
from publishing.copy.pages import Copier, Page, request_for
from publishing.copy.places import PAGES, Places, folder_in_festival
from publishing.copy.season import SeasonPages
from publishing.copy.tournament import TournamentPages
from seasons.models import Season
from seasons.selectors.book import revision_of, shared_book
from tournaments.models import Festival, LiveGame, Tournament
from tournaments.selectors.evidence import live
from tournaments.selectors.setup.festivals import current_states, events_now
from tournaments.selectors.state import State
from tournaments.selectors.state_cache import state_of
from tournaments.views.public.festivals import render_festival

# Each weighs as much as its games, and a few pages more.
MOST_GAMES_KEPT, PAGES_IN_GAMES = 60_000, 100


class Listed(NamedTuple):
    """A tournament's files at one revision. The stage is left out while it `is_live`."""

    key: tuple[str, bool]
    pages: TournamentPages
    files: list[CopiedFile]
    is_live: bool


_listed: LRUCache[object, Listed] = LRUCache(
    MOST_GAMES_KEPT, getsizeof=lambda one: min(len(one.pages.state.games) + PAGES_IN_GAMES, MOST_GAMES_KEPT)
)
_keeping = threading.Lock()


def build(subject: Subject, options: Options, *, is_outline: bool = False) -> list[CopiedFile]:
    """List every file of the copy as the subject now stands, the most urgent first.

    An outline is a whole site of some 25 files, with the pairings, tables and standings, and no link to the
    rest. Send it first to a host that has nothing yet, since the full site's links lead to every game.
    """
    with translation.override(options.language), timezone.override(settings.TIME_ZONE):
        if isinstance(subject, Season):
            mark = revision_of(subject)
            pages = list(
                SeasonPages(shared_book(subject.pk, mark), mark, options, is_outline=is_outline).files()
            )
            needs: tuple[str, ...] = assets.OF_A_SEASON
        else:
            if isinstance(subject, Festival):
                pages = list(_of_festival(Festival.objects.get(pk=subject.pk), options, is_outline))
            else:
                tournament = Tournament.objects.select_related("festival").get(pk=subject.pk)
                pages = _of_tournament(tournament, "", options, is_outline, is_past=False)[1]
            has_stage = any(one.path.endswith(PAGES["stage"]) for one in pages)
            needs = assets.OF_A_TOURNAMENT if has_stage else ()
    return sorted([*assets.asset_files(*assets.ESSENTIAL, *needs), *pages], key=lambda one: one.urgency)


def revision(subject: Subject) -> str:
    """Give a mark that changes whenever the copy may have, even by a live move. It takes a few queries."""
    if isinstance(subject, Season):
        return revision_of(subject)
    is_festival = isinstance(subject, Festival)
    tournaments = Tournament.objects.filter(**{"festival" if is_festival else "pk": subject.pk})
    moves = LiveGame.objects.filter(tournament__in=tournaments, is_on_stage=True).order_by("pk")
    own = type(subject).objects.filter(pk=subject.pk).values_list("revision")
    # Which events a festival's page opens on depends on the day.
    return digest(list(own), list(moves.values_list("pk", "version")), is_festival and timezone.localdate())


def page_of(subject: Subject, tournament: Tournament, route: str = "start") -> str | None:
    """Give the path in the copy of a tournament's page, such as "start" or "stage", or else None."""
    if route not in PAGES:
        return None
    if isinstance(subject, Festival):
        return folder_in_festival(tournament) + PAGES[route] if tournament.festival_id == subject.pk else None
    return PAGES[route] if subject == tournament else None


def _of_festival(festival: Festival, options: Options, is_outline: bool) -> Iterator[CopiedFile]:
    current = {
        one.pk for one in (*events_now(festival), *(state.tournament for state in current_states(festival)))
    }
    events: dict[str, Places] = {}
    for tournament in festival.tournaments.order_by("pk"):
        is_past = tournament.pk not in current
        if not (is_past and is_outline):
            folder = folder_in_festival(tournament)
            events[tournament.slug], files = _of_tournament(
                tournament, folder, options, is_outline, is_past=is_past
            )
            yield from files

    def locate(link: LaptopLink) -> Place | None:
        if link.route in ("home", "festival"):
            return Place(INDEX)
        return places.locate(link) if (places := events.get(link.arguments.get("slug", ""))) else None

    request = request_for("festival", festival.slug)
    page = Page(request, render_festival(request, festival, {}, others_listed=sys.maxsize).text)
    yield Copier(options, locate, _("Pairings, results and standings"), None).now(
        INDEX, Urgency.PAIRINGS, page
    )


def _of_tournament(
    tournament: Tournament, folder: str, options: Options, is_outline: bool, *, is_past: bool
) -> tuple[Places, list[CopiedFile]]:
    """List a tournament's files. They are kept until its revision changes, since a festival has many."""
    copy, key = (tournament.pk, folder, options, is_outline), (tournament.revision, is_past)
    with _keeping:
        listed = _listed.get(copy)
    if not listed or listed.key != key:
        # A club's years of evenings must not push today's states out of the shared cache.
        places = Places(State(tournament) if is_past else state_of(tournament), folder, is_outline)
        pages = TournamentPages(places, options, is_past=is_past)
        files = [*pages.files(), *game_files(places, options)]
        if "workbook" in places.routes:
            files.append(pages.workbook())
        is_live = live.is_anything_on_stage(places.state)
        files += [pages.stage()] if "stage" in places.routes and not is_live else []
        listed = Listed(key, pages, files, is_live)
        with _keeping:
            _listed[copy] = listed
    return listed.pages.places, [*listed.files, *([listed.pages.stage()] if listed.is_live else [])]
