"""The consequences of an edit that are found by comparing a tournament before and after it."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Ruling
from games.ruling_words import ruling_sentence
from tournaments.models import LiveGame, Result, Tournament
from tournaments.ranking import ResultKind
from tournaments.selectors.finals import finalists, knockout
from tournaments.selectors.rounds import schedule
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.state import State
from tournaments.services.consequences.foretold import Consequence, names_of, ruling_dropped, sorted_numbers
from tournaments.services.consequences.moved_prizes import moved_prizes
from tournaments.wording import finals_notes, labels, notes


@dataclass(frozen=True)
class HeldRuling:
    """A ruling, with its game and whether it counts now.

    It does not count while the game's result is cleared, or is a forfeit.
    """

    ruling: Ruling
    game_id: int
    counts: bool


def held_rulings(tournament: Tournament) -> dict[int, HeldRuling]:
    """Read a tournament's rulings, by id, including those on results that were replaced."""
    results = Result.objects.filter(pairing__round__tournament=tournament, sheet__rulings__isnull=False)
    held = {row["sheet"]: row for row in results.order_by("id").values("sheet", "pairing", "is_current")}
    return {
        ruling.pk: HeldRuling(ruling, held[ruling.sheet_id]["pairing"], held[ruling.sheet_id]["is_current"])
        for ruling in (Ruling.objects.filter(sheet__in=held) if held else ())
    }


def unrecorded_live_games(tournament: Tournament) -> set[int]:
    """The ids of the games with live moves that no sheet holds yet."""
    rows = LiveGame.objects.filter(tournament=tournament, recorded_version=None).exclude(steps="")
    return set(rows.values_list("pairing", flat=True))


def between(before: State, after: State, named: Collection[int] = ()) -> list[Consequence]:
    """List the consequences that show between a tournament's state before a write and its state after.

    `named` holds the numbers of the entrants whom the edit itself names. The write has been made by now, so
    whatever `before` has to query must have been read ahead of the write.
    """
    return [
        *_winners(before, after, named),
        *_against_a_photo(before, after),
        *_matches(before, after),
        *_games_given_by_seed(before, after),
        *_withdrawals(before, after, named),
        *_unplayed_points(before, after, named),
        *_rounds(before, after),
        *_byes_revalued(before, after),
        *_qualifiers(before, after, named),
        *moved_prizes(before, after),
    ]


def for_rulings(
    before: State, old: Mapping[int, HeldRuling], new: Mapping[int, HeldRuling]
) -> list[Consequence]:
    """List the rulings that a write removes or sets aside."""
    found = []
    for pk, held in old.items():
        if not (game := before.games_by_id.get(held.game_id)):
            continue
        if pk not in new:
            found.append(ruling_dropped(game, held.ruling))
        elif held.counts and not new[pk].counts:
            sentence = _(
                "%(game)s: this ruling is set aside, and counts again once a score is typed. %(ruling)s"
            )
            values = {"game": labels.game_title(game), "ruling": ruling_sentence(held.ruling)}
            found.append(Consequence(("set-aside", pk), sentence % values))
    return found


def for_live_games(before: State, after: State, followed: Collection[int]) -> Iterator[Consequence]:
    """Report each live game among `followed` that the write unseats, since its moves are lost."""
    seated = {game.id for round_ in after.rounds for game in after.games_in(round_)}
    for round_ in before.rounds:
        for game in before.games_in(round_):
            if game.id in followed and game.id not in seated:
                sentence = _("%(game)s: the moves that were typed live are lost.")
                yield Consequence(("live", game.id), sentence % {"game": labels.game_title(game)})


def _winners(before: State, after: State, named: Collection[int]) -> Iterator[Consequence]:
    """Report each confirmed game that gets another winner, or loses its result."""
    for old in before.games:
        new = after.games_by_id.get(old.id)
        if new is old or not (old.second and old.is_confirmed and new and new.second):
            continue
        winners = [game.winner and game.winner.number for game in (old, new)]
        is_merged = all(number in named for number in winners)
        if not new.is_confirmed or (winners[0] != winners[1] and not is_merged):
            now = labels.result_sentence(new) if new.is_confirmed else _("no result")
            sentence = _("%(game)s: “%(old)s” becomes “%(new)s”.")
            values = {"game": labels.game_title(old), "old": labels.result_sentence(old), "new": now}
            yield Consequence(("winner", old.id, new.is_confirmed, winners[1]), sentence % values)


