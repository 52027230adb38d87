"""A step of the tour, and the scene that knows what to put in its address."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

from django.db import transaction

from benchmarks.site_rows import Builder
from tests.routes import filled, routes
from tournaments.models import Festival, Tournament
from tournaments.selectors.state import State

# What an address's `<id>` or `<number>` stands for, by the word before it.
MEANINGS = {
    "games/<int:id>": "game_id",
    "people/<int:id>": "person_id",
    "photos/<int:id>": "photo_id",
    "categories/<int:id>": "category_id",
    "applications/<int:id>": "application_id",
    "rounds/<int:number>": "round",
}


class Kind(StrEnum):
    """Says which targets a step is held to."""

    PLAIN = ""
    # An import, a copy, a restore, a job or a command, which may take as long as its size asks.
    BULK = "bulk"
    # It must read each sheet's moves, since it writes them out or checks them.
    EVERY_SHEET = "every sheet"
    # It enters or confirms a round's sheets, and so reads those. It must be as quick as a page.
    A_ROUND = "a round"


class Upload(NamedTuple):
    name: str
    content: bytes


@dataclass(frozen=True)
class Step:
    """One request, command or job to measure.

    `call` is a method and a route's name, "RUN" and a command's, or "JOB" and a job's kind. A value of `data`
    may be a function, which is called only if the step is taken.
    """

    call: str
    path: str
    data: dict[str, Any]
    festival: str
    label: str = ""
    kind: Kind = Kind.PLAIN
    # Taken first, and not timed.
    earlier: tuple["Step", ...] = ()
    # Taken next, and timed with it.
    later: tuple["Step", ...] = ()
    # The page whose form gives the fields that `data` leaves out.
    page: "Step | None" = None
    # For a POST that writes nothing, a pattern that its answer must hold.
    sign: str = ""
    # Found by walking the routes, so it may not suit the scene.
    is_a_guess: bool = False

    @property
    def method(self) -> str:
        return self.call.split()[0]

    @property
    def route(self) -> str:
        return self.call.split()[1]

    def named(self, label: str) -> "Step":
        return replace(self, label=label)

    def after(self, *steps: "Step") -> "Step":
        return replace(self, earlier=steps)

    def then(self, *steps: "Step") -> "Step":
        return replace(self, later=steps)

    def on(self, page: "Step") -> "Step":
        return replace(self, page=page)

    def showing(self, sign: str) -> "Step":
        return replace(self, sign=sign)

    def bulk(self) -> "Step":
        return replace(self, kind=Kind.BULK)

    def of_every_sheet(self) -> "Step":
        return replace(self, kind=Kind.EVERY_SHEET)

    def of_a_round(self) -> "Step":
        return replace(self, kind=Kind.A_ROUND)


@dataclass
class Scene:
    """A site of `site_rows`, and the values that addresses take unless a step gives others."""

    builder: Builder
    folder: Path
    known: dict[str, Any] = field(
        default_factory=lambda: {"tournament": "open", "festival": "festival", "season": "circuit"}
    )
    patterns: dict[str, str] = field(default_factory=lambda: dict(routes()))

    def __call__(self, call: str, /, **given: Any) -> Step:
        """Build the step for a request. Values that its address does not take go in its query or its body."""
        pattern = self.patterns[call.split()[1]]
        values = self.known | {"slug": self.known[_subject_of(pattern)]}
        for part, meaning in MEANINGS.items():
            if part in pattern and meaning in self.known:
                values[part.split(":")[1][:-1]] = self.known[meaning]
        values |= {name: given.pop(name) for name in re.findall(r":(\w+)>", pattern) if name in given}
        return Step(call, filled(pattern, values), given, self.known["festival"])

    def run(self, command: str, *arguments: Any) -> Step:
        return Step(f"RUN {command}", "", {"arguments": arguments}, self.known["festival"], kind=Kind.BULK)

    def job(self, kind: str) -> Step:
        return Step(f"JOB {kind}", "", {}, self.known["festival"], kind=Kind.BULK)

    def do(self, service: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
        return service(self.builder.actor, self.tournament, *arguments, **options)

    @property
    def tournament(self) -> Tournament:
        return Tournament.objects.select_related("festival").get(slug=self.known["tournament"])

    @property
    def festival(self) -> Festival:
        return Festival.objects.get(slug=self.known["festival"])

    @property
    def state(self) -> State:
        return State(self.tournament)

    @contextmanager
    def aside(self, **known: Any) -> Iterator[None]:
        """Undo, on leaving the block, its writes to the database and its changes to `known`."""
        before, self.known = self.known, self.known | known
        try:
            with undone():
                yield
        finally:
            self.known = before


Steps = Iterator[Step]


@contextmanager
def undone() -> Iterator[None]:
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def _subject_of(pattern: str) -> str:
    if "/f/" in pattern or "/festivals/" in pattern:
        return "festival"
    return "season" if "/s/" in pattern or "/seasons/" in pattern else "tournament"
