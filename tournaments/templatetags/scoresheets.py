"""Fitting an entrant's name in the box that a scoresheet has for it."""

import textwrap
import unicodedata
from typing import NamedTuple

from django import template

from tournaments.selectors.entrants.roster import RosterEntrant

register = template.Library()

# Each size of type in scoresheet.css, with the small letters that a line takes, and its number of lines.
SIZES = {"large": (30, 2), "medium": (42, 3), "small": (56, 4)}
BETWEEN_PLAYERS = " & "


class FittedName(NamedTuple):
    text: str
    size: str


@register.filter
def fitted(entrant: RosterEntrant) -> FittedName:
    """Choose the largest type in which a name fits.

    If none is small enough, cut each name's middle to "…".
    """
    text = str(entrant)
    parts = [text] if entrant.team_name else text.split(BETWEEN_PLAYERS, len(entrant.players) - 1)
    longest = max(map(len, parts))
    while not (size := _size_for(text)):
        longest -= 1
        text = BETWEEN_PLAYERS.join(_shortened(part, longest) for part in parts)
    return FittedName(text, size)


def _size_for(text: str) -> str | None:
    widening = sum(map(_width, text)) / len(text)
    fitting = (
        size
        for size, (letters, lines) in SIZES.items()
        if len(textwrap.wrap(text, int(letters / widening))) <= lines
    )
    return next(fitting, None)


def _width(letter: str) -> float:
    """About how wide a letter is, beside an ordinary small one."""
    if letter in "MWmw…ŒÆœæ" or unicodedata.east_asian_width(letter) in "WF":
        return 1.8
    return 1.25 if letter.isupper() else 1


def _shortened(name: str, length: int) -> str:
    """Cut out the middle of a name. Both ends stay, since the surname or the club may tell two apart."""
    half = length // 2
    return name if len(name) <= length else f"{name[:half]}…{name[len(name) - half :]}"
