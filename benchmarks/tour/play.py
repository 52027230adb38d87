"""One more round: its draft, its results, its referee, its hall and its stage. Then free play."""

from benchmarks.tour.entries import copy_of_the_tournament
from benchmarks.tour.steps import Scene, Steps
from benchmarks.tour.walking import look_at_the_last_round, main_pages, pages
from games.engine import read_sheet, write_sheet
from games.engine.steps import Step, write_step
from games.models import Ruling
from tests.day import LATE_JARNAC, WITH_A_VERB
from tournaments.models import Announcement, Pairing
from tournaments.selectors.rounds.games import Game
from tournaments.services.hall import notices
from tournaments.services.results import recording, rulings, submissions
from tournaments.services.results.claims import Claim
from tournaments.services.rounds import free_play as free
from tournaments.services.rounds import lifecycle
from tournaments.services.setup import tournament_settings
from tournaments.services.writing import TABLE
from tournaments.stage.services import staging

TOTALS = {"first_score": 312, "second_score": 287}
WITH_A_STOLEN_VERB = WITH_A_VERB.replace("JOUER > JOUERA", "JOUERA *")
WRONGLY_ADDED = "score: 44-41\nend: time\nboard A:\nJOUER\nMER\nboard B:\nTRACE\nBUTS"


def draft(s: Scene) -> Steps:
    number = _plan_more_rounds(s)
    yield s("POST desk:pair", number=number)
    yield s("POST api:rounds")
    yield s.run("pair", "open", "--publish")
    yield from _attendance(s, number)
    s.do(lifecycle.pair_round)
    look_at_the_last_round(s)
    first, second, *_rest = s.state.games_in(s.state.rounds[-1])
    yield from main_pages(s)
    yield s("POST desk:publish")
    yield s("POST api:publish")
    yield s("POST desk:discard_draft")
    yield s("DELETE api:round")
    yield s("POST desk:redo_draft")
    yield s("POST desk:keep_draft").after(s("POST desk:fix_wrong_names"))
    yield s("POST desk:swap_entrants", one=first.first.number, other=second.first.number)
    yield (lock := s("POST desk:lock_table", game_id=first.id))
    yield s("POST desk:unlock_table", game_id=first.id).after(lock)
    yield s("POST desk:give_bye", entrant=1).after(
        s("POST desk:withdraw", number=2), s("POST desk:redo_draft")
    )


