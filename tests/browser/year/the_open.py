"""A three-day open, from its sign-ups to its ceremony."""

from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.volunteer import Spectator, Volunteer
from tests.browser.year import open_entries, open_finals, open_rounds
from tests.browser.year.open_hall import Hall

PROJECTOR = {"width": 1920, "height": 1080}
# Whether the favourite's photo could move a prize depends on the draw.
FIXED_DRAW = "Tournament.objects.filter(slug='{slug}').update(seed=1)"


def play_the_open(desk, window, laptop, folder, members):
    """Returns the names of those who played, in their final order. No member is renamed."""
    folder.mkdir(parents=True, exist_ok=True)
    desk.press("Nouveau tournoi")
    desk.create_tournament("Open de printemps", 2, finalists="Les 4 premiers")
    hall = Hall(
        laptop,
        desk=Volunteer(desk.page),
        other_tab=Volunteer(window(storage_state=desk.page.context.storage_state())),
        phone=Spectator(window(PHONE)),
        projector=Spectator(window(PROJECTOR)),
        slug=desk.page.url.partition("/desk/t/")[2].partition("/")[0],
    )
    laptop.run("shell", "--command", FIXED_DRAW.format(slug=hall.slug))
    open_entries.open_the_sign_ups(hall, members[:6])
    links = open_entries.take_the_sign_ups(hall)
    open_entries.check_in(hall)

    open_rounds.run_the_stand(hall, links[-1])
    photographed = open_rounds.photograph_two_sheets(hall, folder)
    open_rounds.post_the_timetable(hall)
    open_rounds.play_round_one(hall, photographed)
    open_rounds.play_round_two(hall)

    seeds = open_finals.play_the_semi_finals(hall, photographed)
    winner, loser = open_finals.play_the_final_live(hall, seeds)
    finalists = [*open_finals.hold_the_ceremony(hall, winner, loser, third=seeds[2]), seeds[3]]
    places = [*finalists, *(name for name in hall.standings() if name not in finalists)]
    check_the_results(hall, places)
    # Left open, they would go on polling.
    for screen in (hall.other_tab, hall.phone, hall.projector):
        screen.page.context.close()
    return places


def check_the_results(hall, places):
    desk = hall.desk
    assert hall.phone.go(hall.in_public("standings/")).texts(".final-ranking tbody th a") == places
    desk.tab("Classement")
    expect(desk.page.locator(".final-ranking tbody th")).to_contain_text(places)
    book = desk.workbook()
    assert [row[1] for row in book["Classement final"].values][1:] == places
    assert {row[1]: row[2:4] for row in list(book["Classement"].values)[1:]} == hall.totals()
    cells = {cell for sheet in book for row in sheet.values for cell in row}
    assert {"MAISOM", "Mots refusés"} <= cells
    assert not {open_entries.FAVOURITE, open_entries.WAITING[-1]} & cells
