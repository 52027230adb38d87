"""Nothing is cut, spills or breaks inside a word: on any page or printout, at any size, in any language.

The same walk checks that no page of the desk has two main buttons.
"""

from functools import partial

import pytest
from django.urls import resolve, reverse

from seasons.services import events
from tests.browser import crowded
from tests.browser.chromium import PHONE
from tests.browser.overflow import overflows_of, overflows_on_paper
from tests.day import plain_image
from tests.live_day import WITH_A_JARNAC, LiveDay
from tests.routes import filled, routes
from tournaments.models import Pairing
from tournaments.photos.services import receiving
from tournaments.services.rounds import lifecycle
from tournaments.services.setup import tournaments
from tournaments.views.desk.hall.printouts import PRINTOUTS

pytestmark = [pytest.mark.browser, pytest.mark.long]
SMALL_LAPTOP, LARGE_PHONE = {"width": 1366, "height": 768}, {"width": 390, "height": 844}
# Files, and routes that only lead to another page. A new route is walked unless it is named here.
NOT_PAGES = """
    logo workbook one_table festival_workbook season_workbook season_table healthz remember language signout
    desk:federation_sheet desk:accounts desk:online_zip
    send_photo desk:private_list desk:photo_image desk:tournament_file desk:start desk:rounds
    desk:go_to_table ceremony_slide festival_ceremony_slide desk:known_names
    keepsake day_keepsake polled_day switch_person forget_person
"""
PROJECTOR, OLD_PROJECTOR = {"width": 1280, "height": 720}, {"width": 1024, "height": 768}
OTHER_VIEWS = {"pairings": ["?by=name"], "standings": ["?clubs"], "judge": ["?word=jouera"]}
# The pages that change with the size of the field and with how far the tournament has got.
OF_THE_FIELD = """
    my_table card pairings standings cross_table records screen desk:round desk:standings desk:prizes
"""
LISTS = ("by-table", "by-name", "standings", "cross-table", "prizes")
MAIN_BUTTONS = """[...document.querySelectorAll(".desk main :is(button, .button)")]
  .filter((one) => one.checkVisibility() && getComputedStyle(one).backgroundColor === "rgb(107, 18, 39)")
  .map((one) => one.innerText)"""


def addresses(day, names=None, printouts=PRINTOUTS):
    """The addresses of these routes, or of every page, with entrant 1 and their first game."""
    state = day.state
    game = day.game_of(1, 1) if state.published else None
    known = {
        **dict.fromkeys(("test", "signed"), "x"),
        "slug": "open",
        "subject": "tournament",
        "file": "standings.html",
        "secret": getattr(day, "secret", "x"),
        "person_id": state.entrants[1].players[0].id,
        "game_id": game and game.id,
        "photo_id": getattr(day, "photo_id", 0),
        "code": state.missing and Pairing.objects.get(pk=state.missing[0].id).link_code,
    }
    for name, pattern in routes():
        if name.startswith("api:") or name in NOT_PAGES.split() or (names and name not in names.split()):
            continue
        number = len(state.rounds) if "/rounds/" in pattern else 1
        for key in printouts if name == "desk:print" else [""]:
            path = filled(pattern, AnyOther(known, number=number, key=key))
            if not getattr(resolve(path).func, "is_action", False):
                yield from (path + query for query in ["", *OTHER_VIEWS.get(name, [])])


class AnyOther(dict):
    """An action's address needs only to resolve."""

    def __missing__(self, name):
        return 0


def faults_on_show(page):
    main_buttons = page.evaluate(MAIN_BUTTONS)
    faults = [f"main buttons: {main_buttons}"] if len(main_buttons) > 1 else []
    page.evaluate("document.querySelectorAll('main details').forEach(details => details.open = true)")
    if page.locator(".leaves").count():
        return [f"on paper, {fault}" for fault in overflows_on_paper(page)]
    if page.url.endswith(("/screen/", "/stage/")):
        return faults_on_slides(page)
    sizes = [PHONE]
    sizes += [LARGE_PHONE] if "/import/" in page.url else []
    sizes += [SMALL_LAPTOP] if "/desk/" in page.url else []
    # Beginning at the present size spares a layout.
    for size in sorted(sizes, key=lambda size: size != page.viewport_size):
        page.set_viewport_size(size)
        faults += [f"at {size['width']}, {fault}" for fault in overflows_of(page)]
    return faults


