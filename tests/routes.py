import re

from django.urls import get_resolver

PUBLIC_PAGES = [
    *("", "me/1/", "players/1/", "pairings/", "pairings/?by=name", "standings/", "cross-table/"),
    *("records/", "screen/"),
]


def routes(patterns=None, prefix="/", namespace=""):
    """Yield the name and the path pattern of every route."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if hasattr(pattern, "url_patterns"):
            inner = f"{pattern.namespace}:" if pattern.namespace else namespace
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern), inner)
        else:
            yield f"{namespace}{pattern.name}", prefix + str(pattern.pattern)


def filled(path, values):
    return re.sub(r"<\w+:(\w+)>", lambda part: str(values[part[1]]), path)
