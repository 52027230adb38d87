"""The desk's forms for one entrant."""

import json
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

from django import forms
from django.db.models import Model
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.errors import Conflict
from tournaments.forms.fields import AmountField, NumberField
from tournaments.forms.merging import MergingForm
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.identity.names import PersonName, split_contact
from tournaments.models import Entrant, Member, Person, Tournament
from tournaments.selectors.entrants.entries import PRIVATE_DETAILS
from tournaments.selectors.people.suggestions import Suggestions
from tournaments.services.writing import Actor

OF_MEMBER = ("club", "category", "rating")


def fields_of(model: type[Model], *names: str) -> dict[str, forms.Field]:
    fields = forms.fields_for_model(model, names)
    for name, field in fields.items():
        field.widget.attrs |= {"autocomplete": "off"} | ({"list": "categories"} if name == "category" else {})
    return fields


def as_last_entered(typed: NewPlayer, suggested: Suggestions, categories: Collection[str] = ()) -> NewPlayer:
    """Complete a known person, picked or typed, from their last entry. Only these `categories` are reused."""
    if last := suggested.find(typed.name):
        person = last.person
        # A bare name may have been typed in full, for someone else of another club.
        is_picked = typed.name != person.name or not typed.club
        typed = replace(
            typed, name=person.name, surname=person.surname, person_id=person.pk if is_picked else None
        )
    else:
        name, club = suggested.name_and_club(typed.name)
        typed = replace(typed, name=name, club=typed.club or club)
        if not (last := suggested.surely(typed)):
            return typed
    return replace(
        typed,
        club=typed.club or last.person.club,
        category=typed.category or (last.category if last.category in categories else ""),
        rating=last.rating if typed.rating is None else typed.rating,
        is_rating_recalled=typed.rating is None,
        recalled=tuple(name for name in OF_MEMBER if getattr(typed, name) in ("", None)),
        recalled_from=last.person.pk,
    )


class NewPlayersForm(forms.Form):
    """The form that enters a player or a team, with one set of fields for each of `places`.

    The name of one of the `suggested` people brings that person's known details.
    """

    team_name = fields_of(Entrant, "team_name")["team_name"]

    def __init__(self, data: Any, places: int, actor: Actor, tournament: Tournament, **options: Any) -> None:
        super().__init__(data, **options)
        self.places = range(places)
        self.suggested = actor.suggestions_for(tournament)
        self.categories = list(tournament.categories.all())
        is_by_age = any(one.born_from or one.born_until for one in self.categories)
        self.details = ("name", *OF_MEMBER, *(["birth_year"] if is_by_age else []), "contact")
        for place in self.places:
            fields = fields_of(Person, "birth_year") | fields_of(Member, *OF_MEMBER)
            fields["name"] = forms.CharField(label=_("Name"), max_length=2 * limits.NAME + 20)
            fields["name"].widget.attrs |= {"autocomplete": "off", "list": "known-people"}
            fields["contact"] = forms.CharField(
                label=_("Contact (never public)"), max_length=limits.TEXT, required=False
            )
            self.fields |= {f"{name}{place or ''}": fields[name] for name in self.details}

    def players(self) -> list[list[forms.BoundField]]:
        return [[self[f"{name}{place or ''}"] for name in self.details] for place in self.places]

    def new_entrant(self) -> NewEntrant:
        return NewEntrant(tuple(map(self._player, self.places)), self.cleaned_data["team_name"])

    def _player(self, place: int) -> NewPlayer:
        given = {name: self.cleaned_data[f"{name}{place or ''}"] for name in self.details}
        email, phone = split_contact(given.pop("contact"))
        typed = NewPlayer(**given, email=email, phone=phone)
        # Their last category is reused only if it is still on offer, and birth years do not decide it.
        offered = [] if "birth_year" in given else [one.name for one in self.categories]
        return as_last_entered(typed, self.suggested, offered)


class SubstituteForm(NewPlayersForm):
    leaver = forms.TypedChoiceField(label=_("Who leaves"), coerce=int, widget=forms.RadioSelect)
    from_round = NumberField(label=_("From round"))

    def __init__(self, data: Any, actor: Actor, entrant: Entrant, next_round: int) -> None:
        super().__init__(
            data, 1, actor, entrant.tournament, prefix="substitute", initial={"from_round": next_round}
        )
        if entrant.tournament.is_free_play:
            self.fields["from_round"].label = _("From game")
        present = entrant.members.filter(last_round=None).values_list("person", "person__name")
        self.fields["leaver"].choices = list(present)  # type: ignore[attr-defined]
        self.initial["leaver"] = present[0][0] if present else None


