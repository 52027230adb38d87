"""The finals' start times were numbered on from the qualifying rounds, and moved when those changed."""

from typing import Any

from django.db import migrations
from django.db.models import Q


def qualifying_rounds(tournament: Any) -> int:
    held: int = tournament.rounds.exclude(stage="finals").count()
    if tournament.rounds.filter(stage="finals", published=True).exists():
        return held
    size = tournament.entrants.filter(Q(withdrawn=False) | Q(seats__isnull=False)).distinct().count()
    cycle = size - 1 + size % 2 if size > 1 else 0
    swiss = min(max(size - 1, 1).bit_length() + 1, cycle)
    suggested = {"round-robin": cycle, "double-round-robin": 2 * cycle}.get(tournament.format, swiss)
    return max(tournament.planned_rounds or suggested, held, 1)


def number_by_stage(apps: Any, schema_editor: Any) -> None:
    tournaments = apps.get_model("tournaments", "Tournament").objects.using(schema_editor.connection.alias)
    for tournament in tournaments.filter(finalists__gt=0).exclude(format="free-play").exclude(start_times=None):
        legs = {"aggregate": 2, "best-of-three": 3}.get(tournament.finals_match, 1)
        stages = range((tournament.finalists - 1).bit_length(), 0, -1)
        slots = [100 * 2**stage + leg for stage in stages for leg in range(1, legs + 1)]
        for number, slot in enumerate(slots, qualifying_rounds(tournament) + 1):
            tournament.start_times.filter(round_number=number).update(round_number=slot)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0013_live_games")]
    operations = [migrations.RunPython(number_by_stage)]
