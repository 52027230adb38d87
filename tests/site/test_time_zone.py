"""The zone in which times are shown is named or found, and never guessed."""

from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import pytest
from django.core.exceptions import ImproperlyConfigured

from jarnac_site import environment


def zone(monkeypatch, named, of_the_computer, unnamed="local"):
    def look_up():
        if isinstance(of_the_computer, Exception):
            raise of_the_computer
        return of_the_computer

    monkeypatch.setenv("JARNAC_TIME_ZONE", named)
    monkeypatch.setattr(environment.tzlocal, "get_localzone_name", look_up)
    monkeypatch.setattr(environment.tzlocal, "get_localzone", lambda: unnamed)
    return environment.time_zone()


def test_a_named_zone_comes_before_the_computers(monkeypatch):
    assert zone(monkeypatch, "", "America/Montreal") == "America/Montreal"
    assert zone(monkeypatch, "Europe/Paris", ZoneInfoNotFoundError()) == "Europe/Paris"


def test_a_computer_with_no_zone_at_all_starts_on_the_utc_that_it_keeps(monkeypatch):
    assert zone(monkeypatch, "", None, unnamed=ZoneInfo("UTC")) == "UTC"


@pytest.mark.parametrize(
    ("named", "of_the_computer"),
    [("", None), ("", "Nowhere"), ("", ZoneInfoNotFoundError()), ("Paris", "UTC"), ("Europe", "UTC")],
)
def test_an_unknown_zone_is_refused_with_the_variable_to_set(monkeypatch, named, of_the_computer):
    with pytest.raises(ImproperlyConfigured, match="JARNAC_TIME_ZONE"):
        zone(monkeypatch, named, of_the_computer)
