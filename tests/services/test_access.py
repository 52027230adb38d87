"""Who may write, whichever way the write comes in."""

from contextlib import nullcontext
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.utils import timezone

from tests.day import Day, refused
from tournaments.models import Invitation, Role, Staff
from tournaments.services import staff
from tournaments.services.results import submissions
from tournaments.services.results.claims import Claim
from tournaments.services.setup import tournaments
from tournaments.services.writing import TABLE, Actor

pytestmark = pytest.mark.django_db


def test_a_token_writes_in_its_own_festival_only(client):
    owner, ours, theirs = Actor(User.objects.create_superuser("owner")), Day(), Day(slug="other")
    headers = {"Authorization": f"Bearer {staff.create_token(owner, ours.tournament.festival, 'Script')}"}
    for day, status, name in ((ours, 200, "Renamed"), (theirs, 403, "Other")):
        path = f"/api/v1/tournaments/{day.tournament.slug}/"
        reply = client.patch(path, {"name": "Renamed"}, content_type="application/json", headers=headers)
        assert (reply.status_code, day.fresh.name) == (status, name)


def test_a_token_creates_no_festival():
    confined = Actor(User.objects.create_superuser("owner"), only_festival=Day().tournament.festival_id)
    with refused("not-allowed"):
        tournaments.create_tournament(confined, name="Elsewhere")


def test_an_invitation_lasts_two_weeks():
    day = Day()
    secret = staff.invite(day.actor, day.tournament.festival, Role.REFEREE)
    left = staff.open_invitation(secret).expires_at - timezone.now()
    assert timedelta(days=13, hours=23) < left <= timedelta(days=14)
    Invitation.objects.update(expires_at=timezone.now())
    assert staff.open_invitation(secret) is None


@pytest.mark.parametrize(
    ("held", "after"), [(Role.SCOREKEEPER, Role.REFEREE), (Role.ORGANISER, Role.ORGANISER)]
)
def test_an_invitation_works_once_and_never_lowers_a_role(held, after):
    day, user = Day(), User.objects.create_user("paul")
    post = Staff.objects.create(festival=day.tournament.festival, user=user, role=held)
    invitation = staff.open_invitation(staff.invite(day.actor, post.festival, Role.REFEREE))
    staff.accept_invitation(user, invitation)
    assert Staff.objects.get().role == after
    with refused("used"):
        staff.accept_invitation(user, invitation)


@pytest.mark.parametrize("actor", [Actor(None), Actor(None, "sign-up"), TABLE], ids=lambda actor: actor.via)
def test_a_writer_with_no_user_has_no_role(actor):
    day = Day(2)
    (game,) = day.open_round()
    day.actor = actor
    for write in (
        lambda: day.enter("Intruder"),
        lambda: day.score(game, 300, 250),
        lambda: day.do(submissions.confirm_result, game.id),
        lambda: tournaments.create_tournament(actor, name="New"),
    ):
        with refused("not-allowed"):
            write()
    with nullcontext() if actor is TABLE else refused("not-allowed"):
        day.do(submissions.send_result, game.id, Claim.totals(300, 250))
    assert day.tables()[0].status == ("submitted" if actor is TABLE else None)
