"""A phone remembers a person, and never comes to show someone else."""

import pytest
from django.utils.http import urlsafe_base64_encode

from jarnac_site.storage.backup import write_backup
from jarnac_site.storage.restore import restore
from tests.built_once import built_once
from tests.day import Day
from tests.pages.phone import Phone
from tests.seasons.club import Club, person
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import Festival, Member
from tournaments.services.entrants import editing, entering, moving
from tournaments.services.people import directory, parting, privacy
from tournaments.services.setup import copies, tournaments
from tournaments.services.writing import COMMAND

pytestmark = pytest.mark.django_db
ODILE, MARCEL, PAUL = "Odile Marchais", "Marcel Marchais", "Paul Roux"
NOBODY, NAMES = "Tournaments", "Find your name"


def event(slug, *names, **settings):
    day = Day(slug=slug, **settings)
    for name in names:
        day.enter(name)
    return day


@pytest.fixture
@built_once
def events():
    """Odile is number 1 of the Open and number 2 of the Blitz, where her husband does not play."""
    first = event("open", ODILE, MARCEL, PAUL, "Zoé Vidal")
    return first, event("blitz", PAUL, ODILE, festival=first.fresh.festival)


@pytest.fixture
def phone(events):
    return Phone().choose("open", 1)


def at_the_desk(events, service, *args, **options):
    return service(COMMAND, events[0].fresh.festival, *args, **options)


def test_a_name_chosen_once_opens_every_event_and_the_front_pages(phone):
    assert phone.get("/t/blitz/").url == "/t/blitz/me/2/"
    assert [phone.opens_on(path) for path in ("/", "/f/open/", "/me/")] == [ODILE] * 3
    assert [phone.opens_on(path) for path in ("/t/open/?q=", "/f/open/?q=")] == [NAMES, "Open"]
    assert Phone().opens_on() == NOBODY


def test_a_couple_switch_in_one_tap_and_one_can_be_forgotten(phone):
    assert phone.choose("open", 2).heading == MARCEL
    assert phone.poll.startswith("/t/open/me/2/?poll=1")
    assert phone.tap(ODILE).heading == ODILE
    assert phone.open("/").tap(MARCEL).heading == MARCEL
    assert phone.opens_on("/t/blitz/") == ODILE
    assert phone.tap(MARCEL).heading == MARCEL
    assert phone.open("/").tap(f"Forget {MARCEL}").heading == ODILE
    assert MARCEL not in phone.words
    assert phone.tap(f"Forget {ODILE}").heading == NOBODY


def test_one_player_of_a_team_is_remembered(events):
    pairs = event("pairs", festival=events[0].fresh.festival)
    pairs.do(entering.enter_entrant, NewEntrant((NewPlayer(PAUL), NewPlayer(ODILE)), "Les Carrelets"))
    phone = Phone().choose("pairs", 1)
    assert phone.heading == "Who are you?"
    assert phone.tap(ODILE).heading == "Les Carrelets"
    assert phone.get("/t/open/").url == "/t/open/me/1/"
    assert Phone().choose("open", 3).get("/t/pairs/").url == "/t/pairs/me/1/"


def test_a_merge_is_followed_and_so_is_the_parting_that_undoes_it(events):
    event("rapide", "Odile Garnier", festival=events[0].fresh.festival)
    phone = Phone().choose("rapide", 1)
    at_the_desk(events, directory.merge_people, person(ODILE), person("Odile Garnier"))
    assert phone.opens_on() == ODILE
    assert phone.get("/t/blitz/").url == "/t/blitz/me/2/"
    entry = Member.objects.get(entrant__tournament__slug="rapide")
    at_the_desk(events, parting.part_person, person(ODILE), entry.pk)
    assert phone.opens_on("/t/blitz/") == NAMES
    assert phone.opens_on() == "Odile Garnier"
    assert ODILE not in phone.words


def test_a_namesake_who_is_parted_leaves_the_phone(events, phone):
    phone.open("/t/blitz/")
    entry = Member.objects.get(entrant__tournament__slug="blitz", person=person(ODILE))
    at_the_desk(events, parting.part_person, person(ODILE), entry.pk)
    assert phone.opens_on("/t/blitz/") == NAMES
    assert "Blitz" not in phone.day()


