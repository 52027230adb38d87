"""Whether two records are of one person. Every way by which people come in asks here."""

from .details import Agreement, club_key, compare_clubs, licence_key
from .index import Candidate, Register
from .matcher import Comparison, Profile, Sameness, compare

__all__ = [
    "Agreement",
    "Candidate",
    "Comparison",
    "Profile",
    "Register",
    "Sameness",
    "club_key",
    "compare",
    "compare_clubs",
    "licence_key",
]
