import io
import re

import openpyxl
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.day import WITH_A_VERB, Day, exported
from tests.pages.desk import words
from tests.routes import PUBLIC_PAGES
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import Festival, Pairing
from tournaments.services.entrants import entering, merging
from tournaments.services.results import rulings
from tournaments.services.rounds import lifecycle
from tournaments.services.setup import tournament_settings, tournaments, word_lists

pytestmark = pytest.mark.django_db
DESK_PAGES = [
    "players/",
    "players/?add",
    "players/1/",
    "rounds/3/",
    "rounds/3/repair/",
    "standings/",
    "standings/prizes/",
    "referee/",
]
DESK_PAGES += ["hall/", "export/", "log/", "hall/print/round/", "hall/print/cards/", "hall/print/booklet/"]


def test_a_draft_is_on_no_public_page_and_takes_no_result(client):
    day = Day(4)
    day.do(lifecycle.pair_round)
    pairing = Pairing.objects.first()
    for path in PUBLIC_PAGES:
        assert not re.search("against|starts|Starts", client.get(f"/t/open/{path}").text), path
    for path in ("/t/open/pairings/?round=1", f"/t/open/games/{pairing.pk}/", f"/r/{pairing.link_code}/"):
        assert client.get(path).status_code == 404
    assert client.get("/api/v1/tournaments/open/rounds/1/games/").status_code == 404
    assert (
        openpyxl.load_workbook(io.BytesIO(client.get("/t/open/export.xlsx").content))["Pairings"].max_row == 1
    )
    client.post(f"/r/{pairing.link_code}/", {"action": "send", "first_score": 1, "second_score": 2})
    assert not pairing.results.exists()


def test_a_page_is_not_sent_again_until_something_changes(client, django_assert_num_queries):
    day = Day(4).play()
    etag = client.get("/t/open/pairings/")["ETag"]
    with django_assert_num_queries(1):
        assert client.get("/t/open/pairings/", headers={"If-None-Match": etag}).status_code == 304
    assert "Ronde 1" in client.get("/t/open/pairings/", headers={"Accept-Language": "fr"}).text
    day.open_round()
    assert "Round 2" in client.get("/t/open/pairings/", headers={"If-None-Match": etag}).text


def test_a_name_is_found_without_its_accents_and_remembered(client):
    day = Day(2)
    day.open_round()
    number = day.enter("Éloïse Lœuillet")
    shown = r'<li data-name="[^"]*"\s*>\s*<a href="[^"]*remember/(\d+)'
    assert re.findall(shown, client.get("/t/open/?q=LOEUILLET eloise").text) == [str(number)]
    client.get(f"/t/open/remember/{number}/")
    page = client.get("/t/open/", follow=True).text
    assert "No game this round." in page
    assert "Absent" not in page
    assert "Send a result" not in page


def test_names_stay_text_and_namesakes_are_told_apart(organiser):
    day = Day()
    day.enter("<script>x</script>")
    for club in ("Cognac", "Saintes", "Saintes"):
        day.enter("Marie Martin", club=club)
    day.play(3)
    for path in [
        *(f"/t/open/{path}" for path in PUBLIC_PAGES),
        *(f"/desk/t/open/{path}" for path in DESK_PAGES),
    ]:
        assert "<script>x" not in organiser.get(path).text, path
    for path in ("/t/open/pairings/", "/desk/t/open/hall/print/scoresheets/"):
        assert len(set(re.findall(r"Marie Martin \(.*?\)", organiser.get(path).text))) == 3


def test_page_print_and_export_give_one_order_after_rematches(organiser):
    day = Day(4, planned_rounds=4).play(3)
    for game in day.open_round():
        day.score(game, 250, 300)
    order = [row["player"] for row in exported("open", "standings")]
    for path in ("/t/open/standings/", "/desk/t/open/hall/print/standings/"):
        assert re.findall(r'class="name">\s*(?:<a [^>]*>)?([A-D])\b', organiser.get(path).text) == order


def test_an_unlisted_festival_is_off_the_home_page_and_open_by_its_address(client):
    day = Day(2, name="Secret cup")
    tournaments.change_festival(day.actor, Festival.objects.get(), name="Secret cup", listed=False)
    assert "Secret cup" not in client.get("/").text + client.get("/api/v1/tournaments/").text
    assert "Secret cup" in client.get("/t/open/").text


