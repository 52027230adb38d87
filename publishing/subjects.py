"""What publishing needs to know of a tournament, a festival or a season."""

from django.conf import settings
from django.db import connection
from django.db.models import Max
from django.urls import reverse

from publishing import copy, store
from publishing.copy import INDEX, Subject
from publishing.store import Publication
from seasons.models import Season
from tournaments.models import Festival, LogEntry, Tournament
from tournaments.selectors.setup.festivals import current_states
from tournaments.selectors.state import State
from tournaments.selectors.state_cache import state_of
from tournaments.stage.selectors.ceremony import are_prizes_out

# The log's codes for what comes in all through a round.
ROUTINE = r"^(result|ruling|hall)\."


def is_hosted() -> bool:
    return bool(settings.JARNAC_URL) or connection.vendor != "sqlite"


def festival_id_of(subject: Subject) -> int:
    return subject.pk if isinstance(subject, Festival) else subject.festival_id


def desk_path(key: str) -> str:
    kind, _pk, slug = key.split(".")
    return reverse("desk:online", args=[kind, slug])


def mark_of(publication: Publication, subject: Subject) -> str:
    """Give a mark that changes whenever the host may need something new."""
    return f"{settings.JARNAC_VERSION} {publication.attempt} {copy.revision(subject)}"


def milestone_of(subject: Subject) -> object:
    """Give a value that changes with a round's last result, a score changed after it, and all but results.

    Heavy pages do not wait after such a change.
    """
    if isinstance(subject, Season):
        return copy.revision(subject)
    festival = festival_id_of(subject)
    latest = LogEntry.objects.filter(festival=festival).exclude(code__regex=ROUTINE).aggregate(Max("pk"))
    states = current_states(subject) if isinstance(subject, Festival) else [state_of(subject)]
    return latest, [
        (one.tournament.is_over, bool(one.missing), are_prizes_out(one), _settled_scores(one))
        for one in states
    ]


def _settled_scores(state: State) -> list[object]:
    """List the scores, unless results are coming in."""
    is_coming_in = not state.tournament.is_over and (state.missing or state.is_playing_freely)
    return [] if is_coming_in else [(game.kind, game.score) for game in state.games if game.is_confirmed]


def publications_of(subject: Subject) -> list[Publication]:
    """Find the subject's own publication and, for a tournament, its festival's. It reads no table."""
    keys = [store.key_of(subject)]
    if isinstance(subject, Tournament):
        keys += [path.stem for path in store.folder().glob(f"festival.{subject.festival_id}.*.publication")]
    return [found for key in keys if (found := store.publication(key))]


def address_online(shown: Tournament | Festival, route: str = "start") -> str:
    """Give the address of a page on the club's website, or "" unless it is there and is kept up to date."""
    for one in publications_of(shown):
        if one.address and not one.address_hitch and one.is_live and store.outlook(one.key).published_at:
            if isinstance(shown, Festival):
                return one.address
            subject = shown if one.key == store.key_of(shown) else shown.festival
            if page := copy.page_of(subject, shown, route):
                return one.address + page.removesuffix(INDEX)
    return ""
