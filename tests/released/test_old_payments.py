"""The one sum that release 2 stored for an entry becomes a payment, in its database and in its files."""

import json
from decimal import Decimal

import pytest
from django.db.migrations.executor import MigrationExecutor

from jarnac_site.storage.database_format import sqlite_file
from tests.released.old_sites import FORMATS, unpack
from tests.tournament_file.laptops import opened
from tournaments.identity.payments import Payment, account, from_json
from tournaments.selectors.entrants import entries

pytestmark = pytest.mark.django_db
SECOND = FORMATS[1]


def test_the_upgrade_keeps_each_sum_and_tells_a_payment_with_no_fee_from_a_typed_zero(tmp_path):
    with sqlite_file(unpack(SECOND, tmp_path / "stored"), as_default=True) as database:
        executor = MigrationExecutor(database)
        then = executor.loader.project_state(("tournaments", "0014_times_of_the_finals")).apps
        tournament = then.get_model("tournaments", "Tournament").objects.filter(entrants__number=4).first()
        tournament.fee = 12
        tournament.save()
        tournament.categories.update(fee=None)
        entrants = list(tournament.entrants.order_by("number")[:4])
        for entrant, paid in zip(entrants, (0, 0, 5, None), strict=True):
            tournament.entrants.filter(pk=entrant.pk).update(paid=paid, fee=None)
            tournament.log.create(
                festival=tournament.festival, code="entry.paid", values={"entrant": entrant.pk}
            )
        typed = {"players": [entrants[1].members.first().person_id], "changes": {"paid": ["", ""]}}
        tournament.log.create(festival=tournament.festival, code="entry.edited", values=typed)
        said = {"players": [{"name": "Paul Roy"}], "team_name": "", "note": "", "fee": None}
        waiting = [
            tournament.applications.create(
                status="waiting", details=said | {"has_paid": has_paid, "paid": paid}
            )
            for has_paid, paid in ((True, None), (True, "7.5"), (False, None))
        ]
        now = executor.migrate(executor.loader.graph.leaf_nodes()).apps
        rows = now.get_model("tournaments", "Entrant").objects.in_bulk()
        ledgers = [from_json(rows[one.pk].payments) for one in entrants]
        rows = now.get_model("tournaments", "Application").objects.in_bulk()
        ledgers += [entries.applicant(rows[one.pk]).ledger for one in waiting]
    # At a fee of 20, to show that a later price rewrites nothing.
    assert [account(Decimal(20), one).paid for one in ledgers] == [12, 0, 5, 0, 12, 7.5, 0]


def test_a_file_of_version_1_keeps_its_sums():
    document = json.loads((SECOND / "circuit/open.jarnac").read_bytes())
    assert document["version"] == 1
    document["entrants"][0] |= {"fee": "15.00", "paid": "7.50"}
    day = opened(json.dumps(document).encode())
    assert day.fresh.entrants.first().ledger == (Payment(Decimal("7.5"), fee=Decimal(15)),)
