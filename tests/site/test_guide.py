"""The guide that the site serves, and the desk's links into it."""

import re

import pytest
from django.urls import resolve

from jarnac_site.guide import PARTS, guide_in, part_about
from tests.day import Day
from tests.routes import routes

LANGUAGES = ("fr", "en")


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("language", "button"),
    [("fr-BE", "Nouveau tournoi"), ("de", "Nouveau tournoi"), ("en-GB", "New tournament")],
)
def test_anyone_reads_the_guide_in_their_language(client, settings, language, button):
    settings.LANGUAGE_CODE = "fr"
    page = client.get("/help/", headers={"Accept-Language": language}).text
    assert f"<strong>{button}</strong>" in page
    assert "<td>" in page


def test_both_guides_have_the_same_parts_and_each_has_its_anchor():
    french, english = ([anchor for anchor, _ in guide_in(one).parts] for one in LANGUAGES)
    assert french == english
    assert {guide_in(one).html.count("<h3>") for one in LANGUAGES} == {len(set(french))}
    assert set(PARTS.values()) <= set(french)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_guide_leads_to_no_page_that_the_site_lacks(language):
    guide = guide_in(language)
    links = set(re.findall(r'href="(?!https://)(.*?)"', guide.html))
    assert links <= {f"#{anchor}" for anchor, _ in guide.parts}


def test_every_desk_route_has_a_part():
    paths = [re.sub(r"<.*?>", "1", path) for _, path in routes() if path.startswith("/desk/")]
    assert len(paths) > 100
    assert {module for path in paths if not part_about(module := resolve(path).func.__module__)} == set()


@pytest.mark.django_db
def test_a_desk_page_links_to_its_part(desk):
    Day(4).play()
    for route, part in (("players", "before"), ("prizes", "end"), ("photos", "photos")):
        assert f'href="/help/#{part}"' in desk.open(route).text
