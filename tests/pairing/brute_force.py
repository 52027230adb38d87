"""The pairing rules said again in the slowest, plainest way, sharing no code with the core."""

from functools import cache


def all_rounds(entrants):
    """Every way to pair these entrants, among whom None is the bye."""
    if not entrants:
        yield frozenset()
        return
    first, *others = entrants
    for second in others:
        for rest in all_rounds([one for one in others if one != second]):
            yield rest | {frozenset((first, second))}


def pairs_of(tables):
    return frozenset(frozenset((table.first, table.second)) for table in tables)


def bye_queue(request):
    fewest = min(one.unplayed_wins for one in request.field)
    return [one.id for one in reversed(request.field) if one.unplayed_wins == fewest]


def legal_rounds(request):
    entrants = [one.id for one in request.field]
    if len(entrants) % 2 == 0:
        return list(all_rounds(entrants))
    byes = {frozenset((entrant, None)) for entrant in bye_queue(request)}
    return [pairs for pairs in all_rounds([*entrants, None]) if pairs & byes]


def due(one):
    firsts, seconds = one.starts.count(True), one.starts.count(False)
    return None if firsts == seconds else firsts < seconds


def cost(pairs, request):
    """Rematches, further meetings, the bye's turn, squared gaps, avoided pairs, same start due."""
    by_id = {one.id: one for one in request.field}
    games = [[by_id[entrant] for entrant in pair] for pair in pairs if None not in pair]
    resting = [entrant for pair in pairs if None in pair for entrant in pair - {None}]
    return (
        sum(b.id in a.opponents for a, b in games),
        sum(a.opponents.count(b.id) for a, b in games),
        sum(bye_queue(request).index(entrant) for entrant in resting),
        sum((a.wins - b.wins) ** 2 for a, b in games),
        sum(
            {a.id, b.id} in request.avoided or (request.avoid_clubs and a.club == b.club != "")
            for a, b in games
        ),
        sum(due(a) is not None and due(a) == due(b) for a, b in games),
    )


def allowed_rounds(request):
    """The rounds that leave the most of the later ones free of rematches and second byes."""
    legal = legal_rounds(request)
    fresh = frozenset(pairs for pairs in legal if cost(pairs, request)[0] == 0)
    for rounds in range(request.rounds_left, -1, -1):
        if allowed := [pairs for pairs in fresh if _has_rounds(_apart_from(pairs, fresh), rounds)]:
            return allowed
    return legal


def _apart_from(pairs, rounds):
    return frozenset(other for other in rounds if not other & pairs)


@cache
def _has_rounds(rounds, count):
    return count == 0 or any(_has_rounds(_apart_from(pairs, rounds), count - 1) for pairs in rounds)
