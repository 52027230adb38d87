"""What an edit does beyond what it says, found by comparing a tournament before and after it."""

import hashlib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from games.models import Ruling
from games.refereeing import Case, Score
from games.ruling_words import ruling_sentence
from tournaments import finals_notes, labels, notes
from tournaments.models import LiveGame, Result, Tournament
from tournaments.ranking import ResultKind
from tournaments.selectors import finalists, finals, schedule
from tournaments.selectors.games import Game
from tournaments.selectors.open_matters import OpenMatter
from tournaments.selectors.prizes import awards
from tournaments.selectors.roster import RosterEntrant
from tournaments.selectors.state import State


@dataclass(frozen=True)
class Consequence:
    """`facts` tell it from any other, in any language. `alternative` is a field to post, and its button."""

    facts: tuple[object, ...]
    sentence: str
    alternative: tuple[str, str] | None = None

    @property
    def is_about_a_winner(self) -> bool:
        return self.facts[0] == "winner"

    @property
    def key(self) -> str:
        return hashlib.sha256(repr(self.facts).encode()).hexdigest()[:12]


@dataclass(frozen=True)
class HeldRuling:
    """A ruling does not count while its game's result is cleared, or is a forfeit."""

    ruling: Ruling
    game_id: int
    counts: bool


def agreement(consequences: Iterable[Consequence]) -> str:
    """The value of the field `agreed`, for a button that has shown these consequences."""
    return " ".join(consequence.key for consequence in consequences)


def held_rulings(tournament: Tournament) -> dict[int, HeldRuling]:
    results = Result.objects.filter(pairing__round__tournament=tournament, sheet__rulings__isnull=False)
    held = {row["sheet"]: row for row in results.order_by("id").values("sheet", "pairing", "live")}
    return {
        ruling.pk: HeldRuling(ruling, held[ruling.sheet_id]["pairing"], held[ruling.sheet_id]["live"])
        for ruling in (Ruling.objects.filter(sheet__in=held) if held else ())
    }


def unrecorded_live_games(tournament: Tournament) -> set[int]:
    """The ids of the games with live moves that no sheet holds yet."""
    rows = LiveGame.objects.filter(tournament=tournament, recorded_version=None).exclude(steps="")
    return set(rows.values_list("pairing", flat=True))


def for_live_games(before: State, after: State, followed: Collection[int]) -> Iterator[Consequence]:
    seated = {game.id for round_ in after.rounds for game in after.games_in(round_)}
    for round_ in before.rounds:
        for game in before.games_in(round_):
            if game.id in followed and game.id not in seated:
                sentence = _("%(game)s: the moves that were typed live are lost.")
                yield Consequence(("live", game.id), sentence % {"game": _title(game)})


def between(before: State, after: State, named: Collection[int] = ()) -> list[Consequence]:
    """`named` holds the numbers of the entrants whom the edit itself names."""
    return [
        *_winners(before, after, named),
        *_matches(before, after),
        *_games_given_by_seed(before, after),
        *_withdrawals(before, after, named),
        *_unplayed_points(before, after, named),
        *_rounds(before, after),
        *_byes_revalued(before, after),
        *_qualifiers(before, after, named),
        *_prizes(before, after),
    ]


def for_rulings(
    before: State, old: Mapping[int, HeldRuling], new: Mapping[int, HeldRuling]
) -> list[Consequence]:
    found = {}
    for pk, held in old.items():
        if not (game := before.games_by_id.get(held.game_id)):
            continue
        if pk not in new:
            consequence = ruling_dropped(game, held.ruling)
        elif held.counts and not new[pk].counts:
            sentence = _(
                "%(game)s: this ruling is set aside, and counts again once a score is typed. %(ruling)s"
            )
            values = {"game": _title(game), "ruling": ruling_sentence(held.ruling)}
            consequence = Consequence(("set-aside", pk), sentence % values)
        else:
            continue
        # Older releases left a copy of a ruling on each sheet that was replaced.
        found[consequence.sentence] = consequence
    return list(found.values())


def ruling_dropped(game: Game, ruling: Ruling) -> Consequence:
    sentence = _("%(game)s: this ruling is removed. %(ruling)s")
    return Consequence(
        ("dropped", ruling.pk), sentence % {"game": _title(game), "ruling": ruling_sentence(ruling)}
    )


