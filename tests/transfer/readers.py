"""Each reader of spreadsheets, applied to a text."""

import io

import pytest

from games.files.problems import RejectedFile
from seasons.rating_files.events import read_events
from tournaments.transfer.spreadsheets.entry_lists import find_entry_list, read_entry_list
from tournaments.transfer.spreadsheets.game_logs import find_game_log, read_game_log
from tournaments.transfer.spreadsheets.result_tables import find_results, read_results

DAY = "14/03/2026"


def in_a_log(text):
    evenings = read_game_log(find_game_log(text.encode()))
    return [
        (day.day, *(side.name for side in game.sides), *game.scores)
        for day, games in evenings.items()
        for game in games
    ]


def to_rate(text):
    events = read_events(io.BytesIO(text.encode())).events
    return [(event.date.day, *game) for event in events for game in event.games]


def in_a_grid(text):
    return read_results(find_results(text.encode()), in_rounds=False)


def listed(text):
    return read_entry_list(find_entry_list(text.encode()))


def refusal(reader, text):
    with pytest.raises(RejectedFile) as raised:
        reader(text)
    return raised.value.problems[0].code


dated = pytest.mark.parametrize("reader", [in_a_log, to_rate])
