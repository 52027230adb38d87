"""Nothing private is in any file of a copy, and what is taken back leaves every file."""

import pytest

from games.engine import read_sheet
from tests.day import LATE_JARNAC, WITH_A_VERB, Day
from tests.entrants.sign_ups import opened
from tests.publishing.copies import Copy
from tests.seasons.club import Club, person
from tests.tournament_file import laptops
from tournaments.models import Pairing
from tournaments.services.people import directory, privacy
from tournaments.services.results import submissions
from tournaments.services.results.claims import Claim
from tournaments.services.rounds import lifecycle
from tournaments.services.setup import tournaments, word_lists
from tournaments.services.writing import COMMAND, TABLE

pytestmark = pytest.mark.django_db


def leaks(copy, *secrets):
    """The pages and workbooks that hold any of these."""
    found = {one: [path for path in copy.holding(one) if not path.startswith("static/")] for one in secrets}
    return {secret: paths for secret, paths in found.items() if paths}


def test_no_file_has_a_contact_a_payment_a_code_or_a_way_to_write():
    day = laptops.full_day()
    copy = Copy(day.fresh.festival)
    codes = [code for game in Pairing.objects.all() for code in (game.typed_code, game.link_code) if code]
    private = (
        "odile@example.org",
        "06 98 76",
        "LIC7654",
        ">1937<",
        "Hush-hush",
        "873.21",
        "873,21",
        "Luc Parti",
    )
    assert codes
    assert leaks(copy, *private, *codes, "csrf", "<form ", "/desk/", "<img", "Send a result") == {}
    assert "t/open/results.xlsx" in copy.holding("Odile Marchais")


def test_a_sign_up_form_is_not_offered():
    assert leaks(Copy(opened(2).fresh), "Sign up", "sign-up") == {}


def test_a_draft_changes_no_file():
    day = Day(6).play(2)
    before = Copy(day.fresh)
    day.do(lifecycle.pair_round)
    assert Copy(day.fresh).bytes == before.bytes


def test_a_result_that_awaits_the_desk_is_in_no_file():
    day = Day(4, table_entry="desk")
    first, second = day.open_round()
    submissions.send_result(TABLE, day.fresh, first.id, Claim.totals(487, 396))
    submissions.send_result(TABLE, day.fresh, second.id, Claim(sheet=read_sheet(WITH_A_VERB)))
    assert [game.status for game in day.tables()] == ["submitted"] * 2
    copy = Copy(day.fresh)
    assert leaks(copy, "487–396", ">487<", "+91", "JOUERA", "TRACE", "45–41") == {}
    assert [path for path in copy.files if path.startswith("games/")] == []


def test_no_word_of_an_uploaded_list_is_suggested():
    day = Day(2)
    day.do(word_lists.upload_list, "Own", b"MER\nMERZ\nTRACE\nTRACEZQ\nBUTS\nJOUER\nJOUERA", replaces=True)
    day.type_sheet(game := day.open_round()[0], WITH_A_VERB + "\nrack A: Z\nrack B: ZQ")
    copy = Copy(day.fresh)
    assert f"games/{game.id}.html" in copy.holding("TRACE")
    assert leaks(copy, "MERZ", "TRACEZQ") == {}


def test_a_round_that_is_taken_back_leaves_every_file():
    day = Day(6, planned_rounds=4).play(2)
    before = Copy(day.fresh)
    day.open_round()
    published = Copy(day.fresh)
    day.do(lifecycle.unpublish, 3)
    after = Copy(day.fresh)
    assert after.bytes == before.bytes
    differing = {path for path, data in published.bytes.items() if after.bytes.get(path) != data}
    assert {"pairings.html", "tables-1.html"} < differing <= set(after.changed_since(published))


def test_anonymising_renews_every_file_that_had_the_name():
    day = Day(3, planned_rounds=3)
    number = day.enter("Odile Marchais")
    day.open_round()
    day.type_sheet(day.game_of(number), LATE_JARNAC)
    day.finish_round()
    day.play(2).do(tournaments.set_closed, True)
    before = Copy(day.fresh.festival)
    privacy.anonymise(COMMAND, day.fresh.festival, laptops.person(day, number))
    after = Copy(day.fresh.festival)
    assert len(before.holding("Marchais")) > 15
    assert set(before.holding("Marchais")) <= set(after.changed_since(before))
    assert leaks(after, "Marchais", "marchais", "Odile") == {}


def test_someone_kept_off_the_seasons_pages_is_in_no_file_of_a_season():
    club = Club()
    club.event(("Marchais", "Bo", 300, 200), ("Cy", "Marchais", 250, 260), ("Bo", "Cy", 250, 200))
    before = Copy(club.season)
    directory.set_unlisted(COMMAND, club.festival, person("Marchais"), True)
    after = Copy(club.season)
    assert {"index.html", "season.xlsx"} < set(before.holding("Marchais")) <= set(after.changed_since(before))
    assert (leaks(after, "Marchais"), after.broken_links()) == ({}, [])