def game_removed(game: Game) -> Consequence:
    sentence = _("%(game)s is removed for good, with its result: %(result)s.")
    values = {"game": _title(game), "result": labels.result_sentence(game)}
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
    return Consequence(("added", _numbers(entrants), table), sentence % values)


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
        if winners := _numbers(award.winners):
            values = {"prize": labels.prize_name(award.prize), "names": _names(state, winners)}
            yield Consequence(
                ("final", award.prize.pk, winners), _("%(prize)s: %(names)s, for good.") % values
            )


def new_finals_tables(old: Iterable[Game], new: Iterable[Game]) -> Iterator[Consequence]:
    drafted = [_numbers(game.entrants) for game in old]
    for game in new:
        if (pair := _numbers(game.entrants)) not in drafted:
            sentence = _("The draft no longer fits the results: %(first)s will now meet %(second)s.")
            yield Consequence(("table", pair), sentence % {"first": game.first, "second": game.second})


def left_open(state: State, matter: OpenMatter) -> Consequence:
    facts = "open", matter.kind.value, [game.id for game in matter.games], _numbers(matter.entrants)
    return Consequence(facts, _("Still open: %(matter)s") % {"matter": notes.matter_sentence(state, matter)})


def _winners(before: State, after: State, named: Collection[int]) -> Iterator[Consequence]:
    for old in before.games:
        new = after.games_by_id.get(old.id)
        if not (old.second and old.is_confirmed and new and new.second):
            continue
        winners = [game.winner and game.winner.number for game in (old, new)]
        is_merged = all(number in named for number in winners)
        if not new.is_confirmed or (winners[0] != winners[1] and not is_merged):
            now = labels.result_sentence(new) if new.is_confirmed else _("no result")
            sentence = _("%(game)s: “%(old)s” becomes “%(new)s”.")
            values = {"game": _title(old), "old": labels.result_sentence(old), "new": now}
            yield Consequence(("winner", old.id, new.is_confirmed, winners[1]), sentence % values)


def _matches(before: State, after: State) -> Iterator[Consequence]:
    """A match of several games can change hands, or be open again, with each game's winner the same."""
    if before.tournament.closed != after.tournament.closed:
        return
    for old in (match for matches in finals.bracket(before) for match in matches):
        if not (old.has_several_games and old.winner):
            continue
        new = finals.matches_by_game(after).get(old.games[0].id)
        if new and (winner := new.winner and new.winner.number) != old.winner.number:
            now = finals_notes.standing(new, new.score) if new.games[0].is_confirmed else ""
            sentence = _("%(name)s no longer wins the match.") % {"name": old.winner}
            yield Consequence(("match", old.games[0].id, winner), f"{sentence} {now}".strip())


def _games_given_by_seed(before: State, after: State) -> Iterator[Consequence]:
    for new in after.games:
        is_new_forfeit = (
            old := before.games_by_id.get(new.id)
        ) and old.kind != new.kind == ResultKind.DOUBLE_FORFEIT
        if is_new_forfeit and finals.goes_through_by_seed(after, new):
            yield Consequence(("by-seed", new.id), finals_notes.match_note(after, new))


def _withdrawals(before: State, after: State, named: Collection[int]) -> Iterator[Consequence]:
    now = (after.entrants.get(one.number) for one in before.active if one.number not in named)
    if gone := [entrant for entrant in now if entrant and entrant.withdrawn]:
        values = {"count": len(gone), "total": len(before.active), "names": ", ".join(map(str, gone))}
        yield Consequence(
            ("withdrawn", _numbers(gone)), _("Withdrawn, %(count)s of %(total)s: %(names)s.") % values
        )


