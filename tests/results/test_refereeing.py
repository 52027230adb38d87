import pytest

from games.engine import read_sheet, write_sheet
from games.models import Ruling, Scoresheet
from tests.built_once import built_once
from tests.day import WITH_A_VERB, Day, refused
from tournaments.models import Job
from tournaments.selectors.results import findings
from tournaments.services import jobs
from tournaments.services.results import recording, rulings
from tournaments.services.results.claims import Claim
from tournaments.services.setup import tournament_settings, word_lists

pytestmark = pytest.mark.django_db


@built_once
def with_a_sheet(text=WITH_A_VERB, **settings):
    day = Day(2, planned_rounds=3, **settings)
    (game,) = day.open_round()
    day.type_sheet(game, text)
    return day, game


def score(day):
    game = day.tables(1)[0]
    return game.first_score, game.second_score


@pytest.mark.parametrize(("policy", "left"), [("previous-word", 34), ("nothing", 9), ("signed-score", 45)])
def test_a_struck_word_costs_what_the_policy_says_until_undone(policy, left):
    day, game = with_a_sheet(strike_policy=policy)
    assert (score(day), len(findings.queue(day.state))) == ((45, 41), 1)
    day.do(rulings.make_ruling, game.id, "strike", side="A", word="JOUERA")
    assert (score(day), findings.queue(day.state)) == ((left, 41), [])
    day.do(rulings.remove_ruling, game.id, Ruling.objects.get().pk)
    assert (score(day), len(findings.queue(day.state))) == ((45, 41), 1)


def test_the_referee_types_the_previous_word_that_the_sheet_lacks():
    day, game = with_a_sheet(WITH_A_VERB.replace("JOUER > ", ""))
    with refused("invalid"):
        day.do(rulings.make_ruling, game.id, "strike", side="A", word="JOUERA", previous_word="TRACE")
    day.do(rulings.make_ruling, game.id, "strike", side="A", word="JOUERA", previous_word="joue")
    assert score(day) == (25, 41)


@pytest.mark.parametrize(("kind", "after"), [("take-recomputed", (9, 16)), ("keep-signed", (25, 16))])
def test_a_wrong_addition_is_ruled_either_way(kind, after):
    day, game = with_a_sheet("score: 25-16\nend: time\nboard A: MER\nboard B: BUTS")
    assert len(findings.winners_at_stake(day.state)) == 1
    day.do(rulings.make_ruling, game.id, kind)
    assert (score(day), findings.queue(day.state)) == (after, [])


def test_words_added_to_the_totals_are_no_correction():
    day, game = with_a_sheet("score: 45-41")
    assert findings.sheets_to_type(day.state)
    day.type_sheet(game, WITH_A_VERB, version=1)
    assert not findings.sheets_to_type(day.state)
    day.do(recording.enter_result, game.id, Claim.totals(45, 41), version=2)
    assert day.tables()[0].has_words


def test_new_rules_recheck_every_sheet_and_tell_what_changed():
    day, game = with_a_sheet(rules="standard")
    assert not findings.queue(day.state)
    day.do(tournament_settings.change_settings, rules="festival")
    assert jobs.run_waiting() == 1
    job = Job.objects.get()
    (change,) = job.outcome["changes"]
    assert (job.state, job.done, change["game"], change["gone"]) == ("done", job.total, game.id, [])
    assert [finding["code"] for finding in change["new"]] == ["conjugated"]
    assert len(findings.queue(day.state)) == 1


def test_a_ruling_survives_a_recheck():
    day, game = with_a_sheet()
    day.do(rulings.make_ruling, game.id, "strike", side="A", word="JOUERA")
    for rules, queued in (("standard", 1), ("festival", 0)):
        day.do(tournament_settings.change_settings, rules=rules)
        jobs.run_waiting()
        assert (score(day), len(findings.queue(day.state))) == ((34, 41), queued)


@pytest.mark.parametrize(("replaces", "unknown"), [(False, 0), (True, 1)])
def test_an_uploaded_list_adds_to_the_dictionary_or_replaces_it(replaces, unknown):
    day, _game = with_a_sheet("score: 16-16\nend: time\nboard A: ZORG\nboard B: BUTS", rules="standard")
    day.do(word_lists.upload_list, "club.txt", b"zorg\nmer\n", replaces=replaces)
    jobs.run_waiting()
    assert day.tables()[0].open_findings == unknown


def test_words_are_accepted_or_refused_for_the_whole_tournament():
    day, _game = with_a_sheet("score: 16-16\nend: time\nboard A: ZORG\nboard B: BUTS")
    day.do(word_lists.accept_words, ["zorg"])
    jobs.run_waiting()
    assert day.tables()[0].open_findings == 0
    day.do(word_lists.set_words, accepted=[], refused=["buts"])
    jobs.run_waiting()
    assert day.tables()[0].open_findings == 2


def test_after_the_deadline_a_finding_only_informs():
    day, game = with_a_sheet(ruling_deadline=0)
    day.open_round()
    assert (len(findings.queue(day.state)), len(findings.for_information(day.state))) == (0, 1)
    with refused("past-deadline"):
        day.do(rulings.make_ruling, game.id, "strike", side="A", word="JOUERA")


