"""A photo's way through the site, with the real reader."""

import io

import pytest
from django.db.models import F
from django.urls import reverse
from PIL import Image

from jarnac_site import background
from tests.day import Day, plain_image, refused
from tests.pages.desk import alerts, asked, words
from tests.photos.desk_day import dropped, paper, round_with_a_sheet, sent_from, sheet
from tests.tournament_file.laptops import opened, saved
from tournaments.models import Job, Photo, PhotoImage, Tournament
from tournaments.photos.services import deciding, reading, receiving
from tournaments.selectors.results import findings
from tournaments.services import jobs
from tournaments.services.people import privacy
from tournaments.services.rounds import repairs
from tournaments.services.setup import word_lists
from tournaments.services.writing import COMMAND

pytestmark = pytest.mark.django_db


@pytest.fixture
def day(monkeypatch):
    return round_with_a_sheet(monkeypatch)


def test_nothing_counts_until_it_is_confirmed_and_a_misspelling_stays_as_written(day, desk):
    photo = dropped(day)
    assert (photo.pairing_id, day.now(day.game).kind, findings.queue(day.state)) == (day.game.id, None, [])
    page = desk.open("photo", photo.pk)
    assert ('value="MAISOM"' in page.text, "1 MAISON" in words(page.text)) == (True, True)
    after = desk.click(page, "Confirm")
    assert "No photo awaits you." in after.text
    stored = findings.sheet_of(day.now(day.game))
    assert (day.now(day.game).score, [one.word for one in stored.report.findings]) == ((61, 32), ["MAISOM"])
    assert [row.stolen for row in stored.parsed.boards["B"]] == [False, True]
    assert desk.address("photo_image", photo.pk) in desk.open("referee").text


def test_totals_that_differ_are_pointed_out_and_change_nothing_without_a_reason(day, desk):
    day.score(day.game, 32, 61)
    page = desk.open("photo", dropped(day).pk)
    assert "The totals already entered are 32–61, and the paper reads 61–32." in words(page.text)
    page = desk.click(page, "Confirm")
    assert ("say why" in page.text, day.now(day.game).score) == (True, (32, 61))
    assert asked(desk.click(page, "Confirm", reason="Typed backwards"))


def test_an_old_tab_confirms_nothing_over_a_newer_result_or_for_another_table(day, desk):
    page = desk.open("photo", (photo := dropped(day)).pk)
    day.score(day.game, 300, 200)
    assert "just changed" in alerts(desk.click(page, "Confirm"))[0]
    page = desk.open("photo", photo.pk)
    day.do(deciding.assign, photo.pk, day.other.id)
    assert "another table" in alerts(desk.click(page, "Confirm", reason="Paper"))[0]
    assert (day.now(day.game).score, day.now(day.other).kind) == ((300, 200), None)


def test_with_no_code_a_person_picks_the_table(day, desk):
    page = desk.open("photo", dropped(day, sheet(link="")).pk)
    assert "No game has these numbers." in desk.click(page, "This is its table", table=9).text
    page = desk.click(page, "This is its table", table=day.other.table)
    desk.click(desk.click(page, str(day.other.first)), "Confirm")
    assert day.now(day.other).score == (61, 32)


def test_a_table_is_told_what_is_wrong_and_is_shown_neither_the_photo_nor_its_words(day, client):
    assert "another game’s sheet" in alerts(sent_from(client, day.other, sheet()))[0]
    assert alerts(sent_from(client, day.game, plain_image()))[0].startswith("The sheet is too small")
    page = sent_from(client, day.game, sheet())
    assert "The photo has arrived." in page.text
    assert not any(secret in page.text for secret in ("MAISOM", "image.jpg"))
    assert Photo.objects.filter(pairing=day.game.id).count() == 1
    assert "not a photo" in alerts(sent_from(client, day.game, b"Hello"))[0]


def test_a_table_cannot_fill_the_disk(day):
    for shade in range(5):
        receiving.send_photo(day.fresh, day.game.id, plain_image(100 + 9 * shade))
    with refused("limit"):
        receiving.send_photo(day.fresh, day.game.id, plain_image())


def test_a_pdf_gives_a_photo_a_page_and_sent_again_gives_none(day):
    pages = [Image.open(io.BytesIO(data)) for data in (plain_image(), plain_image(90))]
    pdf = paper.saved(pages[0], "PDF", save_all=True, append_images=pages[1:])
    assert [one.file_name for one in day.do(receiving.add_photos, pdf, name="a.pdf").photos] == [
        "a.pdf · page 1",
        "a.pdf · page 2",
    ]
    assert day.do(receiving.add_photos, pdf) == ([], 2, [])


