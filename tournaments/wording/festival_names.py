"""The name suggested for a festival when a second tournament joins it."""

import re

from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.models import Tournament

DIVISION = re.compile(r"[\s,:·–-]+(?:(?i:division|série|serie|groupe?|poule)\s+\w{1,2}|[A-H])$")
KIND_OF_EVENT = re.compile(r"(?:open|tournoi|championnat|coupe|trophée)\s+(?=(?:de|du|des|of)\s|d[’'])", re.I)
EVENING = re.compile(r"\b(?:soirée|evening|night)\b", re.I)


def suggested_name(first: Tournament) -> str:
    """Suggest a name from the first tournament's: "Open de Cognac A" gives "Festival de Cognac"."""
    name = DIVISION.sub("", first.name)
    if "festival" in name.casefold():
        return name
    if EVENING.search(name):
        return _("The club’s evenings")
    if kind := KIND_OF_EVENT.match(name):
        return f"Festival {name[kind.end() :]}"[: limits.NAME]
    plain = _("Festival of Jarnac")
    return f"{plain} {first.date.year}" if first.date else plain
