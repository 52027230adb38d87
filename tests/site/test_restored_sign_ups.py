"""A sign-up that was erased stays so in a backup where it still waits, whatever became of its entry."""

import pytest

from jarnac_site.storage.backup import write_backup
from jarnac_site.storage.restore import restore
from tests.day import Day
from tests.site.rows import every_row
from tournaments.models import Application, Person
from tournaments.services.entrants import applications, editing, entering
from tournaments.services.people import privacy
from tournaments.services.setup import entry_settings, tournaments
from tournaments.services.writing import COMMAND, changing
from tournaments.spreadsheets.records import NewEntrant, NewPlayer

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
