"""Who makes a write, and what they may do."""

from dataclasses import dataclass, field

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from tournaments.errors import NotAllowed
from tournaments.models import Festival, Person, Role, Tournament
from tournaments.selectors.people.known import people_of
from tournaments.selectors.people.suggestions import Suggestions
from tournaments.selectors.setup.access import festivals_of, may_create_festivals, role_in
from tournaments.services.consequences.asking import Guard, Lookout, Press


@dataclass(frozen=True)
class Actor:
    """Who writes: a user, with the roles that they hold, or a part of the program, with `own_role`.

    `via` names the way in, for the log. `only_festival` confines the actor to one festival.
    """

    user: User | None
    via: str = "site"
    only_festival: int | None = None
    own_role: Role | None = field(default=None, kw_only=True)
    press: Press | None = field(default=None, kw_only=True, compare=False)
    guard: Guard | None = field(default=None, kw_only=True, compare=False)
    # Gathers what the writes decided by themselves, for whoever can show it.
    remarks: list[str] | None = field(default=None, kw_only=True, compare=False)

    @property
    def lookout(self) -> Lookout | None:
        return self.press or self.guard

    def role(self, festival_id: int) -> Role | None:
        if self.only_festival not in (None, festival_id):
            return None
        return role_in(self.user, festival_id) if self.user else self.own_role

    def require(self, role: Role, festival_id: int) -> None:
        if (self.role(festival_id) or 0) < role:
            raise NotAllowed

    def people_known_to(self, festival: Festival) -> QuerySet[Person]:
        """The people of this festival, and of the others of its organisation that the actor organises."""
        festivals = festivals_of(self.user, Role.ORGANISER) if self.user else Festival.objects.all()
        if self.only_festival:
            festivals = festivals.filter(pk=self.only_festival)
        others = festivals.filter(organisation=festival.organisation_id).values("pk")
        return people_of(Festival.objects.filter(Q(pk=festival.pk) | Q(pk__in=others)))

    def sees_private_details(self, festival_id: int) -> bool:
        return self.role(festival_id) == Role.ORGANISER

    def suggestions_for(self, tournament: Tournament) -> Suggestions:
        shows_private = self.sees_private_details(tournament.festival_id)
        return Suggestions(self.people_known_to(tournament.festival), tournament, shows_private=shows_private)

    @property
    def may_create_festivals(self) -> bool:
        if self.only_festival:
            return False
        return may_create_festivals(self.user) if self.user else self.own_role == Role.ORGANISER


COMMAND = Actor(None, "command", own_role=Role.ORGANISER)
JOB = Actor(None, "job", own_role=Role.REFEREE)
# These have no role: only the services that take what a table or an applicant sends let them in.
TABLE = Actor(None, "table")
APPLICANT = Actor(None, "sign-up")
