"""Finding one person's name and contacts in free text: where it is surely theirs, and where it may be."""

import hashlib
import re
from collections.abc import Collection, Iterable, Iterator
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from tournaments.identity.details import PHONE_DIGITS
from tournaments.identity.given_names import GIVEN_NAMES
from tournaments.identity.likeness import MOST_SLIPS, Likeness, likeness
from tournaments.identity.names import CIVILITIES, EMAIL, PARTICLES, PersonName
from tournaments.text import fold_name

ERASED = "…"
SHORTEST_ALONE = 3
SHORTEST_DETAIL = 5
_WORD = re.compile(r"[^\W\d_]+|\d+")
# As in "Marchais, Odile", "odile.marchais", "odile_marchais.jpg" or "d’Arcy".
_WITHIN_A_NAME = re.compile(r"[-\u2010\u2011._'’]?|,?\s*")
# As in " de Villiers", " de la Tour" or " d’Arcy".
_A_SURNAME_WITH_A_PARTICLE = re.compile(rf"(?: (?:{'|'.join(sorted(PARTICLES))}))+[ '’][A-ZÀ-Ý]")
_A_CONTACT = re.compile(rf"{EMAIL.pattern}|(?<!\d)[+0](?:[\s.-]?\d){{{PHONE_DIGITS},}}")
# Given names that a sentence may as well use for a feast, a place or a thing: "Repas de Noël".
_NAMES_OF_THINGS = {
    *("noel", "france", "nancy", "florence", "lorraine"),
    *("rose", "blanche", "violette", "prune", "victoire"),
}
# A hurried hand gives these a capital, which does not make them part of a name: "Voir Odile Samedi".
_NEVER_NAMES = {
    *CIVILITIES,
    *("lundi", "mardi", "mercredi", "jeudi", "vendredi", "samedi", "dimanche", "demain"),
    *("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday", "tomorrow"),
    *("table", "ronde", "round", "tel", "merci", "bravo", "thanks"),
    *("pour", "par", "avec", "sans", "chez", "dans", "sur", "et", "est", "qui", "for", "with", "and"),
}
_SAINTS = {"saint", "sainte", "st", "ste"}

Span = tuple[int, int]
# A passage's length, and a few bits of its digest: enough to find it in one text, too few to spell it.
Mark = tuple[int, str]


class Wording(Enum):
    """How a text uses names, which decides what is surely the person's."""

    # The name of their own team, where any part of their name is theirs.
    OWN_TEAM = auto()
    # A sentence among people who know them: a given name is enough, if it is nobody else's.
    SENTENCE = auto()
    # The name of a thing, such as "Champagne Mercier": it takes the whole name, or "Mme Mercier".
    LABEL = auto()
    # Someone else's own detail, which may only be pointed out.
    ANOTHERS = auto()