def faults_on_slides(page):
    """Turn through a projector's slides, or the stage's ceremony. Phones show the stage too."""
    is_stage, faults = page.url.endswith("/stage/"), []
    last_step = page.locator("#staged").get_attribute("data-last-step") if is_stage else None
    # Or the space bar would begin the ceremony for every page that follows.
    page.route("**/ceremony/step/", lambda route: route.fulfill(status=204))
    for turn in range(int(last_step) + 2 if last_step else page.locator(".slide").count() or 1):
        if turn:
            page.keyboard.press("Space")
        if turn and is_stage:
            page.locator(f'[data-step="{turn - 1}"]').wait_for()
        # A narrower projector shows the same slide smaller, but the stage is laid out afresh.
        for size in (PROJECTOR, OLD_PROJECTOR, PHONE) if is_stage else (PROJECTOR,):
            page.set_viewport_size(size)
            page.evaluate("dispatchEvent(new Event('resize'))")
            faults += [f"slide {turn} at {size['width']}, {fault}" for fault in overflows_of(page)]
    return faults


def previews(page):
    """Bring up, one after the other, the pages that only a form leads to."""
    people = [crowded.player(index) for index in range(20)]
    lists = {
        "players": "\n".join(f"{one.name};{one.club};{one.category};{one.rating}" for one in people),
        "export": f"round;first;second;first_score;second_score\n1;{people[0].name};{people[9].name};312;287",
    }
    for part, rows in lists.items():
        page.goto(f"/desk/t/open/{part}/import/")
        page.locator("main textarea").fill(rows)
        with page.expect_navigation():
            page.locator("main form button").last.click()
        yield


def every_page():
    day = crowded.playing(9)
    events.start_season(day.actor, day.fresh, crowded.NAME, slug="open")
    day.photo_id = day.do(receiving.add_photos, plain_image()).photos[0].pk
    return addresses(day)


def sign_ups():
    names = (
        "start sign_up signed_up rules screen desk:players desk:entries desk:entrant desk:prizes desk:hall"
    )
    return addresses(crowded.signing_up(9), names)


def free_play():
    return addresses(crowded.playing_freely(9), "my_table card pairings standings screen desk:free_play")


def draft_of_the_finals():
    day = crowded.before_the_finals(90)
    day.do(lifecycle.pair_round)
    return addresses(day, "desk:round desk:players")


def round_of_16():
    day = crowded.before_the_finals(90)
    for _ in range(2):
        crowded.play_round(day)
    return addresses(day, "standings screen stage desk:round desk:print", ["standings"])


def a_live_final():
    day = crowded.entered(9, planned_rounds=1, finalists=2, finals_match="best-of-three").play(2)
    followed = LiveDay(day, day.open_round()[0]).type(WITH_A_JARNAC)
    names = "stage desk:live_games desk:commentary"
    own = [reverse(name, args=["open", followed.game.id]) for name in ("desk:live_game", "desk:live_ending")]
    return [*addresses(day, names), *own]


def the_end(size):
    day = crowded.finished(size)
    day.do(tournaments.set_closed, True)
    events.start_season(day.actor, day.fresh, crowded.NAME, slug="open")
    of_the_season = "season season_ratings season_person season_print"
    names = f"start stage desk:ceremony desk:print {OF_THE_FIELD} {of_the_season}"
    return addresses(day, names, ("booklet", "cards", "certificates"))


def a_full_hall():
    names = f"start {OF_THE_FIELD} desk:players desk:print"
    return addresses(crowded.playing(300, rounds=1), names, (*LISTS, "check-in"))


SCENES = {
    "every page, 9": every_page,
    "sign-ups, 9": sign_ups,
    "free play, 9": free_play,
    "the end, 9": partial(the_end, 9),
    "draft of the finals, 90": draft_of_the_finals,
    "round of 16, 90": round_of_16,
    "a live final, 9": a_live_final,
    "the end, 90": partial(the_end, 90),
    "a full hall, 300": a_full_hall,
}


@pytest.mark.parametrize("scene", SCENES)
def test_nothing_is_cut_spilling_or_broken(scene, visitor, django_user_model):
    paths, faults = list(SCENES[scene]()), []
    owner = django_user_model.objects.create_superuser("owner")
    for locale in ("fr-FR", "en-GB"):
        page = visitor(owner, PHONE, locale=locale, reduced_motion="reduce").page
        for path in paths:
            page.goto(path)
            faults += [f"{locale} {path} {fault}" for fault in faults_on_show(page)]
        for _ in previews(page) if scene == "sign-ups, 9" else ():
            faults += [f"{locale} {page.url} {fault}" for fault in faults_on_show(page)]
        page.close()
    assert not faults, "\n".join(faults)
