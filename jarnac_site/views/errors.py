"""Error pages in plain words. None reads the database, which may be what has failed."""

import sys

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from jarnac_site.storage.last_restore import restore_notice
from tournaments.errors import RefusalCode
from tournaments.runtime.faults import refusal_for

RETRY_SECONDS = 10


def error_page(request: HttpRequest, status: int, code: str, title: str, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"code": code, "detail": message}, status=status)
    context = {"request": request, "code": code, "title": title, "message": message}
    page = render_to_string("site/error.html", context | {"can_resend": status > 500 or status == 408})
    return HttpResponse(page, status=status, headers={"Cache-Control": "no-store"})


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # A wrong host can be refused before any middleware has chosen the language.
    translation.activate(translation.get_language_from_request(request))
    if isinstance(exception, DisallowedHost):
        message = _(
            "Jarnac Festival does not answer to this name. Use the address on the poster, or the one shown "
            "when it started. To host it under this name, set JARNAC_URL."
        )
        return error_page(request, 400, "bad-host", _("Wrong address"), message)
    if isinstance(exception, RequestDataTooBig):
        return too_large(request, settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
    if isinstance(exception, TooManyFieldsSent):
        message = _("A form may have at most %(limit)d fields. Nothing was changed.")
        message %= {"limit": settings.DATA_UPLOAD_MAX_NUMBER_FIELDS}
        return error_page(request, 413, "too-large", _("Too much at once"), message)
    message = _("What your browser sent was incomplete or unreadable. Go back and try again.")
    return error_page(request, 400, "bad-request", _("This could not be read"), message)


def too_large(request: HttpRequest, limit: int) -> HttpResponse:
    message = _("At most %(limit)d MB can be sent here. Nothing was changed.") % {"limit": limit // 2**20}
    return error_page(request, 413, "too-large", _("Too much at once"), message)


def cut_off(request: HttpRequest) -> HttpResponse:
    message = _("Only a part of it arrived, so nothing was changed. Check the wifi, then send it again.")
    response = error_page(request, 408, "cut-off", _("The connection was lost"), message)
    response["Connection"] = "close"
    return response


def busy(request: HttpRequest) -> HttpResponse:
    message = _("Many people are asking for this at once. Nothing was changed. Try again in a moment.")
    response = error_page(request, 503, "busy", _("Please wait a moment"), message)
    response["Retry-After"] = RETRY_SECONDS
    if request.method == "GET":
        response["Refresh"] = RETRY_SECONDS
    return response


def unfinished(request: HttpRequest) -> HttpResponse:
    message = _(
        "This was interrupted, or took too long. Everything saved before is safe. "
        "If you were saving something, check whether it is there before you try again."
    )
    return error_page(request, 500, "unfinished", _("This could not be finished"), message)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = _("Your account has no access to this page. If you need it, ask an organiser.")
    return error_page(request, 403, "not-allowed", _("No access"), message)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = _(
        "Nothing was changed. Go back, reload the page and send the form again. "
        "If this keeps happening, allow cookies for this site."
    )
    message = f"{restore_notice()} {message}".strip()
    return error_page(request, 403, "stale-form", _("This form has expired"), message)


def dead_link(request: HttpRequest, advice: object) -> HttpResponse:
    return error_page(request, 404, "dead-link", _("This link no longer works"), str(advice))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = _("The address may be mistyped, or the page may have been removed or not be published yet.")
    return error_page(request, 404, "not-found", _("There is no such page"), message)


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    fault = refusal_for(error) if error else None
    if fault and fault.code == RefusalCode.DISK_FULL:
        return error_page(request, 507, fault.code, _("The disk is full"), fault.message)
    if fault and fault.code == RefusalCode.READ_ONLY:
        message = _("The organiser’s computer no longer lets anything be saved. A backup can still be taken.")
        return error_page(request, 507, fault.code, _("The disk is read-only"), message)
    if fault and fault.code == RefusalCode.DATABASE_DOWN:
        return error_page(request, 503, fault.code, _("Please wait a moment"), fault.message)
    if fault:
        message = _(
            "Tell the organiser, who must restore the latest backup from the Backups page. "
            "If that page does not open, starting Jarnac Festival again leads to the backups."
        )
        return error_page(request, 500, fault.code, _("The database is damaged"), message)
    message = _(
        "The fault is in the program, not in what you did. Everything saved before is safe. "
        "Go back and try again; if it happens again, tell the organiser."
    )
    return error_page(request, 500, "crashed", _("Something went wrong"), message)
