"""Compares the log of a .jarnac file with that of the tournament here, to tell what each one lacks."""

from collections import Counter
from collections.abc import Collection

from django.utils.translation import gettext as _

from tournaments.models import LogEntry, Member, Tournament
from tournaments.models.log_events import LogEvent
from tournaments.ranking import mirrored
from tournaments.selectors.entrants.entries import PRIVATE_DETAILS
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.state import State
from tournaments.transfer.tournament_file import log_values
from tournaments.transfer.tournament_file.tables import TABLES, FileContents, FileRow
from tournaments.wording import labels
from tournaments.wording.log_lines import LogReader

MOST_TOLD = 12
# An update does not undo these events, or they record nobody's decision. Payments are compared by their sums.
NEVER_LOST = {
    LogEvent.APPLICATION_MADE,
    LogEvent.APPLICATION_QUEUED,
    LogEvent.APPLICATION_CANCELLED,
    LogEvent.APPLICATION_DECLINED,
    LogEvent.WORDS_UPLOADED,
    LogEvent.WORDS_REMOVED,
    LogEvent.RULING_OUTDATED,
    *log_values.PAYMENTS,
}
MAY_BE_KEPT = {LogEvent.ENTRANT_TEAM_CHANGED, LogEvent.ENTRANT_EDITED}
OF_A_RESULT = {LogEvent.RESULT_ENTERED, LogEvent.RESULT_CONFIRMED, LogEvent.RESULT_CORRECTED}


class FileHistory:
    """The log entries of a file and of the tournament here, matched with one another.

    `shared` pairs those that both have. `new` are only in the file. `lost` are only here, and the file would
    undo them. `unseen_payments` are only here too, and are left to `FilePayments`.
    """

    def __init__(self, tournament: Tournament, contents: FileContents) -> None:
        entries = list(tournament.log.order_by("pk"))
        rows = [
            row for row in contents.rows["log"] if log_values.travels(row["code"], contents.with_contacts)
        ]
        here = dict(
            zip(log_values.marks((one.created_at, one.code) for one in entries), entries, strict=True)
        )
        self.shared: list[tuple[FileRow, LogEntry]] = []
        self.new: list[FileRow] = []
        for mark, row in zip(
            log_values.marks((one["created_at"], one["code"]) for one in rows), rows, strict=True
        ):
            if entry := here.pop(mark, None):
                self.shared.append((row, entry))
            else:
                self.new.append(row)
        self.lost = [entry for entry in here.values() if _would_be_undone(entry, contents.with_contacts)]
        self.unseen_payments = [
            entry for entry in here.values() if entry.code in log_values.PAYMENTS and not entry.is_overwritten
        ]
        self._team_sizes = Counter(
            row["entrant"] for row in contents.rows["members"] if not row["last_round"]
        )
        arriving = [*self.new, *(row for row, entry in self.shared if entry.is_overwritten)]
        self.has_news = any(row["code"] not in log_values.PAYMENTS for row in arriving)

    @property
    def surely_differs(self) -> bool:
        """Whether the logs alone show that the file changes something."""
        return bool(self.new) or any(entry.code not in MAY_BE_KEPT for entry in self.lost)

    def keep(self, members: Collection[Member]) -> None:
        """Take off `lost` the entries that put these members in, since the update keeps them."""
        people = [[one.person_id] for one in members]
        expected = {one.entrant_id: self._team_sizes[one.entrant.number] for one in members}

        def is_kept(entry: LogEntry) -> bool:
            if entry.code == LogEvent.ENTRANT_TEAM_CHANGED:
                return len(entry.values["players"]) == expected.get(entry.values["entrant"])
            return entry.code == LogEvent.ENTRANT_EDITED and entry.values["players"] in people

        self.lost = [entry for entry in self.lost if not is_kept(entry)]

    def lost_sentences(self, state: State) -> list[tuple[str, int | None]]:
        """Describe each lost entry. An entry about a game's result comes with that game's id."""
        reader = LogReader(state)
        return [
            (reader.sentence(entry), entry.values.get("game") if entry.code in OF_A_RESULT else None)
            for entry in self.lost
        ]


def changed_results(before: State, after: State) -> dict[int, str]:
    """Describe each result here that the file changes or lacks, by its game's id."""
    theirs = {_meeting(game): game for game in after.games}
    sentence = _("%(place)s (%(names)s): %(here)s here, %(there)s in the file.")
    told = {}
    for game in before.games:
        other = theirs.get(_meeting(game))
        here = labels.result(game.kind, game.first_score, game.second_score)
        there = _result_as_seated(other, game) if other else _("no result")
        if game.kind and here != there:
            names = " – ".join(filter(None, game.names.values()))
            line = sentence % {"place": labels.game_place(game), "names": names, "here": here, "there": there}
            told[game.id] = line[0].upper() + line[1:]
    return told


def replaced_draft(before: State, after: State) -> list[str]:
    """Warn if the file replaces the draft round here. The logs cannot tell, as drafts are not logged."""
    if not before.draft:
        return []
    theirs = after.round(before.draft.number)
    if theirs and {*map(_seats, before.games_in(before.draft))} <= {*map(_seats, after.games_in(theirs))}:
        return []
    return [
        _("The draft of round %(number)s is not the file’s, and is dropped.")
        % {"number": before.draft.number}
    ]


def cut_short(sentences: list[str]) -> list[str]:
    rest = len(sentences) - MOST_TOLD
    return [*sentences[:MOST_TOLD], _("And %(count)s more.") % {"count": rest}] if rest > 1 else sentences


def _meeting(game: Game) -> tuple[int, ...]:
    """Return a game's round and entrants, which name it in both copies even if one corrected who started."""
    return game.round, *sorted(entrant.number for entrant in game.entrants)


def _result_as_seated(game: Game, here: Game) -> str:
    """Word a game's result with its sides in the order that they have `here`."""
    if not game.kind or game.first.number == here.first.number:
        return labels.result(game.kind, game.first_score, game.second_score)
    return labels.result(*mirrored(game.kind, game.first_score, game.second_score))


def _seats(game: Game) -> tuple[int, ...]:
    return game.round, *(entrant.number for entrant in game.entrants)


def _would_be_undone(entry: LogEntry, with_contacts: bool) -> bool:
    if entry.is_overwritten or entry.code in NEVER_LOST or not log_values.travels(entry.code, with_contacts):
        return False
    if entry.code == LogEvent.ENTRANT_EDITED:
        kept = {"name", *PRIVATE_DETAILS, *(() if with_contacts else TABLES["entrants"].private.split())}
    else:
        kept = {"sign_up"}
    return "changes" not in entry.values or not entry.values["changes"].keys() <= kept
