"""Starting from an earlier festival, and rehearsing on a throwaway copy."""

import random
import re
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from games.engine import Sheet
from tournaments import limits
from tournaments.errors import Refusal, RefusalCode
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import Category, Festival, Logo, Organisation, Person, Prize, Role, Tournament
from tournaments.models.lock import write_lock
from tournaments.runtime.long_work import WorkStep, begin, counted
from tournaments.selectors.entrants.entries import as_new_entrants, entered_again
from tournaments.selectors.setup.rule_book import rules_of
from tournaments.selectors.state import State
from tournaments.services.entrants import applications, entering
from tournaments.services.people.erasing_texts import copy_leftovers
from tournaments.services.results.batches import enter_results
from tournaments.services.results.claims import Claim
from tournaments.services.setup.tournament_settings import SETTINGS
from tournaments.services.setup.tournaments import create_festival, create_tournament
from tournaments.services.writing import Actor, changing

ALSO_COPIED = (
    *("word_list_id", "word_list_replaces", "missing_word_list", "accepted_words", "refused_words"),
    *("capacity", "fee"),
)


@write_lock()
def copy_festival(actor: Actor, source: Festival, name: str, *, with_players: bool) -> Festival:
    """Start a festival from an earlier one. Players who find no place in it go on its waiting lists."""
    actor.require(Role.ORGANISER, source.pk)
    organisation = None if source.is_rehearsal else source.organisation
    originals = list(source.tournaments.all())
    festival = create_festival(
        actor,
        name,
        organisation=organisation,
        listed=source.listed,
        currency=source.currency,
        has_own_name=len(originals) != 1,
    )
    for original in counted(WorkStep.COPYING, originals):
        new_name = _renamed(original.name, source.name, festival.name) if len(originals) > 1 else name
        entrants = _entrants_to_copy(original) if with_players else []
        places = original.capacity or len(entrants)
        copy = copy_tournament(actor, original, festival, new_name, entrants[:places])
        with changing(actor, copy) as change:
            applications.queue(change, copy, entrants[places:])
    return festival


@write_lock()
def rehearse(actor: Actor, original: Tournament) -> Tournament:
    """Make an unlisted copy, in which results can be drawn by lot. Its players are stand-ins."""
    actor.require(Role.ORGANISER, original.festival_id)
    begin(WorkStep.COPYING)
    name = _("Rehearsal: %(name)s") % {"name": original.name[:100]}
    details = {
        "is_rehearsal": True,
        "listed": False,
        "rehearsal_of": original.festival,
        "currency": original.festival.currency,
        "has_own_name": False,
    }
    festival = create_festival(actor, name, slug="", organisation=Organisation.objects.create(), **details)
    real = _real_entrants(original)
    copy = copy_tournament(actor, original, festival, name, [_stand_in(entrant) for entrant in real])
    stand_ins = (
        Person(pk=stand_in.person_id, stand_in_for_id=person.person_id)
        for was, now in zip(real, as_new_entrants(copy), strict=True)
        for person, stand_in in zip(was.players, now.players, strict=True)
    )
    Person.objects.bulk_update(stand_ins, ["stand_in_for"], batch_size=200)
    return copy


def draw_results(actor: Actor, tournament: Tournament) -> None:
    """Give every missing game of a rehearsal a score that two boards could make."""
    with changing(actor, tournament) as change:
        if not tournament.festival.is_rehearsal:
            raise Refusal(RefusalCode.NOT_A_REHEARSAL, _("Random results are only for a rehearsal."))
        lines, state, claims = rules_of(tournament).lines, State(tournament), {}
        for game in state.missing:
            rows = random.sample([lines, random.randint(4, lines - 1)], 2)
            first, second = (sum(random.randint(4, 8) ** 2 for _ in range(count)) for count in rows)
            claims[game.id] = Claim(sheet=Sheet(score=(first, second)))
        enter_results(change, state, claims)


def _real_entrants(tournament: Tournament) -> list[NewEntrant]:
    """List who is entered, without what only held for that event. In free play, to withdraw is to go home."""
    return [
        NewEntrant(tuple(map(entered_again, one.players)), one.team_name, one.number)
        for one in as_new_entrants(tournament)
        if tournament.is_free_play or not one.withdrawn
    ]


def _entrants_to_copy(original: Tournament) -> list[NewEntrant]:
    """List the entrants that a copy takes over, leaving out any with an anonymised player.

    A rehearsal's stand-ins are replaced with the real people, or the copy would create doubles of them.
    """
    people = Person.objects.filter(memberships__entrant__tournament=original)
    anonymous = set(people.filter(is_anonymous=True).values_list("pk", flat=True))
    entrants = [
        entrant
        for entrant in _real_entrants(original)
        if anonymous.isdisjoint(one.person_id for one in entrant.players)
    ]
    if not original.festival.is_rehearsal:
        return entrants
    real = dict(people.values_list("pk", "stand_in_for"))
    return [
        replace(
            entrant,
            players=tuple(replace(one, person_id=real.get(one.person_id or 0)) for one in entrant.players),
        )
        for entrant in entrants
    ]


def _stand_in(entrant: NewEntrant) -> NewEntrant:
    players = (
        NewPlayer(
            one.name, one.club, one.category, one.rating, surname=one.surname, is_anonymous=one.is_anonymous
        )
        for one in entrant.players
    )
    return replace(entrant, players=tuple(players))


def _renamed(name: str, old_festival: str, new_festival: str) -> str:
    """Bring a tournament's name up to date: "Open 2026" in "Festival 2027" is "Open 2027"."""
    name = name.replace(old_festival, new_festival)
    old_years, new_years = (re.findall(r"\b\d{4}\b", one) for one in (old_festival, new_festival))
    if len(new_years) == 1:
        name = re.sub(rf"\b{old_years[0]}\b" if len(old_years) == 1 else r"\b20\d\d\b", new_years[0], name)
    return name[: limits.NAME]


def copy_tournament(
    actor: Actor,
    original: Tournament,
    festival: Festival,
    name: str,
    entrants: list[NewEntrant],
    **details: Any,
) -> Tournament:
    settings = {setting: getattr(original, setting) for setting in SETTINGS}
    settings.update(name=name, date=None, last_date=None)
    settings.update(details)
    copy = create_tournament(actor, festival=festival, **settings)
    with changing(actor, copy) as change:
        Tournament.objects.filter(pk=copy.pk).update(
            **{name: getattr(original, name) for name in ALSO_COPIED}
        )
        change.touch()
        copy.prizes.all().delete()
        for model in (Prize, Category, Logo):
            for row in model.objects.filter(tournament=original):
                row.pk, row.tournament = None, copy
                row.save()
        entering.add_entrants(change, copy, entrants)
        copy_leftovers(original.festival_id, festival)
    return copy
