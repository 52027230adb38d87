"""A tournament that arrives without its word list, and a list that is too short to be a dictionary."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.day import Day, refused
from tests.pages.desk import asked
from tests.tournament_file.laptops import add, another_laptop, opened, saved
from tournaments.models import Result
from tournaments.services import jobs
from tournaments.services.results import rechecks
from tournaments.services.setup import word_lists

pytestmark = pytest.mark.django_db
OURS = b"ZORGL\nMER\n"


def queried():
    jobs.run_waiting()
    findings = Result.objects.get(is_current=True).sheet.report.findings
    return sorted(one.word for one in findings if one.code == "unknown-word")


@pytest.fixture
def data():
    with another_laptop():
        day = Day(2, planned_rounds=1)
        day.do(word_lists.upload_list, "Ours", OURS, replaces=True)
        day.type_sheet(
            day.open_round()[0], "score: 34-25\nend: time\nboard A:\nZORGL\nMER\nboard B:\nTRUC\nLAC"
        )
        assert queried() == ["LAC", "TRUC"]
        return saved(day)


def of_version_1(data):
    document = json.loads(data) | {"version": 1}
    for row in (document["tournament"], *document["members"]):
        for name in ("word_list_digest", "word_list_replaces", "rating_source"):
            row.pop(name, None)
    return json.dumps(document).encode()


@pytest.mark.parametrize("version", [bytes, of_version_1])
def test_nothing_rechecks_with_another_dictionary(data, version):
    day = opened(version(data))
    for recheck in (
        lambda: day.change(steal_limit=1),
        lambda: day.do(word_lists.set_words, accepted=["QAT"], refused=[]),
        lambda: day.do(rechecks.recheck_again),
    ):
        with refused("no-word-list"):
            recheck()
    day.strike(day.tables()[0], "LAC", "B")
    assert queried() == ["LAC", "TRUC"]


def test_the_list_is_known_again_and_takes_the_place_that_it_had(data, desk):
    day = opened(data)
    for page in (desk.open("players"), desk.client.get("/t/open/judge/")):
        assert "word list is not loaded here" in page.text
    desk.press("upload_list", file=SimpleUploadedFile("ours.txt", b"mer\r\nzorgl"))
    day.change(steal_limit=1)
    assert (queried(), "not loaded here" in desk.open("players").text) == (["LAC", "TRUC"], False)


def test_another_list_is_asked_about(data, desk):
    opened(data)
    page = desk.post("upload_list", file=SimpleUploadedFile("other.txt", b"qat"))
    assert "not the list with which the tournament was played" in asked(page)[0]
    desk.agree(page)
    assert queried() == ["ZORGL"]


def test_the_organiser_may_do_without_the_list(data, desk):
    opened(data)
    desk.click(desk.open("words"), "Do without the list")
    assert queried() == ["ZORGL"]


def test_a_file_passed_on_still_names_the_list(data):
    with another_laptop():
        passed_on = saved(opened(data))
    assert (
        add(passed_on).tournament.missing_word_list
        == json.loads(data)["tournament"]["word_list_digest"]
        != ""
    )


def test_an_update_keeps_the_list_that_is_here(data):
    day = opened(data)
    day.do(word_lists.upload_list, "Ours", OURS, replaces=True)
    add(data, overwrite=True)
    assert (day.fresh.word_list.size, day.fresh.missing_word_list) == (2, "")


def test_a_handful_of_words_is_added_to_the_dictionary_unless_the_desk_insists(desk):
    day = Day()
    page = desk.post("upload_list", file=SimpleUploadedFile("two.txt", OURS), replaces="on")
    assert ("too short to be a whole dictionary (words: 2)" in asked(page)[0], day.fresh.word_list) == (
        True,
        None,
    )
    desk.agree(page)
    assert (day.fresh.word_list.name, day.fresh.word_list.size, day.fresh.word_list_replaces) == (
        "two.txt",
        2,
        False,
    )


def typed_without_the_list():
    """MAISON is in the default dictionary, and not in the tournament's list."""
    with another_laptop():
        day = Day(2, planned_rounds=1)
        day.do(word_lists.upload_list, "Ours", OURS, replaces=True)
        day.open_round()
        data = saved(day)
    day = opened(data)
    day.type_sheet(day.tables()[0], "score: 36-9\nend: time\nboard A:\nMAISON\nboard B:\nMER")
    return day, data


@pytest.mark.parametrize(("is_loaded", "words", "is_over"), [(True, ["MAISON"], False), (False, [], True)])
def test_a_sheet_typed_without_the_list_holds_the_prizes_until_that_is_settled(
    desk, is_loaded, words, is_over
):
    day, _data = typed_without_the_list()
    assert not day.fresh.is_over
    assert "checked without the tournament’s word list" in desk.open("prizes").text
    if is_loaded:
        day.do(word_lists.upload_list, "Ours", OURS, replaces=True)
    else:
        day.do(word_lists.remove_list)
    assert (queried(), day.fresh.is_over) == (words, is_over)


def test_a_sheet_typed_without_the_list_is_rechecked_on_a_laptop_that_has_it():
    with another_laptop():
        away, data = typed_without_the_list()
        back = saved(away)
    with another_laptop():
        assert not opened(back).fresh.is_over
    day = opened(data)
    day.do(word_lists.upload_list, "Ours", OURS, replaces=True)
    add(back)
    assert (queried(), day.fresh.is_over) == (["MAISON"], False)
