import pytest
from django.contrib.auth.models import User

from games.engine import read_sheet
from tests.built_once import built_once
from tests.day import Day, at_once, numbers, refused
from tests.live_day import WITH_A_JARNAC, LiveDay
from tournaments.errors import Conflict
from tournaments.models import LiveGame, Role, Staff, Tournament
from tournaments.selectors.evidence import live
from tournaments.selectors.results import findings
from tournaments.services.results import recording, submissions
from tournaments.services.results.claims import Claim
from tournaments.services.rounds import lifecycle, repairs
from tournaments.services.setup import copies, tournaments
from tournaments.services.writing import COMMAND, TABLE, Actor, changing
from tournaments.stage.services import moves, staging
from tournaments.transfer.imports import tournament_files
from tournaments.transfer.tournament_file.writing import file_of

pytestmark = pytest.mark.django_db


@pytest.fixture
@built_once
def day():
    day = Day(4, planned_rounds=2)
    day.open_round()
    return day


@pytest.fixture
def followed(day):
    return LiveDay(day, day.tables()[0])


def on_stage(day):
    return [one.game.id for one in live.on_stage(day.state)]


def codes(game):
    return [one.code for one in findings.sheet_of(game).report.findings]


def test_moves_leave_the_revisions_and_the_log_alone_and_end_as_the_sheet(day, followed):
    def marks():
        return day.fresh.revision, day.fresh.festival.revision, day.fresh.log.count()

    before = marks()
    followed.type(WITH_A_JARNAC)
    assert marks() == before
    with refused("invalid", "say how the game ended"):
        followed.finish(end=None)
    game = followed.finish()
    sheet = findings.sheet_of(game)
    assert (game.score, game.is_confirmed, sheet.report.verdict) == ((0, 50), True, "valid")
    assert "A draw K\nA pass\nB jarnac OIE > OLIVE\n" in sheet.text
    assert [one.code for one in day.fresh.log.all()[:2]] == ["result.entered", "hall.game-followed"]
    assert followed.finish().version == game.version


def test_some_draws_give_a_valid_sheet_with_none(followed):
    sheet = findings.sheet_of(followed.type("EILOVX OIE VOIE S - OLIVE").finish())
    assert (sheet.report.verdict, sheet.parsed.has_draws, sheet.parsed.score) == ("valid", False, (0, 25))


def test_a_move_recorded_anyway_goes_to_the_referee_and_a_mistyped_draw_can_be_left_out(day, followed):
    with refused("illegal-move"):
        followed.type("EILOVX XOV")
    game = followed.insist("XOV", "A play XOV").type("K").insist("MER", "A play MER").finish()
    assert (game.score, codes(game), len(findings.queue(day.state))) == (
        (18, 0),
        ["not-in-rack", "unknown-word"],
        1,
    )
    assert codes(followed.finish(with_draws=False, game_version=game.version)) == ["unknown-word"]


@pytest.mark.parametrize(
    ("text", "choice", "saying"),
    [
        ("", "", "Type a word"),
        ("R2D2", "", "letters only"),
        ("ABCDEFGHIJ", "", "more than 9 letters"),
        ("AB/CD", "", "not a swap"),
        ("=" + "E" * 61, "", "60 letters"),
        ("OIE", "A play OLIVE", "not one of the moves"),
    ],
)
def test_bad_input_is_explained(followed, text, choice, saying):
    with refused("invalid", saying):
        followed.do(moves.enter_move, text=text, choice=choice)


def test_a_write_sent_twice_counts_once_and_an_old_one_is_refused(followed):
    version = followed.type("EILOVX OIE").version
    for _sending in range(2):
        followed.do(moves.enter_move, text="K", version=version)
    for _sending in range(2):
        followed.do(moves.undo_move, version=version + 1)
    assert (followed.version, len(followed.coverage.steps)) == (version + 2, 2)
    for write, given in ((moves.enter_move, {"text": "K"}), (moves.undo_move, {})):
        with refused("conflict"):
            followed.do(write, version=version, **given)
    with refused("conflict"):
        followed.finish(version=version)


@pytest.mark.django_db(transaction=True)
def test_two_volunteers_at_once_write_one_move(followed):
    def typing(text, version):
        return lambda: followed.do(moves.enter_move, text=text, version=version)

    assert at_once(*[typing("EILOVX", followed.version)] * 2) == [None, None]
    outcomes = at_once(typing("OIE", followed.version), typing("VIE", followed.version))
    assert sum(isinstance(one, Conflict) for one in outcomes) == 1
    assert followed.words in ([["OIE"], []], [["VIE"], []])


def test_the_last_entry_can_be_given_another_meaning(followed):
    followed.type("EILOVX OIE K OLIVE").do(moves.correct_move, choice="A pass, B jarnac OIE > OLIVE")
    assert followed.words == [[], ["OLIVE"]]
    followed.do(moves.undo_move)
    assert (followed.words, followed.coverage.followed.side) == ([["OIE"], []], "A")


