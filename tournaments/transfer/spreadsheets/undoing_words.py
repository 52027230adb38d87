"""Knows the words by which a file says that a game does not count as played, such as "annulée"."""

import re

from tournaments.text import fold_name

_COUNTS = (
    r"(jouee?|disputee?|terminee?|finie?|comptee?|compte|comptabilisee?|homologuee?|validee?|classee?)s?"
)
_COUNTS += r"|played|finished|counts?|counted|valid|rated"
_UNDOES = re.compile(
    r"\b(annul\w*|rejou\w*|forfaits?|ff|abandon\w*|reportee?s?|interrompue?s?|disqualif\w*|invalid\w*|doublon"
    r"|hors (classement|concours|competition)|(partie|match|rencontre)s? amica\w+|tapis vert"
    r"|void\w*|cancel\w*|replay\w*|forfeit\w*|postponed|walkover|friendly|unrated|unplayed|duplicate"
    rf"|(non|pas|not|n't) (encore |ete |yet )?({_COUNTS})|ne compte\w* pas|ne pas compter)\b"
    # Many a club or hall is an "Amicale laïque".
    r"|^\W*amica(le?s?|ux)\W*$"
)


def may_undo_a_game(text: str) -> bool:
    return bool(_UNDOES.search(fold_name(text)))


def asks_if_it_counts(title: str) -> bool:
    """Tell a title such as "Homologuée ?", under which a no undoes a game."""
    return bool(re.search(rf"\b({_COUNTS})\W*$", fold_name(title)))
