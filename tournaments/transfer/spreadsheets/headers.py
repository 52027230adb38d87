"""Tells what a column holds from its header, in French or English."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from tournaments.text import fold_name, tidy


class Meaning(NamedTuple):
    """The field that a header stands for, such as "club", or "club2" for a second player's.

    Of two columns for one field, the one with less `doubt` is read: "Club" rather than "Ville".
    """

    field: str
    doubt: int


Vocabulary = Mapping[str, Meaning]

LONGEST_HEADER = 160
_BRACKETS = re.compile(r"[(\[].*?[)\]]")
_FILLER = {"de", "du", "d", "la", "le", "l", "of", "the", "et", "and", "s"}
_PERSON = {"joueur", "joueuse", "player", "participant", "participante", "attendee", "inscrit", "adherent"}
PARTNER = {"partenaire", "partner", "coequipier", "equipier", "binome", "teammate"}
_ORDINALS = {"1": 1, "a": 1, "1er": 1, "2": 2, "b": 2, "2e": 2, "2eme": 2, "3": 3, "4": 4}
_ADDRESSING = {"votre", "vos", "vous", "ton", "ta", "tes", "tu", "your", "you", "quel", "quelle", "which"}
_ASKING = {
    *_ADDRESSING,
    *("quels", "quelles", "est", "sont", "indiquez", "indiquer", "saisissez", "entrez", "precisez"),
    *("veuillez", "merci", "svp", "il", "plait", "facultatif", "obligatoire"),
    *("what", "is", "are", "please", "enter", "optional", "required"),
}
_YES_OR_NO = re.compile(r"\w+ (vous|tu|you)\b|(j|je|i) |est ce ")
# The fields that a form's question may ask for. The name is left out: it is too often somebody else's.
_TOPICS = {
    "club",
    "licence",
    "email",
    "phone",
    "mobile",
    "birth",
    "rating",
    "category",
    "event",
    "team",
    "note",
    "paid",
    "means",
}
_YES_OR_NO_TOPICS = {"note", "paid"}
# "Acceptez-vous le règlement ?" and "Avez-vous lu la règle ?" have a payment's words, and ask about none.
_ASKS_IF_PAID = re.compile(r"\b(pay[ée]e?|payée?s|r[éèe]glée?s?|paid|effectué|made)\b")
# What a club collects, other than the whole entry fee.
_OTHER_DUES = {"repas", "dejeuner", "diner", "meal", "lunch", "dinner", "hebergement", "hotel"}
_OTHER_DUES |= {"cotisation", "adhesion", "licence", "membership", "acompte", "arrhes", "deposit"}
_ENTRY = {"inscription", "tournoi", "entry", "tournament"}
_ASKS_HOW = re.compile(r"(comment|pourquoi|combien|how|why) ")
# This ranks a question about the club after a column "Club", and before a column "Ville".
_QUESTION_DOUBT = 3
_WHEN = re.compile(
    r"^(nouvelle|nouvel) | (au \d.*|(saison )?(19|20)\d\d( \d\d+)?|actuel|actuelle|depart|initiale?|finale?)$"
)


def vocabulary(**fields: str) -> Vocabulary:
    """Build a table of headers from each field's spellings, the surest first: club="club, ville"."""
    known: dict[str, Meaning] = {}
    for field, names in fields.items():
        for doubt, name in enumerate(names.split(",")):
            known.setdefault(" ".join(words_of(name)), Meaning(field, doubt))
    return known


def fields_of(headers: Sequence[str], known: Vocabulary) -> list[str]:
    """Return the field of each column, or "" where its header is not understood.

    A header that comes again belongs to the next player, as in Name, Club, Name, Club.
    """
    taken: dict[str, tuple[int, int]] = {}
    seen: list[list[str]] = []
    for column, header in enumerate(spelt_out(headers)):
        if not header:
            continue
        words = _without_a_ratings_time(words_of(header), known)
        seen.append(words)
        if match := _match(words, known) or _match_question(header, words, known):
            (field, doubt), place = match
            place = place or seen.count(words)
            field = field if place == 1 else f"{field}{place}"
            taken[field] = min(taken.get(field, (doubt, column)), (doubt, column))
    by_column = {column: field for field, (_, column) in taken.items()}
    return [by_column.get(column, "") for column in range(len(headers))]