def test_the_other_starter_takes_the_first_seat_with_the_sheet(followed):
    first, second = numbers(followed.game)
    followed.do(moves.swap_names)
    game = followed.type("OIE").finish()
    assert (numbers(game), game.score) == ((second, first), (9, 0))
    assert followed.coverage.entrants[0].number == second


def test_seats_swapped_at_the_desk_say_who_starts_only_before_the_first_move(day, followed):
    second = followed.game.second.number
    day.do(recording.fix_starter, followed.game.id)
    followed.type("OIE")
    day.do(recording.fix_starter, followed.game.id)
    assert followed.coverage.entrants[0].number == followed.finish().winner.number == second


def test_a_result_entered_meanwhile_is_replaced_only_by_someone_who_has_seen_it(day, followed):
    followed.type(WITH_A_JARNAC)
    day.score(followed.game, 0, 59)
    version = day.now(followed.game).version
    with refused("conflict"):
        followed.finish(game_version=followed.game.version)
    with refused("conflict"):
        followed.finish()
    with refused("reason-needed"):
        followed.finish(game_version=version)
    game = followed.finish(game_version=version, score=(0, 59))
    assert (game.score, codes(game)) == ((0, 59), ["score-mismatch"])


def test_the_sheet_confirms_a_result_that_the_table_sent(day, followed):
    submissions.send_result(TABLE, day.fresh, followed.game.id, Claim(sheet=read_sheet("score: 0-50")))
    game = followed.type(WITH_A_JARNAC).finish(game_version=day.now(followed.game).version)
    assert (game.is_confirmed, game.has_words) == (True, True)


def test_an_unpublished_round_hides_the_game_and_a_repair_removes_it(day, followed):
    followed.type("OIE")
    day.do(lifecycle.unpublish, 1)
    assert (on_stage(day), live.is_judge_open(day.state)) == ([], True)
    with refused("not-found"):
        followed.type("VOIE")
    day.do(lifecycle.publish, 1)
    assert (on_stage(day), followed.words) == ([followed.game.id], [["OIE"], []])
    day.do(repairs.free_tables, 1, [followed.game.table])
    assert not LiveGame.objects.exists()


def begin_and_end_the_ceremony(day):
    for step in (0, None):
        with changing(COMMAND, day.fresh) as change:
            Tournament.objects.update(ceremony_step=step)
            change.touch()


@pytest.mark.parametrize(
    "event",
    [
        lambda day: day.do(staging.take_off, day.tables()[0].id),
        lambda day: LiveDay(day, day.tables()[1]),
        lambda day: (day.finish_round(), day.open_round()),
        lambda day: day.do(tournaments.set_closed, True),
        begin_and_end_the_ceremony,
    ],
    ids=["taken off", "the next is followed", "a later round", "closed", "the ceremony"],
)
def test_a_finished_game_stays_on_the_stage_until(day, followed, event):
    followed.type("OIE").finish()
    assert on_stage(day) == [followed.game.id]
    event(day)
    assert followed.game.id not in on_stage(day)


def test_the_final_is_in_front_of_the_game_for_third_place_unless_told_otherwise():
    day = Day(4, planned_rounds=1, finalists=4, third_place_game=True).play(2)
    final, third = sorted(day.open_round(), key=numbers)
    for game in (third, final):
        LiveDay(day, game)
    assert [(one.game.id, one.is_third_place) for one in live.on_stage(day.state)] == [
        (final.id, False),
        (third.id, True),
    ]
    day.do(staging.bring_to_front, third.id)
    assert on_stage(day) == [third.id, final.id]


def test_what_cannot_be_followed_or_written_is_refused(day, followed):
    other = day.tables()[1]
    with refused("not-followed"):
        day.do(moves.undo_move, other.id, version=0)
    with refused("no-move"):
        followed.do(moves.undo_move)
    with refused("no-move"):
        followed.type("EILOVX").finish()
    day.win(other, other.first.number)
    with refused("has-results"):
        LiveDay(day, other)
    odd = Day(3, slug="odd")
    odd.open_round()
    with refused("invalid", "two sides"):
        LiveDay(odd, odd.games()[-1])
    stranger = User.objects.create_user("stranger")
    Staff.objects.create(user=stranger, festival=odd.fresh.festival, role=Role.ORGANISER)
    with refused("not-allowed"):
        moves.enter_move(Actor(stranger), day.fresh, followed.game.id, version=followed.version, text="XOV")
    day.do(tournaments.set_closed, True)
    with refused("closed"):
        followed.type("OIE")


def test_copies_leave_a_live_game_out_and_an_older_file_asks_before_it_drops_one(day):
    older = tournament_files.read_tournament_file(file_of(day.fresh))
    LiveDay(day, day.tables()[0]).type("OIE")
    assert not day.do(copies.rehearse).live_games.exists()
    with refused("has-consequences", "followed live"):
        tournament_files.add_tournament(COMMAND, older)
    same = tournament_files.read_tournament_file(file_of(day.fresh))
    assert tournament_files.add_tournament(COMMAND, same).is_unchanged
    assert day.fresh.live_games.get().steps == "A play OIE"
