"""Every route, as every role. A new route fails here until someone says who may use it."""

import re

import pytest
from django.test import Client

from tests.day import WITH_A_VERB, Day
from tests.routes import routes
from tournaments.models import Festival, Pairing, Role, Staff
from tournaments.services import staff
from tournaments.services.rounds import lifecycle
from tournaments.services.writing import Actor

pytestmark = pytest.mark.django_db
ANYONE, ACCOUNT, OWNER = 0, 1, 99
ROLES = {"anonymous": ANYONE, "stranger": ACCOUNT, **{role.name: role for role in Role}, "owner": OWNER}
LEAST_ROLE = {
    ANYONE: """
        start remember my_table card pairings standings more cross_table records rules judge game screen
        workbook one_table home festival festival_screen festival_workbook phone typed_code send_result
        healthz language signin signout signin_link join api:schema api:docs api:recheck
    """,
    ACCOUNT: "desk:home desk:new account",
    Role.SCOREKEEPER: """
        desk:start desk:rounds desk:round desk:change_round desk:game desk:preview desk:change_game
        desk:players desk:change_players desk:standings desk:prizes desk:referee desk:judge desk:hall
        desk:phone_test desk:print desk:export desk:web_page desk:log desk:festival api_tokens
    """,
    Role.REFEREE: "desk:rule desk:words",
    Role.ORGANISER: """
        desk:pair desk:repair desk:import_players desk:new_team desk:entrant desk:import_results
        desk:settings staff
    """,
    OWNER: "backups",
}
API_READS = """
        tournaments tournament announcements entrants rounds round games game sheet judge standings clubs
        records table workbook
    """
API_CALLS = {
    Role.SCOREKEEPER: "GET:queue PUT:result DELETE:result POST:submit POST:confirm PATCH:entrant",
    Role.REFEREE: "POST:rule",
    Role.ORGANISER: """
        POST:tournaments PATCH:tournament POST:entrants POST:rounds DELETE:round POST:publish
        POST:unpublish
    """,
}
TOTALS = {"first_score": 45, "second_score": 41}
BODIES = {
    "tournaments": {"name": "New"},
    "entrants": {"players": [{"name": "Z"}]},
    "rule": {"kind": "accept"},
}
BODIES |= {"result": TOTALS, "submit": TOTALS}
# Buttons on pages that lower roles may open.
GUARDED_BUTTONS = [
    (Role.ORGANISER, "desk:change_round", {"action": "discard", "number": 2}),
    (Role.ORGANISER, "desk:players", {"action": "add", "name": "Z"}),
    (Role.ORGANISER, "desk:prizes", {"action": "add", "kind": "place", "place": 4}),
    (Role.ORGANISER, "desk:festival", {"action": "save", "name": "Mine"}),
    (Role.ORGANISER, "desk:change_players", {"action": "round-robin"}),
    (Role.REFEREE, "desk:hall", {"action": "announce", "text": "Lunch"}),
    (Role.REFEREE, "desk:referee", {"action": "accept-words", "word": "ZORG"}),
]


@pytest.fixture
def address():
    day = Day(4, planned_rounds=3)
    game = day.open_round()[0]
    day.type_sheet(game, WITH_A_VERB)
    day.finish_round()
    day.do(lifecycle.pair_round)
    Day(slug="elsewhere")
    known = {
        "slug": "open",
        "number": 1,
        "game_id": game.id,
        "id": game.id,
        "key": "standings",
        "kind": "csv",
    }
    known |= {
        "table": "players",
        "test": "x",
        "secret": "x",
        "code": Pairing.objects.get(pk=game.id).link_code,
    }

    def fill(name, /, **others):
        values = known | ({"code": "en"} if name == "language" else {}) | others
        return re.sub(r"<\w+:(\w+)>", lambda part: str(values[part[1]]), dict(routes())[name]) + "?word=mer"

    return fill


def visitor(role, users):
    client = Client()
    if role:
        user = users.objects.create_user(f"user{role}", is_superuser=role == OWNER)
        festival = Festival.objects.get(slug="elsewhere" if role == ACCOUNT else "open")
        Staff.objects.create(
            user=user, festival=festival, role=role if role in Role.values else Role.ORGANISER
        )
        client.force_login(user)
        client.token = staff.create_token(Actor(user), festival, "test")
    return client


def test_every_route_has_a_stated_audience():
    stated = {name for names in LEAST_ROLE.values() for name in names.split()}
    stated |= {
        f"api:{call.split(':')[-1]}" for calls in (API_READS, *API_CALLS.values()) for call in calls.split()
    }
    assert {name for name, _ in routes()} == stated


@pytest.mark.parametrize("role", ROLES.values(), ids=ROLES)
def test_pages_let_in_exactly_their_audience(address, role, django_user_model):
    client = visitor(role, django_user_model)
    for least, names in LEAST_ROLE.items():
        for name in set(names.split()) - {"signout"}:
            for reply in (client.get(address(name)), client.post(address(name))):
                is_refused = reply.status_code == 403 or reply.get("Location", "").startswith("/signin/")
                assert is_refused == (role < least), name
                assert reply.status_code != 404 or name in ("signin_link", "join"), name
                assert "default-src 'self'" in reply["Content-Security-Policy"]


@pytest.mark.parametrize("role", ROLES.values(), ids=ROLES)
def test_buttons_write_only_for_their_role(address, role, django_user_model):
    client = visitor(role, django_user_model)
    for least, name, data in GUARDED_BUTTONS:
        before = Festival.objects.get(slug="open").revision
        client.post(address(name, **data), data)
        assert (Festival.objects.get(slug="open").revision != before) == (role >= least), name


@pytest.mark.parametrize("role", ROLES.values(), ids=ROLES)
def test_the_api_reads_for_anyone_and_writes_for_the_role(address, role, django_user_model):
    signed_in = visitor(role, django_user_model)
    headers = {"Authorization": f"Bearer {signed_in.token}"} if role else {}
    for name in API_READS.split():
        assert Client().get(address(f"api:{name}"), headers=headers).status_code == 200, name
    for least, calls in API_CALLS.items():
        for method, name in (call.split(":") for call in calls.split()):
            send, body = (
                getattr(signed_in, method.lower()),
                BODIES.get(name, {}),
            )
            reply = send(address(f"api:{name}"), body, content_type="application/json", headers=headers)
            creates_at_home = role == ACCOUNT and name == "tournaments"
            assert (reply.status_code in (401, 403)) == (role < least and not creates_at_home), (method, name)
            assert send(address(f"api:{name}"), body, content_type="application/json").status_code in (
                401,
                403,
            )


def test_a_form_without_its_token_and_an_unknown_host_are_refused(address, django_user_model):
    client = Client(enforce_csrf_checks=True)
    client.force_login(django_user_model.objects.create_superuser("owner"))
    assert client.post(address("desk:players"), {"action": "add", "name": "Z"}).status_code == 403
    assert client.get("/", headers={"Host": "elsewhere.example"}).status_code == 400
