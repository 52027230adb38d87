"""Whether two records are of one person. Every way by which people come in asks here."""

from .details import club_key, licence_key
from .index import Candidate, Register
from .matcher import Agreement, Match, Profile, Verdict, compare

__all__ = [
    "Agreement",
    "Candidate",
    "Match",
    "Profile",
    "Register",
    "Verdict",
    "club_key",
    "compare",
    "licence_key",
]
