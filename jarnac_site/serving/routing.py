"""Which lane a request takes. It is a matter of speed alone: every lane checks who is asking."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.urls import Resolver404, resolve

from jarnac_site.accounts import is_rescue_path
from jarnac_site.serving.lanes import LaneName

# Routes that may compute for long, whoever asks.
SLOW_ROUTES = {
    LaneName.UPLOADS: (
        *("send_photo", "desk:add_photos", "desk:add_game_photo", "api:add_photos", "desk:upload_logo"),
        *("desk:preview_players", "desk:preview_results", "desk:preview_ratings"),
    ),
    LaneName.FILES: (
        "workbook",
        "festival_workbook",
        "one_table",
        "api:workbook",
        "api:table",
        "api:schema",
        *("season_workbook", "season_table", "api:season_workbook", "api:season_table"),
    ),
    LaneName.ANALYSIS: (
        "game",
        "cross_table",
        "api:recheck",
        *("desk:commentary", "api:live_offers"),
        *("season", "season_ratings", "season_events", "season_person", "season_print", "api:season_person"),
    ),
}
# The staff's long work.
CHORES = {
    *("desk:save_players", "desk:save_results"),
    *("desk:upload_list", "desk:print", "desk:web_page", "desk:copy_festival", "desk:rehearse"),
    *("desk:draw_results", "desk:delete", "desk:private_list", "download_backup"),
    *("desk:season", "desk:start_evening", "desk:take_ratings"),
    *("desk:import_ratings", "desk:starting_ratings_file"),
    *("api:evenings", "api:starting_ratings", "desk:preview_event_file", "desk:save_event_file"),
    *("desk:tournament_file", "desk:preview_tournament", "desk:save_tournament", "api:file", "api:add_file"),
}
_SLOW_LANES = {route: lane for lane, routes in SLOW_ROUTES.items() for route in routes}


@lru_cache(maxsize=4096)
def route_of(path: str) -> str:
    try:
        return resolve(path).view_name
    except Resolver404:
        return ""


def claims_to_be_staff(environ: Mapping[str, Any]) -> bool:
    has_session = f"{settings.SESSION_COOKIE_NAME}=" in environ.get("HTTP_COOKIE", "")
    return has_session or "HTTP_AUTHORIZATION" in environ


def may_send_a_backup(environ: Mapping[str, Any]) -> bool:
    path = environ["PATH_INFO"]
    if route_of(path) == "rescue":
        return is_rescue_path(path)
    return route_of(path) == "restore_backup" and claims_to_be_staff(environ)


def lane_for(environ: Mapping[str, Any]) -> LaneName:
    path, is_read = environ["PATH_INFO"], environ["REQUEST_METHOD"] in ("GET", "HEAD")
    if lane := _SLOW_LANES.get(route := route_of(path)):
        return lane
    if may_send_a_backup(environ):
        return LaneName.CHORES
    if claims_to_be_staff(environ) and path.startswith(("/desk/", "/api/", settings.STATIC_URL)):
        if route in CHORES:
            return LaneName.CHORES
        return LaneName.STAFF_PAGES if is_read else LaneName.STAFF_WRITES
    # A link writes. A phone's test is remembered in the process where the desk looks for it.
    if route in ("signin_link", "phone"):
        return LaneName.TABLES
    is_preview = route == "send_result" and "HTTP_HX_REQUEST" in environ
    return LaneName.PHONES if is_read or is_preview else LaneName.TABLES
