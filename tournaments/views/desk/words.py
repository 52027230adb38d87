import re

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from tournaments.exports.settings import dictionary_name
from tournaments.models import Role, Tournament
from tournaments.selectors.state_cache import state_of
from tournaments.services.setup import word_lists
from tournaments.views.contexts import judge_context
from tournaments.views.desk.layout import act, posted, render_desk
from tournaments.views.guards import DeskRequest, submit, tournament_desk


class WordListForm(forms.Form):
    file = forms.FileField(label=_("A text file with one word on each line, up to 20 MB"))
    replaces = forms.BooleanField(
        label=_("Use it in place of the default dictionary, not on top of it"), required=False
    )


class OwnWordsForm(forms.Form):
    accepted = forms.CharField(label=_("Accepted words"), required=False, widget=forms.Textarea({"rows": 4}))
    refused = forms.CharField(label=_("Refused words"), required=False, widget=forms.Textarea({"rows": 4}))

    def words(self) -> dict[str, list[str]]:
        return {name: re.findall(r"[^\s,;]+", text) for name, text in self.cleaned_data.items()}


@tournament_desk(Role.REFEREE)
def lists(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    actor = request.actor
    initial = {"accepted": " ".join(tournament.accepted_words), "refused": " ".join(tournament.refused_words)}
    own = OwnWordsForm(posted(request, "save"), initial=initial)
    uploading = WordListForm(posted(request, "upload"), request.FILES or None)

    def upload() -> None:
        file, replaces = uploading.cleaned_data["file"], uploading.cleaned_data["replaces"]
        word_lists.upload_list(actor, tournament, file.name, file.read(), replaces=replaces)

    if (
        submit(own, lambda: word_lists.set_words(actor, tournament, **own.words()))
        or submit(uploading, upload)
        or act(request, {"remove": lambda: word_lists.remove_list(actor, tournament)})
    ):
        return redirect("desk:referee", tournament.slug)
    context = {"own": own, "uploading": uploading, "dictionary": dictionary_name(tournament)}
    return render_desk(request, tournament, "words", context)


@tournament_desk(Role.SCOREKEEPER)
def judge(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    return render_desk(request, tournament, "judge", judge_context(state_of(tournament), request.GET))
