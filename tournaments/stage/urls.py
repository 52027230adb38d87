"""The routes of live games, the ceremony and the projectors. A page comes first, then its actions."""

from django.urls import URLPattern, URLResolver, include, path

from tournaments.stage.api import festival_ceremony as ceremony_calls
from tournaments.stage.api import live_games
from tournaments.stage.api import screens as screen_calls
from tournaments.stage.views import (
    between_games,
    big_screen,
    commentary,
    console,
    ending,
    festival_ceremony,
    festival_stage,
    projector,
    screens,
    staging,
)

of_game = [
    path("", console.live_game_page, name="live_game"),
    path("move/", console.enter_move, name="enter_live_move"),
    path("correct/", console.correct_move, name="correct_live_move"),
    path("undo/", console.undo_move, name="undo_live_move"),
    path("swap-names/", console.swap_names, name="swap_live_names"),
    path("end/", ending.live_ending_page, name="live_ending"),
    path("end/record/", ending.record_live_game, name="record_live_game"),
]
of_live_games: list[URLPattern | URLResolver] = [
    path("", staging.live_games_page, name="live_games"),
    path("follow/<int:game_id>/", staging.follow_game, name="follow_game"),
    path("take-off/<int:game_id>/", staging.take_off_stage, name="take_off_stage"),
    path("front/<int:game_id>/", staging.bring_to_front, name="bring_to_front"),
    path("commentary/", commentary.commentary_page, name="commentary"),
    path("<int:game_id>/", include(of_game)),
]
of_desk: list[URLPattern | URLResolver] = [
    path("live/", include(of_live_games)),
    path("hall/projector/", screens.choose_subject, name="choose_subject"),
    path("standings/prizes/ceremony/", screens.ceremony_page, name="ceremony"),
    path("standings/prizes/ceremony/step/", screens.show_ceremony_step, name="show_ceremony_step"),
    path("standings/prizes/ceremony/end/", screens.end_ceremony, name="end_ceremony"),
]
of_festival_ceremony = [
    path("", festival_ceremony.ceremony_page, name="festival_ceremony"),
    path("order/", festival_ceremony.set_order, name="order_festival_ceremony"),
    path("step/", festival_ceremony.show_step, name="show_festival_step"),
    path("end/", festival_ceremony.end, name="end_festival_ceremony"),
]
of_public = [
    path("screen/", projector.screen, name="screen"),
    path("stage/ceremony/<int:step>/", between_games.ceremony_slide, name="ceremony_slide"),
    path("stage/", big_screen.stage, name="stage"),
]
of_api = [
    path("live/", live_games.GamesOnStage.as_view(), name="live_games"),
    path("games/<int:id>/live/", live_games.OneLiveGame.as_view(), name="live_game"),
    path("games/<int:id>/live/moves/", live_games.LiveMoves.as_view(), name="live_moves"),
    path("games/<int:id>/live/swap-names/", live_games.SwapNames.as_view(), name="live_swap_names"),
    path("games/<int:id>/live/finish/", live_games.FinishLiveGame.as_view(), name="live_finish"),
    path("games/<int:id>/live/offers/", live_games.LiveOffers.as_view(), name="live_offers"),
    path("ceremony/", screen_calls.Ceremony.as_view(), name="ceremony"),
    path("projectors/<int:number>/", screen_calls.Projector.as_view(), name="projector"),
]

public: list[URLPattern | URLResolver] = [
    path("t/<slug:slug>/", include(of_public)),
    path("f/<slug:slug>/screen/", projector.festival_screen, name="festival_screen"),
    path("f/<slug:slug>/stage/", festival_stage.stage, name="festival_stage"),
    path("f/<slug:slug>/stage/ceremony/<int:step>/", festival_stage.slide, name="festival_ceremony_slide"),
]
desk: list[URLPattern | URLResolver] = [
    path("t/<slug:slug>/", include(of_desk)),
    path("f/<slug:slug>/hall/ceremony/", include(of_festival_ceremony)),
]
api: list[URLPattern | URLResolver] = [
    path("tournaments/<slug:slug>/", include(of_api)),
    path(
        "festivals/<slug:slug>/ceremony/", ceremony_calls.FestivalCeremony.as_view(), name="festival_ceremony"
    ),
]
