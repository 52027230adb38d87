"""The words for codes and figures, shared by pages, workbooks, the log and refusals."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

from django.utils.formats import number_format
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext, pgettext_lazy

from games.messages import signed_points
from tournaments.models import Prize, Round, Tournament
from tournaments.pairing import MatchFormat, NoteCode, Why
from tournaments.ranking import OutcomeKind, ResultKind
from tournaments.selectors.entrants.roster import RosterEntrant
from tournaments.selectors.finals.knockout import is_for_third_place, stage_size
from tournaments.selectors.ranks.prizes import Award
from tournaments.selectors.rounds.games import Game, GameProgress
from tournaments.selectors.state import State
from tournaments.wording.days import day_name

NAMED_AT_MOST = 12

KINDS = {
    ResultKind.PLAYED: _("Played"),
    ResultKind.FIRST_FORFEIT: _("First player forfeits"),
    ResultKind.SECOND_FORFEIT: _("Second player forfeits"),
    ResultKind.DOUBLE_FORFEIT: _("Both forfeit"),
    ResultKind.BYE: _("Bye"),
    ResultKind.FORFEIT: _("Forfeit"),
    ResultKind.ABSENT: _("Absent"),
    ResultKind.FORFEIT_WIN: _("Win by forfeit"),
}
OUTCOMES = {
    OutcomeKind.WIN: _("Win"),
    OutcomeKind.DRAW: _("Draw"),
    OutcomeKind.LOSS: _("Loss"),
    OutcomeKind.BYE: _("Bye"),
    OutcomeKind.FORFEIT_WIN: _("Win by forfeit"),
    OutcomeKind.FORFEIT: _("Forfeit"),
    OutcomeKind.ABSENT: _("Absent"),
}
OUTCOME_LETTERS = {
    OutcomeKind.WIN: pgettext_lazy("win, in a cross-table", "W"),
    OutcomeKind.DRAW: pgettext_lazy("draw, in a cross-table", "D"),
    OutcomeKind.LOSS: pgettext_lazy("loss, in a cross-table", "L"),
    OutcomeKind.BYE: pgettext_lazy("bye, in a cross-table", "B"),
    OutcomeKind.FORFEIT_WIN: pgettext_lazy("win by forfeit, in a cross-table", "WF"),
    OutcomeKind.FORFEIT: pgettext_lazy("forfeit, in a cross-table", "F"),
    OutcomeKind.ABSENT: "–",
}
PROGRESS = {
    GameProgress.PLAYING: _("Playing"),
    GameProgress.SUBMITTED: _("Submitted"),
    GameProgress.QUERIED: _("Queried"),
    GameProgress.DISPUTED: _("Disputed"),
    GameProgress.CONFIRMED: _("Confirmed"),
}
CRITERIA = {
    "wins": _("Wins"),
    "match-points": _("Match points"),
    "win-rate": _("Win rate"),
    "spread": _("Spread"),
    "head-to-head": _("Head-to-head"),
    "points-scored": _("Points scored"),
    "buchholz": _("Buchholz"),
}
BYE_SENTENCES: Mapping[str, Any] = {
    Tournament.ByeWorth.WIN: _("A bye counts as a win."),
    Tournament.ByeWorth.DRAW: _("A bye counts as a draw."),
    Tournament.ByeWorth.NOTHING: _("A bye counts for nothing."),
}
FINALS_ROUNDS = {2: _("Final"), 4: _("Semi-finals"), 8: _("Quarter-finals"), 16: _("Round of 16")}
FINALS_GAMES = {
    2: _("Final"),
    4: _("Semi-final"),
    8: _("Quarter-final"),
    16: pgettext_lazy("one game", "Round of 16"),
}
NOTES: Mapping[tuple[str, str | None], Any] = {
    (NoteCode.REMATCH, Why.UNAVOIDABLE): _("Rematch: no round without one exists."),
    (NoteCode.REMATCH, Why.ASKED_FOR): _("Rematch, as you asked."),
    (NoteCode.SECOND_BYE, Why.UNAVOIDABLE): _("Another unplayed win: everyone has had one."),
    (NoteCode.SECOND_BYE, Why.ASKED_FOR): _("Another unplayed win, as you asked."),
    (NoteCode.WIN_GAP, None): _("Gap in wins: %(gap)s."),
    (NoteCode.SAME_CLUB, None): _("Same club: %(club)s."),
    (NoteCode.AVOIDED_PAIR, None): _("These two were to be kept apart."),
    (NoteCode.FIXED_TABLE_CLASH, None): _("%(entrant)s cannot have the fixed table %(table)s this round."),
    (NoteCode.GIBSON, None): _(
        "Gibson rule: %(entrant)s cannot be caught, and meets a player who is out of the running."
    ),
    (NoteCode.GIBSON_BYE, None): _("Gibson rule: %(entrant)s cannot be caught, and has the bye."),
    (NoteCode.GIBSON_PAIR, None): _("Gibson rule: neither of these two can be caught."),
    (NoteCode.GIBSON_CONTENDER, Why.UNAVOIDABLE): _(
        "Gibson rule: %(entrant)s cannot be caught. Nobody who is out of the running is free, "
        "so the opponent is the lowest ranked."
    ),
    (NoteCode.GIBSON_CONTENDER, Why.ASKED_FOR): _(
        "Gibson rule: %(entrant)s cannot be caught, yet meets a player who is still in the running."
    ),
    (NoteCode.REMATCH, Why.GIBSON): _("Rematch: the Gibson rule leaves no round without one."),
    (NoteCode.SECOND_BYE, Why.GIBSON): _("Another unplayed win, which can no longer change their place."),
}


def wins(value: float) -> str:
    return str(int(value)) if value == int(value) else number_format(value)


def listed(items: Sequence[object], total: int = 0) -> str:
    """Join items as in "2, 7 and 9". A long list ends with "and 5 others".

    `total` is the list's real length, when `items` holds only its beginning.
    """
    *others, last = map(str, items)
    named = items[:NAMED_AT_MOST]
    if count := max(total, len(items)) - len(named):
        rest = ngettext("%(count)s other", "%(count)s others", count) % {"count": count}
        others, last = [*map(str, named)], rest
    return _("%(others)s and %(last)s") % {"others": ", ".join(others), "last": last} if others else last


def game_name(game: Game) -> str:
    """What a game is called everywhere: "Round 3", "Semi-final", "Final, game 2", "Game for third place".

    A game of free play is "Game 12".
    """
    if (state := game.finals_state) and (round_ := state.round(game.round)):
        return meeting_name(state, round_, game.entrants)
    return numbered(game.round, is_free=game.is_free)


def meeting_name(state: State, round_: Round, entrants: Collection[RosterEntrant]) -> str:
    """The name of the game between these entrants in a round, even if its table has since been freed."""
    if not round_.is_finals:
        return numbered(round_.number, is_free=round_.is_free)
    is_third_place = is_for_third_place(state, round_, entrants)
    return finals_game_name(state.tournament, stage_size(state, round_), round_.leg, is_third_place)


def finals_game_name(tournament: Tournament, size: int, leg: int, is_third_place: bool) -> str:
    if is_third_place:
        return str(_("Game for third place"))
    return _with_leg(tournament, str(FINALS_GAMES.get(size, _("Finals"))), leg)


def name_within_round(game: Game) -> str:
    """Give a game's name if it needs one within its round, or else "".

    Only the final and the game for third place do, since they share a round.
    """
    state = game.finals_state
    if not (state and (round_ := state.round(game.round))):
        return ""
    return (
        game_name(game) if _shares_its_round(state.tournament, stage_size(state, round_), round_.leg) else ""
    )


def round_name(state: State, round_: Round) -> str:
    """Name a whole round, as the heading of its list of games. For one game, use `game_name`."""
    if round_.is_finals:
        return finals_round_name(state.tournament, stage_size(state, round_), round_.leg)
    return numbered(round_.number, is_free=round_.is_free)


def finals_round_name(tournament: Tournament, size: int, leg: int) -> str:
    name = _with_leg(tournament, str(FINALS_ROUNDS.get(size, _("Finals"))), leg)
    if not _shares_its_round(tournament, size, leg):
        return name
    if tournament.finals_match == MatchFormat.ONE_GAME:
        return str(_("Final and game for third place"))
    return _("%(final)s, and game for third place") % {"final": name}


def _shares_its_round(tournament: Tournament, size: int, leg: int) -> bool:
    return size == 2 and leg == 1 and tournament.third_place_game and tournament.finalists > 3


def _with_leg(tournament: Tournament, stage: str, leg: int) -> str:
    if tournament.finals_match == MatchFormat.ONE_GAME:
        return stage
    return _("%(stage)s, game %(number)s") % {"stage": stage, "number": leg}


def numbered(number: int, *, is_free: bool) -> str:
    return (_("Game %(number)s") if is_free else _("Round %(number)s")) % {"number": number}


def percent(share: float) -> str:
    return _("%(figure)s%%") % {"figure": round(100 * share)}


def result(kind: str | None, first_score: int | None, second_score: int | None) -> str:
    if kind is None:
        return str(_("no result"))
    if kind == ResultKind.PLAYED:
        return figures((first_score, second_score))
    return str(KINDS[ResultKind(kind)]) + ("" if first_score is None else f" ({signed_points(first_score)})")


def game_result(game: Game) -> str:
    if game.kind in (ResultKind.FIRST_FORFEIT, ResultKind.SECOND_FORFEIT):
        return _("Forfeit by %(name)s") % {"name": game.entrants[game.kind == ResultKind.SECOND_FORFEIT]}
    return result(game.kind, game.first_score, game.second_score)


def figures(score: Sequence[object]) -> str:
    return "{}–{}".format(*score)


def subjects(name: object) -> int:
    """Count the subjects that a verb agrees with: two in "Anne & Luc", and one in a team's own name."""
    return str(name).count(" & ") + 1


