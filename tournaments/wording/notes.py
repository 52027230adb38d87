"""What a reader must be told beside a result or a prize list, in their language."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.ruling_grounds import brief_grounds
from games.ruling_words import ruling_sentence
from games.tally import SheetTally
from tournaments.models import Job
from tournaments.selectors.evidence.open_matters import MatterKind, OpenMatter
from tournaments.selectors.evidence.photo_evidence import contradicted
from tournaments.selectors.finals import finalists
from tournaments.selectors.hall.timetable import Slot
from tournaments.selectors.ranks.records import untyped_in_records
from tournaments.selectors.results import findings
from tournaments.selectors.rounds import schedule
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.state import State
from tournaments.wording import labels
from tournaments.wording.finals_notes import match_note


def game_notes(state: State, game: Game) -> list[str]:
    """Why a confirmed result is not simply what the table signed, or may not stay so."""
    return [*_ruling_notes(state, game), *_open_notes(state, game)] if game.is_confirmed else []


def open_notes(state: State, game: Game) -> list[str]:
    """The notes of `game_notes` that are not about its rulings, for a page that explains those in full."""
    return list(_open_notes(state, game)) if game.is_confirmed else []


def _ruling_notes(state: State, game: Game) -> Iterator[str]:
    if not (game.ruled and (sheet := findings.ruled_sheets(state).get(game.id))):
        return
    for ruling in findings.score_rulings(state, game):
        grounds = brief_grounds(ruling, sheet.report, game.names)
        yield f"{grounds} {ruling_sentence(ruling)} {ruling.reason}".strip()
    signed = SheetTally.from_json(sheet.stored_tally).signed if sheet.stored_tally else sheet.signed_score
    if signed != game.score:
        totals = (f"{name}\u00a0{total}" for name, total in zip(game.names.values(), signed, strict=True))
        yield _("The signed score was: %(totals)s.") % {"totals": ", ".join(totals)}


def _open_notes(state: State, game: Game) -> Iterator[str]:
    yield from doubt_notes(state, game)
    if note := match_note(state, game):
        yield note


def doubt_notes(state: State, game: Game) -> Iterator[str]:
    """Why a confirmed score may still change."""
    if game.stake and not state.tournament.closed and findings.awaits_referee(state, game):
        yield _("This sheet is with the referee, and the score may change.")
    if game.contested:
        yield _("The table disputes this result. It counts until the desk decides.")


def photo_note(state: State, game: Game) -> str:
    """Say what a game's photo reads, if it is still to confirm and contradicts the totals."""
    if not (read := contradicted(state).get(game.id)):
        return ""
    totals = labels.figures(["?" if total is None else total for total in read])
    return _("The photo of the sheet reads %(totals)s.") % {"totals": totals}


def untyped_note(state: State) -> str:
    """Say how many games the records on words leave out, if any."""
    if not (count := len(untyped_in_records(state))):
        return ""
    sentence = ngettext(
        "The records on words leave out %(count)s game, whose sheet is not typed.",
        "The records on words leave out %(count)s games, whose sheets are not typed.",
        count,
    )
    return sentence % {"count": count}


def slot_name(state: State, slot: Slot) -> str:
    """What the timetable calls one of its times."""
    if state.tournament.is_free_play:
        return _("Start")
    if slot.stage_size:
        return labels.finals_round_name(state.tournament, slot.stage_size, slot.leg)
    return labels.numbered(slot.number, is_free=False)


def open_heading(state: State) -> str:
    return _("Closed with this left open:") if state.tournament.closed else _("Provisional:")


def matter_sentence(state: State, matter: OpenMatter) -> str:
    games, count = {"games": labels.game_places(matter.games)}, len(matter.games)
    match matter.kind:
        case MatterKind.ROUNDS_TO_PLAY if state.tournament.is_free_play:
            return (
                _("The finals are not over.")
                if state.tournament.play_has_ended
                else _("Play has not been ended.")
            )
        case MatterKind.ROUNDS_TO_PLAY if not (
            finalists.finals_rounds(state) or schedule.finals_come_next(state)
        ):
            return _("Round %(number)s is still to be played.") % {"number": len(state.published) + 1}
        case MatterKind.ROUNDS_TO_PLAY:
            return _("The finals are not over.")
        case MatterKind.MISSING_RESULTS:
            return _("No result yet for %(games)s.") % games
        case MatterKind.DISPUTES:
            return _("The result is disputed for %(games)s.") % games
        case MatterKind.NO_GAME:
            values = {"round": matter.round and matter.round.number, "names": labels.listed(matter.entrants)}
            return _("Without a game in round %(round)s: %(names)s.") % values
        case MatterKind.UNMET_PAIRS:
            total, pairs = schedule.unmet_pairs(state)
            sentence = ngettext(
                "%(count)s pair has still to meet: %(pairs)s.",
                "%(count)s pairs have still to meet: %(pairs)s.",
                total,
            )
            return sentence % {
                "count": total,
                "pairs": labels.listed([f"{one} – {other}" for one, other in pairs], total),
            }
        case MatterKind.RULINGS if schedule.finals_come_next(state):
            return _("A ruling could still change the finals or a prize: %(games)s.") % games
        case MatterKind.RULINGS:
            return _("A ruling could still change a prize: %(games)s.") % games
        case MatterKind.PHOTOS if matter.unplaced:
            sentence = ngettext(
                "%(count)s photo of a sheet has no table yet, and could be of any game.",
                "%(count)s photos of sheets have no table yet, and could be of any game.",
                matter.unplaced,
            )
            return sentence % {"count": matter.unplaced}
        case MatterKind.PHOTOS:
            return _("A photo that is still to confirm could change the result of %(games)s.") % games
        case MatterKind.LIVE_MOVES:
            return _("The moves that were followed live could change the result of %(games)s.") % games
        case MatterKind.ELSEWHERE if matter.unplaced:
            return _("Photos with no table yet stayed on the other laptop, and could be of any game.")
        case MatterKind.ELSEWHERE:
            sentence = _(
                "A photo or live moves that stayed on the other laptop could change the result of %(games)s."
            )
            return sentence % games
        case MatterKind.WORD_LIST:
            return _("These sheets were checked without the tournament’s word list: %(games)s.") % games
        case MatterKind.CLUB_NAMES:
            assert matter.clubs
            sentence = _("“%(usual)s” and “%(other)s” count as two clubs. If they are one, a prize changes.")
            return sentence % matter.clubs._asdict()
        case MatterKind.UNTYPED_SHEETS:
            sentence = ngettext(
                "A prize for words needs %(count)s more sheet to be typed.",
                "A prize for words needs %(count)s more sheets to be typed.",
                count,
            )
            return sentence % {"count": count}
        case MatterKind.RECHECK if (job := findings.last_recheck(state)) and job.state == Job.State.FAILED:
            return _("The last recheck failed, so some findings may be out of date. No result was changed.")
        case MatterKind.RECHECK:
            return _("The sheets are being rechecked…")
