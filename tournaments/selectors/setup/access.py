"""Which festivals a user may work in, and in what role."""

from django.contrib.auth.models import AnonymousUser, User
from django.db.models import Q, QuerySet

from tournaments.models import Festival, LogEntry, Role, Staff, Volunteer
from tournaments.models.log_events import LogEvent


def role_in(user: User | AnonymousUser, festival_id: int) -> Role | None:
    """The user's role in a festival, if any. The site's owner is an organiser of every festival."""
    if not isinstance(user, User) or not user.is_active:
        return None
    if user.is_superuser:
        return Role.ORGANISER
    role = Staff.objects.filter(user=user, festival_id=festival_id).values_list("role", flat=True).first()
    return Role(role) if role else None


def festivals_of(user: User, role: Role = Role.SCOREKEEPER) -> QuerySet[Festival]:
    if user.is_superuser:
        return Festival.objects.all()
    return Festival.objects.filter(staff__user=user, staff__role__gte=role)


def festivals_lost_by(user: User | None) -> set[int]:
    """Find the ids of the festivals that the user once organised, by their logs, and no longer does."""
    if not user or user.is_superuser:
        return set()
    about_them = Q(code__in=(LogEvent.STAFF_GIVEN_ROLE, LogEvent.STAFF_DISMISSED), values__name=user.username)
    as_organiser = Q(values__role=Role.ORGANISER.value) | Q(values__former_role=Role.ORGANISER.value)
    signs = LogEntry.objects.filter(
        (about_them & as_organiser) | Q(code=LogEvent.TOURNAMENT_CREATED, user=user)
    )
    lost = signs.exclude(festival__in=festivals_of(user, Role.ORGANISER))
    return set(lost.values_list("festival", flat=True))


def may_create_festivals(user: User) -> bool:
    return user.is_superuser or festivals_of(user, Role.ORGANISER).exists()


def is_volunteer(user: User | AnonymousUser) -> bool:
    return isinstance(user, User) and Volunteer.objects.filter(user=user).exists()


def volunteers_of(festival: Festival) -> QuerySet[Staff]:
    posts = festival.staff.filter(user__volunteer__isnull=False)
    return posts.select_related("user").order_by("user__username")
