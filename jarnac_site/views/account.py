"""A user's password, and the owner's way to let in someone who forgot theirs."""

from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.models import User
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from jarnac_site import accounts
from jarnac_site.forms import password_form
from jarnac_site.views.signin import CAME_BY_LINK
from tournaments.selectors.setup.access import is_volunteer
from tournaments.views.actions import action, say_saved
from tournaments.views.guards import DeskRequest, owner_only, signed_in
from tournaments.web.network import public_url


@signed_in
def account_page(request: DeskRequest) -> HttpResponse:
    return _render_account(request)


@signed_in
@action("account")
def change_password(request: DeskRequest) -> HttpResponse:
    form = password_form(request.user, request.POST, asks_old_one=not request.session.get(CAME_BY_LINK))
    if not form.is_valid():
        return _render_account(request, form=form)
    update_session_auth_hash(request, form.save())
    request.session.pop(CAME_BY_LINK, None)
    say_saved(request)
    return redirect("desk:home")


# Only the owner makes these links: an account may hold roles in other organisers' festivals.
@owner_only
@action("account")
def make_signin_link(request: DeskRequest, user_id: int) -> HttpResponse:
    other = get_object_or_404(User, pk=user_id)
    return _render_account(request, link=public_url(request, accounts.new_link(other)), other=other)


def _render_account(request: DeskRequest, **outcome: object) -> HttpResponse:
    user = request.user
    context = {
        "form": password_form(user, None, asks_old_one=not request.session.get(CAME_BY_LINK)),
        "is_volunteer": is_volunteer(user),
        "others": User.objects.filter(is_active=True, volunteer=None).exclude(pk=user.pk).order_by("username")
        if user.is_superuser
        else [],
    }
    return render(request, "site/account.html", context | outcome)