def test_someone_anonymised_is_forgotten_and_their_name_leaves_the_cookie(events, phone):
    at_the_desk(events, privacy.anonymise, person(ODILE))
    assert phone.opens_on() == NOBODY
    assert not phone.cookies["players"].value
    assert not phone.choose("open", 1).cookies["players"].value


def test_a_substitutes_table_is_not_shown_as_ones_own(events):
    day = events[0].play()
    phone = Phone().choose("open", 2)
    table_left_open, poll = phone.poll, phone.open("/").poll
    assert MARCEL in phone.day(table_left_open)
    day.do(editing.substitute, 2, person(MARCEL), NewPlayer("Yann Le Goff"), 2)
    day.open_round()
    for words in (phone.day(), phone.day(poll)):
        assert "A substitute has taken your place." in words
        assert "Round 2" not in words
    assert "Yann" not in phone.day(table_left_open)
    assert phone.tap("Open my day again").heading == MARCEL
    assert phone.opens_on("/t/open/") == NAMES
    assert "Round 1" not in Phone().choose("open", 2).tap("Yann").day()


@pytest.mark.parametrize(
    ("typed", "opens_on"), [("Marcel Marchait", "Marcel Marchait"), ("Yann Le Goff", NOBODY)]
)
def test_a_mended_spelling_is_followed_and_another_name_is_not(events, typed, opens_on):
    phone = Phone().choose("open", 2)
    poll = phone.open("/").poll
    events[0].do(editing.edit_entrant, 2, NewEntrant((NewPlayer(typed),)))
    assert phone.opens_on() == opens_on
    assert phone.day(poll) == "The desk has changed one of your entries. Open my day again"


@pytest.mark.parametrize("rounds_played", [0, 1])
def test_a_move_between_divisions_is_followed(events, rounds_played):
    first, second = events[0].play(rounds_played), events[1]
    phone = Phone().choose("open", 2)
    moved = first.do(moving.move_entrant, 2, second.fresh)
    first.do(
        entering.enter_entrant, NewEntrant((NewPlayer("Yann Le Goff"),), number=9 if rounds_played else 2)
    )
    assert phone.get("/t/blitz/").url == f"/t/blitz/me/{moved.number}/"
    assert f"{MARCEL} Blitz" in phone.day("/")
    assert "Yann" not in phone.heading + phone.opens_on("/t/open/")


def test_a_rehearsal_and_the_real_event_do_not_meet(events, phone):
    rehearsal = copies.rehearse(COMMAND, events[0].fresh)
    assert phone.opens_on(f"/t/{rehearsal.slug}/") == NAMES
    assert phone.choose(rehearsal.slug, 3).tap("My day").heading == PAUL
    assert ODILE not in phone.words
    assert phone.opens_on() == ODILE
    assert "Rehearsal" not in phone.words
    assert phone.get("/t/open/").url == "/t/open/me/1/"


@pytest.mark.django_db(transaction=True)
def test_after_a_restore_only_those_of_the_backup_are_remembered(tmp_path):
    day = event("open", ODILE)
    write_backup(tmp_path / "copy")
    early, late = Phone().choose("open", 1), Phone().choose("open", day.enter(PAUL, club="Royan"))
    restore(tmp_path / "copy", overwrite=True)
    assert day.enter(PAUL, club="Cognac") == 2
    assert [early.opens_on(), late.opens_on(), late.opens_on("/t/open/")] == [ODILE, NOBODY, NAMES]


def test_two_sites_at_one_address_neither_read_nor_erase_each_others_choices(phone):
    uids = dict(Member.objects.values_list("pk", "uid"))

    def become(prefix):
        for pk, uid in uids.items():
            Member.objects.filter(pk=pk).update(uid=uid[::-1] if prefix else uid)

    become("the other site, with the same ids, slugs and names")
    assert [phone.opens_on(), phone.opens_on("/t/open/")] == [NOBODY, NAMES]
    assert phone.choose("open", 3).opens_on() == PAUL
    become("")
    assert phone.opens_on() == ODILE


