"""Every public view that depends on who is asking. None is cached or polled.

Each one only chooses, by the phone's memory, among pages and parts whose address says all that they show.
"""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_safe

from tournaments.models import Festival, Member, Tournament
from tournaments.selectors.entrants.own_entries import EntryAddress
from tournaments.selectors.hall.own_day import entries_before, entries_of_the_day, game_to_play
from tournaments.selectors.people.remembered import NameChoice, Remembered, recall
from tournaments.selectors.setup.festivals import events_now
from tournaments.selectors.state_cache import state_of
from tournaments.views.public import day, festivals, players
from tournaments.web.phone_memory import PhoneMemory, drop_number_of_version_2, number_kept_by_version_2

EARLIER_LISTED = 10


class PhoneHolder:
    """The people whom a phone remembers, as seen from the front page or from one festival's pages."""

    def __init__(self, request: HttpRequest, at: Festival | None = None) -> None:
        self._request, self._at, self.memory = request, at, PhoneMemory.of(request)
        self.people, erased = recall(self.memory.choices, at)
        self.memory.forget(erased)
        self._rows: list[EntryAddress] = []
        if self.people and at and not at.listed:
            self.memory.note_opened(at.slug)

    def marked(self, mark: str) -> Remembered | None:
        return next((one for one in self.people if mark in (choice.mark for choice in one.choices)), None)

    def entry_in(self, tournament: Tournament, person: Remembered) -> Member | None:
        """Find where the person now plays in a tournament. They may have withdrawn to stand in elsewhere."""
        entries = person.entries(self.memory.opened).filter(entrant__tournament=tournament, last_round=None)
        return entries.order_by("entrant__withdrawn").first()

    def is_at_a_table(self, tournament: Tournament, person: Remembered) -> bool:
        members = person.entries(self.memory.opened).filter(entrant__tournament=tournament)
        asked = [(EntryAddress.of(one), state_of(tournament)) for one in members]
        return any(map(game_to_play, day.entries_among(asked)))

    def show(self, person: Remembered, entries: list[Member]) -> None:
        """Make this person the one on whom the phone opens."""
        self.memory.put_first(person.choices)
        self._rows = [EntryAddress.of(one) for one in entries if one.last_round is None]

    def switches(self, shown: Remembered, pages: dict[str, str]) -> list[dict[str, Any]]:
        """Give a button for each person, if there are several. `pages` has, by mark, where each one leads."""
        in_order = sorted(self.people, key=lambda one: (one.person.name, one.chosen[-1].pk))
        return [
            {
                "name": one.person.name,
                "is_shown": one is shown,
                "link": self._link("switch_person", to=one.mark, next=pages[one.mark]),
            }
            for one in (in_order if len(in_order) > 1 else ())
        ]

    def day(self, among: list[Remembered]) -> dict[str, Any]:
        """Give the context of `public/day/part.html` for the first of `among`, or {} if there is nobody.

        Switching to one of them stays on this page. Switching to anyone else opens their day's own page.
        """
        if not among:
            return {}
        person, path = among[0], self._request.path
        here = self._link("my_day") if path == reverse("my_day") else path
        pages = {one.mark: here if one in among else self._link("my_day") for one in self.people}
        entries = person.entries(self.memory.opened)
        self.show(person, shown := entries_of_the_day(entries))
        earlier = entries_before(entries, shown)
        page = Paginator(earlier, EARLIER_LISTED).get_page(self._request.GET.get("earlier"))
        festival = self._at or (shown or person.chosen)[0].entrant.tournament.festival
        return {
            "name": person.person.name,
            "person": person.person,
            "members": shown,
            "festivals": person.festivals(self.memory.opened),
            "earlier": page,
            "earlier_link": self._link("my_day", earlier=str(page.number + 1)),
            "names_link": reverse("festival", args=[festival.slug], query={"q": ""}),
            "switches": self.switches(person, pages),
            "forget_link": self._link("forget_person", who=person.mark, next=here),
            **day.day_context([(EntryAddress.of(one), state_of(one.entrant.tournament)) for one in shown]),
        }

    def answer(self, response: HttpResponse) -> HttpResponse:
        return self.memory.save(response, self._rows)

    def _link(self, route: str, **query: str) -> str:
        return reverse(route, query=query | {"at": self._at.slug} if self._at else query)


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    """Open the front page on the day of the person whom the phone showed last."""
    # The query by which the list of tournaments turns its pages.
    if "page" in request.GET or not PhoneMemory.of(request).choices:
        return festivals.render_home(request, {})
    visitor = PhoneHolder(request)
    return visitor.answer(festivals.render_home(request, visitor.day(visitor.people)))


