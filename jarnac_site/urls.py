from django.contrib.auth.views import LogoutView
from django.urls import include, path

from jarnac_site.views import account, backups, errors, guide, health, language, signin, staff
from publishing import urls as publishing_urls
from seasons import urls as season_urls
from tournaments import urls as tournament_urls
from tournaments.views import advance

of_festival = [
    path("staff/", staff.staff_page, name="staff"),
    path("staff/invite/", staff.invite, name="invite"),
    path("staff/code/", staff.show_code, name="show_volunteer_code"),
    path("staff/<int:user_id>/code/", staff.let_back_in, name="let_back_in"),
    path("staff/invitations/<int:invitation_id>/cancel/", staff.cancel_invitation, name="cancel_invitation"),
    path("staff/<int:user_id>/role/", staff.change_role, name="change_role"),
    path("staff/<int:user_id>/dismiss/", staff.dismiss, name="dismiss"),
    path("tokens/", staff.tokens_page, name="api_tokens"),
    path("tokens/create/", staff.create_token, name="create_token"),
    path("tokens/<int:token_id>/revoke/", staff.revoke_token, name="revoke_token"),
]
urlpatterns = [
    path("", include(tournament_urls.public)),
    path("s/<slug:slug>/", include(season_urls.public)),
    path("desk/", include(([*tournament_urls.desk, *season_urls.desk, *publishing_urls.desk], "desk"))),
    path("api/v1/", include(([*tournament_urls.api, *season_urls.api, *publishing_urls.api], "api"))),
    path("healthz", health.healthz, name="healthz"),
    path("help/", guide.guide_page, name="help"),
    path("progress/", advance.progress, name="progress"),
    path("language/<slug:code>/", language.choose, name="language"),
    path("signin/", signin.SignIn.as_view(), name="signin"),
    path("signout/", LogoutView.as_view(), name="signout"),
    path("link/<slug:secret>/", signin.follow_link, name="signin_link"),
    path("rescue/<str:signed>/", backups.rescue, name="rescue"),
    path("join/<slug:secret>/", signin.join, name="join"),
    path("desk/account/", account.account_page, name="account"),
    path("desk/account/password/", account.change_password, name="change_password"),
    path("desk/account/link/<int:user_id>/", account.make_signin_link, name="make_signin_link"),
    path("desk/backups/", backups.backups_page, name="backups"),
    path("desk/backups/download/", backups.download_backup, name="download_backup"),
    path("desk/backups/restore/", backups.restore_backup, name="restore_backup"),
    path("desk/backups/folder/", backups.choose_backup_folder, name="choose_backup_folder"),
    path("desk/f/<slug:slug>/", include(of_festival)),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
