"""Photos and live moves keep the prizes open for as long as they could change one."""

import pytest

from games.engine import read_sheet
from tests.built_once import built_once
from tests.day import LATE_JARNAC, Day, exported, refused
from tests.evidence.scenes import photo_of
from tests.live_day import LiveDay
from tests.pages.desk import asked, words
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import Photo, Prize, Role, Staff
from tournaments.photos.services import deciding
from tournaments.selectors.evidence.open_matters import open_matters
from tournaments.services.entrants import editing
from tournaments.services.results import recording, rulings, submissions
from tournaments.services.results.claims import Claim
from tournaments.services.rounds import lifecycle
from tournaments.services.setup import prizes
from tournaments.services.writing import TABLE, Actor
from tournaments.stage.services import staging

pytestmark = pytest.mark.django_db


def still_open(day):
    return [(one.kind, [game.id for game in one.games]) for one in open_matters(day.state)]


@built_once
def one_game(*score, **settings):
    day = Day(2, planned_rounds=1, **settings).play_by_hand((1, 2, *score))
    return day, day.game_of(1)


def stopped_at(day, game, first, second):
    """Totals this low are a finding, unless time ran out."""
    day.type_sheet(game, f"score: {first}-{second}\nend: time")


def only_a_first_prize(day):
    day.tournament.prizes.exclude(kind="place", place=1).delete()
    return day


def test_a_photo_that_contradicts_the_result_keeps_everything_provisional_until_it_is_confirmed(desk):
    day, game = one_game(188, 66)
    assert day.fresh.is_over
    photo = photo_of(day, game, (66, 188))
    assert (still_open(day), day.fresh.is_over) == ([("photos", [game.id])], False)
    assert {row["provisional"] for row in exported("open", "prizes")} == {"yes"}
    assert "Provisional" in desk.open("print", "certificates").text
    for question in (desk.post("close"), desk.post("show_ceremony_step", step=0)):
        assert "A photo that is still to confirm" in asked(question)[0]
    desk.agree(desk.click(desk.open("photo", photo.pk), "Confirm", reason="The paper"))
    assert (still_open(day), exported("open", "prizes")[0]["player"]) == ([], "B")


@pytest.mark.parametrize(
    ("read", "boards", "is_open"),
    [
        ((61, 41), ("TRACE MAISON", "BUTS PORTE"), False),
        ((61, 41), ("", ""), False),
        ((61, 41), ("TRACE MAISOM", "BUTS PORTE"), True),
        ((61, 41), ("TRACE MER", "BUTS PORTE"), True),
        ((61, None), ("", ""), True),
        ((66, 41), ("", ""), False),
        (None, ("", ""), True),
    ],
)
def test_a_photo_is_open_only_if_what_it_may_hold_could_move_a_prize(read, boards, is_open):
    day, game = one_game()
    stopped_at(day, game, 61, 41)
    photo_of(only_a_first_prize(day), game, read, boards)
    assert bool(still_open(day)) == is_open


def test_a_photo_whose_sides_nobody_has_told_could_be_either_way_round():
    day, game = one_game(188, 66)
    photo = photo_of(day, game, (188, 66), code="")
    assert still_open(day)
    day.do(deciding.say_who_is_left, photo.pk, game.id, 1)
    assert not still_open(day)


def test_a_photo_of_two_who_are_out_of_the_running_holds_nothing_up():
    day = only_a_first_prize(Day(8, planned_rounds=3).play(3))
    photo_of(day, day.game_of(8, 3))
    assert not still_open(day)
    photo_of(day, day.game_of(1, 3))
    assert day.game_of(1, 3).id in still_open(day)[0][1]


def test_a_photo_shows_that_a_forfeited_game_was_played():
    day, game = one_game()
    day.forfeit(game, 2)
    photo_of(day, game, (66, 188))
    assert still_open(day) == [("photos", [game.id])]


