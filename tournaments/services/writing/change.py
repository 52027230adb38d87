"""A write under way: what it logs, what it tells the organiser, and whose pages it outdates."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.errors import Refusal, RefusalCode
from tournaments.models import LogEntry, Person, Tournament
from tournaments.models.log_events import LogEvent
from tournaments.selectors.aftermath import Aftermath
from tournaments.selectors.setup.access import festivals_lost_by
from tournaments.services.consequences.foretold import Consequence
from tournaments.services.writing.actors import Actor
from tournaments.text import tidy


@dataclass
class Change:
    """A write under way, with the log entries that it will save."""

    actor: Actor
    festival_id: int
    tournament: Tournament | None = None
    log_entries: list[LogEntry] = field(default_factory=list)
    touched: bool = False
    stays_in_tournament: bool = False
    # None for a write that can change no result, place or prize.
    aftermath: Aftermath | None = None
    other_festivals: set[int] = field(default_factory=set)
    # For each person whose name or listing changed, by id, the festivals that show them.
    renamed: dict[int, set[int]] = field(default_factory=dict)

    def log(self, event: LogEvent, reason: str = "", **values: Any) -> None:
        self.log_entries.append(
            LogEntry(
                festival_id=self.festival_id,
                tournament=self.tournament,
                user=self.actor.user,
                via=self.actor.via,
                code=event.value,
                values=values,
                reason=tidy(reason)[: limits.TEXT],
            )
        )

    def log_in(self, festival_id: int, event: LogEvent, **values: Any) -> None:
        """Add a line to the log of a festival as a whole, which need not be the one being written to."""
        self.log(event, **values)
        self.log_entries[-1].festival_id, self.log_entries[-1].tournament = festival_id, None
        self.other_festivals.add(festival_id)

    def names(self, *numbers: int) -> None:
        """Note that the edit names these entrants, so that what it does to them needs no telling."""
        if self.actor.lookout:
            self.actor.lookout.named.update(numbers)

    def asks_for(self, *facts: object) -> None:
        """Note that consequences whose facts start with these are the edit's purpose, so no guard objects."""
        if self.actor.lookout:
            self.actor.lookout.asked_for.append(facts)

    def foretell(self, consequence: Consequence) -> None:
        """Add a consequence that no comparison of before and after would show."""
        if self.actor.lookout and consequence not in self.actor.lookout.foretold:
            self.actor.lookout.foretold.append(consequence)

    def remark(self, sentence: str) -> None:
        """Note something that was decided without asking, to be shown once the write has succeeded."""
        if self.actor.remarks is not None and sentence not in self.actor.remarks:
            self.actor.remarks.append(sentence)

    def renames(self, person: Person) -> None:
        """Note a change to how a person is shown, so that every festival that knows them renews its pages.

        The change is refused if the actor was removed from one of those festivals.
        """
        self.require_power_over(person)
        festivals = set(person.festivals.values_list("pk", flat=True))
        self.renamed.setdefault(person.pk, set()).update(festivals)
        self.other_festivals.update(festivals)
        self.touch()

    def why_untouchable(self, person: Person) -> str:
        """Give the reason why the actor may not change this person, or "" if they may.

        An actor may not change someone who belongs to a festival from which the actor was removed.
        """
        if not (self.lost_festivals and person.festivals.filter(pk__in=self.lost_festivals).exists()):
            return ""
        message = _(
            "%(name)s also belongs to a festival that you no longer organise. Ask one of its organisers."
        )
        return message % {"name": person.name}

    def require_power_over(self, person: Person) -> None:
        if reason := self.why_untouchable(person):
            raise Refusal(RefusalCode.NOT_ALLOWED, reason)

    @cached_property
    def lost_festivals(self) -> set[int]:
        return festivals_lost_by(self.actor.user)

    def was_answered(self, button: str) -> bool:
        """Whether the actor has pressed the button that a consequence offered as its alternative."""
        return bool(self.actor.press and button in self.actor.press.answers)

    def touch(self) -> None:
        """Have the pages renewed although nothing is logged, as for a change that is nobody's decision."""
        self.touched = True
