"""Doubts: how a confirmed result could still change, given evidence that nobody has settled."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from games.engine import Sheet
from games.lexicon.grammar import LONGEST_WORD
from games.refereeing import Case, Score, winner_of
from games.rule_book import RuleBook
from games.tally import SheetTally
from tournaments import limits
from tournaments.models import Prize
from tournaments.ranking import CountedGame, ResultKind
from tournaments.selectors.rounds.games import Game

RECORDS_ON_WORDS = frozenset({Prize.Kind.NINE_LETTER_WORDS, Prize.Kind.JARNACS})


@dataclass(frozen=True)
class Doubt:
    """The extremes of the scores on which a game could end, and the records on words that it could move."""

    scores: frozenset[Score] = frozenset()
    records: frozenset[str] = frozenset()

    def __or__(self, other: "Doubt") -> "Doubt":
        return Doubt(self.scores | other.scores, self.records | other.records)

    def other_endings(self, game: Game) -> list[CountedGame]:
        """The results, other than its own, that the game could be given."""
        now = game.for_ranking()
        played = (now._replace(kind=ResultKind.PLAYED, first_score=a, second_score=b) for a, b in self.scores)
        return [ending for ending in played if ending != now]

    def could_change_the_winner(self, game: Game) -> bool:
        return any(winner_of(score) != winner_of((game.margin, 0)) for score in self.scores)

    def changes_anything_in(self, game: Game) -> bool:
        return bool(self.records or self.other_endings(game))


# The doubt cast by evidence that nobody has read: the game could have any score, and move any record.
UNKNOWN = Doubt(frozenset((a, b) for a in (0, limits.SCORE) for b in (0, limits.SCORE)), RECORDS_ON_WORDS)


def together(sources: Iterable[Mapping[Game, Doubt]]) -> dict[Game, Doubt]:
    """Add up the doubts that several features have about the same games."""
    doubts: dict[Game, Doubt] = {}
    for source in sources:
        for game, doubt in source.items():
            doubts[game] = doubts.get(game, Doubt()) | doubt
    return doubts


def doubt_of_findings(case: Case | SheetTally) -> Doubt:
    """What the referee could still make of a sheet."""
    could_change = {
        Prize.Kind.JARNACS: case.could_change_jarnacs,
        Prize.Kind.NINE_LETTER_WORDS: case.could_change_nine_letter_words,
    }
    return Doubt(
        frozenset(case.possible_scores), frozenset(kind for kind, could in could_change.items() if could)
    )


def doubt_of_another_sheet(entered: Case | None, sheet: Sheet, book: RuleBook, *, is_judged: bool) -> Doubt:
    """Work out what a game could come to if `sheet` replaced the `entered` one and took its rulings.

    `is_judged` is False past the deadline for rulings. The new sheet's findings then change nothing, unless
    it outdates a ruling, which is reviewed all the same.
    """
    report = book.check(sheet)
    sheet = replace(sheet, score=sheet.score or report.scores)
    case = entered.carried_to(sheet, report) if entered else Case(sheet, report, [], book)
    doubt = doubt_of_findings(case) if is_judged or case.outdated else Doubt(frozenset({case.score}))
    has_other_words = sheet.has_words and (not entered or _feats(case) != _feats(entered))
    return doubt | Doubt(records=RECORDS_ON_WORDS if has_other_words else frozenset())


def _feats(case: Case) -> tuple[object, ...]:
    """All that the records on words count in a game."""
    longest = sorted(row.side for row in case.rows if len(row.word) == LONGEST_WORD)
    return longest, {side: count for side, count in (case.report.steals or {}).items() if count}
