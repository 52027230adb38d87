"""Rulings, and what they did to a board, in the reader's language."""

from django.utils.translation import gettext as _

from games.engine import SIDES
from games.messages import Names, signed_points
from games.models import Ruling
from games.refereeing import Assessment, Case
from games.scores import Score
from games.struck_rows import CountedRow


def ruling_sentence(ruling: Ruling) -> str:
    word = {"word": ruling.word}
    match ruling.kind:
        case Ruling.Kind.STRIKE:
            return _("The referee struck %(word)s.") % word
        case Ruling.Kind.ACCEPT if ruling.everywhere:
            return _("The referee accepted %(word)s for the whole tournament.") % word
        case Ruling.Kind.ACCEPT:
            return _("The referee accepted %(word)s in this game.") % word
        case Ruling.Kind.TAKE_RECOMPUTED:
            return _("The referee corrected the addition.")
        case Ruling.Kind.CANCEL_MOVE:
            return _("The referee cancelled %(move)s.") % {"move": move_name(ruling)}
        case Ruling.Kind.ALLOW_MOVE:
            return _("The referee let %(move)s stand.") % {"move": move_name(ruling)}
    return _("The referee kept the signed score.")


def sentence_in_case(ruling: Ruling, case: Case) -> str:
    """Describe a ruling, without saying that the signed score was kept if other rulings have moved it."""
    if ruling.kind == Ruling.Kind.KEEP_SIGNED and case.score != case.signed:
        return _("The referee took the signed totals as the starting point.")
    return ruling_sentence(ruling)


def move_words(ruling: Ruling) -> str:
    """The words or letters of the move that a ruling is on, in no language: "TRACE → CARTES"."""
    return ruling.move.partition(" ")[2].replace(">", "→")


def move_name(ruling: Ruling) -> str:
    names = {
        "jarnac": _("the Jarnac %(words)s"),
        "play": _("the move %(words)s"),
        "draw": _("the draw %(words)s"),
        "swap": _("the swap %(words)s"),
    }
    return names.get(ruling.move.partition(" ")[0], _("a pass")) % {"words": move_words(ruling)}


def ruling_details(assessment: Assessment, case: Case, names: Names) -> list[str]:
    """What a ruling rests on and is worth, and what has changed under it since it was made."""
    ruling = assessment.ruling
    details = (
        [_("Its previous word was %(word)s.") % {"word": ruling.previous_word}]
        if ruling.previous_word
        else []
    )
    if ruling.moved_points:
        details.append(f"{worth(ruling.points, names)}.")
    if assessment.differs:
        details.append(what_changed(assessment, case, names))
    if assessment.differs and not assessment.is_outdated:
        details.append(_("The referee has let the ruling stand."))
    return details


def what_changed(assessment: Assessment, case: Case, names: Names) -> str:
    ruling = assessment.ruling
    if assessment.applies:
        return _("Made today, it would be worth: %(worth)s.") % {"worth": worth(assessment.points, names)}
    if not case.sheet.has_words:
        return _("The sheet now has totals and no words: type them, or check the paper.")
    if ruling.is_on_a_move:
        return _("The sheet no longer has this illegal move.")
    moved = (getattr(move, "word", "") for move in case.sheet.moves if move.side == ruling.side)
    written = (word for row in case.rows if row.written_side == ruling.side for word in row.written.words)
    if ruling.word in {*moved, *written}:
        return _("Nothing is held against %(word)s any more.") % {"word": ruling.word}
    return _("%(word)s is no longer on the sheet.") % {"word": ruling.word}


def row_sentence(row: CountedRow, case: Case, names: Names) -> str:
    """Say what striking did to a row.

    The row is counted by today's facts, so nothing is said of a strike that keeps the points of earlier ones.
    """
    revalued = (one.ruling.word for one in case.assessments if one.applies and one.differs)
    if not row.struck or not set(revalued).isdisjoint(row.struck):
        return ""
    values = {"struck": ", ".join(row.struck), "word": row.word, "name": names[row.side]}
    if row.word == row.written.word:
        return _("%(struck)s is struck, and the signed score stands.") % values
    if not row.word:
        return _("%(struck)s is struck: the row scores nothing.") % values
    if row.side != row.written_side:
        return _("%(struck)s is struck: %(word)s goes back to %(name)s.") % values
    return _("%(struck)s is struck: the row goes back to %(word)s.") % values


def worth(points: Score, names: Names) -> str:
    moved = [f"{names[side]} {signed_points(own)}" for side, own in zip(SIDES, points, strict=True) if own]
    return ", ".join(moved) or _("no points")
