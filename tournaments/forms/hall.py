"""The forms for what the hall sees: announcements, projectors, the timetable and the QR codes' address."""

import re
from datetime import datetime
from ipaddress import IPv4Address
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.forms.fields import NumberField
from tournaments.forms.merging import MergingForm
from tournaments.selectors.hall.timetable import slots, start_times
from tournaments.selectors.state import State
from tournaments.web import network
from tournaments.wording.notes import slot_name

ORIGIN = re.compile(r"(?:http://)?(?P<name>[a-z0-9-]+(?:\.[a-z0-9-]+)*)(?::(?P<port>[0-9]{1,5}))?/?")


class AnnouncementForm(forms.Form):
    text = forms.CharField(label=_("Announcement"), max_length=limits.TEXT)
    whole_festival = forms.BooleanField(label=_("For the whole festival"), required=False)


class ProjectorForm(forms.Form):
    projector = NumberField()
    shows = forms.CharField()
    is_pinned = forms.BooleanField(required=False)


class CeremonyStepForm(forms.Form):
    step = forms.IntegerField(min_value=0)
    seen = forms.IntegerField(min_value=-1, required=False)


class CeremonyOrderForm(forms.Form):
    events = forms.CharField()


class TimetableForm(MergingForm, forms.Form):
    def __init__(self, data: Any, state: State) -> None:
        super().__init__(data, prefix="start", auto_id=f"id_%s_{state.tournament.pk}")
        for slot in slots(state):
            self.fields[str(slot.number)] = forms.DateTimeField(
                label=slot_name(state, slot),
                required=False,
                initial=start_times(state).get(slot.number),
                widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
            )

    def times(self) -> dict[int, datetime]:
        return {int(number): time for number, time in self.cleaned_data.items() if time}


class AddressForm(forms.Form):
    """The choice of the address in the QR codes: automatic, one of this computer's, or a typed one.

    `cleaned_data["address"]` is ready to pass to `network.choose_address`.
    """

    TYPED = "typed"

    address = forms.ChoiceField(label=_("Address in the QR codes"), widget=forms.RadioSelect, required=False)
    typed = forms.CharField(
        label=_("Another address"),
        help_text=_("A name or a number that leads to this computer, such as one that the router gives it."),
        required=False,
        max_length=200,
    )

    def __init__(self, data: Any, port: str) -> None:
        chosen, self._port = network.chosen_address(), port
        is_typed, is_here = "//" in chosen, chosen in network.hall_addresses()
        initial = (
            {"address": self.TYPED, "typed": chosen} if is_typed else {"address": chosen if is_here else ""}
        )
        super().__init__(data, initial=initial)
        self.fields["address"].choices = [  # type: ignore[attr-defined]
            ("", _("Automatic: follow the wifi")),
            *(
                (adapter.address, f"{adapter.address} · {adapter.name}")
                for adapter in network.hall_adapters()
            ),
            (self.TYPED, _("The one typed below")),
        ]

    def clean(self) -> None:
        # Typing an address is choosing it, whichever button was left on.
        is_newly_typed = self.cleaned_data.get("typed") and "typed" in self.changed_data
        if is_newly_typed or self.cleaned_data.get("address") == self.TYPED:
            self.cleaned_data["address"] = self._origin(self.cleaned_data.get("typed", ""))

    def _origin(self, typed: str) -> str:
        found = ORIGIN.fullmatch(typed.lower())
        if not found or not _could_be_reached(found["name"]) or int(found["port"] or 0) > 65535:
            message = _("Give an address that a phone can reach, such as 192.168.1.20 or jarnac.local.")
            raise forms.ValidationError({"typed": message})
        port = found["port"] or self._port
        return f"http://{found['name']}{f':{port}' if port else ''}"


def _could_be_reached(name: str) -> bool:
    if not name.rpartition(".")[2].isdecimal():
        return not network.is_loopback(name)
    try:
        address = IPv4Address(name)
    except ValueError:
        return False
    return not (address.is_loopback or address.is_unspecified or address.is_multicast or address.is_reserved)
