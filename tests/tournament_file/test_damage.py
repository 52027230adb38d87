import json
import os
from random import Random

import pytest
from django.db import transaction
from django.urls import reverse

from tests.day import CASES, refused
from tests.routes import PUBLIC_PAGES
from tests.tournament_file.laptops import add
from tournaments.errors import Refusal
from tournaments.models import Pairing
from tournaments.transfer.imports.tournament_files import read_tournament_file

STORED = CASES.parent / "formats" / "2" / "circuit" / "open.jarnac"
ODD_VALUES = [
    None,
    True,
    False,
    0,
    -1,
    1,
    2,
    3,
    99,
    32767,
    "",
    "x",
    "bye",
    "finals",
    "free",
    [],
    [1],
    {},
    {"a": 1},
]


def damaged(place, value):
    document = holder = json.loads(STORED.read_bytes())
    for step in place[:-1]:
        holder = holder[step]
    holder[place[-1]] = value(document) if callable(value) else value
    return json.dumps(document).encode()


def played(document):
    return next(row for row in document["results"] if row["kind"] == "played" and row["live"])


@pytest.mark.parametrize(
    ("place", "value", "cause"),
    [
        (("games", 0, "first"), 77, "(games › 1 › first). It names 77"),
        (("games", 0, "first"), lambda file: file["games"][1]["first"], "two seats in round 1"),
        (
            ("results", -1),
            lambda file: played(file) | {"id": 99, "live": False, "first_score": None},
            "two scores",
        ),
        (("results", -1, "first_score"), 1, "not what this sheet"),
        (("results", -1), lambda file: played(file) | {"id": 99}, "two results"),
        (("sheets", 0, "text"), "score: lots", "sheets › 1"),
        (("tournament", "rules"), "nonsense", "rules"),
        (("tournament", "bye_spread"), 1000, "bye_spread"),
        (("tournament", "tie_breaks"), [{}], "tie_breaks"),
        (("tournament", "name"), "a\x00b", "name"),
        (("tournament", "seed"), float("nan"), "seed"),
        (("tournament", "colour"), "red", "no such field"),
        (("rounds", 2, "qualifiers"), [1, 2, 3, 77], "qualifiers"),
        (("rounds", 0, "published"), False, "draft"),
        (("members",), [], "players"),
        (("logo", 0, "content"), "PHN2Zz4=", "PNG or JPEG"),
        (("prizes",), [{}] * 201, "at most 200"),
        (("log", 0, "code"), "entry.removed", "(log › 1 › values › players)"),
        (("log", 0, "code"), "entry.substituted", "(log › 1 › values › leaver)"),
        (("log", 0, "values"), json.loads("[" * 20 + "]" * 20), "too deeply"),
    ],
)
def test_damage_is_refused_with_its_cause_and_with_no_database(place, value, cause):
    with refused("bad-file", cause):
        read_tournament_file(damaged(place, value))


def test_other_files_are_told_apart():
    for data, cause in (
        (b"", "not a tournament’s"),
        (b"name,club\nOdile,Cognac\n", "spreadsheet"),
        (b"PK\x03\x04\xff\xfe", "spreadsheet"),
        (b"SQLite format 3\x00", "backup"),
        (STORED.read_bytes()[:2000], "cut short"),
        (b"[" * 200_000, "too deeply"),
        (b" " * (20 * 2**20 + 1), "20 MB"),
    ):
        with refused("bad-file", cause):
            read_tournament_file(data)
    with refused("newer-data"):
        read_tournament_file(damaged(["version"], 3))


def places(value, place=()):
    inner = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return [found for step, item in inner for found in ((*place, step), *places(item, (*place, step)))]


@pytest.mark.django_db
def test_any_one_odd_value_is_refused_or_leaves_pages_that_open(organiser):
    random, document = Random(1), json.loads(STORED.read_bytes())
    tables = [name for name, rows in document.items() if places(rows)]
    for _ in range(int(os.environ.get("JARNAC_DAMAGED_FILES", 20))):
        table = random.choice(tables)
        place, value = random.choice(places(document[table], (table,))), random.choice(ODD_VALUES)
        with transaction.atomic():
            try:
                slug = add(damaged(place, value)).tournament.slug
            except Refusal:
                continue
            pages = [f"/t/{slug}/{page}" for page in PUBLIC_PAGES]
            pages += [
                reverse(f"desk:{name}", args=[slug])
                for name in ("players", "prizes", "referee", "hall", "log")
            ]
            pages += [reverse("desk:round", args=[slug, number]) for number in (1, 4)]
            games = Pairing.objects.filter(results__sheet__isnull=False).order_by("pk").distinct()[:2]
            pages += [reverse(name, args=[slug, game.pk]) for game in games for name in ("game", "desk:game")]
            for page in pages:
                assert organiser.get(page).status_code == 200, (place, value, page)
            transaction.set_rollback(True)


def test_a_file_of_countless_empty_lists_is_refused_before_it_is_parsed():
    with refused("bad-file", "far more parts"):
        add(b'{"format":"jarnac-tournament","version":1,"log":[' + b"[]," * 10**6 + b"[]]}")
