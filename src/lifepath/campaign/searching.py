"""The form in which a campaign's text is searched."""

import unicodedata

from lifepath.text.naming import fold


def searchable(text: str) -> str:
    """Text without case, accents or runs of space."""
    if not text.isascii():
        text = "".join(
            c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c)
        )
    return " ".join(text.casefold().split())


def folded(name: str) -> str:
    """The key under which a name is looked up."""
    return fold(searchable(name)) or searchable(name)
