"""Who may sign in and work on a festival. Links and tokens store only their secret's digest."""

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.models.festival import Festival


class Role(models.IntegerChoices):
    """What a member of staff may do. Each role includes the lower ones, and the gaps leave room for more."""

    SCOREKEEPER = 10, _("Scorekeeper")
    REFEREE = 20, _("Referee")
    ORGANISER = 30, _("Organiser")


class Staff(models.Model):
    festival = models.ForeignKey(Festival, models.CASCADE, related_name="staff")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="posts")
    role = models.PositiveSmallIntegerField(_("Role"), choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["festival", "user"], name="one_role_per_festival")]


class Invitation(models.Model):
    festival = models.ForeignKey(Festival, models.CASCADE, related_name="invitations")
    role = models.PositiveSmallIntegerField(_("Role"), choices=Role)
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    # A code shown at the desk. It lasts minutes, and makes an account with no password.
    is_for_a_volunteer = models.BooleanField(default=False)


class Volunteer(models.Model):
    """Marks an account made by a volunteer's code. It has no password, and serves one festival only."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="volunteer")


class SignInLink(models.Model):
    """A link that signs its user in, once. A link with no user creates the owner's account."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()


class ApiToken(models.Model):
    """A token with which a script acts as the token's user, in one festival only."""

    festival = models.ForeignKey(Festival, models.CASCADE, related_name="tokens")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(_("Name"), max_length=limits.NAME)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
