"""A festival's staff, their invitations, the volunteers' codes and API tokens."""

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from jarnac_site import accounts
from tournaments.forms.setup.staff import RoleChangeForm, RoleForm, TokenForm
from tournaments.models import Festival, Role
from tournaments.selectors.setup.access import festivals_lost_by, festivals_of, volunteers_of
from tournaments.services.setup import staff, volunteers
from tournaments.views.actions import action, read_input, refusal_shown_on
from tournaments.views.guards import DeskRequest, festival_desk
from tournaments.web.network import public_url
from tournaments.wording import labels


@festival_desk()
def staff_page(request: DeskRequest, festival: Festival) -> HttpResponse:
    return _render_staff(request, festival)


@festival_desk(Role.SCOREKEEPER)
def tokens_page(request: DeskRequest, festival: Festival) -> HttpResponse:
    return _render_tokens(request, festival, TokenForm())


@festival_desk()
@action("staff")
def invite(request: DeskRequest, festival: Festival) -> HttpResponse:
    secret = staff.invite(request.actor, festival, read_input(RoleForm, request)["role"])
    return _render_staff(request, festival, link=public_url(request, reverse("join", args=[secret])))


@festival_desk()
@action("staff")
def show_code(request: DeskRequest, festival: Festival) -> HttpResponse:
    role = read_input(RoleForm, request)["role"]
    code = public_url(request, volunteers.new_code(request.actor, festival, role))
    return _render_staff(request, festival, code=code, role=Role(role))


@festival_desk()
@action("staff")
def let_back_in(request: DeskRequest, festival: Festival, user_id: int) -> HttpResponse:
    volunteer = volunteers.let_back_in(request.actor, festival, user_id)
    code = public_url(request, f"{accounts.new_link(volunteer)}?volunteer")
    return _render_staff(request, festival, code=code, volunteer=volunteer)


@festival_desk()
@action("staff")
def cancel_invitation(request: DeskRequest, festival: Festival, invitation_id: int) -> None:
    staff.cancel_invitation(request.actor, festival, invitation_id)


@festival_desk()
@action("staff")
def change_role(request: DeskRequest, festival: Festival, user_id: int) -> None:
    staff.set_role(request.actor, festival, user_id, **read_input(RoleChangeForm, request))
    _tell_what_is_still_shared(request, festival, user_id)


@festival_desk()
@action("staff")
def dismiss(request: DeskRequest, festival: Festival, user_id: int) -> None:
    staff.set_role(request.actor, festival, user_id, role=None)
    _tell_what_is_still_shared(request, festival, user_id)


@festival_desk(Role.SCOREKEEPER)
@action("api_tokens")
def create_token(request: DeskRequest, festival: Festival) -> HttpResponse:
    form = TokenForm(request.POST)
    if form.is_valid():
        with refusal_shown_on(form):
            secret = staff.create_token(request.actor, festival, form.cleaned_data["name"])
            return _render_tokens(request, festival, form, secret)
    return _render_tokens(request, festival, form)


@festival_desk(Role.SCOREKEEPER)
@action("api_tokens")
def revoke_token(request: DeskRequest, festival: Festival, token_id: int) -> None:
    staff.revoke_token(request.actor, festival, token_id)


def _render_staff(request: DeskRequest, festival: Festival, **shown: object) -> HttpResponse:
    context = {
        "festival": festival,
        "form": RoleForm(request.POST if "link" in shown else None),
        "volunteers": volunteers_of(festival),
        "posts": festival.staff.filter(user__volunteer=None)
        .select_related("user")
        .order_by("-role", "user__username"),
        "invitations": festival.invitations.filter(expires_at__gt=timezone.now()),
        "roles": Role.choices,
    }
    return render(request, "site/staff.html", context | shown)


def _render_tokens(
    request: DeskRequest, festival: Festival, form: TokenForm, secret: str = ""
) -> HttpResponse:
    tokens = festival.tokens.select_related("user")
    shown = tokens if request.is_organiser else tokens.filter(user=request.user)
    context = {"festival": festival, "form": form, "secret": secret, "tokens": shown}
    return render(request, "site/tokens.html", context)


def _tell_what_is_still_shared(request: DeskRequest, festival: Festival, user_id: int) -> None:
    user = User.objects.filter(pk=user_id).first()
    if user and festival.pk in festivals_lost_by(user):
        shared = festivals_of(user, Role.ORGANISER).filter(people__festivals=festival).distinct()
        if shared:
            sentence = _("%(name)s still organises %(festivals)s, and sees the people who are entered there.")
            messages.warning(
                request, sentence % {"name": user.username, "festivals": labels.listed([*shared])}
            )
