from collections.abc import Collection
from typing import Any

from tournaments.selectors.state import State


def names_context(state: State, search: str, but: Collection[int] = ()) -> dict[str, Any]:
    """What `public/names.html` needs: the participants `but` some, and whether the search finds them."""
    names = [
        (entrant, entrant.matches(search)) for entrant in state.participants if entrant.number not in but
    ]
    has_match = any(is_match for _entrant, is_match in names)
    return {"names": names, "has_match": has_match, "is_a_miss": bool(names) and not has_match}
