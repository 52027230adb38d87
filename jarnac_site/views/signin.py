"""The ways in: a password, a one-time link, or an invitation."""

from typing import Any

from django import forms
from django.contrib.auth import login
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from jarnac_site import accounts
from jarnac_site.views.errors import error_page
from tournaments.services import staff
from tournaments.throttle import client_address, is_throttled, note_try
from tournaments.views.guards import submit

WINDOW_SECONDS = 300
# A hall shares one address, so the tight limit is for one name from one address.
MOST_TRIES = {"name-and-address": 5, "name": 50, "address": 100}
CAME_BY_LINK = "came_by_link"


class SignInForm(AuthenticationForm):
    is_held_back = False

    def clean(self) -> dict[str, Any]:
        assert self.request
        name, address = self.cleaned_data.get("username", ""), client_address(self.request)
        keys = {
            "name-and-address": f"{address} {name.casefold()}",
            "name": name.casefold(),
            "address": address,
        }
        if any(
            is_throttled(f"signin:{kind}:{key}", MOST_TRIES[kind], WINDOW_SECONDS)
            for kind, key in keys.items()
        ):
            self.is_held_back = True
            raise forms.ValidationError(_("Too many wrong passwords. Wait five minutes, then try again."))
        # Phones capitalise the first letter by themselves.
        if known := User.objects.filter(username__iexact=name).first():
            self.cleaned_data["username"] = known.username
        try:
            return super().clean()
        except forms.ValidationError:
            for kind, key in keys.items():
                note_try(f"signin:{kind}:{key}", WINDOW_SECONDS)
            raise


class SignIn(LoginView):
    template_name = "site/signin.html"
    form_class = SignInForm

    def form_invalid(self, form: Any) -> HttpResponse:
        return self.render_to_response(
            self.get_context_data(form=form), status=429 if form.is_held_back else 200
        )


class AccountForm(UserCreationForm):  # type: ignore[type-arg]
    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.fields["username"].help_text = _("One word, such as your given name.")
        self.fields["password1"].help_text = _("At least 8 characters.")
        self.fields["password2"].help_text = ""


def _dead_link(request: HttpRequest, message: object) -> HttpResponse:
    return error_page(request, 404, "dead-link", str(_("This link no longer works")), str(message))


@never_cache
def follow_link(request: HttpRequest, secret: str) -> HttpResponse:
    link = accounts.open_link(secret)
    if link and link.user and link.user.is_active and accounts.use_up(link):
        login(request, link.user)
        request.session[CAME_BY_LINK] = True
        return redirect("desk:home" if link.user.is_superuser else "account")
    if link and not link.user:
        form = AccountForm(request)
        if not form.is_valid():
            return render(request, "site/new_account.html", {"form": form})
        with transaction.atomic():
            if accounts.use_up(link):
                form.instance.is_superuser = True
                login(request, form.save())
                return redirect("desk:home")
    return _dead_link(
        request, _("A link works once, for ten minutes. Start Jarnac Festival again to get a new one.")
    )


@never_cache
def join(request: HttpRequest, secret: str) -> HttpResponse:
    if not (invitation := staff.open_invitation(secret)):
        return _dead_link(
            request, _("An invitation works once, for two weeks. Ask the organiser for a new one.")
        )
    form = forms.Form(request.POST or None) if request.user.is_authenticated else AccountForm(request)

    @transaction.atomic
    def accept() -> None:
        user = form.save() if isinstance(form, AccountForm) else request.user
        assert isinstance(user, User)
        staff.accept_invitation(user, invitation)
        login(request, user)

    if submit(form, accept):
        return redirect("desk:home")
    return render(request, "site/new_account.html", {"form": form, "invitation": invitation})
