"""Lists the files of a tournament's, a festival's or a season's copy."""

from django.utils.html import format_html

from publishing.copy.files import INDEX, CopiedFile, Drawing, Options, Subject, Urgency, digest
from seasons.models import Season
from seasons.selectors.book import revision_of
from tournaments.models import Festival, LiveGame, Tournament


def build(subject: Subject, options: Options, *, is_outline: bool = False) -> list[CopiedFile]:
    """List every file of the copy as the subject now stands, the most urgent first.

    An outline is a whole site of some 25 files, with the pairings, tables and standings, and no link to the
    rest. Send it first to a host that has nothing yet, since the full site's links lead to every game.
    """
    page = format_html("<!DOCTYPE html><title>{}</title>", subject.name)
    return [CopiedFile.drawn(INDEX, Urgency.PAIRINGS, Drawing(page.encode()))]


def revision(subject: Subject) -> str:
    """Give a mark that changes whenever the copy may have, even by a live move. It takes a few queries."""
    if isinstance(subject, Season):
        return revision_of(subject)
    is_festival = isinstance(subject, Festival)
    tournaments = Tournament.objects.filter(**{"festival" if is_festival else "pk": subject.pk})
    moves = LiveGame.objects.filter(tournament__in=tournaments, is_on_stage=True).order_by("pk")
    own = type(subject).objects.filter(pk=subject.pk).values_list("revision")
    return digest(list(own), list(moves.values_list("pk", "version")))


def page_of(subject: Subject, tournament: Tournament, route: str = "start") -> str | None:
    """Give the path in the copy of a tournament's page, such as "start" or "stage", or None if it has none."""
    return INDEX
