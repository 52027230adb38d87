from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.models.festival import Festival
from tournaments.models.tournament import Tournament, between


class Player(models.Model):
    festival = models.ForeignKey(Festival, models.CASCADE, related_name="players")
    name = models.CharField(_("Name"), max_length=limits.NAME)
    club = models.CharField(_("Club"), max_length=limits.NAME, blank=True)
    category = models.CharField(_("Category"), max_length=limits.NAME, blank=True)
    rating = models.PositiveSmallIntegerField(
        _("Rating"), null=True, blank=True, validators=between(0, limits.RATING)
    )
    contact = models.CharField(_("Contact (never public)"), max_length=limits.TEXT, blank=True)

    def __str__(self) -> str:
        return self.name


class Entrant(models.Model):
    """One player, or a team, in one tournament."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    number = models.PositiveIntegerField()
    team_name = models.CharField(_("Team name"), max_length=limits.NAME, blank=True)
    players: "models.ManyToManyField[Player, Member]" = models.ManyToManyField(
        Player, through="Member", related_name="entrants"
    )
    checked_in = models.BooleanField(default=False)
    withdrawn = models.BooleanField(default=False)
    # Later than 1 for someone who joined or came back late, and is owed no game in the rounds before.
    first_round = models.PositiveSmallIntegerField(default=1)
    fixed_table = models.PositiveSmallIntegerField(
        _("Fixed table"), null=True, blank=True, validators=between(1, limits.TABLE)
    )

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_entrant_per_number")
        ]


class Member(models.Model):
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="members")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["entrant", "player"], name="once_in_a_team")]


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
