"""The sheet for a federation or a mail merge. It holds licences and e-mails, so it is not public."""

from collections.abc import Collection, Iterator

from django.utils.translation import gettext as _

from tournaments.models import Member
from tournaments.selectors.finals import knockout
from tournaments.selectors.ranks.prizes import as_last_played
from tournaments.selectors.ranks.standings import lines_by_number
from tournaments.selectors.state import State
from tournaments.transfer.exports.for_people import unless_finished
from tournaments.transfer.spreadsheets.writing import Cell, ExportTable


def federation_table(state: State) -> ExportTable:
    """Return the final places with each player's details. A team has a row for each who last played."""
    columns = {"place": _("Place"), "wins": _("Wins"), "spread": _("Spread"), "surname": _("Family name")}
    columns |= {
        "given_name": _("Given name"),
        "licence": _("Licence"),
        "club": _("Club"),
        "email": _("E-mail"),
    }
    private, lines = dict(state.rows(_own_details)), lines_by_number(state)
    rows: list[list[Cell]] = []
    teams = []
    for number, place in knockout.final_places(state):
        entrant, totals = as_last_played(state, number), lines[number].totals
        for player in entrant.players:
            rows.append([place, totals.wins, totals.spread, player.surname, player.given_name])
            rows[-1] += private.get(player.id, ("", "", ""))
            teams.append(entrant.name if entrant.team_name or entrant.players[1:] else None)
    table = ExportTable(_("Federation"), columns, rows)
    return unless_finished(state, table.with_column("team", _("Team"), teams) if any(teams) else table)


def _own_details(ids: Collection[int]) -> Iterator[tuple[int, tuple[int, tuple[str, str, str]]]]:
    """Yield each player's licence, club and e-mail. A substitute's club is their own."""
    members = Member.objects.filter(entrant__tournament__in=ids).order_by("first_round")
    for tournament, person, licence, club, email in members.values_list(
        "entrant__tournament", "person", "person__licence", "club", "person__email"
    ):
        yield tournament, (person, (licence, club, email))
