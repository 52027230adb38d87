from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from jarnac_site import accounts
from jarnac_site.views.signin import CAME_BY_LINK
from tournaments.network import public_url
from tournaments.views.contexts import number_or_none
from tournaments.views.desk.layout import posted


@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = request.user
    assert isinstance(user, User)
    kind = SetPasswordForm if request.session.get(CAME_BY_LINK) else PasswordChangeForm
    form = kind(user, posted(request, "password"))
    form.fields["new_password1"].help_text = _("At least 8 characters.")
    form.fields["new_password2"].help_text = ""
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        request.session.pop(CAME_BY_LINK, None)
        messages.success(request, _("Saved."))
        return redirect("desk:home")
    context: dict[str, object] = {"form": form}
    if user.is_superuser:
        context["others"] = User.objects.exclude(pk=user.pk).order_by("username")
    if posted(request, "link"):
        # An account may serve several festivals, so no organiser of just one may open it.
        if not user.is_superuser:
            raise PermissionDenied
        other = get_object_or_404(User, pk=number_or_none(request.POST.get("user")) or 0)
        context |= {"link": public_url(request, accounts.new_link(other)), "other": other}
    return render(request, "site/account.html", context)
