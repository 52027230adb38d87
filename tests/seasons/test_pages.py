import io
from datetime import date

import pytest
from django.contrib.auth.models import User
from openpyxl import load_workbook

from seasons.models import Season
from seasons.services import events
from tests.built_once import built_once
from tests.day import WITH_A_VERB, Day
from tests.pages.desk import alerts, words
from tests.seasons.club import Club, person
from tournaments.models import Role, Staff, Tournament
from tournaments.services.people import directory
from tournaments.services.setup import staff
from tournaments.services.writing import COMMAND, Actor

pytestmark = pytest.mark.django_db
PAGES = ["", "?clubs", "ratings/", "events/", "print/", "export/standings.csv", "export/ratings.csv"]


@pytest.fixture
@built_once
def club():
    club = Club()
    club.first = club.event(("Ana", "Bo", 300, 200), ("Cy", "Ana", 250, 250))
    club.event(("Bo", "Ana", 410, 400), round_minutes=30)
    return club


def test_someone_who_runs_one_tournament_is_shown_no_season(desk):
    Day(4).play()
    pages = [desk.client.get(path, follow=True) for path in ("/", "/desk/", "/desk/new/", "/t/open/more/")]
    pages += [desk.client.get(desk.address(name), follow=True) for name in ("players", "rounds", "standings")]
    # The one way in is folded away, in the home page's menu.
    assert [words(page.text).lower().count("season") for page in pages] == [0, 1, 0, 0, 0, 0, 0]
    assert "season" not in words(pages[1].text.partition("<main")[2]).lower()


def test_a_persons_page_has_their_events_opponents_games_and_curve(club, client):
    page = client.get(f"/s/club/people/{person('Ana')}/")
    assert "Bo 1 0 1 +90 Cy 0 1 0 0" in words(page.text)
    assert "Best games 400–410 against Bo" in words(page.text)
    assert page.text.count("<circle") == 2


def test_a_word_in_doubt_or_struck_is_not_among_the_finest(club, client):
    def finest():
        history = client.get(f"/s/club/people/{person('Ana')}/").context["history"]
        return [word for word, _game in history.best_words]

    game = club.first.record("Ana", "Bo")
    club.first.type_sheet(game, WITH_A_VERB.replace("MER", "MAISON").replace("45", "72"))
    assert finest() == ["MAISON"]
    club.first.strike(game, "JOUERA")
    assert finest() == ["MAISON"]


def test_someone_kept_off_is_on_no_public_page_and_nobody_takes_their_rank(club, client):
    client.get("/s/club/")
    directory.set_unlisted(COMMAND, club.festival, person("Ana"), True)
    rival = f"people/{person('Bo')}/"
    paths = [f"/s/club/{page}" for page in (*PAGES, rival)]
    paths += [f"/api/v1/seasons/club/{page}" for page in ("tables/standings/", "tables/ratings/", rival)]
    for path in paths:
        assert ((page := client.get(path)).status_code, "Ana" in page.text) == (200, False), path
    book = load_workbook(io.BytesIO(client.get("/s/club/export.xlsx").content))
    assert "Ana" not in {cell for sheet in book for row in sheet.values for cell in row}
    assert client.get(f"/s/club/people/{person('Ana')}/").status_code == 404
    assert club.table()[0] == "2 Bo 3 2"


def test_names_stay_text(client):
    Club().event(("<b>Ana", "=Bo", 300, 200), name="<i>Night", date=None)
    assert not any(
        tag in client.get(f"/s/club/{page}").text for page in PAGES[:5] for tag in ("<b>Ana", "<i>")
    )
    assert "'=Bo" in client.get("/s/club/export/standings.csv").text


def test_a_new_evening_copies_the_last_and_enters_those_ticked(club, desk):
    page, ticked = desk.client.get("/desk/s/club/evening/"), [person("Ana"), person("Cy")]
    after = desk.click(page, "Start the evening", present=ticked, date="2025-09-19")
    evening = Day.of(Tournament.objects.last())
    assert after.request["PATH_INFO"] == "/desk/t/club-2025-09-19/rounds/free/"
    assert (evening.fresh.name, evening.fresh.round_minutes) == ("Evening of Sept. 19, 2025", 30)
    assert [one.players[0].id for one in evening.state.active if one.rating] == ticked
    assert club.first.fresh.play_has_ended
    again = desk.click(page, "Start the evening", present=[person("Bo")], date="2025-09-19")
    assert ("has its evening already" in alerts(again)[0], Tournament.objects.count()) == (True, 3)


def test_a_season_is_made_from_tournaments_of_several_festivals(desk):
    days = [Day(2, slug=slug, planned_rounds=1, date=date(2026, 5, 1)).play() for slug in ("open", "cup")]
    chosen = [day.tournament.pk for day in days]
    page = desk.click(desk.client.get("/desk/new-season/"), "Create", name="Tour", tournaments=chosen)
    assert "1 A 4 2 2 2 2 B 2 2 1 1" in words(page.text)
    assert "Season · Tour" in desk.client.get("/t/open/more/").text


def test_a_bad_scale_is_explained_and_kept(club, desk):
    page = desk.click(desk.client.get("/desk/s/club/"), "Save", scale="10, six")
    assert ("Give whole numbers" in page.text, 'value="10, six"' in page.text) == (True, True)
    assert "Give whole numbers" in desk.click(page, "Save", scale="10 7,5 5").text
    desk.click(page, "Save", scale="10 6")
    assert Season.objects.get().scale == [10, 6]


def test_a_club_night_through_the_api(club, client):
    user = User.objects.create_user("org")
    Staff.objects.create(user=user, festival=club.festival, role=Role.ORGANISER)
    headers = {"Authorization": f"Bearer {staff.create_token(Actor(user), club.festival, 'script')}"}

    def call(method, path, **body):
        reply = getattr(client, method)(
            f"/api/v1/{path}", body, content_type="application/json", headers=headers
        )
        assert reply.status_code < 300, reply.text
        return reply.json() if reply.content else None

    keys = [one["key"] for one in call("get", "seasons/club/regulars/")["results"]]
    evening = (
        "tournaments/" + call("post", "seasons/club/evenings/", date="2025-09-19", present=keys[:2])["slug"]
    )
    [seated] = call("post", f"{evening}/pair-waiting/")["results"]
    call("delete", f"{evening}/games/{seated['id']}/")
    game = call("post", f"{evening}/games/", first="Zoé", second_number=1, sheet=WITH_A_VERB)
    call("post", f"{evening}/end-of-play/")
    assert (game["first"]["name"], game["first_score"], call("get", f"{evening}/queue/")["count"]) == (
        "Zoé",
        45,
        1,
    )
    rows = [row["cells"] for row in call("get", "seasons/club/tables/standings/")["results"]]
    assert [(row["player"], row["points"]) for row in rows] == [("Ana", 5), ("Bo", 3), ("Cy", 2), ("Zoé", 2)]


def test_a_new_evening_has_each_persons_club_and_last_category_and_starts_at_table_1():
    club = Club()
    club.event().enter("Ana", club="Pau", category="Vermeil")
    club.event(first_table=101).enter("Ana")
    evening = club.do(events.start_evening, date=date(2025, 10, 3), present=[str(person("Ana"))])
    [ana] = Day.of(evening).state.active
    assert (ana.club, ana.category, evening.first_table) == ("Pau", "Vermeil", 1)
