import re
from functools import cache
from urllib.parse import urlencode

import pytest
from django.contrib.messages import get_messages

from seasons.services import events
from tests.built_once import built_once
from tests.day import CASES, Day, plain_image
from tests.pages.desk import DrawnForms, alerts
from tests.routes import filled, routes
from tests.site.rows import every_row
from tournaments.models import Festival
from tournaments.photos.services import receiving
from tournaments.services.rounds import lifecycle
from tournaments.services.setup import categories
from tournaments.services.writing import COMMAND

pytestmark = pytest.mark.django_db


NONSENSE = [
    "-1",
    *(pytest.param(one, marks=pytest.mark.long) for one in ("9" * 30, "\x00")),
    *(pytest.param(one, marks=[pytest.mark.long, pytest.mark.on_one_database]) for one in ("", "x", "²")),
]
ARGUMENTS = dict.fromkeys(
    ("player_id", "prize_id", "announcement_id", "invitation_id", "token_id", "user_id", "ruling_id"), 0
)
ENDINGS = {"desk:delete", "desk:close", "download_backup"}
FILES = {"desk:federation_sheet", "desk:accounts", "desk:private_list", "desk:photo_image", "desk:online_zip"}


def desk_routes(names):
    return {f"desk:{name}" for name in names.split()}


# These show no error when their subject is missing, since a second click or another desk may have come first.
CONTENT_IF_GONE = {"cancel_invitation", "dismiss", "revoke_token"} | desk_routes(
    "confirm_clean decline_applicant delete_photo erase_leftover keep_leftover preview_strike raise_prize "
    "remove_prize take_down"
)
# These show no error either: they search, draw a preview, or read no field that the page shows.
NOTHING_TO_REFUSE = {"choose_backup_folder"} | desk_routes(
    "check_in_by_name create_season erase_leftover find_at_the_door keep_leftover "
    "preview_sheet preview_strike"
)
PLAIN_BUTTONS = desk_routes(
    "check_in_all choose_address end_ceremony extend_clock pause_clock read_photos_again recheck_again "
    "rehearse remove_logo reset_clock set_start_times start_clock"
)


@pytest.fixture
@built_once
def desk_paths():
    """The path of each desk route, in a tournament with a played round and a draft."""
    day = Day(5, planned_rounds=3).play()
    day.do(lifecycle.pair_round)
    events.start_season(COMMAND, day.fresh, "Open")
    known = ARGUMENTS | {
        "slug": "open",
        "number": 2,
        "game_id": day.tables(1)[0].id,
        "key": "round",
        "kind": "csv",
        "spelling": "MUR",
        "subject": "tournament",
        "file": "index.html",
        "application_id": 0,
        "member_id": 0,
        "place": 0,
        "leftover_id": 0,
        "photo_id": day.do(receiving.add_photos, plain_image()).photos[0].pk,
        "category_id": day.do(categories.save_category, None, name="Vermeil").pk,
        "person_id": day.state.entrants[3].players[0].id,
    }
    return {name: filled(path, known) for name, path in routes() if path.startswith("/desk/")}


@cache
def every_field():
    root = CASES.parent.parent
    templates = "".join(path.read_text(encoding="utf-8") for path in (root / "templates").rglob("*.html"))
    forms = "".join(
        path.read_text(encoding="utf-8")
        for pattern in ("tournaments/**/forms/**/*.py", "tournaments/*/forms.py", "seasons/forms.py")
        for path in root.glob(pattern)
    )
    return {*re.findall(r'name="(\w+)"', templates), *re.findall(r"(\w+) = [\w.]*[Ff]ield\(", forms)}


def is_refused(client, path, fields=None):
    """Post, and tell whether the reply is 404, 405, a form with errors, or a redirect with an error."""
    client.cookies.pop("messages", None)
    reply = client.post(path, urlencode(fields or {}), content_type="application/x-www-form-urlencoded")
    assert reply.status_code in (200, 204, 302, 404, 405), path
    levels = {one.level_tag for one in get_messages(reply.wsgi_request)}
    return reply.status_code in (404, 405) or bool(alerts(reply)) or bool(levels & {"error", "warning"})


def rows_once_printed(client, desk_paths):
    """Every stored row, after the one GET that writes: a printout notes the address that it bears."""
    assert client.get(desk_paths["desk:print"]).status_code == 200
    return every_row()


@pytest.mark.parametrize("value", NONSENSE)
def test_nonsense_in_every_field_of_any_route_is_refused_and_changes_nothing(organiser, desk_paths, value):
    fields, before, taken = (
        dict.fromkeys(every_field(), value),
        rows_once_printed(organiser, desk_paths),
        set(),
    )
    query = urlencode(fields)
    for name, path in desk_paths.items():
        assert organiser.get(f"{path}?{query}").status_code in (200, 302, 404), name
        if name not in ENDINGS and not is_refused(organiser, path, fields):
            taken.add(name)
    assert taken <= NOTHING_TO_REFUSE
    assert every_row() == before


def test_an_outsize_number_in_any_address_changes_nothing(organiser, desk_paths):
    before, taken = every_row(), set()
    for name, path in desk_paths.items():
        outsize = re.sub(r"/\d+/", f"/{'9' * 30}/", path)
        if outsize != path:
            assert organiser.get(outsize).status_code in (302, 404), name
            if not is_refused(organiser, outsize):
                taken.add(name)
    assert taken <= CONTENT_IF_GONE
    assert every_row() == before


def test_an_empty_post_writes_only_where_a_button_needs_no_field(organiser, desk_paths):
    written = set()
    for name, path in desk_paths.items():
        if name not in ENDINGS and not re.search(r"/\d+/", path):
            before = [*Festival.objects.order_by("pk").values_list("revision")]
            was_refused = is_refused(organiser, path)
            if [*Festival.objects.order_by("pk").values_list("revision")] != before:
                assert not was_refused, name
                written.add(name)
    assert written == PLAIN_BUTTONS


def test_a_get_writes_nothing_and_leads_to_a_page(organiser, desk_paths):
    revision = Festival.objects.get().revision
    for name, path in desk_paths.items():
        assert organiser.get(path, follow=True).status_code == 200, name
    assert Festival.objects.get().revision == revision


def test_a_post_to_a_page_is_refused_and_saves_nothing(desk):
    day = Day()
    assert desk.post("players", action="add", name="Zoé").status_code == 405
    assert day.state.entrants == {}


def test_an_action_leads_back_to_this_site_only(desk):
    Day(2)
    for origin in ("https://elsewhere.example/", "//elsewhere.example/"):
        assert desk.client.post(desk.address("check_in", 1), {"next": origin}).url == desk.address("players")


@pytest.mark.on_one_database
@pytest.mark.long
def test_no_form_of_a_page_holds_two_versions(organiser, desk_paths):
    for name, path in desk_paths.items():
        if name in FILES:
            continue
        for _address, _words, fields, _own in DrawnForms(organiser.get(path, follow=True)).buttons:
            assert [field for field, _value in fields].count("version") <= 1, name


def test_the_way_back_from_an_action_keeps_its_query(organiser):
    Day()
    assert organiser.get("/desk/new/create/?festival=open").url == "/desk/new/?festival=open"


def test_a_page_drawn_again_with_its_errors_keeps_its_tab(desk):
    Day()
    assert 'href="/desk/f/open/settings/" aria-current="page"' in desk.post("save_festival", name=" ").text
