"""A festival of two divisions and a pairs event, with nobody entered, and its list."""

import io

from django.core.management import call_command

from tests.built_once import built_once
from tests.day import Day
from tournaments.models import Tournament
from tournaments.selectors.entrants import entries
from tournaments.services.setup import entry_settings, tournaments
from tournaments.services.writing import COMMAND

EVENTS = {"open": "Open A", "open-b": "Open B", "paires": "Coupe des paires"}
FIELD = """Nom;Club;Cote;Division
Odile Marchais;Jarnac;1800;A
Luc Fabre;Cognac;1700;Open A
Anne Roux;Dax;1400;open-b
Paul Vidal;Pau;1300;b"""


@built_once
def empty_festival():
    festival = tournaments.create_festival(COMMAND, "Festival", slug="fest")
    for slug, name in EVENTS.items():
        tournaments.create_tournament(COMMAND, festival=festival, slug=slug, name=name, planned_rounds=3)


def event(slug):
    return Day.of(Tournament.objects.get(slug=slug))


def settle(slug, **settings):
    event(slug).do(entry_settings.change_entry_settings, **settings)


def field(slug):
    return [one.name for one in entries.as_new_entrants(event(slug).fresh) if not one.withdrawn]


def accounts(slug):
    return {
        str(one.entrant): (one.paid, one.owed) for one in entries.entry_accounts(event(slug).state).values()
    }


def said_by(*arguments):
    said = io.StringIO()
    call_command(*map(str, arguments), stdout=io.StringIO(), stderr=said)
    return said.getvalue()


def loader(folder):
    empty_festival()

    def load(text, *options, into=("--festival", "fest")):
        (folder / "list.csv").write_text(text, encoding="utf-8")
        return said_by("import_players", *into, folder / "list.csv", *options)

    return load
