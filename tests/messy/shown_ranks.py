"""Everything that shows a rank must agree with the sums on paper."""

import re

from tests.messy.paper_ranking import ranks
from tests.messy.reading import figure, in_order, name_in, parts, picked, rows
from tests.pages.desk import words


def check_standings(site, sums):
    printed = site.desk("print", "booklet"), site.desk("print", "standings")
    for page in (site.public("standings/"), site.desk("standings"), *printed):
        assert in_order(rows(parts(page, "table", "standings")[0])) == sums.table
        assert (
            in_order(row[:2] for one in parts(page, "table", "final-ranking") for row in rows(one))
            == sums.final_places
        )
    for page in (
        site.desk("print", "booklet"),
        *([] if sums.plan.is_free_play else [site.public("cross-table/")]),
    ):
        for table in parts(page, "table", "cross-table"):
            assert in_order(row[:2] + row[-2:] for row in rows(table)) == sums.table
    assert in_order(picked(site.api("standings/"), "rank", "player", "wins", "spread")) == sums.table
    assert in_order(picked(site.api("final-places/"), "place", "player")) == sums.final_places
    for lines in (site.sheet("Standings"), site.sheet("Cross-table"), site.csv("export/standings.csv")):
        assert in_order(line[:4] for line in lines) == sums.table
    if sums.final_places:
        assert in_order(line[:2] for line in site.sheet("Final places")) == sums.final_places


def check_the_projected_ranking(site, sums):
    (slide,) = parts(site.public("screen/?projector=2"), "section", "slide")
    lines = [
        (words(parts(line, "b")[0]), words(line).split()[1], *map(words, parts(line, "span", "figure")))
        for line in parts(slide, "li")
    ]
    assert in_order(lines) == (sums.final_places or sums.table)


def check_clubs_and_juniors(site, sums):
    lines = in_order(picked(site.api("clubs/"), "rank", "club", "wins", "spread"))
    assert {club: lines[club] for club in sums.clubs} == sums.clubs
    for named in re.findall(r"^Best clubs: (.*)\.$", "\n".join(site.press), re.M):
        assert [sums.clubs[club][0] for club in re.split(", | and ", named)] == [
            one[0] for one in sums.clubs.values()
        ]
    juniors = ranks({name: -sums.table[name][0] for name in sums.plan.juniors})
    (table,) = parts(site.public("standings/?category=Junior"), "table", "standings")
    assert in_order(row[:2] for row in rows(table)) == juniors


def check_cards(site, sums, names):
    """Every printed card, and the two pages of each of these entrants."""
    printed = site.desk("print", "cards").split("entrant-card")[1:]
    cards = [(name_in(words(card.split("<h2>")[1])), card) for card in printed]
    assert sorted(name for name, _card in cards) == sorted(sums.table)
    for name, card in cards + [(name, site.public(f"players/{sums.numbers[name]}/")) for name in names]:
        rank, _wins, spread = sums.table[name]
        own = [game for game in sums.games if name in game.sides and game.score]
        scores = ["{}–{}".format(*game.score[:: 1 if game.first == name else -1]) for game in own]
        lines = [row for table in parts(card, "table")[:1] for row in rows(table)]
        assert [found[1] for row in lines if (found := re.match(r"\w+ (\d+–\d+)", row[2]))] == scores
        assert sum(figure(row[3]) for row in lines) == spread
        assert re.search(r"[Rr]ank (\d+)", words(card))[1] == str(rank)
        if sums.final_places:
            assert re.search(f"(Final|Provisional) place {sums.final_places[name]} ", words(card))
    for name in names:
        page = words(site.public(f"me/{sums.numbers[name]}/"))
        assert (
            tuple(map(figure, re.search(r"Rank (\S+) Wins (\S+) .*?Spread (\S+)", page).groups()))
            == sums.table[name]
        )
        if sums.final_places:
            assert re.search(f"(Final|Provisional) place {sums.final_places[name]} ", page)


def check_the_season(site, sums):
    (table,) = parts(site.public("/s/club/"), "table", "season")
    for lines in (rows(table), site.csv("/s/club/export/standings.csv")):
        assert in_order(line[:3] for line in lines) == sums.season
