"""What orders a tournament's standings, in words. `spreadsheets/ranking_settings.py` reads them back."""

from django.utils.translation import gettext as _

from tournaments.models import Tournament
from tournaments.ranking.tie_breaks import criteria
from tournaments.selectors.setup.scoring import scoring_of
from tournaments.wording import labels


def ranking_order(tournament: Tournament) -> str:
    scoring = scoring_of(tournament)
    names = [str(labels.CRITERIA[code]) for code, _criterion in criteria(scoring) if code in labels.CRITERIA]
    if scoring.minimum_games > 1:
        names[0] = _("Win rate, from %(count)s games") % {"count": scoring.minimum_games}
    return ", ".join(names)
