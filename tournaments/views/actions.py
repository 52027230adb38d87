"""What every action shares. An action is a view that takes a POST and does one thing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from typing import Any

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.urls import NoReverseMatch, reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from tournaments.errors import Refusal, RefusalCode
from tournaments.views.guards import View

Action = Callable[..., HttpResponseBase | None]


def action(page: str) -> Callable[[Action], View]:
    """Make a view an action of the route named `page`.

    Unless the view returns a response, the browser goes back to that page, or to the posted `next`, where
    any refusal is shown. A GET, as after signing in again, writes nothing and goes there too.
    """

    def decorate(view: Action) -> View:
        @wraps(view)
        def acting(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            # A page drawn again with its errors is still that page, for the tabs.
            request.page_path = _page_path(request, page)  # type: ignore[attr-defined]
            try:
                if request.method == "POST" and (response := view(request, *args, **kwargs)):
                    return response
            except Refusal as refusal:
                messages.error(request, refusal.message)
            return redirect(_way_back(request, page))

        acting.is_action = True  # type: ignore[attr-defined]
        return acting

    return decorate


def read_input(form_class: type[BaseForm], request: HttpRequest) -> dict[str, Any]:
    """Clean the input of a button or a short form, or refuse it. The page is not drawn again with it."""
    form = form_class(request.POST)
    if not form.is_valid():
        raise Refusal(RefusalCode.INVALID, _("Nothing was changed: a choice or a number is missing."))
    return form.cleaned_data


@contextmanager
def refusal_shown_on(form: BaseForm) -> Iterator[None]:
    """Catch a refusal and add it to the form's errors, so that it shows beside what was typed."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(refusal.field if refusal.field in form.fields else None, refusal.message)


def say_saved(request: HttpRequest) -> None:
    messages.success(request, _("Saved."))


def _way_back(request: HttpRequest, page: str) -> str:
    origin = request.POST.get("next", "")
    if origin.startswith("/") and url_has_allowed_host_and_scheme(origin, None):
        return origin
    query = request.GET.urlencode()
    return _page_path(request, page) + (f"?{query}" if query else "")


def _page_path(request: HttpRequest, page: str) -> str:
    # A page's address takes the first few of its actions' arguments.
    arguments = list(request.resolver_match.kwargs.values()) if request.resolver_match else []
    for count in range(len(arguments), 0, -1):
        with suppress(NoReverseMatch):
            return reverse(page, args=arguments[:count])
    return reverse(page)
