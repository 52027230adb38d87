"""Every kind of log entry: its stored code, and the sentence that tells it."""

from collections.abc import Mapping
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _


class LogEvent(models.TextChoices):
    """The kinds of log entry. Never remove one, even if nothing writes it: old entries keep their codes.

    A code starts with the subject by which the log is filtered. `wording/log_lines.py` words the values.
    """

    PRIZES_CHANGED = "tournament.prizes", _("The list of prizes was changed.")
    CLUBS_JOINED = "tournament.clubs-joined", _("The club “%(left)s” is now written “%(into)s”.")
    CLUBS_TOLD_APART = "tournament.clubs-told-apart", _("“%(left)s” and “%(name)s” are two clubs.")
    EVIDENCE_WAIVED = (
        "tournament.evidence-waived",
        _("The results were kept without the photos and live moves of the other laptop."),
    )
    TOURNAMENT_CREATED = "tournament.created", _("Tournament created.")
    TOURNAMENT_CHANGED = "tournament.changed", _("Settings changed: %(changes)s.")
    TOURNAMENT_CLOSED = "tournament.closed", _("Tournament closed.")
    TOURNAMENT_REOPENED = "tournament.reopened", _("Tournament reopened.")
    TOURNAMENT_DELETED = "tournament.deleted", _("Tournament “%(name)s” deleted.")
    FILE_ADDED = "tournament.file-added", _("Added from a tournament file.")
    FILE_UPDATED = "tournament.file-updated", _("Updated from a tournament file.")
    FILE_OVERWROTE = (
        "tournament.file-overwrote",
        _("Replaced by a tournament file that lacked changes made here."),
    )
    FESTIVAL_CHANGED = "tournament.festival-changed", _("Festival changed: %(changes)s.")

    ENTRANT_CHECKED_IN = "entry.checked-in", _("%(entrant)s checked in.")
    ENTRANT_CHECKED_OUT = "entry.checked-out", _("%(entrant)s is no longer checked in.")
    ENTRANT_WITHDREW = "entry.withdrew", _("%(entrant)s withdrew.")
    ENTRANT_RETURNED = "entry.returned", _("%(entrant)s came back.")
    ENTRANT_EXCUSED = "entry.excused", _("%(entrant)s is excused from round %(round)s.")
    ENTRANT_GIVEN_BYE = "entry.given-bye", _("%(entrant)s is given the bye of round %(round)s.")
    ENTRANT_PLAYS_AFTER_ALL = "entry.plays-after-all", _("%(entrant)s plays round %(round)s after all.")
    ENTRANT_KEPT_APART = "entry.kept-apart", _("%(entrant)s and %(other)s are to be kept apart.")
    ENTRANT_MAY_MEET = "entry.may-meet", _("%(entrant)s and %(other)s may meet.")
    ENTRANT_ENTERED = "entry.entered", _("Entered: %(players)s.")
    ENTRANT_EDITED = "entry.edited", _("%(players)s: %(changes)s.")
    ENTRANT_TEAM_CHANGED = "entry.team-changed", _("%(entrant)s is now made of %(players)s.")
    ENTRANT_REMOVED = "entry.removed", _("Removed: %(players)s.")
    ENTRANT_MOVED_OUT = "entry.moved-out", _("Moved to “%(name)s”: %(players)s.")
    ENTRANT_MOVED_IN = "entry.moved-in", _("Moved here from “%(name)s”: %(players)s.")
    ENTRANT_MERGED = "entry.merged", _("%(players)s was merged into %(entrant)s.")
    ENTRANT_ANONYMISED = "entry.anonymised", _("A player was anonymised, and is now %(players)s.")
    ENTRANT_SUBSTITUTED = "entry.substituted", _("From round %(round)s, %(players)s replaces %(leaver)s.")
    ENTRANT_PAID = "entry.paid", _("%(entrant)s has paid.")
    ENTRANT_UNPAID = "entry.unpaid", _("%(entrant)s has not paid after all.")
    CHECK_IN_RESTARTED = "entry.check-in-restarted", _("A new day’s check-in began.")
    PEOPLE_MERGED = "entry.people-merged", _("Found to be one person: %(players)s.")
    PEOPLE_PARTED = "entry.people-parted", _("Parted from a namesake: %(players)s.")
    PERSON_UNLISTED = "entry.unlisted", _("Kept off the seasons’ public pages: %(players)s.")
    PERSON_LISTED = "entry.listed", _("Back on the seasons’ public pages: %(players)s.")
    APPLICATION_MADE = "entry.signed-up", _("Someone signed up.")
    APPLICATION_QUEUED = "entry.queued", _("Put on the waiting list: %(count)s.")
    APPLICATION_CANCELLED = "entry.sign-up-cancelled", _("Someone cancelled their sign-up.")
    APPLICATION_DECLINED = "entry.declined", _("Someone who was not entered yet was taken off the list.")
    CATEGORY_SAVED = "tournament.category-saved", _("Category “%(category)s” saved.")
    CATEGORY_MERGED = "tournament.category-merged", _("Category “%(category)s” merged into “%(into)s”.")
    CATEGORY_REMOVED = "tournament.category-removed", _("Category “%(category)s” removed.")
    LOGO_CHANGED = "tournament.logo", _("The logo was changed.")
    SEASON_JOINED = "tournament.season-joined", _("Added to the season “%(name)s”.")
    SEASON_LEFT = "tournament.season-left", _("“%(left)s” was taken out of the season “%(name)s”.")
    SEASON_CHANGED = "tournament.season-changed", _("The settings of the season “%(name)s” were changed.")
    SEASON_DELETED = "tournament.season-deleted", _("Season “%(name)s” deleted.")
    RATINGS_IMPORTED = "tournament.ratings-imported", _("Season “%(name)s”: %(count)s starting ratings.")
    RATINGS_TAKEN = "entry.ratings-taken", _("Ratings taken from the season “%(name)s”: %(count)s.")

    ROUND_TABLE_FREED = (
        "round.table-freed",
        _("%(round_name)s: table %(table)s (%(entrant)s – %(other)s) was freed."),
    )
    ROUND_SEATED = "round.seated", _("%(round_name)s: %(entrant)s plays %(other)s at table %(table)s.")
    ROUND_SEATED_ALONE = "round.seated-alone", _("%(round_name)s, %(entrant)s: %(after)s.")
    ROUND_TABLE_MOVED = (
        "round.table-moved",
        _("%(round_name)s: the game of table %(old)s moved to table %(table)s."),
    )
    ROUND_PUBLISHED = "round.published", _("Round %(round)s published.")
    ROUND_UNPUBLISHED = "round.unpublished", _("Round %(round)s unpublished.")
    FINALIST_REPLACED = "round.finalist-replaced", _("In the finals, %(other)s replaces %(entrant)s.")
    FINALIST_RESTORED = (
        "round.finalist-restored",
        _("In the finals, %(entrant)s is back in place of %(other)s."),
    )
    FREE_GAME_SEATED = "round.free-game-seated", _("%(game)s: seated.")
    FREE_GAME_REMOVED = "round.free-game-removed", _("%(game)s was removed (%(before)s).")
    FREE_PLAY_ENDED = "round.free-play-ended", _("Play was ended.")
    FREE_PLAY_RESUMED = "round.free-play-resumed", _("Play was resumed.")

    RESULT_IMPORTED = "result.imported", _("Results imported: %(count)s.")
    RESULT_ENTERED = "result.entered", _("%(game)s: %(after)s.")
    RESULT_CORRECTED = "result.corrected", _("%(game)s: corrected from %(before)s to %(after)s.")
    RESULT_RETYPED = "result.retyped", _("%(game)s: the sheet was typed. The result stays %(after)s.")
    RESULT_RESPELT = "result.respelt", _("%(game)s: %(word)s was a typing slip for %(words)s.")
    RESULT_UPHELD = "result.upheld", _("%(game)s: %(after)s stands, despite the dispute.")
    RESULT_CLEARED = "result.cleared", _("%(game)s: %(before)s was cleared.")
    RESULT_WRONG_NAMES = (
        "result.wrong-names",
        _("%(game)s: boards under the wrong names, %(before)s is now %(after)s."),
    )
    RESULT_OTHER_STARTED = "result.other-started", _("%(game)s: it was %(entrant)s who started.")
    RESULT_SUBMITTED = "result.submitted", _("%(game)s: the table sent %(after)s.")
    RESULT_DISPUTED = "result.disputed", _("%(game)s: disputed.")
    PHOTOS_CLEARED = "result.photos-cleared", _("The photos were cleared: %(count)s.")
    PHOTO_DELETED = "result.photos-one-deleted", _("%(game)s: its photo was deleted.")
    RESULT_CONFIRMED = "result.confirmed", _("%(game)s: %(after)s confirmed.")

    RULING_REMOVED = (
        "ruling.removed",
        _("%(game)s: a ruling was removed (%(word)s), %(before)s is now %(after)s."),
    )
    RULING_UPDATED = (
        "ruling.updated",
        _("%(game)s: outdated rulings were updated, %(before)s is now %(after)s."),
    )
    RULING_LET_STAND = "ruling.let-stand", _("%(game)s: outdated rulings were left to stand, %(after)s.")
    RULING_OUTDATED = (
        "ruling.outdated",
        _("%(game)s: a ruling no longer fits, and the game is back with the referee."),
    )
    RULING_UNDONE = "ruling.undone", _("%(game)s: the rulings were undone, %(before)s is now %(after)s.")
    RULING_ACCEPTED = "ruling.accepted", _("%(game)s: %(word)s accepted.")
    RULING_STRUCK = "ruling.struck", _("%(game)s: %(word)s struck, %(before)s is now %(after)s.")
    RULING_RECOMPUTED = (
        "ruling.recomputed",
        _("%(game)s: the recomputed score is taken, %(before)s is now %(after)s."),
    )
    RULING_KEPT = "ruling.kept", _("%(game)s: the signed score is kept, %(after)s.")
    RULING_MOVE_CANCELLED = (
        "ruling.move-cancelled",
        _("%(game)s: move %(move)s (%(word)s) is cancelled, %(before)s is now %(after)s."),
    )
    RULING_MOVE_ALLOWED = "ruling.move-allowed", _("%(game)s: move %(move)s (%(word)s) stands, %(after)s.")

    WORDS_UPLOADED = "words.uploaded", _("Word list “%(name)s” loaded, with %(count)s words.")
    WORDS_REMOVED = "words.removed", _("The uploaded word list was removed.")
    WORDS_ACCEPTED = "words.accepted", _("Accepted for the whole tournament: %(words)s.")
    WORDS_REFUSED = "words.refused", _("Refused for the whole tournament: %(words)s.")
    WORDS_FORGOTTEN = "words.forgotten", _("Left to the word list again: %(words)s.")

    HALL_ANNOUNCED = "hall.announced", _("Announced: %(text)s")
    HALL_TAKEN_DOWN = "hall.taken-down", _("Announcement taken down: %(text)s")
    HALL_TIMETABLE_CHANGED = "hall.timetable", _("The start times were changed.")
    HALL_CEREMONY_BEGAN = "hall.ceremony-began", _("The ceremony began.")
    HALL_CLOCK_STARTED = "hall.clock-started", _("%(round_name)s: the clock was started.")
    HALL_CLOCK_PAUSED = "hall.clock-paused", _("%(round_name)s: the clock was paused.")
    HALL_CLOCK_EXTENDED = (
        "hall.clock-extended",
        _("%(round_name)s: minutes added to the clock: %(minutes)s."),
    )
    HALL_CLOCK_RESET = "hall.clock-reset", _("%(round_name)s: the clock was reset.")
    HALL_GAME_FOLLOWED = "hall.game-followed", _("%(game)s: followed live, on the stage.")
    HALL_GAME_TAKEN_OFF = "hall.game-taken-off", _("%(game)s: taken off the stage.")
    HALL_PUT_ONLINE = "hall.put-online", _("“%(name)s” was published on the club’s website.")
    HALL_TAKEN_OFFLINE = "hall.taken-offline", _("“%(name)s” is to be taken off the club’s website.")
    HALL_LEFT_ONLINE = (
        "hall.left-online",
        _("“%(name)s” stays on the club’s website, and is no longer updated."),
    )

    STAFF_INVITED = "staff.invited", _("An invitation was made for the role “%(role)s”.")
    STAFF_CODE_SHOWN = "staff.code-shown", _("A volunteer’s code was shown, for the role “%(role)s”.")
    STAFF_LET_BACK_IN = "staff.let-back-in", _("%(name)s was shown a code to sign in again.")
    STAFF_UNINVITED = "staff.uninvited", _("An invitation was cancelled.")
    STAFF_GIVEN_ROLE = "staff.given-role", _("%(name)s now has the role “%(role)s”.")
    STAFF_DISMISSED = "staff.dismissed", _("%(name)s left the staff.")
    STAFF_PEOPLE_SEPARATED = (
        "staff.people-separated",
        _("This festival now has people of its own: %(name)s no longer organises one that shared them."),
    )
    STAFF_TOKEN_MADE = "staff.token-made", _("API token “%(name)s” created.")
    STAFF_TOKEN_REVOKED = "staff.token-revoked", _("API token “%(name)s” revoked.")


LISTS_OF_PEOPLE = ("players", "leaver")


def people_in(values: Mapping[str, Any]) -> list[int | None]:
    return [person for name in LISTS_OF_PEOPLE for person in values.get(name, ())]