class Scrubber:
    """Erases from a text the names and contacts that can only mean one person.

    `names` are that person's spellings, and `others` the people with whom they could be confused. `details`
    are their e-mail, phone and licence, and `shared_details` those that someone else has too.
    """

    def __init__(
        self,
        names: Collection[PersonName],
        others: Collection[PersonName] = (),
        details: Collection[str] = (),
        shared_details: Collection[str] = (),
    ) -> None:
        self._names, self._other_names, self._whole = names, others, _spellings(names)
        self._surnames = {_joined(name.surname) for name in names}
        self._given_names = {_joined(name.given) for name in names if name.given} - CIVILITIES
        self._one_word = {_joined(str(name)) for name in names if len(_words(str(name))) == 1}
        self._details = [(_pattern(one), one not in shared_details) for one in details if _is_telling(one)]
        halves = {half for name in names for part in name for half in _halves_of(part)}
        self._halves = halves - self._surnames - self._given_names - CIVILITIES
        # As in the account "omarchais".
        self._with_an_initial = {_joined(name.given[:1] + name.surname) for name in names if name.given}
        parts = self._surnames | self._given_names | self._halves
        self._telltales = {part for part in parts if part}

    def __call__(self, text: str, wording: Wording = Wording.SENTENCE) -> str:
        return without(text, [span for span, is_sure in self._found(text, wording) if is_sure])

    def doubts(self, text: str) -> list[Span]:
        """Find what may still mean the person, in a text that has been scrubbed.

        Any contact beside an erased name may be theirs, though the site never had it or no longer has.
        """
        contacts = _A_CONTACT.finditer(text) if ERASED in text else ()
        found = (span for span, _is_sure in self._found(text, Wording.ANOTHERS))
        return sorted({*found, *(contact.span() for contact in contacts)})

    def others_in(self, text: str) -> list[Span]:
        """Find the whole names of the other people."""
        words = list(_WORD.finditer(text))
        runs = (run for place in range(len(words)) for run in _runs(text, words, place, self._longest))
        return [run.span for run in runs if run.letters in self._others]

    def may_find(self, text: str) -> bool:
        """Tell quickly whether a text has any trace of the person. Few have."""
        return self._has_a_telltale(text) or any(
            pattern.search(text) for pattern, _is_theirs in self._details
        )

    # A club may know hundreds of others, who matter only once a text has a trace of the person.
    @cached_property
    def _others(self) -> set[str]:
        return _spellings(self._other_names)

    @cached_property
    def _shared(self) -> set[str]:
        return {_joined(part) for name in self._other_names for part in name}

    @cached_property
    def _longest(self) -> int:
        return max((len(_words(str(name))) for name in (*self._names, *self._other_names)), default=0) + 1

    def _has_a_telltale(self, text: str) -> bool:
        letters = _joined(text)
        return any(part in letters for part in self._telltales)

    def _found(self, text: str, wording: Wording) -> Iterator[tuple[Span, bool]]:
        may_erase = wording != Wording.ANOTHERS
        for pattern, is_only_theirs in self._details:
            yield from ((found.span(), may_erase and is_only_theirs) for found in pattern.finditer(text))
        if not self._has_a_telltale(text):
            return
        words, place = list(_WORD.finditer(text)), 0
        while place < len(words):
            runs = [*_runs(text, words, place, self._longest)][::-1]
            run = next((one for one in runs if self._is_a_name(one.letters)), None)
            is_whole = run and (run.letters in self._whole or run.letters in self._others)
            if not is_whole and (slip := next(filter(self._has_a_misspelt_surname, runs), None)):
                run = slip
                yield run.span, False
            elif run and (is_sure := self._is_theirs(run, wording)) is not None:
                yield run.span, may_erase and is_sure
            elif not run and self._is_run_together_in(_joined(words[place][0])):
                yield words[place].span(), False
            place += run.length if run else 1

    def _is_a_name(self, letters: str) -> bool:
        return letters in self._whole or letters in self._others or letters in self._telltales

    def _is_run_together_in(self, word: str) -> bool:
        return word in self._with_an_initial or any(name in word for name in self._whole)

    def _is_in_another_name(self, run: "_Run") -> bool:
        """Whether the words beside half a name make it a place's or another's. "Odile-Paul" may be two."""
        before, after = (_joined(word[0]) if word else "" for word in (run.before, run.after))
        longer = {before + run.letters, run.letters + after} - {run.letters}
        return before in _SAINTS or run.precedes_a_name or bool(longer & self._shared)

    def _has_a_misspelt_surname(self, run: "_Run") -> bool:
        """Whether these words are their given name and nearly their surname, in either order."""
        words = _WORD.findall(run.written)
        if len(words) < 2 or not (words[0][0].isupper() and words[-1][0].isupper()):
            return False
        # A short word before the exact name, as in "De Marchais Odile", is no slip.
        if _joined(" ".join(words[1:])) in self._whole:
            return False
        for given, surname in (map(_joined, name) for name in self._names if name.given):
            for rest in {run.letters.removeprefix(given), run.letters.removesuffix(given)} - {
                run.letters,
                "",
            }:
                is_near = likeness(PersonName(given, rest), PersonName(given, surname)) != Likeness.OTHER
                if is_near and len(rest) <= len(surname) + MOST_SLIPS:
                    return True
        return False

    def _is_theirs(self, run: "_Run", wording: Wording) -> bool | None:
        """Answer True if these words surely mean the person, False if they may, and None if they do not."""
        letters, has_a_capital = run.letters, run.written[0].isupper()
        if letters in self._whole:
            return letters not in self._others and not (" " in run.written and run.is_hyphenated)
        if letters in self._others:
            return None
        is_too_short = len(letters) < SHORTEST_ALONE or letters.isdecimal() or letters in PARTICLES
        is_all_their_name = letters in self._one_word and has_a_capital
        before = fold_name(run.before[0]) if run.before else ""
        is_addressed = has_a_capital and before in CIVILITIES
        may_be_short = is_addressed or (is_all_their_name and wording in (Wording.SENTENCE, Wording.OWN_TEAM))
        if is_too_short and not may_be_short:
            return None
        if wording == Wording.OWN_TEAM:
            return letters not in self._halves & self._shared
        if run.is_hyphenated or run.precedes_a_name:
            return None if letters not in self._surnames and self._is_in_another_name(run) else False
        if not has_a_capital or run.follows_a_name or run.may_be_half_a_name:
            return False
        is_initial = len(before) == 1 and run.gap_before in (".", ". ")
        if letters in self._shared or letters in self._halves:
            return False
        if is_initial:
            return any(given.startswith(before) for given in self._given_names) or before in CIVILITIES
        # A surname with nothing before it may be a relative's, a place or a plain word: "Petit déjeuner".
        is_what_they_are_called = letters in (self._given_names | self._one_word) - _NAMES_OF_THINGS
        return before in CIVILITIES or (wording == Wording.SENTENCE and is_what_they_are_called)


