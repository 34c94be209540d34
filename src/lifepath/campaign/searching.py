"""The form in which a campaign's text is searched."""

import unicodedata


def searchable(text: str) -> str:
    """Text without case, accents or runs of space."""
    if not text.isascii():
        text = "".join(
            c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c)
        )
    return " ".join(text.casefold().split())