@require_safe
def festival(request: HttpRequest, slug: str) -> HttpResponse:
    """Open a festival on the day of someone who plays in it now, or else on its names."""
    if not request.GET and PhoneMemory.of(request).choices:
        visitor = PhoneHolder(request, shown := get_object_or_404(Festival, slug=slug))
        now = Q(entrant__tournament__in=events_now(shown))
        if playing := [
            one for one in visitor.people if one.entries(visitor.memory.opened).filter(now).exists()
        ]:
            return visitor.answer(festivals.render_festival(request, shown, visitor.day(playing)))
    return festivals.festival(request, slug)


@require_safe
def start(request: HttpRequest, slug: str) -> HttpResponse:
    """Open a tournament on the table of someone whom the phone remembers, or else on the list of names."""
    if request.GET:
        return players.find(request, slug)
    if PhoneMemory.of(request).choices and (response := _own_table(request, slug)):
        return response
    if number := number_kept_by_version_2(request, slug):
        return redirect("who", slug, number)
    return players.find(request, slug)


def _own_table(request: HttpRequest, slug: str) -> HttpResponse | None:
    tournament = get_object_or_404(Tournament.objects.select_related("festival"), slug=slug)
    visitor = PhoneHolder(request, tournament.festival)
    entries = {one.mark: visitor.entry_in(tournament, one) for one in visitor.people}
    found = ((one, entry) for one in visitor.people if (entry := entries[one.mark]))
    their_day = reverse("my_day", query={"at": tournament.festival.slug})
    if not (first := next(found, None)):
        # "My table" is already the substitute's, so someone who is replaced in mid-game is shown their day.
        if not (
            leaver := next((one for one in visitor.people if visitor.is_at_a_table(tournament, one)), None)
        ):
            return None
        visitor.show(leaver, [])
        return visitor.answer(redirect(their_day))
    person, entry = first
    visitor.show(person, [entry])
    if len(visitor.people) == 1:
        return visitor.answer(redirect("my_table", slug, entry.entrant.number))
    pages = {mark: request.path if one else their_day for mark, one in entries.items()}
    shared = {"switches": visitor.switches(person, pages)}
    return visitor.answer(players.render_table(request, state_of(tournament), entry.entrant.number, shared))


@require_safe
def remember(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    """Remember the player of an entrant. If it has had several, ask which."""
    members = Member.objects.filter(entrant__tournament__slug=slug, entrant__number=number)
    by_key = {
        EntryAddress.of(one).key: one
        for one in members.select_related("person", "entrant__tournament__festival").order_by("first_round")
    }
    if not by_key:
        return redirect(reverse("start", args=[slug], query={"q": ""}))
    only = next(iter(by_key)) if len(by_key) == 1 else ""
    if not (member := by_key.get(request.GET.get("player", only))):
        return redirect("who", slug, number)
    if member.person.is_anonymous:
        return redirect("my_table", slug, number)
    festival, memory = member.entrant.tournament.festival, PhoneMemory.of(request)
    memory.put_first([NameChoice.of(member)])
    if member.last_round is not None:
        response = redirect(reverse("my_day", query={"at": festival.slug}))
    elif len(recall(memory.choices, festival)[0]) > 1 and not member.entrant.withdrawn:
        response = redirect("start", slug)
    else:
        response = redirect("my_table", slug, number)
    drop_number_of_version_2(response, slug)
    return memory.save(response, [EntryAddress.of(member)])


@require_safe
def my_day(request: HttpRequest) -> HttpResponse:
    visitor = PhoneHolder(request, _festival_in(request))
    return visitor.answer(render(request, "public/day/page.html", {"day": visitor.day(visitor.people)}))


@require_safe
def switch_person(request: HttpRequest) -> HttpResponse:
    visitor = PhoneHolder(request, _festival_in(request))
    if person := visitor.marked(request.GET.get("to", "")):
        visitor.show(person, [])
    return visitor.answer(_go_on(request))


@require_safe
def forget_person(request: HttpRequest) -> HttpResponse:
    visitor = PhoneHolder(request, _festival_in(request))
    if person := visitor.marked(request.GET.get("who", "")):
        visitor.memory.forget(person.choices)
    return visitor.answer(_go_on(request))


def _festival_in(request: HttpRequest) -> Festival | None:
    slug = request.GET.get("at", "")
    return Festival.objects.filter(slug=slug).first() if slug.isprintable() and slug else None


def _go_on(request: HttpRequest) -> HttpResponse:
    page = request.GET.get("next", "")
    is_ours = page.startswith("/") and page.isprintable() and url_has_allowed_host_and_scheme(page, None)
    return HttpResponseRedirect(page if is_ours else reverse("my_day"))
