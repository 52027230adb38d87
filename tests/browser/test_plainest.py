import pytest

from tests.browser.plainest import CountingDesk, play_the_plainest

pytestmark = [pytest.mark.browser, pytest.mark.long]
# As `benchmarks.plainest` counts them in release b1aa274.
RELEASED_CLICKS, RELEASED_KEYS = 12, 408
RELEASED_CHOICES = [7, 20, 19, 43, 20, 25, 20, 22, 27, 22, 23, 28, 23, 24, 29, 24, 15, 38]


def test_the_plainest_tournament_costs_no_more_than_in_release_2(at_desk):
    desk = CountingDesk(at_desk.go("/desk/").page)
    play_the_plainest(desk)
    assert desk.clicks <= RELEASED_CLICKS
    assert desk.keys <= RELEASED_KEYS
    screens = zip(desk.choices.items(), RELEASED_CHOICES, strict=True)
    assert not [(screen, now, then) for (screen, now), then in screens if now > then]
