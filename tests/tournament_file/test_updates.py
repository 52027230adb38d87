import json

import pytest
from django.contrib.auth.models import User

from tests.built_once import built_once
from tests.day import Day, refused
from tests.tournament_file.laptops import add, another_laptop, exports, full_day, log, opened, saved
from tournaments.models import Entrant, Festival, LogEntry, Organisation, Pairing, Person, Tournament
from tournaments.services.entrants import fees
from tournaments.services.results import recording
from tournaments.services.rounds import lifecycle
from tournaments.services.setup import tournaments
from tournaments.services.writing import Actor, tournament_written

pytestmark = pytest.mark.django_db


@pytest.fixture
@built_once
def files():
    """After rounds 1, 2 and 3, the last closed."""
    with another_laptop():
        day = Day(4, planned_rounds=3)
        early = [saved(day.play()), saved(day.play())]
        day.play().do(tournaments.set_closed, True)
        return [*early, saved(day)]


def everything():
    return [
        list(model.objects.order_by("pk").values())
        for model in (Tournament, Festival, Person, LogEntry, Pairing)
    ]


def test_the_same_file_again_and_a_dry_run_change_nothing():
    with another_laptop():
        data = saved(full_day())
    assert add(data, dry_run=True).newcomers
    assert not any(everything())
    add(data)
    before, again = everything(), add(data)
    assert (again.is_unchanged, "nothing changes" in again.summary, everything()) == (True, True, before)
    assert again.tournament.revision == before[0][0]["revision"]


def test_a_newer_file_updates_and_keeps_the_row_the_people_and_the_codes(files):
    day, written = opened(files[0]), []
    codes, people = set(Pairing.objects.values_list("pk", "link_code")), set(Person.objects.all())

    def note(tournament, **_others):
        written.append(tournament.is_over)

    tournament_written.connect(note)
    added = add(files[2])
    tournament_written.disconnect(note)
    assert (added.is_update, added.losses, added.tournament) == (True, [], day.tournament)
    assert (len(written), added.tournament.is_over, added.tournament.closed) == (1, True, True)
    assert codes < set(Pairing.objects.values_list("pk", "link_code"))
    assert set(Person.objects.all()) == people


def test_an_older_file_is_refused_unless_told_and_the_newer_one_brings_all_back(files):
    day = opened(files[2])
    latest = exports(), log()
    with refused("has-consequences", "300–250 here, no result in the file"):
        add(files[0])
    add(files[0], overwrite=True)
    assert len(day.state.rounds) == 1
    assert add(files[0]).is_unchanged
    assert not add(files[2]).losses
    assert (exports(), log()) == latest


def test_a_correction_made_here_is_not_wiped_unasked_nor_by_an_old_agreement(files):
    day = opened(files[0])
    one, other = day.tables()
    day.correct(one, 111, 222)
    for data in files[:2]:
        with refused("has-consequences", "111–222 here"):
            add(data)
    agreed = add(files[1], dry_run=True).agreement
    day.correct(other, 333, 444)
    with refused("has-consequences", "333–444"):
        add(files[1], agreed=agreed)
    version = day.now(one).version
    add(files[1], agreed=add(files[1], dry_run=True).agreement)
    with refused("conflict"):
        day.score(one, 1, 2, version=version, reason="From an old tab")
    assert not add(files[2]).losses


def test_a_file_brought_home_loses_nothing_that_it_did_not_carry():
    day = full_day()
    data, private = saved(day), list(Entrant.objects.values())
    assert add(data).is_unchanged
    with another_laptop():
        away = opened(data)
        away.do(lifecycle.publish, 4)
        away.finish_round()
        returned, tables = saved(away), exports()
    day.do(fees.set_paid, [2])
    private[1] |= Entrant.objects.values("payments").get(number=2)
    people = list(Person.objects.order_by("pk").values())
    assert not add(returned).losses
    assert (exports(), list(Entrant.objects.values())) == (tables, private)
    assert list(Person.objects.order_by("pk").values()) == people


def test_a_draft_and_a_score_that_the_log_does_not_tell_are_not_lost_unasked(files):
    day = opened(files[0])
    day.do(lifecycle.pair_round)
    with refused("has-consequences", "The draft of round 2"):
        add(files[0])
    add(files[1])
    edited = json.loads(files[1])
    edited["results"][0].update(kind="double-forfeit", first_score=None, second_score=None, sheet=None)
    del edited["sheets"][0]
    with refused("has-consequences", "here"):
        add(json.dumps(edited).encode())


def test_only_its_organisers_update_it_and_for_their_own_club(files):
    add(files[0])
    stranger = Actor(User.objects.create_user("stranger"))
    with refused("not-allowed", "already on this site"):
        add(files[1], stranger)
    with refused("invalid", "another club"):
        add(files[1], organisation=Organisation.objects.create())


def test_an_older_file_tells_each_result_that_it_would_lose_once(files):
    add(files[1])
    losses = add(files[0], dry_run=True).losses
    assert [sentence.count("in the file") for sentence in losses if "table" in sentence.lower()] == [1, 1]


@pytest.mark.parametrize("has_wrong_names", [False, True])
def test_a_game_whose_other_seat_started_is_still_found_in_the_file(has_wrong_names):
    with another_laptop():
        day = Day(4, planned_rounds=1)
        older, game = saved(day.play()), day.tables()[0]
        day.do(recording.fix_starter, game.id)
        if has_wrong_names:
            day.do(recording.fix_wrong_names, game.id)
        newer = saved(day)
    add(older)
    told = [sentence.partition("): ")[2] for sentence in add(newer, dry_run=True).corrections]
    assert told == (["300–250 here, 250–300 in the file."] if has_wrong_names else [])
    add(newer)
    losses = add(older, dry_run=True).losses
    assert losses
    assert not any("no result" in sentence for sentence in losses)
