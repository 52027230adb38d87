"""Starting from an earlier festival, and rehearsing on a throwaway copy."""

from random import Random

from django.db import transaction
from django.utils.translation import gettext as _

from games.engine import Sheet
from tournaments.errors import Refusal, RefusalCode
from tournaments.models import Festival, Prize, Role, Tournament
from tournaments.selectors.roster import as_new_entrants
from tournaments.selectors.rule_book import rules_of
from tournaments.selectors.state import State
from tournaments.services.entrants import entering
from tournaments.services.results import recording
from tournaments.services.results.claims import Claim
from tournaments.services.setup.tournament_settings import SETTINGS
from tournaments.services.setup.tournaments import create_festival, create_tournament
from tournaments.services.writing import Actor, changing

WORD_SETTINGS = ("word_list_id", "word_list_replaces", "accepted_words", "refused_words")


@transaction.atomic
def copy_festival(actor: Actor, source: Festival, name: str, *, with_players: bool) -> Festival:
    actor.require(Role.ORGANISER, source.pk)
    festival = create_festival(actor, name)
    originals = list(source.tournaments.all())
    for original in originals:
        _copy(actor, original, festival, original.name if len(originals) > 1 else name, with_players)
    return festival


@transaction.atomic
def rehearse(actor: Actor, original: Tournament) -> Tournament:
    """Make an unlisted copy, with the same players, in which results can be drawn by lot."""
    actor.require(Role.ORGANISER, original.festival_id)
    name = _("Rehearsal: %(name)s") % {"name": original.name[:100]}
    return _copy(actor, original, create_festival(actor, name, is_rehearsal=True), name, with_players=True)


def draw_results(actor: Actor, tournament: Tournament, random: Random | None = None) -> None:
    """Give every missing game of a rehearsal a score that two boards could make."""
    random = random or Random()
    with changing(actor, tournament):
        if not tournament.festival.is_rehearsal:
            raise Refusal(RefusalCode.NOT_A_REHEARSAL, _("Random results are only for a rehearsal."))
        lines = rules_of(tournament).lines
        for game in State(tournament).missing:
            rows = random.sample([lines, random.randint(4, lines - 1)], 2)
            first, second = (sum(random.randint(4, 8) ** 2 for _ in range(count)) for count in rows)
            recording.enter_result(actor, tournament, game.id, Claim(sheet=Sheet(score=(first, second))))


def _copy(
    actor: Actor, original: Tournament, festival: Festival, name: str, with_players: bool
) -> Tournament:
    settings = {setting: getattr(original, setting) for setting in SETTINGS}
    settings.update(name=name, date=None)
    copy = create_tournament(actor, festival=festival, **settings)
    with changing(actor, copy) as change:
        Tournament.objects.filter(pk=copy.pk).update(
            **{name: getattr(original, name) for name in WORD_SETTINGS}
        )
        change.touch()
        copy.prizes.all().delete()
        details = original.prizes.values("order", "kind", "place", "category", "reward")
        Prize.objects.bulk_create(Prize(tournament=copy, **prize) for prize in details)
        if with_players:
            entering.add_entrants(change, copy, as_new_entrants(original))
    return copy
