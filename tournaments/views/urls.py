"""The routes of the pages that need no account."""

from django.urls import URLPattern, URLResolver, include, path

from tournaments.views import downloads, sending, sign_up
from tournaments.views.public import festivals, game, judge, phone, players, tournament

of_tournament = [
    path("", players.start, name="start"),
    path("remember/<int:number>/", players.remember, name="remember"),
    path("me/<int:number>/", players.my_table, name="my_table"),
    path("players/<int:number>/", players.card, name="card"),
    path("pairings/", tournament.pairings, name="pairings"),
    path("standings/", tournament.standings, name="standings"),
    path("more/", tournament.more, name="more"),
    path("cross-table/", tournament.cross_table, name="cross_table"),
    path("records/", tournament.records, name="records"),
    path("rules/", tournament.rules, name="rules"),
    path("judge/", judge.judge, name="judge"),
    path("games/<int:game_id>/", game.game, name="game"),
    path("sign-up/", sign_up.sign_up, name="sign_up"),
    path("sign-up/<slug:secret>/", sign_up.signed_up, name="signed_up"),
    path("logo", downloads.logo, name="logo"),
]
urlpatterns: list[URLPattern | URLResolver] = [
    path("t/<slug:slug>/", include(of_tournament)),
    path("", festivals.home, name="home"),
    path("f/<slug:slug>/", festivals.festival, name="festival"),
    path("phone/<slug:test>/", phone.arrive, name="phone"),
    path("r/", sending.typed_code, name="typed_code"),
    path("r/<slug:code>/", sending.send_result, name="send_result"),
]
