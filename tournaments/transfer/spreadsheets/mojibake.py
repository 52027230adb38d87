"""Mending UTF-8 that a program opened as Windows-1252 and saved again, such as "GÃ©rard"."""

import re

# Windows passes on the five bytes that its code page lacks, as Latin-1 does.
_BYTES = {chr(byte): byte for byte in range(0x80, 0x100)} | {
    bytes([byte]).decode("cp1252", "ignore") or chr(byte): byte for byte in range(0x80, 0xA0)
}
_TAIL = "[{}]".format("".join(letter for letter, byte in _BYTES.items() if byte < 0xC0))
# Only Latin letters and punctuation, so that a sound "CAFÉ»" is left alone.
_GARBLED = re.compile(f"[ÂÃÄÅ]{_TAIL}|Æ’|â[€‚„]{_TAIL}|ï»¿")
# The second half of "à" is a no-break space, which is often made a plain one.
_A_GRAVE = re.compile(r"(?<![A-Z])Ã ")
_LOST = re.compile(r"\ufffd|ï¿½|Ã\?|[a-z]Ã")
MOST_SAVES = 3


def mended(text: str) -> str:
    """Each garbled letter is mended alone, since the rest of the text may be sound, or beyond repair."""
    if text.isascii():
        return text
    for _ in range(MOST_SAVES):
        text = _GARBLED.sub(lambda found: bytes(map(_BYTES.__getitem__, found[0])).decode(), text)
    return _A_GRAVE.sub("à", text)


def has_lost_letters(text: str) -> bool:
    return bool(_LOST.search(text))
