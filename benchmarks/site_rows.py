"""Fills a site through the services, a round at a time."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from functools import cache
from io import BytesIO
from itertools import count, product
from pathlib import Path
from random import Random
from typing import Any

from django.contrib.auth.models import User
from django.utils import timezone
from PIL import Image, ImageChops, ImageDraw

from games import services as sheets
from games.engine import Sheet, read_sheet, simulate_game, write_sheet
from games.photos import layout
from games.photos.reading import RowReading, SheetReading, SideReading
from games.refereeing import Case
from jarnac_site.demo.paper import blank_sheet
from seasons.models import Season
from seasons.services import events, seasons
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import Festival, Member, Photo, PhotoImage, Result, Tournament
from tournaments.models.lock import write_lock
from tournaments.models.log_events import LogEvent
from tournaments.pairing import PlannedTable
from tournaments.selectors.setup.rule_book import rule_book
from tournaments.selectors.state import State
from tournaments.services.entrants import entering
from tournaments.services.results import rulings
from tournaments.services.results.batches import enter_new_sheets
from tournaments.services.rounds import free_play, lifecycle
from tournaments.services.setup import prizes, tournaments
from tournaments.services.writing import Actor, changing

OWNER = "owner"
SLUGS, FIELDS, ROUNDS = ("open", "vermeil", "juniors"), (60, 24, 16), 7
NIGHT_FIELD = 12
OLD_SEASONS, NIGHTS_A_SEASON, OLD_PEOPLE, PHOTOS_A_NIGHT = 5, 50, 700, 4
# One sheet in so many has a misspelt word. In turn it is accepted, struck, or left for the referee.
QUERY_EVERY, RULINGS = 30, ("accept", "", "strike")
# One table in so many has sent a photo of the last round's sheet.
PHOTO_EVERY = 10

GIVEN_NAMES = """Odile Gérard Inès Loïc Maud Yves Hélène Bernard Zoé Luc Françoise Thierry Colette Xavier
Monique Étienne Karim Agnès Josiane Théo Paul Léa Noé Adam Jade Sylvie Jean-Noël Marie-Thérèse Patrick
Nadine Olivier Brigitte Serge Valérie Hugo Denise Rémi""".split()  # noqa: SIM905
SYLLABLES = (
    "Ber Cha Del Four Gau Jou La Mar Ni Pel Ro Sau Tes Vau Bri Cor".split(),  # noqa: SIM905
    "ban cel dig fon gal lan mon nav pin ros sand tur".split(),  # noqa: SIM905
    "ard eau ier ot in oux ette ac y elle".split(),  # noqa: SIM905
)
TOWNS = "Jarnac Cognac Angoulême Saintes Royan Niort Rochefort Poitiers Limoges Bordeaux Blaye Pons".split()  # noqa: SIM905


class Builder:
    """Builds the festivals and clubs of a benchmark site.

    `games_file` caches the simulated games, which take most of the time, for the next site. A site that
    `is_crowded` has so many queries and photos that even a small one has a few.
    """

    def __init__(self, games_file: Path | None = None, is_crowded: bool = False) -> None:
        self.actor = Actor(
            User.objects.filter(username=OWNER).first() or User.objects.create_superuser(OWNER)
        )
        self.random, self.today = Random(1547), timezone.localdate()
        self.book = rule_book(Tournament())
        self.games, self.people = self._games(games_file), people()
        self.person_ids: dict[str, int] = {}
        self.played = 0
        self.query_every, self.photo_every = (2, 3) if is_crowded else (QUERY_EVERY, PHOTO_EVERY)

    def festival(self, fields: Sequence[int] = FIELDS, rounds: int = ROUNDS) -> None:
        """Today's festival, "festival", played to its end. Its tournaments make the season "circuit"."""
        actor = self.actor
        festival = tournaments.create_festival(actor, "Festival de Jarnac", slug="festival")
        season = seasons.create_season(actor, festival, name="Circuit", slug="circuit")
        for place, (slug, size) in enumerate(zip(SLUGS, fields, strict=True)):
            tournament = self._tournament(
                festival, slug, date=self.today, planned_rounds=rounds, first_table=1 + 1000 * place
            )
            self._enter(tournament, [next(self.people) for _ in range(size)])
            prizes.add_prize(actor, tournament, kind="best-game", reward="Un dictionnaire")
            for _ in range(rounds):
                round_ = lifecycle.pair_round(actor, tournament)
                lifecycle.publish(actor, tournament, round_.number)
                results = self.play(tournament)
            self._photograph(tournament, results[:: self.photo_every], Photo.State.READ)
            events.join(actor, season, tournament)

    def small_club(self) -> None:
        """The festival and season "club", with the nights "club-1" and "club-2". The second is still on."""
        home = tournaments.create_festival(self.actor, "Club de Cognac", slug="club")
        season = seasons.create_season(self.actor, home, name="Championnat de Cognac", slug="club")
        players = [next(self.people) for _ in range(NIGHT_FIELD)]
        free_play.set_ended(self.actor, self._night(season, "club-1", 1, players))
        self._night(season, "club-2", 0, players)

    def old_club(self) -> None:
        """The festival "history", with the nights "history-1" to "-250". Its last season is "history"."""
        home = tournaments.create_festival(self.actor, "Club de Jarnac", slug="history")
        members, nights = [next(self.people) for _ in range(OLD_PEOPLE)], OLD_SEASONS * NIGHTS_A_SEASON
        season = None
        for night in range(nights):
            if night % NIGHTS_A_SEASON == 0:
                year = night // NIGHTS_A_SEASON + 1
                slug = "history" if year == OLD_SEASONS else f"history-year-{year}"
                season = seasons.create_season(
                    self.actor, home, name=f"Saison {year}", slug=slug, follows=season
                )
            assert season
            # Each night brings two or three newcomers, and the others are among the last to have come.
            known, all_now = (
                NIGHT_FIELD + (OLD_PEOPLE - NIGHT_FIELD) * n // nights for n in (night, night + 1)
            )
            newcomers = members[known if night else 0 : all_now][:NIGHT_FIELD]
            regulars = self.random.sample(members[max(known - 40, 0) : known], NIGHT_FIELD - len(newcomers))
            evening = self._night(
                season, f"history-{night + 1}", nights - night, regulars + newcomers, PHOTOS_A_NIGHT
            )
            free_play.set_ended(self.actor, evening)

    def play(self, tournament: Tournament, leaving: int = 0) -> list[Result]:
        """Give a sheet to each game that has no result, except the last `leaving` games."""
        with changing(self.actor, tournament, stays_in_it=True) as change:
            games = (missing := State(tournament).missing)[: len(missing) - leaving]
            checked = {game: sheets.checked_sheet(self.next_sheet(), self.book) for game in games}
            results = enter_new_sheets(change, checked)
        for number, result in enumerate(results, self.played - len(results) + 1):
            kind = (
                RULINGS[number // self.query_every % len(RULINGS)] if tournament.slug in SLUGS else "accept"
            )
            if kind and result.sheet and result.sheet.open_findings:
                for query in Case.of(result.sheet, self.book).queries:
                    named: dict[str, Any] = {"side": query.side, "word": query.word}
                    rulings.make_ruling(self.actor, tournament, result.pairing_id, kind, **named)
        return results

    def _tournament(self, festival: Festival, slug: str, **settings: Any) -> Tournament:
        name = slug.replace("-", " ").title()
        made = tournaments.create_tournament(self.actor, slug=slug, festival=festival, name=name, **settings)
        Tournament.objects.filter(pk=made.pk).update(seed=1547)
        return made

    def _enter(self, tournament: Tournament, players: Sequence[NewPlayer]) -> None:
        entrants = [
            NewEntrant((replace(one, person_id=self.person_ids.get(one.licence)),)) for one in players
        ]
        with changing(self.actor, tournament) as change:
            entering.add_entrants(change, tournament, entrants)
            change.touch()
        members = Member.objects.filter(entrant__tournament=tournament)
        self.person_ids.update(members.values_list("person__licence", "person"))

    @write_lock()
    def _night(
        self, season: Season, slug: str, weeks_ago: int, players: Sequence[NewPlayer], photos: int = 0
    ) -> Tournament:
        """Build one club night of free play, in which everyone plays twice."""
        day = self.today - timedelta(weeks=weeks_ago)
        night = self._tournament(season.festival, slug, date=day, format="free-play")
        self._enter(night, players)
        numbers = self.random.sample(range(1, len(players) + 1), len(players))
        tables = [PlannedTable(one, numbers[place - 1], None) for place, one in enumerate(numbers)]
        free_play.save_games(State(night), [(table, None) for table in tables])
        self._photograph(night, self.play(night)[:photos], Photo.State.KEPT)
        season.events.create(tournament=night)
        with changing(self.actor, night, stays_in_it=True) as change:
            change.log(LogEvent.SEASON_JOINED, name=season.name)
        return night

    def _photograph(self, tournament: Tournament, results: Sequence[Result], state: str) -> None:
        with changing(self.actor, tournament, stays_in_it=True) as change:
            for result in results:
                assert result.sheet
                reading = _reading(result.sheet.parsed, result.pairing.link_code)
                photo = Photo.objects.create(
                    tournament=tournament,
                    pairing=result.pairing,
                    state=state,
                    stored_reading=reading.to_json(),
                    code=reading.code or "",
                    left_entrant_id=result.pairing.seats.all()[0].entrant_id,
                    digest=hashlib.sha256(reading.picture).hexdigest(),
                )
                PhotoImage.objects.create(photo=photo, content=reading.picture)
                change.touch()

    def next_sheet(self) -> Sheet:
        self.played += 1
        sheet = next(self.games)
        if self.played % self.query_every:
            return sheet
        word = max((row.word for row in sheet.boards_only().boards["A"]), key=len, default="")
        return sheet.respelt("A", word, "".join(sorted(word, reverse=True)))

    def _games(self, file: Path | None) -> Iterator[Sheet]:
        kept = file.read_text().splitlines() if file and file.exists() else []
        yield from (read_sheet(json.loads(line)) for line in kept)
        for seed in count(len(kept)):
            sheet = simulate_game(self.book.rules, self.book.lexicon, Random(seed))
            if file:
                with file.open("a") as games:
                    print(json.dumps(write_sheet(sheet)), file=games)
            yield sheet


def people() -> Iterator[NewPlayer]:
    """Invented players, the same each time. No two have one surname."""
    random, surnames = Random(1), ["".join(parts) for parts in product(*SYLLABLES)]
    for number, surname in enumerate(random.sample(surnames, len(surnames))):
        yield NewPlayer(
            f"{random.choice(GIVEN_NAMES)} {surname}",
            random.choice(TOWNS),
            rating=random.randint(1000, 2200),
            surname=surname,
            licence=str(1_000_003 + 4657 * number),
            birth_year=random.randint(1940, 2010),
            email=f"{surname.lower()}@example.org",
        )


def _reading(sheet: Sheet, code: str) -> SheetReading:
    """What the reader would make of this sheet's paper, with a picture of the usual weight."""
    boards, picture = sheet.boards_only().boards, _grainy_paper().copy()
    sides = {}
    for (side, board), total in zip(boards.items(), sheet.score or (), strict=True):
        rows = tuple(RowReading(index, row.word, True, stolen=row.stolen) for index, row in enumerate(board))
        sides[side] = SideReading(total, True, rows)
        for row in rows:
            corner = layout.row_area(side, row.index).in_pixels(layout.PICTURE_PIXELS_PER_MM)[:2]
            ImageDraw.Draw(picture).text(corner, row.word, 40, font_size=8 * layout.PICTURE_PIXELS_PER_MM)
    picture.save(file := BytesIO(), "JPEG", quality=60)
    return SheetReading(code, sides, file.getvalue())


@cache
def _grainy_paper() -> Image.Image:
    page = blank_sheet(None).resize(layout.PAGE.in_pixels(layout.PICTURE_PIXELS_PER_MM)[2:])
    grain = Image.frombytes("L", page.size, Random(1).randbytes(page.width * page.height))
    return ImageChops.subtract(page, grain.point(lambda level: level // 26))
