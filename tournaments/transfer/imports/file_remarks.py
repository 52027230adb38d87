"""The sentences for what a reader left out or reinterpreted. `%(rows)s` lists the rows concerned."""

from django.utils.translation import gettext_lazy as _

REMARKS = {
    "skipped": _("Rows left out as totals, notes or headers: %(rows)s."),
    "unread-columns": _("Columns that are not read: %(value)s."),
    "unread-sheets": _("No game is read from the other sheets: %(value)s."),
    "unread-cells": _("Cells that were not understood, and are left out, by row: %(rows)s."),
    "garbled": _("The file’s accents were garbled, and have been mended."),
    "lost-letters": _("Rows with letters that the file has lost: %(rows)s."),
    "doubtful-accents": _(
        "Rows whose accents may be misread: %(rows)s. A workbook, or “CSV UTF-8”, leaves no doubt."
    ),
    "series": _("The column “%(column)s” holds series, so it is not read as ratings."),
    "places": _("The column “%(column)s” holds places, so it is not read as ratings."),
    "ranking-as-ratings": _("The column “%(column)s” is read as ratings: the highest is the strongest."),
    "rival-columns": _(
        "The column “%(column)s” is not read, as another could hold the same thing. "
        "Choose one in the preview, or keep only one in the file."
    ),
    "paid-or-promised": _(
        "In a form’s answers, the column “%(column)s” does not prove a payment, so it is not read. "
        "Call it “Paid” if it holds what was received, or “Note” if not."
    ),
    "places-or-ratings": _(
        "The column “%(column)s” could hold places or ratings. Call it “Rating” to have it read, "
        "or “Place” to leave it out."
    ),
    "unknown-status": _(
        "The column “%(column)s” has statuses that may or may not be entries: %(value)s. "
        "Write “entered”, “waiting list” or “cancelled” in their place."
    ),
    "other-events": _(
        "The column “%(column)s” names only other tournaments: %(value)s. Import the list into the festival, "
        "or remove that column to enter every row here."
    ),
    "unknown-events": _(
        "The column “%(column)s” names no tournament of this festival, so every row is for this one: "
        "%(value)s."
    ),
    "divisions-as-categories": _(
        "The column “%(column)s” names no tournament of this festival, so it is read as categories: "
        "%(value)s."
    ),
    "for-other-events": _(
        "Rows left out as being for other tournaments: %(rows)s. The festival’s import enters them all, "
        "and moves those who have changed division."
    ),
    "no-event-chosen": _("Rows for which you chose no tournament: %(rows)s."),
    "sum-shared": _(
        "Rows whose sum is shared among their tournaments, each taking its fee in turn and the last "
        "the rest: %(rows)s."
    ),
    "no-partner": _("Rows with no partner, in a tournament for teams: %(rows)s."),
    "side-by-side": _(
        "%(count)s lists side by side are read as one. Row 2 of the second is numbered %(example)s."
    ),
    "teams-in-rows": _("The names on one row are read as one team."),
    "no-entry": _("Rows left out as donations, meals or other extras: %(rows)s."),
    "placeholder": _(
        "Names left out as standing for nobody, by row: %(rows)s. Byes are given automatically."
    ),
    "waiting": _("Rows read as on the waiting list: %(rows)s."),
    "cancelled": _("Rows read as cancelled: %(rows)s."),
    "surname-first": _("Rows in which the surname came first: %(rows)s."),
    "capitals-guessed": _(
        "The order of names all in capitals is a guess: in “%(value)s”, the surname is taken to be "
        "“%(surname)s”. The preview can turn them round."
    ),
    "capitals-header": _(
        "Names all in capitals are read as the header says: in “%(value)s”, the surname is “%(surname)s”."
    ),
    "capitals-known": _(
        "The order of names all in capitals is a guess from the people already known: in “%(value)s”, "
        "the surname is taken to be “%(surname)s”. The preview can turn them round."
    ),
    "capitals-rows": _(
        "The order of names all in capitals is a guess from the list’s names and how they are sorted: in "
        "“%(value)s”, the surname is taken to be “%(surname)s”. The preview can turn them round."
    ),
    "capitals-chosen": _(
        "Names all in capitals are read as you chose: in “%(value)s”, the surname is “%(surname)s”."
    ),
    "given-name-twice": _("Rows in which the surname’s cell repeated the given name: %(rows)s."),
    "lone-name": _("Rows with a single cell, read as players: %(rows)s."),
    "note-cut": _("Rows whose note was too long, and is cut: %(rows)s."),
    "payer-email": _("Where a player has no e-mail address, that of the payer or the sender is used."),
    "phone-zero": _("Phone numbers stored as figures were given back their leading 0 or +."),
    "square-grid": _("A square grid is read as one game a row. Games found: %(count)s."),
    "payment-dates": _(
        "Dates of payment left out because they can be read two ways, by row: %(rows)s. To add them, import "
        "the list again with --dates day-first or --dates month-first."
    ),
    "date-carried": _("A row with no date is taken to have the date last given above it."),
    "dated-by-title": _("The first games take their date from the title “%(value)s”."),
    "no-game": _("Rows left out because they have no score: %(rows)s."),
    "round-carried": _("A row with no round is taken to be in the round last named above it."),
    "starter-unknown": _("The file does not say who started. In a new game, the winner is seated first."),
    "unplayed-nil": _(
        "Rows with 0–0, read as games still to play: %(rows)s. For a draw, give the kind “played”."
    ),
    "unplayed": _("Rows with no score, read as games still to play: %(rows)s."),
}
