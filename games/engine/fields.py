"""Reading one value of the notation: a row, a rack, a score, an end or a move."""

import re

from games.engine.board import Row
from games.engine.findings import Side, Unreadable
from games.engine.moves import Draw, Move, Pass, Play, Steal, Swap
from games.engine.sheet import End
from games.lexicon import as_tiles

FRENCH_KEYWORDS = {
    "REGLES": "rules",
    "FIN": "end",
    "TEMPS": "time",
    "BLOQUEE": "blocked",
    "TAPIS": "board",
    "GRILLE": "board",
    "RESTE": "rack",
    "COUPS": "moves",
    "TIRE": "draw",
    "POSE": "play",
    "CHANGE": "swap",
    "PASSE": "pass",
}

# Word processors turn a typed hyphen into any of these.
_DASH = "[-‐–—−]"
_NOTHING = re.compile(f"{_DASH}*")
_ARROW = re.compile(rf"(?:{_DASH}{{1,2}}\s*|=\s*)?>|[→⇒]")
_ROW_NUMBER = re.compile(rf"[0-9]+(?:\s*[.)]+|\s*{_DASH}|\s|$)")
_SCORE = re.compile(rf"([0-9]{{1,9}})\s*(?:{_DASH}|/|A)\s*([0-9]{{1,9}})")
_MOVE = re.compile(r"([AB])\s*([A-Z]+)(?:\s+(.*))?")
_LETTERS = re.compile("[A-Z]+")


def keyword(folded: str) -> str:
    """Translate a keyword, given in capitals in either language, to English: "TIRE" gives "draw"."""
    return FRENCH_KEYWORDS.get(folded, folded.lower())


def as_side(letter: str) -> Side:
    return "A" if letter == "A" else "B"


def read_row(text: str) -> Row | None:
    """Read "ARE > RACE *". An empty row gives None."""
    row = _unnumbered(text)
    if _NOTHING.fullmatch(row):
        return None
    return Row(tuple(_word(step.strip().strip("*"), row) for step in _ARROW.split(row)), stolen="*" in row)


def read_word(text: str) -> str:
    return _word(as_tiles(text), text)


def read_letters(text: str) -> str:
    """Read loose tiles, such as "EWK" or "e, w, k". A dash means no tiles."""
    letters = re.sub(r"[\s,]", "", as_tiles(text))
    if _NOTHING.fullmatch(letters):
        return ""
    if not _LETTERS.fullmatch(letters):
        raise Unreadable("letters", text)
    return letters


def read_score(text: str) -> tuple[int, int]:
    if score := _SCORE.fullmatch(as_tiles(text).strip()):
        return int(score[1]), int(score[2])
    raise Unreadable("score", text)


def read_end(text: str) -> End:
    try:
        return End(keyword(as_tiles(text).strip()))
    except ValueError:
        raise Unreadable("end", text) from None


def read_move(text: str, line: int | None) -> Move | None:
    """Read "B jarnac RAT > TZAR". A blank line, or one with only a row number, gives None."""
    if not (written := _unnumbered(text)):
        return None
    if not (move := _MOVE.fullmatch(written)):
        raise Unreadable("move", text)
    side = as_side(move[1])
    match keyword(move[2]), _ARROW.split(move[3]) if move[3] else []:
        case "pass", []:
            return Pass(side, line=line)
        case "draw", [letters]:
            return Draw(side, read_letters(letters), line=line)
        case "swap", [given, received] if given.strip() and received.strip():
            return Swap(side, read_letters(given), read_letters(received), line=line)
        case ("play" | "jarnac") as verb, ([_] | [_, _]) as steps:
            *base, word = (_word(step, text) for step in steps)
            return (Play if verb == "play" else Steal)(side, word, *base, line=line)
    raise Unreadable("move", text)


def looks_like_a_move(text: str) -> bool:
    move = _MOVE.fullmatch(_unnumbered(text))
    return bool(move and keyword(move[2]) in ("draw", "play", "swap", "jarnac", "pass"))


def _unnumbered(text: str) -> str:
    folded = as_tiles(text).strip()
    number = _ROW_NUMBER.match(folded)
    return folded[number.end() :].lstrip() if number else folded


def _word(text: str, context: str) -> str:
    word = text.strip()
    if _LETTERS.fullmatch(word):
        return word
    if not word:
        raise Unreadable("missing-word", context)
    raise Unreadable("space-in-word" if _LETTERS.fullmatch("".join(word.split())) else "word", word)
