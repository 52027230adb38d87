"""The ways in: a password, a one-time link, or an invitation."""

import re
from typing import Any

from django import forms
from django.contrib.auth import login
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from jarnac_site import accounts
from jarnac_site.forms import AccountForm, SignInForm
from jarnac_site.storage.last_restore import restore_notice
from jarnac_site.views.errors import dead_link
from tournaments.models.lock import write_lock
from tournaments.services.setup import staff
from tournaments.views.actions import refusal_shown_on
from tournaments.web.network import is_this_computer
from tournaments.web.view_traits import writes_on_get

CAME_BY_LINK = "came_by_link"
PREVIEWER = re.compile("bot|preview|facebookexternalhit|whatsapp|slack|office", re.IGNORECASE)


class SignIn(LoginView):
    template_name = "site/signin.html"
    form_class = SignInForm
    extra_context = {"restore_notice": restore_notice}

    def form_invalid(self, form: Any) -> HttpResponse:
        return self.render_to_response(
            self.get_context_data(form=form), status=429 if form.is_held_back else 200
        )


def _is_opened_on_this_computer(request: HttpRequest) -> bool:
    """Whether a link may sign in with no click. Elsewhere, a mail program's preview could use it up."""
    headers = request.headers
    is_preview = (
        PREVIEWER.search(headers.get("User-Agent", "")) or "Sec-Purpose" in headers or "Purpose" in headers
    )
    return request.method == "GET" and is_this_computer(request) and not is_preview


@writes_on_get
@never_cache
def follow_link(request: HttpRequest, secret: str) -> HttpResponse:
    link = accounts.find_link(secret)
    if link and link.user and link.user.is_active:
        if request.method != "POST" and not _is_opened_on_this_computer(request):
            return render(request, "site/follow_link.html")
        if accounts.use_up(link):
            login(request, link.user)
            request.session[CAME_BY_LINK] = True
            return redirect("desk:home" if link.user.is_superuser else "account")
    if link and not link.user:
        form = AccountForm(request)
        if not form.is_valid():
            return render(request, "site/new_account.html", {"form": form})
        with write_lock():
            if accounts.use_up(link):
                form.instance.is_superuser = True
                login(request, form.save())
                return redirect("desk:home")
    if connection.vendor != "sqlite":
        advice = _("A link works once, for ten minutes. To get a new one, run: jarnac signin_link")
        return dead_link(request, advice)
    return dead_link(
        request, _("A link works once, for ten minutes. Start Jarnac Festival again to get a new one.")
    )


@never_cache
def join(request: HttpRequest, secret: str) -> HttpResponse:
    if not (invitation := staff.find_invitation(secret)):
        return dead_link(
            request, _("An invitation works once, for two weeks. Ask the organiser for a new one.")
        )
    form = forms.Form(request.POST or None) if request.user.is_authenticated else AccountForm(request)
    if form.is_valid():
        with refusal_shown_on(form), write_lock():
            user = form.save() if isinstance(form, AccountForm) else request.user
            assert isinstance(user, User)
            staff.accept_invitation(user, invitation)
            login(request, user)
            return redirect("desk:home")
    return render(request, "site/new_account.html", {"form": form, "invitation": invitation})
