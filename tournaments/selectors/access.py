from django.contrib.auth.models import AnonymousUser, User
from django.db.models import QuerySet

from tournaments.models import Festival, Role, Staff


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


def may_create_festivals(user: User) -> bool:
    return user.is_superuser or festivals_of(user, Role.ORGANISER).exists()
