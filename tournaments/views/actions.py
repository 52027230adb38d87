"""What every action shares. An action is a view that takes a POST and does one thing."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import wraps
from typing import Any

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import NoReverseMatch, reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from tournaments.errors import Refusal, RefusalCode
from tournaments.models import Festival, Tournament
from tournaments.services.consequences.asking import AlreadyDone, NeedsConsent, Press
from tournaments.services.consequences.foretold import Consequence, agreement
from tournaments.views.advance import TICKET_FIELD, with_progress
from tournaments.views.desk.layout import render_desk
from tournaments.views.guards import DeskRequest, View

Action = Callable[..., HttpResponseBase | None]
REMARKS_SHOWN = 10


def action(page: str) -> Callable[[Action], View]:
    """Make a view an action of the route named `page`.

    Unless the view returns a response, the browser goes back to that page, or to the posted `next`, where
    any refusal is shown. A GET, as after signing in again, writes nothing and goes there too. A write
    that has consequences is asked about first, and a second click makes no second write.
    """

    def decorate(view: Action) -> View:
        @wraps(view)
        def acting(request: DeskRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            return with_progress(request, lambda: act(request, *args, **kwargs))

        def act(request: DeskRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            # A page drawn again with its errors is still that page, for the tabs.
            request.page_path = _page_path(request, page)
            request.actor = replace(request.actor, press=_press(request), remarks=[])
            try:
                if request.method == "POST" and (response := view(request, *args, **kwargs)):
                    return response
            except NeedsConsent as question:
                return _ask(request, args[0], question.consequences)
            except AlreadyDone:
                messages.success(request, _("Done. The second click was ignored."))
            except Refusal as refusal:
                messages.error(request, refusal.message)
            finally:
                _say_remarks(request)
            return redirect(_way_back(request, page))

        acting.is_action = True  # type: ignore[attr-defined]
        return acting

    return decorate


def read_input(form_class: type[BaseForm], request: HttpRequest) -> dict[str, Any]:
    """Clean the input of a button or a short form. Bad input is refused, and the form is not drawn again."""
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


def _say_remarks(request: DeskRequest) -> None:
    remarks = request.actor.remarks or []
    for remark in remarks[:REMARKS_SHOWN]:
        messages.warning(request, remark)
    if count := len(remarks[REMARKS_SHOWN:]):
        messages.warning(request, _("More remarks of this kind: %(count)s. See People.") % {"count": count})


def _press(request: HttpRequest) -> Press:
    # The CSRF token is masked afresh for each page, so it tells one sending of a form from the next.
    files = [(file.name, file.size) for _name, some in request.FILES.lists() for file in some]
    sent = request.path, sorted(one for one in request.POST.lists() if one[0] != TICKET_FIELD), files
    digest = hashlib.sha256(ascii(sent).encode()).hexdigest()
    return Press(
        agreed=frozenset(" ".join(request.POST.getlist("agreed")).split()),
        is_declined="declined" in request.POST,
        keeps_rounds="keeps_rounds" in request.POST,
        answers=frozenset(name for name in request.POST if name.startswith("answer_")),
        form_digest=digest if "csrfmiddlewaretoken" in request.POST else "",
    )


def _ask(
    request: DeskRequest, subject: Tournament | Festival, consequences: list[Consequence]
) -> HttpResponseBase:
    """Say what the write would do, on a page that posts the same fields again."""
    fields = [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if name not in ("csrfmiddlewaretoken", "agreed", TICKET_FIELD)
    ]
    context = {"consequences": consequences, "fields": fields, "agreed": agreement(consequences)}
    if isinstance(subject, Festival):
        frame = {"festival": subject, "base": "desk/setup/festival_base.html"}
        return render(request, "desk/consequences.html", context | frame)
    return render_desk(request, subject, "desk/consequences.html", context)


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
