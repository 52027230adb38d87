"""The desk's pages for publishing a tournament, a festival or a season."""

import mimetypes
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from publishing import copy, services, store
from publishing.copy import HEARTBEAT, Options, Subject
from publishing.forms import WebHostForm
from publishing.sending.archive import zipped
from publishing.subjects import is_hosted
from publishing.wording import bulletin, hitch_of
from seasons.models import Season
from tournaments.models import Festival, Role, Tournament
from tournaments.views.actions import action, refusal_shown_on
from tournaments.views.desk.layout import render_desk
from tournaments.views.guards import DeskRequest, View, owner_only, staff_only
from tournaments.web.view_traits import takes_long
from tournaments.wording import labels

# Python's own table, since Windows's registry can call a script plain text.
TYPES = mimetypes.MimeTypes()


def subject_desk(view: View) -> View:
    """Let in the subject's organisers, and give the view the subject in place of its kind and slug."""
    guarded = {
        kind: staff_only(Role.ORGANISER, model.objects.all())(view) for kind, model in store.KINDS.items()
    }

    @wraps(view)
    def choosing(request: HttpRequest, subject: str, **kwargs: Any) -> HttpResponseBase:
        if subject not in guarded:
            raise Http404
        return guarded[subject](request, **kwargs)

    return choosing


@subject_desk
def online_page(request: DeskRequest, subject: Subject) -> HttpResponse:
    return _render(request, subject, "publishing/online.html")


@subject_desk
def consent_page(request: DeskRequest, subject: Subject) -> HttpResponse:
    """Show what will be public. Only this page has the buttons that publish."""
    return _render(request, subject, "publishing/consent.html")


@takes_long
@subject_desk
def preview(request: DeskRequest, subject: Subject, file: str) -> HttpResponse:
    options, now = options_of(subject), timezone.now()
    files = (
        [copy.heartbeat(subject, options, {}, now, now)]
        if file == HEARTBEAT
        else copy.build(subject, options)
    )
    if not (found := next((one for one in files if one.path == file), None)):
        raise Http404
    return HttpResponse(found.content(), TYPES.guess_type(file)[0] or "application/octet-stream")


@takes_long
@subject_desk
def zip_file(request: DeskRequest, subject: Subject) -> HttpResponse:
    return zip_response(subject)


@takes_long
@subject_desk
@action("desk:online")
def save_destination(request: DeskRequest, subject: Subject) -> HttpResponse | None:
    form = WebHostForm(request.POST, store.publication(store.key_of(subject)))
    if form.is_valid():
        with refusal_shown_on(form):
            services.set_destination(request.actor, subject, **form.details())
            _test(request, subject)
            return None
    return _render(request, subject, "publishing/online.html", form=form)


@takes_long
@subject_desk
@action("desk:online")
def test_destination(request: DeskRequest, subject: Subject) -> None:
    """Test again, after accepting the server's key if the button carries it."""
    if fingerprint := request.POST.get("fingerprint"):
        services.accept_key(request.actor, subject, fingerprint)
    _test(request, subject)


@subject_desk
@action("desk:online")
def go_online(request: DeskRequest, subject: Subject) -> None:
    services.go_online(request.actor, subject, replacing=request.POST.get("replacing", ""))


@subject_desk
@action("desk:online")
def take_offline(request: DeskRequest, subject: Subject) -> None:
    services.take_offline(request.actor, subject)


@subject_desk
@action("desk:online")
def forget_destination(request: DeskRequest, subject: Subject) -> None:
    services.forget(request.actor, subject, even_online="even_online" in request.POST)


@owner_only
@action("desk:home")
def settle_stranded(request: DeskRequest) -> None:
    services.settle_stranded(request.POST.get("key", ""), is_removed="remove" in request.POST)
    messages.success(request, _("Saved."))


def options_of(subject: Subject) -> Options:
    known = store.publication(store.key_of(subject))
    return known.options if known else Options(language=get_language() or settings.LANGUAGE_CODE)


def zip_response(subject: Subject) -> HttpResponse:
    content = zipped(subject, options_of(subject), store.owner_of(store.key_of(subject)))
    disposition = content_disposition_header(True, f"{subject.slug}-site.zip")
    return HttpResponse(content, "application/zip", headers={"Content-Disposition": disposition})


def _test(request: DeskRequest, subject: Subject) -> None:
    if services.check_destination(request.actor, subject):
        said = (
            _("The test passed: a file was sent, fetched back from the public address, and removed.")
            if options_of(subject).address
            else _("The test passed: a file was written, and removed.")
        )
        messages.success(request, said)


def _render(request: DeskRequest, subject: Subject, template: str, **sent: WebHostForm) -> HttpResponse:
    known, outlook = store.publication(key := store.key_of(subject)), store.outlook(key)
    context: dict[str, Any] = {
        "subject": subject,
        "kind": store.kind_of(subject),
        "known": known,
        "outlook": outlook,
        "bulletin": bulletin(known),
        "hitch": known and hitch_of(known),
        "awaits_a_test": known and services.awaits_a_test(known),
        "is_about_the_key": outlook.hitch in services.ABOUT_THE_KEY,
        "may_set": services.may_set_destination(request.actor),
        "is_hosted": is_hosted(),
        "form": WebHostForm(None, known),
        **sent,
    }
    if isinstance(subject, Tournament):
        return render_desk(request, subject, template, context | {"base": "desk/base.html"})
    base = "seasons/desk_base.html" if isinstance(subject, Season) else "desk/setup/festival_base.html"
    return render(request, template, context | {"base": base, store.kind_of(subject): subject})


def tell_sites_out_of_reach(request: HttpRequest, festival: Festival, **_signal: Any) -> None:
    """After anonymising, name the sites that the erasure does not reach. Only their own pages say why."""
    if subjects := [one.subject() for one in services.stalled(festival.organisation_id)]:
        sentence = _(
            "These websites may still show the name, since they are not being updated: %(names)s. "
            "Publish them again, or take them offline."
        )
        messages.warning(request, sentence % {"names": labels.listed(subjects)})
