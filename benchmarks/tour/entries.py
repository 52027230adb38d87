"""The entry desk of a tournament that has not begun, and the festival's people."""

from decimal import Decimal
from itertools import islice
from typing import Any

from benchmarks import site_rows
from benchmarks.tour.steps import Scene, Steps
from benchmarks.tour.walking import look_at_the_last_round, main_pages, pages
from tournaments.identity.entries import NewEntrant
from tournaments.models import Leftover, Member, Person
from tournaments.selectors.entrants.entries import as_new_entrants
from tournaments.services.entrants import applications, attendance
from tournaments.services.people import privacy
from tournaments.services.rounds import lifecycle
from tournaments.services.setup import categories, copies, entry_settings, prizes, tournaments

# No site has this many people, so those who follow are strangers.
KNOWN_PEOPLE = 1800


def copy_of_the_tournament(s: Scene, **settings: Any) -> None:
    """Copy the tournament as "next", with the same players and no round, and point the scene at it."""
    original = s.tournament
    entrants = [NewEntrant(one.players) for one in as_new_entrants(original)]
    details = {"slug": "next", "date": s.builder.today, "first_table": 5001} | settings
    copies.copy_tournament(s.builder.actor, original, original.festival, "Next", entrants, **details)
    s.known["tournament"] = "next"


