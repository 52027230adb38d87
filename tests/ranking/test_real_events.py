"""Real Scrabble tournaments, which rank as Jarnac does, against their published standings."""

import csv
import os
from pathlib import Path

import pytest

from tournaments.ranking import CountedGame, ResultKind, Scoring, standings

FOLDER = os.environ.get("JARNAC_EVENTS_DIR", "")


def read(name, delimiter=","):
    with Path(FOLDER, name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter))


def listed_events():
    return read("index.tsv", "\t") if FOLDER and Path(FOLDER, "index.tsv").is_file() else []


@pytest.fixture(params=listed_events() or [None], ids=lambda event: event["event"] if event else "none")
def event(request):
    if not FOLDER:
        pytest.skip("JARNAC_EVENTS_DIR is not set to a folder of real events")
    if request.param is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"JARNAC_EVENTS_DIR is {FOLDER}, which has no index.tsv that lists events")
    return request.param


def game_of(row, ids):
    scores = [int(row[column]) if row[column] else None for column in ("first_score", "second_score")]
    return CountedGame(
        int(row["round"]), ids[row["first"]], ids.get(row["second"]), ResultKind(row["kind"]), *scores
    )


def test_the_published_standings_are_reproduced(event):
    rows = read(f"{event['event']}/standings.csv")
    ids = {name: index for index, name in enumerate(sorted(row["player"] for row in rows))}
    published = {ids[row["player"]]: (float(row["wins"]), int(row["spread"])) for row in rows}
    games = [game_of(row, ids) for row in read(f"{event['event']}/results.csv")]
    scoring = Scoring(caps=(int(event["spread_cap"]),) if event["spread_cap"] else ())
    table = standings(list(ids.values()), games, scoring)
    assert {row.entrant: (row.wins, row.spread) for row in table} == published
    # Publishers have their own ways to order those who are level on both wins and spread.
    assert [(row.wins, row.spread) for row in table] == list(published.values())
