"""A whole festival's prize-giving, and its volunteers."""

from benchmarks.tour.steps import Scene, Steps
from benchmarks.tour.walking import pages
from tournaments.models import Role
from tournaments.services.setup import staff, volunteers
from tournaments.stage.selectors.festival_ceremony import running_order
from tournaments.stage.services import festival_ceremony


def prize_giving(s: Scene) -> Steps:
    slugs = [state.tournament.slug for state in reversed(running_order(s.festival).events)]
    yield s("POST desk:order_festival_ceremony", events=" ".join(slugs))
    yield s("PATCH api:festival_ceremony", events=slugs)
    yield s("POST desk:show_festival_step", step=0).named("the first")
    festival_ceremony.show_step(s.builder.actor, s.festival, 0)
    s.known["step"] = 1
    yield from pages(s, "^(desk:|api:)?festival_(ceremony|stage)")
    key = s("POST desk:show_festival_step", step=1, seen=0, from_stage=1)
    yield s("GET festival_ceremony_slide").then(key, s("GET festival_stage", poll=1)).named("from the key")
    yield s("POST desk:end_festival_ceremony")
    yield s("PUT api:festival_ceremony", step=1)
    yield s("DELETE api:festival_ceremony")


def volunteering(s: Scene) -> Steps:
    code = staff.find_invitation(
        staff.invite(s.builder.actor, s.festival, Role.REFEREE, is_for_a_volunteer=True)
    )
    assert code
    s.known["user_id"] = volunteers.join(code, "Odile").pk
    yield s("POST show_volunteer_code", role=Role.SCOREKEEPER)
    yield s("POST let_back_in")
    yield s("POST api:volunteers", role="referee")
    yield s("DELETE api:volunteer")