class _Run(NamedTuple):
    """A few words in a row that could be one name, with the words on either side."""

    text: str
    span: Span
    length: int
    letters: str
    before: re.Match[str] | None
    after: re.Match[str] | None

    @property
    def written(self) -> str:
        return self.text[slice(*self.span)]

    @property
    def gap_before(self) -> str | None:
        return self.text[self.before.end() : self.span[0]] if self.before else None

    @property
    def gap_after(self) -> str | None:
        return self.text[self.span[1] : self.after.start()] if self.after else None

    @property
    def is_hyphenated(self) -> bool:
        """Whether the run is part of a hyphenated word, as "Martin" is of "Saint-Martin"."""
        sides = (self.before, self.gap_before), (self.after, self.gap_after)
        return any(word and gap == "-" and word[0].isalpha() for word, gap in sides)

    @property
    def precedes_a_name(self) -> bool:
        """Whether the run starts another name, as "Odile" does in "Odile Roux"."""
        return bool(self.after and self.gap_after == " " and _looks_like_a_name(self.after[0]))

    @property
    def follows_a_name(self) -> bool:
        """Whether the run may end another name, as "Martin" does in "Paul Martin"."""
        if not (self.before and self.gap_before == " " and _looks_like_a_name(self.before[0])):
            return False
        # A sentence's first word has a capital whatever it is.
        is_the_first = not re.search(r"[\w,]\s*$", self.text[: self.before.start()])
        return not is_the_first or fold_name(self.before[0]) in GIVEN_NAMES | _SAINTS

    @property
    def may_be_half_a_name(self) -> bool:
        """Whether what is beside the run may as well be a surname as not: "DURAND", "D.", "de Villiers"."""
        sides = (self.before, self.gap_before), (self.after, self.gap_after)
        beside = [word[0] for word, gap in sides if word and gap == " "]
        has_capitals = any(word.isupper() and fold_name(word) not in CIVILITIES for word in beside)
        return has_capitals or bool(_A_SURNAME_WITH_A_PARTICLE.match(self.text, self.span[1]))


