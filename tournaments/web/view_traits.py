"""Decorators by which a view tells the server which lane it needs. None changes the content of a reply.

The decorators take a function or an API's class, and may come in any order among the others.
"""

from enum import Enum, auto
from typing import TypeVar

View = TypeVar("View")


class Trait(Enum):
    TAKES_LONG = auto()
    WRITES_ON_GET = auto()
    CHECKS_TYPING = auto()
    SHARES_POLLS = auto()


def takes_long(view: View) -> View:
    """Run a view in another process, because it can compute for over a quarter of a second."""
    return _with(Trait.TAKES_LONG, view)


def writes_on_get(view: View) -> View:
    """Queue a view's GET with the writes, because it takes the write lock or notes something for the desk."""
    return _with(Trait.WRITES_ON_GET, view)


def checks_typing(view: View) -> View:
    """Queue a view's POSTs from htmx with the pages, because they save nothing and must wait for no write."""
    return _with(Trait.CHECKS_TYPING, view)


def shares_polls(view: View) -> View:
    """Give one reply to the identical polls of a cached page that come within a moment of each other."""
    return _with(Trait.SHARES_POLLS, view)


def traits_of(view: object) -> frozenset[Trait]:
    return getattr(getattr(view, "view_class", view), "traits", frozenset())


def _with(trait: Trait, view: View) -> View:
    view.traits = traits_of(view) | {trait}  # type: ignore[attr-defined]
    return view
