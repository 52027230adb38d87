from django.conf import settings
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments.models import Festival
from tournaments.runtime.shared_redis import ask_redis


@never_cache
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    """Report on the database and Redis. Only the first decides the status: the site works without Redis."""
    parts = {"database": "ok"}
    try:
        Festival.objects.exists()
    except Error:
        parts["database"] = "down"
    if settings.REDIS_URL:
        parts["redis"] = "ok" if ask_redis(lambda cache: cache.get("health", default=True)) else "down"
    return JsonResponse(parts, status=200 if parts["database"] == "ok" else 503)
