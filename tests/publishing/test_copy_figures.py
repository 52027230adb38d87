"""The copy says what the laptop says."""

import io
import re

import pytest
from openpyxl import load_workbook

from tests.day import LATE_JARNAC, WITH_A_VERB, Day
from tests.finals_day import at_the_final
from tests.live_day import WITH_A_JARNAC, LiveDay
from tests.pages.desk import words
from tests.publishing.copies import Copy
from tests.seasons.club import Club, person
from tests.tournament_file.laptops import full_day
from tournaments.stage.selectors.ceremony import ceremony_slides
from tournaments.stage.services.screens import show_ceremony_step

pytestmark = pytest.mark.django_db


@pytest.fixture
def laptop(client):
    def read(path, language="en"):
        html = client.get(path, headers={"accept-language": language}).text
        main = re.search(r'id="frozen".*?</p>(.*)</main>', html, re.S)[1]
        return words(re.split(r'id="polled".*?>', main, flags=re.S)[-1])

    return read


def tables_of(html):
    return [words(table) for table in re.findall(r"<table.*?</table>", html, re.S)]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_pages_of_a_day_with_a_team_a_ruling_and_finals_have_the_same_words(laptop, language):
    day = full_day()
    copy, ruled = Copy(day.fresh, language=language), day.tables(1)[0]
    for page in ("pairings", "standings", "records", "rules"):
        assert copy.read(f"{page}.html") == laptop(f"/t/open/{page}/", language)
    for address, path in {
        "rounds-2.html#round-1": "pairings/?round=1",
        "rounds-1.html#names-2": "pairings/?round=2&by=name",
        "cross-table.html": "cross-table/",
        f"games/{ruled.id}.html": f"games/{ruled.id}/",
    }.items():
        # These leave out the announcement, or it would change them all.
        assert f"Bravo Odile Marchais {copy.read(address)}" == laptop(f"/t/open/{path}", language)
    for number in day.state.entrants:
        table = copy.read(f"tables-1.html#n{number}").removeprefix(str(day.state.entrants[number]))
        situation = re.split("All my games|Toutes mes parties", table)[0].strip()
        assert len(situation) > 20
        assert situation in laptop(f"/t/open/players/{number}/", language)


def test_cards_and_each_kind_of_standings_have_the_same_tables(client):
    day = full_day()
    copy = Copy(day.fresh)
    shown = {f"players-1.html#n{number}": f"players/{number}/" for number in day.state.entrants}
    shown |= {
        "standings-2.html#round-1": "standings/?round=1",
        "standings-by-group.html#clubs": "standings/?clubs",
    }
    for address, path in shown.items():
        assert tables_of(client.get(f"/t/open/{path}").text)[-1] in copy.read(address)


def test_the_workbook_has_the_same_cells(client):
    def cells(data):
        return {tab.title: list(tab.values) for tab in load_workbook(io.BytesIO(data))}

    copy = Copy(full_day().fresh)
    assert cells(copy.bytes["results.xlsx"]) == cells(client.get("/t/open/export.xlsx").content)


def test_free_play_has_the_same_games_and_standings(laptop):
    day = Day(3, format="free-play")
    for game in ((1, 2, 300, 200), (3, 1, 250, 200), (2, 3)):
        day.record(*game)
    copy = Copy(day.fresh)
    for page in ("pairings", "standings"):
        assert copy.read(f"{page}.html") == laptop(f"/t/open/{page}/")


def test_only_a_game_with_moves_can_be_replayed(laptop):
    day = Day(4)
    with_moves, with_boards = day.open_round()
    day.type_sheet(with_moves, LATE_JARNAC)
    day.type_sheet(with_boards, WITH_A_VERB)
    copy = Copy(day.fresh)
    assert [path for path in copy.files if "moves" in path] == [f"games/{with_moves.id}-moves.html"]
    move = re.search(r"3/10 · (.*?TRACE)", laptop(f"/t/open/games/{with_moves.id}/?step=3"))[1]
    assert move in copy.read(f"games/{with_moves.id}-moves.html")


def test_the_stage_has_the_live_final_and_then_the_first_page_has_the_podium(laptop):
    day = at_the_final()
    final = LiveDay(day, day.game_of(1)).type(WITH_A_JARNAC)
    assert Copy(day.fresh).read("stage.html") == laptop("/t/open/stage/")
    day = Day(4, slug="short", planned_rounds=1).play()
    assert (Copy(day.fresh).holding('podium-card"'), Copy(final.day.fresh).holding('podium-card"')) == (
        ["index.html", "tables-1.html"],
        [],
    )


def test_the_ceremony_is_drawn_as_on_the_laptop_with_no_dark_link_on_its_dark_ground(client):
    day = Day(4, planned_rounds=1).play()
    for step in range(len(ceremony_slides(day.state))):
        day.do(show_ceremony_step, step)
        pages = Copy(day.fresh).pages["stage.html"], client.get("/t/open/stage/").text
        copied, own = (
            re.findall(r"<(\w+)", one.partition('id="staged"')[2].split("</main>")[0]) for one in pages
        )
        assert copied == own


def test_a_season_has_the_same_tables(client):
    club = Club()
    club.event(("Ana", "Bo", 300, 200), ("Cy", "Ana", 250, 250))
    club.event(("Bo", "Ana", 410, 400))
    copy, ana = Copy(club.season), person("Ana")
    own = copy.holding(f'id="n{ana}"')[0] + f"#n{ana}"
    for address, path in {"index.html": "", "ratings.html": "ratings/", own: f"people/{ana}/"}.items():
        tables = tables_of(client.get(f"/s/club/{path}").text)
        assert tables
        assert [table for table in tables if table not in copy.read(address)] == []


def test_a_link_previews_and_search_engines_keep_out_unless_invited():
    day = Day(2, name='Coupe "d’été" <b>', venue="Salle des fêtes").play()
    page = Copy(day.fresh, address="https://club.example/coupe").pages["standings.html"]
    assert dict(re.findall(r'property="og:(\w+)" content="(.*?)"', page)) == {
        "type": "website",
        "title": "Standings · Coupe &quot;d’été&quot; &lt;b&gt;",
        "description": "Salle des fêtes · Pairings, results and standings",
        "url": "https://club.example/coupe/standings.html",
        "image": "https://club.example/coupe/static/online-preview.png",
    }
    kept_out = Copy(day.fresh)
    assert kept_out.holding("noindex") == sorted(kept_out.pages)
    assert Copy(day.fresh, may_be_indexed=True).holding("noindex") == []
