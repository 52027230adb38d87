import secrets

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments import limits


def new_revision() -> str:
    """Make a random revision. A counter would repeat itself after a restore, and revive stale pages."""
    return secrets.token_hex(12)


def new_uid() -> str:
    """Make an id that stays the same on every laptop, unlike a row's primary key."""
    return secrets.token_hex(16)


class Organisation(models.Model):
    """A group of festivals that share their people, such as a club's. No page shows it."""


class Currency(models.TextChoices):
    EUR = "EUR", _("Euro")
    CHF = "CHF", _("Swiss franc")
    CAD = "CAD", _("Canadian dollar")
    USD = "USD", _("US dollar")
    GBP = "GBP", _("Pound sterling")
    XOF = "XOF", _("CFA franc (West Africa)")
    XAF = "XAF", _("CFA franc (Central Africa)")
    MAD = "MAD", _("Moroccan dirham")
    TND = "TND", _("Tunisian dinar")
    DZD = "DZD", _("Algerian dinar")


class Festival(models.Model):
    organisation = models.ForeignKey(Organisation, models.CASCADE, related_name="festivals")
    slug = models.SlugField(max_length=60, unique=True)
    name = models.CharField(_("Name"), max_length=limits.NAME)
    # False while it only goes by the name of its one tournament.
    has_own_name = models.BooleanField(default=False)
    listed = models.BooleanField(_("Listed on the home page"), default=True)
    is_rehearsal = models.BooleanField(default=False)
    # One for all its tournaments, so that what someone owes can be added up.
    currency = models.CharField(_("Currency"), max_length=3, choices=Currency, default="EUR")
    rehearsal_of = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="rehearsals"
    )
    revision = models.CharField(max_length=24, default=new_revision)

    def __str__(self) -> str:
        return self.name


class Announcement(models.Model):
    """A message to the hall, for one tournament or, with no `tournament`, for the whole festival."""

    festival = models.ForeignKey(Festival, models.CASCADE, related_name="announcements")
    tournament = models.ForeignKey("Tournament", models.CASCADE, null=True, blank=True, related_name="+")
    text = models.CharField(_("Announcement"), max_length=limits.TEXT)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]


class LogEntry(models.Model):
    """One line of a festival's log, which is only ever added to.

    It holds a `LogEvent`'s code with ids and values. The sentence is made later, in the reader's language.
    """

    festival = models.ForeignKey(Festival, models.CASCADE, related_name="log")
    tournament = models.ForeignKey("Tournament", models.SET_NULL, null=True, related_name="log")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    # In place of the user, for an entry that came in a tournament's file.
    author_name = models.CharField(max_length=150, blank=True)
    # True once a file that lacks this entry has replaced the tournament, so the entry no longer holds.
    is_overwritten = models.BooleanField(default=False)
    via = models.CharField(max_length=10)
    code = models.CharField(max_length=40)
    values = models.JSONField(default=dict)
    reason = models.CharField(max_length=limits.TEXT, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]


class SentForm(models.Model):
    """The digest of a form that made a write, kept for a day so that a second click makes no second one."""

    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)


class Job(models.Model):
    """A piece of long work. This row, and not the broker's message, is the record that the work is owed."""

    RECHECK = "recheck"
    PHOTOS = "photos"

    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    tournament = models.ForeignKey("Tournament", models.CASCADE, related_name="jobs")
    kind = models.CharField(max_length=30)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING, db_index=True)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    attempts = models.PositiveIntegerField(default=0)
    outcome = models.JSONField(default=dict)
    created_at = models.DateTimeField(auto_now_add=True)
    heartbeat_at = models.DateTimeField(null=True)
