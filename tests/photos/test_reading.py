import io
import json
from collections import Counter
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from games.engine import parse_rules, simulate_game
from games.lexicon import french
from games.photos import SheetReading, SideReading, UnusablePhoto, layout, read_sheet_photo
from games.photos.files import page_as_jpeg
from jarnac_site.demo.paper import scan_of

pytest.importorskip("cv2", reason="the photos extra is not installed")

from games.photos.words import weigh_word
from tests.photos.paper import CODE, PER_MM, blank_sheet, fill_in, photograph, saved
from tests.photos.samples import listed_samples, tally

BOARDS = {"A": ["TABLE", "RUE", "MAISOM", *[""] * 5, "CHOCOLATS"], "B": ["ZEBRE", "JARDINS"]}
WORDS = {"A": ["TABLE", "MAISOM", "CHOCOLATS"], "B": ["ZEBRE", "JARDINS"]}


def read(photo):
    return read_sheet_photo(photo, french())


def words_of(reading):
    return {side: [row.word for row in read.rows] for side, read in reading.sides.items()}


def refusal(photo):
    with pytest.raises(UnusablePhoto) as raised:
        read(photo)
    return raised.value.problem, raised.value.code


@pytest.fixture(scope="module")
def sheet():
    return fill_in(blank_sheet(), BOARDS, {"A": 142, "B": 74}, struck=[("A", 1)], stolen=[("B", 1)])


@pytest.fixture(scope="module")
def photo(sheet):
    return Image.open(io.BytesIO(photograph(sheet)))


@pytest.fixture(scope="module")
def reading(photo):
    return read(photo)


def test_a_sheet_is_read(reading):
    a, b = reading.sides.values()
    assert (reading.code, words_of(reading)) == (CODE, WORDS)
    assert (a.total, a.total_is_sure, b.total, b.total_is_sure) == (142, True, 74, True)
    assert ([row.index for row in a.rows], a.struck, b.struck) == ([0, 2, 8], (1,), ())
    assert [row.word for row in a.rows + b.rows if row.stolen] == ["JARDINS"]


def test_a_misspelling_is_kept_and_doubted(reading):
    (row,) = [row for side in reading.sides.values() for row in side.rows if not row.sure]
    assert (row.word, row.likely[0]) == ("MAISOM", "MAISON")


def test_a_reading_survives_json(reading):
    assert SheetReading.from_json(json.loads(json.dumps(reading.to_json()))) == reading


def test_the_picture_can_be_cropped_by_the_layout(reading):
    picture, scale = Image.open(io.BytesIO(reading.picture)), layout.PICTURE_PIXELS_PER_MM
    assert (picture.mode, picture.size) == ("L", (297 * scale, 210 * scale))
    rows = [picture.crop(layout.row_area("B", row).in_pixels(scale)) for row in range(4)]
    assert [row.getextrema()[0] < 120 for row in rows] == [True, True, False, False]


@pytest.mark.parametrize("turn", [40, 90, 180, 250])
def test_any_way_up_is_read_once_stored(sheet, turn):
    assert words_of(read(page_as_jpeg(photograph(sheet, turn=turn, seed=turn)))) == WORDS


def test_a_scanners_pdf_is_read(sheet):
    assert words_of(read(saved(sheet.rotate(90, expand=True), "PDF", resolution=25.4 * PER_MM))) == WORDS


@pytest.mark.parametrize("line_grey", [60, 200])
def test_a_blank_sheet_has_empty_boards(line_grey):
    blank = blank_sheet(link=None, line_grey=line_grey)
    assert read(photograph(blank)) == SheetReading(None, {"A": SideReading(), "B": SideReading()})


def test_a_skipped_box_casts_a_doubt_and_other_print_is_no_tick():
    sheet = fill_in(
        blank_sheet("http://127.0.0.1/menu/", has_tick_boxes=False), {"A": ["TA BLE"]}, stolen=[("A", 0)]
    )
    reading = read(photograph(sheet))
    (row,) = reading.sides["A"].rows
    assert (reading.code, row.word, row.sure, row.stolen) == (None, "TABLE", False, False)