def test_the_judge_follows_the_tournament_gives_no_hint_and_can_be_closed(client):
    day = Day()
    day.do(word_lists.accept_words, ["zorg"])
    assert "✓ allowed" in words(client.get("/t/open/judge/?word=Zorg").text)
    assert "conjugated" in client.get("/t/open/judge/?word=jouera").text
    assert "it lacks" in client.get("/t/open/judge/?word=trace&base=mer").text
    assert "TRACE" not in client.get("/t/open/judge/?word=tracze").text
    day.do(tournament_settings.change_settings, judge_is_public=False)
    for path in ("/t/open/judge/", "/api/v1/tournaments/open/judge/"):
        assert client.get(f"{path}?word=mer").status_code == 403


def test_a_ruling_that_changed_a_score_is_shown_with_its_reason(client):
    day = Day(2)
    (game,) = day.open_round()
    day.type_sheet(game, WITH_A_VERB)
    day.do(rulings.make_ruling, game.id, "strike", side="A", word="JOUERA", reason="Future tense")
    for path in ("pairings/", f"games/{game.id}/"):
        assert "The referee struck JOUERA. Future tense" in words(client.get(f"/t/open/{path}").text)


def test_a_game_with_moves_is_stepped_through_and_shows_the_missed_jarnacs(client):
    day = Day(2)
    (game,) = day.open_round()
    day.type_sheet(
        game, "end: time\nmoves:\nA draw TRACEW\nA play ARC\nA draw X\nA pass\nB draw OOOUUU\nB pass"
    )
    assert "plays ARC" in client.get(f"/t/open/games/{game.id}/?step=2").text
    assert re.search(r"Missed Jarnacs.*ARC → [ACERT]{5}", client.get(f"/t/open/games/{game.id}/").text, re.S)


def test_the_projector_holds_48_names_on_a_slide(client):
    for slug, size, slides in (("open", 48, 1), ("larger", 50, 2)):
        Day(size, slug=slug).open_round()
        assert client.get(f"/t/{slug}/screen/").text.count('class="slide pairings') == slides


def test_the_records_never_cut_a_tie(client):
    day = Day(8)
    for game, score in zip(day.open_round(), ((400, 390), (380, 370), (360, 100), (360, 90)), strict=True):
        day.score(game, *score)
    page = client.get("/t/open/records/").text
    assert (len(re.findall(r">\s*360\s*<", page)), re.findall(r">\s*100\s*<", page)) == (2, [])


def test_no_page_makes_more_queries_for_a_larger_field(organiser):
    def queries(slug, size):
        day = Day(size, slug=slug, planned_rounds=4).play(2)
        for game in day.open_round():
            day.type_sheet(game, WITH_A_VERB)
        paths = [
            *(f"/t/{slug}/{path}" for path in [*PUBLIC_PAGES, "export.xlsx"]),
            *(f"/desk/t/{slug}/{path}" for path in DESK_PAGES),
        ]
        for path in [*paths, f"/api/v1/tournaments/{slug}/standings/"]:
            with CaptureQueriesContext(connection) as made:
                assert organiser.get(path).status_code == 200
            yield len(made)

    Day(slug="earlier").enter("Zoé Ancel")  # So that both have someone to suggest.
    # Both are long lists, since a short one is another page: it always has the form for a new player.
    assert list(queries("small", 14)) == list(queries("large", 40))


def test_standings_after_a_round_leave_out_the_next_rounds_bye(organiser):
    day = Day(5).play()
    day.open_round()
    assert "Standings during round 2" in organiser.get("/t/open/standings/").text
    for path in ("/t/open/standings/?round=1", "/desk/t/open/hall/print/round/?round=2"):
        page = organiser.get(path)
        assert "Standings after round 1" in page.text
        assert sum(line.totals.wins for line in page.context["lines"]) == 3


def test_a_phone_does_not_open_on_the_newcomer_who_got_its_owners_number(client):
    day = Day(3)
    client.get("/t/open/remember/3/")
    assert client.get("/t/open/").url == "/t/open/me/3/"
    day.do(merging.merge, 2, 3)
    day.do(entering.enter_entrant, NewEntrant((NewPlayer("Newcomer"),), number=3))
    assert "Find your name" in client.get("/t/open/").text
