"""The Gibson rule: someone who cannot be caught must not decide what others are still playing for."""

from collections.abc import Collection

from .field import Edge, PairingRequest, edge


class GibsonRule:
    """The games and byes that the Gibson rule allows in one round.

    `opponents` lists whom each uncatchable entrant may meet, by position, best first and the bye last. Where
    too few entrants are out of the running, the uncatchable meet each other. If nobody is out of the running
    and there is no bye, one who is left over meets the lowest ranked entrant.
    """

    def __init__(self, request: PairingRequest) -> None:
        leaders = _positions(request.uncatchable, request)
        others = [at for at in range(len(request.field)) if at not in leaders]
        has_bye = len(request.field) % 2 == 1
        harmless = _positions(request.out_of_the_running, request) + ([request.bye] if has_bye else [])
        self.opponents: dict[int, list[int]] = {}
        while len(leaders) > max(len(harmless), 1):
            one, other = leaders.pop(), leaders.pop()
            self.opponents |= {one: [other], other: [one]}
        self.opponents |= dict.fromkeys(leaders, harmless or others[-1:])
        self.games = {edge(leader, at) for leader, allowed in self.opponents.items() for at in allowed}
        # After the usual candidates come the uncatchable, for whom even a second bye changes nothing.
        candidates = [at for at in request.bye_candidates() if at not in self.opponents] + leaders
        self.bye_candidates = (candidates or others[::-1]) if has_bye else []

    def allows(self, game: Edge) -> bool:
        a, b = game
        return game in self.games or not (a in self.opponents or b in self.opponents)


def _positions(entrants: Collection[int], request: PairingRequest) -> list[int]:
    return [at for at, competitor in enumerate(request.field) if competitor.id in entrants]
