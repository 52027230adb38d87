"""The files of one tournament, but for its games and its workbook."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from django.http import HttpRequest
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from publishing.copy.files import CopiedFile, Drawing, Options, Urgency, digest
from publishing.copy.pages import Copier, Page, from_template, from_view, in_files, request_for
from publishing.copy.places import BY_NAME, GROUPS, Places, group_anchor
from publishing.copy.workbooks import timeless
from tournaments.models import Round
from tournaments.selectors.entrants.roster import RosterEntrant
from tournaments.selectors.evidence import live
from tournaments.selectors.hall import timetable
from tournaments.selectors.ranks import standings
from tournaments.selectors.results import cards
from tournaments.selectors.rounds.games import Game
from tournaments.stage.selectors.shown_game import ShownGame
from tournaments.stage.views.between_games import between_games_context
from tournaments.transfer.exports.workbooks import tournament_workbook
from tournaments.views import contexts
from tournaments.views.public import keepsake, players
from tournaments.views.public import tournament as views
from tournaments.views.public.name_search import names_context
from tournaments.wording import days, labels, notes

# Fields of a tournament that play changes, and that no settled page shows.
PASSING = frozenset(
    {"revision", "is_over", "projectors", "ceremony_step", "ceremony_turn", "is_in_festival_ceremony"}
)
# Layouts: a page without announcements, which would change every file, and one section of a file.
SETTLED, SECTION = "online/settled.html", "online/section.html"

Sections = Iterable[tuple[str, SafeString]]


def description_of(places: Places) -> str:
    """Write the line that a message shows under a link."""
    tournament = places.state.tournament
    facts = labels.dates(tournament), tournament.venue, _("Pairings, results and standings")
    return " · ".join(filter(None, facts))


class TournamentPages:
    """Lists a tournament's pages. Those of one that `is_past` are all drawn only when asked for."""

    def __init__(self, places: Places, options: Options, *, is_past: bool) -> None:
        self.places, self.state, self.is_past = places, places.state, is_past
        self.tournament = tournament = places.state.tournament
        fields = [one.attname for one in tournament._meta.concrete_fields if one.attname not in PASSING]
        settings = [getattr(tournament, name) for name in fields]
        names = days.event_name(tournament), tournament.festival.slug
        basis = digest(places.folder, places.is_outline, names, settings, self.state.entrants)
        self.copier = Copier(options, places.locate, description_of(places), basis)

    def files(self) -> Iterator[CopiedFile]:
        yield from self._of_the_moment()
        yield from self._earlier()
        if not self.places.is_outline:
            yield from self._heavy()

    def stage(self) -> CopiedFile:
        """Make the stage's file, which a move changes although the revision stays."""
        if live.is_anything_on_stage(self.state):
            return self.copier.now(self.places.page("stage"), Urgency.STANDINGS, self._stage())
        return self._fresh(self.places.page("stage"), Urgency.STANDINGS, self._stage)

    def workbook(self) -> CopiedFile:
        def write() -> Drawing:
            return timeless(tournament_workbook(self.state))

        return self.copier.download(
            self.places.page("workbook"), Urgency.HEAVY, self.tournament.revision, write
        )

    def _of_the_moment(self) -> Iterator[CopiedFile]:
        places, state, page = self.places, self.state, self.places.page
        for path, entrants in in_files(state.entrants.values(), places.table).items():
            yield self._fresh(path, Urgency.PAIRINGS, partial(self._tables, entrants))
        yield self._fresh(page("pairings"), Urgency.PAIRINGS, partial(self._view, views.pairings))
        if state.current and not state.current.is_free:
            yield self._fresh(places.folder + BY_NAME, Urgency.PAIRINGS, self._who_sits_where)
        yield self._fresh(page("start"), Urgency.PAIRINGS, self._names)
        yield self._fresh(page("standings"), Urgency.STANDINGS, partial(self._view, views.standings))
        yield self._fresh(page("more"), Urgency.STANDINGS, partial(self._view, views.more))
        yield self._fresh(page("rules"), Urgency.STANDINGS, partial(self._view, views.rules))
        yield self._fresh(page("records"), Urgency.STANDINGS, partial(self._view, views.records))

    def _earlier(self) -> Iterator[CopiedFile]:
        """List the earlier rounds and standings. They seldom change, and then today's pages link to them."""
        places, state, later = self.places, self.state, self.copier.later
        names = [labels.round_name(state, one) for one in state.published if not one.is_free]
        for path, rounds in in_files(places.earlier_rounds, places.earlier_round).items():
            shown = [
                (timetable.start_of(state, one.number), self._marks(state.games_in(one))) for one in rounds
            ]
            shows = self.tournament.revision if self.tournament.is_free_play else (names, shown)
            yield later(path, Urgency.STANDINGS, shows, partial(self._rounds, rounds))
        counted = places.rounds_of_earlier_standings
        for path, numbers in in_files(counted, places.earlier_standings).items():
            games = self._marks(game for game in state.games if game.round <= numbers[-1])
            ranked = sorted(standings.lines_by_number(state)), len(state.published)
            yield later(
                path, Urgency.STANDINGS, (counted, games, ranked), partial(self._standings_after, numbers)
            )

    def _heavy(self) -> Iterator[CopiedFile]:
        places, state, later = self.places, self.state, self.copier.later
        revision = self.tournament.revision
        if self._groups:
            yield later(places.folder + GROUPS, Urgency.HEAVY, revision, self._standings_by_group)
        results = self._marks(state.games), len(state.published)
        yield later(places.page("cross_table"), Urgency.HEAVY, results, self._cross_table)
        for path, entrants in in_files(state.entrants.values(), places.card).items():
            numbers = {one.number for one in entrants}
            games = (game for game in state.games if any(one.number in numbers for one in game.entrants))
            charts = [self._chart(one) for one in entrants]
            shows = self._marks(games), charts, len(state.published), places.has_keepsakes
            yield later(path, Urgency.HEAVY, shows, partial(self._cards, entrants))
        for number in state.took_part if places.has_keepsakes else ():
            path = places.keepsake(state.entrants[number])
            yield self.copier.download(path, Urgency.HEAVY, revision, partial(self._keepsake, number))

    def _fresh(self, path: str, urgency: Urgency, page: Callable[[], Page]) -> CopiedFile:
        if self.is_past:
            return self.copier.later(path, Urgency.HEAVY, self.tournament.revision, page)
        return self.copier.now(path, urgency, page())

    def _marks(self, games: Iterable[Game]) -> str:
        return digest([self._game_marks[game.id] for game in games])

    @cached_property
    def _game_marks(self) -> dict[int, str]:
        """By game, all that a list shows of it."""
        state = self.state
        return {
            game.id: ascii(
                (
                    (game.id, game.round, game.table, [one.number for one in game.entrants]),
                    game.is_confirmed and (game.kind, game.score, game.id in self.places.games),
                    notes.game_notes(state, game),
                    game.is_finals and labels.game_name(game),
                )
            )
            for game in state.games
        }

    def _request(self, route: str, **query: object) -> HttpRequest:
        return request_for(route, self.tournament.slug, **query)

    def _view(self, view: Callable[..., Any]) -> Page:
        return from_view(view, self._request(view.__name__), self.state)

    def _drawn(self, template: str, request: HttpRequest, layout: str, context: dict[str, Any]) -> Page:
        shared = {"state": self.state, "tournament": self.tournament, "layout": layout}
        return from_template(template, request, shared | context)

    def _in_one_file(self, route: str, title: str, sections: Sections, layout: str = SETTLED) -> Page:
        context = {"title": title, "sections": list(sections)}
        return self._drawn("online/sections.html", self._request(route), layout, context)

    def _names(self) -> Page:
        context = names_context(self.state, "")
        return self._drawn("public/find.html", self._request("start"), "public/base.html", context)

    def _tables(self, entrants: list[RosterEntrant]) -> Page:
        context = {
            "situations": [players.situation(self.state, entrant) for entrant in entrants],
            "has_cards": not self.places.is_outline,
            "has_keepsakes": self.places.has_keepsakes,
        }
        return self._drawn("online/tables.html", self._request("start"), "public/base.html", context)

    def _cards(self, entrants: list[RosterEntrant]) -> Page:
        request = self._request("records")

        def card(entrant: RosterEntrant) -> Page:
            context = {
                "entrant": entrant,
                "entrant_rounds": cards.card(self.state, entrant),
                "chart": self._chart(entrant),
                "has_played": self.places.has_keepsakes and entrant.number in self.state.took_part,
            }
            return self._drawn("online/card.html", request, SECTION, context)

        return self._in_one_file(
            "records", _("Players"), (card(one).section(f"n{one.number}") for one in entrants)
        )

    def _chart(self, entrant: RosterEntrant) -> list[players.Dot]:
        """Chart only the rounds that are complete, or each result would change every card."""
        return players.rank_chart(self.state, entrant, self._first_open_round)

    @cached_property
    def _first_open_round(self) -> int | None:
        return (
            None if self.tournament.closed else min((one.round for one in self.state.missing), default=None)
        )

    def _keepsake(self, number: int) -> Drawing:
        page = keepsake.entrant_file(self.state, number).text
        robots = (
            "" if self.copier.options.may_be_indexed else '<meta name="robots" content="noindex, nofollow">'
        )
        return Drawing(page.replace("</head>", f"{robots}</head>", 1).encode())

    def _who_sits_where(self) -> Page:
        """List the round by name without its results, so that the file changes once a round."""
        assert self.state.current
        seats = [replace(one, outcome=None) for one in cards.round_by_name(self.state, self.state.current)]
        return self._round(self.state.current, "public/base.html", {"entrant_rounds": seats}, by="name")

    def _round(self, round_: Round, layout: str, context: dict[str, Any], **query: object) -> Page:
        shared = {"round": round_, "starts_at": timetable.start_of(self.state, round_.number)}
        return self._drawn(
            "public/pairings.html", self._request("pairings", **query), layout, shared | context
        )

    def _rounds(self, rounds: list[Round]) -> Page:
        sections = []
        for round_ in rounds:
            number = round_.number
            if round_.is_free:
                request, context = self._request("pairings"), views.free_play_context(self.state)
                page = self._drawn("public/free_play.html", request, SECTION, context)
            else:
                by_name = {"entrant_rounds": cards.round_by_name(self.state, round_)}
                names = self._round(round_, SECTION, by_name, round=number, by="name")
                sections.append(names.section(f"names-{number}"))
                page = self._round(round_, SECTION, {"games": self.state.games_in(round_)}, round=number)
            sections.append(page.section(f"round-{number}"))
        return self._in_one_file("pairings", _("Pairings"), sections)

    def _standings(self, changes: dict[str, Any], **query: object) -> Page:
        request = self._request("standings", **query)
        context = contexts.standings_context(self.state, request.GET) | changes
        return self._drawn("public/standings.html", request, SECTION, context)

    def _standings_after(self, numbers: list[int]) -> Page:
        settled: dict[str, Any] = {"race_marks": {}, "race_sentences": [], "has_finals": False}
        sections = (self._standings(settled, round=one).section(f"round-{one}") for one in numbers)
        return self._in_one_file("standings", _("Standings"), sections)

    @cached_property
    def _groups(self) -> dict[str, dict[str, str]]:
        """By anchor, the query of each category's standings, and of the clubs'."""
        groups = {group_anchor(one): {"category": one} for one in standings.categories(self.state)}
        return groups | ({"clubs": {"clubs": ""}} if any(one.club for one in self.state.participants) else {})

    def _standings_by_group(self) -> Page:
        only_today = {"counted_rounds": ()} | contexts.finals_context(self.state)
        sections = (self._standings(only_today, **query).section(one) for one, query in self._groups.items())
        return self._in_one_file("standings", _("Standings"), sections)

    def _cross_table(self) -> Page:
        context = contexts.cross_table_context(self.state)
        return self._drawn("public/cross_table.html", self._request("cross_table"), SETTLED, context)

    def _stage(self) -> Page:
        """Draw the stage with none of its controls. Each game that is not in front is a section."""
        games, request = [ShownGame(one) for one in live.on_stage(self.state)], self._request("stage")
        # As on the laptop, names are not links, which could not be read on the stage's dark ground.
        bare = {"address": "", "has_links": False}
        context: dict[str, Any] = {"live_games": games, "last_step": None, **bare}

        def in_large(shown: ShownGame) -> tuple[str, SafeString]:
            own = {"shown": shown, "others": [one for one in games if one is not shown]}
            return self._drawn("stage/game.html", request, SECTION, {**bare, **own}).section(
                f"game-{shown.id}"
            )

        if games:
            context["sections"] = [in_large(one) for one in games if len(games) > 1]
        else:
            context |= between_games_context(self.state)
        return self._drawn("stage/page.html", request, SETTLED, context)
