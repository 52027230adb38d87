"""Free play: games are seated or recorded one by one, while people come and go."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db.models import prefetch_related_objects
from django.utils.translation import gettext as _

from tournaments import limits, pairing
from tournaments.errors import Refusal, RefusalCode
from tournaments.models import Pairing, Role, Round, Tournament
from tournaments.models.log_events import LogEvent
from tournaments.pairing import PlannedTable
from tournaments.ranking import ResultKind
from tournaments.selectors.entrants.elsewhere import playing_elsewhere
from tournaments.selectors.entrants.roster import RosterEntrant
from tournaments.selectors.entrants.seeding import yet_to_be_seated
from tournaments.selectors.rounds import free_play
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.state import State
from tournaments.services.consequences.foretold import Consequence, game_removed
from tournaments.services.entrants import attendance, seeding
from tournaments.services.entrants.on_the_spot import Named, numbers_of
from tournaments.services.results import recording
from tournaments.services.results.claims import Claim
from tournaments.services.results.game_change import changing_game, log_game
from tournaments.services.rounds import seating
from tournaments.services.writing import Actor, Change, changing
from tournaments.wording import labels


def pair_the_waiting(actor: Actor, tournament: Tournament) -> list[int]:
    """Seat those who are waiting, and return the ids of their games."""
    with _changing_games(actor, tournament, stays_in_it=True) as change:
        _require_play(tournament)
        seeding.update_ratings(change)
        state = State(tournament)
        if len(waiting := _not_playing_elsewhere(change, state)) < 2:
            raise Refusal(RefusalCode.TOO_FEW, _("Fewer than two are waiting, so nobody was paired."))
        return _seat(change, state, pairing.free_tables(free_play.request_for(state, waiting)))


def _not_playing_elsewhere(change: Change, state: State) -> list[RosterEntrant]:
    """List the waiting entrants to pair.

    The desk is asked whether to leave out those who have a game in another of the festival's tournaments.
    """
    waiting = free_play.waiting(state)
    away = playing_elsewhere(state.tournament, waiting)
    if change.was_answered("answer_without_them"):
        return [one for one in waiting if one not in away]
    if away:
        sentence = _("Paired here, though they have a game to play in another tournament: %(names)s.")
        alternative = "answer_without_them", _("Go on without them")
        facts = "elsewhere", [one.number for one in away]
        at_table = _("%(name)s (%(event)s, table %(table)s)")
        names = [
            at_table % {"name": one, "event": seat.event_name, "table": seat.table}
            for one, seat in away.items()
        ]
        change.foretell(Consequence(facts, sentence % {"names": labels.listed(names)}, alternative))
    return waiting


def add_game(
    actor: Actor, tournament: Tournament, first: Named, second: Named, claim: Claim | None = None
) -> int:
    """Record a game that `first` started, and return its id. With no result, it is given a table."""
    with _changing_games(actor, tournament) as change:
        numbers = numbers_of(change, tournament, [first, second])
        if numbers[0] == numbers[1]:
            raise Refusal(RefusalCode.INVALID, _("Choose two different entrants."))
        change.names(*numbers)
        seeding.update_ratings(change, yet_to_be_seated(tournament).filter(entrant__number__in=numbers))
        state = State(tournament)
        entrants = [state.entrants[number] for number in numbers]
        own = free_play.games_by_entrant(state).get(entrants[0], [])
        meetings = [game for game in own if entrants[1] in game.entrants]
        if under_way := _game_meant(change, meetings, has_result=bool(claim)):
            game_id = under_way.id
        elif claim:
            [game_id] = (
                row.pk for row in save_games(state, [(PlannedTable(numbers[0], numbers[1], None), None)])
            )
        else:
            [game_id] = _seat(change, state, _table_for(change, state, entrants))
        if claim:
            starter = numbers[0] if claim.sheet else None
            typed = Claim(claim.kind, claim.sheet, sides=tuple(numbers), starter=starter)
            result = recording.enter_result(actor, tournament, game_id, typed)
            scores = {result.first_score, result.second_score}
            for twin in (one for one in meetings if one.is_played and {*one.score} == scores):
                sentence = _("These two already have that score, in %(place)s. It will count twice.")
                change.foretell(
                    Consequence(("twice", twin.id), sentence % {"place": labels.game_place(twin)})
                )
        return game_id


def arrive(actor: Actor, tournament: Tournament, named: Named) -> int:
    """Have someone wait for a game, whether they are new or had gone, and return their number."""
    with _changing_games(actor, tournament) as change:
        _require_play(tournament)
        [number] = numbers_of(change, tournament, [named])
        attendance.set_withdrawn(actor, tournament, number, withdrawn=False)
        return number


def give_bye(actor: Actor, tournament: Tournament, number: int) -> None:
    with _changing_games(actor, tournament, Role.ORGANISER, stays_in_it=True) as change:
        change.names(*numbers_of(change, tournament, [number]))
        [row] = save_games(State(tournament), [(PlannedTable(number, None, None), ResultKind.BYE)])
        log_game(change, row, LogEvent.RESULT_ENTERED, after=row.results.get().summary)


def remove_game(actor: Actor, tournament: Tournament, game_id: int, *, version: int | None = None) -> None:
    with _changing_games(actor, tournament, stays_in_it=True) as change:
        with changing_game(actor, tournament, game_id) as game:
            game.require_version(version)
        change.asks_for("removed", game_id)
        if game.result:
            change.foretell(game_removed(State(tournament).games_by_id[game_id]))
        change.names(*game.numbers)
        log_game(change, game.pairing, LogEvent.FREE_GAME_REMOVED, before=game.result and game.result.summary)
        seating.delete_pairings(Pairing.objects.filter(pk=game_id))


def set_ended(actor: Actor, tournament: Tournament, ended: bool = True) -> None:
    """End free play, so that the finals or the prizes can follow, or resume it.

    Results can still be corrected afterwards. The desk is asked whether to remove the games that have no
    result. For an actor who cannot be asked, they stay.
    """
    with changing(actor, tournament, stays_in_it=True) as change:
        _require_free_play(tournament)
        if tournament.play_has_ended == ended:
            return
        if draft := tournament.rounds.filter(published=False).first():
            sentence = _("The draft of the finals is thrown away, since play resumes.")
            change.foretell(Consequence(("draft", draft.number), str(sentence)))
            seating.delete_round(draft)
        _require_no_finals(tournament)
        if ended and actor.press and not change.was_answered("answer_keep_games"):
            _remove_the_unfinished(change, tournament)
        tournament.play_has_ended = ended
        tournament.save(update_fields=["play_has_ended"])
        change.log(LogEvent.FREE_PLAY_ENDED if ended else LogEvent.FREE_PLAY_RESUMED)


def save_games(state: State, placed: Sequence[seating.TableWithResult]) -> list[Pairing]:
    """Save each table as a game of free play: a published round of its own, with the next number."""
    if len(state.rounds) + len(placed) > limits.FREE_GAMES:
        message = _("Free play holds at most %(limit)s games. Start another tournament.")
        raise Refusal(RefusalCode.LIMIT, message % {"limit": limits.FREE_GAMES})
    rounds = Round.objects.bulk_create(
        Round(tournament=state.tournament, number=number, method=Round.Method.FREE, published=True)
        for number, _table in enumerate(placed, len(state.rounds) + 1)
    )
    return seating.save_in_rounds(state, rounds, placed)


@contextmanager
def _changing_games(
    actor: Actor, tournament: Tournament, role: Role = Role.SCOREKEEPER, *, stays_in_it: bool = False
) -> Iterator[Change]:
    with changing(actor, tournament, role, stays_in_it=stays_in_it) as change:
        _require_free_play(tournament)
        _require_no_finals(tournament)
        yield change


def _remove_the_unfinished(change: Change, tournament: Tournament) -> None:
    if games := free_play.unfinished(State(tournament)):
        sentence = _("These games have no result, and will be removed as abandoned: %(games)s.")
        alternative = "answer_keep_games", _("Go on, but keep them: their results will come")
        facts = "removed", [game.id for game in games]
        names = labels.listed([f"{game.first} – {game.second}" for game in games])
        change.foretell(Consequence(facts, sentence % {"games": names}, alternative))
        for game in games:
            remove_game(change.actor, tournament, game.id)


def _game_meant(change: Change, meetings: Sequence[Game], *, has_result: bool) -> Game | None:
    """Find which of two entrants' `meetings` the desk means, or None for a new game.

    It is the one that they are playing or, unless the desk says otherwise, one whose result they have sent.
    """
    if seated := next((game for game in meetings if not game.status), None):
        return seated
    sent = next((game for game in meetings if not game.is_confirmed), None)
    if not (sent and has_result) or change.was_answered("answer_another_game"):
        return None
    sentence = _("This replaces what these two sent from table %(table)s: %(result)s.")
    values = {"table": sent.table, "result": labels.result_sentence(sent)}
    alternative = "answer_another_game", _("Go on, but it is another game")
    change.foretell(Consequence(("sent", sent.id, sent.version), sentence % values, alternative))
    return sent


def _table_for(change: Change, state: State, entrants: Sequence[RosterEntrant]) -> list[PlannedTable]:
    for entrant in entrants:
        if (game := free_play.game_under_way(state, entrant)) and not game.status:
            sentence = _("%(name)s is still playing at table %(table)s, and will have two games under way.")
            values = {"name": entrant, "table": game.table}
            change.foretell(Consequence(("busy", entrant.id, game.id), sentence % values))
    pair = entrants[0].number, entrants[1].number
    return pairing.plan_tables([pair], free_play.request_for(state, entrants), keep_starts=True)


def _seat(change: Change, state: State, tables: Sequence[PlannedTable]) -> list[int]:
    rows = save_games(state, [(table, None) for table in tables])
    prefetch_related_objects(rows, "seats")
    for row in rows:
        log_game(change, row, LogEvent.FREE_GAME_SEATED)
    return [row.pk for row in rows]


def _require_free_play(tournament: Tournament) -> None:
    if not tournament.is_free_play:
        raise Refusal(RefusalCode.NOT_FREE_PLAY, _("This tournament is played in rounds."))


def _require_no_finals(tournament: Tournament) -> None:
    if tournament.rounds.filter(stage=Round.Stage.FINALS).exists():
        message = _("The finals are paired. Take them back before you add or remove a game.")
        raise Refusal(RefusalCode.FINALS_BEGUN, message)


def _require_play(tournament: Tournament) -> None:
    if tournament.play_has_ended:
        raise Refusal(RefusalCode.PLAY_ENDED, _("Play has ended. Resume it to pair anyone."))
