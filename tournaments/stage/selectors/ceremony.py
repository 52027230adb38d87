"""The prize-giving, slide by slide: the day's highlights, the lesser prizes, then the podium."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from tournaments.models import Prize
from tournaments.selectors.entrants.roster import RosterEntrant
from tournaments.selectors.evidence.live import is_a_final_on_stage
from tournaments.selectors.ranks.podium import podium
from tournaments.selectors.ranks.prizes import Award, Laureate, WinningClub, awards
from tournaments.selectors.ranks.records import Record
from tournaments.selectors.setup.progress import is_finished
from tournaments.selectors.state import State, cached_per_state
from tournaments.stage.selectors.highlights import best_games, has_fine_words

# If more entrants than this share the best game, none gets a slide for it.
MOST_BEST_GAMES = 3


class SlideKind(StrEnum):
    OPENING = "opening"
    FINEST_WORDS = "finest-words"
    BEST_GAME = "best-game"
    PRIZE = "prize"
    PODIUM = "podium"


@dataclass(frozen=True)
class CeremonySlide:
    """One slide of the ceremony, which reveals `winners`.

    Tied winners share several `awards`. On a podium slide, `place` is the step that is revealed.
    """

    kind: SlideKind
    winners: Sequence[RosterEntrant] = ()
    awards: Sequence[Award] = ()
    best_game: Record | None = None
    place: int = 0

    @property
    def subject(self) -> tuple[SlideKind, int]:
        """What tells this slide from the others, wherever it comes in the order."""
        if self.kind == SlideKind.PRIZE:
            return self.kind, self.awards[0].prize.pk
        return self.kind, self.best_game.entrant.number if self.best_game else self.place

    @property
    def laureates(self) -> Sequence[Laureate]:
        return self.winners or self.clubs

    @property
    def clubs(self) -> Sequence[WinningClub]:
        return self.awards[0].clubs if self.awards else ()

    @property
    def record(self) -> int | None:
        return self.best_game.value if self.best_game else next((one.value for one in self.awards), None)


@cached_per_state
def ceremony_slides(state: State) -> list[CeremonySlide]:
    """List the ceremony's slides in order. There are none until someone can be put on the podium."""
    return list(_slides(state)) if podium(state) else []


def ceremony_step(state: State) -> int | None:
    """Give the index of the slide on show, or None if the ceremony is not on.

    The stored step may be past the end, if prizes were removed since, and then means the last slide.
    """
    step = state.tournament.ceremony_step
    return None if step is None or not ceremony_slides(state) else min(step, len(ceremony_slides(state)) - 1)


def can_be_shown(state: State) -> bool:
    """Whether the ceremony may be shown: the prizes are final, or the organiser has chosen to begin."""
    return (is_finished(state) or state.tournament.ceremony_step is not None) and bool(ceremony_slides(state))


def are_prizes_out(state: State) -> bool:
    """Whether phones show the prizes."""
    return is_finished(state) and not are_prizes_held(state)


def are_prizes_held(state: State) -> bool:
    """Whether a ceremony has still to reveal the prizes.

    While the final is still on the stage, the hall is taken to be waiting for one.
    """
    if state.tournament.is_in_festival_ceremony or ceremony_step(state) is not None:
        return not is_all_revealed(state)
    return is_a_final_on_stage(state)


def is_all_revealed(state: State) -> bool:
    return ceremony_step(state) == len(ceremony_slides(state)) - 1


def _slides(state: State) -> Iterator[CeremonySlide]:
    yield CeremonySlide(SlideKind.OPENING)
    if has_fine_words(state):
        yield CeremonySlide(SlideKind.FINEST_WORDS)
    on_podium = [award for step in podium(state) for award in step.awards]
    prizes = _prize_slides([award for award in awards(state) if award.laureates and award not in on_podium])
    holders = best_games(state)
    for best in holders if len(holders) <= MOST_BEST_GAMES else ():
        own = next((slide for slide in prizes if _rewards(slide, best)), None)
        prizes = [slide for slide in prizes if slide is not own]
        yield CeremonySlide(SlideKind.BEST_GAME, [best.holder], own.awards if own else (), best)
    yield from prizes
    for step in reversed(podium(state)):
        yield CeremonySlide(SlideKind.PODIUM, step.entrants, step.awards, place=step.place)


def _prize_slides(given: Sequence[Award]) -> list[CeremonySlide]:
    """Make the prizes' slides in the order of giving: records, categories, clubs, then overall places.

    Each contest runs from its last prize to its first.
    """
    by_best: dict[Prize, list[Award]] = {}
    for award in given:
        by_best.setdefault(award.tied_for or award.prize, []).append(award)
    contests = list(dict.fromkeys((prize.kind, prize.category) for prize in by_best))

    def turn(prize: Prize) -> tuple[int, ...]:
        is_place, is_club = prize.kind == Prize.Kind.PLACE, prize.kind == Prize.Kind.CLUB
        contest = contests.index((prize.kind, prize.category))
        return is_place or is_club, not prize.category, is_place, -contest, -prize.place

    return [
        CeremonySlide(SlideKind.PRIZE, by_best[prize][0].winners, by_best[prize])
        for prize in sorted(by_best, key=turn)
    ]


def _rewards(slide: CeremonySlide, best: Record) -> bool:
    prize = slide.awards[0].prize
    is_for_it = (prize.kind, prize.place, prize.category) == (Prize.Kind.BEST_GAME, 1, "")
    return is_for_it and slide.awards[0].holders == [best.entrant.number]
