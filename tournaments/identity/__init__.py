"""Deciding whether two records are of one person. Every form, file and call that enters people asks here."""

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
