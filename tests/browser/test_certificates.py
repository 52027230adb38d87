"""Certificates, as they come out of the printer."""

import pytest

from tests.day import Day, plain_image
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.services.entrants import entering
from tournaments.services.setup import entry_settings

pytestmark = pytest.mark.browser
TEAM = (
    "Marie-Christine Lemarchand",
    "Jean-François Charpentier",
    "Dominique Chevalier",
    "Pierre-Emmanuel Vandenberghe",
)
STICKING_OUT = """frames => frames.flatMap(frame => {
  const {top, bottom} = frame.getBoundingClientRect();
  return [...frame.children].filter(part => {
    const box = part.getBoundingClientRect();
    return box.top < top + frame.clientTop || box.bottom > bottom - frame.clientTop;
  }).map(part => part.innerText);
})"""


@pytest.mark.parametrize("rounds", [1, 2], ids=["final", "provisional"])
def test_the_certificate_of_a_team_of_four_stays_in_its_frame(at_desk, rounds):
    day = Day(
        name="Championnat de France de Jarnac par équipes, trophée de la ville de Saint-Georges",
        planned_rounds=rounds,
    )
    day.do(entry_settings.set_logo, plain_image())
    day.do(entering.enter_entrant, NewEntrant(tuple(NewPlayer(name, club="Royan") for name in TEAM)))
    day.enter("Zoé")
    day.play_by_hand((1, 2, 300, 200))
    page = at_desk.open("desk:print", "certificates").page
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 1032, "height": 700})  # A4 on its side, less the margins.
    assert all(name in page.locator(".laureate").first.inner_text() for name in TEAM)
    assert page.locator(".certificate").evaluate_all(STICKING_OUT) == []