def score_sentence(names: Sequence[object], score: Sequence[int]) -> str:
    """Say who wins and by how much, as the desk reads it back before saving."""
    margin = score[0] - score[1]
    if not margin:
        return _("Draw, %(score)s each") % {"score": score[0]}
    values = {"name": names[margin < 0], "high": max(score), "low": min(score), "spread": abs(margin)}
    return (
        ngettext(
            "%(name)s wins %(high)s to %(low)s (+%(spread)s)",
            "%(name)s win %(high)s to %(low)s (+%(spread)s)",
            subjects(names[margin < 0]),
        )
        % values
    )


def result_sentence(game: Game) -> str:
    return (
        score_sentence([*game.names.values()], game.score)
        if game.kind == ResultKind.PLAYED
        else game_result(game)
    )


def game_and_table(game: Game) -> str:
    """What heads one game's page or sheet: "Round 3 · Table 2"."""
    return f"{game_name(game)} · {_('Table')} {game.table}" if game.table else game_name(game)


def game_places(games: Iterable[Game]) -> str:
    """Name games inside a sentence: "tables 2 and 4 of round 1 and table 2 (Game for third place)"."""
    in_order = sorted(games, key=lambda game: (game.round, game.table or 0))
    places = [_place_of(list(own)) for _name, own in groupby(in_order, key=game_name)]
    return listed(places) if places else ""


