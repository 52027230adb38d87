"""Everything that shows a record or a prize must agree with the sums on paper."""

import re

from tests.messy.paper_prizes import RECORDS
from tests.messy.paper_ranking import ranks
from tests.messy.reading import figure, name_in, parts, rows
from tests.pages.desk import words


def _bold(html):
    return sorted(map(words, parts(html, "b")))


def _prize_list_on(page):
    (table,) = parts(page, "table", "prize-(?:list|editor)")
    found = {}
    for row in parts(table.split("</thead>")[1], "tr"):
        prize, winners, *_editing = parts(row, "t[dh]")
        if names := _bold(winners):
            value = re.search(r"\((\d+)\)", words(winners))
            found[words(prize)] = names, value and int(value[1])
    return found


def _podium_on(page):
    (podium,) = parts(page, "ol", "podium")
    return {
        name: figure(words(parts(step, "span", "tile")[0]))
        for step in parts(podium, "li")
        for name in _bold(step)
    }


def _handed_over(sums):
    """Each (title, winner). Those who are level are called once, for the best prize that they share."""
    best = {}
    for prize, names in sorted(sums.prizes.items(), key=lambda item: item[0].place):
        for name in names:
            best.setdefault((prize.contest, name), prize.name + ", tied" * (len(names) > 1))
    return sorted((title, name) for (_contest, name), title in best.items())


def check_records(site, sums):
    lines, press = site.api("records/"), "\n".join(site.press)
    drawn = {
        words(parts(one, "caption")[0]): rows(one)
        for one in parts(site.public("records/"), "table")
        if "<caption" in one
    }
    for kind, figures in sums.records.items():
        ranked = {name: (rank, figures[name]) for name, rank in ranks(figures).items()}
        assert {one["player"]: (one["rank"], one["value"]) for one in lines if one["kind"] == kind} == ranked
        shown = {name: (int(rank), int(value)) for rank, name, value in drawn.get(RECORDS[kind], ())}
        holders = sorted(name for name, (rank, _value) in ranked.items() if rank == 1)
        assert shown.items() <= ranked.items()
        assert set(holders) <= set(shown)
        told = re.findall(rf"^{RECORDS[kind]}: (.*), with (\d+)\.$", press, re.M)
        told = [(sorted(re.findall(r"(\w+) \(", names)), int(value)) for names, value in told]
        assert told == [(holders, figures[name]) for name in holders[:1]]


def check_prizes(site, sums, is_final):
    pages = [site.desk("prizes"), site.desk("print", "prizes"), site.desk("print", "booklet")]
    if "prize-list" in site.public("records/"):
        assert is_final
        pages.append(site.public("records/"))
    for page in pages:
        assert _prize_list_on(page) == sums.prize_list
        assert ("Provisional:" in page) != is_final
    won = sorted(
        (prize, name, value or 0) for prize, (names, value) in sums.prize_list.items() for name in names
    )
    for lines in (site.sheet("Prizes"), site.csv("export/prizes.csv")):
        assert sorted((line[0], name_in(line[1] or line[2]), int(line[3] or 0)) for line in lines) == won
        assert all(bool(line[6]) != is_final for line in lines)

    certificates = parts(site.desk("print", "certificates"), "section", "leaf")
    titles = (re.sub(r" \(\d+\)", "", words(parts(one, "h2")[0])) for one in certificates)
    laureates = (words(parts(one, "p", "laureate")[0]) for one in certificates)
    assert sorted(zip(titles, laureates, strict=True)) == _handed_over(sums)
    assert all(("Provisional" in one) != is_final for one in certificates)

    told = (re.match(r"(\d)\. (\w+)", line) for line in site.press)
    assert {line[2]: int(line[1]) for line in told if line} == sums.podium
    assert ("The podium:" in site.press) == is_final


def check_the_ceremony(site, sums):
    """Once the prizes are final, its slides call every winner, and nobody else."""
    called, podium, best_games = set(), {}, sums.records["best-game"]
    for step, announced in enumerate(site.api("ceremony/")["slides"]):
        slide = site.public(f"stage/ceremony/{step}/")
        names = [name_in(words(one)) for one in parts(slide, "p", "winner-name")]
        if announced["kind"] == "podium":
            podium = _podium_on(slide)
            assert podium.items() <= sums.podium.items()
            names = [name for name, place in podium.items() if place == min(podium.values())]
        elif announced["kind"] == "best-game":
            assert best_games[names[0]] == max(best_games.values())
        elif announced["kind"] == "prize":
            called |= {(words(parts(slide, "h1")[0]), name) for name in names}
        assert {sums.numbers.get(name, name) for name in names} == {
            *announced["winners"],
            *announced["clubs"],
        }
    assert podium == sums.podium
    assert called <= set(_handed_over(sums))
    for title, name in set(_handed_over(sums)) - called:
        # The podium and the best game have slides of their own.
        is_best_game = title == "Best game" and best_games[name] == max(best_games.values())
        assert is_best_game or podium[name] == figure(title)
        assert "·" not in title


def check_the_podium(site, sums):
    for page in (site.public(""), site.public("screen/")):
        assert _podium_on(page) == sums.podium
    assert _prize_list_on(site.public("records/")) == sums.prize_list