def _against_a_photo(before: State, after: State) -> Iterator[Consequence]:
    """Report each result that is confirmed or retyped while a photo of its sheet contradicts it."""
    for new in after.games:
        if not (new.second and new.is_confirmed and (old := before.games_by_id.get(new.id))):
            continue
        is_retyped = old.sheet_id != new.sheet_id and (old.kind, old.score) != (new.kind, new.score)
        if (is_retyped or not old.is_confirmed) and (note := notes.photo_note(after, new)):
            sentence = f"{labels.game_title(new)} · {labels.game_result(new)}. {note}"
            yield Consequence(("photo", new.id, new.kind, new.score), sentence)


def _matches(before: State, after: State) -> Iterator[Consequence]:
    """Report each match of several games that changes hands, or is open again.

    That can happen even when every game keeps its winner.
    """
    if before.tournament.closed != after.tournament.closed:
        return
    for old in (match for matches in knockout.bracket(before) for match in matches):
        if not (old.has_several_games and old.winner):
            continue
        new = knockout.matches_by_game(after).get(old.games[0].id)
        if new and (winner := new.winner and new.winner.number) != old.winner.number:
            now = finals_notes.standing(new, new.score) if new.games[0].is_confirmed else ""
            sentence = ngettext(
                "%(name)s no longer wins the match.",
                "%(name)s no longer win the match.",
                labels.subjects(old.winner),
            ) % {"name": old.winner}
            yield Consequence(("match", old.games[0].id, winner), f"{sentence} {now}".strip())


def _games_given_by_seed(before: State, after: State) -> Iterator[Consequence]:
    for new in after.games:
        is_new_forfeit = (
            old := before.games_by_id.get(new.id)
        ) and old.kind != new.kind == ResultKind.DOUBLE_FORFEIT
        if is_new_forfeit and knockout.goes_through_by_seed(after, new):
            yield Consequence(("by-seed", new.id), finals_notes.match_note(after, new))


def _withdrawals(before: State, after: State, named: Collection[int]) -> Iterator[Consequence]:
    now = (after.entrants.get(one.number) for one in before.active if one.number not in named)
    if gone := [entrant for entrant in now if entrant and entrant.withdrawn]:
        values = {"count": len(gone), "total": len(before.active), "names": ", ".join(map(str, gone))}
        yield Consequence(
            ("withdrawn", sorted_numbers(gone)), _("Withdrawn, %(count)s of %(total)s: %(names)s.") % values
        )


def _unplayed_points(before: State, after: State, named: Collection[int]) -> Iterator[Consequence]:
    """Report each bye or lone forfeit that is given or taken away in a round already published."""
    rounds, worth = min(len(before.published), len(after.published)), after.tournament.bye_worth
    old, new = (_lone_games(state, rounds) for state in (before, after))
    for (round_number, number), game in (old | new).items():
        seen = (games.get((round_number, number)) for games in (old, new))
        was, now = (labels.game_result(one) if one else "" for one in seen)
        if was == now or number in named or number not in after.entrants:
            continue
        # A merge has taken the absent opponent away, and the win is the same.
        if now and not was and game.kind == ResultKind.FORFEIT_WIN and game.id in before.games_by_id:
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
    """Report a change in the number of rounds, once play has begun.

    Before that, the number is expected to follow the field. A number that the organiser typed is no news.
    """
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
        yield Consequence(("byes", sorted(numbers)), sentence % {"names": names_of(after, numbers)})


def _qualifiers(before: State, after: State, named: Collection[int]) -> Iterator[Consequence]:
    """Report who moves into and out of the places for the finals, once the qualifying rounds are played."""
    both = before, after
    if before.tournament.finalists != after.tournament.finalists or not before.tournament.finalists:
        return
    if not all(map(schedule.is_qualifying_played, both)):
        return
    old, new = (set(sorted_numbers(finalists.within_the_cut(state))) for state in both)
    if old == new and before.draft and after.draft and before.draft.qualifiers and after.draft.qualifiers:
        old, new = set(before.draft.qualifiers), set(after.draft.qualifiers)
    if (old ^ new) <= {*named}:
        return
    values = {"in": names_of(after, new - old), "out": names_of(before, old - new)}
    sentence = _("In the places that qualify for the finals: %(in)s. Out of them: %(out)s.") % values
    if finalists.finals_rounds(after):
        sentence += " " + _("The finals are published, and stay as they were paired.")
    yield Consequence(("qualifiers", sorted(new - old), sorted(old - new)), sentence)
