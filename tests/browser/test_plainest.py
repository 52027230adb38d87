import pytest

from tests.browser.plainest import CountingDesk, play_the_plainest

pytestmark = [pytest.mark.browser, pytest.mark.long]
# As `benchmarks.plainest` counts them in release 139310c.
RELEASED_CLICKS, RELEASED_KEYS = 13, 408
RELEASED_CHOICES = [8, 20, 24, 49, 25, 30, 25, 27, 32, 27, 28, 33, 28, 29, 34, 29, 20, 38]


def test_the_plainest_tournament_costs_no_more_than_in_the_first_release(at_desk):
    desk = CountingDesk(at_desk.go("/desk/").page)
    play_the_plainest(desk)
    assert desk.clicks <= RELEASED_CLICKS
    assert desk.keys <= RELEASED_KEYS
    screens = zip(desk.choices.items(), RELEASED_CHOICES, strict=True)
    assert not [(screen, now, then) for (screen, now), then in screens if now > then]
