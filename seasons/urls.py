from django.urls import URLPattern, URLResolver, include, path

from seasons import api as calls
from seasons.views import circuit, history, starting_ratings
from seasons.views import desk as desk_views
from seasons.views import public as pages

public = [
    path("", pages.standings, name="season"),
    path("ratings/", pages.ratings, name="season_ratings"),
    path("events/", pages.events, name="season_events"),
    path("people/<int:person_id>/", pages.person, name="season_person"),
    path("print/", pages.printout, name="season_print"),
    path("export.xlsx", pages.workbook, name="season_workbook"),
    path("export/<slug:key>.<slug:kind>", pages.one_table, name="season_table"),
]
_at_desk = [
    path("", desk_views.season_page, name="season"),
    path("save/", desk_views.save_season, name="save_season"),
    path("evening/", desk_views.new_evening_page, name="new_evening"),
    path("evening/start/", desk_views.start_evening, name="start_evening"),
    path("events/add/", desk_views.add_event, name="add_event"),
    path("events/remove/", desk_views.remove_event, name="remove_event"),
    path("events/ratings/", desk_views.take_ratings, name="take_ratings"),
    path("file/", circuit.event_file_page, name="event_file"),
    path("file/preview/", circuit.preview_event_file, name="preview_event_file"),
    path("file/save/", circuit.save_event_file, name="save_event_file"),
    path("ratings/", starting_ratings.starting_ratings_page, name="starting_ratings"),
    path("ratings/export.<slug:kind>", starting_ratings.starting_ratings_file, name="starting_ratings_file"),
    path("ratings/preview/", starting_ratings.preview_ratings, name="preview_ratings"),
    path("ratings/import/", starting_ratings.import_ratings, name="import_ratings"),
    path("ratings/clear/", starting_ratings.clear_ratings, name="clear_ratings"),
    path("history/", history.history_page, name="history"),
    path("history/preview/", history.preview_history, name="preview_history"),
    path("history/import/", history.save_history, name="save_history"),
    path("next/", desk_views.next_season, name="next_season"),
    path("delete/", desk_views.delete_season, name="delete_season"),
]
desk: list[URLPattern | URLResolver] = [
    path("new-season/", desk_views.new_season_page, name="new_season"),
    path("new-season/create/", desk_views.create_season, name="create_season"),
    path("s/<slug:slug>/", include(_at_desk)),
]
_in_api = [
    path("", calls.OneSeason.as_view(), name="season"),
    path("events/<slug:event>/", calls.OneEvent.as_view(), name="season_event"),
    path("regulars/", calls.Regulars.as_view(), name="regulars"),
    path("evenings/", calls.Evenings.as_view(), name="evenings"),
    path("past-games/", calls.PastGames.as_view(), name="past_games"),
    path("starting-ratings/", calls.StartingRatings.as_view(), name="starting_ratings"),
    path("tables/<slug:table>/", calls.SeasonTable.as_view(), name="season_table"),
    path("people/<int:person_id>/", calls.History.as_view(), name="season_person"),
    path("export.xlsx", calls.SeasonWorkbook.as_view(), name="season_workbook"),
]
api: list[URLPattern | URLResolver] = [
    path("seasons/", calls.Seasons.as_view(), name="seasons"),
    path("seasons/<slug:slug>/", include(_in_api)),
]
