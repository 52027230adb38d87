"""Small seeded tournaments, and every way in which they can end. Nothing here knows how bounds are made."""

from itertools import product

from tests.pairing.brute_force import all_rounds
from tournaments.ranking import TIE_BREAKS, CountedGame, OpenGame, OutcomeKind, ResultKind, Scoring, ToCome

# With margins this small, every one can be tried, and totals are often level.
WIDEST = 2
FORFEITS = (ResultKind.FIRST_FORFEIT, ResultKind.SECOND_FORFEIT, ResultKind.DOUBLE_FORFEIT)


def any_scoring(random):
    return Scoring(
        bye_spread=random.randint(0, WIDEST),
        forfeit_spread=random.randint(0, WIDEST),
        caps=random.choice([(), (), (1,), (2, 1), (1, 1, 2)]),
        match_points=random.random() < 0.3,
        tie_breaks=tuple(random.sample(list(TIE_BREAKS), random.randint(0, 3))),
        bye_counts_as=random.choice([OutcomeKind.WIN, OutcomeKind.DRAW, OutcomeKind.ABSENT]),
    )


def endings(round_number, first, second):
    """Every result of one game, or of an entrant who has no opponent."""
    if second is None:
        return [
            CountedGame(round_number, first, None, ResultKind.BYE),
            CountedGame(round_number, first, None, ResultKind.BYE, WIDEST),
            CountedGame(round_number, first, None, ResultKind.FORFEIT, -WIDEST),
            CountedGame(round_number, first, None, ResultKind.ABSENT),
        ]
    # A low score and a high one by turns, so that the points scored can go either way.
    scores = [
        (base + margin, base)
        for margin, base in zip(range(-WIDEST, WIDEST + 1), (90, 9, 50, 9, 90), strict=True)
    ]
    played = [CountedGame(round_number, first, second, ResultKind.PLAYED, *score) for score in scores]
    return played + [CountedGame(round_number, first, second, kind) for kind in FORFEITS]


def any_round(random, entrants):
    order = [*random.sample(entrants, len(entrants)), *[None] * (len(entrants) % 2)]
    return list(zip(order[::2], order[1::2], strict=True))


def any_past(random, entrants, rounds):
    """Games that the lower number mostly wins, so that the field spreads out."""
    games = []
    for round_number in range(1, rounds + 1):
        for first, second in any_round(random, entrants):
            results = endings(round_number, first, second)
            likely = results[:2] if second and second < first else results[3:5] if second else results[:1]
            games.append(random.choice(likely if random.random() < 0.7 else results))
    return games


def with_games_open(random, games, count):
    """Take back the results of some of the latest games."""
    taken = random.sample([game for game in games if game.second][-count - 2 :], count)
    to_come = ToCome(WIDEST, [OpenGame(game.round, game.first, game.second) for game in taken])
    return [game for game in games if game not in taken], to_come


def every_future(to_come, entrants):
    """Every list of results that `to_come` allows, under every pairing of its rounds."""
    fixed = [endings(*game) for game in to_come.games]
    fixed += [endings(*seat, None) for seat, count in to_come.seats.items() for _ in range(count)]
    fixed += [endings(*seat, None)[::3] for seat, count in to_come.byes.items() for _ in range(count)]
    seats = [*entrants, *[None] * (len(entrants) % 2)]
    for pairings in product(all_rounds(seats), repeat=len(to_come.rounds)):
        paired = [
            endings(round_number, *sorted(pair, key=lambda one: one is None))
            for round_number, pairs in zip(to_come.rounds, pairings, strict=True)
            for pair in pairs
        ]
        yield from product(*fixed, *paired)
