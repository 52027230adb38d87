"""The ways in: a password, a one-time link, an invitation, or a volunteer's code."""

import re
from typing import Any

from django import forms
from django.contrib import messages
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
from tournaments.forms.setup.staff import VolunteerForm
from tournaments.models import Festival, Invitation, SignInLink
from tournaments.models.lock import write_lock
from tournaments.selectors.setup.access import is_volunteer
from tournaments.selectors.setup.festivals import events_now
from tournaments.services.setup import staff, volunteers
from tournaments.views.actions import refusal_shown_on
from tournaments.web.network import is_this_computer
from tournaments.web.view_traits import writes_on_get

CAME_BY_LINK = "came_by_link"
DEAD_CODE = _("A volunteer’s code works once, for ten minutes. Ask the desk for a new one.")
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
    if link and link.user and is_volunteer(link.user):
        return _let_a_volunteer_back_in(request, link, link.user)
    if not link and "volunteer" in request.GET:
        return _spent_code(request)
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


def _let_a_volunteer_back_in(request: HttpRequest, link: SignInLink, user: User) -> HttpResponse:
    if request.method != "POST" and user.is_active:
        return render(request, "site/follow_link.html", {"volunteer": user})
    with write_lock():
        if not ((post := user.posts.first()) and accounts.use_up(link)):
            return dead_link(request, DEAD_CODE)
        # Sessions are tied to this value, so a new one signs out the phone that was lost.
        user.set_unusable_password()
        user.save(update_fields=["password"])
        login(request, user)
    return _to_work(post.festival)


@never_cache
def join(request: HttpRequest, secret: str) -> HttpResponse:
    if not (invitation := staff.find_invitation(secret)):
        advice = _("An invitation works once, for two weeks. Ask the organiser for a new one.")
        return _spent_code(request) if "volunteer" in request.GET else dead_link(request, advice)
    form = _joining_form(request, invitation)
    if form.is_valid():
        with refusal_shown_on(form), write_lock():
            if isinstance(form, VolunteerForm):
                user = volunteers.join(invitation, form.cleaned_data["name"])
            else:
                account = form.save() if isinstance(form, AccountForm) else request.user
                assert isinstance(account, User)
                staff.accept_invitation(user := account, invitation)
            login(request, user)
            return _to_work(invitation.festival) if invitation.is_for_a_volunteer else redirect("desk:home")
    return render(request, "site/new_account.html", {"form": form, "invitation": invitation})


def _spent_code(request: HttpRequest) -> HttpResponse:
    """Lead a volunteer who is signed in back to work, since their code is the only address that they know."""
    user = request.user
    if not (isinstance(user, User) and is_volunteer(user) and (post := user.posts.first())):
        return dead_link(request, DEAD_CODE)
    message = _("That code no longer works, but you are still signed in as %(name)s (%(role)s).")
    messages.success(request, message % {"name": user.username, "role": post.get_role_display()})
    return _to_work(post.festival)


def _joining_form(request: HttpRequest, invitation: Invitation) -> forms.BaseForm:
    if isinstance(request.user, User) and staff.may_accept(request.user, invitation):
        return forms.Form(request.POST or None)
    if invitation.is_for_a_volunteer:
        return VolunteerForm(request.POST if request.method == "POST" else None)
    return AccountForm(request)


def _to_work(festival: Festival) -> HttpResponse:
    events = events_now(festival)
    if len(events) == 1:
        return redirect("desk:start", events[0].slug)
    return redirect("desk:festival", festival.slug)
