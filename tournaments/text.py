import unicodedata

_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "’": "'", "-": " "})


def fold(text: str) -> str:
    """The form in which names are compared, sorted and searched: no case, accents or hyphens."""
    decomposed = unicodedata.normalize("NFKD", text.casefold().translate(_LIGATURES))
    return " ".join("".join(letter for letter in decomposed if not unicodedata.combining(letter)).split())


def tidy(text: str) -> str:
    """One line with single spaces, less what no database can store: NUL and lone surrogates."""
    storable = text.replace("\0", "").encode(errors="replace").decode()
    return " ".join(unicodedata.normalize("NFC", storable).split())
