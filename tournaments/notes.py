"""What a reader must be told beside a result or a prize list, in their language."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.ruling_words import ruling_sentence
from tournaments import labels
from tournaments.models import Job
from tournaments.ranking import Chance, ResultKind
from tournaments.selectors import finals, findings, race, schedule
from tournaments.selectors.final_ranking import FinalPlace
from tournaments.selectors.games import Game
from tournaments.selectors.open_matters import MatterKind, OpenMatter
from tournaments.selectors.roster import RosterEntrant
from tournaments.selectors.state import State

NAMED_IN_THE_RACE = 4


def game_notes(state: State, game: Game) -> list[str]:
    """Why a confirmed result is not simply what the table signed, or may not stay so."""
    return list(_game_notes(state, game)) if game.is_confirmed else []


def _game_notes(state: State, game: Game) -> Iterator[str]:
    for ruling in findings.score_rulings(state).get(game.id, ()) if game.ruled else ():
        yield f"{ruling_sentence(ruling)} {ruling.reason}".strip()
    if game.stake and not state.tournament.closed and findings.awaits_referee(state, game):
        yield _("This sheet is with the referee, and the score may change.")
    if game.contested:
        yield _("The table disputes this result. It counts until the desk decides.")
    if note := seed_note(state, game):
        yield note


def seed_note(state: State, game: Game) -> str:
    """Say who is given a knockout game that nobody won, or nothing for any other game."""
    if not (entrant := finals.goes_through_by_seed(state, game)):
        return ""
    if game.kind == ResultKind.DOUBLE_FORFEIT:
        return _("Both forfeited: the game goes to %(name)s, who was the higher seed.") % {"name": entrant}
    return _("A draw: the game goes to %(name)s, who was the higher seed.") % {"name": entrant}


def qualifiers_note(state: State) -> str:
    """Say so if results corrected since the finals were paired would have given other finalists."""
    if not finals.finals_rounds(state):
        return ""
    deserving = finals.within_the_cut(state)
    overtaken = [
        state.entrants[one] for one in finals.qualifiers(state) if state.entrants[one] not in deserving
    ]
    if not overtaken:
        return ""
    sentence = _("The finals were paired with %(names)s, who would not qualify on today’s standings.")
    return sentence % {"names": labels.listed(overtaken)}


def how_far(state: State, place: FinalPlace) -> str:
    if not (place.last_round and place.last_game):
        return ""
    game = place.last_game
    winner = game.winner or finals.goes_through_by_seed(state, game)
    if finals.entrants_left(state, place.last_round) == 2:
        return _("Won the final") if winner is place.entrant else _("Finalist")
    if game.round != place.last_round.number and winner is place.entrant:
        return _("Won the game for 3rd place")
    return labels.round_name(state, place.last_round)


def race_sentences(state: State) -> list[str]:
    """Sum up the race for the title, or for the finals. It is empty where no prospect is shown."""
    if not race.prospects(state):
        return []
    sentences = _finals_race(state) if state.tournament.finalists else _title_race(state)
    rounds = race.rounds_to_finish(state)
    if rounds == 1:
        sentences.insert(
            0, _("Last round.") if len(state.qualifying) == state.planned_rounds else _("One round to go.")
        )
    elif rounds:
        sentences.insert(0, _("%(count)s rounds to go.") % {"count": rounds})
    return sentences


def _title_race(state: State) -> list[str]:
    if sure := _with_chance(state, "title", Chance.SURE):
        return [_("%(name)s can no longer be caught, and wins the tournament.") % {"name": sure[0]}]
    rivals = _with_chance(state, "title", Chance.OPEN)
    if len(rivals) > NAMED_IN_THE_RACE:
        return [_("%(count)s entrants can still win the tournament.") % {"count": len(rivals)}]
    # One alone is not sure only where someone who withdrew could come back.
    sentence = _("%(names)s can still win the tournament.")
    return [sentence % {"names": labels.listed(rivals)}] if len(rivals) > 1 else []


def _finals_race(state: State) -> list[str]:
    rivals = len(_with_chance(state, "finals", Chance.OPEN))
    places = state.tournament.finalists - len(_with_chance(state, "finals", Chance.SURE))
    if not 0 < places < rivals:
        return []
    sentence = ngettext(
        "%(rivals)s entrants are in the running for %(count)s place in the finals.",
        "%(rivals)s entrants are in the running for %(count)s places in the finals.",
        places,
    )
    return [sentence % {"rivals": rivals, "count": places}]


def _with_chance(state: State, goal: str, chance: Chance) -> list[RosterEntrant]:
    return [
        state.entrants[number]
        for number, one in race.prospects(state).items()
        if getattr(one, goal) == chance
    ]


def untyped_note(state: State) -> str:
    """Say how many games the records on words leave out, if any."""
    if not (count := len(findings.untyped_in_records(state))):
        return ""
    sentence = ngettext(
        "The records on words leave out %(count)s game, whose sheet is not typed.",
        "The records on words leave out %(count)s games, whose sheets are not typed.",
        count,
    )
    return sentence % {"count": count}


def open_heading(state: State) -> str:
    return _("Closed with this left open:") if state.tournament.closed else _("Provisional:")


def matter_sentence(state: State, matter: OpenMatter) -> str:
    games, count = {"games": _places(matter.games)}, len(matter.games)
    match matter.kind:
        case MatterKind.ROUNDS_TO_PLAY if state.tournament.is_free_play:
            return (
                _("The finals are not over.")
                if state.tournament.play_has_ended
                else _("Play has not been ended.")
            )
        case MatterKind.ROUNDS_TO_PLAY if state.draft or not schedule.is_qualifying_paired(state):
            return _("Round %(number)s is still to be played.") % {"number": len(state.published) + 1}
        case MatterKind.ROUNDS_TO_PLAY:
            return _("The finals are not over.")
        case MatterKind.MISSING_RESULTS:
            return _("No result yet for %(games)s.") % games
        case MatterKind.DISPUTES:
            return _("The result is disputed for %(games)s.") % games
        case MatterKind.NO_GAME:
            values = {"round": matter.round and matter.round.number, "names": labels.listed(matter.entrants)}
            return _("Without a game in round %(round)s: %(names)s.") % values
        case MatterKind.UNMET_PAIRS:
            total, pairs = schedule.unmet_pairs(state)
            sentence = ngettext(
                "%(count)s pair has still to meet: %(pairs)s.",
                "%(count)s pairs have still to meet: %(pairs)s.",
                total,
            )
            return sentence % {
                "count": total,
                "pairs": labels.listed([f"{one} – {other}" for one, other in pairs]),
            }
        case MatterKind.RULINGS if schedule.finals_come_next(state):
            return _("A ruling could still change the finals or a prize: %(games)s.") % games
        case MatterKind.RULINGS:
            return _("A ruling could still change a prize: %(games)s.") % games
        case MatterKind.UNTYPED_SHEETS:
            sentence = ngettext(
                "A prize for words needs %(count)s more sheet to be typed.",
                "A prize for words needs %(count)s more sheets to be typed.",
                count,
            )
            return sentence % {"count": count}
        case MatterKind.RECHECK if (job := findings.last_recheck(state)) and job.state == Job.State.FAILED:
            return _("The last recheck failed, so some findings may be out of date. No result was changed.")
        case MatterKind.RECHECK:
            return _("The sheets are being rechecked…")


def _places(games: Sequence[Game]) -> str:
    return labels.listed([labels.game_place(game) for game in games]) if games else ""
