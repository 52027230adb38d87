"""Each way by which people come in. A way returns whether anything was asked, refused or remarked."""

import io
from dataclasses import replace
from itertools import count

from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.urls import reverse

from seasons.models import StartingRating
from seasons.services import events
from tests.day import Day
from tests.pages.desk import asked
from tests.tournament_file.laptops import another_laptop, saved
from tournaments.identity.entries import NewEntrant
from tournaments.models import Member, Person
from tournaments.services.entrants import applications
from tournaments.services.setup import entry_settings, staff
from tournaments.services.writing import COMMAND, Actor

COLUMNS = "Prénom;Nom;Club;Cote;Licence;Né en;Email;Téléphone"


def as_csv(rows):
    cells = (
        (*one.parts, one.club, one.rating, one.licence, one.birth_year, one.email, one.phone) for one in rows
    )
    return "\n".join([COLUMNS, *(";".join(map(str, row)) for row in cells)])


class Site:
    """One festival, where each way has an event of its own. `truth` holds who each member really is."""

    def __init__(self, desk, folder):
        self.desk, self.folder, self.truth, self._numbers = desk, folder, {}, count(1)
        self.festival = Day(slug="first").fresh.festival
        self.season = events.start_season(COMMAND, self.festival.tournaments.get(), "Year")
        self.token = staff.create_token(Actor(User.objects.get()), self.festival, "test")

    def event(self, **settings):
        return Day(slug=f"event-{next(self._numbers)}", festival=self.festival, **settings)

    def who_is_who(self):
        """By person, the ratings of those who were taken for them."""
        members = Member.objects.values_list("pk", "person", "rating")
        found = {}
        for person, rating in [
            *((person, self.truth.get(pk, rating)) for pk, person, rating in members),
            *StartingRating.objects.values_list("person", "rating"),
        ]:
            found.setdefault(person, set()).add(rating)
        return found

    def by_the_desk(self, rows):
        def enter(day, one):
            return self._post(day, "enter_player", name=one.name, club=one.club, contact=one.email)

        return self._one_by_one(self.event(), rows, enter)

    def by_free_play(self, rows):
        return self._one_by_one(
            self.event(format="free-play"),
            rows,
            lambda day, one: self._post(day, "add_game", **{"game-first": one.name}),
        )

    def by_sign_up(self, rows):
        day = self.event()
        day.do(entry_settings.change_entry_settings, sign_up="players")

        def accept(day, one):
            applications.sign_up(
                day.fresh, NewEntrant((replace(one, rating=None),)), str(next(self._numbers))
            )
            return self._post(day, "accept_applicants", ticked=day.tournament.applications.last().pk)

        return self._one_by_one(day, rows, accept)

    def by_the_api(self, rows):
        day = self.event()

        def send():
            told = set()
            for one in rows:
                fields = ("name", "club", "rating", "licence", "birth_year", "email", "phone")
                reply = self.desk.client.post(
                    f"/api/v1/tournaments/{day.tournament.slug}/entrants/",
                    {"players": [{name: getattr(one, name) for name in fields}]},
                    content_type="application/json",
                    headers={"Authorization": f"Bearer {self.token}"},
                )
                told |= {one.rating} if reply.status_code != 201 or "remarks" in reply.json() else set()
            return told

        return send

    def by_a_list(self, rows):
        return self._command(rows, as_csv(rows), "import_players", self.event().tournament.slug)

    def by_ratings(self, rows):
        return self._command(rows, as_csv(rows), "import_ratings", self.season.slug)

    def by_results(self, rows):
        day = self.event()
        games = zip(rows[::2], rows[1::2], strict=False)
        lines = [f"1;{a.name};{b.name};{a.rating - 800};{b.rating - 800};{a.club};{b.club}" for a, b in games]
        text = "\n".join(["round;first;second;first_score;second_score;first_club;second_club", *lines])
        run = self._command(rows, text, "import_results", day.tournament.slug, "--add-players")

        def send():
            told = run()
            for game in day.state.games:
                for entrant, score in zip(game.entrants, game.score, strict=True):
                    self.truth[Member.objects.get(entrant=entrant.id).pk] = score + 800
            return told

        return send

    def by_a_tournaments_file(self, rows):
        with another_laptop():
            day = Day(slug=f"away-{next(self._numbers)}")
            for one in rows:
                day.do(applications.enter_or_queue, NewEntrant((one,)))
            data = saved(day, with_contacts=True).decode()
        run = self._command(rows, data, "import_tournament")

        def send():
            told = run()
            # The file has a festival of its own, whose people our token would not be let see.
            self.festival.people.add(*Person.objects.filter(merged_into=None))
            return told

        return send

    def _command(self, rows, text, *arguments):
        path = self.folder / f"{next(self._numbers)}.txt"
        path.write_text(text, encoding="utf-8")

        def send():
            said = io.StringIO()
            try:
                call_command(*arguments[:2], path, *arguments[2:], stdout=said, stderr=said)
            except CommandError as refusal:
                said.write(str(refusal).replace("May be", "may be"))
            doubts = [line for line in said.getvalue().splitlines() if "may " in line or "same name" in line]
            return {one.rating for one in rows if any(one.name in line for line in doubts)}

        return send

    def _post(self, day, route, **fields):
        return self.desk.client.post(
            reverse(f"desk:{route}", args=[day.tournament.slug]), fields, follow=True
        )

    def _one_by_one(self, day, rows, enter):
        def send():
            told = set()
            for one in rows:
                before = set(Member.objects.values_list("pk", flat=True))
                page = enter(day, one)
                told |= {one.rating} if asked(page) or "may " in str([*page.context["messages"]]) else set()
                while asked(page):
                    page = self._answer(page, one, day)
                self.truth |= dict.fromkeys(
                    Member.objects.exclude(pk__in=before).values_list("pk", flat=True), one.rating
                )
            return told

        return send

    def _answer(self, page, one, day):
        """Answer as an organiser who knows everyone, and changes nothing of what is known."""
        theirs = {pk for pk, ratings in self.who_is_who().items() if one.rating in ratings}
        if Member.objects.filter(entrant__tournament=day.tournament, person__in=theirs).exists():
            return self.desk.click(page, "No, change nothing")
        for question in page.context["consequences"]:
            offered = {field.rpartition("_")[2]: field for field, _words in question.alternatives}
            if question.facts[0] == "doubt":
                right = next(
                    (key for pk in theirs if (key := f"keep:{pk}") in {*offered, question.facts[2]}), "new"
                )
                if right in offered:
                    return self.desk.click(page, "Yes, go on", **{offered[right]: "on"})
            elif question.facts[0] == "meant" and "will be taken for" in question.sentence:
                return self.desk.click(page, "is someone else")
        return self.desk.agree(page)


def stored_people():
    fields = ("name", "licence", "birth_year", "email", "phone")
    return {pk: rest for pk, *rest in Person.objects.values_list("pk", *fields)}
