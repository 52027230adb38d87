"""Who may open a desk page, or post to an action. Services check the role again on every write."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments.models import Festival, Role, Tournament
from tournaments.selectors.setup.access import role_in
from tournaments.services.writing import Actor

View = Callable[..., HttpResponseBase]


class DeskRequest(HttpRequest):
    """A request with what the guards below add to it. Only a festival's or tournament's guard sets roles."""

    user: User
    actor: Actor
    is_organiser: bool
    is_referee: bool
    page_path: str


def signed_in(view: View) -> View:
    """Let in anyone who has an account."""
    return _with_actor(_page_or_action(view))


def owner_only(view: View) -> View:
    """Let in the site's owner alone."""
    view = _page_or_action(view)

    @wraps(view)
    def guarded(request: DeskRequest, **kwargs: Any) -> HttpResponseBase:
        if not request.user.is_superuser:
            raise PermissionDenied
        return view(request, **kwargs)

    return _with_actor(guarded)


def tournament_desk(role: Role = Role.ORGANISER) -> Callable[[View], View]:
    """Let in the staff from `role` up, and give the view the tournament in place of its slug."""
    return staff_only(role, Tournament.objects.select_related("festival"))


def festival_desk(role: Role = Role.ORGANISER) -> Callable[[View], View]:
    """Let in the staff from `role` up, and give the view the festival in place of its slug."""
    return staff_only(role, Festival.objects.all())


def staff_only(role: Role, subjects: QuerySet[Any]) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        view = _page_or_action(view)

        @wraps(view)
        def guarded(request: DeskRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
            subject = get_object_or_404(subjects, slug=slug)
            festival_id = subject.pk if isinstance(subject, Festival) else subject.festival_id
            held = role_in(request.user, festival_id) or 0
            if held < role:
                raise PermissionDenied
            request.is_organiser = held >= Role.ORGANISER
            request.is_referee = held >= Role.REFEREE
            return view(request, subject, **kwargs)

        return _with_actor(guarded)

    return decorate


def _page_or_action(view: View) -> View:
    """Have a page answer a POST with 405. Only an action takes one."""
    return view if hasattr(view, "is_action") else require_safe(view)


def _with_actor(view: View) -> View:
    @wraps(view)
    def guarded(request: DeskRequest, **kwargs: Any) -> HttpResponseBase:
        request.actor = Actor(request.user)
        return view(request, **kwargs)

    return never_cache(login_required(guarded))
