"""A `Day` that has reached its finals."""

from tests.built_once import built_once
from tests.day import Day, numbers


@built_once
def qualified(size, finalists, **settings):
    """After one round, the entrants rank in the order of their numbers."""
    day = Day(size, planned_rounds=1, finalists=finalists, **settings)
    return day.play_by_hand(*((top, size + 1 - top, 400 - top, 200) for top in range(1, size // 2 + 1)))


@built_once
def at_the_final(**settings):
    """A and B are published to play the final, and C and D the game for third place."""
    day = qualified(6, 4, third_place_game=True, **settings)
    while pairs(day) != [[1, 2], [3, 4]]:
        day.finish_round()
        day.open_round()
    return day


def pairs(day):
    return [sorted(numbers(game)) for game in day.tables()]


def play(day, *winners, by=50):
    """Open the next round, and give each of these entrants their game."""
    day.open_round()
    for winner in winners:
        day.win(day.game_of(winner), winner, by)
    return day
