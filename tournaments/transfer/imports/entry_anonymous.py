"""Keeps a list from naming again someone who was anonymised, whose name is no longer there to compare."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from tournaments.identity import Agreement
from tournaments.identity.details import compare_clubs
from tournaments.identity.entries import EntryStatus, NewEntrant
from tournaments.identity.scrubbing import ERASED
from tournaments.models import Member, Person, Tournament
from tournaments.selectors.entrants.entries import as_new_player
from tournaments.selectors.entrants.substitutions import substitutions_of
from tournaments.text import tidy
from tournaments.transfer.imports.entry_lines import ListedEntrant, RowFate


def ask_about_the_anonymised(
    lines: Sequence[ListedEntrant], tournament: Tournament, missing: Sequence[NewEntrant]
) -> None:
    """Mark as unsure each new row that may be an anonymised entrant or applicant whom the list seems to lack.

    Only a club is left to tell them apart.
    """
    erased = [*_erased(tournament, missing)]
    for line in lines:
        if line.application or line.entrant.status == EntryStatus.CANCELLED:
            continue
        club = line.entrant.players[0].club
        if rivals := [one for one in erased if compare_clubs(one.players[0].club, club) != Agreement.OTHER]:
            line.fate = RowFate.UNSURE
            line.rivals = [*line.rivals, *(one for one in rivals if one not in line.rivals)]


def keep_the_anonymised(line: ListedEntrant) -> None:
    """Take a stranger in an anonymised player's seat for that player, and say so.

    The row's players must have been tied to their people.
    """
    assert line.known
    row, players = line.entrant, list(line.entrant.players)
    if len(players) < len(line.known.players):
        return
    named = {one.person_id for one in players}
    erased = [one for one in line.known.players if one.is_anonymous and one.person_id not in named]
    strangers = [place for place, one in enumerate(players) if not one.person_id]
    for place, old in zip(strangers, erased, strict=False):
        sentence = _(
            "Not applied, since %(new)s may be %(old)s, who was anonymised. "
            "If it is someone else, make them a substitute on the entrant’s page."
        )
        line.unapplied.append(sentence % {"new": players[place].name, "old": old.name})
        players[place] = old
        team_name = line.known.team_name if ERASED in line.known.team_name else row.team_name
        line.entrant = replace(row, players=tuple(players), team_name=team_name, note="")


def keep_the_erased_note(line: ListedEntrant, tournament: Tournament) -> None:
    """Keep a note from which a name may have been erased, since the list would bring it back."""
    known = line.known or line.waited
    if not known or ERASED not in known.note or tidy(line.entrant.note) in ("", known.note):
        return
    if Person.objects.filter(organisation=tournament.festival.organisation_id, is_anonymous=True).exists():
        line.entrant = replace(line.entrant, note="")
        line.unapplied.append(_("Not applied, since it may name someone who was anonymised: the note"))


def _erased(tournament: Tournament, missing: Sequence[NewEntrant]) -> Iterator[NewEntrant]:
    """Yield the entrants who have only anonymised players, and the anonymised whom a substitute replaced."""
    history = substitutions_of(tournament) if missing else {}
    for entrant in missing:
        if all(one.is_anonymous for one in entrant.players):
            yield entrant
        elif len(entrant.players) == 1:
            leavers = {one.leaver for one in history.get(entrant.number or 0, ()) if one.leaver.is_anonymous}
            for leaver in sorted(leavers, key=lambda one: one.pk):
                yield NewEntrant((as_new_player(Member(person=leaver)),))
