"""The end of a tournament as the room sees it, on the real server."""

import signal

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.desk import Desk
from tests.browser.volunteer import Spectator, Volunteer
from tests.laptop import Laptop

pytestmark = [pytest.mark.browser, pytest.mark.long]
QUALIFYING = "round,first,second,first_score,second_score\n1,Odile,Karim,400,200\n1,Théo,Inès,310,300\n"


def test_a_best_of_three_final_is_played_live_through_a_restart_and_the_prizes_follow(window, tmp_path):
    laptop = Laptop(tmp_path)
    (tmp_path / "results.csv").write_text(QUALIFYING, encoding="utf-8")
    laptop.run("create", "open", "--rounds", 1, "--finalists", 2, "--finals-match", "best-of-three")
    laptop.run("import_results", "open", "results.csv", "--add-players")
    desk, projector, phone = Volunteer(window()), Spectator(window()), Spectator(window(PHONE))

    def next_game(pair, publish):
        """Returns who starts."""
        desk.go(f"{laptop.address}/desk/t/open/rounds/").press(pair)
        desk.press(publish)
        starter = desk.names(1)[0].strip()
        desk.follow(laptop.address)
        return starter

    with laptop.serving() as server:
        desk.create_account(server.link)
        projector.go(f"{laptop.address}/t/open/screen/")
        first = next_game("Apparier la phase finale", "Publier la finale")
        second = ({"Odile", "Théo"} - {first}).pop()
        projector.sees("Finale, manche 1")
        expect(projector.page).to_have_url(f"{laptop.address}/t/open/stage/?projector=1")
        phone.go(f"{laptop.address}/t/open/").press("Suivre la partie en direct")
        desk.type("oie - olive")
        projector.sees_a_jarnac("OLIVE")
        desk.type("olives").undo()
        phone.has_boards("", "OLIVE")
        server.send_signal(signal.SIGKILL)
        server.wait()
        desk.type("chapeau", waits=False).sees("Connexion perdue")

    with laptop.serving():
        desk.wait().answer(f"{second} pose CHAPEAU")
        for watcher in (projector, phone):
            watcher.has_boards("", "OLIVE CHAPEAU")
            watcher.has_scores(0, 74)
        desk.record()
        projector.sees(f"{second} mène 1–0 dans le match")

        assert next_game("Préparer la manche 2", "Publier la manche 2") == second
        desk.type("oie - voie").record()
        projector.sees("Égalité dans le match, 1–1")

        assert next_game("Préparer la manche 3", "Publier la manche 3") == first
        desk.type("mer - !crème").record()
        projector.sees(f"{second} gagne le match 2–1")

        hold_the_ceremony(desk.go(f"{laptop.address}/t/open/stage/"), projector, ["Inès", first, second])
        phone.go(f"{laptop.address}/t/open/")
        assert phone.texts(".podium .holder b") == [second, first, "Inès"]
    assert [row["player"] for row in laptop.table("open", "final-places")] == [second, first, "Inès", "Karim"]


def hold_the_ceremony(stage: Desk, projector: Desk, third_to_first):
    """The organiser presses the space bar on their own screen, and the projector follows."""
    for words in ("Remise des prix", "Les plus beaux mots", "Meilleure partie"):
        stage.page.keyboard.press("Space")
        stage.sees(words)
    projector.sees("Meilleure partie Odile")
    for count in (1, 2, 3):
        stage.page.keyboard.press("Space")
        for screen in (stage, projector):
            expect(screen.page.locator(".podium .holder b")).to_have_text(third_to_first[:count][::-1])
