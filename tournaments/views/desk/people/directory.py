"""The people whom a festival's organiser knows, and each one's own page."""

from collections.abc import Mapping
from functools import partial

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.forms import BaseForm
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.forms.entrants.players import OtherEntrantForm, PersonForm
from tournaments.identity.lookup import lookup_keys
from tournaments.identity.names import name_key
from tournaments.models import Festival, Person, Role
from tournaments.selectors.people.known import (
    KnownPeople,
    by_surname,
    count_uses,
    nearest_first,
    profile_of,
    with_a_key,
    with_words,
)
from tournaments.selectors.people.namesakes import told_apart
from tournaments.selectors.people.suggestions import MOST_IN_A_PAGE
from tournaments.selectors.setup.access import festivals_of
from tournaments.services.people import directory, parting, privacy
from tournaments.services.people.details import overwritten, still_applied
from tournaments.services.writing import locked
from tournaments.text import fold_name, tidy
from tournaments.views.actions import action, read_input, refusal_shown_on, say_saved
from tournaments.views.desk.people.erasing import erase_and_tell
from tournaments.views.guards import DeskRequest, festival_desk
from tournaments.wording.match_words import difference

SORTABLE = ("surname", "given_name", "club", "licence", "email")
PEOPLE_PER_PAGE = 100
DOUBLES_SHOWN = 10


@festival_desk()
def people_page(request: DeskRequest, festival: Festival) -> HttpResponse:
    known, search = KnownPeople(request.actor.people_known_to(festival)), request.GET.get("q", "")
    words = fold_name(search).split()
    found = [
        one
        for one in known.by_id.values()
        if all(word in fold_name(f"{one} {one.licence}") for word in words)
    ]
    order = request.GET.get("sort", "")
    order = order if order in SORTABLE else "surname"
    # Those with no value come last, and the order of surnames breaks every tie.
    people = sorted(
        by_surname(found), key=lambda one: (not getattr(one, order), fold_name(getattr(one, order)))
    )
    context = {
        "festival": festival,
        "search": search,
        "order": order,
        "is_long": len(found) > 1,
        "page": Paginator(people, PEOPLE_PER_PAGE).get_page(request.GET.get("page")),
        "doubles": [] if search else list(known.possible_doubles())[:DOUBLES_SHOWN],
    }
    return render(request, "desk/people/people.html", context)


@festival_desk()
def person_page(request: DeskRequest, festival: Festival, person_id: int) -> HttpResponse:
    # An old tab or the back button may ask for someone who has since been merged.
    merged_into = Person.objects.filter(pk=person_id).values("merged_into")
    if kept := request.actor.people_known_to(festival).filter(pk__in=merged_into).first():
        return redirect("desk:person", festival.slug, kept.pk)
    return _render_person(request, festival, person_id)


@festival_desk()
@action("desk:person")
def edit_person(request: DeskRequest, festival: Festival, person_id: int) -> HttpResponse | None:
    with locked(festival.pk):
        form = PersonForm(request.POST, instance=_person(request, festival, person_id))
        if form.is_valid():
            with refusal_shown_on(form):
                directory.edit_person(request.actor, festival, person_id, form.new_player())
                say_saved(request)
                return None
    return _render_person(request, festival, person_id, form)


@festival_desk()
@action("desk:person")
def merge_people(request: DeskRequest, festival: Festival, person_id: int) -> HttpResponse | None:
    double_id = read_input(OtherEntrantForm, request)["other"]
    # Merging erases a name only if the button said so, which that of an old tab may not have.
    if "erases" in request.POST:
        erase = partial(privacy.anonymise_as, request.actor, festival, person_id, double_id)
        return erase_and_tell(request, festival, erase)
    directory.merge_people(request.actor, festival, person_id, double_id)
    sentence = _("The two are now one: %(name)s. To part them, use “This was someone else” on their page.")
    messages.success(request, sentence % {"name": _person(request, festival, person_id).name})
    return None


@festival_desk()
@action("desk:people")
def keep_people_apart(request: DeskRequest, festival: Festival, person_id: int) -> None:
    directory.keep_people_apart(
        request.actor, festival, person_id, read_input(OtherEntrantForm, request)["other"]
    )
    say_saved(request)


@festival_desk()
@action("desk:person")
def part_person(request: DeskRequest, festival: Festival, person_id: int, member_id: int) -> HttpResponse:
    other = parting.part_person(request.actor, festival, person_id, member_id)
    messages.success(request, _("They are two people now. This is the other one’s page."))
    return redirect("desk:person", festival.slug, other.pk)


@festival_desk()
@action("desk:person")
def undo_entry(request: DeskRequest, festival: Festival, person_id: int, member_id: int) -> None:
    parting.undo_entry(request.actor, festival, person_id, member_id)
    say_saved(request)


@festival_desk()
@action("desk:person")
def undo_replacement(request: DeskRequest, festival: Festival, person_id: int, place: int) -> None:
    parting.undo_replacement(request.actor, festival, person_id, place)
    say_saved(request)


@festival_desk()
@action("desk:person")
def anonymise_person(request: DeskRequest, festival: Festival, person_id: int) -> HttpResponse | None:
    return erase_and_tell(request, festival, partial(privacy.anonymise, request.actor, festival, person_id))


@festival_desk()
@action("desk:person")
def set_unlisted(request: DeskRequest, festival: Festival, person_id: int) -> None:
    directory.set_unlisted(request.actor, festival, person_id, unlisted="unlisted" in request.POST)
    say_saved(request)


def _person(request: DeskRequest, festival: Festival, person_id: int) -> Person:
    return get_object_or_404(request.actor.people_known_to(festival), pk=person_id)


def _in_words(changes: Mapping[str, tuple[object, object]]) -> list[str]:
    return [difference(field, *both) for field, both in changes.items()]


def _render_person(
    request: DeskRequest, festival: Festival, person_id: int, form: BaseForm | None = None
) -> HttpResponse:
    person = _person(request, festival, person_id)
    visible = person.memberships.filter(
        entrant__tournament__festival__in=festivals_of(request.user, Role.ORGANISER)
    )
    others = request.actor.people_known_to(festival).filter(is_anonymous=False).exclude(pk=person.pk)
    context = {
        "festival": festival,
        "person": person,
        "form": form or PersonForm(instance=person),
        "memberships": [
            (member, _in_words(overwritten(person, member.differences)))
            for member in visible.select_related("entrant__tournament").order_by("-pk")
        ],
        "replacements": [
            (place, _in_words(still_applied(person, stored)))
            for place, stored in enumerate(person.replacements)
            if overwritten(person, stored)
        ],
        "can_be_parted": count_uses(person) > 1 and not person.is_anonymous,
    }
    return render(request, "desk/people/person.html", context | _merge_choices(request, person, others))


def _merge_choices(request: DeskRequest, person: Person, others: QuerySet[Person]) -> dict[str, object]:
    """List the people to offer for a merge.

    Everyone is offered unless they are too many. Then it is those who match the search or, with no search,
    those who look like this person.
    """
    search, are_too_many = tidy(request.GET.get("q", ""))[: limits.NAME], others[MOST_IN_A_PAGE:].exists()
    if are_too_many and search:
        others = with_words(others, name_key(search).split())
    elif are_too_many:
        others = with_a_key(others, lookup_keys(profile_of(person)))
    offered = nearest_first(others, person)[:MOST_IN_A_PAGE] if are_too_many else by_surname(others)
    labels = told_apart({person, *offered}, shows_private=True)
    choices = [(one.pk, labels[one.pk]) for one in offered]
    return {"others": choices, "are_too_many": are_too_many, "search": search}
