"""Whether a file's rows make a tournament that the services could have made."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from django.utils.translation import gettext as _

from games.engine import SIDES
from games.finding_keys import are_keys
from games.models import Ruling
from tournaments import limits
from tournaments.models import Result, Round, Tournament
from tournaments.models.log_events import LogEvent
from tournaments.pairing import KNOCKOUT_SIZES, MOST_GAMES, stage_count
from tournaments.ranking import LONE_KINDS, ResultKind
from tournaments.transfer.tournament_file.damage import DamagedFile
from tournaments.transfer.tournament_file.tables import TABLES, FileContents, FileRow

# Other code reads these values without asking whether they are there.
NEEDED_VALUES: dict[str, set[str]] = {
    LogEvent.ENTRANT_EDITED: {"players", "changes"},
    LogEvent.ENTRANT_MERGED: {"players"},
    LogEvent.ENTRANT_REMOVED: {"players"},
    LogEvent.ENTRANT_SUBSTITUTED: {"round", "leaver"},
}
MOST_FINALS_ROUNDS = stage_count(limits.FINALISTS) * max(MOST_GAMES.values())


def require_coherent(contents: FileContents) -> None:
    if not re.fullmatch("[0-9a-f]{32}", contents.tournament["uid"]):
        raise DamagedFile(_("This value is not allowed."), "tournament", "uid")
    for check in (_links, _entrants, _rounds, _finals, _games, _results, _rulings, _log):
        check(contents)


def grouped(rows: list[FileRow], column: str) -> dict[int, list[FileRow]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row[column]].append(row)
    return groups


def _links(contents: FileContents) -> None:
    ids = {name: {row["id"] for row in rows} for name, rows in contents.rows.items()}
    for name, table in TABLES.items():
        for columns in map(str.split, ("id", *table.unique)):
            keys = Counter(tuple(row[column] for column in columns) for row in contents.rows[name])
            if any(count > 1 and None not in key for key, count in keys.items()):
                raise DamagedFile(_("Two rows have the same value."), name, ", ".join(columns))
        for link, target in table.all_links.items():
            for row in contents.rows[name]:
                if row[link] is not None and row[link] not in ids[target]:
                    problem = _("It names %(id)s, which is not in “%(table)s”.")
                    raise DamagedFile(problem % {"id": row[link], "table": target}, name, row["id"], link)


def _entrants(contents: FileContents) -> None:
    members = grouped(contents.rows["members"], "entrant")
    for entrant in contents.rows["entrants"]:
        present = [member for member in members[entrant["id"]] if member["last_round"] is None]
        if not 1 <= len(present) <= limits.TEAM_SIZE:
            raise DamagedFile(_("An entrant has from 1 to 4 players."), "entrants", entrant["id"])
        if not 1 <= entrant["number"] == entrant["id"]:
            raise DamagedFile(_("This value is not allowed."), "entrants", entrant["id"], "number")
    for pair in contents.rows["avoided_pairs"]:
        if pair["entrant"] == pair["other"]:
            raise DamagedFile(_("Choose two different entrants."), "avoided_pairs", pair["id"])


def _rounds(contents: FileContents) -> None:
    rounds, games = contents.rows["rounds"], grouped(contents.rows["games"], "round")
    is_free_play = contents.tournament["format"] == Tournament.Format.FREE_PLAY
    for number, round_ in enumerate(rounds, 1):
        if round_["number"] != number or not (round_["published"] or number == len(rounds)):
            raise DamagedFile(_("Rounds count from 1, and only the last may be a draft."), "rounds", number)
        is_qualifying = round_["stage"] == Round.Stage.QUALIFYING
        is_free = round_["method"] == Round.Method.FREE
        if is_free:
            fits = is_free_play and is_qualifying and round_["published"] and len(games[round_["id"]]) <= 1
        elif is_qualifying:
            fits = not is_free_play and round_["method"] != Round.Method.KNOCKOUT
        else:
            fits = True
        if not fits:
            raise DamagedFile(_("This round does not fit the tournament’s format."), "rounds", number)
    if not is_free_play and len(rounds) > (most := limits.ROUNDS + MOST_FINALS_ROUNDS):
        raise DamagedFile(_("A list of at most %(limit)s rows was expected.") % {"limit": most}, "rounds")


def _finals(contents: FileContents) -> None:
    rounds, games = contents.rows["rounds"], grouped(contents.rows["games"], "round")
    if not (finals := [round_ for round_ in rounds if round_["stage"] == Round.Stage.FINALS]):
        return
    qualifiers = finals[0]["qualifiers"]
    seated = {game[seat] for one in finals for game in games[one["id"]] for seat in ("first", "second")}
    entrants = {entrant["number"] for entrant in contents.rows["entrants"]}
    legs, most_games = [one["leg"] for one in finals], MOST_GAMES[contents.tournament["finals_match"]]
    replacing = {number for one in finals for pair in one["replacements"] for number in pair}
    if not (
        finals == rounds[-len(finals) :]
        and len(set(qualifiers)) == len(qualifiers) in KNOCKOUT_SIZES
        and legs.count(1) <= stage_count(len(qualifiers))
        and all(leg in (1, last + 1) and leg <= most_games for last, leg in pairwise([0, *legs]))
        and seated <= {*qualifiers, *replacing}
        and replacing <= entrants
        # A draft outlives the removal of one of its qualifiers.
        and (set(qualifiers) <= entrants or not finals[0]["published"])
    ):
        raise DamagedFile(_("The finals do not fit their qualifiers."), "rounds", finals[0]["id"])


def _games(contents: FileContents) -> None:
    taken = set()
    for game in contents.rows["games"]:
        for entrant in filter(None, (game["first"], game["second"])):
            if (game["round"], entrant) in taken:
                problem = _("Entrant %(number)s has two seats in round %(round)s.")
                raise DamagedFile(problem % {"number": entrant, "round": game["round"]}, "games", game["id"])
            taken.add((game["round"], entrant))


def _results(contents: FileContents) -> None:
    results, owners = grouped(contents.rows["results"], "pairing"), dict[int, int]()
    for game in contents.rows["games"]:
        current = [result for result in results[game["id"]] if result["live"]]
        is_alone = game["second"] is None
        if len(current) > 1:
            raise DamagedFile(_("This game has two results."), "games", game["id"])
        if is_alone != any(result["kind"] in LONE_KINDS for result in current):
            raise DamagedFile(_("This kind of result does not fit this game."), "games", game["id"])
    for result in contents.rows["results"]:
        _result(result)
    for name in ("results", "submissions"):
        for row in contents.rows[name]:
            if row["sheet"] is not None and owners.setdefault(row["sheet"], row["pairing"]) != row["pairing"]:
                raise DamagedFile(_("A sheet belongs to one game."), name, row["id"], "sheet")
    for sheet in contents.rows["sheets"]:
        if sheet["id"] not in owners:
            raise DamagedFile(_("A sheet belongs to one game."), "sheets", sheet["id"])


def _result(result: FileRow) -> None:
    first, second = result["first_score"], result["second_score"]
    if result["kind"] == ResultKind.PLAYED:
        # A ruling that gives a stolen word back can take a score past the highest that may be typed.
        if not all(score is not None and 0 <= score <= 2 * limits.SCORE for score in (first, second)):
            raise DamagedFile(_("A played game needs two scores, from 0 to 999."), "results", result["id"])
    elif not (
        result["kind"] in set(ResultKind)
        and result["status"] == Result.Status.CONFIRMED
        and result["sheet"] is second is None
        and (first is None or (result["kind"] in LONE_KINDS and abs(first) <= limits.SCORE))
    ):
        raise DamagedFile(_("This kind of result does not fit this game."), "results", result["id"])


def _rulings(contents: FileContents) -> None:
    for ruling in contents.rows["rulings"]:
        is_on_a_word = ruling["kind"] in (Ruling.Kind.ACCEPT, Ruling.Kind.STRIKE)
        if not (
            bool(ruling["word"]) == is_on_a_word
            and ruling["side"] in (SIDES if is_on_a_word else ("", *SIDES))
            and re.fullmatch("[A-Z]*", ruling["word"] + ruling["previous_word"])
        ):
            raise DamagedFile(_("This ruling does not name a side and a word."), "rulings", ruling["id"])
        is_on_a_move = ruling["kind"] in (Ruling.Kind.CANCEL_MOVE, Ruling.Kind.ALLOW_MOVE)
        if not are_keys(ruling["errors"], of_a_move=is_on_a_move):
            raise DamagedFile(_("This ruling does not name what it settles."), "rulings", ruling["id"])


def _log(contents: FileContents) -> None:
    for entry in contents.rows["log"]:
        if missing := NEEDED_VALUES.get(entry["code"], set()) - entry["values"].keys():
            raise DamagedFile(_("This value is missing."), "log", entry["id"], "values", min(missing))
