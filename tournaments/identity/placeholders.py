"""Words that stand in a list where a name would, and are nobody: "Bye", "EXEMPT 2", "à définir"."""

import re

from tournaments.text import fold_name

_BYE = "byes?|exempte?s?|exemption|fictif|fictive|fantome|dummy|ghost|phantom|repos|libre|personne|nobody"
_BYE += "|no one|(?:no|sans|pas d|aucun) (?:opponent|adversaire)"
_UNNAMED = "tb[acd]|to be (?:announced|confirmed|decided|determined)|a (?:definir|determiner|confirmer|venir)"
_UNNAMED += "|a trouver|pas encore|sans"
_UNNAMED += "|vacante?|placeholder|inconnue?|unknown|n a|x{3,}"
_UNNAMED += "|forfait|forfeit|absente?|vide|aucune?|neant"
_UNNAMED += "|non|seule?|(?:sans|pas de|(?:je )?(?:re)?cherche(?: une?)?) partenaire"
# Words that may come with a placeholder but are none by themselves: "Joueur fictif", "ZZ Bye".
_FILLER = "joueur|joueuse|player|equipe|team|adversaire|opponent|partenaire|partner|place|le|la|the|no|z{2,}"
_WORD = re.compile(r"[^\W\d_]+")
# A dash, or the 0 that a formula shows for an empty cell. Other figures can be the name of a team.
_A_MARK = re.compile(r"[-–—?/.…_*0 ]+")
_LONGEST = 60


def _made_of(words: str) -> re.Pattern[str]:
    # After the word, an N is that of "n° 2". Before it, it is someone's initial.
    return re.compile(rf"(?:(?:{_FILLER}) )*(?:{words})(?: (?:{words}|{_FILLER}|n))*")


_A_BYE, _NOBODY = _made_of(_BYE), _made_of(f"{_BYE}|{_UNNAMED}")


def is_placeholder(name: str) -> bool:
    """Whether a whole name stands for nobody. "Anna Bye" is someone."""
    return bool(_A_MARK.fullmatch(name.strip())) or _is(_NOBODY, name)


def means_a_bye(name: str) -> bool:
    """Whether a whole name says that there is no opponent, and not merely that they are unknown."""
    return _is(_A_BYE, name)


def means_no_team(name: str) -> bool:
    """Whether a team's name is only a way to have none, as a dash is. "Le Fantôme" may be a real one."""
    return is_placeholder(name) and not means_a_bye(name)


def _is(pattern: re.Pattern[str], name: str) -> bool:
    # "Exempt(e)" is one word.
    words = _WORD.findall(fold_name(name).replace("(e)", "")) if len(name) <= _LONGEST else []
    return bool(pattern.fullmatch(" ".join(words)))
