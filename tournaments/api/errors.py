"""Every error has one shape: a stable `code`, a `detail` for people and, for bad input, `fields`."""

from collections.abc import Iterator
from typing import Any

from django.http import Http404
from rest_framework import exceptions
from rest_framework.response import Response

from tournaments.errors import Refusal, RefusalCode
from tournaments.services.consequences.asking import NeedsConsent

# Any other refusal is a sound request that the tournament's present state does not allow.
STATUSES = {
    RefusalCode.INVALID: 400,
    RefusalCode.REASON_NEEDED: 400,
    RefusalCode.BAD_FILE: 400,
    RefusalCode.BAD_PHOTO: 400,
    RefusalCode.NOT_ALLOWED: 403,
    RefusalCode.NOT_FOUND: 404,
}


def as_response(error: Exception, _context: object) -> Response | None:
    if isinstance(error, Http404):
        error = exceptions.NotFound()
    if isinstance(error, NeedsConsent):
        error = Refusal(RefusalCode.HAS_CONSEQUENCES, " ".join(one.sentence for one in error.consequences))
    if isinstance(error, Refusal):
        fields = {"fields": {error.field: [error.message]}} if error.field else {}
        return Response(
            {"code": error.code, "detail": error.message, **fields}, STATUSES.get(error.code, 409)
        )
    if isinstance(error, exceptions.ValidationError):
        problems = dict(_flattened(error.detail))
        detail = " ".join(f"{name}: {' '.join(messages)}" for name, messages in problems.items())
        return Response({"code": "invalid", "detail": detail, "fields": problems}, 400)
    if isinstance(error, exceptions.APIException):
        wanted = {
            "WWW-Authenticate": getattr(error, "auth_header", None),
            "Retry-After": getattr(error, "wait", None),
        }
        headers = {name: str(value) for name, value in wanted.items() if value}
        body = {"code": error.default_code.replace("_", "-"), "detail": str(error.detail)}
        return Response(body, error.status_code, headers=headers)
    return None


def _flattened(detail: Any, path: str = "") -> Iterator[tuple[str, list[str]]]:
    if isinstance(detail, list) and all(isinstance(one, str) for one in detail):
        yield from [(path or "non_field_errors", [str(one) for one in detail])] if detail else []
    else:
        for name, inner in detail.items() if isinstance(detail, dict) else enumerate(detail):
            yield from _flattened(inner, f"{path}.{name}".lstrip("."))
