"""The plays and the Jarnacs that are possible in a live game, for a commentator."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from games.engine.findings import Side
from games.engine.position import Hand, Position
from games.engine.scoring import word_points
from games.engine.solver import Option, legal_plays, legal_steals
from games.engine.turns import hand_over
from games.lexicon import Lexicon


class Offer(NamedTuple):
    """A possible play or Jarnac. `gain` is what it adds to its maker's lead, counting what a victim loses."""

    base: str | None
    word: str
    gain: int


class Offers(NamedTuple):
    """Everything that is possible in a position, rude words aside, each list with the best first.

    `steals` are the Jarnacs that the playing side can call now. `threats` are those that its opponent could
    call if it passed now.
    """

    plays: Mapping[Side, list[Offer]]
    steals: list[Offer]
    threats: list[Offer]


def offers_in(position: Position, lexicon: Lexicon) -> Offers:
    rules, lexicon = position.rules, lexicon.polite

    def ranked(options: Iterable[Option], sign: int) -> list[Offer]:
        offers = (
            Offer(
                base, word, word_points(word, rules, lexicon) + sign * word_points(base or "", rules, lexicon)
            )
            for base, word in options
        )
        return sorted(offers, key=lambda offer: (-offer.gain, offer.word))

    def plays(hand: Hand) -> list[Offer]:
        return [] if position.is_over else ranked(legal_plays(hand.words, hand.rack, rules, lexicon), -1)

    def steals(moment: Position) -> list[Offer]:
        return [] if moment.is_over and rules.ends_at_once else ranked(legal_steals(moment, lexicon), +1)

    threats = [] if position.is_over else steals(hand_over(position))
    return Offers({hand.side: plays(hand) for hand in position.hands}, steals(position), threats)
