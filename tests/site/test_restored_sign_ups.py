"""A sign-up that was erased stays so in a backup where it still waits, whatever became of its entry."""

import pytest

from jarnac_site.storage.backup import write_backup
from jarnac_site.storage.decisions import salvage
from jarnac_site.storage.decisions.record import record_file
from jarnac_site.storage.restore import restore
from tests.day import Day
from tests.site.rows import every_row
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import Application, Entrant, Person
from tournaments.selectors.entrants import entries
from tournaments.services.entrants import applications, attendance, editing, entering
from tournaments.services.people import parting, privacy
from tournaments.services.setup import entry_settings, tournaments
from tournaments.services.writing import COMMAND, changing

pytestmark = pytest.mark.django_db(transaction=True)
CARLA = NewEntrant((NewPlayer("Carla Caron", phone="06 11"),))


@pytest.fixture
def day(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    day = Day(2)
    day.do(entry_settings.change_entry_settings, sign_up="players")
    return day


def accept(day):
    return day.do(applications.accept, [Application.objects.get().pk])[0]


def is_named_after_restoring(backup):
    restore(backup, overwrite=True)
    return "Caron" in str(every_row())


@pytest.mark.parametrize("is_declined", [False, True])
def test_a_backup_where_it_was_answered_does_not_take_a_cancellation_back(day, tmp_path, is_declined):
    link = applications.sign_up(day.fresh, CARLA, "secret")
    write_backup(tmp_path / "waiting")
    if is_declined:
        day.do(applications.decline, Application.objects.get().pk)
        write_backup(tmp_path / "answered")
        restore(tmp_path / "waiting", overwrite=True)
    else:
        accept(day)
        write_backup(tmp_path / "answered")
    applications.cancel_by_link(day.fresh, link)
    restore(tmp_path / "answered", overwrite=True)
    assert not is_named_after_restoring(tmp_path / "waiting")


def test_one_that_was_cancelled_and_sent_again_comes_back(day, tmp_path):
    applications.cancel_by_link(day.fresh, applications.sign_up(day.fresh, CARLA, "secret"))
    applications.sign_up(day.fresh, CARLA, "secret")
    write_backup(tmp_path / "waiting")
    accept(day)
    assert is_named_after_restoring(tmp_path / "waiting")


def remove(day, entrant):
    day.do(entering.remove_entrant, entrant.number)


def substitute(day, entrant):
    day.do(editing.substitute, entrant.number, entrant.members.get().person_id, NewPlayer("Paul Blanc"), 1)


def delete_the_tournament(day, entrant):
    tournaments.create_tournament(COMMAND, festival=day.fresh.festival, name="Juniors")
    day.do(tournaments.delete_tournament)


@pytest.mark.parametrize("has_a_link", [True, False])
@pytest.mark.parametrize(
    ("lose_the_entry", "is_anonymised"),
    [(remove, False), (remove, True), (substitute, True), (delete_the_tournament, True)],
)
def test_a_former_entrants_sign_up_comes_back_unless_they_were_anonymised(
    day, tmp_path, has_a_link, lose_the_entry, is_anonymised
):
    festival = day.fresh.festival
    if has_a_link:
        applications.sign_up(day.fresh, CARLA, "secret")
    else:
        with changing(COMMAND, day.fresh) as change:
            applications.queue(change, day.fresh, [CARLA])
    write_backup(tmp_path / "waiting")
    lose_the_entry(day, accept(day))
    if is_anonymised:
        privacy.anonymise(COMMAND, festival, Person.objects.get(name="Carla Caron").pk)
    assert is_named_after_restoring(tmp_path / "waiting") != is_anonymised


TEAM = NewEntrant((NewPlayer("Luc Blanc"), *CARLA.players), team_name="Les Caron")


def apply(day, new, has_a_link):
    if has_a_link:
        applications.sign_up(day.fresh, new, "secret")
    else:
        with changing(COMMAND, day.fresh) as change:
            applications.queue(change, day.fresh, [new])


def anonymise_carla(day):
    privacy.anonymise(COMMAND, day.fresh.festival, Person.objects.get(name="Carla Caron").pk)


@pytest.mark.parametrize("is_recorded", [True, False])
def test_a_team_that_took_a_substitute_stays_tied_to_its_second_player(day, tmp_path, is_recorded):
    apply(day, TEAM, has_a_link=True)
    write_backup(tmp_path / "waiting")
    team = accept(day)
    if not is_recorded:
        record_file().unlink()
        salvage()
    day.open_round()
    day.do(editing.substitute, team.number, team.members.first().person_id, NewPlayer("Paul Noir"), 2)
    anonymise_carla(day)
    assert not is_named_after_restoring(tmp_path / "waiting")


@pytest.mark.parametrize("has_a_link", [True, False])
@pytest.mark.parametrize("is_anonymised", [True, False])
def test_so_does_an_applicant_who_joined_a_team_as_a_substitute(day, tmp_path, has_a_link, is_anonymised):
    pair = NewEntrant((NewPlayer("Luc Blanc"), NewPlayer("Paul Noir")))
    team = day.do(entering.enter_entrant, pair)
    apply(day, CARLA, has_a_link)
    write_backup(tmp_path / "waiting")
    day.do(editing.substitute, team.number, team.members.first().person_id, CARLA.players[0], 1)
    if is_anonymised:
        anonymise_carla(day)
    assert is_named_after_restoring(tmp_path / "waiting") != is_anonymised


@pytest.mark.parametrize("has_a_link", [True, False])
@pytest.mark.parametrize(("new", "left"), [(CARLA, []), (TEAM, ["Luc Blanc"])])
def test_someone_anonymised_as_they_waited_stays_off_a_backup_that_knows_only_their_sign_up(
    day, tmp_path, has_a_link, new, left
):
    apply(day, new, has_a_link)
    write_backup(tmp_path / "waiting")
    Day(slug="other", festival=day.fresh.festival).do(entering.enter_entrant, CARLA)
    anonymise_carla(day)
    assert not is_named_after_restoring(tmp_path / "waiting")
    waiting = map(entries.applicant, entries.open_applications(day.fresh))
    assert [player.name for one in waiting for player in one.players] == left


def test_anonymising_the_namesake_whom_an_applicant_was_taken_for_spares_the_sign_up(day, tmp_path):
    apply(day, CARLA, has_a_link=True)
    write_backup(tmp_path / "waiting")
    Day(slug="other", festival=day.fresh.festival).do(entering.enter_entrant, CARLA)
    member = accept(day).members.get()
    parting.part_person(COMMAND, day.fresh.festival, member.person_id, member.pk)
    privacy.anonymise(COMMAND, day.fresh.festival, member.person_id)
    assert is_named_after_restoring(tmp_path / "waiting")


@pytest.mark.parametrize("has_a_link", [True, False])
@pytest.mark.parametrize("was_typed_in", [True, False])
def test_a_declined_one_stays_erased_unless_the_desk_had_typed_it_in(day, tmp_path, has_a_link, was_typed_in):
    apply(day, CARLA, has_a_link)
    write_backup(tmp_path / "waiting")
    if was_typed_in:
        day.do(entering.enter_entrant, CARLA)
    day.do(applications.decline, Application.objects.get().pk)
    assert is_named_after_restoring(tmp_path / "waiting") == was_typed_in
    assert not Application.objects.filter(status=Application.Status.CANCELLED).exists()


@pytest.mark.parametrize("is_entered_again", [False, True])
def test_an_entrant_who_cancelled_since_the_backup_is_withdrawn_and_named(day, tmp_path, is_entered_again):
    link = applications.sign_up(day.fresh, CARLA, "secret")
    number = accept(day).number
    write_backup(tmp_path / "entered")
    applications.cancel_by_link(day.fresh, link)
    if is_entered_again:
        day.do(entering.enter_entrant, CARLA)
    told = restore(tmp_path / "entered", overwrite=True).warning
    assert ("had cancelled their sign-up: Carla Caron (" in told) != is_entered_again
    assert Entrant.objects.get(number=number).withdrawn != is_entered_again
    day.do(attendance.set_withdrawn, number, False)
    assert restore(tmp_path / "entered", overwrite=True).warning == ""


def test_one_who_is_paired_in_the_backup_is_only_named(day, tmp_path):
    link = applications.sign_up(day.fresh, CARLA, "secret")
    accept(day)
    write_backup(tmp_path / "entered")
    day.open_round()
    write_backup(tmp_path / "playing")
    restore(tmp_path / "entered", overwrite=True)
    applications.cancel_by_link(day.fresh, link)
    assert "play has begun: Carla Caron (" in restore(tmp_path / "playing", overwrite=True).warning
    assert Application.objects.get(entrant__withdrawn=False).status == Application.Status.ENTERED


def test_erasing_the_sign_up_of_someone_anonymised_withdraws_nobody_from_a_later_backup(day, tmp_path):
    apply(day, CARLA, has_a_link=True)
    write_backup(tmp_path / "waiting")
    accept(day)
    write_backup(tmp_path / "entered")
    anonymise_carla(day)
    for backup in ("waiting", "entered"):
        assert not is_named_after_restoring(tmp_path / backup)
    assert not Entrant.objects.filter(withdrawn=True).exists()
