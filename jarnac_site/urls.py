from django.contrib.auth.views import LogoutView
from django.urls import include, path

from jarnac_site.views import account, backups, errors, health, language, signin, staff

urlpatterns = [
    path("", include("tournaments.urls")),
    path("healthz", health.healthz, name="healthz"),
    path("language/<slug:code>/", language.choose, name="language"),
    path("signin/", signin.SignIn.as_view(), name="signin"),
    path("signout/", LogoutView.as_view(), name="signout"),
    path("link/<slug:secret>/", signin.follow_link, name="signin_link"),
    path("join/<slug:secret>/", signin.join, name="join"),
    path("desk/account/", account.account, name="account"),
    path("desk/backups/", backups.backups, name="backups"),
    path("desk/f/<slug:slug>/staff/", staff.staff, name="staff"),
    path("desk/f/<slug:slug>/tokens/", staff.api_tokens, name="api_tokens"),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
