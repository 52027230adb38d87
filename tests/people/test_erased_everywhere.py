"""A name is planted in every field that can hold text, and is in no page, export or call once anonymised."""

import io
import re
import zipfile

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.db import models

from seasons.exports import SEASON_TABLES
from seasons.models import Season
from seasons.services import events, starting_ratings
from tests.day import Day, plain_image
from tests.routes import filled, routes
from tests.tournament_file.laptops import full_day, person, saved
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import Application, Job, Leftover, Person, Photo, Tournament
from tournaments.photos.services import reading, receiving  # noqa: F401  The first declares its runner.
from tournaments.selectors.people.typed_texts import TEXT_FIELDS
from tournaments.services import jobs
from tournaments.services.entrants import applications
from tournaments.services.people import privacy
from tournaments.services.setup import copies, staff, word_lists
from tournaments.services.writing import Actor, changing
from tournaments.transfer.exports.tables import TABLES
from tournaments.views.desk.hall.printouts import PRINTOUTS

pytestmark = pytest.mark.django_db
NAME = "Odile Marchais"
TRACES = re.compile(r"odile|marchais|06 98 76|LIC7654|Hush-hush", re.IGNORECASE)
# The program writes these, from codes, numbers, digests or the words of a game. Nobody can type a name there.
NOT_TYPED = """
    scoresheet.text scoresheet.stored_report scoresheet.stored_tally
    ruling.side ruling.word ruling.previous_word ruling.errors
    ruling.declined wordlist.digest season.scale event.places event.games
    festival.revision logentry.via logentry.code sentform.digest job.kind invitation.digest signinlink.digest
    apitoken.digest tournament.uid tournament.revision tournament.projectors tournament.spread_caps
    tournament.tie_breaks tournament.rules tournament.bag tournament.accepted_words tournament.refused_words
    tournament.missing_word_list logo.content_type member.uid application.digest round.basis round.qualifiers
    round.replacements pairing.typed_code pairing.link_code result.kind livegame.steps livegame.last_write
    photo.problem photo.stored_reading photo.code photo.digest leftover.places leftover.marks
    pairing.doubt_elsewhere member.filed application.former_players person.folded_name person.lookup_keys
    entrant.payments
    event.revision ratingcheckpoint.digest ratingcheckpoint.first_ratings ratingcheckpoint.pool
"""
# Her own row has her name in these already. In another's row, they are that other person's.
HER_OWN = "person.name person.given_name person.surname person.email person.phone person.licence"
# How the name gets into each field of JSON.
PLANTERS = {
    "logentry.values": lambda values: {
        key: NAME if key in ("text", "category", "into", "left", "name") else value
        for key, value in values.items()
    },
    "member.differences": lambda _differences: {"club": ["", NAME]},
    "person.replacements": lambda _replacements: [{"club": ["", NAME]}],
    "job.outcome": lambda outcome: outcome | {"error": NAME},
    "pairing.notes": lambda _notes: [["same-club", {"club": NAME}]],
    "application.details": lambda details: details and details | {"note": NAME, "team_name": NAME},
}


def text_fields():
    """Every field of the project's models that can hold text, other than a choice among codes."""
    for model in (
        one for app in ("games", "tournaments", "seasons") for one in apps.get_app_config(app).get_models()
    ):
        for field in model._meta.concrete_fields:
            if (
                isinstance(field, models.CharField | models.TextField | models.JSONField)
                and not field.choices
            ):
                yield f"{model._meta.model_name}.{field.name}", field


def plant(key, field):
    rows = field.model.objects.all()
    if key == "logentry.values":
        rows = rows.exclude(code__in=("staff.given-role", "staff.dismissed"))
    assert rows, f"The site has no row for {key}"
    for row in rows:
        old = getattr(row, field.name)
        if isinstance(field, models.JSONField):
            new = PLANTERS[key](old)
        elif isinstance(field, models.SlugField):
            new = f"{old[:30]}-odile-marchais"
        else:
            new = f"{old[:40]} {NAME}".strip()
        field.model.objects.filter(pk=row.pk).update(**{field.name: new})


