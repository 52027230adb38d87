"""Who is there: check-in, withdrawals, rounds sat out, and entrants to keep apart."""

from collections.abc import Collection, Mapping, Sequence

from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from tournaments import limits
from tournaments.errors import Refusal, RefusalCode
from tournaments.models import AvoidedPair, Role, SitOut, Tournament
from tournaments.models.log_events import LogEvent
from tournaments.ranking import ResultKind
from tournaments.selectors.entrants.entries import free_places, is_a_new_morning
from tournaments.selectors.entrants.roster import RosterEntrant
from tournaments.selectors.entrants.sign_ups import count_passed_over
from tournaments.selectors.finals import knockout
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.state import State
from tournaments.services.consequences.foretold import Consequence
from tournaments.services.entrants.doubles import require_free_to_return
from tournaments.services.entrants.entering import find_entrant, next_round_number
from tournaments.services.results import recording
from tournaments.services.results.claims import Claim
from tournaments.services.writing import Actor, Change, changing
from tournaments.wording import labels


def check_in(actor: Actor, tournament: Tournament, numbers: Collection[int], present: bool = True) -> None:
    """Check entrants in or, when `present` is false, out again."""
    with changing(actor, tournament, Role.SCOREKEEPER, stays_in_it=True) as change:
        # The first to arrive begins the new morning's check-in, or yesterday's ticks would count.
        if present and is_a_new_morning(tournament):
            start_new_check_in(actor, tournament)
        entrants = tournament.entrants.filter(number__in=numbers, checked_in=not present)
        for pk in entrants.values_list("pk", flat=True):
            change.log(LogEvent.ENTRANT_CHECKED_IN if present else LogEvent.ENTRANT_CHECKED_OUT, entrant=pk)
        if present and not tournament.entrants.filter(checked_in=True).exists():
            Tournament.objects.filter(pk=tournament.pk).update(check_in_date=timezone.localdate())
        entrants.update(checked_in=present)


def start_new_check_in(actor: Actor, tournament: Tournament) -> None:
    """Clear every tick to begin today's check-in, unless another desk has already begun it."""
    with changing(actor, tournament, Role.SCOREKEEPER, stays_in_it=True) as change:
        if tournament.check_in_date != timezone.localdate():
            Tournament.objects.filter(pk=tournament.pk).update(check_in_date=timezone.localdate())
            tournament.entrants.update(checked_in=False)
            change.log(LogEvent.CHECK_IN_RESTARTED)


def set_withdrawn(
    actor: Actor, tournament: Tournament, number: int, withdrawn: bool = True, *, forfeits: bool = False
) -> None:
    """Withdraw an entrant, or bring them back. A game under way goes on, unless it is to be forfeited."""
    # In free play, to withdraw only means going home, or coming back.
    role = Role.SCOREKEEPER if tournament.is_free_play else Role.ORGANISER
    with changing(actor, tournament, role) as change:
        entrant = find_entrant(tournament, number)
        if entrant.withdrawn == withdrawn:
            return
        change.names(number)
        # Check them in only if others are, or everyone else would look absent.
        entrant.checked_in = not withdrawn and tournament.entrants.filter(checked_in=True).exists()
        entrant.withdrawn = withdrawn
        if not withdrawn:
            require_free_to_return(entrant)
            entrant.first_round = next_round_number(tournament)
        entrant.save()
        change.log(LogEvent.ENTRANT_WITHDREW if withdrawn else LogEvent.ENTRANT_RETURNED, entrant=entrant.pk)
        if withdrawn:
            state = State(tournament)
            _give_up_a_walkover(change, state, number, forfeits)
            _leave_games(change, state, [state.entrants[number]], forfeits)
        else:
            foretell_overflow(change, tournament)


def withdraw_many(
    change: Change, tournament: Tournament, numbers: Collection[int], *, forfeits: bool
) -> None:
    """Withdraw these entrants as `set_withdrawn` would, in a few queries.

    Finalists are withdrawn one at a time, since the order in which they leave matters.
    """
    state = State(tournament)
    finalists = {one.number for match in knockout.current_matches(state) for one in match.entrants}
    leavers = [state.entrants[number] for number in numbers if number not in finalists]
    leavers = [one for one in leavers if not one.withdrawn]
    tournament.entrants.filter(pk__in=[one.id for one in leavers]).update(withdrawn=True, checked_in=False)
    for entrant in leavers:
        change.names(entrant.number)
        change.log(LogEvent.ENTRANT_WITHDREW, entrant=entrant.id)
    _leave_games(change, state, leavers, forfeits)
    for number in (number for number in numbers if number in finalists):
        set_withdrawn(change.actor, tournament, number, forfeits=forfeits)


def foretell_overflow(change: Change, tournament: Tournament) -> None:
    """Warn the desk if the place just taken is one too many, or is one that others wait for."""
    foretell_over_capacity(change, tournament)
    if waiting := count_passed_over(tournament):
        sentence = _("This gives a place ahead of those on the waiting list: %(count)s.")
        change.foretell(Consequence(("passed-over", waiting), sentence % {"count": waiting}))


def foretell_over_capacity(change: Change, tournament: Tournament) -> None:
    if (over := -(free_places(tournament) or 0)) > 0:
        sentence = _("There are %(capacity)s places, and this makes it %(count)s.")
        values = {"capacity": tournament.capacity, "count": (tournament.capacity or 0) + over}
        change.foretell(Consequence(("over-capacity", over), sentence % values))


