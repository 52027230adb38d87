"""Volunteers, who join by scanning a code at the desk and never have a password."""

from itertools import count

from django.contrib.auth.models import User
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.errors import NotAllowed, Refusal, RefusalCode
from tournaments.models import Festival, Invitation, Volunteer
from tournaments.models.log_events import LogEvent
from tournaments.selectors.setup.access import volunteers_of
from tournaments.services.setup import staff
from tournaments.services.writing import Actor, changing_festival, locked
from tournaments.text import fold_name, tidy


def new_code(actor: Actor, festival: Festival, role: int) -> str:
    """Make a code for one volunteer, and return its path. Its query tells a dead link what to say."""
    secret = staff.invite(actor, festival, role, is_for_a_volunteer=True)
    return f"{reverse('join', args=[secret])}?volunteer"


def join(invitation: Invitation, name: str) -> User:
    """Use up a volunteer's code, and make the account under which the log will show them.

    A name that is taken elsewhere on the site gets a number. One that is on this staff is refused, since it
    may be the same person, and a code for a newcomer must not open their account.
    """
    with locked(invitation.festival_id):
        if not invitation.is_for_a_volunteer:
            raise NotAllowed
        name = tidy(User.normalize_username(name))
        if not any(map(str.isalpha, name)):
            raise Refusal(RefusalCode.INVALID, _("Give the name by which the desk knows you."), field="name")
        colleagues = invitation.festival.staff.values_list("user__username", flat=True)
        if fold_name(name) in map(fold_name, colleagues):
            message = _(
                "%(name)s is already on the staff. If that is you, ask the desk for your code to sign in "
                "again. If not, add your surname."
            )
            raise Refusal(RefusalCode.INVALID, message % {"name": name}, field="name")
        user = User.objects.create_user(_unused(name))
        staff.accept_invitation(user, invitation)
        Volunteer.objects.create(user=user)
        return user


def let_back_in(actor: Actor, festival: Festival, user_id: int) -> User:
    """Log that one of the festival's volunteers is given a way back in, and return their account."""
    with changing_festival(actor, festival.pk) as change:
        if not (post := volunteers_of(festival).filter(user__pk=user_id).first()):
            raise Refusal(RefusalCode.NOT_FOUND, _("This volunteer is no longer on the staff."))
        change.log(LogEvent.STAFF_LET_BACK_IN, name=post.user.username)
        return post.user


def _unused(name: str) -> str:
    taken = {one.casefold() for one in User.objects.values_list("username", flat=True)}
    return next(one for n in count(1) if (one := name if n == 1 else f"{name} {n}").casefold() not in taken)
