"""Clubs and their seasons, accounts and staff, and the whole site's backups."""

from datetime import timedelta

from django.contrib.auth.models import User

from benchmarks.tour.steps import Scene, Steps, Upload
from benchmarks.tour.walking import look_at_the_last_round, main_pages, pages
from jarnac_site import accounts as links
from seasons.models import Season
from seasons.selectors.regulars import regulars
from tournaments.models import Role, Staff, Tournament
from tournaments.services.setup import staff

PASSWORD = "sept-lettres-et-un-jarnac"


def club(s: Scene) -> Steps:
    """Yield the steps of the club with two nights, which nothing else on the site should slow."""
    s.known |= {"festival": "club", "season": "club", "tournament": "club-2"}
    yield from _season(s)


def history(s: Scene) -> Steps:
    last = Tournament.objects.filter(festival__slug="history").latest("pk")
    s.known |= {"festival": "history", "season": "history", "tournament": last.slug}
    yield from _season(s)
    yield s("POST desk:anonymise_person")
    yield s("POST desk:edit_person", surname="Quintard").on(s("GET desk:person"))


def accounts(s: Scene) -> Steps:
    actor, festival = s.builder.actor, s.festival
    helper = User.objects.create_user("helper", password=PASSWORD)
    Staff.objects.create(festival=festival, user=helper, role=Role.ORGANISER)
    invitation, link = staff.invite(actor, festival, Role.REFEREE), links.new_link(helper)
    s.known["user_id"] = helper.pk
    yield s("POST signin", username="helper", password=PASSWORD)
    yield s("POST signout").showing("/signin/")
    yield s("POST signin_link", secret=link.split("/")[-2])
    yield s("GET join", secret=invitation)
    yield s("POST join", secret=invitation, username="guest", password1=PASSWORD, password2=PASSWORD)
    yield s("POST make_signin_link")
    yield s("POST invite", role=Role.REFEREE)
    yield s("POST cancel_invitation", invitation_id=festival.invitations.get().pk)
    yield s("POST change_role", role=Role.REFEREE)
    yield s("POST dismiss")
    yield s("POST create_token", name="Script")
    yield s("POST revoke_token", token_id=festival.tokens.latest("pk").pk)
    yield s("POST change_password", new_password1=PASSWORD, new_password2=PASSWORD)
    yield s.run("signin_link")


def whole_site(s: Scene) -> Steps:
    def fresh_file() -> object:
        file.unlink(missing_ok=True)
        return file

    file = s.folder / "backup.sqlite3"
    yield s.run("migrate")
    yield s("POST choose_backup_folder", folder="").showing("^/desk/backups/")
    yield s("POST download_backup").showing("^SQLite|^PK").bulk()
    yield (backup := s.run("backup", fresh_file))
    upload = s("POST restore_backup", file=lambda: Upload(file.name, file.read_bytes()), overwrite="on")
    yield s.run("restore", file, "--overwrite").after(backup)
    yield upload.after(backup).showing("^/desk/$").bulk()


def _season(s: Scene) -> Steps:
    look_at_the_last_round(s)
    season, night = Season.objects.get(slug=s.known["season"]), s.tournament
    outsider = Tournament.objects.get(slug="juniors")
    present = [one.key for one in regulars(season, s.builder.actor.people_known_to(s.festival))][:12]
    evening = {"date": str(s.builder.today + timedelta(weeks=1)), "present": present}
    yield from pages(s, "/[fs]/|/seasons/")
    yield from main_pages(s)
    yield s("POST desk:start_evening", **evening)
    yield s("POST api:evenings", **evening)
    game = {"first_number": 1, "second_number": 2, "first_score": 312, "second_score": 287}
    yield s("POST api:all_games", **game)
    yield s("POST desk:save_season", ranking="rating").on(s("GET desk:season"))
    yield s("PATCH api:season", ranking="rating")
    yield s("POST desk:add_event", tournament=outsider.pk)
    yield (leave := s("POST desk:remove_event", tournament=night.pk))
    yield s("PUT api:season_event", event=night.slug).after(leave)
    yield s("DELETE api:season_event", event=night.slug)
    yield s("POST desk:next_season", name="L’an prochain")
    yield s("POST desk:delete_season", name=season.name)
    yield s("DELETE api:season")
    yield s("POST desk:create_season", name="Coupe", tournaments=night.pk)
    yield s("POST api:seasons", name="Coupe")
