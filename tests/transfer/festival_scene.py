"""A festival with a little of everything that a workbook shows, and ways to read its workbooks."""

import io
from datetime import date
from decimal import Decimal

from openpyxl import load_workbook

from seasons.services import events, seasons
from tests.built_once import built_once
from tests.day import WITH_A_VERB, Day
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.services.entrants import attendance, editing, entering, fees
from tournaments.services.rounds import free_play
from tournaments.services.setup import entry_settings, prizes, tournaments

OPEN_A, OPEN_B = "Open de Cannes, division A", "Open de Cannes, division B"
PLAYERS = [
    ("Odile Marchais", "Jarnac", "Vermeil"),
    ("Marie Martin", "Cognac", "Senior"),
    ("Marie Martin", "Saintes", "Vermeil"),
    ("Gérard Lacombe", "Cognac", "Senior"),
    ("=1+1", "=2+2", "=3+3"),
    ("Éloïse Lœuillet", "Jarnac", "Senior"),
]


@built_once
def cannes():
    """Build a finished division with finals, one in mid-round, and an evening of free play, in one season."""
    a = Day(slug="a", name=OPEN_A, date=date(2026, 3, 14), planned_rounds=3, finalists=2, spread_caps=[100])
    festival = a.fresh.festival
    for number, (name, club, category) in enumerate(PLAYERS, 1):
        private = {"licence": f"00{number}7531", "email": f"secret{number}@example.org"}
        a.enter(name, club=club, category=category, rating=2000 - number, **private)
    a.do(entering.enter_entrant, NewEntrant((NewPlayer("Léa Roux"), NewPlayer("Noé Roux")), "Les Anagrammes"))
    a.do(prizes.add_prize, kind="place", place=1, category="Vermeil", reward="Un dictionnaire")
    a.do(attendance.sit_out, 7, 1, "bye")
    a.play_by_hand((2, 3, 200, 450), (1, 4, 300, 300), (5, 6))
    a.forfeit(a.game_of(5), 5)
    a.do(editing.substitute, 4, a.state.entrants[4].players[0].id, NewPlayer("Paul Vidal"), 2)
    a.type_sheet(a.open_round()[0], WITH_A_VERB.replace("JOUERA", "JOUEUR"))
    a.finish_round()
    a.do(attendance.set_withdrawn, 5)
    a.play()
    (final,) = a.open_round()
    a.win(final, next(one for one in a.totals() if one in (final.first.number, final.second.number)), by=-150)
    a.do(tournaments.set_closed, True)

    b = Day(
        5, "b", name=OPEN_B, date=date(2026, 3, 14), festival=festival, planned_rounds=3, bye_spread=80
    ).play()
    b.score(b.open_round()[0], 310, 290)

    night = Day(slug="night", name="Nocturne", date=date(2026, 3, 15), festival=festival, format="free-play")
    night.record("Odile Marchais", "Anne Petit", 300, 200)
    night.record("Anne Petit", "Odile Marchais", 320, 310)
    night.do(free_play.set_ended)

    season = seasons.create_season(a.actor, festival, name="Circuit", best_results=1)
    for day in (a, b, night):
        events.join(a.actor, season, day.fresh)
    return a, b, night


@built_once
def with_payments():
    """Give the first division and the evening a fee, which some pay in part, in excess or not at all."""
    a, b, night = cannes()
    a.do(tournaments.set_closed, False)
    a.do(entry_settings.change_entry_settings, fee=Decimal(20))
    night.do(entry_settings.change_entry_settings, fee=Decimal(5))
    a.do(fees.set_paid, [1], means="cheque")
    a.do(fees.set_paid, [7])
    a.do(fees.add_payment, 2, Decimal("7.10"), "cash", date(2026, 3, 1))
    a.do(fees.add_payment, 2, Decimal(5), "cheque")
    a.do(fees.add_payment, 3, Decimal(20), "card")
    a.do(fees.cancel_payment, 3, 1)
    night.do(fees.add_payment, 1, Decimal(12), "cash")
    a.do(tournaments.set_closed, True)
    return a, b, night


def opened(content, **options):
    return load_workbook(io.BytesIO(content), **options)


def records(sheet):
    """A tab's rows by their headers."""
    header, *rows = sheet.values
    return [dict(zip(header, row, strict=True)) for row in rows]


def section(sheet, title):
    """The rows of a report's table, below its title and its header, without the links beside them."""
    area = [
        [cell.value for cell in row] for row in sheet[sheet.print_area.partition("!")[2].replace("$", "")]
    ]
    rows = area[[row[0] for row in area].index(title) + 2 :]
    return rows[: next((at for at, row in enumerate(rows) if not any(row)), None)]
