"""Why a file was refused, in words."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext_lazy as _

from games.file_messages import in_words
from games.files.problems import FileProblem, RejectedFile
from tournaments.errors import Refusal, RefusalCode
from tournaments.transfer.imports.file_remarks import REMARKS
from tournaments.transfer.spreadsheets.cells import tidy_cell
from tournaments.transfer.spreadsheets.layout import Layout

MOST_LISTED = 200
MOST_ROWS_IN_A_REMARK = 20
NOT_AS_SHOWN = _("Nothing is saved yet: the differences are not those that you saw. Check them again.")
SENTENCES = {
    "long-list": _("This list is too long: at most %(limit)s rows. Keep only this tournament’s players."),
    "too-many-sheets": _("This workbook has too many sheets to search. Copy the table into a new workbook."),
    "empty": _("There is no row to import."),
    "several-sheets": _("Several sheets could be meant: %(sheets)s. Name one with --sheet."),
    "several-events": _("This table holds several events: %(events)s. Name one with --event."),
    "no-such-event": _("This table has no event “%(value)s”. Its events are: %(events)s."),
    "no-events": _("This table is not from a festival’s workbook, so it has no event to choose."),
    "games-twice": _(
        "This table has each game twice, once for each player. Import the table “Results” instead."
    ),
    "no-name-column": _(
        "No column of names was found. One is needed. For example, under the header “name,club,rating”: "
        "“Odile Marchais,Jarnac,1820”. This file starts with: %(headers)s."
    ),
    "no-result-columns": _(
        "One game a row is needed, with two names and two scores. For example, under the header "
        "“round,first,second,first_score,second_score”: “1,Odile Marchais,Marie Martin,312,287”. "
        "Free play also takes a square grid, with the same names down its side and across its top. "
        "This file starts with: %(headers)s."
    ),
    "no-log-columns": _(
        "One game a row is needed, with a date, two names and two scores. For example, under the header "
        "“date,first,second,first_score,second_score”: “2026-03-14,Odile Marchais,Marie Martin,312,287”. "
        "This file has: %(headers)s."
    ),
    "beyond-a-game": _(
        "The column “%(value)s” holds a third player or a third score. One game a row is needed, with two "
        "names and two scores. A team goes in one cell, as in "
        "“Odile Marchais & Paul Roux,Marie Martin & Luc Petit,312,287”. "
        "Otherwise, remove from the file the columns that name neither player."
    ),
    "other-scores": _(
        "The columns “%(one)s” and “%(other)s” give different scores to a game. "
        "Keep in the file only the two scores that count."
    ),
    "no-date": _("no date is given. Add a column “Date”."),
    "date": _("“%(value)s” is not a date such as 14/03/2026 or 2026-03-14, written as the others are."),
    "two-dates": _(
        "“%(value)s” could be %(one)s or %(other)s. Write the year first, or give --dates day-first "
        "or --dates month-first."
    ),
    "short-year": _("“%(value)s” could be %(one)s or %(other)s. Write the year in four figures."),
    "may-not-count": _(
        "“%(value)s” may mean that a game does not count as played. If so, remove the game, or write "
        "“forfeit” in place of the score of whoever forfeited. If it counts, empty that cell."
    ),
    "grid-in-rounds": _(
        "A square grid does not say in which round each game was played. Import it into a tournament of "
        "free play, or give one game a row, with its round."
    ),
    "grid-cells": _(
        "the grid has “%(one)s” and “%(other)s” for %(value)s, which are not the two scores of one game. "
        "Give each player’s own score in their row, such as 312 and 287."
    ),
    "grid-column": _("no column of the grid is called “%(value)s”. Write each name the same way twice."),
    "grid-row": _("no row of the grid is called “%(value)s”. Write each name the same way twice."),
    "grid-namesakes": _(
        "two rows of the grid are called “%(value)s”. Give each player a name of their own, in one cell, "
        "such as “Marie Martin” and “Marie Roux”."
    ),
    "grid-order": _(
        "the rows of this grid are not in the order of its columns. Sort them back, or write the players’ "
        "names across its top."
    ),
    "grid-untitled": _(
        "a column of the grid has figures and no name. Give each player one column, and their own score in "
        "their row, such as 312 and 287."
    ),
    "grid-restated": _(
        "this grid only repeats or adds up the scores of others. Keep one grid for each set of games, with "
        "each player’s own score in their row."
    ),
    "beside-a-grid": _(
        "there are scores outside the square grid. If they are another grid, give it three players or more, "
        "with the same names down its side and across its top. Put any other games on a sheet of their own."
    ),
    "grid-without-scores": _(
        "This square grid has no scores. Give each player’s own score in their row, such as 312 and 287."
    ),
    "grid-direction": _(
        "The totals of this square grid add up its columns, so a cell could be the score of either player. "
        "Give each player’s own score in their row, and any total at the end of that row."
    ),
    "other-sheets": _("Another sheet, which may hold the settings or the players, could not be read."),
    "misaligned": _(
        "the cells do not line up with the header. Check the quotes, and any “%(separator)s” in a text."
    ),
    "ditto": _("“%(value)s” is a ditto mark. Write out what it stands for."),
    "formula-error": _("“%(value)s” is a formula’s error. Write what the cell should hold, or empty it."),
    "no-name": _("there is no name."),
    "rating": _("“%(value)s” is not a rating. A rating is a whole number from 0 to 9999, or empty."),
    "too-long": _("“%(value)s…” is longer than %(limit)s characters."),
    "team-size": _("the team “%(value)s” has more than 4 players."),
    "team-once": _(
        "there is no team, and “%(value)s” above has only one player. Write the team on each of its players’ "
        "rows, without merging cells, or remove it for someone who plays alone."
    ),
    "no-event-column": _(
        "No column says which tournament each row is for. Call it “Division”, “Tournament” or “Event”, "
        "or split the field by rating."
    ),
    "no-event": _("no tournament is named."),
    "unknown-event": _("“%(value)s” does not name an open tournament of this festival."),
    "ambiguous-event": _("“%(value)s” could be several tournaments: %(events)s."),
    "team-in-singles": _("this is a team, and “%(value)s” is for single players."),
    "unrated": _("%(value)s has no rating. Give one, or say which division takes the unrated."),
    "number-twice": _("the entrant number %(value)s is used twice."),
    "round": _("“%(value)s” is not a round. A round is a whole number from 1 to %(limit)s."),
    "stage": _("“%(value)s” is not a stage. Expected: qualifying or finals."),
    "kind": _(
        "“%(value)s” is not a kind of result. Expected: played, first-forfeit, second-forfeit, "
        "double-forfeit, bye, forfeit or absent."
    ),
    "needs-second": _("there is no second player. Without one, the kind is bye, forfeit or absent."),
    "needs-no-second": _("a bye, a lone forfeit or an absence has no second player."),
    "lone-score": _("with no opponent, give only the spread awarded, as the first score."),
    "score": _("“%(value)s” is not a score. A score is a whole number from 0 to 999."),
    "spread": _("“%(value)s” is not a spread. A spread is a whole number from −999 to 999, or empty."),
    "unknown-name": _("“%(value)s” is not entered in this tournament."),
    "near-name": _("“%(typed)s” is not entered in this tournament, but may be %(known)s: %(reasons)s."),
    "in-two-teams": _("%(value)s already plays for “%(entrant)s”, and cannot play for two entrants."),
    "nobody-entered": _(
        "Nobody is entered in this tournament yet. Tick “Enter the names that are new”, "
        "or give the command --add-players."
    ),
    "add-players": _(
        "Some names are not entered. Correct them, tick “Enter the names that are new”, "
        "or give the command --add-players."
    ),
    "namesakes": _("several entrants are called “%(value)s”. Give the entrant’s club or number."),
    "many-namesakes": _("More than %(limit)s entrants of the file are called “%(value)s”."),
    "other-numbers": _(
        "several entrants are called “%(value)s”, and the file’s numbers are not this tournament’s. "
        "Add the columns “Club 1” and “Club 2”, or import the whole workbook."
    ),
    "other-settings": _(
        "The workbook’s settings give other spreads or ranks. %(value)s Choose which to keep, "
        "in the preview or with --settings-of."
    ),
    "no-round": _("no round is named. Add a column “Round”, or a heading such as “Round 1”."),
    "closed": _("this game is new, and “%(value)s” is closed. Reopen it first."),
    "too-many-games": _("Free play holds at most %(limit)s games. Start another tournament."),
    "no-score": _("there is no score. Only the last round may have games still to play."),
    "doubtful-nil": _(
        "%(value)s is 0–0, which may be a game that was not played. Give its score, or its kind in a column "
        "“Kind”: played for a draw, or double-forfeit. The site’s preview can also leave it to play."
    ),
    "doubtful-twin": _(
        "%(value)s have the same result on an earlier row. Say whether it is that game or another, "
        "in the preview or with --repeated."
    ),
    "doubtful-repeat": _(
        "%(value)s already have this result. Say whether it is that game or another, "
        "in the preview or with --repeated."
    ),
    "doubtful-correction": _(
        "%(value)s have another result here, which the file lacks. If this row corrects it, correct the "
        "game on its own page first. Otherwise say whether it is another game, in the preview "
        "or with --repeated."
    ),
    "doubtful-names": _(
        "%(value)s have the scores of %(known)s, whose game the file lacks. A name may have changed. "
        "Say whether it is another game, in the preview or with --repeated."
    ),
    "doubtful-date": _(
        "%(value)s have this result in “%(known)s”, where the file lacks it. To move the game, first remove "
        "it there. Otherwise say whether it is another game, in the preview or with --repeated."
    ),
    "placeholder-opponent": _("“%(value)s” is nobody’s name. Give the opponent, or write “bye”."),
    "one-score": _("“%(value)s” is only one score. Give both, in two columns or as “312-287”."),
    "no-winner": _("the winner is neither of the two players."),
    "not-a-player": _(
        "“%(value)s” is no player’s name. Name both players, even for a draw: "
        "“Odile Marchais,Paul Roux,250,250”."
    ),
    "winner-forfeits": _(
        "“%(value)s” would both win and forfeit or be absent. Name the opponent who did not play, "
        "with “forfeit” as their score, or write “bye” in their place."
    ),
    "winner-behind": _("the winner, “%(value)s”, has the lower score."),
    "outcome-differs": _("“%(value)s”, said of the first player, goes against the scores."),
    "forfeit-gains": _("a forfeit cannot gain a spread of %(value)s. For a win by forfeit, write “bye”."),
    "plays-self": _("“%(value)s” cannot play against themselves."),
    "seated-twice": _("“%(value)s” already has another game in round %(round)s."),
    "contradiction": _("round %(round)s already has another result for “%(value)s”: %(result)s."),
    "round-gap": _("round %(round)s cannot be imported before round %(value)s."),
    "draft": _("round %(round)s is a draft here. Publish it or throw it away first."),
    "stage-order": _("round %(round)s mixes up the qualifying rounds and the finals."),
    "bracket": _("the games of round %(round)s are not those of a knockout of 2 to 16 entrants."),
    "match-format": _(
        "in round %(round)s, two finalists meet again. Choose in the settings how many games make a match."
    ),
}


@contextmanager
def refusing_bad_file() -> Iterator[None]:
    try:
        yield
    except RejectedFile as rejected:
        lines = [str(_("Nothing was imported.")), *map(_in_words, rejected.problems[:MOST_LISTED])]
        if (more := len(rejected.problems) - MOST_LISTED) > 0:
            lines.append(_("Other problems, not listed: %(count)s.") % {"count": more})
        raise Refusal(RefusalCode.BAD_FILE, "\n".join(lines)) from None


def skipped_rows(layout: Layout) -> str:
    """Describe all that reading a spreadsheet left out or reinterpreted, one remark a line."""
    remarks = [
        FileProblem("skipped", row.number, {"value": " ".join(row.cells)})
        for row in layout.rows
        if row.number in layout.skipped and any(map(str.isalpha, "".join(row.cells)))
    ]
    remarks += [FileProblem("garbled")] if layout.grid.was_garbled else []
    remarks += layout.remarks
    notes = [_in_words(guess.remark) for guess in layout.standing_guesses]
    by_code: dict[str, list[FileProblem]] = defaultdict(list)
    for remark in remarks:
        by_code[remark.code].append(remark)
    for code, alike in by_code.items():
        notes.append(REMARKS[code] % {"rows": _rows_of(alike)} if alike[0].row else _in_words(alike[0]))
    if titles := layout.unread_titles:
        notes.append(REMARKS["unread-columns"] % {"value": ", ".join(title[:40] for title in titles)})
    for problem in layout.left_out[:MOST_LISTED]:
        notes.append(_("%(problem)s That part of the file was left out.") % {"problem": _in_words(problem)})
    return "\n".join(dict.fromkeys(notes))


def _rows_of(remarks: list[FileProblem]) -> str:
    shown = [
        f"{one.row} ({tidy_cell(str(one.params['value']))[:40]})" for one in remarks[:MOST_ROWS_IN_A_REMARK]
    ]
    more = len(remarks) - len(shown)
    return ", ".join([*shown, f"… (+{more})"] if more else shown)


def _in_words(problem: FileProblem) -> str:
    params = {
        name: value if isinstance(value, int) else tidy_cell(str(value))[:300]
        for name, value in problem.params.items()
    }
    return in_words(problem._replace(params=params), REMARKS | SENTENCES)
