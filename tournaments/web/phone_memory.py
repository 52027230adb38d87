"""The cookies by which a phone remembers people. No other module reads or writes them.

Nothing in them is signed or secret: each mark is one that the site gives to whoever taps a name. So they
still hold on a spare laptop, and two sites at one address each keep the other's choices without reading them.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from tournaments import limits
from tournaments.identity.names import PersonName
from tournaments.models import Entrant
from tournaments.selectors.entrants.own_entries import EntryAddress
from tournaments.selectors.people.remembered import MARK_LENGTH, NameChoice

CHOICES_COOKIE = "players"
# For standings.js, which marks the reader's row in a page that every phone shares.
ROWS_COOKIE = "rows"
# Version 2 kept an entrant's number and id, for one tournament.
NUMBER_COOKIE = "me"
# The longest that browsers allow. Each visit starts it again.
KEPT_SECONDS = 400 * 24 * 3600
MOST_CHOICES, MOST_OF_ONE_NAME, MOST_FESTIVALS, MOST_CHARACTERS = 16, 4, 6, 3000


@dataclass
class PhoneMemory:
    """The names tapped on a phone, and the slugs of the unlisted festivals that it opened, latest first."""

    choices: list[NameChoice] = field(default_factory=list)
    opened: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, request: HttpRequest) -> "PhoneMemory":
        """Read a request's cookie. One that is damaged counts as none."""
        try:
            choices, opened = json.loads(
                urlsafe_base64_decode(request.COOKIES[CHOICES_COOKIE][:MOST_CHARACTERS])
            )
            return cls(
                [choice for one in choices[:MOST_CHOICES] if (choice := _choice(*one))],
                [slug for slug in opened[:MOST_FESTIVALS] if re.fullmatch(r"[\w-]+", slug, re.ASCII)],
            )
        except (KeyError, TypeError, ValueError, RecursionError):
            return cls()

    def put_first(self, choices: Iterable[NameChoice]) -> None:
        first = list(choices)
        self.forget(first)
        self.choices = first + self.choices

    def forget(self, choices: Iterable[NameChoice]) -> None:
        marks = {choice.mark for choice in choices}
        self.choices = [choice for choice in self.choices if choice.mark not in marks]

    def note_opened(self, slug: str) -> None:
        self.opened = list(dict.fromkeys([slug, *self.opened]))[:MOST_FESTIVALS]

    def save(self, response: HttpResponse, rows: Iterable[EntryAddress] = ()) -> HttpResponse:
        """Write the memory on a response, which no cache may then keep. `rows` are the reader's own."""
        add_never_cache_headers(response)
        _write(response, CHOICES_COOKIE, self._packed() if self.choices else "", is_for_scripts=False)
        _write(
            response, ROWS_COOKIE, ".".join(f"{row.number}-{row.key}" for row in rows), is_for_scripts=True
        )
        return response

    def _packed(self) -> str:
        # So that someone who taps their name each week does not push their partner out.
        times, kept = Counter[PersonName](), []
        for mark, name in self.choices:
            times[name] += 1
            if times[name] <= MOST_OF_ONE_NAME:
                kept.append([mark, *name])
        for count in range(MOST_CHOICES, 0, -1):
            text = json.dumps([kept[:count], self.opened], ensure_ascii=False, separators=(",", ":"))
            if len(packed := urlsafe_base64_encode(text.encode())) <= MOST_CHARACTERS:
                break
        return packed


def number_kept_by_version_2(request: HttpRequest, slug: str) -> int | None:
    """Return the entrant that an older cookie names. It does not say who played there, so a page asks."""
    found = re.fullmatch(r"(\d{1,9})(?:\.(\d{1,18}))?", request.COOKIES.get(NUMBER_COOKIE, ""), re.ASCII)
    if not found:
        return None
    entrants = Entrant.objects.filter(tournament__slug=slug, number=found[1])
    return int(found[1]) if (entrants.filter(pk=found[2]) if found[2] else entrants).exists() else None


def drop_number_of_version_2(response: HttpResponse, slug: str) -> None:
    response.delete_cookie(NUMBER_COOKIE, path=reverse("start", args=[slug]), samesite="Lax")


def _choice(mark: str, given: str, surname: str) -> NameChoice | None:
    name = "".join((given, surname))  # A TypeError unless both are text.
    if not re.fullmatch(f"[0-9a-f]{{{MARK_LENGTH}}}", mark) or not 0 < len(name.encode()) <= 8 * limits.NAME:
        return None
    return NameChoice(mark, PersonName(given, surname))


def _write(response: HttpResponse, name: str, value: str, *, is_for_scripts: bool) -> None:
    response.set_cookie(
        name,
        value,
        KEPT_SECONDS if value else 0,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=not is_for_scripts,
        samesite="Lax",
    )
