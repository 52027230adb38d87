"""Seeded messy days. After each step, everything that shows a result must agree with the sums on paper."""

import io
import os
import re
from random import Random

import openpyxl
import pytest
from django.contrib.auth.models import User

from tests.pages.desk import words
from tests.pages.messy_day import MessyDay
from tournaments.errors import Refusal
from tournaments.services import staff
from tournaments.services.writing import Actor

API = "/api/v1/tournaments/open/"
MISHAPS = [
    *("strike", "retype", "review") * 2,
    *("correct", "take_recomputed", "remove_strike", "change_rules", "change_lists", "repair", "withdraw"),
]
SEEDS = range(int(os.environ.get("JARNAC_MESSY_DAYS", "3")))


def figure(text):
    return float(re.match(r"[−+]?[\d.]*", text)[0].replace("−", "-") or 0)


def tables(html):
    """The text of each cell, of each row, of each table's body."""
    return [
        [list(map(words, re.findall(r"<t[dh]\b.*?</t[dh]>", row, re.S))) for row in body.split("</tr>")[:-1]]
        for body in re.findall(r"<tbody>(.*?)</tbody>", html, re.S)
    ]


def in_order(rows):
    """Rows of (rank, name, figures…) by name, once they are seen to come best first."""
    rows = list(rows)
    assert [row[0] for row in rows] == sorted(row[0] for row in rows)
    return {name: (rank, *figures) if figures else rank for rank, name, *figures in rows}


def check_rankings(desk, workbook, table, places):
    for page in (desk.client.get("/t/open/standings/"), desk.open("print", "standings")):
        drawn = tables(page.text)
        assert in_order((figure(r), n[0], figure(w), figure(s)) for r, n, w, s in drawn[-1]) == table
        assert ("final-ranking" in page.text) == bool(places)
        if places:
            assert in_order((figure(place), name[0]) for place, name, _how_far in drawn[0]) == places
    lines = desk.client.get(f"{API}standings/").json()["results"]
    assert in_order((one["rank"], one["player"], one["wins"], one["spread"]) for one in lines) == table
    lines = desk.client.get(f"{API}final-places/").json()["results"]
    assert in_order((one["place"], one["player"]) for one in lines) == places
    assert in_order(workbook["Standings"].iter_rows(min_row=2, max_col=4, values_only=True)) == table
    if places:
        assert in_order(workbook["Final places"].iter_rows(min_row=2, max_col=2, values_only=True)) == places


def check_cards(desk, messy, table, places):
    printed = {
        words(card.split("<h2>")[1])[0]: card
        for card in desk.open("print", "cards").text.split("entrant-card")[1:]
    }
    for entrant in messy.day.state.entrants.values():
        rank, _wins, spread = table[entrant.name]
        scores = [
            "{}–{}".format(*paper.score[:: 1 if first == entrant.name else -1])
            for first, second, paper in messy.results(1, 2, 3, 4)
            if entrant.name in (first, second) and paper.kind == "played"
        ]
        own = desk.client.get(f"/t/open/players/{entrant.number}/").text
        for card in (own, printed[entrant.name]):
            rows = tables(card)[0]
            assert [found[1] for row in rows if (found := re.match(r"\w+ (\d+–\d+)", row[2]))] == scores
            assert sum(figure(row[3]) for row in rows) == spread
            assert re.search(r"[Rr]ank (\d+)", words(card))[1] == str(rank)
            if places:
                assert f"Final place {places[entrant.name]} " in words(card)


def check_games(client, workbook, messy):
    state = messy.day.state
    listed = {
        game["id"]: (game["first_score"], game["second_score"])
        for round_ in state.published
        for game in client.get(f"{API}rounds/{round_.number}/games/").json()["results"]
    }
    exported = {
        row[:3]: row[3:] for row in workbook["Results"].iter_rows(min_row=2, max_col=5, values_only=True)
    }
    for game_id, paper in messy.papers.items():
        game = state.games_by_id[game_id]
        if paper.kind == "played":
            assert listed[game_id] == exported[game.round, game.first.name, game.second.name] == paper.score
        if paper.boards:
            page = client.get(f"/t/open/games/{game_id}/").text
            assert f"{max(paper.score)} to {min(paper.score)}" in page or "{}–{}".format(*paper.score) in page
            for board, total in zip(re.findall("<figure.*?</figure>", page, re.S), paper.score, strict=True):
                shown, *parts = re.findall(
                    r'<span>(\d+)</span></figcaption>|class="points">(\d+)|<b>(.\d+)</b>', board
                )
                assert figure("".join(shown)) == sum(figure("".join(part)) for part in parts) == total


def check_the_queue(client, token, messy):
    reply = client.get(f"{API}queue/", HTTP_AUTHORIZATION=f"Bearer {token}")
    queued = {game["id"] for game in reply.json()["results"]}
    for game_id, paper in messy.papers.items():
        if paper.boards and (paper.out_of_date(messy.rules) or paper.refused_words(messy.rules)):
            assert game_id in queued


@pytest.mark.django_db
@pytest.mark.parametrize("seed", SEEDS)
def test_every_page_agrees_with_the_paper_after_each_mishap(desk, seed):
    random = Random(seed)
    messy = MessyDay(random)
    token = staff.create_token(Actor(User.objects.get()), messy.day.tournament.festival, "test")
    messy.carry_on()
    for _half_round in range(7):
        for step in [*random.choices(MISHAPS, k=4), "carry_on"]:
            try:
                getattr(messy, step)()
            except Refusal as refusal:
                if refusal.code != "finals-winner":
                    raise
            table, places = messy.standings(), messy.final_places()
            workbook = openpyxl.load_workbook(io.BytesIO(desk.client.get("/t/open/export.xlsx").content))
            check_rankings(desk, workbook, table, places)
            check_cards(desk, messy, table, places)
            check_games(desk.client, workbook, messy)
            check_the_queue(desk.client, token, messy)
    assert places
