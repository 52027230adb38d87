"""The organisers' own list, with contacts and fees. It is not among `TABLES`, which are public."""

from dataclasses import replace

from django.utils.translation import gettext as _

from tournaments.identity.entries import NewPlayer
from tournaments.selectors.entrants import entries
from tournaments.selectors.state import State
from tournaments.transfer.exports.money_formats import money_format
from tournaments.transfer.spreadsheets.writing import ExportTable, Value


def private_tables(state: State) -> list[ExportTable]:
    return [_entered(state), *filter(lambda table: table.rows, [_not_entered(state)])]


def _entered(state: State) -> ExportTable:
    """Return the entrants' table, a row for each player. A team's money is on its first row only."""
    columns = _player_columns() | {
        "number": _("Entrant number"),
        "team": _("Team"),
        "withdrawn": _("Withdrawn"),
    }
    columns |= {"due": _("Due"), "paid": _("Received"), "note": _("Private note")}
    details = {one.number: one.players for one in entries.as_new_entrants(state.tournament)}
    rows: list[list[Value]] = []
    for number, account in entries.entry_accounts(state).items():
        entrant, players = account.entrant, details.get(number, ())
        shared: list[Value] = [
            number,
            entrant.name if players[1:] else None,
            _("yes") if entrant.withdrawn else None,
        ]
        money: list[Value] = [float(account.due), float(account.paid), account.note]
        for place, (stored, shown) in enumerate(zip(players, entrant.players, strict=False)):
            player = replace(stored, club=shown.club, category=shown.category)
            rows.append([*_player_cells(player), *shared, *([None] * len(money) if place else money)])
    formats = dict.fromkeys(("due", "paid"), money_format(state.tournament.festival.currency))
    return ExportTable(_("Players"), columns, rows, formats=formats)


def _not_entered(state: State) -> ExportTable:
    statuses = {"pending": _("Signed up"), "waiting": _("Waiting list")}
    rows = [
        [*_player_cells(player), statuses[application.status]]
        for application in entries.open_applications(state.tournament)
        for player in entries.applicant(application).players
    ]
    return ExportTable(_("Waiting list"), _player_columns() | {"status": _("Status")}, rows)


def _player_columns() -> dict[str, str]:
    columns = {"surname": _("Family name"), "given_name": _("Given name"), "club": _("Club")}
    columns |= {"category": _("Category"), "rating": _("Rating"), "licence": _("Licence")}
    return columns | {"birth_year": _("Birth year"), "email": _("E-mail"), "phone": _("Phone")}


def _player_cells(player: NewPlayer) -> list[Value]:
    private = (getattr(player, name) for name in entries.PRIVATE_DETAILS)
    return [player.parts.surname, player.parts.given, player.club, player.category, player.rating, *private]