def readable(reply):
    content = reply.getvalue()
    if not content.startswith(b"PK"):
        return content.decode(errors="replace").replace("<wbr>", "")
    with zipfile.ZipFile(io.BytesIO(content)) as workbook:
        return "".join(workbook.read(name).decode(errors="replace") for name in workbook.namelist())


def paths_of(tournament):
    game = next((one.id for one in Day.of(tournament).state.games if one.sheet_id), 0)
    values = dict.fromkeys(re.findall(r"<\w+:(\w+)>", str([*routes()])), 1)
    values |= {"game_id": game, "id": game, "kind": "csv", "key": "standings", "table": "players"}
    values |= {"photo_id": Photo.objects.first().pk, "person_id": person(Day.of(tournament), 1)}
    slugs = {tournament.slug, tournament.festival.slug, Season.objects.get().slug}
    for name, pattern in routes():
        variants = [{}]
        if name in ("one_table", "api:table"):
            variants = [{"key": key, "table": key} for key in TABLES]
        elif name == "desk:print":
            variants = [{"key": key} for key in PRINTOUTS]
        elif name.endswith("season_table"):
            variants = [{"key": key, "table": key} for key in SEASON_TABLES]
        if name not in ("signout", "download_backup", "api:schema", "backups"):
            yield from (filled(pattern, values | one | {"slug": slug}) for one in variants for slug in slugs)


def test_a_new_field_of_text_is_searched_or_said_to_hold_no_name():
    known = {*NOT_TYPED.split(), *HER_OWN.split(), *TEXT_FIELDS} - {
        "user.username",
        "logentry.user__username",
    }
    assert {key for key, _field in text_fields()} == known


@pytest.mark.long
def test_a_name_planted_in_every_field_is_erased_from_all_that_the_site_shows(organiser):
    actor = Actor(User.objects.get())
    day = full_day(actor)
    festival, odile = day.fresh.festival, person(day, 1)
    season = events.start_season(actor, day.fresh, "Circuit")
    starting_ratings.import_list(actor, season, [NewEntrant((NewPlayer(NAME, rating=1650),))])
    day.do(word_lists.upload_list, "list.txt", b"zorg", replaces=False)
    day.do(receiving.add_photos, plain_image(), name="pile.jpg")
    jobs.run_waiting()
    token = staff.create_token(actor, festival, "Script")
    with changing(actor, day.fresh) as change:
        applications.queue(change, day.fresh, [NewEntrant((NewPlayer(one),)) for one in (NAME, "Ève Sand")])
    copies.copy_festival(actor, festival, "With", with_players=True)
    copies.copy_festival(actor, festival, "Without", with_players=False)
    day.do(copies.rehearse)
    for key, field in text_fields():
        if key not in (*NOT_TYPED.split(), *HER_OWN.split()):
            plant(key, field)
    assert NAME in organiser.get(f"/desk/t/{day.fresh.slug}/log/").text

    privacy.anonymise(actor, festival, odile)
    stored = {
        key for key, field in text_fields() if TRACES.search(str([*field.model.objects.values(field.name)]))
    }
    assert stored == set()
    assert (Person.objects.filter(name="Paul Martin").exists(), Job.objects.exists()) == (True, True)
    assert Application.objects.filter(status="waiting").count() == 1
    assert [key for one in Leftover.objects.all() for key, _pks in one.places] == ["doubtful photo"]
    paths = {path for one in Tournament.objects.filter(entrants__number=1) for path in paths_of(one)}
    replies = {path: organiser.get(path, headers={"Authorization": f"Bearer {token}"}) for path in paths}
    assert sum(reply.status_code == 200 for reply in replies.values()) > 150
    assert [path for path, reply in replies.items() if TRACES.search(readable(reply))] == []
    assert not TRACES.search(saved(day, with_contacts=True).decode())