def _unplayed_points(before: State, after: State, named: Collection[int]) -> Iterator[Consequence]:
    """A bye or a lone forfeit that is given or taken away in a round that was already published."""
    rounds, worth = min(len(before.published), len(after.published)), after.tournament.bye_worth
    old, new = (_lone_games(state, rounds) for state in (before, after))
    for (round_number, number), game in (old | new).items():
        seen = (games.get((round_number, number)) for games in (old, new))
        was, now = (labels.game_result(one) if one else "" for one in seen)
        if was == now or number in named or number not in after.entrants:
            continue
        if not now:
            sentence = _("Round %(round)s: %(name)s loses this result: %(result)s.")
        elif game.kind == ResultKind.BYE and worth == Tournament.ByeWorth.WIN:
            sentence = _("Round %(round)s: %(name)s gets a bye, which counts as a win.")
        else:
            sentence = _("Round %(round)s: %(name)s gets this result: %(result)s.")
        told = sentence % {"round": round_number, "name": game.first, "result": now or was}
        if now and game.kind == ResultKind.BYE and worth != Tournament.ByeWorth.WIN:
            told += f" {labels.BYE_SENTENCES[worth]}"
        yield Consequence(("unplayed", round_number, number, now and game.kind), told)


def _lone_games(state: State, rounds: int) -> dict[tuple[int, int], Game]:
    lone = (game for game in state.games if not game.second and game.round <= rounds)
    return {(game.round, game.first.number): game for game in lone if game.kind != ResultKind.ABSENT}


def _rounds(before: State, after: State) -> Iterator[Consequence]:
    """Until a round is published the number follows the field, and one that is typed needs no telling."""
    old, new = before.planned_rounds, after.planned_rounds
    if (
        old != new
        and not after.tournament.planned_rounds
        and len(after.published) == len(before.published) > 0
    ):
        sentence = _("The tournament goes from %(old)s rounds to %(new)s.") % {"old": old, "new": new}
        alternative = "keeps_rounds", _("Go on, and stay at %(count)s rounds") % {"count": old}
        yield Consequence(("rounds", old, new), sentence, alternative)


def _byes_revalued(before: State, after: State) -> Iterator[Consequence]:
    if before.tournament.bye_worth == after.tournament.bye_worth:
        return
    if numbers := {game.first.number for game in after.games if game.kind == ResultKind.BYE}:
        sentence = _("The byes already given change too, for %(names)s.")
        yield Consequence(("byes", sorted(numbers)), sentence % {"names": _names(after, numbers)})


def _qualifiers(before: State, after: State, named: Collection[int]) -> Iterator[Consequence]:
    both = before, after
    if before.tournament.finalists != after.tournament.finalists or not before.tournament.finalists:
        return
    if not all(map(schedule.is_qualifying_played, both)):
        return
    old, new = (set(_numbers(finalists.within_the_cut(state))) for state in both)
    if old == new and before.draft and after.draft and before.draft.qualifiers and after.draft.qualifiers:
        old, new = set(before.draft.qualifiers), set(after.draft.qualifiers)
    if (old ^ new) <= {*named}:
        return
    values = {"in": _names(after, new - old), "out": _names(before, old - new)}
    sentence = _("In the places that qualify for the finals: %(in)s. Out of them: %(out)s.") % values
    if finalists.finals_rounds(after):
        sentence += " " + _("The finals are published, and stay as they were paired.")
    yield Consequence(("qualifiers", sorted(new - old), sorted(old - new)), sentence)


def _prizes(before: State, after: State) -> Iterator[Consequence]:
    """Prizes move with every result, so only those of a tournament that is all played are held to."""
    if not all(schedule.is_all_paired(state) and not state.missing for state in (before, after)):
        return
    had = {award.prize.pk: _numbers(award.winners) for award in awards(before)}
    for award in awards(after):
        new = _numbers(award.winners)
        if (old := had.get(award.prize.pk, new)) != new:
            values = {
                "prize": labels.prize_name(award.prize),
                "old": _names(before, old),
                "new": _names(after, new),
            }
            yield Consequence(
                ("prize", award.prize.pk, new), _("%(prize)s: %(new)s, in place of %(old)s.") % values
            )


def _title(game: Game) -> str:
    return f"{capfirst(labels.game_place(game))} ({' – '.join(filter(None, game.names.values()))})"


def _numbers(entrants: Collection[RosterEntrant]) -> list[int]:
    return sorted(entrant.number for entrant in entrants)


def _names(state: State, numbers: Collection[int]) -> str:
    return labels.listed([state.entrants[number] for number in sorted(numbers)]) if numbers else _("nobody")
