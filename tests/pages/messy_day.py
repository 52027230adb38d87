"""The mishaps of a day, each done twice: through the services, and on paper."""

from dataclasses import replace

from tests.day import Day
from tests.pages import paper_day
from tests.pages.paper_day import FORFEITS, PaperGame, Rules
from tournaments.selectors import findings, schedule
from tournaments.services import jobs
from tournaments.services.entrants import attendance
from tournaments.services.results import recording, rulings
from tournaments.services.results.claims import Claim
from tournaments.services.rounds import repairs
from tournaments.services.setup import word_lists

CAP = 60
VERBS = ("JOUER", "JOUERA"), ("JOUERA",), ("JOUER",)
UNKNOWNS = ("BLEU", "BLEUZ"), ("BLEUZ",), ("ZORG",)
PLAIN = ("SITUATION",), ("MAISON",), ("MER",)


class MessyDay:
    def __init__(self, random):
        self.random, self.rules, self.papers = random, Rules(), {}
        self.day = Day(random.choice([6, 7]), planned_rounds=2, finalists=4, spread_caps=[CAP])
        self.day.open_round()

    def pick(self, wanted):
        """A game and its paper, or two Nones."""
        pairs = [(game, self.papers.get(game.id)) for game in self.day.state.games if game.second]
        return self.random.choice([pair for pair in pairs if wanted(pair[1])] or [(None, None)])

    def boards(self):
        return tuple([self.random.choice(rows) for rows in (VERBS, UNKNOWNS, PLAIN)] for _side in "AB")

    def write(self, game, paper):
        if paper.boards:
            self.day.retype(game, paper.text)
        else:
            claim = Claim(paper.kind) if paper.kind in FORFEITS else Claim.totals(*paper.signed)
            self.day.do(recording.enter_result, game.id, claim, version=game.version, reason="Misread")
        self.papers[game.id] = paper

    def bare_result(self):
        # Few totals, so that entrants often end level.
        totals = self.random.choice([200, 300, 400]), self.random.choice([200, 300])
        return PaperGame(self.random.choice(["played"] * 9 + [*FORFEITS]), totals)

    def new_sheet(self):
        paper = PaperGame(boards=self.boards())
        a, b = paper.sum_of_words(self.rules)
        return replace(paper, signed=(a + self.random.choice([0, 20]), b))

    def carry_on(self):
        if missing := self.day.state.missing:
            for game in missing:
                self.write(game, self.random.choice([self.bare_result, self.new_sheet])())
        elif not schedule.is_all_paired(self.day.state):
            self.forfeit_the_withdrawn(self.day.open_round())

    def forfeit_the_withdrawn(self, games):
        for game in games:
            entrants = self.day.state.entrants
            present = tuple(int(not entrants[one.number].withdrawn) for one in game.entrants)
            if not all(present):
                self.papers[game.id] = PaperGame(next(kind for kind in FORFEITS if FORFEITS[kind] == present))

    def correct(self):
        game, paper = self.pick(lambda paper: paper and not paper.boards)
        if paper:
            self.write(game, self.bare_result())

    def retype(self):
        game, paper = self.pick(lambda paper: paper and paper.boards and paper.strikes)
        if paper:
            if self.random.random() < 0.3:
                self.day.do(recording.clear_result, game.id)
                del self.papers[game.id]
            self.write(self.day.now(game), replace(paper, boards=self.boards()))

    def strike(self):
        game, paper = self.pick(lambda paper: paper and paper.boards and paper.refused_words(self.rules))
        if paper:
            side, word = place = self.random.choice(paper.refused_words(self.rules))
            self.day.strike(game, word, "AB"[side])
            paper.strikes |= paper.worth_of_strikes(self.rules, [place])

    def take_recomputed(self):
        game, paper = self.pick(lambda paper: paper and paper.boards and not paper.addition)
        if paper and any(worth := paper.worth_of_addition(self.rules)):
            self.day.do(rulings.make_ruling, game.id, "take-recomputed")
            paper.addition = worth

    def review(self):
        game, paper = self.pick(lambda paper: paper and paper.boards and paper.out_of_date(self.rules))
        if paper:
            keep = self.random.random() < 0.3
            self.day.do(rulings.review_rulings, game.id, keep=keep)
            paper.review(self.rules, keep)

    def remove_strike(self):
        game, paper = self.pick(lambda paper: paper and paper.strikes)
        if paper:
            side, word = place = self.random.choice(sorted(paper.strikes))
            ruling = findings.sheet_of(game).rulings.get(side="AB"[side], word=word)
            self.day.do(rulings.remove_ruling, game.id, ruling.pk)
            del paper.strikes[place]
            paper.let_stand.pop(place, None)

    def change_rules(self):
        self.rules = rules = replace(
            self.rules,
            preset=self.random.choice(["festival", "festival", "standard"]),
            has_bonus=self.random.random() < 0.5,
            policy=self.random.choice(["previous-word", "nothing", "signed-score"]),
        )
        self.day.change(rules=rules.preset + ", bonus-100" * rules.has_bonus, strike_policy=rules.policy)

    def change_lists(self):
        chosen = {self.random.choice(["JOUERA", "BLEUZ", "ZORG", "AULA"])}
        if self.random.random() < 0.5:
            self.day.do(word_lists.set_words, accepted=chosen, refused=[])
            self.rules.accepted = chosen
        else:
            self.day.do(word_lists.upload_list, "club.txt", "".join(chosen).encode(), replaces=False)
            self.rules.listed = chosen
        jobs.run_waiting()

    def repair(self):
        state = self.day.state
        if not state.current.is_finals and (tables := [game.table for game in state.missing[:2]]):
            self.day.do(repairs.free_tables, state.current.number, tables)
            self.day.do(repairs.seat_the_rest, state.current.number)

    def withdraw(self):
        state = self.day.state
        if len(state.active) > 5:
            entrant = self.random.choice(state.active)
            self.day.do(attendance.set_withdrawn, entrant.number, forfeits=True)
            self.forfeit_the_withdrawn(state.missing)

    def results(self, *rounds):
        """Who sits where is the product's choice, and so is read from it."""
        games = (game for game in self.day.state.games if game.round in rounds and game.id in self.papers)
        return [(game.first.name, game.second.name, self.papers[game.id]) for game in games]

    def standings(self):
        state = self.day.state
        byes = [game.first.name for game in state.games if game.kind == "bye"]
        return paper_day.standings(
            [one.name for one in state.entrants.values()], self.results(1, 2), byes, CAP
        )

    def final_places(self):
        if not (final := self.results(4)):
            return {}
        state = self.day.state
        seeds = [state.entrants[number].name for number in state.round(3).qualifiers]
        return paper_day.final_places(self.standings(), seeds, self.results(3), *final)