@pytest.fixture(params=["A", "B"])
def side(request):
    return request.param


def from_side(side, text):
    """A sheet written with the fault on side A, with that fault moved to `side`."""
    return text if side == "A" else write_sheet(read_sheet(text).mirrored())


def score_from(side, day):
    return score(day) if side == "A" else score(day)[::-1]


@pytest.mark.parametrize(
    ("kind", "policy", "after"),
    [
        ("strike", "previous-word", (34, 41)),
        ("strike", "nothing", (9, 41)),
        ("strike", "signed-score", (45, 41)),
        ("accept", "nothing", (45, 41)),
    ],
)
def test_a_ruling_on_a_word_costs_its_owner_alone(side, kind, policy, after):
    day, game = with_a_sheet(from_side(side, WITH_A_VERB), strike_policy=policy)
    with refused("no-finding"):
        day.do(rulings.make_ruling, game.id, kind, side="AB".replace(side, ""), word="JOUERA")
    day.do(rulings.make_ruling, game.id, kind, side=side, word="JOUERA")
    assert (score_from(side, day), findings.queue(day.state)) == (after, [])


def test_a_wrong_addition_and_a_strike_add_up_on_either_side(side):
    day, game = with_a_sheet(from_side(side, WITH_A_VERB.replace("45-41", "55-40")))
    day.do(rulings.make_ruling, game.id, "strike", side=side, word="JOUERA")
    assert score_from(side, day) == (44, 40)
    day.do(rulings.make_ruling, game.id, "take-recomputed")
    assert score_from(side, day) == (34, 41)


def test_two_struck_words_of_one_row_are_paid_for_once(side):
    sheet = "end: time\nboard A: JOUE > JOUAE > JOUERA\nboard B: BUTS"
    day, game = with_a_sheet(from_side(side, sheet))
    for word, left in (("JOUERA", 25), ("JOUAE", 16)):
        day.do(rulings.make_ruling, game.id, "strike", side=side, word=word)
        assert score_from(side, day) == (left, 16)


@pytest.mark.parametrize("mirror", [recording.fix_starter, recording.fix_wrong_names])
def test_a_ruling_stays_with_its_word_when_the_sides_are_swapped(side, mirror):
    other = "AB".replace(side, "")
    day, game = with_a_sheet(from_side(side, WITH_A_VERB))
    day.do(rulings.make_ruling, game.id, "strike", side=side, word="JOUERA")
    day.do(mirror, game.id)
    assert (score_from(other, day), findings.queue(day.state)) == ((34, 41), [])
    day.type_sheet(
        game, from_side(other, WITH_A_VERB.replace("BUTS", "BOLS")), version=day.tables()[0].version
    )
    assert (score_from(other, day), findings.queue(day.state)) == ((34, 41), [])


def test_a_ruling_survives_the_retyping_of_another_word(side):
    day, game = with_a_sheet(from_side(side, WITH_A_VERB))
    day.do(rulings.make_ruling, game.id, "strike", side=side, word="JOUERA")
    day.type_sheet(game, from_side(side, WITH_A_VERB.replace("MER", "MUR")), version=day.tables()[0].version)
    assert "MUR" in findings.sheet_of(day.tables()[0]).text
    assert (score_from(side, day), findings.queue(day.state)) == ((34, 41), [])


@pytest.mark.parametrize(("other_board", "stake"), [("TRACE, BUTS", "WINNER"), ("MUR", "SCORE")])
def test_the_stake_of_a_query_is_the_same_on_either_side(side, other_board, stake):
    day, _game = with_a_sheet(
        from_side(side, f"end: time\nboard A: JOUER > JOUERA, MER\nboard B: {other_board}")
    )
    assert day.tables()[0].stake == Scoresheet.Stake[stake]


@pytest.mark.parametrize(
    ("row", "policy", "is_asked"),
    [
        ("JOUERA", "previous-word", True),
        ("JOUER > JOUERA", "previous-word", False),
        ("JOUERA", "nothing", False),
        ("ZRG", "previous-word", False),
    ],
)
def test_the_previous_word_is_asked_only_where_it_could_score(desk, row, policy, is_asked):
    with_a_sheet(f"end: time\nboard A: {row}\nboard B: BUTS", strike_policy=policy)
    assert ('name="previous_word"' in desk.open("referee").text) is is_asked


@pytest.mark.parametrize(("totals", "score"), [("", (45, 41)), ("45-41", (45, 41)), ("50-41", (50, 41))])
def test_totals_that_added_up_a_typing_slip_follow_its_correction(totals, score):
    heading = f"score: {totals}\n" if totals else ""
    day, game = with_a_sheet(f"{heading}end: time\nboard A: MAISN, MER\nboard B: TRACE, BUTS")
    day.do(recording.respell_word, game.id, side="A", word="MAISN", spelling="MAISON")
    assert day.now(game).score == findings.sheet_of(day.now(game)).signed_score == score
