from django.urls import include, path

from tournaments.views.desk import (
    festivals,
    game,
    hall,
    imports,
    log,
    players,
    printouts,
    publishing,
    referee,
    round_changes,
    rounds,
    settings,
    standings,
    words,
)

app_name = "desk"

of_tournament = [
    path("", rounds.start, name="start"),
    path("rounds/", rounds.latest, name="rounds"),
    path("rounds/pair/", round_changes.pair, name="pair"),
    path("rounds/<int:number>/", rounds.one_round, name="round"),
    path("rounds/<int:number>/change/", round_changes.change, name="change_round"),
    path("rounds/<int:number>/repair/", rounds.repair, name="repair"),
    path("rounds/games/<int:game_id>/", game.game, name="game"),
    path("rounds/games/<int:game_id>/preview/", game.preview, name="preview"),
    path("rounds/games/<int:game_id>/change/", game.change, name="change_game"),
    path("players/", players.players, name="players"),
    path("players/change/", players.change, name="change_players"),
    path("players/import/", imports.entry_list, name="import_players"),
    path("players/team/", players.new_team, name="new_team"),
    path("players/<int:number>/", players.entrant, name="entrant"),
    path("standings/", standings.standings, name="standings"),
    path("standings/prizes/", standings.prize_list, name="prizes"),
    path("referee/", referee.queue, name="referee"),
    path("referee/rule/<int:game_id>/", referee.rule, name="rule"),
    path("referee/words/", words.lists, name="words"),
    path("referee/judge/", words.judge, name="judge"),
    path("hall/", hall.hall, name="hall"),
    path("hall/phone/", hall.phone_test, name="phone_test"),
    path("hall/print/<slug:key>/", printouts.printout, name="print"),
    path("export/", publishing.export, name="export"),
    path("export/results.html", publishing.web_page, name="web_page"),
    path("export/import/", imports.results, name="import_results"),
    path("settings/", settings.settings, name="settings"),
    path("log/", log.log, name="log"),
]
urlpatterns = [
    path("", festivals.home, name="home"),
    path("new/", festivals.new_tournament, name="new"),
    path("f/<slug:slug>/", festivals.festival, name="festival"),
    path("t/<slug:slug>/", include(of_tournament)),
]