def spelt_out(headers: Sequence[str]) -> list[str]:
    """Title "Pour" and "Contre" as the two scores, if they are side by side. A lone "Contre" is a name."""
    titles = [*headers]
    for column, pair in enumerate(pairwise(header.strip().casefold() for header in headers)):
        if pair in (("pour", "contre"), ("for", "against")):
            titles[column : column + 2] = "Score 1", "Score 2"
    return titles


def words_of(header: str) -> list[str]:
    """Split a header into plain words: "Date de naissance (JJ/MM)" gives "date" and "naissance"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", tidy(header[:LONGEST_HEADER]))
    text = fold_name(_BRACKETS.sub(" ", spaced).replace("°", "o "))
    return [word for word in re.findall(r"[0-9]+(?:er|eme|e)?|[^\W\d_]+", text) if word not in _FILLER]


def subject_of(words: Sequence[str]) -> list[str]:
    """Leave out the words that only ask: "Quel est votre nom ?" is about "nom"."""
    return [word for word in words if word not in _ASKING]


def is_about_other_dues(header: str) -> bool:
    """Tell whether a header, brackets included, speaks of a meal, a membership or the like, and no entry."""
    words = {*re.findall(r"\w+", fold_name(header))}
    return bool(_OTHER_DUES & words) and not _ENTRY & words


def _without_a_ratings_time(words: list[str], known: Vocabulary) -> list[str]:
    """Read "Cote 2025" or "Nouvelle cote" as "Cote", so that two such columns are rivals."""
    meaning = known.get(bare := _WHEN.sub("", " ".join(words)))
    return bare.split() if meaning and meaning.field == "rating" else words


def _match(words: list[str], known: Vocabulary) -> tuple[Meaning, int] | None:
    """Look a header up, and return its meaning and which player it names: 2 for "Club joueur 2", else 0."""
    if meaning := known.get(" ".join(words)):
        return meaning, 0
    place = next((_ORDINALS[word] for word in words if word in _ORDINALS), 0)
    bare = [word for word in subject_of(words) if word not in _ORDINALS]
    if meaning := _meaning(bare, known) or _meaning([word for word in bare if word not in _PERSON], known):
        return meaning, place
    if PARTNER & set(bare) and (meaning := _meaning([word for word in bare if word not in PARTNER], known)):
        return meaning, 2
    return None


def _meaning(words: list[str], known: Vocabulary) -> Meaning | None:
    spellings = (" ".join(words), "".join(words), " ".join(word.removesuffix("s") for word in words))
    return next((known[text] for text in spellings if text in known), None)


def _match_question(header: str, words: list[str], known: Vocabulary) -> tuple[Meaning, int] | None:
    """Find the subject of a form's question: "Dans quel club jouez-vous ?" asks for the club.

    "Êtes-vous dans un club ?" does not, since its answer is yes or no.
    """
    if _ASKS_HOW.match(" ".join(words)) or not ("?" in header or _ADDRESSING & set(words)):
        return None
    topics = _YES_OR_NO_TOPICS if _YES_OR_NO.match(" ".join(words)) else _TOPICS
    phrases = (words[start : start + size] for start in range(len(words)) for size in (1, 2))
    named = sorted(meaning for phrase in phrases if (meaning := _meaning(phrase, known)))
    found = {meaning.field for meaning in named} & topics
    # "Votre club pour ce tournoi ?" asks for the club.
    found = found - {"event"} or found
    if not _ASKS_IF_PAID.search(tidy(header).casefold()):
        found -= {"paid"}
    elif is_about_other_dues(header):
        return None
    if found == {"phone", "mobile"}:
        found = {"mobile"}
    if PARTNER & set(words):
        return (Meaning("partner", _QUESTION_DOUBT), 0) if topics is _TOPICS and found <= {"event"} else None
    if len(found) != 1:
        return None
    field, doubt = next(meaning for meaning in named if meaning.field in found)
    return Meaning(field, doubt + _QUESTION_DOUBT), 0
