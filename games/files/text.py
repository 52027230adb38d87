"""Turns a file's bytes into text, and mends accents that a second save has garbled."""

import io
import re

from games.files.problems import RejectedFile

# What Excel and text editors write: Unicode, and the Western encodings of Windows, the Mac and DOS.
ENCODINGS = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac-roman", "cp850")
_END_OF_A_DOS_FILE = "\x1a"
_DOCUMENT = re.compile(r"\s*(%PDF|\{\\rtf|<[?!]|<html)", re.IGNORECASE)
# ftfy can take forty times a text's size in memory, so it is given a few lines or cells at a time.
_PIECE = re.compile(r".{1,10000}(?:[\n\t;,]|\Z)|.{10000}", re.DOTALL)
# Alone in a cell, some garbled letters look sound to ftfy, as in "BENOÃŽT" and "M√¢con".
_FRENCH_LETTERS = {
    letter.encode().decode(opened_as, "replace"): letter
    for letter in "âçéèêëîïôùûüÿœÂÇÉÈÊËÎÔÙÛÜŸŒ"
    for opened_as in ("cp1252", "mac-roman")
}
_GARBLED_FRENCH = re.compile("|".join(_FRENCH_LETTERS))
_LOST_LETTER = re.compile(r"\ufffd|ï¿½|Ã\?|[a-z]Ã")
_MISREAD = re.compile(r"[A-Z][à-ÿ][A-Z]|[A-Z][ƒ‚„†µ]|[ƒ‚„†µ][A-Z]|\bâ[A-Z]{2}|[a-z][‘”•™‰][a-z]")

_FIRST_ACCENT = re.compile(rb"[^\t-~]|\Z")
_LONG_WITHOUT_ACCENT = re.compile(rb"(?<=[^\t-~])([\t-~]{100})[\t-~]+([\t-~]{20})")
_FRENCH = b"la liste des joueurs et de leurs clubs pour le tournoi\n"
# The É and Ç of Windows and the É of a Mac. The look-ahead spares the letters of UTF-8.
_CAPITAL = re.compile(rb"[\xc9\xc7\x83](?![\x80-\xbf])")
_LOWER_CASE = {b"\xc9": b"\xe9", b"\xc7": b"\xe7", b"\x83": b"\x8e"}


def decode_text(data: bytes) -> str:
    """Read a text file in any of `ENCODINGS`, with each line ending in "\\n".

    Raises RejectedFile for anything else, such as an image, a PDF or a web page.
    """
    import chardet  # It takes 35 MB, which a process that reads no file is spared.

    sample = _sample(data)
    found = chardet.detect(sample, include_encodings=ENCODINGS, max_bytes=len(sample), compat_names=False)
    try:
        text = io.TextIOWrapper(io.BytesIO(data), found["encoding"] or "undefined").read()
    except UnicodeError:
        raise RejectedFile.because("unreadable") from None
    if "\0" in text or _DOCUMENT.match(text):
        raise RejectedFile.because("unreadable")
    return text.lstrip("\ufeff").rstrip(_END_OF_A_DOS_FILE)


def _sample(data: bytes) -> bytes:
    """Return what chardet is shown of a file: the text around its accents, made more like French prose.

    chardet weighs only the first 16 kB, and has learnt from prose in many languages. Shown a short list as it
    is, it reads the "Orléans" of Windows as "OrlÈans", and "RENÉ" as "REN…".
    """
    if b"\0" in data:  # UTF-16, or no text at all.
        return data
    start = max(next(_FIRST_ACCENT.finditer(data)).start() - 20, 0)
    accented = data[start:].removesuffix(_END_OF_A_DOS_FILE.encode())
    accented = _LONG_WITHOUT_ACCENT.sub(rb"\1\2", accented, count=100)
    # The prose must keep its weight beside a long list in capitals.
    prose = _FRENCH * (1 + min(len(accented), 12_000) // 300)
    return prose + _CAPITAL.sub(lambda capital: _LOWER_CASE[capital[0]], accented, count=1000)


def mend_accents(text: str) -> str:
    """Mend UTF-8 that a program opened in another encoding and saved again: "GÃ©rard" gives "Gérard"."""
    if text.isascii():
        return text
    import ftfy  # Slow to import, and most processes never need it.

    def mended(piece: re.Match[str]) -> str:
        return _GARBLED_FRENCH.sub(lambda found: _FRENCH_LETTERS[found[0]], ftfy.fix_encoding(piece[0]))

    return _PIECE.sub(mended, text)


def has_lost_letters(text: str) -> bool:
    """Tell whether an accent was damaged beyond repair, as in "GÃ?rard"."""
    return bool(_LOST_LETTER.search(text))


def may_be_misread(text: str) -> bool:
    """Tell whether a word looks like one of a Mac that was read as of Windows, as "NOèL" and "No‘l" do."""
    return bool(_MISREAD.search(text))
