"""What the staff decide about a game or a photo, each done through the services and then on paper."""

from tests.messy.messy_day import unless_it_undoes_the_finals
from tournaments.photos.services import deciding
from tournaments.selectors.evidence.open_matters import in_the_way
from tournaments.services.results import rulings
from tournaments.services.results.claims import Claim
from tournaments.stage.services import staging


def rule_on_a_word(messy, game, paper):
    side, word = place = messy.random.choice(paper.refused_words(messy.rules))
    if messy.random.random() < 0.75:
        messy.day.strike(game, word, "AB"[side])
        paper.strikes |= paper.worth_of_strikes(messy.rules, [place])
    else:
        messy.day.do(rulings.make_ruling, game.id, "accept", side="AB"[side], word=word)
        paper.accepted.add(place)


def rule_on_the_move(messy, game, paper):
    kind = messy.random.choice(["cancel-move", "allow-move"])
    messy.day.do(rulings.make_ruling, game.id, kind)
    paper.jarnac.ruling = kind


def is_misadded(messy, paper):
    is_ruled_on = paper.addition or paper.keeps_signed
    return paper.boards and not is_ruled_on and any(paper.worth_of_addition(messy.rules))


def rule_on_the_totals(messy, game, paper):
    if is_misadded(messy, paper) and messy.random.random() < 0.75:
        messy.day.do(rulings.make_ruling, game.id, "take-recomputed")
        paper.addition = paper.worth_of_addition(messy.rules)
    else:
        messy.day.do(rulings.make_ruling, game.id, "keep-signed")
        paper.keep_signed()


def review(messy, game, paper):
    keep = messy.random.random() < 0.3
    messy.day.do(rulings.review_rulings, game.id, keep=keep)
    paper.review(messy.rules, keep)


def decide_on_a_photo(messy, photo_id):
    """Take its totals, or keep it beside the result as it is. One with no table is thrown away."""
    day, (game_id, totals) = messy.day, messy.photos[photo_id]
    if not game_id:
        day.do(deciding.delete_photo, photo_id)
    elif totals and messy.random.random() < 0.6:
        given = {"version": day.state.games_by_id[game_id].version, "reason": "The paper"}
        day.do(deciding.confirm, photo_id, game_id, Claim.totals(*totals), **given)
        messy.papers[game_id] = messy.papers[game_id].with_totals(totals)
    else:
        day.do(deciding.confirm, photo_id, game_id, None)
    # Any that reads the same is kept with it.
    waiting = day.tournament.photos.exclude(state="kept").values_list("pk", flat=True)
    messy.photos = {pk: messy.photos[pk] for pk in sorted(waiting)}


def settle_what_is_in_the_way(messy, most):
    """Make up to `most` decisions, and only those that the site asks for. Return whether it asks for more."""
    for _decision in range(most):
        if not (matters := in_the_way(messy.day.state)):
            return False
        with unless_it_undoes_the_finals():
            _settle(messy, messy.random.choice(matters))
    return bool(in_the_way(messy.day.state))


def _settle(messy, matter):
    game = messy.random.choice(matter.games) if matter.games else None
    if matter.kind == "photos":
        of_the_game = (pk for pk, (game_id, _totals) in messy.photos.items() if game_id == (game and game.id))
        decide_on_a_photo(messy, next(of_the_game))
    elif matter.kind == "live-moves":
        messy.day.do(staging.take_off, game.id)
    elif matter.kind == "untyped-sheets":
        messy.write(game, messy.sheet_of_boards())
    else:
        assert matter.kind == "rulings", matter
        paper = messy.papers[game.id]
        awaited = {
            review: paper.out_of_date(messy.rules),
            rule_on_a_word: paper.refused_words(messy.rules),
            rule_on_the_move: paper.has_a_move_to_rule_on,
        }
        messy.random.choice([*filter(awaited.get, awaited)] or [rule_on_the_totals])(messy, game, paper)
