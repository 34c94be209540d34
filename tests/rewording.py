"""Other words for every phrase. Each keeps its blanks and its length, by which a bio is cut."""

import re
from string import ascii_letters

_NEXT_LETTER = str.maketrans(ascii_letters, ascii_letters[1:] + ascii_letters[0])
_MARKUP = re.compile(r"(\bat \{at\}|\{[^{}]*\})")


def ciphered(value):
    """Any text in it, with no word left as it was."""
    if isinstance(value, dict):
        return {key: ciphered(each) for key, each in value.items()}
    if isinstance(value, list):
        return [ciphered(each) for each in value]
    parts = _MARKUP.split(value)
    parts[::2] = [part.translate(_NEXT_LETTER) for part in parts[::2]]
    return "".join(parts)


def scrambled(sentence):
    """Ciphered, backwards and without its punctuation."""
    words = [word.strip(".,:;()") or word for word in ciphered(sentence).split()]
    return " ".join(reversed(words))


def stored(value):
    """JSON with other words for each `text` and `date`, and other figures in them."""
    if isinstance(value, list):
        return [stored(each) for each in value]
    if not isinstance(value, dict):
        return value
    return {
        key: re.sub(r"\d", "#", scrambled(each))
        if key in ("text", "date") and isinstance(each, str)
        else stored(each)
        for key, each in value.items()
    }


def _fields(table, *names):
    for name in table.keys() & names:
        table[name] = ciphered(table[name])


def _words(book):
    for phrases in book.get("phrases", {}).values():
        phrases[:] = map(scrambled, phrases)
    _fields(book, "names")
    for question in book.get("questions", {}).values():
        _fields(question, "prompt", "automatic", "help", "titles", "options")
    for ruling in book.get("rulings", {}).values():
        _fields(ruling, "unclear", "reading")


def _bio(book):
    _fields(book, "names", "parts", "say")
    for calling in book.get("callings", {}).values():
        _fields(calling, "service", "joined", "daily", "tales", "habits", "why", "family")
        _fields(calling, "post", "since", "senior", "creed")
    for moment in book.get("moments", {}).values():
        _fields(moment, "say", "lead", "aside")


def _each(section, *names):
    def reword(book):
        for table in (book[section] if section else book).values():
            _fields(table, *names)

    return reword


def _whole(book):
    _fields(book, *book)


def _charges(book):
    _fields(book, "stated", "charges")
    _each("sentences", "words")(book)


# Each kind of phrase file, and what rewords it in place.
FILES = {
    "words.toml": _words,
    "bio.toml": _bio,
    "bio/shared.toml": _bio,
    "bio/deeds.toml": _each("", "deeds"),
    "meanings.toml": _whole,
    "faces/*.toml": _whole,
    "charges.toml": _charges,
    "secrets.toml": _each("events", "text"),
}
