"""The end of a live game: its moves become its sheet, as if the desk had typed them."""

from dataclasses import replace

from django.utils.translation import gettext as _

from games.engine import End
from games.engine.following import follow
from tournaments.errors import Refusal, RefusalCode
from tournaments.models import LiveGame, Tournament
from tournaments.selectors.evidence.live_evidence import sum_of_boards
from tournaments.services.results import recording
from tournaments.services.results.claims import Claim
from tournaments.services.results.game_change import changing_game
from tournaments.services.writing import Actor
from tournaments.stage.services.moves import changed_meanwhile
from tournaments.stage.services.staging import require_live


def finish_game(
    actor: Actor,
    tournament: Tournament,
    game_id: int,
    *,
    version: int,
    game_version: int | None = None,
    end: End | None = None,
    score: tuple[int, int] | None = None,
    with_draws: bool = True,
    reason: str = "",
) -> None:
    """Record a live game's moves as its sheet and its result. The game stays on the stage.

    `score` is the signed totals, the starter's first, and by default the sum of the boards. `end` is needed
    unless a board is full. Without the `game_version` that was seen, a confirmed result is never replaced.
    """
    with changing_game(actor, tournament, game_id) as game:
        live = require_live(game)
        if live.version != version:
            raise changed_meanwhile()
        followed = follow(live.parsed_steps, game.book.rules)
        if not any(followed.boards.values()):
            raise Refusal(RefusalCode.NO_MOVE, _("No word has been recorded. Enter this result at the desk."))
        if not followed.has_a_full_board and end in (None, End.COMPLETE):
            raise Refusal(RefusalCode.INVALID, _("No board is full: say how the game ended."), field="end")
        sheet = followed.sheet(end or End.COMPLETE, with_draws=with_draws)
        # The totals are always written, since a move against the rules stops the replay that would add them.
        sheet = replace(sheet, score=score or sum_of_boards(followed, game.book))
        claim = Claim(sheet=sheet, sides=game.numbers[:: -1 if live.is_mirrored else 1])
        recording.enter_result(actor, tournament, game_id, claim, version=game_version, reason=reason)
        LiveGame.objects.filter(pk=live.pk).update(recorded_version=version)
        game.change.touch()
