"""All that a messy day should show at one moment, from its papers."""

from collections import Counter

from tests.messy import paper_prizes, paper_ranking
from tests.messy.paper_ranking import Meeting, ranks


class Sums:
    """Who sits where is the product's choice, and so is read from it. Nothing else is."""

    def __init__(self, messy):
        self.plan, self.rules, state = messy.plan, messy.rules, messy.day.state
        self.numbers = {entrant.name: entrant.number for entrant in state.entrants.values()}
        self.last_qualifying = last = messy.free_games if self.plan.is_free_play else self.plan.rounds
        seeds = state.round(last + 1).qualifiers if len(state.published) > last else []
        self.seeds, self.games = [state.entrants[number].name for number in seeds], []
        for game in state.games:
            if game.second:
                sides = game.first.name, game.second.name
                name = self._name(game.round, sides)
                self.games.append(Meeting(game.id, game.round, name, *sides, messy.papers.get(game.id)))
        byes = [game.first.name for game in state.games if game.kind == "bye" and game.round <= last]
        over = [game for game in self.games if game.paper]
        qualifying, finals = (
            [one for one in over if one.round <= last],
            [one for one in over if one.round > last],
        )

        self.table = paper_ranking.standings(
            self.numbers, qualifying, byes, self.plan.cap, self.plan.is_free_play
        )
        self.places = paper_ranking.places(self.table, self.seeds, finals)
        has_played = paper_ranking.who_played(over, byes)
        self.earned = ranks({name: -place for name, place in self.places.items() if name in has_played})
        club_of = {name: self.plan.clubs[name] for name in paper_ranking.who_played(qualifying, byes)}
        self.clubs = paper_ranking.clubs(self.table, club_of)
        self.records = paper_prizes.records(qualifying)
        merits = {prize.contest: self._merits(prize) for prize in self.plan.prizes}
        self.prizes = paper_prizes.winners(self.plan.prizes, merits, self.plan.one_prize_each)

        has_ended = state.tournament.play_has_ended or not self.plan.is_free_play
        rounds = last + 2 * bool(self.plan.finalists)
        self.is_played_out = has_ended and len(over) == len(self.games) and len(state.published) == rounds
        self.final_places = self.places if self.is_played_out and self.plan.finalists else {}

    def _name(self, number, sides):
        if number <= self.last_qualifying:
            return f"Game {number}" if self.plan.is_free_play else f"Round {number}"
        if number == self.last_qualifying + 1:
            return "Semi-final"
        semi_finals = (game for game in self.games if game.name == "Semi-final")
        through = {paper_ranking.winner_and_loser(game, self.seeds)[0] for game in semi_finals}
        return "Final" if set(sides) == through else "Game for third place"

    def _merits(self, prize):
        if prize.kind == "club":
            return {club: -rank for club, (rank, *_) in self.clubs.items()}
        if prize.kind != "place":
            return self.records[prize.kind]
        entered = self.plan.juniors if prize.category else self.earned
        return {name: -place for name, place in self.earned.items() if name in entered}

    @property
    def prize_list(self):
        """By the name of each prize that is won, its winners and the record's figure."""
        return {
            prize.name: (names, self.records.get(prize.kind, {}).get(names[0]))
            for prize, names in self.prizes.items()
            if names
        }

    @property
    def podium(self):
        return {name: place for name, place in self.earned.items() if place <= 3}

    @property
    def season(self):
        """Each person's rank and points."""
        points = Counter(paper_ranking.season_points(self.plan.places_last_week))
        if self.is_played_out or (self.plan.is_free_play and not self.plan.finalists):
            for name, own in paper_ranking.season_points(self.earned).items():
                points.update(dict.fromkeys(self.plan.players[name], own))
        return {name: (rank, points[name]) for name, rank in ranks(points).items()}