@pytest.mark.parametrize("state", ["waiting", "unread"])
def test_a_photo_with_no_table_could_be_of_any_game(desk, state):
    day, _game = one_game(188, 66)
    photo = photo_of(day, state=state)
    assert "1 photo of a sheet has no table yet" in desk.open("prizes").text
    day.do(deciding.delete_photo, photo.pk)
    assert not still_open(day)


def test_a_scorekeeper_deletes_a_photo_until_it_is_kept_and_then_only_a_referee_does(django_user_model):
    day, game = one_game(188, 66)
    unread, kept = photo_of(day, game), photo_of(day, game, (188, 66), state=Photo.State.KEPT)
    day.actor = Actor(user := django_user_model.objects.create_user("volunteer"))
    post = Staff.objects.create(festival=day.tournament.festival, user=user, role=Role.SCOREKEEPER)
    day.do(deciding.delete_photo, unread.pk)
    with refused("not-allowed"):
        day.do(deciding.delete_photo, kept.pk)
    assert [*Photo.objects.all()] == [kept]
    post.role = Role.REFEREE
    post.save()
    day.do(deciding.delete_photo, kept.pk)
    assert not Photo.objects.exists()


def test_a_photo_that_could_change_the_qualifiers_comes_before_the_finals(desk):
    day = Day(4, planned_rounds=1, finalists=2).play_by_hand((1, 2, 188, 66), (3, 4, 150, 100))
    photo_of(day, day.game_of(1), (66, 188))
    assert "A photo that is still to confirm" in asked(desk.post("pair", number=2))[0]


def test_a_photo_of_a_club_member_far_from_the_podium_can_move_the_clubs_prize():
    day = only_a_first_prize(Day(8, planned_rounds=3).play(3))
    game = day.game_of(8, 3)
    for entrant, club in zip(game.entrants, ("Royan", "Pons"), strict=True):
        day.do(editing.edit_entrant, entrant.number, NewEntrant((NewPlayer(entrant.name, club=club),)))
    photo_of(day, game)
    assert not still_open(day)
    day.do(prizes.add_prize, kind="club")
    assert still_open(day) == [("photos", [game.id])]


def test_a_sheet_that_its_photo_contradicts_is_not_clean_and_is_asked_about(desk):
    day = Day(4, planned_rounds=1)
    doubted, clean = day.open_round()
    for game in (doubted, clean):
        submissions.send_result(TABLE, day.fresh, game.id, Claim.totals(188, 66))
    old_tab = desk.open("round", 1)
    photo_of(day, doubted, (66, 188))
    photo_of(day, clean, (188, 66))
    page = words(desk.open("round", 1).text)
    assert ("Confirm 1 clean sheet" in page, "The photo of the sheet reads 66–188." in page) == (True, True)
    desk.click(old_tab, "Confirm 2 clean sheets")
    assert [game.id for game in day.state.missing] == [doubted.id]
    question = desk.post("confirm_result", doubted.id, version=day.now(doubted).version)
    assert asked(question)[0].endswith("188–66. The photo of the sheet reads 66–188.")


@pytest.mark.parametrize(("read", "is_confirmed"), [((66, 188), False), ((188, 66), True)])
def test_automatic_confirmation_stops_at_a_photo_that_contradicts_the_sheet(read, is_confirmed):
    day, game = one_game(table_entry="automatic")
    photo_of(day, game, read)
    submissions.send_result(TABLE, day.fresh, game.id, Claim.totals(188, 66))
    assert day.now(game).is_confirmed == is_confirmed


def test_a_photo_that_nobody_opened_is_never_shown_as_the_paper(desk):
    day, game = one_game()
    good, blurred = photo_of(day, game, (61, 32), ("TRACE MAISOM", "BUTS PAPE")), photo_of(day, game)
    desk.click(desk.open("photo", good.pk), "Confirm")
    assert dict(Photo.objects.values_list("pk", "state")) == {good.pk: "kept", blurred.pk: "unread"}
    page = desk.open("referee").text
    assert page.index(f"/{good.pk}/image") < page.index("A photo that nobody has checked")
    assert words(page).count("The paper ·") == 1


