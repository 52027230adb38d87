"""A few sentences to paste into a message to the local paper."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.identity import club_key
from tournaments.models import Festival, Prize
from tournaments.selectors.entrants.own_entries import entries_of
from tournaments.selectors.entrants.roster import PublicPlayer, RosterEntrant
from tournaments.selectors.evidence.open_matters import open_matters
from tournaments.selectors.ranks import records, standings
from tournaments.selectors.ranks.podium import podium
from tournaments.selectors.setup import progress
from tournaments.selectors.state import State
from tournaments.wording import labels, notes
from tournaments.wording.programme import where_and_when

CLUBS_NAMED = 3


def press_text(state: State) -> str:
    return "\n".join(_lines(state))


def festival_press_text(festival: Festival, states: Sequence[State]) -> str:
    """Write one text for a festival: its figures, with each person once, then each begun event."""
    begun = [state for state in states if state.published]
    if len(begun) < 2:
        return "".join(map(press_text, begun))
    players = [player for state in begun for player in _players(state)]
    figures = {
        "players": len({player.id for player in players}),
        "games": _games(begun),
        "events": len(begun),
    }
    lead = [
        ", ".join(filter(None, (festival.name, where_and_when(begun)))),
        _("%(players)s players played %(games)s of Jarnac in %(events)s events.") % figures,
    ]
    parts = ([state.tournament.name, *filter(None, list(_lines(state))[1:])] for state in begun)
    return "\n\n".join("\n".join(part) for part in (lead, *parts))


def _players(state: State) -> list[PublicPlayer]:
    """List each person who has played, once. Until someone has, list those who are entered."""
    entries = [entry for entrant in state.participants for entry in entries_of(state, entrant)]
    played = [entry for entry in entries if entry.took_part] or entries
    return list({entry.player.id: entry.player for entry in played}.values())


def _games(states: Sequence[State]) -> str:
    count = sum(game.is_played for state in states for game in state.games)
    return ngettext("%(count)s game", "%(count)s games", count) % {"count": count}


def _rounds(state: State) -> str:
    played = [one for one in state.published if any(game.is_played for game in state.games_in(one))]
    count = sum(not one.is_finals for one in played)
    rounds = ngettext("%(count)s round", "%(count)s rounds", count) % {"count": count}
    return _("%(rounds)s and the finals") % {"rounds": rounds} if count < len(played) else rounds


def _lines(state: State) -> Iterator[str]:
    tournament = state.tournament
    yield ", ".join(filter(None, (tournament.name, tournament.venue, labels.dates(tournament))))
    players = _players(state)
    clubs = {club_key(player.club) for player in players} - {""}
    figures = {
        "players": len(players),
        "clubs": len(clubs),
        "games": _games([state]),
        "rounds": _rounds(state),
    }
    if tournament.is_free_play:
        yield _("%(players)s players played %(games)s of Jarnac.") % figures
    elif len(clubs) > 1:
        yield (
            _("%(players)s players from %(clubs)s clubs played %(games)s of Jarnac in %(rounds)s.") % figures
        )
    else:
        yield _("%(players)s players played %(games)s of Jarnac in %(rounds)s.") % figures
    if not standings.last_counted_round(state):
        return
    yield ""
    yield _("The podium:") if progress.is_finished(state) else _("In the lead so far:")
    for step in podium(state):
        for name in map(_with_club, step.entrants):
            yield f"{step.place}. {labels.tied(name) if len(step.entrants) > 1 else name}"
    if matters := open_matters(state):
        sentences = (notes.matter_sentence(state, matter) for matter in matters)
        yield " ".join([notes.open_heading(state), *sentences])
    yield ""
    if len(best_clubs := [club for club in standings.club_standings(state) if club.entrants]) > 1:
        yield _("Best clubs: %(clubs)s.") % {
            "clubs": labels.listed([club.club for club in best_clubs[:CLUBS_NAMED]])
        }
    for kind, holders in records.records(state).items():
        if best := [record for record in holders if record.rank == 1]:
            names = labels.listed([_with_club(record.holder) for record in best])
            values = {"record": Prize.Kind(kind).label, "names": names, "value": best[0].value}
            yield _("%(record)s: %(names)s, with %(value)s.") % values
    if any(holders for kind, holders in records.records(state).items() if kind != Prize.Kind.BEST_GAME):
        yield from filter(None, [notes.untyped_note(state)])


def _with_club(entrant: RosterEntrant) -> str:
    return f"{entrant.name} ({entrant.club})" if entrant.club else entrant.name
