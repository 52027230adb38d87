from tournaments.pairing import Competitor, PairingRequest


def request_for(size, met=(), changes=None, **settings):
    """Entrants 1 to `size` in that order. `met` lists earlier games; `changes` sets attributes by entrant."""
    field = [
        Competitor(
            number,
            opponents=tuple(a + b - number for a, b in met if number in (a, b)),
            **(changes or {}).get(number, {}),
        )
        for number in range(1, size + 1)
    ]
    return PairingRequest(field, **{"round_number": 1, "rounds_left": 0, "seed": 7, **settings})


def games(tables):
    return [tuple(sorted((table.first, table.second))) for table in tables if table.second is not None]


def byes(tables):
    return [table.first for table in tables if table.second is None]


def seated(tables):
    return sorted([entrant for game in games(tables) for entrant in game] + byes(tables))


def notes(tables, code):
    return [note.params for table in tables for note in table.notes if note.code == code]