def test_the_cookie_of_version_2_is_asked_about_once(events):
    phone, entrant = Phone(), events[0].state.entrants[1]
    phone.cookies["me"] = f"1.{entrant.id + 1}"
    assert phone.opens_on("/t/open/") == NAMES
    for value in ("1", f"1.{entrant.id}"):
        phone.cookies["me"] = value
        assert [phone.opens_on(), phone.opens_on("/t/open/")] == [NOBODY, "Is this you?"]
    assert phone.tap(ODILE).opens_on("/t/blitz/") == ODILE
    assert not phone.cookies["me"].value


@pytest.mark.parametrize(
    "content",
    [
        *("", "7", "[[],[1]]", "[" * 2000, '{"a":1,"b":2}', '[[["", "a", "b"]],[]]'),
        '[[["0123456789abcdef",1,2]],[]]',
        '[[["0123456789abcdef","\\ud800","b"]],[]]',
        '[[["0123456789abcdef","a","b"]],["\\u0000"]]',
    ],
    ids=lambda content: content[:40],
)
def test_a_damaged_cookie_counts_as_none(events, content):
    phone = Phone()
    for value in (urlsafe_base64_encode(content.encode()), "%é"):
        phone.cookies["players"] = phone.cookies["me"] = value.encode().decode("latin-1")
        assert [phone.opens_on(), phone.opens_on("/t/open/")] == [NOBODY, NAMES]


def test_switching_leads_nowhere_but_to_this_site(phone):
    for page in ("//example.org/", "https://example.org/", "/\\example.org", "/\n", "home"):
        assert phone.get("/me/switch/", {"next": page, "at": "\0"}).url == "/me/"


def test_someone_kept_off_the_seasons_shows_only_the_entries_that_were_tapped():
    club = Club()
    club.event((ODILE, PAUL, 300, 200))
    club.event((ODILE, MARCEL, 300, 200))
    phone = Phone().choose("e1", 1)
    assert "My season" in phone.day()
    directory.set_unlisted(COMMAND, club.festival, person(ODILE), True)
    assert phone.opens_on("/me/") == ODILE
    # "e2" alone may be part of a random key.
    signs = ("/e2/", "=e2.", "E2", MARCEL, "/s/", "season")
    assert [word for word in signs if word in phone.reply.text] == []
    assert phone.opens_on("/t/e2/") == NAMES
    other = Phone().choose("e2", 1)
    assert other.cookies["rows"].value != phone.cookies["rows"].value
    assert phone.choose("e2", 1).opens_on("/me/") == ODILE
    assert MARCEL in phone.words
    assert "The people on this phone" not in phone.reply.text


def test_an_unlisted_festival_is_told_only_to_a_phone_that_has_had_its_address(events, phone):
    home = events[0].fresh.festival
    hidden = tournaments.create_festival(COMMAND, "Surprise", organisation=home.organisation, listed=False)
    hidden.people.add(person(ODILE))
    event("birthday", festival=hidden).enter(ODILE, person_id=person(ODILE))
    for path in ("/", "/me/", "/f/open/"):
        assert "birthday" not in phone.open(path).reply.text.lower()
    assert phone.get("/t/birthday/").url == "/t/birthday/me/1/"
    assert "Birthday" in phone.day("/")
    Festival.objects.filter(pk=home.pk).update(listed=False)
    assert "Blitz" in phone.day()
    assert "Blitz" not in Phone().choose("birthday", 1).day()


def test_cached_pages_are_the_same_for_every_phone(events, phone):
    events[0].open_round()
    poll = phone.open("/").poll
    assert "no-store" in phone.reply["Cache-Control"]
    for path in (poll, "/t/open/me/1/", "/t/open/standings/", "/t/open/?q=", "/f/open/?q=", "/t/open/who/1/"):
        events[0].change(venue=path[-30:])
        own = phone.get(path)
        assert (own.status_code, own.cookies) == (200, {})
        events[0].change(venue="")
        assert own.content == Phone().get(path).content
    assert "Forget" in phone.day("/f/open/")
    assert "Forget" not in Phone().day("/f/open/")