def game_place(game: Game) -> str:
    return _place_of([game])


def _place_of(games: Sequence[Game]) -> str:
    """Say where some games of the same name were played, as in "tables 2 and 4 of round 1"."""
    first, tables = games[0], [game.table for game in games if game.table]
    if first.is_free:
        return _("game %(number)s") % {"number": first.round}
    if not tables:
        return game_name(first) if first.is_finals else _("round %(round)s") % {"round": first.round}
    if first.is_finals:
        sentence = ngettext("table %(tables)s (%(stage)s)", "tables %(tables)s (%(stage)s)", len(tables))
        return sentence % {"tables": listed(tables), "stage": game_name(first)}
    if len(tables) == 1:
        return _("table %(table)s of round %(round)s") % {"round": first.round, "table": tables[0]}
    return _("tables %(tables)s of round %(round)s") % {"tables": listed(tables), "round": first.round}


def game_title(game: Game) -> str:
    place = game_name(game) if game.is_finals else capfirst(game_place(game))
    return f"{place} ({' – '.join(filter(None, game.names.values()))})"


def missing_results(games: Sequence[Game]) -> str:
    """Tell the desk which results it awaits. Table numbers are enough if all are of one round."""
    if len({game.round for game in games if not game.is_free}) > 1:
        return _("No result yet for %(games)s.") % {"games": game_places(games)}
    sentence = ngettext(
        "%(count)s result missing: table %(tables)s",
        "%(count)s results missing: tables %(tables)s",
        len(games),
    )
    return sentence % {"count": len(games), "tables": listed([game.table for game in games])}


def note(state: State, code: str, params: Mapping[str, Any]) -> str:
    values = {
        **params,
        "gap": wins(params.get("gap", 0)),
        "entrant": state.entrants.get(params.get("entrant", 0)),
    }
    return str(NOTES[code, params.get("why")] % values)


def place_name(place: int) -> str:
    podium = {1: _("1st place"), 2: _("2nd place"), 3: _("3rd place")}
    return str(podium.get(place) or _("Place %(place)s") % {"place": place})


def rewards(awards: Sequence[Award]) -> str:
    return " + ".join(filter(None, (award.prize.reward for award in awards)))


def prize_name(prize: Prize) -> str:
    place = place_name(prize.place)
    parts = [place] if prize.kind == Prize.Kind.PLACE else [prize.get_kind_display()]
    if prize.kind != Prize.Kind.PLACE and prize.place > 1:
        parts.append(place)
    return " · ".join([*parts, prize.category] if prize.category else parts)


def award_name(award: Award) -> str:
    """Name a prize as its winners earned it. Two who tie for first are both "1st place, tied"."""
    if award.tied_for:
        return tied(prize_name(award.tied_for))
    return prize_name(award.prize)


def laureates(award: Award) -> str:
    return listed(award.laureates) if award.laureates else str(_("nobody"))


def venue_and_dates(tournament: Tournament) -> str:
    return " · ".join(filter(None, (tournament.venue, dates(tournament))))


def tied(name: str) -> str:
    return _("%(name)s, tied") % {"name": name}


def dates(tournament: Tournament) -> str:
    days = [day_name(day) for day in dict.fromkeys((tournament.date, tournament.last_date)) if day]
    return " – ".join(days)
