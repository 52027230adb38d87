"""The festival's own desk, while its tournaments play one more round in step."""

from benchmarks.tour.play import TOTALS
from benchmarks.tour.steps import Scene, Steps, Upload
from tests.day import plain_image
from tournaments.forms.rounds.together import RoundsField
from tournaments.services.rounds import together
from tournaments.services.rounds.together import EventRound
from tournaments.services.setup import tournament_settings


def in_step(s: Scene) -> Steps:
    actor, number = s.builder.actor, len(s.state.rounds) + 1
    events = list(s.festival.tournaments.all())
    for event in events:
        tournament_settings.change_settings(actor, event, planned_rounds=number + 1)
    rounds = [EventRound(event.slug, number) for event in events]
    posted, sent = RoundsField.written(rounds), [{"tournament": one.slug, "number": number} for one in rounds]
    yield s("GET desk:festival").named("between rounds")
    yield s("POST desk:pair_together", rounds=posted)
    yield s("POST api:pair_together", rounds=sent)
    together.pair_together(actor, s.festival, rounds)
    yield s("GET desk:festival").named("with drafts")
    yield s("POST desk:publish_together", rounds=posted)
    yield s("POST api:publish_together", rounds=sent)
    together.publish_together(actor, s.festival, rounds)
    yield s("GET desk:festival")
    yield s("GET api:festival_state")
    yield s("GET desk:print_together", rounds=posted)
    yield s("POST desk:time_together", rounds=posted, order="start")
    yield s("POST api:time_together", rounds=sent, order="start")
    yield s("POST desk:enter_festival_totals", table=s.state.missing[0].table, **TOTALS)
    yield s("POST desk:add_festival_photos", photos=Upload("sheet.jpg", plain_image())).bulk()
