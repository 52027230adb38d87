"""What a reader must be told about the finals, in their language."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.models import Round
from tournaments.pairing import MatchFormat, MatchScore, WonOn
from tournaments.ranking import ResultKind
from tournaments.selectors.finals import finalists, knockout
from tournaments.selectors.finals.final_ranking import FinalPlace
from tournaments.selectors.finals.knockout import FinalsMatch
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.setup.progress import is_finished
from tournaments.selectors.state import State
from tournaments.wording import labels


def seed_note(state: State, game: Game) -> str:
    """Say who goes through as the higher seed, after a one-game match that nobody won. Otherwise give ""."""
    entrant = knockout.goes_through_by_seed(state, game)
    if not entrant or knockout.matches_by_game(state)[game.id].has_several_games:
        return ""
    if game.kind == ResultKind.DOUBLE_FORFEIT:
        return _("Both forfeited: the game goes to %(name)s, who was the higher seed.") % {"name": entrant}
    return _("A draw: the game goes to %(name)s, who was the higher seed.") % {"name": entrant}


def match_note(state: State, game: Game) -> str:
    """Say how a game's match stood after that game or, until it is confirmed, before it.

    A match of one game gets a note only if it went to the higher seed.
    """
    match = knockout.matches_by_game(state).get(game.id)
    if not (match and match.has_several_games):
        return seed_note(state, game)
    played = sum(one.round <= game.round for one in match.games)
    if not match.has_a_result:
        return ""
    sentence = standing(match, match.score_after(played))
    # Beside a game in progress, the aggregate of the earlier game alone could name the wrong leader.
    return sentence if game.is_confirmed else _("Before this game: %(standing)s") % {"standing": sentence}


def current_match_note(state: State, game: Game) -> str:
    """Say how the game's match stands now, with its later games, as after the correction of an early one."""
    match = knockout.matches_by_game(state).get(game.id)
    if match and match.has_several_games and match.has_a_result:
        return standing(match, match.score)
    return match_note(state, game)


def standing(match: FinalsMatch, score: MatchScore) -> str:
    """Say who leads or has won a match at this score, as in "Anne leads the match 1–0." """
    is_on_points = match.format == MatchFormat.AGGREGATE or score.won_on == WonOn.POINTS
    figures = score.points if is_on_points else score.wins
    ahead = int(figures[1] > figures[0]) if score.winner is None else score.winner
    values = {
        "name": match.entrants[ahead],
        "score": labels.figures([labels.wins(figures[side]) for side in (ahead, 1 - ahead)]),
    }
    count = labels.subjects(values["name"])
    if score.won_on == WonOn.SEEDING:
        return _("The match is level, and goes to %(name)s, who was the higher seed.") % values
    if score.won_on == WonOn.FORFEIT:
        return (
            ngettext("%(name)s wins the match by forfeit.", "%(name)s win the match by forfeit.", count)
            % values
        )
    if score.won_on == WonOn.POINTS:
        return (
            ngettext(
                "%(name)s wins the match on aggregate, %(score)s.",
                "%(name)s win the match on aggregate, %(score)s.",
                count,
            )
            % values
        )
    if score.won_on == WonOn.GAMES:
        return (
            ngettext("%(name)s wins the match %(score)s.", "%(name)s win the match %(score)s.", count)
            % values
        )
    if figures[0] == figures[1]:
        return _("The match is level at %(score)s.") % values
    if is_on_points:
        return (
            ngettext(
                "%(name)s leads the match on aggregate, %(score)s.",
                "%(name)s lead the match on aggregate, %(score)s.",
                count,
            )
            % values
        )
    return (
        ngettext("%(name)s leads the match %(score)s.", "%(name)s lead the match %(score)s.", count) % values
    )


def bracket_notes(state: State) -> list[str]:
    """List what the drawn bracket does not show by itself, such as a win by seed or a replaced finalist."""
    games = (game for matches in knockout.bracket(state) for match in matches for game in match.games[-1:])
    notes = [
        *(match_note(state, game) for game in games if knockout.goes_through_by_seed(state, game)),
        *(
            ngettext(
                "%(leaver)s has left, and is replaced by %(name)s.",
                "%(leaver)s have left, and are replaced by %(name)s.",
                labels.subjects(leaver),
            )
            % {"leaver": leaver, "name": substitute}
            for leaver, substitute in finalists.replacements(state)
        ),
        qualifiers_note(state),
    ]
    return list(filter(None, notes))


def qualifiers_note(state: State) -> str:
    """Say so if results corrected since the finals were paired would have given other finalists."""
    if not finalists.finals_rounds(state):
        return ""
    deserving = finalists.within_the_cut(state)
    seated = (state.entrants[number] for number in finalists.qualifiers(state))
    if not (overtaken := [entrant for entrant in seated if entrant not in deserving]):
        return ""
    sentence = _("The finals were paired with %(names)s, who would not qualify on today’s standings.")
    return sentence % {"names": labels.listed(overtaken)}


def how_far(place: FinalPlace) -> str:
    """Say how far an entrant went in the finals, such as "Semi-finals" or "Won the final"."""
    if not place.stage_size:
        return ""
    last = place.last_match
    winner = last.goes_through if last and last.has_a_result else None
    has_won = bool(winner and winner.number == place.entrant.number)
    if place.stage_size == 2:
        return _("Won the final") if has_won else _("Finalist")
    if has_won and last and last.is_third_place:
        return _("Won the game for 3rd place")
    return str(labels.FINALS_ROUNDS[place.stage_size])


def pair_label(state: State) -> str:
    """Word the button that pairs the next round of the finals."""
    if (leg := knockout.next_leg(state)) > 1:
        return _("Pair game %(number)s") % {"number": leg}
    by_size = {2: _("Pair the final"), 4: _("Pair the semi-finals"), 8: _("Pair the quarter-finals")}
    coming = knockout.sized_stages(state)[len(knockout.stages(state)) :]
    return by_size[coming[0][0]] if coming else _("Pair the finals")


def publish_label(state: State, draft: Round) -> str:
    if draft.leg > 1:
        return _("Publish game %(number)s") % {"number": draft.leg}
    by_size = {
        2: _("Publish the final"),
        4: _("Publish the semi-finals"),
        8: _("Publish the quarter-finals"),
    }
    return by_size.get(knockout.stage_size(state, draft)) or _("Publish the round of 16")


def place_title(state: State) -> str:
    return _("Final place") if is_finished(state) else _("Provisional place")


def places_title(state: State) -> str:
    return _("Final places") if is_finished(state) else _("Provisional places")
