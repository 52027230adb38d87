"""Turn the Grammalecte dictionary into the table of playable words that ships with the product.

    python scripts/build_lexicon.py [FOLDER [OUTPUT]]

FOLDER holds fr.aff and fr.dic, as Debian's hunspell-fr-comprehensive installs them.
"""

import argparse
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

if not __package__:  # Run by its path, a script does not see the project.
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from games.lexicon.grammar import PartOfSpeech, Reading, is_playable
from games.lexicon.table import FRENCH_TABLE, write_table
from games.lexicon.text import as_tiles

HUNSPELL = Path("/usr/share/hunspell")

NEEDS_AFFIX = "()"
SYMBOL = "||"
UNIT_PREFIXES = ("Um", "Ui")  # Every other prefix elides (l', qu') or makes a symbol (km).
# Names, affixes, Roman numerals, halves of elided words, and the "jouè" of "jouè-je".
NOT_WORDS = {f"po:{tag}" for tag in ("npr", "prn", "patr", "pfx", "sfx", "nbro", "err", "1isg")}
# The source tags these as plain words. Their inflections go with them.
ABBREVIATIONS = re.compile(
    "abc|avr|bibl|chap|circ|cit|coll|conf|cos|cosh|cotan|déc|div|dpi|env|etc|étym|févr|fig|hab|ibid|janv|juil"
    "|lat|litt|nov|oct|pt|réf|sin|sinh|suppl|tanh|tél|cotanh|arc(cos|sin|tan)h?"
)
# Capitals mark names and acronyms, and raised letters mark ordinals.
LOWER_CASE_WORD = re.compile("[a-zà-öø-ſ]+")

VERB_FORMS = {
    "po:infi": PartOfSpeech.INFINITIVE,
    "po:ppas": PartOfSpeech.PARTICIPLE,
    "po:ppre": PartOfSpeech.PARTICIPLE,
}
TENSES = {f"po:{tag}" for tag in ("ipre", "iimp", "ipsi", "ifut", "cond", "spre", "simp", "impe")}
OTHER_PARTS = {"po:nom": PartOfSpeech.NOUN, "po:adj": PartOfSpeech.ADJECTIVE, "po:adv": PartOfSpeech.ADVERB}
GENDERS = {"is:mas": "m", "is:fem": "f", "is:epi": "e"}
NUMBERS = {"is:sg": "s", "is:pl": "p", "is:inv": "i"}


class Affix(NamedTuple):
    strip: str
    add: str
    flags: list[str]
    condition: re.Pattern[str]
    tags: frozenset[str]


class DictionaryEntry(NamedTuple):
    stem: str
    flags: list[str]
    tags: frozenset[str]


Affixes = dict[str, list[Affix]]


def split_flags(text: str) -> tuple[str, list[str]]:
    letters, _, flags = text.partition("/")
    return "" if letters == "0" else letters, re.findall("..", flags)


def read_affixes(path: Path, kind: str) -> Affixes:
    affixes: Affixes = defaultdict(list)
    for line in path.read_text(encoding="utf-8").splitlines():
        match line.split():
            case [first, flag, strip, add, condition, *tags] if first == kind:
                pattern = re.compile(f"{condition}$" if kind == "SFX" else f"^{condition}")
                affixes[flag].append(Affix(strip.strip("0"), *split_flags(add), pattern, frozenset(tags)))
    return affixes


def read_entries(path: Path) -> Iterator[DictionaryEntry]:
    for line in path.read_text(encoding="utf-8").splitlines()[1:]:
        head, *tags = line.split()
        entry = DictionaryEntry(*split_flags(head), frozenset(tags))
        if SYMBOL not in entry.flags and not ABBREVIATIONS.fullmatch(entry.stem):
            yield entry


def with_multiples(entry: DictionaryEntry, prefixes: Affixes) -> Iterator[DictionaryEntry]:
    """The entry, and for a unit its multiples: "watt" gives "kilowatt"."""
    yield entry
    for flag in set(entry.flags).intersection(UNIT_PREFIXES):
        for prefix in prefixes[flag]:
            if prefix.condition.search(entry.stem):
                yield DictionaryEntry(
                    prefix.add + entry.stem.removeprefix(prefix.strip), prefix.flags, entry.tags
                )


def inflect(entry: DictionaryEntry, suffixes: Affixes) -> Iterator[tuple[str, frozenset[str]]]:
    inflections = [
        (entry.stem.removesuffix(suffix.strip) + suffix.add, entry.tags | suffix.tags)
        for flag in entry.flags
        for suffix in suffixes.get(flag, ())
        if entry.stem.endswith(suffix.strip) and suffix.condition.search(entry.stem)
    ]
    yield from inflections
    if NEEDS_AFFIX not in entry.flags and entry.stem not in dict(inflections):
        yield entry.stem, entry.tags


def parts_of(tags: frozenset[str]) -> set[PartOfSpeech]:
    verb = {part for tag, part in VERB_FORMS.items() if tag in tags}
    if tags & TENSES:
        verb.add(PartOfSpeech.CONJUGATED)
    return verb or {part for tag, part in OTHER_PARTS.items() if tag in tags} or {PartOfSpeech.OTHER}


def readings_of(entry: DictionaryEntry, tags: frozenset[str]) -> Iterator[Reading]:
    lemma = next((tag[3:] for tag in entry.tags if tag.startswith("st:")), entry.stem)
    gender = next((code for tag, code in GENDERS.items() if tag in tags), "")
    number = next((code for tag, code in NUMBERS.items() if tag in tags), "")
    feminised = gender == "f" and ("is:fem" not in entry.tags or lemma != entry.stem)
    for part in parts_of(tags):
        yield Reading(lemma, part, gender, number, feminised)


def build(folder: Path) -> dict[str, set[Reading]]:
    prefixes, suffixes = (read_affixes(folder / "fr.aff", kind) for kind in ("PFX", "SFX"))
    table: dict[str, set[Reading]] = defaultdict(set)
    for listed in read_entries(folder / "fr.dic"):
        for entry in with_multiples(listed, prefixes):
            for form, tags in inflect(entry, suffixes):
                if LOWER_CASE_WORD.fullmatch(form) and not tags & NOT_WORDS and is_playable(as_tiles(form)):
                    table[as_tiles(form)].update(readings_of(entry, tags))
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, default=HUNSPELL)
    parser.add_argument("output", nargs="?", type=Path, default=FRENCH_TABLE)
    arguments = parser.parse_args()
    try:
        table = build(arguments.folder)
        write_table(table, arguments.output)
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}")
    print(f"{len(table)} words written to {arguments.output}")


if __name__ == "__main__":
    main()
