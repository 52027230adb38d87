"""Who started a game, by what its table has sent."""

from tournaments.models import Result, Submission


def starter_by_the_table(game_id: int) -> int | None:
    """The number of the entrant who started, if the game's sheets await the desk and agree on it."""
    current = Result.objects.filter(pairing=game_id, is_current=True)
    waiting = current.exclude(status=Result.Status.CONFIRMED).values("pairing")
    sent = Submission.objects.filter(pairing__in=waiting, sheet__isnull=False)
    starters = set(sent.values_list("starter", flat=True))
    return starters.pop() if len(starters) == 1 else None
