"""Tells what each column of a table of results holds."""

import re
from collections.abc import Mapping, Sequence

from tournaments.transfer.spreadsheets.headers import vocabulary, words_of
from tournaments.transfer.spreadsheets.result_sides import OWN, TEAMS, TURNS, choose_sides

HEADERS = vocabulary(
    round="round, ronde, tour, manche, partie, rd, no ronde, round number",
    table="table, no table, table number",
    name="first, premier, player, joueur, équipe, team, nom, name, nom prénom, prénom nom, commence, j1",
    name2="second, deuxième, adversaire, opponent, nom de l'adversaire, opponent name, contre, vs, "
    "contre qui, j2",
    given="prénom, given name, prénom premier, prénom gagnant, prénom vainqueur, winner given name",
    given2="prénom adversaire, opponent given name, prénom second, prénom perdant, loser given name",
    score="first score, score premier, score, points, pts, total, score final, résultat, result, "
    "mon score, my score, score j1, points pour",
    score2="second score, score second, score deuxième, score adversaire, opponent score, score adverse, "
    "points adversaire, opponent points, score j2, points contre",
    winner="winner, vainqueur, gagnant, gagnante, nom du gagnant, nom du vainqueur, winner name, "
    "who won, qui a gagné",
    loser="loser, perdant, perdante, vaincu, battu, nom du perdant, loser name, who lost, qui a perdu",
    winner_score="winner score, winning score, winner points, score vainqueur, score gagnant, "
    "points vainqueur, points gagnant",
    loser_score="loser score, losing score, loser points, score perdant, score vaincu, points perdant",
    number="first number, no premier, numéro premier, number, numéro",
    number2="second number, no second, numéro second",
    club="first club, club premier, club, club gagnant, club vainqueur, winner club",
    club2="second club, club second, club adversaire, opponent club, club perdant, loser club",
    kind="kind, type, nature, type de résultat, statut",
    stage="stage, phase",
)


# A log of games has these too.
LOG_HEADERS = {
    **HEADERS,
    **vocabulary(
        date="date, date de la partie, date de la soirée, game date, jour, day, date et heure, soirée, "
        "horodateur, horodatage, timestamp, submitted on, submitted at",
        time="heure, time",
        event="event, tournoi, tournament, épreuve, événement, compétition",
    ),
}

# As `fields_of` numbers them: "Joueur 3" is name3, "Adversaire 2" name22 and "Gagnant 2" winner2.
_BEYOND_A_GAME = re.compile(r"(?:name|score)(?!2$)\d+|(?:winner|loser)(?:_score)?\d+")
# "J3", "Joueur C", "Joueur A2" or "Partenaire", which `fields_of` gives to neither side.
_ANOTHER_PLAYER = re.compile(r"(j|joueur|player) ([3-9c-d]|[ab] ?\d|\d [ab])|(partenaire|partner)( \w)?")
_RESPONDENT = re.compile(r"((votre|ton|your) )?(nom|name|nom prenom|prenom nom)")
_RESPONDENTS_GIVEN_NAME = re.compile(r"((votre|ton|your) )?(prenom|given name)")
# Each is a side only in a table that has no winner and opponent.
_ASIDES = TEAMS | TURNS


def columns_beyond_a_game(fields: Sequence[str]) -> list[int]:
    """Find the columns of a third player or a third score, beside which the first two may be partners."""
    return [column for column, field in enumerate(fields) if _BEYOND_A_GAME.fullmatch(field)]


def settle_sides(fields: Sequence[str]) -> list[str]:
    """Read a form's "Winner" and "Opponent" as a winner and a loser, each with their own score."""
    if "winner" not in fields or "name" in fields:
        return [*fields]
    renamed = {"name2": "" if "loser" in fields else "loser"}
    if "winner_score" in fields and "loser_score" not in fields:
        renamed["score2" if "score2" in fields else "score"] = "loser_score"
    elif "loser_score" in fields and "winner_score" not in fields:
        renamed["score"] = "winner_score"
    return [renamed.get(field, field) for field in fields]


