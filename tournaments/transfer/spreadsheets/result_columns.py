"""Tells what each column of a table of results holds."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain, islice

from games.files.problems import RejectedFile
from tournaments.transfer.spreadsheets.entry_details import says_nothing
from tournaments.transfer.spreadsheets.headers import Vocabulary, fields_of, spelt_out, vocabulary, words_of
from tournaments.transfer.spreadsheets.match_points import match_point_columns
from tournaments.transfer.spreadsheets.outcomes import outcome_column
from tournaments.transfer.spreadsheets.result_cells import (
    Rows,
    give_other_scores,
    with_the_day,
)
from tournaments.transfer.spreadsheets.result_sides import PLAYERS, NameColumns, Pair

HEADERS = vocabulary(
    round="round, ronde, numéro de ronde, ronde no, tour, manche, partie, rd, no ronde, round number",
    table="table, no table, table number",
    name="first, premier, player, joueur, équipe, team, nom, name, nom prénom, prénom nom, commence, j1, "
    "joueuse, joueur no, nom j1, last name, surname, nom de famille, blancs, white",
    name2="second, deuxième, adversaire, opponent, nom de l'adversaire, opponent name, contre, vs, "
    "contre qui, j2, nom prénom adversaire, prénom nom adversaire, contre qui avez-vous joué, nom j2, "
    "opponent last name, opponent surname, noirs, black",
    given="prénom, given name, prénom premier, prénom gagnant, prénom vainqueur, winner given name, "
    "first name, winner first name, prénom j1",
    given2="prénom adversaire, opponent given name, prénom second, prénom perdant, loser given name, "
    "opponent first name, loser first name, prénom j2",
    score="first score, score premier, score, points, pts, total, score final, résultat, result, "
    "final score, mon score, my score, score j1, points pour, score no, pts pour, points marqués, "
    "pts marqués",
    score2="second score, score second, score deuxième, score adversaire, opponent score, score adverse, "
    "points adversaire, opponent points, score j2, points contre, son score, score final adversaire, "
    "total adversaire, score adv, points adv, pts adv, pts adversaire, points adverses, pts contre, "
    "points encaissés, pts encaissés",
    winner="winner, vainqueur, gagnant, gagnante, nom du gagnant, nom du vainqueur, winner name, "
    "who won, qui a gagné, équipe gagnante, winner last name, winner surname",
    loser="loser, perdant, perdante, vaincu, battu, nom du perdant, loser name, who lost, qui a perdu, "
    "équipe perdante, loser last name, loser surname",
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
        "date du match, date de la rencontre, date de la séance, date de jeu, match date, date played, "
        "quand avez-vous joué, when did you play",
        stamp="horodateur, horodatage, timestamp, submitted on, submitted at, submission date, heure de fin, "
        "completion time",
        time="heure, time",
        event="event, tournoi, tournament, épreuve, événement, compétition",
    ),
}

# As `fields_of` numbers them: "Joueur 3" is name3, "Adversaire 2" name22 and "Gagnant 2" winner2.
_BEYOND_A_GAME = re.compile(r"(?:name|score)(?!2$)\d+|(?:winner|loser)(?:_score)?\d+")
# "J3", "Joueur C", "Joueur A2" or "Partenaire", which `fields_of` gives to neither side.
_ANOTHER_PLAYER = re.compile(r"(j|joueur|player) ([3-9c-d]|[ab] ?\d|\d [ab])|(partenaire|partner)( \w)?")
_RESPONDENTS_GIVEN_NAME = re.compile(r"((votre|ton|your) )?(prenom|given name|first name)")
_DETAILS = ("given", "club", "number")
_SAMPLE_ROWS = 500


def require_only_a_game(
    titles: Sequence[str], fields: Sequence[str], cells_of: Callable[[int], Iterable[str]]
) -> None:
    """Refuse a filled column of a third player or score, beside which the first two may be partners."""
    for column, field in enumerate(fields):
        if _BEYOND_A_GAME.fullmatch(field) and not all(map(says_nothing, cells_of(column))):
            raise RejectedFile.because("beyond-a-game", value=titles[column])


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


def sides_under(titles: Sequence[str], rows: Iterable[Sequence[str]], known: Vocabulary) -> list[str]:
    """Give each column its field."""
    meanings = [fields_of([title], known)[0] for title in spelt_out(titles)]
    sample = [*islice(rest := iter(rows), _SAMPLE_ROWS)]
    outcome = outcome_column(titles, meanings, sample)
    no_scores = {*match_point_columns(spelt_out(titles), meanings, sample), outcome}
    titles = ["" if column in no_scores else title for column, title in enumerate(titles)]
    fields = _with_the_players(titles, meanings, chain(sample, rest), known)
    _require_one_result(titles, fields, sample, known)
    if outcome is not None and "name" in fields:
        fields[outcome] = "outcome"
    return _with_their_own_details(titles, fields)


def log_fields_under(titles: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    """Give each column of a log its field, its days included."""
    sample = [*islice(rest := iter(rows), _SAMPLE_ROWS)]
    return with_the_day(sides_under(titles, chain(sample, rest), LOG_HEADERS), sample)


def _with_the_players(
    titles: Sequence[str], meanings: Sequence[str], rows: Iterable[Sequence[str]], known: Vocabulary
) -> list[str]:
    people = NameColumns(titles, meanings)

    def fields_with(pair: Pair) -> list[str]:
        unread = _beside_the_players(people, titles, meanings, pair)
        return fields_of(["" if at in unread else title for at, title in enumerate(titles)], known)

    sides = people.choose(rows, lambda pair: has_results(fields_with(pair))) if people.columns[2:] else None
    fields = fields_with(sides.pair) if sides else fields_of(titles, known)
    return _with_extras(titles, settle_sides(fields), sides.rivals if sides else [])


def _require_one_result(
    titles: Sequence[str], fields: Sequence[str], sample: Rows, known: Vocabulary
) -> None:
    others = fields_of(["" if field else title for title, field in zip(titles, fields, strict=True)], known)
    if give_other_scores(fields, others, sample):
        read, unread = (titles[reading.index("score")] for reading in (fields, others))
        raise RejectedFile.because("other-scores", one=read, other=unread)


def _with_their_own_details(titles: Sequence[str], fields: Sequence[str]) -> list[str]:
    """Drop a respondent's given name, and put two columns of one title, as "Score", in the names' order."""
    fields = [*fields]
    column = {field: place for place, field in enumerate(fields)}
    first, second = ("name", "name2") if "name2" in column else ("winner", "loser")
    if first in column and _has_a_stray_given_name(titles, column, first):
        fields[column.pop("given")] = ""
    if first in column and column.get(second, len(fields)) < column[first]:
        for field in ("score", *_DETAILS):
            one, other = column.get(field), column.get(f"{field}2")
            if one is not None and other is not None and words_of(titles[one]) == words_of(titles[other]):
                fields[one], fields[other] = fields[other], fields[one]
    return fields


def _beside_the_players(
    people: NameColumns, titles: Sequence[str], meanings: Sequence[str], pair: Pair
) -> set[int]:
    """Find the columns of other people, and a bare "Club" or the like after a respondent's name."""
    unread = {column for column in people.columns if meanings[column] in PLAYERS and column not in pair}
    for column in (column for column, field in enumerate(meanings) if field in _DETAILS):
        owner = max((at for at in people.columns if at < column), default=people.columns[0])
        if owner in unread and people.is_a_respondent(owner) and not words_of(titles[column])[1:]:
            unread.add(column)
    return unread


def _has_a_stray_given_name(titles: Sequence[str], column: Mapping[str, int], first: str) -> bool:
    """Tell whether a lone "Given name" neither goes with the first side's "Name" nor follows that side."""
    if "given" not in column or "given2" in column or column["given"] == column[first] + 1:
        return False
    given, name = (" ".join(words_of(titles[column[field]])) for field in ("given", first))
    return bool(_RESPONDENTS_GIVEN_NAME.fullmatch(given)) and not (
        first == "name" and {"nom", "name", "surname"} & {*name.split()} and not {"1", "a"} & {*name.split()}
    )


def _with_extras(titles: Sequence[str], fields: Sequence[str], rivals: Sequence[int]) -> list[str]:
    """Give a field beyond a game to each unread column of another player, or of a second game on the row."""
    words = [" ".join(words_of(title)) for title in titles]
    read = {title for title, field in zip(words, fields, strict=True) if field in ("score", "score2")}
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
    return has_results(fields) or has_results([field for field in fields if field != "name"])


def has_results(fields: Sequence[str]) -> bool:
    named = set(settle_sides(fields))
    has_sides = named >= {"name", "name2"} or named >= {"winner", "loser"}
    return has_sides and ("score" in named or named >= {"winner_score", "loser_score"})
