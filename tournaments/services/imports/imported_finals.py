"""Fit imported games into a knockout bracket, which may be only partly played."""

from tournaments import pairing
from tournaments.models import Round, Tournament
from tournaments.selectors import finals
from tournaments.selectors.standings import standings
from tournaments.selectors.state import State
from tournaments.services.rounds import seating
from tournaments.spreadsheets.records import RejectedFile

Pairs = list[tuple[int, ...]]


def fit_into_bracket(tournament: Tournament, round_: Round, pairs: Pairs, row: int) -> Pairs:
    """Refuse games that the bracket does not have, and return those of a new round that the file lacks."""
    state = State(tournament)
    earlier = [one for one in finals.finals_rounds(state) if one.number < round_.number]
    if not finals.finals_rounds(state):
        round_.qualifiers = _own_qualifiers(state, pairs) or _qualifiers(state, pairs)
    order = round_.qualifiers or finals.qualifiers(state)
    is_ready = len(order) >= max(tournament.finalists, 2) and not any(
        state.missing_in(one) for one in earlier
    )
    winners = finals.winners(state)[: len(earlier)]
    matches = pairing.knockout_round(order, winners, third_place=True) if is_ready else []
    by_pair = {frozenset((match.higher, match.lower)): match for match in matches}
    if not all(frozenset(pair) in by_pair for pair in pairs):
        raise RejectedFile.because("bracket", row, round=round_.number)
    played = [by_pair.pop(frozenset(pair)) for pair in pairs]
    tournament.finalists = len(order)
    tournament.third_place_game |= any(match.is_third_place for match in played)
    tournament.save(update_fields=["finalists", "third_place_game"])
    owed = [match for match in by_pair.values() if tournament.third_place_game or not match.is_third_place]
    return (
        [] if round_.pk else [(match.higher, match.lower) for match in owed if match.higher and match.lower]
    )


def seat_unplayed(tournament: Tournament, round_: Round, pairs: Pairs) -> None:
    state = State(tournament)
    request = seating.request_in(state, round_, [number for pair in pairs for number in pair])
    tables = pairing.plan_tables([(higher, lower) for higher, lower in pairs], request)
    seating.save_tables(state, round_, [(table._replace(notes=()), None) for table in tables])


def _own_qualifiers(state: State, pairs: Pairs) -> list[int]:
    """The qualifiers that the tournament's settings give, if these games are among theirs."""
    order = finals.qualifiers(state)
    games = [{*pair} for pair in zip(order, reversed(order), strict=True)]
    return (
        order if len(order) == state.tournament.finalists and all({*pair} in games for pair in pairs) else []
    )


def _qualifiers(state: State, pairs: Pairs) -> list[int]:
    """Seed the finalists by the standings where that gives these games, else as the file lists them."""
    entrants = {number for pair in pairs for number in pair}
    if len(entrants) not in pairing.KNOCKOUT_SIZES or len(entrants) != 2 * len(pairs):
        return []
    ranked = [line.entrant.number for line in standings(state) if line.entrant.number in entrants]
    ranked += sorted(entrants - set(ranked))
    if all(sum(map(ranked.index, pair)) == len(ranked) - 1 for pair in pairs):
        return ranked
    down_the_bracket = [number for pair in pairs for number in sorted(pair, key=ranked.index)]
    return [
        number for _, number in sorted(zip(pairing.bracket_order(len(ranked)), down_the_bracket, strict=True))
    ]
