"""The keys stored with each person, so that a search reads only the few people who could match.

A change to these keys needs a migration that empties every `Person.lookup_keys`.
"""

from functools import lru_cache
from zlib import crc32

from tournaments.identity.likeness import letters_of

from .index import digits_of, slip_keys
from .matcher import Profile, contact_keys


@lru_cache(maxsize=8192)
def lookup_keys(profile: Profile) -> frozenset[str]:
    """Give a profile's keys, as short digests. Two profiles that a `Register` would compare share one.

    Each key rests on one field, so a merged double that borrows a detail is found through the person who has
    it.
    """
    given, surname = map(letters_of, profile.name)
    digits = digits_of(profile.name)
    keys = [
        "".join(sorted(letters_of(str(profile.name)))),
        f"{given} {digits}",
        f"{surname} {digits}",
        f"surname {surname} ",
        *slip_keys(profile.name),
        *map(" ".join, contact_keys(profile)),
    ]
    return frozenset(f"{crc32(key.encode(errors='replace')):08x}" for key in keys)
