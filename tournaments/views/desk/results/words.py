"""A tournament's word lists, and the desk's word judge."""

from django.forms import BaseForm
from django.http import HttpResponse
from django.shortcuts import redirect

from tournaments.forms.setup.words import CarriedListForm, OwnWordsForm, WordListForm
from tournaments.models import Role, Tournament
from tournaments.selectors.state_cache import state_of
from tournaments.services.setup import word_lists
from tournaments.services.writing import locked
from tournaments.views.actions import action, read_input, refusal_shown_on
from tournaments.views.contexts import judge_context
from tournaments.views.desk.layout import render_desk
from tournaments.views.guards import DeskRequest, tournament_desk
from tournaments.web.view_traits import takes_long
from tournaments.wording.settings_words import dictionary_name


@tournament_desk(Role.REFEREE)
def words_page(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    return _render_words(request, tournament)


@tournament_desk(Role.SCOREKEEPER)
def judge_page(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    return render_desk(
        request, tournament, "desk/results/judge.html", judge_context(state_of(tournament), request.GET)
    )


@tournament_desk(Role.REFEREE)
@action("desk:words")
def save_words(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    with locked(tournament.festival_id):
        form = OwnWordsForm(request.POST, tournament)
        if form.is_valid():
            with refusal_shown_on(form):
                word_lists.set_words(request.actor, tournament, **form.words())
                return redirect("desk:referee", tournament.slug)
    return _render_words(request, tournament, own=form)


@takes_long
@tournament_desk()
@action("desk:words")
def upload_list(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    if "list_words" in request.POST:
        given = read_input(CarriedListForm, request)
        name, data = given["list_name"], given["list_words"]
        word_lists.upload_list(request.actor, tournament, name, data, replaces=given["replaces"])
        return redirect("desk:referee", tournament.slug)
    form = WordListForm(request.POST, request.FILES)
    if form.is_valid():
        with refusal_shown_on(form):
            file, replaces = form.cleaned_data["file"], form.cleaned_data["replaces"]
            words, unread = word_lists.words_in(file.read())
            # A question posts these fields again.
            request.POST = request.POST.copy()  # type: ignore[assignment]
            request.POST.update(CarriedListForm.carrying(file.name, words))
            word_lists.load_list(request.actor, tournament, file.name, words, unread, replaces=replaces)
            return redirect("desk:referee", tournament.slug)
    return _render_words(request, tournament, uploading=form)


@tournament_desk()
@action("desk:words")
def remove_list(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    word_lists.remove_list(request.actor, tournament)
    return redirect("desk:referee", tournament.slug)


def _render_words(request: DeskRequest, tournament: Tournament, **sent_forms: BaseForm) -> HttpResponse:
    context = {
        "own": OwnWordsForm(None, tournament),
        "uploading": WordListForm(initial={"replaces": tournament.word_list_replaces}),
        "dictionary": dictionary_name(tournament),
    }
    return render_desk(request, tournament, "desk/results/words.html", context | sent_forms)