@pytest.mark.parametrize("is_recorded", [True, False])
def test_live_moves_that_contradict_the_desks_result_are_open_until_someone_chooses(desk, is_recorded):
    day, game = one_game()
    live = LiveDay(day, game).type("AIMNOS MAISON")
    stopped_at(day, game, 0, 36)
    assert still_open(day) == [("live-moves", [game.id])]
    if is_recorded:
        live.finish(game_version=day.now(game).version, reason="Mistyped")
    else:
        question = desk.click(desk.open("prizes"), "Keep the result as it is")
        assert "The live moves give: A wins" in asked(question)[0]
        desk.agree(question)
    assert (still_open(day), day.now(game).score) == ([], (36, 0) if is_recorded else (0, 36))


@pytest.mark.parametrize("is_taken_off", [True, False])
def test_recorded_moves_count_as_evidence_again_once_a_result_without_them_comes(desk, is_taken_off):
    day, game = one_game()
    live = LiveDay(day, game).type("AIMNOS MAISON")
    live.finish()
    if is_taken_off:
        day.do(staging.take_off, game.id)
    day.do(recording.clear_result, game.id)
    stopped_at(day, game, 0, 36)
    assert still_open(day) == [("live-moves", [game.id])]
    assert "The sheet is recorded." not in desk.open("live_game", game.id).text


def test_a_live_move_after_the_result_reopens_it():
    day, game = one_game()
    live = LiveDay(day, game).type("AIMNOS MAISON")
    stopped_at(day, game, 36, 0)
    assert day.fresh.is_over
    live.type("S - MAISONS")
    assert not day.fresh.is_over


def test_moves_taken_off_the_stage_before_the_result_are_still_compared_with_it(desk):
    day, game = one_game()
    LiveDay(day, game).type("AIMNOS MAISON")
    day.do(staging.take_off, game.id)
    stopped_at(day, game, 0, 36)
    assert still_open(day) == [("live-moves", [game.id])]
    assert "A wins 36" in words(desk.open("live_ending", game.id).text)
    desk.agree(desk.click(desk.open("prizes"), "Keep the result as it is"))
    assert not still_open(day)


def test_taking_off_moves_that_agree_with_the_result_asks_nothing(desk):
    day, game = one_game()
    LiveDay(day, game).type("AIMNOS MAISON")
    stopped_at(day, game, 36, 0)
    desk.press("take_off_stage", game.id)


@pytest.mark.parametrize(("second_total", "is_open"), [(81, True), (0, False)])
def test_a_prize_for_words_waits_for_a_board_that_the_sheet_lacks(second_total, is_open):
    day, game = one_game()
    day.do(prizes.add_prize, kind=Prize.Kind.NINE_LETTER_WORDS)
    day.type_sheet(game, f"score: 81-{second_total}\nend: time\nboard A: SITUATION")
    if day.now(game).open_findings:
        day.do(rulings.make_ruling, game.id, "keep-signed")
    assert still_open(day) == [("untyped-sheets", [game.id])] * is_open


BOARDS = "score: 97-72\nend: time\nboard A: MER, LUNE, CARTES *, MAISON\nboard B: JARDIN, SOLEIL"


@pytest.mark.parametrize(
    ("sent", "is_disputed"),
    [
        (LATE_JARNAC.replace("MAISOM", "MAISON"), True),
        (BOARDS.replace("MAISON", "AMISO > MAISON"), True),
        (BOARDS.replace("SOLEIL", "SOLEIL *"), True),
        (BOARDS.replace(" *", ""), False),
        (BOARDS.replace("MER, LUNE", "LUNE, MER"), False),
    ],
)
def test_a_tables_sheet_with_the_same_words_disputes_the_result_if_it_tells_more(sent, is_disputed):
    day, game = one_game()
    day.type_sheet(game, BOARDS)
    submissions.send_result(TABLE, day.fresh, game.id, Claim(sheet=read_sheet(sent)))
    assert still_open(day) == [("disputes", [game.id])] * is_disputed


