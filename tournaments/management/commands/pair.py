from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from tournaments.management.arguments import find_tournament
from tournaments.management.writing import WritingCommand
from tournaments.models.lock import write_lock
from tournaments.selectors.results import findings
from tournaments.selectors.rounds.field import is_stale, unseated
from tournaments.selectors.state import State
from tournaments.services.rounds import drafts, free_play, lifecycle
from tournaments.transfer.exports import tables
from tournaments.transfer.spreadsheets.writing import csv_for_scripts
from tournaments.wording import labels


class Command(WritingCommand):
    help = _("Pair the next round, and print it.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("--publish", action="store_true", help=gettext("show it to the players"))

    def run(self, **options: Any) -> None:
        tournament = find_tournament(options["slug"])
        if tournament.is_free_play and not tournament.play_has_ended:
            seated = free_play.pair_the_waiting(self.actor, tournament)
            state = State(tournament)
            games = [state.games_by_id[game_id] for game_id in seated]
            self.stdout.write(csv_for_scripts(tables.pairings(state, games)), ending="")
            return
        with write_lock():
            state = State(tournament)
            draft = state.draft or lifecycle.pair_round(self.actor, tournament)
            if state.draft and is_stale(state, draft):
                drafts.redo(self.actor, tournament, draft.number)
            if options["publish"]:
                lifecycle.publish(self.actor, tournament, draft.number)
        state = State(tournament)
        if (previous := state.round(draft.number - 1)) and (absent := unseated(state, previous)):
            self.tell(
                _("Without a game in round %(round)s: %(names)s.")
                % {"round": previous.number, "names": labels.listed(absent)}
            )
        if count := len(findings.winners_at_stake(state)):
            self.tell(
                ngettext(
                    "A ruling could still change the winner of %(count)s game",
                    "Rulings could still change the winners of %(count)s games",
                    count,
                )
                % {"count": count}
            )
        self.stdout.write(csv_for_scripts(tables.pairings(state, state.games_in(draft))), ending="")
