"""Everything that shows a game's result or its name must agree with the sums on paper."""

import re

from tests.messy.reading import figure, name_in, parts
from tests.pages.desk import words

THIRD = "Game for third place"


def _as_listed(games):
    return sorted((*game.sides, "{}–{}".format(*game.score) if game.score else "") for game in games)


def _tables_on(page):
    """The two names and the score of each table that a page lists."""
    found = []
    for row in parts(page, "tr"):
        names = [name for name in map(words, parts(row, "td", "name")) if name]
        if len(names) == 2 and (result := parts(row, "td", "result")):
            score = re.match(r"\d+–\d+|", words(result[0]))[0]
            found.append((*map(name_in, names), score))
    return sorted(found)


def check_exported_games(site, sums):
    listed = {
        game["id"]: (game["name"], game["first_score"], game["second_score"], game["kind"] or None)
        for game in site.api("games/")
        if game["second"]
    }
    assert listed == {
        game.id: (game.name, *(game.score or (None, None)), game.paper and game.paper.kind)
        for game in sums.games
    }
    over = {(game.round, *game.sides): game for game in sums.games if game.paper}
    for lines in (site.sheet("Results"), site.csv("export/results.csv")):
        exported = {(int(line[0]), line[1], line[2]): line for line in lines if line[2]}
        assert exported.keys() == over.keys()
        for key, game in over.items():
            assert tuple(int(one) for one in exported[key][3:5] if one not in (None, "")) == (
                game.score or ()
            )
            if game.round > sums.last_qualifying:
                assert exported[key][-1] == game.name


def check_listed_games(site, sums):
    assert _tables_on(site.desk("print", "booklet")) == _as_listed(sums.games)
    latest = sums.games[-1].round
    if sums.plan.is_free_play and latest <= sums.last_qualifying:
        over = _as_listed(game for game in sums.games if game.score)
        assert [one for one in _tables_on(site.public("pairings/")) if one[2]] == over
        return
    games = [game for game in sums.games if game.round == latest]
    lists = site.public("pairings/"), site.desk("print", "by-table")
    for page in (*lists, site.desk("round", latest)):
        assert _tables_on(page) == _as_listed(games)
    (slide,) = parts(site.public("screen/?projector=3"), "section", "slide")
    projected = {name_in(words(line)): words(line) for line in parts(slide, "li")}
    names = [game.name for game in games]
    for page in (*lists, slide):
        assert min(names) in words(page)
    for game in games if THIRD in names else ():
        for page in map(words, lists):
            assert re.search(rf"{game.name} \S+ {game.first} {game.second}", page), page
        assert all(projected[name].endswith(game.name) for name in game.sides)


def check_pages_of(site, games):
    """Each game's own page, on a phone and at the desk, with boards that add up to its score."""
    for game in games:
        page = site.public(f"games/{game.id}/")
        # Above its heading, the desk's next step names other games.
        for text in (words(one[one.index("<h1") :]) for one in (page, site.desk("game", game.id))):
            assert game.name in text
            if other := {"Final": THIRD, THIRD: "Final"}.get(game.name):
                assert other not in text
            if game.score:
                assert (
                    f"{max(game.score)} to {min(game.score)}" in text or "{}–{}".format(*game.score) in text
                )
        if game.paper and game.paper.boards:
            for board, total in zip(parts(page, "figure"), game.score, strict=True):
                shown, *lines = re.findall(
                    r'<span>(\d+)</span></figcaption>|class="points">(\d+)|<b>(.\d+)</b>', board
                )
                assert figure("".join(shown)) == sum(figure("".join(line)) for line in lines) == total


def check_the_queue(site, sums):
    awaited = {game.id for game in sums.games if game.paper and game.paper.awaits_referee(sums.rules)}
    assert awaited <= {game["id"] for game in site.api("queue/")}
