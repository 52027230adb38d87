"""Warning the desk of what a decision on a photo would undo, since a single key confirms a sheet."""

from collections import Counter
from collections.abc import Iterable

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from games.engine import Sheet
from tournaments.models import Photo, Result, Tournament
from tournaments.selectors.state_cache import state_of
from tournaments.services.consequences.foretold import Consequence
from tournaments.services.results.claims import Claim
from tournaments.services.results.game_change import GameChange
from tournaments.services.writing import Change
from tournaments.wording import labels, notes


def what_a_sheet_replaces(game: GameChange, claim: Claim) -> None:
    if not (old := game.result):
        return
    facts = game.pairing.pk, game.pairing.version
    if old.status == Result.Status.DISPUTED or game.pairing.contested:
        objections = game.pairing.submissions.exclude(objection="").values_list("objection", flat=True)
        sentence = _("The table disputes this result, and this sheet becomes the one that counts.")
        game.change.foretell(Consequence(("dispute", *facts), " ".join([sentence, *objections])))
    if not (old.sheet and (new := claim.seen_from(game.numbers).sheet)):
        return
    if old.sheet.parsed.moves and not new.moves:
        game.change.foretell(Consequence(("moves", *facts), _("The moves that were entered are removed.")))
    elif gone := [word for _side, word in _words(old.sheet.parsed) - _words(new)]:
        sentence = _("These words, which were already entered, are removed: %(words)s.")
        game.change.foretell(Consequence(("words", *facts, gone), sentence % {"words": ", ".join(gone)}))


def result_left_behind(change: Change, photo: Photo) -> None:
    game = state_of(photo.tournament).games_by_id.get(photo.pairing_id or 0)
    if game and game.kind:
        sentence = _("%(place)s keeps its result: %(result)s. If it came from this photo, clear it there.")
        values = {"place": capfirst(labels.game_place(game)), "result": labels.result_sentence(game)}
        change.foretell(Consequence(("left-behind", game.id), sentence % values))


def results_kept_against(change: Change, tournament: Tournament, photos: Iterable[Photo]) -> None:
    """Ask before photos that contradict their results are put away, and so stop holding up the prizes."""
    state = state_of(tournament)
    for game_id in sorted({one.pairing_id or 0 for one in photos if one.state == Photo.State.READ}):
        game = state.games_by_id.get(game_id)
        if game and not tournament.closed and (note := notes.photo_note(state, game)):
            sentence = _("%(game)s keeps its result: %(result)s.")
            values = {"game": labels.game_title(game), "result": labels.result_sentence(game)}
            change.foretell(
                Consequence(("photo", game.id, game.kind, game.score), f"{sentence % values} {note}")
            )


def _words(sheet: Sheet) -> Counter[tuple[str, str]]:
    return Counter((side, row.word) for side, board in sheet.boards.items() for row in board)