class EntrantForm(MergingForm, forms.Form):
    """An entrant's details, with room for one more partner."""

    NAMES = ("given_name", "surname")
    team_name, fixed_table, note = fields_of(Entrant, "team_name", "fixed_table", "note").values()
    fee = AmountField(label=_("Fee, if not the usual one"))

    def __init__(self, data: Any, entrant: Entrant) -> None:
        super().__init__(data, initial={name: getattr(entrant, name) for name in self.base_fields})
        members = list(entrant.members.filter(last_round=None).select_related("person"))
        self.places, self.categories = (
            range(min(len(members) + 1, limits.TEAM_SIZE)),
            entrant.tournament.categories.all(),
        )
        for place in self.places:
            fields = fields_of(Person, *self.NAMES, *PRIVATE_DETAILS) | fields_of(Member, *OF_MEMBER)
            fields["surname"].required = not place and len(members) == 1
            self.fields |= {f"{name}{place or ''}": field for name, field in fields.items()}
        for place, member in enumerate(members):
            for row, names in ((member.person, (*self.NAMES, *PRIVATE_DETAILS)), (member, OF_MEMBER)):
                self.initial.update({f"{name}{place or ''}": getattr(row, name) for name in names})
        self._holders = [member.uid for member in members]
        # By place, the ratings that nobody typed. One that is sent back unchanged does not count as typed.
        self._recalled = {
            place: one.rating
            for place, one in enumerate(members)
            if one.rating is not None and not one.has_own_rating
        }

    @property
    def seen(self) -> str:
        return json.dumps(json.loads(super().seen) | {"holders": self._holders})

    def require_the_same_players(self) -> None:
        """Refuse what was typed for a player whose place someone else has taken since the form was drawn."""
        if not (seen := self._shown()) or "holders" not in seen:
            return
        for place in range(limits.TEAM_SIZE):
            names = (f"{name}{place or ''}" for name in (*self.NAMES, *OF_MEMBER, *PRIVATE_DETAILS))
            is_edited = any(self.data.get(name, "").strip() != "".join(seen.get(name, ())) for name in names)
            if is_edited and seen["holders"][place : place + 1] != self._holders[place : place + 1]:
                raise Conflict(_("This entry’s players have changed meanwhile. Nothing was saved."))

    def players(self) -> list[tuple[list[forms.BoundField], list[forms.BoundField]]]:
        """Each player's public fields, and their private ones."""
        return [
            (self._bound(place, (*self.NAMES, *OF_MEMBER)), self._bound(place, PRIVATE_DETAILS))
            for place in self.places
        ]

    def new_entrant(self) -> NewEntrant:
        players = []
        for place in self.places:
            given = {
                name: self.cleaned_data[f"{name}{place or ''}"]
                for name in (*self.NAMES, *OF_MEMBER, *PRIVATE_DETAILS)
            }
            name = PersonName(given.pop("given_name"), given["surname"])
            if str(name) or any(given.values()):
                is_recalled = place in self._recalled and given["rating"] == self._recalled[place]
                players.append(NewPlayer(str(name), **given, is_rating_recalled=is_recalled))
        return NewEntrant(tuple(players), self.cleaned_data["team_name"])

    def details(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ("fixed_table", "fee", "note")}

    def _bound(self, place: int, names: Iterable[str]) -> list[forms.BoundField]:
        return [self[f"{name}{place or ''}"] for name in names]


class PersonForm(MergingForm, forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Person
        fields = ["given_name", "surname", "club", *PRIVATE_DETAILS]

    def new_player(self) -> NewPlayer:
        given = dict(self.cleaned_data)
        return NewPlayer(str(PersonName(given.pop("given_name"), given["surname"])), **given)


class SitOutForm(forms.Form):
    round = NumberField()


class OtherEntrantForm(forms.Form):
    other = NumberField()


class DestinationForm(forms.Form):
    to = forms.SlugField()
    forfeits = forms.BooleanField(required=False)


class WithdrawalForm(forms.Form):
    forfeits = forms.BooleanField(required=False)
