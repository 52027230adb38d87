"""Building the standings with nothing cached, and serving an unchanged page against a bare view.

python -m benchmarks.pages
"""

import io
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from wsgiref.util import setup_testing_defaults

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.management import call_command
from django.http import HttpRequest, HttpResponse
from django.test import override_settings
from django.urls import path

from benchmarks.field import set_up_django, write_results

REQUESTS = 2000


def bare_view(request: HttpRequest) -> HttpResponse:
    from tournaments.models import Festival

    return HttpResponse(Festival.objects.get(slug="open88").name)


urlpatterns = [path("bare/", bare_view)]


def seconds_for(site: WSGIHandler, address: str, times: int = 1) -> float:
    environ: dict[str, object] = {"PATH_INFO": address, "HTTP_ACCEPT_ENCODING": "gzip"}
    setup_testing_defaults(environ)
    started = time.perf_counter()
    for _ in range(times):
        response = site(dict(environ), lambda *_: io.BytesIO().write)
        response.close()
        assert response.status_code == 200
    return time.perf_counter() - started


def cold_standings(site: WSGIHandler, folder: Path, entrants: int) -> float:
    from tournaments.models import Tournament
    from tournaments.models.festival import new_revision

    slug, quiet = f"open{entrants}", io.StringIO()
    call_command("create", slug, stderr=quiet)
    call_command(
        "import_results", slug, write_results(folder / slug, entrants, 6), add_players=True, stderr=quiet
    )
    times = []
    for _ in range(21):
        Tournament.objects.update(revision=new_revision())
        times.append(seconds_for(site, f"/t/{slug}/standings/"))
    return 1000 * median(times)


def main() -> None:
    with TemporaryDirectory() as folder:
        set_up_django(folder)
        site = WSGIHandler()
        small, large = (cold_standings(site, Path(folder), entrants) for entrants in (88, 880))
        print(f"Cold standings: {small:.0f} ms for 88, {large:.0f} ms for 880, {large / small:.1f} times")
        ours = REQUESTS / seconds_for(site, "/t/open88/standings/", REQUESTS)
        for title, middleware in (("the site's middleware", settings.MIDDLEWARE), ("no middleware", [])):
            with override_settings(ROOT_URLCONF=__name__, MIDDLEWARE=middleware):
                bare = REQUESTS / seconds_for(WSGIHandler(), "/bare/", REQUESTS)
            print(f"Unchanged page {ours:.0f}/s, bare view with {title} {bare:.0f}/s: {ours / bare:.2f}")


if __name__ == "__main__":
    main()
