"""Signing up without a browser, for the tournament "open"."""

from django.test import Client

from tests.built_once import built_once
from tests.day import Day
from tournaments.services.setup import entry_settings

FORM = "/t/open/sign-up/"


@built_once
def opened(size=0, **settings):
    day = Day(size)
    day.do(entry_settings.change_entry_settings, **{"sign_up": "players", **settings})
    return day


def visitor():
    return Client(HTTP_ACCEPT_LANGUAGE="en", enforce_csrf_checks=True)


def signing_up(name, secret=None, **fields):
    secret = secret or visitor().get(FORM).context["form"]["secret"].value()
    given, surname = name.split()
    return visitor().post(
        FORM, {"given_name": given, "surname": surname, "secret": secret, **fields}, follow=True
    )


def link_of(page):
    return page.request["PATH_INFO"]
