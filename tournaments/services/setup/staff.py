"""Who may work on a festival: roles, invitations and API tokens. Only a secret's digest is stored."""

import hashlib
import secrets
from datetime import timedelta

from django.contrib.auth.models import User
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.errors import Conflict, NotAllowed, Refusal, RefusalCode
from tournaments.models import ApiToken, Festival, Invitation, Role, Staff
from tournaments.models.log_events import LogEvent
from tournaments.selectors.setup.access import is_volunteer
from tournaments.services.consequences.foretold import Consequence
from tournaments.services.people.separating import joint_festivals, separate_festivals_of
from tournaments.services.validation import require_valid_fields
from tournaments.services.writing import Actor, Change, changing_festival
from tournaments.text import tidy
from tournaments.wording import labels

INVITATION_LIFE = timedelta(days=14)
# A volunteer's code is on a screen that anyone in the hall may see.
CODE_LIFE = timedelta(minutes=10)
STAYS_ELSEWHERE = "answer_stays_elsewhere"


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def invite(actor: Actor, festival: Festival, role: int, *, is_for_a_volunteer: bool = False) -> str:
    """Make an invitation that works once, and return its link's secret."""
    with changing_festival(actor, festival.pk) as change:
        if is_for_a_volunteer:
            _require_a_volunteers_role(role)
        secret = secrets.token_urlsafe(24)
        festival.invitations.create(
            role=Role(role),
            digest=digest(secret),
            expires_at=timezone.now() + invitation_life(is_for_a_volunteer),
            made_by=actor.user,
            is_for_a_volunteer=is_for_a_volunteer,
        )
        change.log(LogEvent.STAFF_CODE_SHOWN if is_for_a_volunteer else LogEvent.STAFF_INVITED, role=role)
        return secret


def invitation_life(is_for_a_volunteer: bool) -> timedelta:
    return CODE_LIFE if is_for_a_volunteer else INVITATION_LIFE


def _require_a_volunteers_role(role: int) -> None:
    if role >= Role.ORGANISER:
        message = _("A volunteer cannot be an organiser. Invite them to create an account with a password.")
        raise Refusal(RefusalCode.INVALID, message, field="role")


def cancel_invitation(actor: Actor, festival: Festival, invitation_id: int) -> None:
    with changing_festival(actor, festival.pk) as change:
        if festival.invitations.filter(pk=invitation_id).delete()[0]:
            change.log(LogEvent.STAFF_UNINVITED)


def find_invitation(secret: str) -> Invitation | None:
    return Invitation.objects.filter(digest=digest(secret), expires_at__gt=timezone.now()).first()


def may_accept(user: User, invitation: Invitation) -> bool:
    """Whether an account can take up an invitation. A volunteer's can only take a code of its own festival.

    That festival's organisers can let anyone into the account, so it must never hold a role elsewhere.
    """
    if not is_volunteer(user):
        return True
    posts = set(user.posts.values_list("festival", flat=True))
    return invitation.is_for_a_volunteer and posts == {invitation.festival_id}


def accept_invitation(user: User, invitation: Invitation) -> None:
    """Use up an invitation, and give the user its role unless theirs is higher."""
    with changing_festival(Actor(user), invitation.festival_id, role=None) as change:
        if not may_accept(user, invitation):
            raise NotAllowed
        if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
            raise Refusal(RefusalCode.USED, _("This invitation has already been used."))
        post = Staff.objects.get_or_create(festival=invitation.festival, user=user, defaults={"role": 0})[0]
        post.role = max(post.role, invitation.role)
        post.save()
        change.log(LogEvent.STAFF_GIVEN_ROLE, name=user.username, role=post.role)


