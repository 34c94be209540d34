"""Breaking a paragraph into lines."""


def filled(text: str, width: int) -> str:
    """As `textwrap.fill` gives it, never breaking at a hyphen. Ordinary prose is far quicker."""
    lines: list[str] = []
    start = 0
    while len(text) - start > width and (space := text.rfind(" ", start, start + width + 1)) > 0:
        lines.append(text[start:space])
        start = space + 1
    ordinary = text.isprintable() and "  " not in f" {text} "
    if text and not (ordinary and len(text) - start <= width):
        from textwrap import fill

        return fill(text, width, break_on_hyphens=False)
    lines.append(text[start:])
    return "\n".join(lines)
