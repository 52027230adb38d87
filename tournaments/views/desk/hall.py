import secrets
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.models import Role, Tournament
from tournaments.network import hall_addresses, public_url
from tournaments.phone_test import has_got_through
from tournaments.selectors.progress import start_times
from tournaments.selectors.state import State
from tournaments.selectors.state_cache import state_of
from tournaments.services import hall as services
from tournaments.views.desk.layout import act, back, posted, posted_number, render_desk
from tournaments.views.desk.printouts import PRINTOUTS
from tournaments.views.guards import DeskRequest, submit, tournament_desk


class AnnouncementForm(forms.Form):
    text = forms.CharField(label=_("Announcement"), max_length=limits.TEXT)
    whole_festival = forms.BooleanField(label=_("For the whole festival"), required=False)


class TimetableForm(forms.Form):
    def __init__(self, data: Any, state: State) -> None:
        super().__init__(data, prefix="start")
        finals_rounds = max(state.tournament.finalists.bit_length() - 1, 0)
        for number in range(1, state.planned_rounds + finals_rounds + 1):
            self.fields[str(number)] = forms.DateTimeField(
                label=f"{_('Round')} {number}",
                required=False,
                initial=start_times(state).get(number),
                widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
            )

    def times(self) -> dict[int, Any]:
        return {int(number): time for number, time in self.cleaned_data.items() if time}


@tournament_desk(Role.SCOREKEEPER)
def hall(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    actor, state = request.actor, state_of(tournament)
    announcing = AnnouncementForm(posted(request, "announce"))
    timetable = TimetableForm(posted(request, "timetable"), state)
    writes = {
        "take-down": lambda: services.take_down(actor, tournament, posted_number(request, "announcement"))
    }
    for action in services.CLOCK_EVENTS:
        writes[action] = partial(services.run_clock, actor, tournament, action)
    if submit(timetable, lambda: services.set_start_times(actor, tournament, timetable.times())):
        messages.success(request, _("Saved."))
        return redirect(request.path)
    if submit(announcing, lambda: services.announce(actor, tournament, **announcing.cleaned_data)) or act(
        request, writes
    ):
        return back(request, "desk:hall", tournament.slug)
    context = {"announcing": announcing, "timetable": timetable, "round": state.current}
    offered = {key: one.title for key, one in PRINTOUTS.items() if state.current or not one.needs_round}
    return render_desk(request, tournament, "hall", context | {"printouts": offered})


@tournament_desk(Role.SCOREKEEPER)
def phone_test(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    test = request.session.setdefault("phone_test", secrets.token_hex(4))
    context = {
        "address": public_url(request, reverse("phone", args=[test])),
        "other_addresses": hall_addresses()[1:],
        "port": request.get_port(),
        "has_got_through": has_got_through(test),
    }
    return render_desk(request, tournament, "phone_test", context)
