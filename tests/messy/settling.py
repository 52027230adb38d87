"""The promise that finished means finished: settling all that the site still holds moves nothing."""

from collections import Counter
from random import Random

from django.db import transaction

from games.photo_form import sheet_as_read
from tournaments.models import LiveGame
from tournaments.photos.services import deciding
from tournaments.selectors.evidence.open_matters import in_the_way
from tournaments.selectors.finals import finalists
from tournaments.selectors.ranks.prizes import awards
from tournaments.selectors.results import findings
from tournaments.selectors.rounds import schedule
from tournaments.selectors.setup.progress import is_finished
from tournaments.selectors.setup.rule_book import rule_book
from tournaments.services.results import rulings
from tournaments.services.results.claims import Claim
from tournaments.stage.services import finishing, staging

MOST_RULINGS_ON_A_GAME = 30


def prizes_given(state):
    return [([one.name for one in award.laureates], award.value) for award in awards(state)]


def what_is_decided(state):
    """The name of what the site says nothing can change any more, and how to read it. Or two Nones."""
    if is_finished(state):
        return "prizes", prizes_given
    if schedule.finals_come_next(state) and not in_the_way(state):
        return "qualifiers", finalists.qualifiers
    return None, None


def check_that_nothing_left_matters(day, seed):
    """Settle everything in several ways, each rolled back. Count what there was, by (decided, its kind)."""
    decided, read = what_is_decided(state := day.state)
    if not decided:
        return Counter()
    before, scores, met = read(state), [game.score for game in state.games], Counter()
    lots = Random(seed)
    # Each picks among choices that run from the least change to the most, knowing whose fault is judged.
    ways = {
        "leaving all as it is": lambda choices, _side: choices[0],
        "changing all": lambda choices, _side: choices[-1],
        "against the first seats": lambda choices, side: choices[-1 if side != "B" else 0],
        "against the second seats": lambda choices, side: choices[-1 if side != "A" else 0],
        "by lot": lambda choices, _side: lots.choice(choices),
    }
    for name, choose in ways.items():
        with transaction.atomic():
            left = Counter([*_settle_photos(day, choose), *_settle_live(day, choose), *_referee(day, choose)])
            state = day.state
            assert read(state) == before, f"The {decided} changed on settling {dict(left)}, {name}"
            left["a score that moved"] = int([game.score for game in state.games] != scores)
            met |= Counter({(decided, kind): count for kind, count in left.items()})
            transaction.set_rollback(True)
        if not met:
            break
    return met


def _settle_photos(day, choose):
    for photo in day.tournament.photos.exclude(state="kept").order_by("pk"):
        state = day.state
        game = state.games_by_id.get(photo.pairing_id)
        if not game:
            game = choose([one for one in state.games if one.second], None)
            day.do(deciding.assign, photo.pk, game.id)
        if photo.reading:
            sheet = sheet_as_read(photo.reading, rule_book(state.tournament))
            claim = choose(
                [None, Claim.totals(*sheet.score), Claim(sheet=sheet, keeps_words=not sheet.boards)], None
            )
        else:
            # What nobody has read could say anything.
            claim = choose([None, Claim.totals(*choose([(600, 9), (9, 600)], "A"))], None)
        day.do(deciding.confirm, photo.pk, game.id, claim, version=game.version, reason="The paper")
        yield "photo"


def _settle_live(day, choose):
    for live in LiveGame.objects.filter(tournament=day.tournament, is_set_aside=False).order_by("pk"):
        game = day.state.games_by_id[live.pairing_id]
        if choose([False, True], None):
            versions = {"version": live.version, "game_version": game.version}
            day.do(finishing.finish_game, game.id, end="time", reason="The moves", **versions)
        else:
            day.do(staging.take_off, game.id)
        yield "live moves"


def _referee(day, choose):
    for queued in findings.queue(day.state):
        for _ruling in range(MOST_RULINGS_ON_A_GAME):
            state = day.state
            case = findings.case_of(state, state.games_by_id[queued.id])
            if case.outdated:
                day.do(rulings.review_rulings, queued.id, keep=choose([True, False], None))
                yield "outdated ruling"
            elif case.open_findings:
                kind, details = _decision(case, choose)
                day.do(rulings.make_ruling, queued.id, kind, **details)
                yield "finding"
            else:
                break
    assert not findings.queue(day.state)


def _decision(case, choose):
    if case.illegal_moves:
        move = case.illegal_moves[0].move
        return choose(["allow-move", "cancel-move"], move.side), {"line": move.line}
    if case.errors:
        return choose(["keep-signed", *["take-recomputed"] * case.can_take_recomputed], None), {}
    query = next(one for one in case.queries if not one.is_note)
    return choose(["accept", "strike"], query.side), {"side": query.side, "word": query.word}
