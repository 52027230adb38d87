from typing import Any

from tournaments.selectors.state import State


def names_context(state: State, search: str) -> dict[str, Any]:
    """What `public/names.html` needs: every participant, and whether the search finds them."""
    names = [(entrant, entrant.matches(search)) for entrant in state.participants]
    has_match = any(is_match for _entrant, is_match in names)
    return {"names": names, "has_match": has_match, "is_a_miss": bool(names) and not has_match}
