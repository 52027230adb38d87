"""`Consequence`, and the sentences for the consequences that a service foretells by itself."""

import hashlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from games.models import Ruling
from games.refereeing import Case, Score
from games.ruling_words import ruling_sentence
from tournaments.models import Tournament
from tournaments.selectors.entrants.roster import RosterEntrant
from tournaments.selectors.evidence.open_matters import OpenMatter
from tournaments.selectors.evidence.stray_photos import strays_beside
from tournaments.selectors.ranks.prizes import awards
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.state import State
from tournaments.services.consequences.kinds import HARMLESS
from tournaments.wording import labels, notes


@dataclass(frozen=True)
class Consequence:
    """One thing that an edit would do, with the sentence that says so.

    `facts` identify it, whatever the language: for example `("dropped", ruling_id)`. The first fact is its
    kind, which `kinds.py` classes. `alternative` offers another way to go on, as the name of a field to post
    and the label of its button.
    """

    facts: tuple[object, ...]
    sentence: str
    alternative: tuple[str, str] | None = None
    further_alternatives: Sequence[tuple[str, str]] = ()

    @property
    def alternatives(self) -> list[tuple[str, str]]:
        return [self.alternative, *self.further_alternatives] if self.alternative else []

    @property
    def is_about_a_winner(self) -> bool:
        return self.facts[0] == "winner"

    @property
    def is_destructive(self) -> bool:
        return self.facts[0] not in HARMLESS

    @property
    def key(self) -> str:
        return hashlib.sha256(repr(self.facts).encode()).hexdigest()[:12]


def agreement(consequences: Iterable[Consequence]) -> str:
    """Give the value that a button posts as `agreed`, once the desk has been shown these consequences."""
    return " ".join(consequence.key for consequence in consequences)


def ruling_dropped(game: Game, ruling: Ruling) -> Consequence:
    sentence = _("%(game)s: this ruling is removed. %(ruling)s")
    return Consequence(
        ("dropped", ruling.pk),
        sentence % {"game": labels.game_title(game), "ruling": ruling_sentence(ruling)},
    )


def game_removed(game: Game) -> Consequence:
    sentence = _("%(game)s is removed for good, with its result: %(result)s.")
    values = {"game": labels.game_title(game), "result": labels.result_sentence(game)}
    return Consequence(("removed", game.id, game.version), sentence % values)


def game_called_off(game: Game) -> Consequence:
    sentence = (
        _("%(first)s – %(second)s is called off, with its result: %(result)s.")
        if game.kind
        else _("%(first)s – %(second)s is called off.")
    )
    values = {"first": game.first, "second": game.second, "result": labels.game_result(game)}
    return Consequence(("called-off", game.id, game.version), sentence % values)


def game_added(entrants: Sequence[RosterEntrant], table: int | None) -> Consequence:
    sentence = _("%(first)s will now play %(second)s, at table %(table)s.")
    values = {"first": entrants[0], "second": entrants[1], "table": table}
    return Consequence(("added", sorted_numbers(entrants), table), sentence % values)


def score_ruled(game_id: int, old: Score, new: Score) -> Consequence:
    values = {"old": labels.figures(old), "new": labels.figures(new)}
    return Consequence(("score", game_id, new), _("The score goes from %(old)s to %(new)s.") % values)


def totals_ruled(game_id: int, typed: Score, case: Case) -> Consequence:
    sentence = _("This game has a ruling, so %(typed)s will count as %(counted)s.")
    values = {"typed": labels.figures(typed), "counted": labels.figures(case.score)}
    rulings = (ruling_sentence(ruling) for ruling in case.rulings if ruling.moved_points)
    return Consequence(("totals", game_id, case.score), " ".join([sentence % values, *rulings]))


def prizes_made_final(state: State) -> Iterator[Consequence]:
    for award in awards(state):
        if winners := award.holders:
            values = {"prize": labels.prize_name(award.prize), "names": labels.laureates(award)}
            yield Consequence(
                ("final", award.prize.pk, winners), _("%(prize)s: %(names)s, for good.") % values
            )


def new_finals_tables(old: Iterable[Game], new: Iterable[Game]) -> Iterator[Consequence]:
    drafted = [sorted_numbers(game.entrants) for game in old]
    for game in new:
        if (pair := sorted_numbers(game.entrants)) not in drafted:
            sentence = _("The draft no longer fits the results: %(first)s will now meet %(second)s.")
            yield Consequence(("table", pair), sentence % {"first": game.first, "second": game.second})


def left_open(state: State, matter: OpenMatter) -> Consequence:
    games = [game.id for game in matter.games]
    facts = "open", matter.kind.value, games, sorted_numbers(matter.entrants), matter.unplaced, matter.clubs
    return Consequence(
        facts,
        _("Still open: %(matter)s") % {"matter": notes.matter_sentence(state, matter)},
    )


def of_event(event: Tournament, found: Iterable[Consequence]) -> list[Consequence]:
    return [
        replace(one, facts=(*one.facts, event.pk), sentence=f"{event.name} · {one.sentence}") for one in found
    ]


def photos_left_beside(events: Sequence[Tournament]) -> Iterator[Consequence]:
    for holder, matter in strays_beside(events).items():
        yield from of_event(holder.tournament, [left_open(holder, matter)])


def sorted_numbers(entrants: Collection[RosterEntrant]) -> list[int]:
    return sorted(entrant.number for entrant in entrants)


def names_of(state: State, numbers: Collection[int]) -> str:
    return labels.listed([state.entrants[number] for number in sorted(numbers)]) if numbers else _("nobody")
