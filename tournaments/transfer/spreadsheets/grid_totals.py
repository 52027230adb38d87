"""Tells the title of a square grid's totals or ranks from a player's name."""

import re

from tournaments.transfer.spreadsheets.headers import words_of

_FIGURE = (
    r"(tot|total|totale|totaux|cumul|somme|bilan|points|pt|score|moy|moyenne|ecart|diff|difference|nb|nombre"
    r"|rang|rank|classement|clt|place|pl|position|podium|meilleure?|record"
    r"|vict|victoire|defaite|partie|sum|average|spread|victories|win|losses|game)s?"
)
_WHICH = (
    r"(des|par|per|general|generale|cumule|moyen|marque|encaisse|concede|pour|contre|adverse|adversaire"
    r"|colonne|ligne|joueur|jouee|gagnee|perdue|scored|conceded|for|against)s?"
)
_TOTAL = re.compile(rf"{_FIGURE}( ({_FIGURE}|{_WHICH}))*")


def names_a_total(title: str) -> bool:
    """Go by every word, since "Point Virgule" or "Total Scrabble" may be a team."""
    return bool(_TOTAL.fullmatch(" ".join(words_of(title))))
