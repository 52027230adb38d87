"""Who may write, whichever way the write comes in."""

from contextlib import nullcontext
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.utils import timezone

from tests.day import WITH_A_VERB, Day, refused
from tournaments.models import Invitation, Role, Staff
from tournaments.selectors.setup.access import festivals_of
from tournaments.services.entrants import attendance
from tournaments.services.hall import clock, notices
from tournaments.services.results import recording, rulings, submissions
from tournaments.services.results.claims import Claim
from tournaments.services.setup import staff, tournaments, word_lists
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
    left = staff.find_invitation(secret).expires_at - timezone.now()
    assert timedelta(days=13, hours=23) < left <= timedelta(days=14)
    assert staff.find_invitation("another secret") is None
    Invitation.objects.update(expires_at=timezone.now())
    assert staff.find_invitation(secret) is None


@pytest.mark.parametrize(
    ("held", "after"), [(Role.SCOREKEEPER, Role.REFEREE), (Role.ORGANISER, Role.ORGANISER)]
)
def test_an_invitation_works_once_and_never_lowers_a_role(held, after):
    day, user = Day(), User.objects.create_user("paul")
    post = Staff.objects.create(festival=day.tournament.festival, user=user, role=held)
    invitation = staff.find_invitation(staff.invite(day.actor, post.festival, Role.REFEREE))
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


def member_of_staff(day, role):
    user = User.objects.create_user(f"{day.tournament.slug}-{role}")
    day.tournament.festival.staff.create(user=user, role=role)
    return Actor(user)


@pytest.mark.parametrize("role", Role)
def test_staff_see_their_own_festivals_and_only_organisers_create_one(role):
    day = Day()
    member_of_staff(Day(slug="other"), Role.ORGANISER)
    actor = member_of_staff(day, role)
    assert list(festivals_of(actor.user)) == [day.tournament.festival]
    assert actor.may_create_festivals is (role == Role.ORGANISER)


@pytest.mark.parametrize("role", Role)
def test_each_service_asks_for_its_own_role(role):
    day = Day(2)
    day.type_sheet(game := day.open_round()[0], WITH_A_VERB)
    day.actor = member_of_staff(day, role)
    for least, service, *arguments in (
        (Role.SCOREKEEPER, attendance.check_in, [1]),
        (Role.SCOREKEEPER, clock.start_clock),
        (Role.SCOREKEEPER, submissions.confirm_clean),
        (Role.SCOREKEEPER, recording.fix_starter, game.id),
        (Role.REFEREE, notices.announce, "Lunch"),
        (Role.REFEREE, notices.take_down, 0),
        (Role.REFEREE, rulings.accept_everywhere, ["jouera"]),
        (Role.REFEREE, word_lists.accept_words, ["zorg"]),
        (Role.ORGANISER, attendance.set_withdrawn, 1),
        (Role.ORGANISER, word_lists.remove_list),
    ):
        with nullcontext() if role >= least else refused("not-allowed"):
            day.do(service, *arguments)


def test_a_token_is_revoked_by_its_holder_or_an_organiser():
    day = Day()
    festival = day.tournament.festival
    scorekeeper, referee, organiser = (member_of_staff(day, role) for role in Role)
    for revoker in (scorekeeper, organiser):
        staff.create_token(scorekeeper, festival, "Script")
        with refused("not-allowed"):
            staff.revoke_token(referee, festival, festival.tokens.get().pk)
        staff.revoke_token(revoker, festival, festival.tokens.get().pk)
        assert not festival.tokens.exists()
