"""A file that comes back from another laptop, while the desk here has gone on taking money."""

from decimal import Decimal

import pytest

from tests.built_once import built_once
from tests.day import Day, refused
from tests.tournament_file.laptops import add, another_laptop, opened, saved
from tournaments.selectors.entrants.entries import entry_accounts
from tournaments.services.entrants import entering, fees, merging
from tournaments.services.setup.entry_settings import change_entry_settings

pytestmark = pytest.mark.django_db


@pytest.fixture
@built_once
def day():
    """The fee is 15, and A has paid a deposit of 5."""
    day = Day(4)
    day.do(change_entry_settings, fee=Decimal(15))
    day.do(fees.add_payment, 1, Decimal(5))
    return day


def back_from(day, work, with_contacts=True):
    data = saved(day, with_contacts=with_contacts)
    with another_laptop():
        work(away := opened(data))
        return saved(away, with_contacts=with_contacts)


def paid(day):
    return {one.entrant.name: one.paid for one in entry_accounts(day.state).values() if one.paid}


def test_what_each_laptop_took_from_different_entrants_is_kept_with_no_question(day):
    returned = back_from(day, lambda away: away.play().do(fees.set_paid, [3]))
    day.do(fees.set_paid, [1, 2])
    assert not add(returned).losses
    assert paid(day) == {"A": 15, "B": 15, "C": 15}
    assert add(returned).is_unchanged


def test_a_refund_made_here_stays(day):
    returned = back_from(day, Day.play)
    day.do(fees.cancel_payment, 1, 1)
    add(returned)
    assert paid(day) == {}


def test_an_entrant_who_paid_on_both_laptops_is_asked_about_once_with_the_sums(day):
    returned = back_from(day, lambda away: away.do(fees.add_payment, 1, Decimal(2)))
    day.do(fees.set_paid, [1])
    with refused("has-consequences", "A has paid €15 here, and €7 in the file."):
        add(returned)
    add(returned, agreed=add(returned, dry_run=True).agreement)
    assert (paid(day), add(returned).is_unchanged) == ({"A": 7}, True)


def test_an_entrant_removed_by_a_laptop_that_never_saw_their_payment_is_asked_about(day):
    returned = back_from(day, lambda away: away.do(entering.remove_entrant, 1), with_contacts=False)
    with refused("has-consequences", "A has paid €5 here, and €0 in the file."):
        add(returned)


def test_a_refund_made_there_is_applied_and_told(day):
    added = add(back_from(day, lambda away: away.do(fees.cancel_payment, 1, 1)))
    assert (paid(day), added.warnings) == ({}, ["A has paid €5 here, and €0 in the file."])


def test_a_file_that_undoes_a_merge_does_not_count_the_doubles_payment_twice(day):
    returned = back_from(day, Day.play)
    day.do(merging.merge, 2, 1)
    add(returned, overwrite=True)
    assert paid(day) == {"A": 5}


def test_a_merge_made_there_pools_the_payments_with_no_warning(day):
    added = add(back_from(day, lambda away: away.do(merging.merge, 2, 1)))
    assert (paid(day), added.warnings) == ({"B": 5}, [])


@pytest.mark.parametrize("payer", [1, 2])
def test_a_merge_made_there_that_would_lose_a_payment_is_asked_about(day, payer):
    returned = back_from(day, lambda away: away.do(merging.merge, 2, 1))
    day.do(fees.add_payment, payer, Decimal(7))
    with refused("has-consequences", "has paid €12 here, and €5 in the file."):
        add(returned)
