"""A season's rules and figures in words."""

from collections.abc import Sequence

from django.utils.formats import get_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from seasons.models import Season
from seasons.selectors.book import SeasonEvent
from seasons.selectors.table import SeasonLine
from tournaments.wording.days import event_name, short_day
from tournaments.wording.labels import place_name


def merit_name(season: Season) -> str:
    names = {
        Season.Ranking.POINTS: _("Points"),
        Season.Ranking.WINS: _("Wins"),
        Season.Ranking.RATING: _("Rating"),
    }
    return names[Season.Ranking(season.ranking)]


def figure(value: float) -> str:
    return f"{value:.10g}".replace(".", get_format("DECIMAL_SEPARATOR"))


def standing(season: Season, line: SeasonLine | None) -> str:
    """Give someone's line of the table in a few words: "3rd place · Points: 41"."""
    if not line:
        return ""
    values = {"place": place_name(line.rank), "merit": merit_name(season), "figure": figure(line.merit[0])}
    return _("%(place)s · %(merit)s: %(figure)s") % values


def rules(season: Season) -> str:
    if season.ranking == Season.Ranking.RATING:
        return _("Ranked by rating. Each column gives the rating after that event.")
    if season.ranking == Season.Ranking.WINS:
        sentences = [_("Ranked by wins, then spread.")]
    elif season.scale:
        scale = _(
            "Points for each place: %(scale)s, the last for everyone after. Tied players share their places."
        )
        sentences = [scale % {"scale": ", ".join(map(str, season.scale))}]
    else:
        sentences = [
            _("Each event gives 1 point for playing, 1 for each entrant behind, and ½ for each tie.")
        ]
    if best := season.best_results:
        sentence = ngettext(
            "The best %(count)s result counts; the others are in brackets.",
            "The best %(count)s results count; the others are in brackets.",
            best,
        )
        sentences.append(sentence % {"count": best})
    return " ".join(sentences)


def column_title(event: SeasonEvent, events: Sequence[SeasonEvent]) -> str:
    """An event's date, or its name where a date would not tell it from the others."""
    is_enough = event.date and sum(other.date == event.date for other in events) == 1
    return short_day(event.date) if is_enough else event_name(event)
