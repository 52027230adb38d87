from datetime import timedelta
from itertools import product

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from tests.day import Day
from tests.pages.desk import alerts, words
from tournaments.forms.setup.settings import SettingsForm
from tournaments.models import LogEntry, Tournament

pytestmark = pytest.mark.django_db


def settings_data(day, **changes):
    form = SettingsForm(None, day.fresh)
    return {field.name: field.value() for field in form if field.value() is not None} | changes


@pytest.mark.parametrize("home", ["/", "/desk/"])
def test_a_home_page_lists_todays_festivals_before_newer_ones(organiser, home):
    today, week = timezone.localdate(), timedelta(weeks=1)
    Day(slug="tonight", date=today)
    Day(slug="long", date=today - week, last_date=today)
    Day(slug="past", date=today - week)
    Day(slug="spring", date=today + week)
    page = organiser.get(home)
    listed = [
        [event.tournament.slug for _festival, events in page.context[part] for event in events]
        for part in ("today", "coming", "past")
    ]
    assert listed == [["tonight", "long"], ["spring"], ["past"]]


def test_saving_the_settings_untouched_changes_nothing(desk):
    day = Day(4, rules="festival, bonus-100", spread_caps=[150, 100], tie_breaks=["buchholz"], club_rounds=1)
    desk.press("save_settings", **settings_data(day))
    assert not LogEntry.objects.filter(code="tournament.changed").exists()


def test_the_settings_are_saved_and_logged_in_both_languages(desk):
    day = Day(4)
    changes = {
        "options": ["new-root"],
        "spread_caps": "150; 100",
        "tie_break_0": "buchholz",
        "date": "2027-03-06",
    }
    desk.press("save_settings", **settings_data(day, club_rounds=1, **changes))
    saved = day.fresh
    assert (saved.rules, saved.spread_caps, saved.club_rounds) == ("festival, new-root", [150, 100], 1)
    assert (saved.tie_breaks, saved.date.isoformat()) == (["buchholz", "points-scored"], "2027-03-06")
    for language, label in (("en", "Spread cap"), ("fr", "Plafond d’écart")):
        page = desk.client.get(desk.address("log"), HTTP_ACCEPT_LANGUAGE=language)
        assert f"{label} (– → 150, 100)" in words(page.text)


def test_a_tournament_is_closed_reopened_and_rehearsed(desk):
    day = Day(4)
    for route, is_closed in (("close", True), ("reopen", False)):
        desk.press(route)
        assert day.fresh.closed is is_closed
    copy = desk.press("rehearse").context["tournament"]
    assert (copy.festival.is_rehearsal, copy.entrants.count()) == (True, 4)


def test_a_tournament_is_deleted_only_by_its_name(desk):
    Day(4).play()
    assert "Nothing was deleted" in alerts(desk.post("delete", name="Other"))[0]
    desk.press("delete", name="open")
    assert not Tournament.objects.exists()


def test_a_festival_is_renamed_copied_and_given_a_second_tournament(desk):
    Day(4)
    desk.press("save_festival", name="Summer")
    desk.press("copy_festival", **{"copy-name": "Winter", "copy-with_players": "on"})
    new = {"name": "Juniors", "preset": "standard", "format": "swiss", "finalists": 0}
    desk.client.post(reverse("desk:create_tournament", query={"festival": "open"}), new)
    made = [
        (one.name, one.festival.name, one.festival.listed, one.entrants.count())
        for one in Tournament.objects.all()
    ]
    assert made == [
        ("Open", "Summer", False, 4),
        ("Winter", "Winter", False, 4),
        ("Juniors", "Summer", False, 0),
    ]


def test_prizes_are_added_raised_and_removed(desk):
    day = Day()
    desk.press("add_prize", kind="jarnacs", place=1, reward="A cup")
    first, _second, _third, added = day.fresh.prizes.all()
    desk.press("raise_prize", added.pk)
    desk.press("remove_prize", first.pk)
    listed = day.fresh.prizes.values_list("kind", "place", "reward")
    assert list(listed) == [("place", 2, ""), ("jarnacs", 1, "A cup"), ("place", 3, "")]


def test_a_word_list_is_loaded_and_removed(desk):
    day = Day()
    asked = desk.post("upload_list", file=SimpleUploadedFile("ods.txt", b"zorg\nmer"), replaces="on")
    assert day.fresh.word_list is None
    desk.click(asked, "Go on, but allow only these words")
    assert (day.fresh.word_list.name, day.fresh.word_list.size, day.fresh.word_list_replaces) == (
        "ods.txt",
        2,
        True,
    )
    desk.press("remove_list")
    assert day.fresh.word_list is None


def test_a_list_too_long_to_post_as_text_is_loaded_after_its_question(desk, settings):
    day = Day()
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 150_000
    listed = "\n".join(["zoo zoom", *map("".join, product("abc", repeat=9))]).encode()
    assert len(listed) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    asked = desk.post("upload_list", file=SimpleUploadedFile("long.txt", listed))
    assert day.fresh.word_list is None
    desk.click(asked, "Yes, go on")
    assert day.fresh.word_list.size == 3**9


def test_words_are_accepted_and_refused(desk):
    day = Day(2)
    desk.press("save_words", accepted="zorg, zorgs", refused="mer bol")
    day.type_sheet(day.open_round()[0], "end: time\nboard A: BOL\nboard B: AULA")
    desk.press("accept_words", word=["BOL", "AULA"])
    assert (day.fresh.accepted_words, day.fresh.refused_words) == (["AULA", "BOL", "ZORG", "ZORGS"], ["MER"])
