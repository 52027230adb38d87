import re

import pytest

from seasons.services import events
from tests.day import CASES, Day, plain_image
from tests.pages.desk import DrawnForms
from tests.routes import filled, routes
from tournaments.models import Festival
from tournaments.photos.services import receiving
from tournaments.services.rounds import lifecycle
from tournaments.services.setup import categories
from tournaments.services.writing import COMMAND

pytestmark = pytest.mark.django_db


NONSENSE = [
    "-1",
    "9" * 30,
    "\x00",
    *(pytest.param(one, marks=pytest.mark.on_one_database) for one in ("", "x", "²")),
]
ARGUMENTS = dict.fromkeys(
    ("player_id", "prize_id", "announcement_id", "invitation_id", "token_id", "user_id", "ruling_id"), 0
)
ENDINGS = {"desk:delete", "desk:close", "download_backup"}
FILES = {"desk:private_list", "desk:photo_image"}


@pytest.fixture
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
        "application_id": 0,
        "member_id": 0,
        "place": 0,
        "leftover_id": 0,
        "photo_id": day.do(receiving.add_photos, plain_image()).photos[0].pk,
        "category_id": day.do(categories.save_category, None, name="Vermeil").pk,
        "person_id": day.state.entrants[3].players[0].id,
    }
    return {name: filled(path, known) for name, path in routes() if path.startswith("/desk/")}


def every_field():
    root = CASES.parent.parent
    templates = "".join(path.read_text(encoding="utf-8") for path in (root / "templates").rglob("*.html"))
    forms = "".join(
        path.read_text(encoding="utf-8")
        for pattern in ("tournaments/**/forms/**/*.py", "tournaments/*/forms.py", "seasons/forms.py")
        for path in root.glob(pattern)
    )
    return {*re.findall(r'name="(\w+)"', templates), *re.findall(r"(\w+) = [\w.]*[Ff]ield\(", forms)}


@pytest.mark.parametrize("value", NONSENSE)
def test_nonsense_in_any_field_of_any_route_is_never_a_crash(organiser, desk_paths, value):
    fields = dict.fromkeys(every_field(), value)
    for name, path in desk_paths.items():
        assert organiser.get(path, fields).status_code < 500, name
        if name not in ENDINGS:
            assert organiser.post(path, fields).status_code < 500, name


def test_an_outsize_number_in_any_address_is_never_a_crash(organiser, desk_paths):
    for name, path in desk_paths.items():
        if name not in ENDINGS:
            assert organiser.post(re.sub(r"/\d+/", f"/{'9' * 30}/", path)).status_code < 500, name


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
    assert 'href="/desk/f/open/" aria-current="page"' in desk.post("save_festival", name=" ").text
