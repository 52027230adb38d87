"""Today's festival: an open in mid-round, juniors, a stand, a live final and a ceremony to come."""

from dataclasses import replace
from random import Random
from typing import Any

from django.utils import timezone

from games.engine.steps import Step, write_step
from jarnac_site.demo.paper import scan_of
from jarnac_site.demo.players import ADULTS, JUNIORS, VISITORS, enter, open_round, play, play_round
from tournaments.models import Festival, Pairing, Tournament
from tournaments.photos.services import receiving
from tournaments.services.hall import clock, notices
from tournaments.services.results import recording, submissions
from tournaments.services.results.claims import Claim
from tournaments.services.setup import prizes, tournaments
from tournaments.services.writing import TABLE, Actor
from tournaments.stage.services import staging


def build(actor: Actor, random: Random) -> None:
    today = timezone.localdate()
    festival = tournaments.create_festival(actor, "Festival de démonstration", slug="demo")
    main = tournaments.create_tournament(
        actor,
        slug="demo",
        festival=festival,
        name="Open de Jarnac",
        date=today,
        planned_rounds=5,
        finalists=4,
    )
    juniors = tournaments.create_tournament(
        actor, slug="demo-juniors", festival=festival, name="Juniors", date=today, format="round-robin"
    )
    for tournament, players, finished in ((main, ADULTS, 3), (juniors, JUNIORS, 1)):
        enter(actor, tournament, players)
        for _round in range(finished):
            play_round(actor, tournament, random)
    open_round(actor, juniors)
    _leave_in_mid_round(actor, main, random)
    prizes.add_prize(actor, main, kind="best-game", reward="Un dictionnaire")
    notices.announce(actor, main, "Le déjeuner sera servi à midi.", whole_festival=True)
    _add_the_finishes(actor, festival, random)
    stand = tournaments.create_tournament(
        actor, slug="demo-stand", festival=festival, name="Stand de jeu libre", date=today, format="free-play"
    )
    enter(actor, stand, VISITORS)
    play_round(actor, stand, random)
    open_round(actor, stand)


def _add_the_finishes(actor: Actor, festival: Festival, random: Random) -> None:
    """Add a cup whose final is being followed live, and a tournament that awaits its ceremony."""
    shared: dict[str, Any] = {"festival": festival, "date": timezone.localdate()}
    blitz = tournaments.create_tournament(
        actor, slug="demo-eclair", name="Parties éclair", planned_rounds=2, first_table=31, **shared
    )
    enter(actor, blitz, ADULTS[6:12])
    prizes.add_prize(actor, blitz, kind="best-game", reward="Une boîte de chocolats")
    for _round in range(2):
        play_round(actor, blitz, random)
    matches: dict[str, Any] = {
        "planned_rounds": 1,
        "finalists": 2,
        "finals_match": "best-of-three",
        "first_table": 41,
    }
    cup = tournaments.create_tournament(actor, slug="demo-coupe", name="Coupe des clubs", **matches, **shared)
    enter(actor, cup, ADULTS[:4])
    for _round in range(2):
        play_round(actor, cup, random)
    [game] = open_round(actor, cup)
    staging.follow_game(actor, cup, game.id)
    moves = play(cup, game, random).moves
    steps = (write_step(Step(move)) for move in moves[: len(moves) * 3 // 4])
    cup.live_games.update(steps="\n".join(steps))


def _leave_in_mid_round(actor: Actor, tournament: Tournament, random: Random) -> None:
    """Leave a round with two results in, two sent by tables, a sheet that adds up wrong, and a photo."""
    games = open_round(actor, tournament)
    sheets = [play(tournament, game, random).boards_only() for game in games[:5]]
    first, second = sheets[4].score or (0, 0)
    sheets[4] = replace(sheets[4], score=(first + 10, second))
    for index, sheet in enumerate(sheets):
        if index in (2, 3):
            submissions.send_result(TABLE, tournament, games[index].id, Claim(sheet=sheet))
        else:
            recording.enter_result(actor, tournament, games[index].id, Claim(sheet=sheet))
    photographed = Pairing.objects.get(pk=games[6].id)
    scan = scan_of(play(tournament, games[6], random), f"http://127.0.0.1/r/{photographed.link_code}/")
    receiving.add_photos(actor, tournament, scan, game_id=photographed.pk)
    clock.start_clock(actor, tournament)