def test_a_sheet_of_the_festivals_other_tournament_goes_there_and_a_strangers_does_not(day):
    assert dropped(Day(slug="far")).problem == "other-game"
    photo = dropped(Day(slug="juniors", festival=day.fresh.festival))
    assert (photo.tournament.slug, photo.pairing_id) == ("open", day.game.id)


def test_a_sheet_of_a_closed_tournament_stays_in_the_pile_that_took_it(day, desk):
    holder = Day(slug="juniors", festival=day.fresh.festival)
    Tournament.objects.filter(pk=day.tournament.pk).update(closed=True)
    photo = dropped(holder)
    assert (photo.tournament.slug, photo.pairing_id) == ("juniors", None)
    assert "is of a closed tournament" in desk.client.get("/desk/t/juniors/referee/photos/").text


def test_a_sheet_whose_tournament_is_closed_while_it_is_read_still_finds_its_game(day):
    day.do(receiving.add_photos, sheet())
    Tournament.objects.filter(pk=day.tournament.pk).update(closed=True)
    jobs.run_waiting()
    assert Photo.objects.get().pairing_id == day.game.id


def test_a_sheet_is_read_with_the_words_of_its_own_tournament(day, monkeypatch):
    monkeypatch.undo()
    holder = Day(slug="juniors", festival=day.fresh.festival)
    holder.do(word_lists.set_words, accepted=["MAISOM"], refused=["TRACE"])
    assert [row.sure for row in dropped(holder).reading.sides["A"].rows] == [True, False]


def test_a_word_that_its_tournament_lacks_is_doubted_whatever_it_was_read_with(day, desk):
    photo = dropped(day)
    offered = photo.reading.sides["A"].rows[1].likely
    day.do(word_lists.set_words, accepted=[], refused=["TRACE", *offered])
    written = desk.open("photo", photo.pk).context["handwriting"]
    assert (bool(offered), written["A1"].is_doubtful, written["A2"].likely) == (True, True, ())


def test_no_metadata_is_stored(day):
    (exif := Image.Exif())[0x010F] = "SecretPhone"
    day.do(
        receiving.add_photos, paper.saved(Image.new("RGB", (90, 60)), "JPEG", exif=exif, comment="SecretNote")
    )
    assert b"Secret" not in bytes(PhotoImage.objects.get().content)


def test_without_the_extra_a_photo_is_typed_from_and_can_be_read_later(day, desk, monkeypatch):
    with monkeypatch.context() as without:
        without.setattr("games.photos.is_available", lambda: False)
        [photo] = day.do(receiving.add_photos, sheet(link="http://127.0.0.1/"), game_id=day.game.id).photos
        jobs.run_waiting()
        assert "run.py install photos" in desk.open("photos").text
        page = desk.open("photo", photo.pk)
    assert "to-type-from" in page.text
    desk.click(desk.open("photos"), "Read them")
    jobs.run_waiting()
    assert Photo.objects.get().state == "read"
    desk.click(page, "Confirm", A1="TRACE", B1="BUTS", end="time")
    assert (day.now(day.game).score, Photo.objects.get().state) == ((25, 16), "kept")


def test_a_photo_that_kills_its_reader_does_not_hold_up_the_others(day):
    day.do(receiving.add_photos, plain_image())
    Photo.objects.update(attempts=F("attempts") + reading.MOST_ATTEMPTS)
    assert (dropped(day).state, Photo.objects.first().problem) == ("read", "reader-failed")
    day.do(reading.read_again)
    jobs.run_waiting()
    assert Photo.objects.first().problem not in ("reader-failed", "damaged")


def test_stops_of_the_server_in_mid_reading_are_held_against_no_photo(day, monkeypatch):
    def stop(*_given):
        raise KeyboardInterrupt

    day.do(receiving.add_photos, sheet())
    monkeypatch.setattr(background, "_repeat", lambda *_given: None)
    with monkeypatch.context() as stopping:
        stopping.setattr(reading, "read_sheet_photo", stop)
        for _start in range(jobs.MOST_ATTEMPTS + 1):
            with pytest.raises(KeyboardInterrupt):
                jobs.run_waiting()
            Job.objects.update(heartbeat_at=F("heartbeat_at") - 2 * jobs.SILENCE)
            background.start()
    jobs.run_waiting()
    assert Photo.objects.get().state == "read"


