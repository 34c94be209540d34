"""Small matters of English that every kind of output shares."""


def capital(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the names inside a sentence as they are."""
    return text[:1].upper() + text[1:]


def spoken(name: object) -> str:
    """A name such as "second_career", as a heading."""
    return capital(str(name).replace("_", " "))
