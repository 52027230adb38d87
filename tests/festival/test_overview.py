"""The festival's page, and the steps that divisions take together."""

import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.utils import timezone

from tests.day import WITH_A_VERB, Day
from tests.festival.divisions import DAY, another_event, of_festival, two_divisions
from tests.pages.desk import DrawnForms, alerts, asked, words
from tournaments.models import Role, Staff, StartTime
from tournaments.selectors.hall.timetable import finals_slot
from tournaments.services.results import submissions
from tournaments.services.results.claims import Claim
from tournaments.services.rounds import drafts, lifecycle
from tournaments.services.setup import copies, staff, word_lists
from tournaments.services.writing import Actor

pytestmark = pytest.mark.django_db


@pytest.fixture
def both():
    return two_divisions()


def buttons(page):
    return [words(button[1]) for button in DrawnForms(page).buttons]


def test_a_round_is_played_from_pairing_to_pairing_without_leaving_the_page(both, desk):
    page = desk.click(desk.open("festival"), "Pair round 1 together")
    assert ("Anne Roux" in page.text, [day.state.published for day in both]) == (True, [[], []])
    page = desk.click(desk.click(page, "Publish round 1 together"), "Start the clocks")
    assert all(day.state.current.clock_ends_at for day in both)
    assert "2 results missing: tables 101 and 102" in words(page.text)
    both[1].do(submissions.send_result, both[1].tables()[1].id, Claim.totals(300, 200))
    page = desk.click(desk.open("festival"), "Confirm")
    assert page.request["PATH_INFO"] == of_festival()
    for table in (1, 101):
        page = desk.click(page, "Save", table=table, first_score=312, second_score=287)
    assert re.search(r"B · Table 101 · [\w ]+ wins 312 to 287", words(page.text))
    page = desk.click(desk.click(page, "The one who starts", table=2), "Pair round 2 together")
    assert both[0].tables(1)[1].kind == "first-forfeit"
    assert (page.request["PATH_INFO"], [day.state.draft.number for day in both]) == (of_festival(), [2, 2])


def test_an_events_own_step_leads_back_to_the_festivals_page(both, desk):
    both[0].open_round()
    page = desk.click(desk.click(desk.open("festival"), "Pair round 1 of 3"), "Publish round 1")
    assert (page.request["PATH_INFO"], both[1].state.current.number) == (of_festival(), 1)


@pytest.mark.parametrize(
    ("meanwhile", "why"),
    [
        (lambda day: day.do(drafts.redo, 1), "just changed"),
        (lambda day: day.enter("Inès Caron"), "have changed"),
    ],
)
def test_one_outdated_draft_stops_them_all(both, desk, meanwhile, why):
    page = desk.click(desk.open("festival"), "Pair round 1 together")
    meanwhile(both[1])
    [alert] = alerts(desk.click(page, "Publish round 1 together"))
    assert (alert[:4], why in alert, [day.state.published for day in both]) == ("B · ", True, [[], []])


def test_an_old_tab_neither_pairs_nor_times_a_later_round(both, desk):
    pairing = desk.open("festival")
    timing = desk.click(desk.click(pairing, "Pair round 1 together"), "Publish round 1 together")
    for day in both:
        day.finish_round()
    desk.press("pair_together", rounds="open:1 b:1")
    assert [day.state.draft for day in both] == [None, None]
    both[1].open_round()
    assert alerts(desk.click(timing, "Start the clocks"))
    assert [day.state.current.clock_ends_at for day in both] == [None, None]


def test_a_round_keeps_its_clock_while_the_next_is_drafted(both, desk):
    for day in both:
        day.open_round()
        day.do(lifecycle.pair_round, despite_missing=True)
    shown = buttons(desk.open("festival"))
    assert ("Publish round 2 together" in shown, shown.count("Start the clock")) == (True, 2)


def test_the_last_step_is_the_one_prize_giving(both, desk):
    another_event(both[0], "stand", (), format="free-play", planned_rounds=None)
    for day in both:
        assert not desk.open("festival").context["prize_givers"]
        day.change(planned_rounds=1)
        day.play()
    bar = re.search(r'class="next-step together".*?</div>', desk.open("festival").text, re.S)[0]
    assert ("Open and B" in bar, of_festival("festival_ceremony") in bar) == (True, True)


def test_someone_in_both_divisions_is_asked_about_once_and_then_shown(both, desk):
    for name in ("Anne Roux", "Inès Caron"):
        both[0].enter(name)
    page = desk.click(desk.click(desk.open("festival"), "Pair round 1 together"), "Publish round 1 together")
    [question] = asked(page)
    assert question.startswith("B · At two tables at once, with a game still to play in Open: Anne Roux")
    desk.click(page, "No, change nothing")
    assert [day.state.published for day in both] == [[], []]
    for shown in (desk.agree(page), desk.open("round", 1)):
        assert "At two tables at once: Anne Roux (Open, Table" in words(shown.text)


def test_the_round_of_each_division_is_printed_at_once(both, desk):
    for day in both:
        day.open_round()
    address = re.search(r'href="([^"]*/rounds/print/[^"]*)"', desk.open("festival").text)[1]
    slips = [desk.client.get(f"/desk/t/{slug}/hall/print/round/").text for slug in ("open", "b")]
    codes = [code for text in slips for code in re.findall(r"<section", text)]
    together = desk.client.get(address).text
    assert (together.count("<section"), "Anne Roux" in together) == (len(codes), True)
    assert desk.open("print_together", rounds="open:1 b:2").status_code == 404


