"""Who may open a desk page. Services check the role again on every write."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache

from tournaments.errors import Refusal
from tournaments.models import Festival, Role, Tournament
from tournaments.selectors.access import role_in
from tournaments.services.writing import Actor

View = Callable[..., HttpResponseBase]
Made = TypeVar("Made")


class DeskRequest(HttpRequest):
    """What the guards below add to a request."""

    user: User
    actor: Actor
    is_organiser: bool
    is_referee: bool


def _guard(role: Role, find: Callable[[str], Tournament | Festival]) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: DeskRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
            subject = find(slug)
            festival_id = subject.festival_id if isinstance(subject, Tournament) else subject.pk
            held = role_in(request.user, festival_id) or 0
            if held < role:
                raise PermissionDenied
            request.actor = Actor(request.user)
            request.is_organiser = held >= Role.ORGANISER
            request.is_referee = held >= Role.REFEREE
            return view(request, subject, **kwargs)

        return never_cache(login_required(guarded))

    return decorate


def tournament_desk(role: Role = Role.ORGANISER) -> Callable[[View], View]:
    """The view gets the tournament in place of its slug."""
    return _guard(
        role, lambda slug: get_object_or_404(Tournament.objects.select_related("festival"), slug=slug)
    )


def festival_desk(role: Role = Role.ORGANISER) -> Callable[[View], View]:
    """The view gets the festival in place of its slug."""
    return _guard(role, lambda slug: get_object_or_404(Festival, slug=slug))


def attempt(request: HttpRequest, write: Callable[[], object]) -> bool:
    """Make a write for a plain button, and tell any refusal on the next page."""
    try:
        write()
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return False
    return True


def written(form: BaseForm, write: Callable[[], Made]) -> Made | None:
    """Make a write for a form, and give what it made. A refusal lands on the form, beside what was typed."""
    if not form.is_valid():
        return None
    try:
        return write()
    except Refusal as refusal:
        form.add_error(refusal.field if refusal.field in form.fields else None, refusal.message)
        return None


def submit(form: BaseForm, write: Callable[[], object]) -> bool:
    """`written`, for a write that makes nothing."""
    written(form, write)
    return form.is_valid()
