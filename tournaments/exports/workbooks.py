from dataclasses import replace

from tournaments.exports.tables import TABLES, keys_for
from tournaments.models import Festival
from tournaments.selectors.state import State
from tournaments.selectors.state_cache import states_of
from tournaments.spreadsheets.writing import workbook

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
NAME_IN_A_TITLE = 12


def tournament_workbook(state: State) -> bytes:
    return workbook((TABLES[key](state) for key in keys_for(state)), state.tournament.name)


def festival_workbook(festival: Festival) -> bytes:
    """Every tournament's sheets, each titled with the start of its name."""
    states = states_of(festival)
    names = [state.tournament.name[:NAME_IN_A_TITLE].strip() for state in states]
    if len(set(names)) < len(names):
        names = [f"{number} {name[:-2]}" for number, name in enumerate(names, 1)]
    tables = (
        (name, TABLES[key](state))
        for name, state in zip(names, states, strict=True)
        for key in keys_for(state)
    )
    return workbook(
        (replace(table, title=f"{name} · {table.title}") for name, table in tables), festival.name
    )
