from collections.abc import Iterable

from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.identity.payments import Ledger, from_json, holds_money
from tournaments.models.festival import new_uid
from tournaments.models.people import Person
from tournaments.models.tournament import Tournament, amount_field, between


class Entrant(models.Model):
    """One player, or a team, in one tournament."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    number = models.PositiveIntegerField()
    team_name = models.CharField(_("Team name"), max_length=limits.NAME, blank=True)
    checked_in = models.BooleanField(default=False)
    withdrawn = models.BooleanField(default=False)
    # Later than 1 for someone who joined or came back late, and is owed no game in the rounds before.
    first_round = models.PositiveSmallIntegerField(default=1)
    fixed_table = models.PositiveSmallIntegerField(
        _("Fixed table"), null=True, blank=True, validators=between(1, limits.TABLE)
    )
    # For the staff alone: `RosterEntrant` leaves these out.
    fee = amount_field(_("Fee, if not the usual one"))
    # A `Ledger` as JSON, as in an application's details. `services/entrants/fees.py` writes it.
    payments = models.JSONField(default=list, blank=True)
    note = models.CharField(_("Private note"), max_length=limits.TEXT, blank=True)
    # A later list may correct what a list gave, and not what was recorded at the desk.
    is_note_from_a_list = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_entrant_per_number")
        ]

    @property
    def ledger(self) -> Ledger:
        return from_json(self.payments)

    @property
    def holds_money(self) -> bool:
        return holds_money(self.ledger)


class Member(models.Model):
    """A person in an entrant, as they were in that tournament, and for the rounds that they played for it."""

    class RatingSource(models.TextChoices):
        """Where the rating came from. `selectors/entrants/seeding.py` uses it to choose a seed."""

        TYPED = "typed"
        # From the person's last entry, where it had been typed.
        RECALLED = "recalled"
        SEASON = "season"
        # By the organiser's choice, from a season that does not seed this tournament by itself.
        TAKEN = "taken"

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="members")
    person = models.ForeignKey(Person, models.CASCADE, related_name="memberships")
    # Lets a tournament's file, or a phone, find its people again, whatever was merged, parted or renamed.
    # An entry that moves keeps it. One that is given to someone else gets a new one.
    uid = models.CharField(max_length=32, default=new_uid, db_index=True)
    # The position in the team, from 0. A substitute takes the place of the player who leaves.
    place = models.PositiveSmallIntegerField(default=0)
    first_round = models.PositiveSmallIntegerField(default=1)
    last_round = models.PositiveSmallIntegerField(null=True, blank=True)
    club = models.CharField(_("Club"), max_length=limits.NAME, blank=True)
    category = models.CharField(_("Category"), max_length=limits.NAME, blank=True)
    # True if nobody typed the category: it follows the birth year, or a partner's category.
    is_category_derived = models.BooleanField(default=False)
    rating = models.PositiveSmallIntegerField(
        _("Rating"), null=True, blank=True, validators=between(0, limits.RATING)
    )
    rating_source = models.CharField(max_length=10, choices=RatingSource, default=RatingSource.TYPED)
    # Who this was before two people were merged.
    merged_from = models.ForeignKey(Person, models.SET_NULL, null=True, blank=True, related_name="+")
    # By field, what the person had and what this entry said, where the two differed. Parting puts it back.
    differences = models.JSONField(default=dict, blank=True)
    # Whether the person has been renamed since. Parting then leaves this entry with the former name.
    predates_a_renaming = models.BooleanField(default=False)
    # By field, digests of what a tournament's files said of this person. "uid" has the former uids,
    # and "spellings" the ids of the spellings that were taken for this member once it was entered.
    filed = models.JSONField(default=dict, blank=True)

    class Meta:
        ordering = ["place", "first_round"]
        constraints = [
            models.UniqueConstraint(fields=["entrant", "place", "first_round"], name="one_member_per_place")
        ]

    @property
    def spellings(self) -> set[int]:
        """The ids of the merged doubles that were taken for this member."""
        return set(filter(None, (self.merged_from_id, *self.filed.get("spellings", ()))))

    def add_spellings(self, ids: Iterable[int]) -> None:
        if new := set(ids) - self.spellings:
            self.filed["spellings"] = sorted({*self.filed.get("spellings", ()), *new})

    @property
    def has_own_rating(self) -> bool:
        """Whether the organiser gave the rating, so that nothing may replace it unasked."""
        return self.rating is not None and self.rating_source in (
            self.RatingSource.TYPED,
            self.RatingSource.TAKEN,
        )


class Application(models.Model):
    """A sign-up, or a place on the waiting list, of someone not yet entered. No public page lists it."""

    class Status(models.TextChoices):
        PENDING = "pending"
        WAITING = "waiting"
        ENTERED = "entered"
        CANCELLED = "cancelled"
        DECLINED = "declined"
        REPLACED = "replaced"

    OPEN = Status.PENDING, Status.WAITING

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="applications")
    status = models.CharField(max_length=10, choices=Status)
    # A `NewEntrant` as JSON, erased once the application is settled.
    details = models.JSONField(default=dict)
    # The digest of the private link's secret, for someone who signed up.
    digest = models.CharField(max_length=64, unique=True, null=True)  # noqa: DJ001
    entrant = models.ForeignKey(Entrant, models.SET_NULL, null=True, related_name="+")
    # The first player, once it is settled.
    person = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="+")
    # The ids of all its players, once it is settled. The link finds them again if they are all brought back.
    former_players = models.JSONField(default=list, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]


class SitOut(models.Model):
    """A round that an entrant will not play, arranged before it is paired."""

    class Kind(models.TextChoices):
        EXCUSED = "absent", _("Excused")
        BYE = "bye", _("Bye")

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="sit_outs")
    round_number = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=10, choices=Kind)

    class Meta:
        ordering = ["round_number"]
        constraints = [models.UniqueConstraint(fields=["entrant", "round_number"], name="one_sit_out")]


class AvoidedPair(models.Model):
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    other = models.ForeignKey(Entrant, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entrant", "other"], name="avoided_once")]
