from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.models import Festival, Role
from tournaments.network import public_url
from tournaments.services import staff as services
from tournaments.views.desk.layout import act, posted, posted_number
from tournaments.views.guards import DeskRequest, festival_desk, written


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(
        label=_("Role"), choices=Role.choices, coerce=int, initial=Role.SCOREKEEPER, widget=forms.RadioSelect
    )


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What it is for"), max_length=limits.NAME)


@festival_desk()
def staff(request: DeskRequest, festival: Festival) -> HttpResponse:
    actor, form, changing = (
        request.actor,
        RoleForm(posted(request, "invite")),
        RoleForm(posted(request, "role")),
    )
    secret = written(form, lambda: services.invite(actor, festival, form.cleaned_data["role"]))
    writes = {
        "dismiss": lambda: services.set_role(actor, festival, posted_number(request, "user"), None),
        "cancel": lambda: services.cancel_invitation(actor, festival, posted_number(request, "invitation")),
    }
    if changing.is_valid():
        role = changing.cleaned_data["role"]
        writes["role"] = lambda: services.set_role(actor, festival, posted_number(request, "user"), role)
    if act(request, writes):
        return redirect(request.path)
    context = {
        "festival": festival,
        "form": form,
        "link": secret and public_url(request, reverse("join", args=[secret])),
        "posts": festival.staff.select_related("user").order_by("-role", "user__username"),
        "invitations": festival.invitations.filter(expires_at__gt=timezone.now()),
        "roles": Role.choices,
    }
    return render(request, "site/staff.html", context)


@festival_desk(Role.SCOREKEEPER)
def api_tokens(request: DeskRequest, festival: Festival) -> HttpResponse:
    actor, form = request.actor, TokenForm(posted(request, "create"))
    secret = written(form, lambda: services.create_token(actor, festival, form.cleaned_data["name"]))
    if act(
        request, {"revoke": lambda: services.revoke_token(actor, festival, posted_number(request, "token"))}
    ):
        return redirect(request.path)
    tokens = festival.tokens.select_related("user")
    shown = tokens if request.is_organiser else tokens.filter(user=actor.user)
    return render(
        request, "site/tokens.html", {"festival": festival, "form": form, "secret": secret, "tokens": shown}
    )