def test_a_thumb_may_hide_a_mark(sheet):
    held = sheet.copy()
    ImageDraw.Draw(held).ellipse(layout.MARKS[3].grown(5).in_pixels(PER_MM), 140)
    assert words_of(read(photograph(held))) == WORDS


def test_the_marks_of_the_sheet_below_are_left_out(sheet):
    pile = Image.new("L", (sheet.width, sheet.height + 45 * PER_MM))
    pile.paste(blank_sheet("http://127.0.0.1/r/other/"))
    pile.paste(sheet, (0, 45 * PER_MM))
    reading = read(pile)
    assert (reading.code, words_of(reading)) == (CODE, WORDS)


def test_a_cut_photo_still_gives_its_code(photo):
    assert refusal(photo.crop((photo.width * 0.4, 0, *photo.size))) == ("cut", CODE)


@pytest.mark.parametrize("radius", [4.5, 14])
def test_a_blurred_photo_is_refused(photo, radius):
    assert refusal(photo.filter(ImageFilter.GaussianBlur(radius)))[0] == "blurred"


@pytest.mark.parametrize("light", [0.03, 0.13])
def test_a_dark_photo_is_refused(photo, light):
    assert refusal(photo.point(lambda level: level * light))[0] == "dark"


@pytest.mark.parametrize(("kind", "threshold"), [("PNG", 128), ("PNG", 200), ("PDF", 128)])
def test_a_black_and_white_scan_is_refused(sheet, kind, threshold):
    scan = sheet.point(lambda level: 255 * (level > threshold), "1")
    assert refusal(page_as_jpeg(saved(scan, kind))) == ("black-and-white", CODE)


@pytest.mark.parametrize("width", [1, 300, 660])
def test_a_thumbnail_is_refused(photo, width):
    assert refusal(photo.resize((width, width * 3 // 4 + 1)))[0] == "too-small"


def test_another_paper_is_no_sheet():
    page = Image.new("L", (1600, 1200), 230)
    assert refusal(page) == ("no-sheet", None)
    ImageDraw.Draw(page).text((100, 100), "Menu du jour\n" * 8, 0, font_size=90)
    assert refusal(page) == ("no-sheet", None)


def test_a_word_with_a_close_rival_is_not_sure():
    def chances(word, place, other):
        boxes = np.eye(26)[[ord(letter) - 65 for letter in word]] + 1e-6
        boxes[place, ord(other) - 65] = 0.01
        return boxes / boxes.sum(axis=1, keepdims=True)

    assert weigh_word(chances("TABLE", 0, "X"), french())[0]
    is_sure, likely = weigh_word(chances("TABLE", 0, "F"), french())
    assert (is_sure, likely[0], len(likely)) == (False, "FABLE", 3)


@pytest.mark.long
def test_the_simulated_photos_are_read_well_enough(photos_dir):
    counts = sum((tally(sample, read(sample.photo)) for sample in listed_samples(photos_dir)), Counter())
    assert counts["codes right"] == counts["sheets"]
    assert counts["pairs of totals right"] >= counts["sheets"] - 2
    assert counts["boards of the right shape"] >= counts["boards"] - 1
    assert counts["words right"] >= 0.88 * counts["words"]
    assert counts["sure"] >= counts["words"] / 2
    assert counts["sure and wrong"] <= 1
    assert counts["misspelt read as written"] >= 0.75 * counts["misspelt"]
    assert (counts["struck seen"], counts["false ticks"]) == (counts["struck"], 0)


def test_the_demos_sheet_shows_the_words_of_a_game_given_by_its_moves():
    game = simulate_game(parse_rules("festival"), french(), Random(1))
    reading = read(scan_of(game, f"http://127.0.0.1/r/{CODE}/"))
    boards = game.boards_only().boards
    assert {side: len(words) for side, words in words_of(reading).items()} == {
        side: len(board) for side, board in boards.items()
    }
