"""Tells whether two words share a root, from French affixes, since the dictionary has no word families."""

import re
from collections.abc import Iterator, Sequence

from games.lexicon.grammar import PartOfSpeech, Reading

NOUN, ADJECTIVE, VERB, ADVERB = "navr"
_CLASSES = {
    PartOfSpeech.NOUN: NOUN,
    PartOfSpeech.ADJECTIVE: ADJECTIVE,
    PartOfSpeech.ADVERB: ADVERB,
    PartOfSpeech.OTHER: "o",
}
SHORTEST_STEM = 3

# Suffixes, by the class of the word that they are added to and the class of the word that they make.
_SUFFIXES = {
    (NOUN, NOUN): "ADE AGE AIE AILLE AIN AINE AIRE ARD ASSE AT EAU EE ELET ELETTE ELLE ERAIE ERIE ERON ESSE "
    "ET ETTE EUR IEN IER IERE ILLE ILLON IN INE ISME ISTE ITÉ NEE ON OT OTTE TIÉ URE",
    (NOUN, ADJECTIVE): "AIN AIRE AL ARD É EL ESQUE EUX IAL IEL IEN IER IEUX IF IN IQUE ISTE U UEL UEUX",
    (NOUN, VERB): "ER IFIER IR ISER ONNER OYER",
    (ADJECTIVE, NOUN): "ARD AUD ERIE ESSE ETÉ EUR ICE IE IN ISE ISME ISTE ITÉ ITUDE OT TÉ TIÉ URE",
    (ADJECTIVE, ADJECTIVE): "ARD ASSE ATRE AUD ELET ET ISSIME ISTE OT",
    (ADJECTIVE, VERB): "CIR ER IFIER IR ISER OYER",
    (ADJECTIVE, ADVERB): "EMENT MENT",
    (
        VERB,
        NOUN,
    ): "ADE AGE AISON ANCE ANT ARD ATEUR ATION E É EE EMENT ENCE ERIE ET ETTE EUR EUSE IMENT "
    "ION IS ISSAGE ISSEUR ITION OIR OIRE ON TEUR TION TURE URE",
    (VERB, ADJECTIVE): "ABLE ANT ARD ATIF É EUR EUX I IBLE IF ISSANT U",
    (VERB, VERB): "AILLER ASSER ILLER ONNER OTER OUILLER",
}
# These do not count after a word of three letters, where they are mostly chance: CAPOT is not from CAP.
DIMINUTIVES = frozenset({"ARD", "AT", "EAU", "ET", "IN", "INE", "ON", "OT", "OTTE"})
SUFFIXES = {classes: frozenset(text.split()) for classes, text in _SUFFIXES.items()}
# Nouns have few short prefixes here, since those are mostly chance: REPAS is not from PAS.
PREFIXES = {
    VERB: ("A", "AP", "AR", "AT", "CON", "COM", "DE", "DES", "E", "EM", "EN", "ENTRE", "ME", "PAR", "PRE",
           "R", "RA", "RE", "RES", "SOU", "SUR"),
    ADJECTIVE: ("A", "ANTI", "DE", "DES", "IL", "IM", "IN", "IR", "MAL", "ME", "PRE", "SUR"),
    NOUN: ("ANTI", "AUTO", "CO", "CONTRE", "DES", "IM", "IN", "MAL", "MICRO", "MINI", "PRE", "SUR"),
}  # fmt: skip
# A prefix and an ending at once make a verb: EN-TERR-ER, A-GRAND-IR.
VERB_MAKERS = ("A", "AF", "AL", "AP", "AR", "AS", "AT", "DE", "DES", "E", "EM", "EN", "RA", "RE")
_STEM_CHANGES = (("EAU", "EL"), ("EUX", "OS"), ("OU", "OL"), ("F", "V"), ("X", "S"), ("X", "C"), ("C", "CH"))

Lemma = tuple[str, str]


def same_root(old: Sequence[Reading], new: Sequence[Reading]) -> bool:
    """Tell whether a new word has the root of an old one, as CHATON has that of CHAT.

    Every reading of the new word must be an inflection or a derivative of some reading of the old.
    """
    spellings = {reading.lemma for reading in old}
    sources = set(map(_lemma, old))
    others = {_lemma(reading) for reading in new if reading.lemma not in spellings}
    derived = {lemma for lemma in others if any(_derives(source, lemma) for source in sources)}
    # CHATONS is also a form of "chatonner", which comes from "chat" only by way of "chaton".
    return bool(new) and all(any(_follows(step, lemma) for step in derived) for lemma in others - derived)


def _lemma(reading: Reading) -> Lemma:
    """Return a reading's lemma in capitals, and its class, for comparing roots.

    An É or È inside the word becomes E, since derivation changes those accents. The others stay: "mâle" does
    not come from "mal", nor "porte" from "porté".
    """
    return re.sub("[ÉÈ](?=.)", "E", reading.lemma.upper()).replace("Ç", "C"), _CLASSES.get(reading.part, VERB)


def _follows(step: Lemma, lemma: Lemma) -> bool:
    """Tell whether `lemma` comes from `step`, which itself derives from the old word.

    From a verb, only an adjective or a participle counts: "rater" looks like a derivative of "rat", but the
    noun "rate" is none.
    """
    if step[1] == VERB:
        return (lemma[1] == ADJECTIVE or lemma[0].endswith("É")) and _derives(step, lemma)
    return step[0] == lemma[0] or _derives(step, lemma)


def _derives(source: Lemma, lemma: Lemma) -> bool:
    (base, base_class), (word, word_class) = source, lemma
    if word_class == base_class and any(word == prefix + base for prefix in PREFIXES.get(base_class, ())):
        return True
    suffixes = SUFFIXES.get((base_class, word_class), frozenset())
    if len(base) <= SHORTEST_STEM:
        suffixes -= DIMINUTIVES
    for stem in _stems(base, base_class):
        if word.startswith(stem) and word[len(stem) :] in suffixes:
            return True
        if word_class == VERB != base_class and word[-2:] in ("ER", "IR"):
            if any(word[:-2] == prefix + stem for prefix in VERB_MAKERS):
                return True
        elif base_class == VERB != word_class and _comes_from_a_prefixed_verb(word, stem):
            return True
    return False


def _comes_from_a_prefixed_verb(word: str, stem: str) -> bool:
    """Tell whether a word is a prefix and a verb's stem: REJET from "jeter", DÉCOUPE from "couper"."""
    return any(word in (f"{prefix}{stem}", f"{prefix}{stem}E") for prefix in ("DE", "RE", "SUR"))


def _stems(lemma: str, word_class: str) -> Iterator[str]:
    if word_class == VERB:
        stem = lemma[:-3] if lemma.endswith("OIR") else lemma[:-2]
        yield from (stem, stem + "S") if lemma.endswith("IRE") else (stem,)
        if stem.endswith("G"):
            yield stem + "E"
        return
    bare = lemma.removesuffix("E")
    if len(bare) >= SHORTEST_STEM:
        yield bare
    if bare == lemma and lemma[-1] in "LNST":
        yield lemma + lemma[-1]
    yield from (lemma.removesuffix(old) + new for old, new in _STEM_CHANGES if lemma.endswith(old))
