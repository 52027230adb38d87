"""The staff's routes for live games. In each list a page comes first, then its actions."""

from django.urls import URLPattern, URLResolver, include, path

from tournaments.views.live import commentary, console, ending, staging

of_game = [
    path("", console.live_game_page, name="live_game"),
    path("move/", console.enter_move, name="enter_live_move"),
    path("correct/", console.correct_move, name="correct_live_move"),
    path("undo/", console.undo_move, name="undo_live_move"),
    path("swap-names/", console.swap_names, name="swap_live_names"),
    path("end/", ending.live_ending_page, name="live_ending"),
    path("end/record/", ending.record_live_game, name="record_live_game"),
]
of_tournament: list[URLPattern | URLResolver] = [
    path("", staging.live_games_page, name="live_games"),
    path("follow/<int:game_id>/", staging.follow_game, name="follow_game"),
    path("take-off/<int:game_id>/", staging.take_off_stage, name="take_off_stage"),
    path("front/<int:game_id>/", staging.bring_to_front, name="bring_to_front"),
    path("commentary/", commentary.commentary_page, name="commentary"),
    path("<int:game_id>/", include(of_game)),
]
desk = [path("t/<slug:slug>/live/", include(of_tournament))]
