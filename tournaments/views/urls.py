"""The routes of the pages that need no account."""

from django.urls import URLPattern, URLResolver, include, path

from tournaments.views import downloads, sending, sign_up
from tournaments.views.public import (
    day,
    game,
    judge,
    keepsake,
    phone,
    players,
    tournament,
    visitor,
)

of_tournament = [
    path("", visitor.start, name="start"),
    path("remember/<int:number>/", visitor.remember, name="remember"),
    path("who/<int:number>/", players.who, name="who"),
    path("me/<int:number>/", players.my_table, name="my_table"),
    path("players/<int:number>/", players.card, name="card"),
    path("players/<int:number>/keep/", keepsake.of_entrant, name="keepsake"),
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
    path("", visitor.home, name="home"),
    path("f/<slug:slug>/", visitor.festival, name="festival"),
    path("me/", visitor.my_day, name="my_day"),
    path("me/switch/", visitor.switch_person, name="switch_person"),
    path("me/forget/", visitor.forget_person, name="forget_person"),
    path("day/", day.polled, name="polled_day"),
    path("day/keep/", keepsake.of_day, name="day_keepsake"),
    path("phone/<slug:test>/", phone.arrive, name="phone"),
    path("r/", sending.typed_code, name="typed_code"),
    path("r/<slug:code>/", sending.send_result, name="send_result"),
]
