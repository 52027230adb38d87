from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from tournaments.errors import Refusal, RefusalCode
from tournaments.models import Tournament
from tournaments.services.setup import copies, tournament_settings, tournaments
from tournaments.text import fold_name
from tournaments.views.desk.layout import act, posted, render_desk
from tournaments.views.desk.setting_forms import SettingsForm
from tournaments.views.guards import DeskRequest, submit, tournament_desk


@tournament_desk()
def settings(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    actor, form = request.actor, SettingsForm(posted(request, "save"), tournament)
    if submit(form, lambda: tournament_settings.change_settings(actor, tournament, **form.settings())):
        messages.success(request, _("Saved."))
        return redirect(request.path)
    rehearsals: list[Tournament] = []
    writes = {
        "close": lambda: tournaments.set_closed(actor, tournament, True),
        "reopen": lambda: tournaments.set_closed(actor, tournament, False),
        "rehearse": lambda: rehearsals.append(copies.rehearse(actor, tournament)),
        "delete": lambda: _delete(request, tournament),
    }
    if act(request, writes):
        if rehearsals:
            return redirect("desk:start", rehearsals[0].slug)
        return redirect("desk:home" if posted(request, "delete") else request.path)
    return render_desk(request, tournament, "settings", {"form": form})


def _delete(request: DeskRequest, tournament: Tournament) -> None:
    if not tournament.festival.is_rehearsal and fold_name(request.POST.get("name", "")) != fold_name(
        tournament.name
    ):
        raise Refusal(RefusalCode.INVALID, _("Nothing was deleted: the name typed is not the tournament’s."))
    tournaments.delete_tournament(request.actor, tournament)
