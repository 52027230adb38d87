"""Choose a request's lane. The choice gives no access: in every lane, the view checks who is asking."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.urls import Resolver404, resolve

from jarnac_site.accounts import is_rescue_path
from jarnac_site.serving.lanes import LaneName
from tournaments.web.view_traits import Trait, traits_of


@lru_cache(maxsize=4096)
def traits_at(path: str) -> frozenset[Trait]:
    try:
        return traits_of(resolve(path).func)
    except Resolver404:
        return frozenset()


def claims_to_be_staff(environ: Mapping[str, Any]) -> bool:
    """Whether a request for the desk or the API comes with a session or a token, which may yet be wrong."""
    path, cookies = environ["PATH_INFO"], environ.get("HTTP_COOKIE", "")
    if path.startswith(("/desk/", "/api/", settings.STATIC_URL)):
        return f"{settings.SESSION_COOKIE_NAME}=" in cookies or "HTTP_AUTHORIZATION" in environ
    return is_rescue_path(path)


def lane_for(environ: Mapping[str, Any]) -> LaneName:
    traits, is_staff = traits_at(environ["PATH_INFO"]), claims_to_be_staff(environ)
    if environ["REQUEST_METHOD"] in ("GET", "HEAD"):
        writes = Trait.WRITES_ON_GET in traits
    else:
        writes = not (Trait.CHECKS_TYPING in traits and "HTTP_HX_REQUEST" in environ)
    if Trait.TAKES_LONG in traits:
        return LaneName.CHORES if is_staff else LaneName.UPLOADS if writes else LaneName.LONG_PAGES
    if is_staff:
        return LaneName.STAFF_WRITES if writes else LaneName.STAFF_PAGES
    return LaneName.TABLES if writes else LaneName.PHONES