def entries(s: Scene) -> Steps:
    copy_of_the_tournament(s)
    look_at_the_last_round(s)
    s.do(entry_settings.change_entry_settings, fee=Decimal(12), sign_up="players")
    kept, merged = (s.do(categories.save_category, None, name=name).pk for name in ("Vermeil", "Diamant"))
    size = len(s.state.entrants)
    strangers = islice(site_rows.people(), KNOWN_PEOPLE, KNOWN_PEOPLE + size // 6)
    secrets = [applications.sign_up(s.tournament, NewEntrant((one,)), "secret") for one in strangers]
    applicants = list(s.tournament.applications.values_list("pk", flat=True))
    s.known |= {"category_id": merged, "application_id": applicants[0], "secret": secrets[0]}
    yield from main_pages(s)
    yield from pages(s, "sign_up|signed_up|entr|applications|categories|private_list|desk:rounds ")
    yield s("GET desk:rounds").named("with no round")
    newcomer = {"given_name": "Zélie", "surname": "Quintard", "email": "zelie@example.org"}
    yield s("POST sign_up", **newcomer).on(s("GET sign_up"))
    yield s("POST signed_up")
    yield s("POST desk:accept_applicants", ticked=applicants)
    yield s("POST desk:decline_applicant")
    yield s("POST api:application")
    yield s("DELETE api:application")
    yield s("POST desk:save_entry_settings", fee="15").on(s("GET desk:entries"))
    yield s("PATCH api:entry_settings", fee="15")
    yield s("POST desk:add_category", name="Junior", born_from=1990)
    yield s("POST desk:save_category", name="Doyen", born_until=1970)
    yield s("POST desk:merge_category", into=kept)
    yield s("POST api:categories", name="Junior", born_from=1990)
    yield s("PATCH api:category", born_until=1970)
    yield s("DELETE api:category", into=kept)
    yield from _one_entrant(s)
    yield from _many_entrants(s, size)
    yield s("POST desk:pair", number=1)
    yield s("POST desk:make_round_robin")
    yield s("POST desk:take_ratings", tournament=s.tournament.pk).after(
        s("POST desk:add_event", tournament=s.tournament.pk)
    )
    s.known["tournament"] = "open"
    s.known["tournament"] = s.do(copies.rehearse).slug
    s.do(lifecycle.publish, s.do(lifecycle.pair_round).number)
    yield s("POST desk:draw_results", number=1).of_a_round()


def people(s: Scene) -> Steps:
    look_at_the_last_round(s)
    actor, state = s.builder.actor, s.state
    person, second = (state.entrants[number].players[0] for number in (1, 2))
    double = Member.objects.filter(entrant__tournament__slug="vermeil").earliest("pk")
    yield s("POST desk:edit_person", phone="06 11 22 33 44").on(s("GET desk:person"))
    yield s("POST desk:edit_entrant", surname="Quintard").on(s("GET desk:entrant"))
    yield (merge := s("POST desk:merge_people", other=double.person_id))
    yield s("POST desk:part_person", member_id=double.pk).after(merge)
    yield s("POST api:merge_people", double=double.person_id)
    yield s("POST desk:keep_people_apart", other=second.id)
    yield (unlist := s("POST desk:set_unlisted", unlisted="on"))
    yield s("PUT api:unlisted")
    yield s("DELETE api:unlisted").after(unlist)
    yield s("POST desk:anonymise")
    yield s("POST desk:anonymise_person")
    yield s("POST api:anonymise")
    with s.aside():
        member = Member.objects.get(person=person.id)
        member.differences = {"email": ["earlier@example.org", member.person.email]}
        member.save()
        yield s("POST desk:undo_entry", member_id=member.pk)
        Person.objects.filter(pk=person.id).update(replacements=[member.differences])
        yield s("POST desk:undo_replacement", place=0)
    s.do(prizes.add_prize, kind="jarnacs", reward=f"Cognac {member.person.surname}")
    privacy.anonymise(actor, s.festival, person.id)
    s.known["leftover_id"] = Leftover.objects.earliest("pk").pk
    yield s("GET desk:leftovers")
    yield s("POST desk:erase_leftover")
    yield s("POST desk:keep_leftover")


def _one_entrant(s: Scene) -> Steps:
    yield s("POST desk:enter_player", name="Zélie Quintard", is_here="on")
    yield s("POST desk:enter_team", name="Zélie Quintard", name1="Ulysse Wagram")
    yield s("POST api:entrants", players=[{"name": "Zélie Quintard"}])
    yield s("POST desk:edit_entrant", note="Vient en train").on(s("GET desk:entrant"))
    yield s("POST desk:merge", other=2)
    yield s("POST desk:remove_entrant")
    with s.aside():
        tournaments.create_tournament(s.builder.actor, slug="other", name="Other", festival=s.festival)
        yield s("POST desk:move_entrant", to="other")
        yield s("POST api:move_entrant", to="other")
        yield s.run("move", "next", "1", "--to", "other")
    yield (check_in := s("POST desk:check_in"))
    yield s("POST desk:check_out").after(check_in)
    yield s("POST desk:check_in_by_name", q=str(s.state.entrants[1]))
    yield s("PATCH api:entrant", checked_in=True)
    yield (paid := s("POST desk:mark_paid"))
    yield s("POST desk:mark_unpaid").after(paid)
    yield (deposit := s("POST desk:add_payment", amount="5", means="cheque"))
    yield s("POST desk:cancel_payment", position=1).after(deposit)
    yield s("POST desk:set_means", position=1, means="cash").after(deposit)
    yield s("POST api:payments", amount="5", means="cheque")
    yield s("PATCH api:payment", position=1, means="cash").after(deposit)
    yield s("DELETE api:payment", position=1).after(deposit)
    player = s.state.entrants[1].players[0]
    yield s("POST desk:find_at_the_door", q=f"{player.name} {player.club}")
    yield s("POST desk:welcome", person_id=player.id, means="cash")
    yield s("POST api:arrival", person_id=player.id, means="cash", checked_in=True)


def _many_entrants(s: Scene, size: int) -> Steps:
    """Yield the actions on many entrants at once, each on a sixth of the field."""
    entrants = list(s.tournament.entrants.all())
    ticked = [one.pk for one in entrants[: size // 6]]
    yield s("POST desk:check_in_all")
    for action in ("check_in_ticked", "mark_ticked_paid", "withdraw_ticked", "remove_ticked"):
        yield s(f"POST desk:{action}", ticked=ticked)
    yield s("POST desk:categorise_ticked", ticked=ticked, category="Vermeil")
    with s.aside():
        s.do(attendance.check_in, [one.number for one in entrants[size // 6 :]])
        yield s("POST desk:withdraw_absent")
