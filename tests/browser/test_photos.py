"""The product's own sheet: printed, filled in, photographed, sent both ways, and confirmed by keyboard."""

import io

import pytest
from PIL import Image

from tests.browser.page_faults import faults_of
from tests.day import Day
from tournaments.models import Pairing, Photo, PhotoImage
from tournaments.photos.services import reading  # noqa: F401  It declares its runner.
from tournaments.selectors.results import findings
from tournaments.services import jobs

paper = pytest.importorskip("tests.photos.paper", reason="the photos extra is not installed")
pdfium = pytest.importorskip("pypdfium2")
pytestmark = [pytest.mark.browser, pytest.mark.long]
FULL = ["TRACE", "MAISOM", "BUTS", "PAPE", "RATEAU", "SAC", "TERRE", "MARE"]
BOARDS = {"A": FULL, "B": ["PORTE", "ARBRE", "TASSE"]}
TOTALS = {"A": 179, "B": 50}


def printed(desk, key):
    desk.open("desk:print", key)
    pdf = pdfium.PdfDocument(desk.page.pdf(prefer_css_page_size=True))
    return [page.render(scale=3).to_pil() for page in pdf]


def upload(page, which, name, data):
    file = {
        "name": name,
        "mimeType": "image/jpeg" if name.endswith("jpg") else "application/pdf",
        "buffer": data,
    }
    page.locator("[type=file]").nth(which).set_input_files(file)


def test_a_printed_sheet_goes_from_the_table_and_in_a_batch_to_a_confirmed_result(at_desk, phone):
    day = Day(6)
    games = day.open_round()
    assert len(printed(at_desk, "compact-sheets")) == 2
    filled = [
        paper.fill_in(blank, BOARDS, TOTALS, struck=[("B", 1)], seed=n)
        for n, blank in enumerate(printed(at_desk, "scoresheets"))
    ]
    assert len(filled) == 3

    phone.go(f"/r/{Pairing.objects.get(pk=games[0].id).link_code}/")
    large = paper.saved(
        Image.open(io.BytesIO(paper.photograph(filled[0], turn=180))).resize((4000, 3000)), "JPEG", quality=95
    )
    with phone.page.expect_request("**/photo/") as sending:
        upload(phone.page, 0, "image.jpg", large)
    assert int(sending.value.all_headers()["content-length"]) < len(large) / 2
    phone.sees("en cours de lecture")
    jobs.run_waiting()
    phone.sees("La photo est arrivée")

    scans = [
        Image.open(io.BytesIO(paper.photograph(one, seed=n, turn=90 * n))) for n, one in enumerate(filled[1:])
    ]
    at_desk.open("desk:photos")
    upload(
        at_desk.page,
        1,
        "pile.pdf",
        paper.saved(scans[0], "PDF", save_all=True, append_images=scans[1:], resolution=200),
    )
    at_desk.sees("Photos reçues : 2")
    jobs.run_waiting()
    at_desk.sees("À confirmer (3)")
    faults = faults_of(at_desk.page)
    assert not any(game.kind for game in day.games())

    at_desk.press("Les confirmer")
    faults += faults_of(at_desk.page)
    at_desk.page.reload()
    for table in (1, 2, 3):
        at_desk.sees(f"Table {table}")
        while (focused := at_desk.page.locator(":focus")).get_attribute("name"):
            # At table 2, the person sees MAISON on the paper.
            is_misread = table == 2 and focused.get_attribute("name") == "A2"
            at_desk.page.keyboard.press("1" if is_misread else "Enter")
        with at_desk.page.expect_navigation():
            at_desk.page.keyboard.press("Enter")
    at_desk.sees("Aucune photo")
    assert [game.score for game in day.games()] == [(179, 50)] * 3
    found = [[one.word for one in findings.sheet_of(game).report.findings] for game in day.games()]
    assert found == [["MAISOM"], [], ["MAISOM"]]
    assert {one.state for one in Photo.objects.all()} == {"kept"}
    assert max(len(one.content) for one in PhotoImage.objects.all()) < 300_000
    assert not faults, "\n".join(faults)


def test_an_empty_line_goes_to_the_other_board_and_escape_to_another_table(at_desk):
    day = Day(6).play()
    at_desk.open("desk:game", day.games()[0].id, query="?typing")
    at_desk.type_at_the_cursor("TRACE\n\nBUTS\n\n")
    assert at_desk.page.locator("[name=B1]").input_value() == "BUTS"
    assert at_desk.page.locator(":focus").get_attribute("name") == "first_score"
    at_desk.page.evaluate("scrollTo(0, 0)")
    assert at_desk.page.locator("#recheck").bounding_box()["y"] < at_desk.page.viewport_size["height"]
    questions = []
    at_desk.page.on("dialog", lambda dialog: questions.append(dialog.message))
    at_desk.page.keyboard.press("Escape")
    with at_desk.page.expect_navigation():
        at_desk.page.keyboard.type("3\n")
    at_desk.sees("Table 3")
    assert questions == ["Votre saisie n’est pas enregistrée. Quitter cette feuille\xa0?"]
