"""Small tournaments whose prizes are in question."""

from tests.built_once import built_once
from tests.day import Day
from tournaments.services.entrants import attendance
from tournaments.services.setup import prizes


@built_once
def with_clubs(second_score=200, **settings):
    """Anne (Royan) beats Paul (Pons) by 100, and Rémi (Pons) beats Zoé (royan)."""
    day = Day(planned_rounds=1, **settings)
    for name, club in (("Anne", "Royan"), ("Paul", "Pons"), ("Rémi", "Pons"), ("Zoé", "Royan")):
        day.enter(name, club=club)
    day.do(prizes.add_prize, kind="club", reward="The shield")
    return day.play_by_hand((1, 2, 300, 200), (3, 4, 250, second_score))


@built_once
def during_the_final():
    day = Day(4, planned_rounds=1, finalists=2)
    day.tournament.prizes.filter(kind="best-game").delete()
    day.do(prizes.add_prize, kind="best-game")
    day.play_by_hand((1, 2, 300, 200), (3, 4, 290, 210)).open_round()
    return day


def with_a_junior_who_never_came(**settings):
    """Zoé forfeits round 1 and is withdrawn. Yann, the other junior, loses his three games by 30."""
    day = Day(4, planned_rounds=3, **settings)
    yann, zoe = (
        day.enter("Yann", category="Junior", club="Royan"),
        day.enter("Zoé", category="Junior", club="Pons"),
    )
    day.do(prizes.add_prize, category="Junior")
    day.play_by_hand((1, zoe), (2, yann, 230, 200), (3, 4, 300, 200))
    day.forfeit(day.game_of(zoe), zoe)
    day.do(attendance.set_withdrawn, zoe)
    day.play_by_hand((1, yann, 230, 200), (2, 3, 300, 200), (4, None))
    day.play_by_hand((3, yann, 230, 200), (1, 4, 300, 200), (2, None))
    return day


def with_winners_from(*winners):
    """Each of these clubs has one player who wins, the first by the most."""
    day = Day(planned_rounds=1)
    for index, club in enumerate(winners):
        day.enter(f"Winner {'ABCDEF'[index] * 4}", club=club)
        day.enter(f"Loser {'ABCDEF'[index] * 4}")
    day.do(prizes.add_prize, kind="club")
    return day.play_by_hand(*((2 * n + 1, 2 * n + 2, 300 - 10 * n, 200) for n in range(len(winners))))
