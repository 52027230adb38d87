import pytest

from games.engine import read_sheet
from games.models import Ruling
from tests.day import WITH_A_VERB, Day, refused
from tournaments.models import LogEntry, Player, Submission
from tournaments.selectors import cards
from tournaments.services import hall
from tournaments.services.entrants import attendance, entering, merging, privacy
from tournaments.services.results import recording, rulings, submissions
from tournaments.services.results.claims import Claim
from tournaments.services.rounds import drafts, lifecycle
from tournaments.spreadsheets.records import NewEntrant, NewPlayer

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("kept", "double"), [(1, 2), (2, 1)])
@pytest.mark.parametrize(("kind", "opponent_gets"), [("alone", (1, 70)), ("double-forfeit", (0, -70))])
def test_a_merge_keeps_the_played_game_and_what_a_forfeit_gave_its_opponent(
    kept, double, kind, opponent_gets
):
    day = Day(4, forfeit_spread=70)
    day.open_round()
    played, forfeited = day.game_of(1), day.game_of(2)
    day.win(played, 1)
    if kind == "alone":
        day.forfeit(forfeited, 2)
    else:
        day.do(recording.enter_result, forfeited.id, Claim(kind))
    day.do(merging.merge, kept, double)
    assert day.totals() == {kept: (1, 50), 3: (0, -50), 4: opponent_gets}
    assert [(game.table, len(game.entrants)) for game in day.games()] == [(played.table, 2), (None, 1)]


def test_someone_paired_with_their_own_double_is_left_without_a_game():
    day = Day(4)
    day.open_round()
    other_table = day.game_of(2).id
    day.do(attendance.check_in, [3])
    day.do(merging.merge, 1, 3)
    assert [game.id for game in day.games()] == [other_table]
    assert [one.number for one in day.state.active if one.checked_in] == [1]


def test_an_entrant_who_was_paired_cannot_be_removed():
    day = Day(4)
    day.do(lifecycle.pair_round)
    day.do(entering.remove_entrant, 4)
    day.do(drafts.redo, 1)
    day.do(lifecycle.publish, 1)
    with refused("already-paired"):
        day.do(entering.remove_entrant, 1)


def test_an_edit_logs_what_changed_and_never_the_contact():
    day = Day()
    day.enter("Odile", club="Pau", contact="old@example.org")
    day.do(entering.edit_entrant, 1, NewEntrant((NewPlayer("Odile", "Dax", contact="new@example.org"),)))
    changes = LogEntry.objects.get(code="entry.edited").values["changes"]
    assert changes == {"club": ["Pau", "Dax"], "contact": ["…", "…"]}


def test_anonymising_clears_the_details_and_the_name_in_every_free_text():
    day = Day(1)
    day.enter("Odile Marchay")
    day.do(entering.edit_entrant, 2, NewEntrant((NewPlayer("Odile Marchais", "Pau", "", 1500, "06 12"),)))
    (game,) = day.open_round()
    day.do(submissions.send_result, game.id, Claim(sheet=read_sheet(WITH_A_VERB)))
    day.do(submissions.dispute_result, game.id, "Marchay cheated")
    day.do(submissions.confirm_result, game.id)
    day.do(rulings.make_ruling, game.id, "strike", side="A", word="JOUERA", reason="Odile agreed")
    day.do(hall.announce, "MARCHAIS to the desk")
    player = Player.objects.get(name="Odile Marchais")
    privacy.anonymise(day.actor, day.tournament.festival, player.pk)
    player.refresh_from_db()
    assert (player.club, player.rating, player.contact) == ("", None, "")
    texts = Submission.objects.last().objection, Ruling.objects.get().reason, day.state.announcements[0].text
    assert texts == ("… cheated", "… agreed", "… to the desk")
    assert not any(name in str(list(LogEntry.objects.values())).lower() for name in ("odile", "marcha"))


def test_a_card_has_every_qualifying_round_and_only_the_finals_that_were_played():
    day = Day(4, planned_rounds=2, finalists=2).play()
    late = day.enter("Late")
    day.play(2)
    state = day.state
    for number, has_game in ((1, [True, True, True]), (late, [False, True])):
        assert [bool(one.game) for one in cards.card(state, state.entrants[number])] == has_game