def in_play(s: Scene) -> Steps:
    _plan_more_rounds(s)
    s.do(lifecycle.publish, s.do(lifecycle.pair_round).number)
    look_at_the_last_round(s)
    yield s("POST desk:unpublish")
    yield s("POST api:unpublish")
    s.builder.play(s.tournament, leaving=len(s.state.missing) // 2)
    *sent, other, game = s.state.missing
    for one in sent:
        submissions.send_result(TABLE, s.tournament, one.id, Claim(sheet=next(s.builder.games)))
    yield from pages(s, r"^(?!api:|one_table|.*workbook|.*file).*/[tf]/")
    yield from pages(s, r"^api:(games|open|queue|standings) ")
    yield s("POST desk:confirm_clean").of_a_round()
    yield from _hall(s)
    s.known |= {"game_id": game.id, "code": Pairing.objects.get(pk=game.id).link_code}
    yield from _repairs(s, game, other)
    yield from _results(s, game)
    yield from _rulings(s, game)
    yield from _live(s, game, other)


def free_play(s: Scene) -> Steps:
    copy_of_the_tournament(s, format="free-play")
    for _turn in range(2):
        s.do(free.pair_the_waiting)
        s.builder.play(s.tournament)
    look_at_the_last_round(s)
    names = [str(s.state.entrants[number]) for number in (1, 2)]
    game = {"first": names[0], "second": names[1]} | TOTALS
    yield s("POST desk:pair_the_waiting")
    yield s("POST api:pair_waiting")
    yield s("POST desk:add_game", **{f"game-{name}": value for name, value in game.items()})
    yield s("POST api:all_games", **game)
    yield s("POST desk:remove_game")
    yield s("DELETE api:game")
    yield s("POST desk:add_game", **{"game-first": "Zélie Quintard"}).named("someone arrives")
    yield (away := s("POST desk:go_away"))
    yield s("POST desk:come_back").after(away)
    yield s("POST desk:give_free_bye", other=1)
    yield (end := s("POST desk:end_play"))
    yield s("POST desk:resume_play").after(end)
    yield s("POST api:end_of_play")
    yield s("DELETE api:end_of_play").after(end)
    s.do(free.pair_the_waiting)
    yield from main_pages(s)
    totals = {"first": s.state.missing[0].table} | TOTALS
    yield s("POST desk:add_game", **{f"game-{name}": value for name, value in totals.items()}).named(
        "by table"
    )


def _plan_more_rounds(s: Scene) -> int:
    """Return the next round's number."""
    look_at_the_last_round(s)
    played = len(s.state.rounds)
    s.do(tournament_settings.change_settings, planned_rounds=played + 2)
    return played + 1


def _attendance(s: Scene, number: int) -> Steps:
    yield (withdraw := s("POST desk:withdraw"))
    yield s("POST desk:bring_back").after(withdraw)
    yield (excuse := s("POST desk:excuse", round=number))
    yield s("POST desk:cancel_sit_out", round=number).after(excuse)
    yield s("POST desk:promise_bye", round=number)
    yield (apart := s("POST desk:keep_apart", other=2))
    yield s("POST desk:let_meet", other=2).after(apart)
    yield s("POST desk:substitute", **{"substitute-name": "Zélie Quintard"}).on(s("GET desk:entrant"))
    yield s("POST api:substitute", from_round=number, player={"name": "Zélie Quintard"})
    yield s("POST desk:enter_player", name="Zélie Quintard").named("who is late")


def _hall(s: Scene) -> Steps:
    yield (start := s("POST desk:start_clock"))
    for action in ("pause_clock", "extend_clock", "reset_clock"):
        yield s(f"POST desk:{action}").after(start)
    yield s("POST desk:announce", text="Le déjeuner est servi.")
    yield s("POST desk:set_start_times", **{f"start-{s.known['round'] + 1}": f"{s.builder.today} 16:00"})
    yield s("POST desk:choose_subject", projector=1, shows="standings")
    yield s("PUT api:projector", shows="standings")
    yield s("POST desk:choose_address").showing("/hall/phone/$")
    with s.aside():
        s.do(notices.announce, "Le déjeuner est servi.")
        yield s("POST desk:take_down", announcement_id=Announcement.objects.all()[0].pk)


def _repairs(s: Scene, game: Game, other: Game) -> Steps:
    yield (freeing := s("POST desk:free_tables", table=[game.table, other.table]))
    yield s("POST desk:seat_by_hand", first=game.first.number, second=other.first.number).after(freeing)
    yield s("POST desk:seat_the_rest").after(freeing)
    yield s("POST desk:record_absences").after(freeing)
    yield s("POST desk:move_table", old=game.table, new=999)


def _results(s: Scene, game: Game) -> Steps:
    sheet = next(s.builder.games)
    text, scores = write_sheet(sheet), dict(zip(TOTALS, sheet.score or (), strict=True))
    rows = {
        f"{side}{number}": row.word
        for side, board in sheet.boards_only().boards.items()
        for number, row in enumerate(board, 1)
    }
    yield (totals := s("POST desk:enter_totals", table=game.table, **TOTALS))
    yield s("POST desk:fix_starter").after(totals)
    yield s("POST desk:preview_sheet", notation=text).showing(str(scores["first_score"]))
    yield (save := s("POST desk:save_sheet", notation=text))
    yield s("POST desk:record_unplayed", **{"unplayed-kind": "first-forfeit"})
    for action in ("clear_result", "fix_wrong_names"):
        yield s(f"POST desk:{action}").after(save)
    yield s("PUT api:result", sheet=text)
    yield s("DELETE api:result").after(save)
    yield s("POST api:recheck", sheet=text).showing("findings")
    (file := s.folder / "sheet.txt").write_text(text)
    yield s.run("recheck", file)
    yield s("GET typed_code")
    yield s("POST typed_code", code=Pairing.objects.get(pk=game.id).typed_code).showing(s.known["code"])
    yield s("GET send_result")
    yield (send := s("POST send_result", action="send", **scores, **rows))
    yield s("POST api:submit", sheet=text)
    yield s("POST desk:confirm_result").after(send)
    yield s("POST api:confirm").after(send)
    yield (dispute := s("POST send_result", action="dispute", objection="Non").after(send).named("disputing"))
    for call in ("POST desk:uphold_result", "POST api:uphold"):
        yield s(call).after(send, s("POST desk:confirm_result"), dispute)


def _rulings(s: Scene, game: Game) -> Steps:
    def typed(text: str) -> None:
        s.do(recording.enter_result, game.id, Claim(sheet=read_sheet(text)))

    verb = {"side": "A", "word": "JOUERA"}
    with s.aside():
        typed(WITH_A_VERB)
        yield s("POST desk:preview_strike", **verb).showing("<")
        for action in ("strike_word", "accept_word", "accept_everywhere"):
            yield s(f"POST desk:{action}", **verb)
        yield s("POST desk:accept_words", word="JOUERA")
        yield s("POST desk:respell_word", spelling="JOUEUR", **verb)
        yield s("POST api:respell", spelling="JOUEUR", **verb)
        yield s("POST api:rule", kind="strike", **verb)
        s.do(rulings.make_ruling, game.id, "strike", **verb)
        ruling = Ruling.objects.latest("pk").pk
        yield s("POST desk:remove_ruling", ruling_id=ruling)
        yield s("DELETE api:ruling", ruling=ruling)
        s.do(tournament_settings.change_settings, strike_policy="nothing")
        for call in ("POST desk:update_rulings", "POST desk:keep_rulings", "POST api:review"):
            yield s(call)
    for text, actions, given in (
        (WITH_A_STOLEN_VERB, ("strike_steal", "strike_own_word"), verb | {"previous_word": "JOUER"}),
        (LATE_JARNAC, ("cancel_move", "allow_move"), {"line": 10}),
        (WRONGLY_ADDED, ("take_recomputed", "keep_signed"), {}),
    ):
        with s.aside():
            typed(text)
            yield from (s(f"POST desk:{action}", **given) for action in actions)


def _live(s: Scene, game: Game, other: Game) -> Steps:
    yield s("POST desk:follow_game")
    yield s("PUT api:live_game")
    for one in (other, game):
        s.do(staging.follow_game, one.id)
    steps = [write_step(Step(move)) for move in next(s.builder.games).moves]
    live = s.tournament.live_games.filter(pairing=game.id)
    live.update(steps="\n".join(steps))
    version = live.get().version
    yield s("POST desk:record_live_game").on(s("GET desk:live_ending"))
    yield s("POST api:live_finish", version=version)
    # Late in the game, just after a word was played.
    last = max(place for place, step in enumerate(steps[:-10]) if " play " in step)
    live.update(steps="\n".join(steps[: last + 1]))
    yield from (step.named("with a live game") for step in pages(s, "live|stage|commentary|^screen "))
    yield s("POST desk:take_off_stage")
    yield s("DELETE api:live_game")
    yield s("POST desk:bring_to_front")
    yield s("POST desk:enter_live_move", version=version, text="-")
    yield s("POST api:live_moves", version=version, text="-")
    yield s("POST desk:correct_live_move", version=version, choice=steps[last])
    yield s("PUT api:live_moves", version=version, choice=steps[last])
    yield s("POST desk:undo_live_move", version=version)
    yield s("DELETE api:live_moves", version=version)
    yield s("POST desk:swap_live_names", version=version)
    yield s("POST api:live_swap_names", version=version)