def test_a_photo_outlives_its_freed_table_and_an_update_from_a_file(day, desk):
    photo = dropped(day)
    file = saved(day)
    day.score(day.other, 300, 200)
    opened(file, overwrite=True)
    assert Photo.objects.get().pairing.link_code == paper.CODE
    day.do(repairs.free_tables, 1, [day.game.table])
    assert "Which table is this?" in desk.open("photo", photo.pk).text


def test_anonymising_erases_that_persons_photos_and_nobody_elses(day):
    own, unplaced = dropped(day), dropped(day, plain_image())
    [other] = day.do(receiving.add_photos, plain_image(90), game_id=day.other.id).photos
    assert (own.pairing_id, unplaced.pairing_id) == (day.game.id, None)
    privacy.anonymise(COMMAND, day.fresh.festival, day.game.first.players[0].id)
    assert set(PhotoImage.objects.values_list("photo", flat=True)) == {unplaced.pk, other.pk}


def test_a_photo_that_turns_out_to_be_of_an_erased_player_goes_once_it_has_served(day, desk):
    photo = dropped(day)
    Photo.objects.update(state=Photo.State.WAITING, pairing=None, code="")
    privacy.anonymise(COMMAND, day.fresh.festival, day.game.first.players[0].id)
    Photo.objects.update(state=photo.state, pairing=photo.pairing, code=photo.code)
    assert desk.click(desk.open("photo", photo.pk), "Confirm").status_code == 200
    assert (day.now(day.game).has_words, Photo.objects.count(), PhotoImage.objects.count()) == (True, 0, 0)


def test_anonymising_lists_a_kept_photo_whose_game_was_removed(day, desk):
    deciding.confirm(COMMAND, day.fresh, (photo := dropped(day)).pk, day.game.id, None)
    day.fresh.rounds.all().delete()
    privacy.anonymise(COMMAND, day.fresh.festival, day.game.first.players[0].id)
    listed = desk.client.get(address := reverse("desk:leftovers", args=[day.fresh.festival.slug])).text
    assert ("A photo with no game" in listed, desk.address("photo", photo.pk) in listed) == (True, True)
    desk.click(desk.open("photo", photo.pk), "Delete")
    assert "Nothing is left" in desk.client.get(address).text


def test_anonymising_lists_a_photo_that_waits_to_be_read(day, desk):
    day.do(receiving.add_photos, plain_image())
    privacy.anonymise(COMMAND, day.fresh.festival, day.other.first.players[0].id)
    photo = Photo.objects.get(state=Photo.State.WAITING)
    listed = desk.client.get(reverse("desk:leftovers", args=[day.fresh.festival.slug])).text
    assert desk.address("photo", photo.pk) in listed
    desk.click(desk.open("photo", photo.pk), "Delete")
    assert not Photo.objects.exists()


def test_anonymising_leaves_a_pile_that_is_being_read(day):
    day.do(receiving.add_photos, plain_image())
    privacy.anonymise(COMMAND, day.fresh.festival, day.other.first.players[0].id)
    jobs.run_waiting()
    assert Photo.objects.get().state == "unread"


def test_clearing_keeps_the_words_and_any_photo_that_came_since(day, desk):
    desk.click(desk.open("photo", dropped(day).pk), "Confirm")
    page, late = desk.open("photos"), dropped(day, plain_image())
    desk.click(page, "Clear the photos")
    assert (list(Photo.objects.all()), day.now(day.game).has_words) == ([late], True)


def test_anonymising_tells_of_the_photos_that_it_takes_with_it(day, desk):
    number, player = day.game.first.number, day.game.first.players[0]
    assert "erased too" not in desk.open("entrant", number).text
    dropped(day), dropped(day, plain_image())
    assert "erased too" in desk.open("entrant", number).text
    assert "before they were confirmed: 1." in desk.post("anonymise", number, player.id).text


def test_the_desk_is_told_of_a_damaged_model(day, desk):
    Photo.objects.filter(pk=dropped(day).pk).update(state=Photo.State.UNREAD, problem="broken-model")
    assert "model is damaged" in desk.open("photos").text


@pytest.mark.parametrize("has_libraries", [True, False])
def test_a_package_has_no_run_py_to_install_the_reader_with(
    desk, settings, monkeypatch, tmp_path, has_libraries
):
    Day()
    settings.PACKAGE_DIR = tmp_path / "jarnac_site"
    monkeypatch.setenv("JARNAC_PHOTO_MODEL_DIR", str(tmp_path))
    monkeypatch.setattr("games.photos.extra.has_libraries", lambda: has_libraries)
    page = desk.open("photos").text
    assert ("run.py" in page, "jarnac install_photo_model" in page) == (False, True)
    assert ("install the package again" in page) != has_libraries