def test_events_of_another_day_or_hour_are_not_in_step(both, desk):
    another_event(both[0], "sunday", ("Inès Caron", "Yves Fabre"), date=DAY + timedelta(1))
    assert [group["names"] for group in desk.open("festival").context["groups"]] == ["Open and B"]
    for hours, day in enumerate(both):
        starts_at = timezone.now() + timedelta(hours=hours)
        StartTime.objects.create(tournament=day.fresh, round_number=1, starts_at=starts_at)
        day.change(venue="Hall")
    assert desk.open("festival").context["groups"] == []


@pytest.mark.parametrize(("hours_apart", "groups"), [(0, 1), (2, 0)])
def test_finals_of_another_hour_are_not_in_step(both, desk, hours_apart, groups):
    now, final = timezone.now(), finals_slot(2, 1).number
    for place, day in enumerate(both):
        day.change(planned_rounds=1, finalists=2)
        starts_at = now + timedelta(hours=place * hours_apart)
        StartTime.objects.create(tournament=day.play().fresh, round_number=final, starts_at=starts_at)
    assert len(desk.open("festival").context["groups"]) == groups


def test_the_queue_leads_to_one_word_judge_for_each_set_of_rules_and_words(both, desk):
    def judges():
        return re.findall(r"/desk/t/(\w+)/[\w/]*judge/", desk.open("festival_referee").text)

    assert judges() == ["open"]
    both[1].do(word_lists.set_words, accepted=["MAISOM"], refused=[])
    assert judges() == ["open", "b"]


def test_a_rehearsal_says_so_on_its_festivals_page(both, desk):
    festival = both[0].do(copies.rehearse).festival
    for slug in ("one", "two"):
        Day(slug=slug, festival=festival)
    assert '"badge warning">Rehearsal<' in desk.client.get(f"/desk/f/{festival.slug}/").text
    assert "Rehearsal" not in desk.open("festival").text


@pytest.mark.parametrize(
    "rounds", ["", "open", "open:x", "open:1 open:1", "open:1 far:1", "open:1:2:3", "open:-1"]
)
def test_bad_rounds_pair_nothing(both, desk, rounds):
    far = Day(2, slug="far")
    assert alerts(desk.post("pair_together", rounds=rounds))
    assert (both[0].state.rounds, far.state.rounds) == ([], [])


def test_a_scorekeeper_is_offered_no_pairing_or_publishing(both, client):
    user = User.objects.create_user("paul")
    Staff.objects.create(user=user, festival=both[0].fresh.festival, role=Role.SCOREKEEPER)
    client.force_login(user)
    both[1].do(lifecycle.pair_round)
    assert [one for one in buttons(client.get(of_festival())) if re.match("Pair|Publish|Lock", one)] == []


def test_one_queue_holds_every_events_sheets_and_a_ruling_leads_back_to_it(both, desk):
    for day in both:
        day.type_sheet(day.open_round()[0], WITH_A_VERB)
    assert words(desk.open("festival").text).count("For the referee (1)") == 2
    page = desk.open("festival_referee")
    assert [event.slug for event, _case in page.context["cases"]] == ["open", "b"]
    page = desk.click(page, "Accept")
    assert page.request["PATH_INFO"] == of_festival("festival_referee")
    assert [event.slug for event, _case in page.context["cases"]] == ["b"]


@pytest.mark.parametrize(
    ("page", "links"),
    [
        ("t/open/rounds/1/", ("f/open/", "t/open/rounds/", "t/b/rounds/")),
        ("t/b/players/2/", ("f/open/", "t/open/players/", "t/b/players/")),
        ("t/b/standings/prizes/", ("f/open/", "t/open/standings/prizes/", "t/b/standings/prizes/")),
        ("t/b/referee/", ("f/open/referee/", "t/open/referee/", "t/b/referee/")),
        (
            "f/open/referee/photos/",
            ("f/open/referee/photos/", "t/open/referee/photos/", "t/b/referee/photos/"),
        ),
        ("f/open/staff/", ("f/open/", "t/open/", "t/b/")),
    ],
)
def test_any_page_leads_to_the_same_kind_of_page_in_each_event(both, organiser, page, links):
    both[0].open_round()
    bar = re.search(r'class="page switch".*?</nav>', organiser.get(f"/desk/{page}").text, re.S)[0]
    assert tuple(re.findall(r'href="/desk/(.*?)"', bar)) == links


def test_a_club_with_weekly_evenings_sees_none_of_it(desk):
    another_event(Day(2, date=DAY), "next-week", (), date=DAY + timedelta(7))
    for page in (desk.open("festival"), desk.open("players")):
        assert "The whole festival" not in page.text


def test_a_program_reads_the_festival_and_takes_its_steps(both, client):
    token = staff.create_token(
        Actor(User.objects.create_superuser("owner")), both[0].fresh.festival, "Script"
    )
    headers = {"Authorization": f"Bearer {token}"}

    def post(step, version=None, **more):
        rounds = [{"tournament": "open", "number": 1}, {"tournament": "b", "number": 1} | (version or {})]
        address = f"/api/v1/festivals/open/{step}/"
        return client.post(address, {"rounds": rounds, **more}, "application/json", headers=headers).json()

    assert post("pair")["in_step"] == [{"next_step": "publish", "number": 1, "tournaments": ["open", "b"]}]
    assert (post("publish", {"version": -1})["code"], both[0].state.published) == ("conflict", [])
    post("publish")
    post("clocks", order="start")
    _first, second = client.get("/api/v1/festivals/open/state/", headers=headers).json()["events"]
    assert (second["next_step"], [one["table"] for one in second["missing"]]) == ("enter-results", [101, 102])
    assert second["round"]["clock_ends_at"]
