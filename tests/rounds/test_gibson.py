"""A draft under the Gibson rule, and how it follows what it was made from."""

import pytest

from tests.built_once import built_once
from tests.day import command, numbers, refused
from tests.race_day import reverse_result, runaway
from tournaments.models import Pairing, Tournament
from tournaments.selectors.rounds.field import is_stale
from tournaments.services.entrants import attendance
from tournaments.services.rounds import drafts, lifecycle, repairs
from tournaments.services.setup import prizes, tournaments

pytestmark = pytest.mark.django_db


@pytest.fixture
@built_once
def day():
    day = runaway(gibson=True)
    day.do(lifecycle.pair_round)
    return day


def leaders_table(day):
    """Who sits there, and what is noted of the Gibson rule."""
    game = day.game_of(1)
    notes = Pairing.objects.get(pk=game.id).notes
    return set(numbers(game)), [code for code, params in notes if "gibson" in f"{code} {params}"]


def test_the_draft_says_why_in_both_languages(day, desk):
    page = desk.open("round", 5).text
    assert "Gibson rule: A cannot be caught, and meets a player who is out of the running." in page
    assert "Rematch: the Gibson rule leaves no round without one." in page
    french = desk.client.get(desk.address("round", 5), HTTP_ACCEPT_LANGUAGE="fr").text
    assert "on ne peut plus rattraper A" in french


def test_its_notes_travel_in_the_tournaments_file(day, tmp_path):
    command("export", "open", "--output", tmp_path / "open.jarnac")
    day.do(tournaments.delete_tournament)
    command("import_tournament", tmp_path / "open.jarnac")
    day.tournament = Tournament.objects.get()
    assert (leaders_table(day), is_stale(day.state, day.state.draft)) == (
        ({1, 6}, ["gibson", "rematch"]),
        False,
    )


@pytest.mark.parametrize(
    ("change", "table"),
    [
        (lambda day: reverse_result(day, 1, 4), ({1, 2}, [])),
        (lambda day: day.change(planned_rounds=6), ({1, 2}, [])),
        (lambda day: day.change(gibson=False), ({1, 2}, [])),
        (lambda day: day.change(finalists=6), ({1, 6}, ["gibson-contender", "rematch"])),
        (lambda day: day.do(prizes.add_prize, place=6), ({1, 6}, ["gibson-contender", "rematch"])),
        (lambda day: day.do(attendance.sit_out, 6, 5, "absent"), ({1}, ["gibson-bye"])),
    ],
    ids=["result", "rounds", "option", "finalists", "prize", "excuse"],
)
def test_the_draft_goes_stale_and_follows(day, change, table):
    change(day)
    with refused("stale-draft"):
        day.do(lifecycle.publish, 5)
    day.do(drafts.redo, 5)
    assert leaders_table(day) == table


def test_a_prize_that_changes_nobodys_chances_leaves_the_draft_fresh(day):
    day.do(prizes.add_prize, kind="best-game")
    assert not is_stale(day.state, day.state.draft)


def test_a_table_that_is_kept_no_longer_claims_that_its_leader_is_safe(day):
    reverse_result(day, 1, 4)
    day.do(drafts.keep_stale, 5)
    assert leaders_table(day) == ({1, 6}, [])


def test_a_rival_who_withdrew_cannot_catch_the_leader_unless_they_come_back():
    day = runaway(gibson=True)
    reverse_result(day, 2, 1)
    day.do(attendance.set_withdrawn, 2)
    day.do(lifecycle.pair_round)
    assert leaders_table(day) == ({1}, ["gibson-bye"])
    day.do(attendance.set_withdrawn, 2, False)
    day.do(drafts.redo, 5)
    assert leaders_table(day) == ({1, 2}, [])


def test_a_locked_table_stays_and_says_that_it_goes_against_the_rule(day):
    day.do(repairs.seat_by_hand, 5, 1, 2)
    day.do(drafts.redo, 5)
    assert leaders_table(day) == ({1, 2}, ["gibson-contender"])


@pytest.mark.parametrize("method", ["king", "king-rematches"])
def test_king_of_the_hill_follows_the_rule(method):
    day = runaway(gibson=True)
    day.do(lifecycle.pair_round, method=method)
    assert leaders_table(day)[0] == {1, 6}


def test_a_round_robin_and_the_finals_keep_their_own_pairs():
    day = runaway(gibson=True, format="round-robin", finalists=2)
    assert leaders_table(day.play()) == ({1, 2}, [])
    day.open_round()
    assert leaders_table(day) == ({1, 3}, [])
