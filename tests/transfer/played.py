from tests.day import Day


def with_match_points():
    """Match points rank it C, B, A, D, and wins rank it D, C, B, A."""
    day = Day(4, "source", match_points=True).play_by_hand((1, 2, 300, 200), (4, 3))
    day.forfeit(day.game_of(4), 4)
    return day.play_by_hand((2, 3, 250, 200), (4, 1, 400, 200))
