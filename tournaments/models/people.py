from collections.abc import Iterable
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.identity import Profile
from tournaments.identity.lookup import lookup_keys
from tournaments.identity.names import PersonName
from tournaments.models.festival import Festival, Organisation
from tournaments.models.tournament import between
from tournaments.text import fold_name, tidy

LOOKED_UP = {"name", "given_name", "surname", "licence", "email", "phone"}
LOOKUP_FIELDS = ("folded_name", "lookup_keys")


class PersonRows(models.QuerySet["Person"]):
    """A query set of people that keeps the `LOOKUP_FIELDS` true in bulk writes, which do not call `save`."""

    def bulk_create(self, objs: Iterable["Person"], *args: Any, **options: Any) -> list["Person"]:
        for person in (people := list(objs)):
            person.work_out_lookups()
        return super().bulk_create(people, *args, **options)

    def update(self, **values: Any) -> int:
        if LOOKED_UP.isdisjoint(values):
            return super().update(**values)
        changed = PersonRows(self.model, using=self.db).filter(pk__in=list(self.values_list("pk", flat=True)))
        count = super().update(**values)
        changed.renew_lookups()
        return count

    def renew_lookups(self) -> None:
        for person in (people := list(self)):
            person.work_out_lookups()
        PersonRows(self.model, using=self.db).bulk_update(people, LOOKUP_FIELDS, batch_size=200)


class Person(models.Model):
    """Someone who lasts across tournaments. Only the name is public: a page's club is the member's."""

    organisation = models.ForeignKey(Organisation, models.CASCADE, related_name="people")
    # The festivals in which they are or were entered. Only those festivals' organisers may see them.
    festivals = models.ManyToManyField(Festival, related_name="people")
    # The given name, then the surname. A name from format 1 stays as it was typed until it is edited.
    name = models.CharField(_("Name"), max_length=limits.NAME)
    given_name = models.CharField(_("Given name"), max_length=limits.NAME, blank=True)
    surname = models.CharField(_("Family name"), max_length=limits.NAME)
    club = models.CharField(_("Club"), max_length=limits.NAME, blank=True)
    birth_year = models.PositiveSmallIntegerField(
        _("Birth year"), null=True, blank=True, validators=between(*limits.BIRTH_YEARS)
    )
    licence = models.CharField(_("Licence"), max_length=limits.NAME, blank=True)
    email = models.CharField(_("E-mail"), max_length=limits.TEXT, blank=True)
    phone = models.CharField(_("Phone"), max_length=limits.TEXT, blank=True)
    is_anonymous = models.BooleanField(default=False)
    is_unlisted = models.BooleanField(_("Keep off the seasons’ public pages"), default=False)
    # A double stays, so that its spelling is recognised, the log still reads, and the two can be parted.
    merged_into = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="doubles")
    different_from = models.ManyToManyField("self")
    # The real person whom this row copies, in a rehearsal or in the festivals of an organiser who left.
    stand_in_for = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="stand_ins")
    # As `Member.differences`, for each list of ratings or removed entry that replaced a name or a detail.
    replacements = models.JSONField(default=list, blank=True)
    # Every write works these out from the `LOOKED_UP` fields.
    # While they are empty, as after an upgrade, every search reads the row.
    folded_name = models.TextField(blank=True, editable=False)
    lookup_keys = models.TextField(blank=True, editable=False)

    objects = PersonRows.as_manager()

    class Meta:
        db_table = "tournaments_player"

    def __str__(self) -> str:
        return f"{self.name} ({self.club})" if self.club else self.name

    def save(self, *, update_fields: Any = None, **options: Any) -> None:
        if update_fields is None or {*update_fields} & LOOKED_UP:
            self.work_out_lookups()
            update_fields = update_fields and [*update_fields, *LOOKUP_FIELDS]
        super().save(update_fields=update_fields, **options)

    def work_out_lookups(self) -> None:
        profile = Profile(self.parts, "", tidy(self.licence), None, tidy(self.email), tidy(self.phone))
        self.folded_name, self.lookup_keys = fold_name(self.name), " ".join(sorted(lookup_keys(profile)))

    @property
    def parts(self) -> PersonName:
        return PersonName(self.given_name, self.surname)

    def call(self, parts: PersonName) -> None:
        """Set the person's name from its parts, without saving."""
        self.name, (self.given_name, self.surname) = str(parts), parts


class Leftover(models.Model):
    """A text that may name someone who was anonymised, until an organiser decides. It holds no name."""

    person = models.ForeignKey(Person, models.CASCADE, related_name="leftovers")
    festival = models.ForeignKey(Festival, models.CASCADE, related_name="leftovers")
    # Where the text is: pairs of a key of `selectors/people/typed_texts.py` and a list of ids.
    # The key `SAME_TEXT` of `selectors/people/leftovers.py` has a short digest in place of an id.
    places = models.JSONField(default=list)
    # The words in doubt, as `scrubbing.mark_of` gives them.
    marks = models.JSONField(default=list)

    class Meta:
        ordering = ["id"]
