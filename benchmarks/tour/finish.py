"""The tournament as it was built, played to its end; then its ceremony, or its finals."""

from benchmarks.tour.steps import Scene, Steps, Upload
from benchmarks.tour.walking import look_at_the_last_round, main_pages, pages
from games.engine import write_sheet
from games.photos import is_available
from jarnac_site.demo.paper import scan_of
from tests.day import plain_image
from tournaments.models import Tournament
from tournaments.selectors.results import findings
from tournaments.services.entrants import attendance
from tournaments.services.rounds import lifecycle
from tournaments.services.setup import tournament_settings
from tournaments.stage.selectors.ceremony import ceremony_slides
from tournaments.stage.services import screens


def finished(s: Scene) -> Steps:
    look_at_the_last_round(s)
    s.known |= {"photo_id": s.tournament.photos.all()[0].pk, "test": "test", "code": "en"}
    yield from pages(s)
    yield s("GET pairings", by="name").named("by name")
    yield s("GET standings", round=1).named("after round 1")
    yield s("GET one_table", key="results", kind="xlsx").named("results.xlsx")
    yield s("GET desk:log", entrant=1).named("of an entrant")
    yield from _prizes(s)
    yield from _photos(s)
    yield from _settings(s)
    yield from _words(s)


def ceremony(s: Scene) -> Steps:
    slides = ceremony_slides(s.state)
    step = next(number for number, slide in enumerate(slides) if slide.best_game)
    yield s("POST desk:show_ceremony_step", step=0).named("the first")
    s.do(screens.show_ceremony_step, step - 1)
    s.known["step"] = step
    yield from pages(s, "ceremony|^stage |^screen ")
    key = s("POST desk:show_ceremony_step", step=step, seen=step - 1, from_stage=1)
    yield s("GET ceremony_slide").then(key, s("GET stage", poll=1)).named("from the key to the stage")
    yield s("POST desk:end_ceremony")
    yield s("PUT api:ceremony", step=step)
    yield s("DELETE api:ceremony")


def finals(s: Scene) -> Steps:
    s.do(tournament_settings.change_settings, finalists=4)
    number = len(s.state.rounds) + 1
    yield s("POST desk:pair", number=number)
    s.do(lifecycle.publish, s.do(lifecycle.pair_round).number)
    look_at_the_last_round(s)
    yield from main_pages(s)
    yield s("GET api:matches")
    leaver = s.state.missing[0].first.number
    replace, replace_by_api = s("POST desk:replace_finalist"), s("POST api:replacement", number=leaver)
    yield replace.on(s("GET desk:round"))
    yield s("POST desk:restore_finalist", leaver=leaver).after(replace_by_api)
    yield replace_by_api
    yield s("DELETE api:replacement", number=leaver).after(replace_by_api)
    game = s.state.missing[0]
    yield s("POST desk:enter_totals", table=game.table, first_score=312, second_score=287)
    s.builder.play(s.tournament)
    game = s.state.games_by_id[game.id]
    s.do(attendance.set_withdrawn, game.entrants[game.score[1] > game.score[0]].number)
    yield s("POST desk:record_forfeits")
    yield s("POST api:forfeits")


def _prizes(s: Scene) -> Steps:
    prize = s.tournament.prizes.all().reverse()[0].pk
    yield s("POST desk:add_prize", kind="jarnacs", place=1)
    yield s("POST desk:set_reward", prize_id=prize, reward="Du cognac")
    yield s("POST desk:raise_prize", prize_id=prize)
    yield s("POST desk:remove_prize", prize_id=prize)
    usual, other, *_rest = sorted({one.club for one in s.state.entrants.values()})
    yield s("POST desk:join_clubs", usual=usual, other=other)
    yield s("POST desk:tell_clubs_apart", usual=usual, other=other)
    with s.aside():
        Tournament.objects.filter(pk=s.tournament.pk).update(photos_elsewhere=1)
        yield s("POST desk:waive_evidence")


def _photos(s: Scene) -> Steps:
    photo, state = s.tournament.photos.all()[0], s.state
    game = state.games_by_id[photo.pairing_id or 0]
    other = state.games_in(state.rounds[-1])[1]
    sheet = findings.sheet_of(game)
    assert sheet
    scan = Upload("scan.jpg", scan_of(sheet.parsed, f"http://127.0.0.1/r/{photo.code}/"))
    yield (adding := s("POST desk:add_photos", photos=scan).bulk())
    yield s("POST desk:add_game_photo", game_id=game.id, photos=scan).bulk()
    yield s("POST send_photo", code=photo.code, photos=scan).bulk()
    yield s("POST api:add_photos", body=scan.content).bulk()
    if is_available():
        yield s.job("photos").after(adding)
        (file := s.folder / scan.name).write_bytes(scan.content)
        yield s.run("read_photo", file)
    yield s("POST desk:read_photos_again")
    yield s("POST desk:assign_photo", event=s.tournament.slug, table=other.table)
    yield s("POST desk:say_who_is_left", game=game.id, entrant=game.entrants[1].number)
    yield s("POST desk:confirm_photo", reason="The paper").on(s("GET desk:photo"))
    yield s("POST desk:keep_photo", game=game.id)
    yield s("POST desk:delete_photo")
    yield s("POST desk:clear_photos", up_to=s.tournament.photos.all().reverse()[0].pk)
    yield s("PATCH api:photo", game=other.id)
    yield s("POST api:confirm_photo", game=game.id, version=game.version, sheet=write_sheet(sheet.parsed))
    yield s("DELETE api:photo")
    yield s("DELETE api:photos")


def _settings(s: Scene) -> Steps:
    yield s("POST desk:save_settings", venue="Salle des fêtes").on(s("GET desk:settings"))
    yield s("PATCH api:tournament", venue="Salle des fêtes")
    yield (logo := s("POST desk:upload_logo", logo=Upload("logo.jpg", plain_image())).bulk())
    yield s("GET logo").after(logo)
    yield s("POST desk:remove_logo").after(logo)
    yield (close := s("POST desk:close"))
    yield s("POST desk:reopen").after(close)
    yield s("POST desk:rehearse").bulk()
    yield s("POST desk:delete", name=s.tournament.name).bulk()
    yield s("POST desk:save_festival", name="Festival d’hiver", listed="on")
    yield s("POST desk:copy_festival", **{"copy-name": "L’an prochain", "copy-with_players": "on"}).bulk()
    yield s("POST desk:create_tournament", name="Nouveau").on(s("GET desk:new"))
    yield s("POST api:tournaments", name="Nouveau")
    yield s.run("create", "new", "--festival", "festival", "--season", "circuit")


def _words(s: Scene) -> Steps:
    yield s("POST desk:save_words", accepted="ZORGLUB")
    yield (upload := s("POST desk:upload_list", file=Upload("list.txt", b"zorglub\nzorglubs")))
    yield s("POST desk:remove_list").after(upload)
    yield (recheck := s("POST desk:recheck_again"))
    yield s.job("recheck").after(recheck).of_every_sheet()
