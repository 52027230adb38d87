"""What kind of tournament a messy day is, and setting it up."""

from dataclasses import dataclass
from datetime import date

from seasons.services import events, seasons
from tests.day import Day
from tests.messy.paper_prizes import PRIZES
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.services.rounds import free_play
from tournaments.services.setup import prizes
from tournaments.services.writing import COMMAND
from tournaments.transfer.imports import player_imports

PEOPLE = "Anne Bruno Claire Denis Edith Firmin Gisèle Hugo Irène Jules Karim Lucie Marc Nadia Odile Pierre"
TEAMS = "Aigles Buses Cygnes Faucons Grives Hiboux Merles Pinsons"
# Two close rivals, of which one has a member too many to count.
CLUBS = "Royan", "Pons", "Pons", "Royan", "Royan", "Pons", "Royan", "Saintes"


@dataclass
class Plan:
    """In free play, each of the `rounds` is a few games. The last entrant never comes."""

    size: int = 7
    rounds: int = 2
    is_free_play: bool = False
    has_teams: bool = False
    finalists: int = 0
    has_third_place: bool = True
    one_prize_each: bool = False
    cap: int = 60
    share_followed_live: float = 0.2
    prizes: tuple = tuple(PRIZES)

    @property
    def players(self):
        """By entrant's name. Every name is one word."""
        people = PEOPLE.split()
        if self.has_teams:
            return {team: people[2 * at : 2 * at + 2] for at, team in enumerate(TEAMS.split()[: self.size])}
        return {name: [name] for name in people[: self.size]}

    @property
    def clubs(self):
        return dict(zip(self.players, CLUBS, strict=False))

    @property
    def no_show(self):
        return list(self.players)[-1]

    @property
    def juniors(self):
        return list(self.players)[-3:]

    @property
    def places_last_week(self):
        """The season's first event was one game, which today's no-show won."""
        return {self.players[self.no_show][0]: 1, "Anne": 2}

    def set_up(self):
        day = Day(
            **({"format": "free-play"} if self.is_free_play else {"planned_rounds": self.rounds}),
            date=date(2025, 9, 12),
            finalists=self.finalists,
            third_place_game=bool(self.finalists) and self.has_third_place,
            one_prize_each=self.one_prize_each,
            spread_caps=[self.cap],
        )
        day.do(player_imports.import_players, [self._entry(name) for name in self.players])
        day.tournament.prizes.all().delete()
        for prize in self.prizes:
            day.do(prizes.add_prize, kind=prize.kind, place=prize.place, category=prize.category)
        return day

    def start_a_season(self, day):
        festival = day.tournament.festival
        earlier = Day(slug="eve", format="free-play", date=date(2025, 9, 5), festival=festival)
        earlier.record(*self.places_last_week, 300, 200)
        earlier.do(free_play.set_ended)
        season = seasons.create_season(COMMAND, festival, name="Club")
        for event in (earlier, day):
            events.join(COMMAND, season, event.fresh)

    def _entry(self, name):
        details = {"club": self.clubs[name], "category": "Junior" if name in self.juniors else ""}
        players = tuple(NewPlayer(player, **details) for player in self.players[name])
        return NewEntrant(players, name if self.has_teams else "")