def sides_under(titles: Sequence[str], fields: Sequence[str]) -> list[str]:
    """Settle a header's fields. Two columns of one title, such as "Score", are in the order of the names."""
    fields, rivals, are_a_pair = choose_sides(titles, fields, HEADERS)
    if not are_a_pair and _names_a_respondent(titles, fields):
        fields, rivals = _without_respondent(fields), []
    fields = _with_extras(titles, settle_sides(fields), rivals)
    column = {field: place for place, field in enumerate(fields)}
    first, second = ("name", "name2") if "name2" in column else ("winner", "loser")
    if first in column and _has_a_stray_given_name(titles, column, first):
        fields[column.pop("given")] = ""
    if first in column and column.get(second, len(fields)) < column[first]:
        for field in ("score", "given", "club", "number"):
            one, other = column.get(field), column.get(f"{field}2")
            if one is not None and other is not None and words_of(titles[one]) == words_of(titles[other]):
                fields[one], fields[other] = fields[other], fields[one]
    return fields


def _names_a_respondent(titles: Sequence[str], fields: Sequence[str]) -> bool:
    """Tell whether "Name" is someone else, such as whoever filled in a form that asks for the winner."""
    if not has_results(_without_respondent(fields)):
        return False
    if not has_results(fields):
        return True
    words = {field: words_of(title) for field, title in zip(fields, titles, strict=True)}
    sides = [field for field in fields if field in ("name", "winner", "name2")]
    title = words.get("name", [])
    is_an_aside = bool(_RESPONDENT.fullmatch(" ".join(title)) or _ASIDES & {*title})
    return not OWN & {*words.get("score", ())} and (
        sides == ["winner", "name2", "name"] or (sides[:2] == ["name", "winner"] and is_an_aside)
    )


def _has_a_stray_given_name(titles: Sequence[str], column: Mapping[str, int], first: str) -> bool:
    """Tell whether a lone "Given name" neither goes with the first side's "Name" nor follows that side."""
    if "given" not in column or "given2" in column or column["given"] == column[first] + 1:
        return False
    given, name = (" ".join(words_of(titles[column[field]])) for field in ("given", first))
    return bool(_RESPONDENTS_GIVEN_NAME.fullmatch(given)) and not (
        first == "name" and {"nom", "name"} & {*name.split()} and not {"1", "a"} & {*name.split()}
    )


def _without_respondent(fields: Sequence[str]) -> list[str]:
    if not {"name", "winner"} <= {*fields}:
        return [*fields]
    name, winner = fields.index("name"), fields.index("winner")
    own = range(winner) if name < winner else range(name, len(fields))
    details = ("name", "given", "club", "number")
    return ["" if column in own and field in details else field for column, field in enumerate(fields)]


def _with_extras(titles: Sequence[str], fields: Sequence[str], rivals: Sequence[int]) -> list[str]:
    """Give a field beyond a game to each unread column of another player, or of a second game on the row."""
    words = [" ".join(words_of(title)) for title in titles]
    of_the_game = ("name", "name2", "score", "score2")
    read = {title for title, field in zip(words, fields, strict=True) if field in of_the_game}
    # `fields_of` has numbered any other title that comes again.
    read = {title for title in read if re.search(r" [12ab]$", title)}
    return [
        f"name{column + 3}"
        if not field and (column in rivals or title in read or _ANOTHER_PLAYER.fullmatch(title))
        else field
        for column, (title, field) in enumerate(zip(words, fields, strict=True))
    ]


def is_a_header_of_results(fields: Sequence[str]) -> bool:
    """Tell whether a row's fields will hold results once `sides_under` has settled them."""
    return has_results(fields) or has_results(_without_respondent(fields))


def has_results(fields: Sequence[str]) -> bool:
    named = set(settle_sides(fields))
    has_sides = named >= {"name", "name2"} or named >= {"winner", "loser"}
    return has_sides and ("score" in named or named >= {"winner_score", "loser_score"})