def without(text: str, spans: Iterable[Span]) -> str:
    return "".join(ERASED if is_inside else piece for piece, is_inside in pieces(text, spans))


def pieces(text: str, spans: Iterable[Span]) -> list[tuple[str, bool]]:
    """Cut a text at these spans, which may overlap, and tell of each piece whether it is inside one."""
    cut, position = [], 0
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if end > position:
            start = max(start, position)
            cut += [(text[position:start], False), (text[start:end], True)]
            position = end
    return [piece for piece in [*cut, (text[position:], False)] if piece[0]]


def mark_of(passage: str) -> Mark:
    return len(passage), hashlib.sha256(passage.encode()).hexdigest()[:4]


def marked_spans(text: str, marks: Iterable[Mark], spared: Collection[Span]) -> list[Span]:
    """Find the marked passages in a text, even if an edit has moved them.

    "Martine" holds no "Martin", and nor does a longer passage that is `spared`, such as "Luc Martin".
    """
    edges = {0, len(text), *(at for at in range(1, len(text)) if not text[at - 1 : at + 1].isalpha())}
    return [
        (start, start + length)
        for length, check in marks
        for start in edges
        if start + length in edges and mark_of(text[start : start + length]) == (length, check)
        if not any(
            first <= start and start + length <= last and length < last - first for first, last in spared
        )
    ]


def _runs(text: str, words: list[re.Match[str]], first: int, longest: int) -> Iterator[_Run]:
    letters, before = "", words[first - 1] if first else None
    for last in range(first, min(first + longest, len(words))):
        if last > first and not _WITHIN_A_NAME.fullmatch(text[words[last - 1].end() : words[last].start()]):
            return
        letters += _joined(words[last][0])
        after = words[last + 1] if last + 1 < len(words) else None
        yield _Run(text, (words[first].start(), words[last].end()), last - first + 1, letters, before, after)


def _spellings(names: Iterable[PersonName]) -> set[str]:
    """Give each name of several words in both orders, with its letters run together."""
    several = (name for name in names if len(_words(str(name))) > 1)
    return {_joined(" ".join(parts)) for name in several for parts in (name, name[::-1])}


def _halves_of(part: str) -> list[str]:
    """Give the words of a name's part that may be used alone: both in Marie-Odile, one in de Villiers."""
    return [word for word in _words(part) if word not in PARTICLES and len(word) >= SHORTEST_ALONE]


def _words(text: str) -> list[str]:
    return _WORD.findall(fold_name(text))


def _joined(text: str) -> str:
    return "".join(_words(text))


def _looks_like_a_name(word: str) -> bool:
    return len(word) > 1 and word.istitle() and fold_name(word) not in _NEVER_NAMES


def _is_telling(detail: str) -> bool:
    """Whether a detail could not be there by chance, as "12" or "none" could."""
    return "@" in detail or sum(map(str.isdecimal, detail)) >= SHORTEST_DETAIL


def _pattern(detail: str) -> re.Pattern[str]:
    """Match an e-mail address in any case, or a number however it is spaced."""
    if "@" in detail:
        return re.compile(rf"(?<![\w.-]){re.escape(detail)}(?!\w)", re.IGNORECASE)
    digits = [*filter(str.isdecimal, detail)]
    prefix = r"(?:(?:\+|00)\d{1,3}[ .-]?)?0?" if len(digits) >= PHONE_DIGITS else ""
    forms = [prefix + r"[\s._/-]?".join(digits[-PHONE_DIGITS:])]
    # A licence is often written without its prefix.
    if _is_telling(tail := re.findall(r"\d+", detail)[-1]):
        forms.append(tail)
    return re.compile(rf"(?<!\d)(?:{'|'.join(forms)})(?!\d)")
