"""Reads a workbook's sheet of settings, as any release has written it, in French or English."""

import re

from tournaments import limits
from tournaments.transfer.spreadsheets.cells import number_between
from tournaments.transfer.spreadsheets.entry_details import yes_or_no
from tournaments.transfer.spreadsheets.headers import Vocabulary, vocabulary, words_of
from tournaments.transfer.spreadsheets.layout import Layout
from tournaments.transfer.spreadsheets.other_sheets import of_the_same_tournament

# The keys are the names of the tournament's fields.
RankingSettings = dict[str, int | str | list[int] | list[str]]

LABELS = vocabulary(
    format="Format, Formule",
    planned_rounds="Number of rounds, Nombre de rondes",
    finalists="Knockout finals, Phase finale à élimination directe",
    finals_match="A match in the finals, Un match de phase finale",
    third_place_game="Play a game for third place, Jouer une partie pour la troisième place",
    ranking="Ranking, Classement",
    match_points="Match points, Points de match",
    bye_spread="Spread for a bye, Écart accordé à l’exempt",
    bye_worth="A bye is worth, L’exemption vaut",
    forfeit_spread="Spread won or lost by a forfeit, Écart gagné ou perdu par forfait",
    spread_caps="Spread cap, Plafond d’écart",
)
CHOICES = {
    "format": vocabulary(
        swiss="Swiss, Système suisse",
        round_robin="Round robin, Toutes rondes",
        double_round_robin="Double round robin, Toutes rondes aller et retour",
        free_play="Free play with no rounds, Jeu libre sans rondes",
    ),
    "finals_match": vocabulary(
        one_game="One game, Une seule partie",
        aggregate="Two games on aggregate, Aller-retour au total des points",
        best_of_three="The best of three games, Au meilleur des trois manches",
    ),
    "bye_worth": vocabulary(
        win="A win, Une victoire", draw="A draw, Une partie nulle", nothing="Nothing, Rien"
    ),
}
CRITERIA = vocabulary(
    wins="Wins, Victoires",
    match_points="Match points, Points de match",
    win_rate="Win rate, Taux de victoires",
    spread="Spread, Écart",
    head_to_head="Head-to-head, Confrontation directe",
    points_scored="Points scored, Points marqués",
    buchholz="Buchholz",
)
MERITS = ("wins", "match-points", "win-rate")
NO_CAP = vocabulary(none="none, aucun, aucune")
NO_FINALS = vocabulary(none="No finals, Pas de phase finale")
_MINIMUM = re.compile(r", (?:from|dès) ([0-9]{1,4}) (?:games|parties)")
ROWS_SEARCHED = 40


def ranking_settings(layout: Layout) -> RankingSettings:
    """Return the settings with which the results were exported, less any that cannot be read."""
    found: RankingSettings = {}
    for grid in of_the_same_tournament(layout):
        for label, value in (row.cells for row in grid.rows[:ROWS_SEARCHED] if len(row.cells) == 2):
            found |= _read(_code(label, LABELS).replace("-", "_"), value)
    # An export gives a bye's spread only where a bye is a win.
    return {"bye_worth": "win", **found} if "bye_spread" in found else found


def _read(name: str, value: str) -> RankingSettings:
    if name == "ranking":
        return _ranking(value)
    if name == "finalists" and (count := re.search(r"[0-9]{1,2}", value)):
        return {name: int(count[0])}
    if name == "finalists" and _code(value, NO_FINALS):
        return {name: 0}
    if name == "planned_rounds" and (rounds := number_between(value, 1, limits.ROUNDS)):
        return {name: rounds}
    if name in CHOICES and (choice := _code(value, CHOICES[name])):
        return {name: choice}
    if name in ("match_points", "third_place_game") and (counts := yes_or_no(value)) is not None:
        return {name: counts}
    if name == "spread_caps":
        caps = [int(cap) for cap in re.findall(r"[0-9]{1,9}", value)]
        return {name: caps} if caps or _code(value, NO_CAP) else {}
    spread = number_between(value, 0, limits.SCORE)
    return {name: spread} if name in ("bye_spread", "forfeit_spread") and spread is not None else {}


def _ranking(text: str) -> RankingSettings:
    """Read "Match points, Spread, Buchholz" or "Win rate, from 3 games, Spread"."""
    merit, *others = (_code(part, CRITERIA) for part in _MINIMUM.sub("", text).split(","))
    if merit not in MERITS or others[:1] != ["spread"] or {"", "spread", *MERITS} & {*others[1:]}:
        return {}
    found: RankingSettings = {"ranks_by_win_rate": merit == "win-rate", "tie_breaks": others[1:]}
    if merit != "win-rate":
        return found | {"match_points": merit == "match-points"}
    minimum = _MINIMUM.search(text)
    return found | {"minimum_games": int(minimum[1]) if minimum else 1}


def _code(text: str, known: Vocabulary) -> str:
    meaning = known.get(" ".join(words_of(text)))
    return meaning.field.replace("_", "-") if meaning else ""
