"""What the dictionary has to say about one word, under a rule set."""

from collections import Counter
from collections.abc import Iterator
from string import ascii_uppercase

from games.engine.board import extension_error, fits_a_line, length_error, without
from games.engine.fields import read_word
from games.engine.findings import Code, Finding, Unreadable
from games.engine.rules import BONUS_100, NEW_ROOT, NO_CONJUGATED, Rules
from games.engine.scoring import may_earn_bonus
from games.lexicon import Lexicon
from games.lexicon.roots import same_root

SUGGESTIONS = 5


def judge(word: str, base: str | None, rules: Rules, lexicon: Lexicon) -> tuple[Finding, ...]:
    """List what is held against a word, as a user typed it, played alone or grown from `base`.

    The word is allowed if the list is empty or holds only notes. No finding suggests another word, as that
    would help the player.
    """
    try:
        word, base = read_word(word), read_word(base) if base and base.strip() else None
    except Unreadable as error:
        return (error.finding,)
    if fault := length_error(word) or (base and (length_error(base) or extension_error(word, base))):
        return (fault,)
    for letter, used in sorted(Counter(word).items()):
        if used > (supply := rules.bag.get(letter, 0)):
            params = {"why": "word", "letter": letter, "used": used, "supply": supply}
            return (Finding(Code.TILE_SUPPLY, word=word, params=params),)
    on_the_base = [one for one in queries(base, None, rules, lexicon) if not one.is_note] if base else []
    return (*on_the_base, *queries(word, base, rules, lexicon))


def queries(word: str, base: str | None, rules: Rules, lexicon: Lexicon) -> Iterator[Finding]:
    if not fits_a_line(word):
        return
    if word not in lexicon:
        yield Finding(
            Code.UNKNOWN_WORD, word=word, params={"why": "refused" if lexicon.is_refused(word) else "missing"}
        )
        return
    if _is_conjugated(word, rules, lexicon):
        verbs = sorted({reading.lemma for reading in lexicon.readings(word)})
        yield Finding(Code.CONJUGATED, word=word, params={"verbs": verbs})
    if _keeps_root(word, base, rules, lexicon):
        yield Finding(Code.SAME_ROOT, word=word, params={"base": base})
    if not lexicon.is_accepted(word):
        yield from _unknown_grammar(word, base, rules, lexicon)


def is_barred(word: str, base: str | None, rules: Rules, lexicon: Lexicon) -> bool:
    """Whether an option of the rules refuses a word of the dictionary. Unknown grammar refuses nothing."""
    return _is_conjugated(word, rules, lexicon) or _keeps_root(word, base, rules, lexicon)


def _is_conjugated(word: str, rules: Rules, lexicon: Lexicon) -> bool:
    return NO_CONJUGATED in rules.options and lexicon.only_conjugated(word) and not lexicon.is_accepted(word)


def _keeps_root(word: str, base: str | None, rules: Rules, lexicon: Lexicon) -> bool:
    return bool(
        base and NEW_ROOT in rules.options and same_root(lexicon.readings(base), lexicon.readings(word))
    )


def _unknown_grammar(word: str, base: str | None, rules: Rules, lexicon: Lexicon) -> Iterator[Finding]:
    compared = base is not None and NEW_ROOT in rules.options
    needs = {
        NO_CONJUGATED: NO_CONJUGATED in rules.options,
        NEW_ROOT: compared,
        BONUS_100: may_earn_bonus(word, rules),
    }
    needed_by = [option for option, needed in needs.items() if needed]
    if needed_by and not lexicon.readings(word):
        yield Finding(Code.UNKNOWN_GRAMMAR, word=word, params={"about": word, "rules": needed_by})
    elif base and compared and base in lexicon and not (lexicon.readings(base) or lexicon.is_accepted(base)):
        yield Finding(Code.UNKNOWN_GRAMMAR, word=word, params={"about": base, "rules": [NEW_ROOT]})


def suggestions(word: str, base: str | None, rules: Rules, lexicon: Lexicon) -> list[str]:
    """List legal words one slip of the pen away from `word`, those that could grow from `base` first.

    None is rude.
    """
    slips = set(_slips(word)) - {word, base}
    near = {slip for slip in slips if slip in lexicon and not is_barred(slip, base, rules, lexicon)}
    return sorted(
        (slip for slip in near if not lexicon.is_rude(slip)),
        key=lambda slip: (
            without(base or "", slip) != "",
            len(slip) != len(word),
            len(without(slip, word)),
            slip,
        ),
    )[:SUGGESTIONS]


def _slips(word: str) -> Iterator[str]:
    """Yield every spelling with one letter dropped, added, changed or swapped with the next.

    Looking up some 500 slips is far quicker than measuring the distance to every word.
    """
    for place in range(len(word) + 1):
        head, tail = word[:place], word[place:]
        yield head + tail[1:]
        yield head + tail[1:2] + tail[:1] + tail[2:]
        for letter in ascii_uppercase:
            yield head + letter + tail
            yield head + letter + tail[1:]
