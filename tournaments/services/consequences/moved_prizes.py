"""The prizes that an edit would take from someone who has already won them."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from tournaments.models import Prize
from tournaments.selectors.finals import finalists
from tournaments.selectors.ranks.prizes import Award, awards
from tournaments.selectors.ranks.standings import members_of
from tournaments.selectors.rounds import schedule
from tournaments.selectors.state import State
from tournaments.services.consequences.foretold import Consequence
from tournaments.wording import labels


def awards_to_watch(state: State) -> list[Award]:
    """Give the prize list once the qualifying rounds are over.

    Until then the list is empty, since every result moves the prizes.
    """
    return awards(state) if schedule.is_qualifying_played(state) else []


def moved_prizes(before: State, after: State) -> Iterator[Consequence]:
    """Report each prize that was already decided, and that the write removes or gives to someone else."""
    had = awards_to_watch(before)
    if not (had and schedule.is_qualifying_played(after)) or _is_a_step_of_the_finals(before, after):
        return
    now = {award.prize.pk: award for award in awards(after)}
    for old in had:
        new = now.get(old.prize.pk)
        values = {"prize": labels.prize_name(old.prize), "old": labels.laureates(old)}
        if not new and old.holders and _is_decided(before, old):
            sentence = _("%(prize)s is removed, though it was won by %(old)s.")
            yield Consequence(("prize", old.prize.pk, None), sentence % values)
        elif new and new.holders != old.holders and (_is_decided(before, old) or _is_decided(after, new)):
            sentence = _("%(prize)s: %(new)s, in place of %(old)s.")
            yield Consequence(
                ("prize", old.prize.pk, new.holders), sentence % (values | {"new": labels.laureates(new)})
            )


def _is_a_step_of_the_finals(before: State, after: State) -> bool:
    """Whether the edit pairs or plays finals that are not over, which is how their prizes are decided."""
    old, new = (
        [
            (game.id, game.is_confirmed, game.winner and game.winner.number)
            for game in state.games
            if game.is_finals
        ]
        for state in (before, after)
    )
    return old != new and not all(map(schedule.is_all_played, (before, after)))


def _is_decided(state: State, award: Award) -> bool:
    """Whether the games that decide a prize have been played.

    The qualifying rounds are enough for records, clubs and the places below the finalists.
    """
    if schedule.is_all_played(state) or award.prize.kind != Prize.Kind.PLACE:
        return True
    in_the_finals = finalists.seeding(state)
    if not award.prize.category:
        return award.prize.place > len(in_the_finals)
    # A category's only finalist is sure to be its first.
    rivals = members_of(state, award.prize.category).intersection(in_the_finals)
    return len(rivals) < 2 or award.prize.place > len(rivals)