def test_the_referee_is_told_when_a_cancelled_jarnac_overfills_a_board(desk):
    day, game = one_game()
    later = "".join(f"B play {word}\n" for word in ["MER", "BOL", "FIL", "DUC", "SAC", "GEL", "CAP", "JUS"])
    moves = "A play MUR\nA pass\nB play TRACE\nB pass\nA play RIZ\nA jarnac TRACE > CARTES\nA pass\n"
    day.type_sheet(game, f"score: 54-72\nmoves:\n{moves}{later}")
    assert "B then has more than 8 words" in words(desk.open("referee").text)


@pytest.mark.parametrize("button", ["Only keep the photo", "Delete this photo", "Clear the photos"])
@pytest.mark.parametrize("is_contradicted", [True, False])
def test_putting_away_a_photo_asks_first_if_it_contradicts_the_result(desk, button, is_contradicted):
    day, game = one_game()
    day.type_sheet(game, BOARDS)
    photo = photo_of(day, game, (72, 97) if is_contradicted else (97, 72))
    page = desk.click(desk.open("photos") if "Clear" in button else desk.open("photo", photo.pk), button)
    assert bool(asked(page)) == bool(still_open(day)) == is_contradicted
    if is_contradicted:
        assert "A wins 97 to 72 (+25). The photo of the sheet reads 72–97." in asked(page)[0]
        desk.agree(page)
    assert not day.tournament.photos.exclude(state=Photo.State.KEPT).exists()


def test_a_confirmed_photo_that_was_the_other_way_round_holds_up_the_prizes_again(desk):
    day, game = one_game(188, 66)
    photo = photo_of(day, game, (188, 66))
    desk.click(desk.open("photo", photo.pk), "Confirm")
    assert not still_open(day)
    desk.click(desk.open("photo", photo.pk), "They are the other way round")
    assert still_open(day) == [("photos", [game.id])]


@pytest.mark.parametrize("prizes_kept", [0, 1])
def test_a_step_of_the_podium_is_held_open_though_it_has_no_prize(prizes_kept):
    day = Day(6, planned_rounds=1).play_by_hand((1, 2, 400, 100), (3, 4, 300, 100), (5, 6, 188, 166))
    day.tournament.prizes.filter(place__gt=prizes_kept).delete()
    photo_of(day, game := day.game_of(5), (166, 188))
    assert still_open(day) == [("photos", [game.id])]


@pytest.mark.parametrize("finalists", [2, 4])
def test_a_photo_that_comes_after_the_finals_draft_is_asked_about_before_publishing(desk, finalists):
    day = Day(4, planned_rounds=1, finalists=finalists).play(finalists // 2)
    game, final = day.game_of(1), day.do(lifecycle.pair_round)
    photo_of(day, game)
    question = desk.post("publish", final.number, **day.round_version())
    assert "A photo that is still to confirm" in asked(question)[0]
    assert day.state.draft
    desk.agree(question)
    assert not day.state.draft


@pytest.mark.parametrize(("first_row", "is_open"), [("JOUER > JOUERA", True), ("JOUERA", False)])
def test_a_photo_with_the_same_words_is_open_if_it_would_change_what_a_strike_costs(first_row, is_open):
    day, game = one_game()
    day.type_sheet(game, f"score: 45-25\nend: time\nboard A: {first_row}, MER\nboard B: TRACE")
    day.strike(game, "JOUERA")
    photo_of(day, game, (45, 25), ("JOUERA MER", "TRACE"))
    assert still_open(day) == [("photos", [game.id])] * is_open
