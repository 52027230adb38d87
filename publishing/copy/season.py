"""The files of a season. Its events' own pages are left out, since they name the people that it does not."""

from collections.abc import Iterator
from functools import partial

from django.http import HttpRequest
from django.utils.translation import gettext as _

from publishing.copy.files import INDEX, CopiedFile, Options, Urgency
from publishing.copy.links import LaptopLink, Place
from publishing.copy.pages import Copier, Page, from_template, from_view, in_files, request_for
from publishing.copy.places import GROUPS, group_anchor
from publishing.copy.workbooks import timeless
from seasons.selectors import table
from seasons.selectors.book import SeasonBook
from seasons.views import public as views
from seasons.workbook import season_workbook

PAGES = {"season": INDEX, "season_ratings": "ratings.html", "season_events": "events.html"}
VIEWS = {"season": views.standings, "season_ratings": views.ratings, "season_events": views.events}
WORKBOOK = "season.xlsx"
FILES_OF_PEOPLE = 12


class SeasonPages:
    def __init__(self, book: SeasonBook, revision: str, options: Options, *, is_outline: bool) -> None:
        self.book, self.slug, self.is_outline = book, book.season.slug, is_outline
        self.copier = Copier(options, self._locate, _("Standings and ratings of the season"), is_outline)
        self.revision = revision
        self.people = {pk for pk in table.results_by_person(book) if book.people[pk].has_page}

    def files(self) -> Iterator[CopiedFile]:
        copier, revision = self.copier, self.revision
        for route, path in PAGES.items():
            yield copier.now(
                path, Urgency.STANDINGS, from_view(VIEWS[route], self._request(route), self.book)
            )
        if self.is_outline:
            return
        yield copier.later(GROUPS, Urgency.HEAVY, revision, self._groups)
        for path, people in in_files(sorted(self.people), _file_of).items():
            yield copier.later(path, Urgency.HEAVY, revision, partial(self._people, people))
        yield copier.download(WORKBOOK, Urgency.HEAVY, revision, lambda: timeless(season_workbook(self.book)))

    def _request(self, route: str, *arguments: object, **query: str) -> HttpRequest:
        return request_for(route, self.slug, *arguments, **query)

    def _groups(self) -> Page:
        queries = {group_anchor(one): {"category": one} for one in table.categories(self.book)}
        pages = {
            anchor: from_view(views.standings, self._request("season", **query), self.book)
            for anchor, query in (queries | {"clubs": {"clubs": ""}}).items()
        }
        return self._in_one_file(self._request("season"), _("Standings"), pages)

    def _people(self, people: list[int]) -> Page:
        pages = {
            f"n{pk}": from_view(views.person, self._request("season_person", pk), self.book, pk)
            for pk in people
        }
        return self._in_one_file(self._request("season_person", people[0]), _("Players"), pages)

    def _in_one_file(self, request: HttpRequest, title: str, pages: dict[str, Page]) -> Page:
        sections = [page.section(anchor) for anchor, page in pages.items()]
        context = {"season": self.book.season, "layout": "online/season.html", "title": title}
        return from_template("online/sections.html", request, context | {"sections": sections})

    def _locate(self, link: LaptopLink) -> Place | None:
        if link.arguments.get("slug") != self.slug:
            return None
        category = link.query.get("category")
        if link.route in PAGES and not category and "clubs" not in link.query:
            return Place(PAGES[link.route])
        if self.is_outline:
            return None
        if link.route == "season":
            return Place(GROUPS, f"#{group_anchor(category) if category else 'clubs'}")
        if link.route == "season_person" and (pk := link.arguments["person_id"]) in self.people:
            return Place(_file_of(pk), f"#n{pk}")
        return Place(WORKBOOK) if link.route == "season_workbook" else None


def _file_of(person_id: int) -> str:
    return f"people-{person_id % FILES_OF_PEOPLE + 1}.html"