def set_role(
    actor: Actor, festival: Festival, user_id: int, role: int | None, seen: int | None = None
) -> None:
    """Change a user's role in a festival. A `role` of None dismisses them, and revokes their tokens.

    `seen` is the role that the page showed, so that another desk's change is not overwritten. Someone who
    stops being an organiser keeps their own festivals, which no longer share this one's people. The desk is
    asked about the festivals that they run with the club.
    """
    with changing_festival(actor, festival.pk) as change:
        if not (post := festival.staff.filter(user__pk=user_id).first()):
            return
        if actor.user == post.user and not post.user.is_superuser:
            raise Refusal(RefusalCode.OWN_ROLE, _("Ask another organiser to change your own role."))
        if seen and post.role not in (seen, role):
            message = _("Someone else has just given %(name)s the role “%(role)s”. Nothing was saved.")
            raise Conflict(message % {"name": post.user.username, "role": post.get_role_display()})
        if _give_role(change, post, role):
            _stop_sharing_people(change, festival, post.user, role)


def _give_role(change: Change, post: Staff, role: int | None) -> bool:
    """Change or end a post, and tell whether its holder thereby stops being an organiser."""
    festival = post.festival
    former_role = post.role
    if stops_organising := (role or 0) < former_role == Role.ORGANISER:
        # Format 1 did not note who made an invitation.
        festival.invitations.filter(Q(made_by=post.user) | Q(made_by=None)).delete()
        for rows in (Staff.objects, ApiToken.objects):
            rows.filter(festival__rehearsal_of=festival, user=post.user).delete()
        Invitation.objects.filter(festival__rehearsal_of=festival, made_by=post.user).delete()
    if role:
        if is_volunteer(post.user):
            _require_a_volunteers_role(role)
        post.role = Role(role)
        post.save()
        change.log(LogEvent.STAFF_GIVEN_ROLE, name=post.user.username, role=role, former_role=former_role)
    else:
        post.delete()
        festival.tokens.filter(user=post.user).delete()
        if is_volunteer(post.user):
            post.user.is_active = False
            post.user.save(update_fields=["is_active"])
        change.log(LogEvent.STAFF_DISMISSED, name=post.user.username, former_role=former_role)
    return stops_organising


def _stop_sharing_people(change: Change, festival: Festival, user: User, role: int | None) -> None:
    """Stop a former organiser from seeing this festival's people through their other festivals.

    Unless the desk says otherwise, they get the same `role` in the festivals that the actor also organises.
    Their remaining festivals get people of their own.
    """
    actor, press = change.actor, change.actor.press
    if not press or change.was_answered(STAYS_ELSEWHERE):
        return separate_festivals_of(change, user)
    joint = Festival.objects.filter(pk__in=joint_festivals(user, festival)).order_by("pk")
    if ours := [one for one in joint if actor.role(one.pk) == Role.ORGANISER]:
        values = {"name": user.username, "festivals": labels.listed(ours)}
        sentence = _(
            "%(name)s will also stop organising %(festivals)s, where this festival’s people and their "
            "contacts can be seen."
        )
        button = _("Go on, but %(name)s stays an organiser there, and sees those contacts") % values
        facts = "removed", user.pk, [one.pk for one in ours]
        press.require_consent([Consequence(facts, sentence % values, (STAYS_ELSEWHERE, button))])
    # The user leaves every festival before any is separated, or each would take the others out of the club.
    for other in ours:
        with changing_festival(actor, other.pk) as leaving:
            _give_role(leaving, other.staff.get(user=user), role)
    for lost in (festival, *ours):
        with changing_festival(actor, lost.pk) as leaving:
            separate_festivals_of(
                leaving, user, joint=joint_festivals(user, Festival.objects.get(pk=lost.pk))
            )
    return None


def create_token(actor: Actor, festival: Festival, name: str) -> str:
    with changing_festival(actor, festival.pk, Role.SCOREKEEPER) as change:
        if not actor.user:
            raise NotAllowed
        secret = secrets.token_urlsafe(32)
        token = ApiToken(festival=festival, user=actor.user, name=tidy(name), digest=digest(secret))
        require_valid_fields(token)
        token.save()
        change.log(LogEvent.STAFF_TOKEN_MADE, name=token.name)
        return secret


def revoke_token(actor: Actor, festival: Festival, token_id: int) -> None:
    with changing_festival(actor, festival.pk, Role.SCOREKEEPER) as change:
        for token in festival.tokens.filter(pk=token_id):
            if token.user != actor.user:
                actor.require(Role.ORGANISER, festival.pk)
            token.delete()
            change.log(LogEvent.STAFF_TOKEN_REVOKED, name=token.name)
