"""A case's stake is checked against every sequence of decisions, on seeded games with slips in them."""

from dataclasses import replace
from random import Random

import pytest

from games.case_bounds import has_unknown_worth
from games.display import draw_boards
from games.engine import (
    SIDES,
    Draw,
    End,
    Play,
    Steal,
    Swap,
    parse_rules,
    read_sheet,
    simulate_game,
    write_sheet,
)
from games.engine.moves import WordMove
from games.lexicon import french
from games.messages import LETTERS
from games.models import StrikePolicy
from games.refereeing import Case
from games.rule_book import RuleBook
from games.scores import winner_of

RULES = parse_rules("standard")
SHEETS_PER_GAME = 30


def with_a_slip(sheet, random):
    moves = list(sheet.moves)
    at = random.choice([at for at, move in enumerate(moves) if isinstance(move, WordMove)])
    move = moves[at]
    match random.choice(["misspelt", "misspelt", "late", "late", "twice", "lost", "other side", "too long"]):
        case "misspelt":
            return sheet.respelt(move.side, move.word, move.word[1:] + move.word[0])
        case "late":
            laid = [one for one in moves[:at] if isinstance(one, WordMove) and one.side != move.side]
            base = laid[-1].word if laid else None
            moves.insert(at + 1, Steal(move.side, (base or "MER") + "S", base))
        case "twice":
            moves.insert(at, move)
        case "lost":
            del moves[random.randrange(1, len(moves))]
        case "other side":
            moves.insert(at + 1, Play(random.choice(SIDES), "SAC"))
        case "too long":
            moves.insert(at + 1, Play(move.side, move.word + "ATIONNEL", move.word))
    return replace(sheet, moves=tuple(moves))


def damaged_case(game, random):
    book = RuleBook(RULES, french(), random.choice(list(StrikePolicy)))
    moves = game.moves[: random.randrange(20, 60)]
    if random.random() < 0.7:
        moves = tuple(move for move in moves if not isinstance(move, Draw | Swap))
    sheet = replace(game, moves=moves, boards={}, racks={}, end=End.TIME)
    before = book.check(sheet).scores
    for _ in range(random.randint(1, 3)):
        sheet = with_a_slip(sheet, random)
    a, b = random.choice([before, *[book.check(sheet).scores] * 3])
    sheet = replace(sheet, score=(max(a + random.choice([0, 0, 10, -30]), 0), b))
    sheet = read_sheet(write_sheet(sheet.boards_only() if random.random() < 0.2 else sheet))
    return Case(sheet, book.check(sheet), [], book)


def next_cases(case):
    for illegal in case.illegal_moves:
        yield from (case.cancel(illegal), case.let_stand(illegal))
    for query in case.queries:
        yield from (case.accept(query), case.strike(query, was_steal=True))
        if case.may_be_the_steal(query):
            yield case.strike(query, was_steal=False)
    if case.errors:
        yield case.keep_signed()
    if case.can_take_recomputed:
        yield case.take_recomputed()
    if case.outdated:
        yield from (case.updated(), case.kept())


def counts(case):
    """Each side's Jarnacs, then its 9-letter words."""
    undone = [side for row in case.rows for side in row.undone_steals]
    longest = [row.side for row in case.rows if len(row.word) == 9 and not row.struck]
    return [case.report.steals[side] - undone.count(side) for side in SIDES], sorted(longest)


def outcomes(case):
    """Every score and count that can be reached, having checked the bounds of each case on the way."""
    reached = [(case.score, *counts(case))]
    for following in next_cases(case):
        reached += outcomes(following)
    text, bounds = write_sheet(case.sheet), case.possible_scores
    for measure in (lambda one: one[0], lambda one: one[1], lambda one: one[0] - one[1]):
        assert min(map(measure, bounds)) <= min(measure(score) for score, *_ in reached), text
        assert max(map(measure, bounds)) >= max(measure(score) for score, *_ in reached), text
    assert case.stake == 2 or len({winner_of(score) for score, *_ in reached}) == 1, text
    assert case.could_change_jarnacs or all(one[1] == reached[0][1] for one in reached), text
    assert case.could_change_nine_letter_words or all(one[2] == reached[0][2] for one in reached), text
    assert tuple(board.total for board in draw_boards(case, LETTERS)) == case.score, text
    return reached


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.long
def test_no_sequence_of_decisions_passes_the_bounds(seed):
    random = Random(seed)
    game, told = simulate_game(RULES, french(), random), 0
    for _ in range(SHEETS_PER_GAME):
        case = damaged_case(game, random)
        if random.random() < 0.3 and (ruled := list(next_cases(case))):
            retyped = (
                read_sheet(write_sheet(with_a_slip(case.sheet, random))) if case.sheet.moves else case.sheet
            )
            case = random.choice(ruled).carried_to(retyped, case.book.check(retyped))
        if len(case.illegal_moves) + len(case.queries) <= 3:
            told += len({score for score, *_ in outcomes(case)}) > 1 and not has_unknown_worth(case)
    assert told >= 5
