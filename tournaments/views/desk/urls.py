"""The desk's routes. In each list a page comes first, then its actions."""

from django.urls import URLPattern, URLResolver, include, path

from tournaments.views.desk import (
    entrant,
    festivals,
    game,
    hall,
    imports,
    log,
    players,
    printouts,
    prizes,
    publishing,
    referee,
    round_actions,
    rounds,
    settings,
    standings,
    words,
)

app_name = "desk"

of_entrant = [
    path("", entrant.entrant_page, name="entrant"),
    path("edit/", entrant.edit_entrant, name="edit_entrant"),
    path("withdraw/", entrant.withdraw, name="withdraw"),
    path("bring-back/", entrant.bring_back, name="bring_back"),
    path("excuse/", entrant.excuse, name="excuse"),
    path("promise-bye/", entrant.promise_bye, name="promise_bye"),
    path("cancel-sit-out/", entrant.cancel_sit_out, name="cancel_sit_out"),
    path("keep-apart/", entrant.keep_apart, name="keep_apart"),
    path("let-meet/", entrant.let_meet, name="let_meet"),
    path("merge/", entrant.merge, name="merge"),
    path("anonymise/<int:player_id>/", entrant.anonymise, name="anonymise"),
    path("remove/", entrant.remove_entrant, name="remove_entrant"),
    path("check-in/", players.check_in, name="check_in"),
    path("check-out/", players.check_out, name="check_out"),
]
of_players: list[URLPattern | URLResolver] = [
    path("", players.players_page, name="players"),
    path("enter/", players.enter_player, name="enter_player"),
    path("check-in-all/", players.check_in_all, name="check_in_all"),
    path("withdraw-absent/", players.withdraw_absent, name="withdraw_absent"),
    path("make-round-robin/", players.make_round_robin, name="make_round_robin"),
    path("team/", players.new_team_page, name="new_team"),
    path("team/enter/", players.enter_team, name="enter_team"),
    path("import/", imports.import_players_page, name="import_players"),
    path("import/preview/", imports.preview_players, name="preview_players"),
    path("import/save/", imports.save_players, name="save_players"),
    path("<int:number>/", include(of_entrant)),
]
of_round = [
    path("", rounds.round_page, name="round"),
    path("totals/", rounds.enter_totals, name="enter_totals"),
    path("confirm-clean/", rounds.confirm_clean, name="confirm_clean"),
    path("draw-results/", rounds.draw_results, name="draw_results"),
    path("publish/", round_actions.publish, name="publish"),
    path("unpublish/", round_actions.unpublish, name="unpublish"),
    path("discard/", round_actions.discard_draft, name="discard_draft"),
    path("redo/", round_actions.redo_draft, name="redo_draft"),
    path("keep/", round_actions.keep_draft, name="keep_draft"),
    path("swap/", round_actions.swap_entrants, name="swap_entrants"),
    path("give-bye/", round_actions.give_bye, name="give_bye"),
    path("lock/<int:game_id>/", round_actions.lock_table, name="lock_table"),
    path("unlock/<int:game_id>/", round_actions.unlock_table, name="unlock_table"),
    path("repair/", rounds.repair_page, name="repair"),
    path("free-tables/", round_actions.free_tables, name="free_tables"),
    path("seat-by-hand/", round_actions.seat_by_hand, name="seat_by_hand"),
    path("seat-the-rest/", round_actions.seat_the_rest, name="seat_the_rest"),
    path("move-table/", round_actions.move_table, name="move_table"),
]
of_game = [
    path("", game.game_page, name="game"),
    path("preview/", game.preview_sheet, name="preview_sheet"),
    path("save/", game.save_sheet, name="save_sheet"),
    path("unplayed/", game.record_unplayed, name="record_unplayed"),
    path("confirm/", game.confirm_result, name="confirm_result"),
    path("clear/", game.clear_result, name="clear_result"),
    path("fix-wrong-names/", game.fix_wrong_names, name="fix_wrong_names"),
    path("fix-starter/", game.fix_starter, name="fix_starter"),
    path("strike-word/", referee.strike_word, name="strike_word"),
    path("accept-word/", referee.accept_word, name="accept_word"),
    path("accept-everywhere/", referee.accept_everywhere, name="accept_everywhere"),
    path("take-recomputed/", referee.take_recomputed, name="take_recomputed"),
    path("keep-signed/", referee.keep_signed, name="keep_signed"),
    path("undo-rulings/", referee.undo_rulings, name="undo_rulings"),
]
of_referee = [
    path("", referee.queue_page, name="referee"),
    path("accept-words/", referee.accept_words, name="accept_words"),
    path("judge/", words.judge_page, name="judge"),
    path("words/", words.words_page, name="words"),
    path("words/save/", words.save_words, name="save_words"),
    path("words/upload/", words.upload_list, name="upload_list"),
    path("words/remove/", words.remove_list, name="remove_list"),
]
of_hall = [
    path("", hall.hall_page, name="hall"),
    path("start-clock/", hall.start_clock, name="start_clock"),
    path("pause-clock/", hall.pause_clock, name="pause_clock"),
    path("extend-clock/", hall.extend_clock, name="extend_clock"),
    path("reset-clock/", hall.reset_clock, name="reset_clock"),
    path("announce/", hall.announce, name="announce"),
    path("take-down/<int:announcement_id>/", hall.take_down, name="take_down"),
    path("start-times/", hall.set_start_times, name="set_start_times"),
    path("phone/", hall.phone_test_page, name="phone_test"),
    path("print/<slug:key>/", printouts.printout_page, name="print"),
]
of_prizes = [
    path("", prizes.prizes_page, name="prizes"),
    path("add/", prizes.add_prize, name="add_prize"),
    path("<int:prize_id>/remove/", prizes.remove_prize, name="remove_prize"),
    path("<int:prize_id>/raise/", prizes.raise_prize, name="raise_prize"),
]
of_export = [
    path("", publishing.export_page, name="export"),
    path("results.html", publishing.web_page, name="web_page"),
    path("import/", imports.import_results_page, name="import_results"),
    path("import/preview/", imports.preview_results, name="preview_results"),
    path("import/save/", imports.save_results, name="save_results"),
]
of_settings = [
    path("", settings.settings_page, name="settings"),
    path("save/", settings.save_settings, name="save_settings"),
    path("close/", settings.close, name="close"),
    path("reopen/", settings.reopen, name="reopen"),
    path("rehearse/", settings.rehearse, name="rehearse"),
    path("delete/", settings.delete, name="delete"),
]
of_tournament: list[URLPattern | URLResolver] = [
    path("", rounds.start_page, name="start"),
    path("rounds/", rounds.latest_round_page, name="rounds"),
    path("rounds/pair/", round_actions.pair, name="pair"),
    path("standings/", standings.standings_page, name="standings"),
    path("log/", log.log_page, name="log"),
    path("players/", include(of_players)),
    path("rounds/<int:number>/", include(of_round)),
    path("rounds/games/<int:game_id>/", include(of_game)),
    path("standings/prizes/", include(of_prizes)),
    path("referee/", include(of_referee)),
    path("hall/", include(of_hall)),
    path("export/", include(of_export)),
    path("settings/", include(of_settings)),
]
urlpatterns = [
    path("", festivals.home_page, name="home"),
    path("new/", festivals.new_tournament_page, name="new"),
    path("new/create/", festivals.create_tournament, name="create_tournament"),
    path("f/<slug:slug>/", festivals.festival_page, name="festival"),
    path("f/<slug:slug>/save/", festivals.save_festival, name="save_festival"),
    path("f/<slug:slug>/copy/", festivals.copy_festival, name="copy_festival"),
    path("t/<slug:slug>/", include(of_tournament)),
]
