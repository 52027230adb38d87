"""What goes wrong in a day, or is put right. A mishap that finds nothing to happen to does nothing."""

from dataclasses import replace

from tests.evidence.scenes import photo_of
from tests.messy import decisions
from tests.messy.paper_games import PLAYED
from tournaments.selectors.results import findings
from tournaments.services import jobs
from tournaments.services.entrants import attendance
from tournaments.services.results import recording, rulings
from tournaments.services.rounds import repairs
from tournaments.services.setup import word_lists


def correct(messy):
    game, paper = messy.pick(lambda paper: not paper.boards)
    if paper and messy.plan.no_show not in (one.name for one in game.entrants):
        messy.write(game, messy.bare_result())


def retype(messy):
    game, paper = messy.pick(lambda paper: paper.strikes and not paper.jarnac)
    if paper:
        if messy.random.random() < 0.3:
            messy.day.do(recording.clear_result, game.id)
            del messy.papers[game.id]
        messy.write(messy.day.now(game), replace(paper, boards=messy.boards()))


def _deciding(decide, is_awaited):
    def mishap(messy):
        game, paper = messy.pick(lambda paper: is_awaited(messy, paper))
        if paper:
            decide(messy, game, paper)

    mishap.__name__ = decide.__name__
    return mishap


rule_on_a_word = _deciding(decisions.rule_on_a_word, lambda messy, paper: paper.refused_words(messy.rules))
rule_on_a_move = _deciding(decisions.rule_on_the_move, lambda _messy, paper: paper.has_a_move_to_rule_on)
rule_on_totals = _deciding(decisions.rule_on_the_totals, decisions.is_misadded)
review = _deciding(decisions.review, lambda messy, paper: paper.out_of_date(messy.rules))


def remove_a_strike(messy):
    game, paper = messy.pick(lambda paper: paper.strikes)
    if paper:
        side, word = place = messy.random.choice(sorted(paper.strikes))
        ruling = findings.sheet_of(game).rulings.get(side="AB"[side], word=word)
        messy.day.do(rulings.remove_ruling, game.id, ruling.pk)
        del paper.strikes[place]
        paper.let_stand.pop(place, None)


def restore_a_move(messy):
    game, paper = messy.pick(lambda paper: paper.jarnac and not paper.jarnac.counts)
    if paper:
        ruling = findings.sheet_of(game).rulings.get(kind="cancel-move")
        messy.day.do(rulings.remove_ruling, game.id, ruling.pk)
        paper.jarnac.ruling = ""


def change_rules(messy):
    messy.rules = rules = replace(
        messy.rules,
        preset=messy.random.choice(["festival", "festival", "standard"]),
        has_bonus=messy.random.random() < 0.5,
        policy=messy.random.choice(["previous-word", "nothing", "signed-score"]),
    )
    messy.day.change(rules=rules.preset + ", bonus-100" * rules.has_bonus, strike_policy=rules.policy)


def change_lists(messy):
    chosen = {messy.random.choice(["JOUERA", "BLEUZ", "ZORG", "ZORGANITE", "AULA"])}
    if messy.random.random() < 0.5:
        messy.day.do(word_lists.set_words, accepted=chosen, refused=[])
        messy.rules.accepted = chosen
    else:
        messy.day.do(word_lists.upload_list, "club.txt", "".join(chosen).encode(), replaces=False)
        messy.rules.listed = chosen
    jobs.run_waiting()


def repair(messy):
    state = messy.day.state
    tables = [game.table for game in state.missing[:2]]
    if tables and not (state.current.is_finals or messy.plan.is_free_play):
        messy.day.do(repairs.free_tables, state.current.number, tables)
        messy.day.do(repairs.seat_the_rest, state.current.number)


def withdraw(messy):
    state = messy.day.state
    if len(state.active) > 5:
        entrant = messy.random.choice(state.active)
        messy.day.do(attendance.set_withdrawn, entrant.number, forfeits=True)
        messy.forfeit_the_withdrawn(state.missing)


def _photograph(messy, reading):
    """`reading` gives the totals and the boards that are read of a paper."""
    game, paper = messy.pick(lambda _paper: True)
    if paper:
        totals, boards = reading(paper)
        messy.photos[photo_of(messy.day, game, totals, boards).pk] = game.id, totals


def _words(paper):
    return tuple(" ".join(paper.last_words(side)) if paper.boards else "" for side in (0, 1))


def photo_that_agrees(messy, has_words=True):
    game, paper = messy.pick(lambda paper: paper.kind == PLAYED)
    if paper:
        photo = photo_of(messy.day, game, paper.signed, _words(paper) if has_words else ("", ""))
        messy.photos[photo.pk] = game.id, paper.signed


def photo_of_the_same_totals(messy):
    """It can never be in the way, and so is still there when the prizes are final."""
    photo_that_agrees(messy, has_words=False)


def photo_of_other_totals(messy):
    def reading(paper):
        a, b = paper.signed if paper.kind == PLAYED else (200, 300)
        return messy.random.choice([(b, a), (a + 9, b), (a, b + 9), (a + 100, b + 100)]), _words(paper)

    _photograph(messy, reading)


def photo_of_other_words(messy):
    other = messy.sheet_of_boards()
    _photograph(messy, lambda paper: (paper.signed if paper.kind == PLAYED else other.signed, _words(other)))


def unread_photo(messy):
    _photograph(messy, lambda _paper: (None, ("", "")))


def photo_with_no_table(messy):
    messy.photos[photo_of(messy.day).pk] = None, None


def decide_on_a_photo(messy):
    if messy.photos:
        decisions.decide_on_a_photo(messy, messy.random.choice([*messy.photos]))


PHOTOS = [photo_that_agrees, photo_of_other_totals, photo_of_other_words, unread_photo, photo_with_no_table]
MISHAPS = [
    *(rule_on_a_word, rule_on_a_move, retype, review) * 2,
    *(correct, rule_on_totals, remove_a_strike, restore_a_move, change_rules, change_lists),
    *(repair, withdraw, decide_on_a_photo, *PHOTOS),
]
