"""Which address of this computer is on paper, so that the desk can warn when it no longer leads here."""

from urllib.parse import urlsplit

from django.http import HttpRequest

from tournaments.models import Festival, Tournament
from tournaments.services.hall import notices
from tournaments.web.network import is_loopback, online_url, public_url, still_leads_here


def note_poster(request: HttpRequest, tournament: Tournament, shown: Tournament | Festival) -> None:
    """Record that the poster of `shown` replaces the tournament's earlier one."""
    if not online_url(shown):
        notices.note_printed_address(tournament, public_url(request, ""))
    elif not (_may_have_sheets(tournament) and still_leads_here(request, tournament.printed_address)):
        notices.note_printed_address(tournament, "")


def note_scoresheets(request: HttpRequest, tournament: Tournament) -> None:
    """Record the scoresheets' address, unless that would hide that the poster on the wall leads elsewhere."""
    if tournament.takes_results_from_tables and (not tournament.printed_address or online_url(tournament)):
        notices.note_printed_address(tournament, public_url(request, ""))


def dead_codes(request: HttpRequest, tournament: Tournament) -> dict[str, object]:
    """Give the context of the warning that the site is no longer at the address on the printouts."""
    printed = tournament.printed_address
    if not printed or tournament.is_over or still_leads_here(request, printed):
        return {}
    address = public_url(request, "")
    if is_loopback(urlsplit(address).hostname or ""):
        return {"is_off_the_network": True}
    is_about_sheets = bool(online_url(tournament)) and _may_have_sheets(tournament)
    return {"moved_to": address, "is_about_sheets": is_about_sheets}


def _may_have_sheets(tournament: Tournament) -> bool:
    return tournament.takes_results_from_tables and tournament.rounds.exists()