def withdraw_those_not_checked_in(actor: Actor, tournament: Tournament) -> None:
    with changing(actor, tournament) as change:
        entrants = tournament.entrants.filter(checked_in=False, withdrawn=False)
        for pk in entrants.values_list("pk", flat=True):
            change.log(LogEvent.ENTRANT_WITHDREW, entrant=pk)
        entrants.update(withdrawn=True)


def sit_out(actor: Actor, tournament: Tournament, number: int, round_number: int, kind: str | None) -> None:
    """Excuse an entrant from a round to come, or give them its bye. A `kind` of None undoes either."""
    with changing(actor, tournament) as change:
        entrant = find_entrant(tournament, number)
        has_round = 1 <= round_number <= limits.ROUNDS and not tournament.is_free_play
        if not has_round or kind not in (None, *SitOut.Kind.values):
            raise Refusal(RefusalCode.INVALID, _("There is no round %(number)s.") % {"number": round_number})
        if tournament.rounds.filter(number=round_number, published=True).exists():
            message = _("Round %(number)s is published. Repair it from its own page.")
            raise Refusal(RefusalCode.PUBLISHED, message % {"number": round_number})
        entrant.sit_outs.filter(round_number=round_number).delete()
        if kind:
            entrant.sit_outs.create(round_number=round_number, kind=kind)
        event = (
            LogEvent.ENTRANT_PLAYS_AFTER_ALL
            if not kind
            else LogEvent.ENTRANT_GIVEN_BYE
            if kind == SitOut.Kind.BYE
            else LogEvent.ENTRANT_EXCUSED
        )
        change.log(event, entrant=entrant.pk, round=round_number)


def keep_apart(actor: Actor, tournament: Tournament, one: int, other: int, apart: bool = True) -> None:
    """Ask the pairing to keep two entrants apart or, when `apart` is false, let them meet again."""
    with changing(actor, tournament) as change:
        if one == other:
            raise Refusal(RefusalCode.INVALID, _("Choose two different entrants."))
        first, second = (find_entrant(tournament, number) for number in sorted((one, other)))
        AvoidedPair.objects.filter(entrant=first, other=second).delete()
        if apart:
            AvoidedPair.objects.create(entrant=first, other=second)
        change.log(
            LogEvent.ENTRANT_KEPT_APART if apart else LogEvent.ENTRANT_MAY_MEET,
            entrant=first.pk,
            other=second.pk,
        )


def _leave_games(change: Change, state: State, leavers: Sequence[RosterEntrant], forfeits: bool) -> None:
    """Forfeit the games that the leavers are playing or, without `forfeits`, warn the desk about them.

    When both sides of a game leave, the one who comes first in `leavers` forfeits it.
    """
    turns = {entrant: turn for turn, entrant in enumerate(leavers)}
    left = {
        game: min(leaving, key=turns.__getitem__)
        for game in state.missing
        if not game.status and (leaving := turns.keys() & game.entrants)
    }
    for place, (game, entrant) in enumerate(left.items()):
        if forfeits:
            kind = ResultKind.FIRST_FORFEIT if entrant is game.first else ResultKind.SECOND_FORFEIT
            recording.enter_result(change.actor, state.tournament, game.id, Claim(kind))
        else:
            values = {
                "name": entrant,
                "opponent": game.opponent_of(entrant),
                "place": labels.game_place(game),
            }
            sentence = _(
                "%(name)s is playing %(opponent)s, at %(place)s. That game will still await its result."
            )
            alternative = None if place else ("forfeits", _forfeits_button(left))
            change.foretell(Consequence(("in-play", game.id), sentence % values, alternative))


def _forfeits_button(left: Mapping[Game, RosterEntrant]) -> str:
    """Word the one button that forfeits all of these games, each by the entrant who leaves it."""
    winners = [game.opponent_of(entrant) for game, entrant in left.items()]
    if len(winners) == 1:
        return ngettext(
            "Go on, and record a forfeit: %(opponent)s wins",
            "Go on, and record a forfeit: %(opponent)s win",
            labels.subjects(winners[0]),
        ) % {"opponent": winners[0]}
    values = {"count": len(winners), "opponents": labels.listed(winners)}
    return _("Go on, and record %(count)s forfeits: %(opponents)s win") % values


def _give_up_a_walkover(change: Change, state: State, number: int, forfeits: bool) -> None:
    """Offer a double forfeit when a finalist leaves after winning their last game by forfeit.

    It applies when the opponent who left is the higher seed: the place should not go to whoever told the desk
    last. The desk chooses, since someone who was there to play has earned the place, and may go home.
    """
    entrant = state.entrants[number]
    for match in knockout.current_matches(state) if knockout.are_all_paired(state) else ():
        higher, game = match.entrants[0], match.games[-1] if match.games else None
        is_walkover = game and not (game.is_played or match.has_several_games) and higher.withdrawn
        if not (game and is_walkover and match.winner is entrant and entrant is not higher):
            continue
        if forfeits:
            claim, reason = Claim(ResultKind.DOUBLE_FORFEIT), str(_("Both have left."))
            recording.enter_result(
                change.actor, state.tournament, game.id, claim, version=game.version, reason=reason
            )
        else:
            values = {"name": entrant, "opponent": higher}
            sentence = _("%(name)s keeps the game won by forfeit against %(opponent)s, who has left too.")
            button = _("Go on, with a double forfeit: it goes to %(opponent)s, the higher seed")
            change.foretell(
                Consequence(("walkover", game.id), sentence % values, ("forfeits", button % values))
            )
