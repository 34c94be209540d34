"""A character as Markdown, for Obsidian and forums."""

import re

from lifepath.engine.saved import Character, Event
from lifepath.naming import plain
from lifepath.sheets import dossier
from lifepath.sheets.history import dice_line
from lifepath.sheets.statblock import styled_name

# CommonMark's marks, and Obsidian's for tags, mathematics, highlights, comments and block ids.
_MARKS = re.compile(r"[\\`*_\[\]|~#$^{}]|(?<==)=|(?<=%)%|^[-+=]|(?<=\d)[.)](?= |$)(?<!\D\d.)")
_NUMBERED = re.compile(r"^(\d+)([.)])")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def escaped(text: str) -> str:
    """One line of text that no Markdown reader takes for markup."""
    text = _MARKS.sub(r"\\\g<0>", plain(text).strip()).translate(_ENTITIES)
    return _NUMBERED.sub(r"\1\\\2", text) if text[:1].isdigit() else text


def _table(header: list[str], rows: list[list[str]], rule: str = "---") -> str:
    lines = [header, [rule] * len(header), *([escaped(cell) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _labelled(lines: dossier.Labelled) -> str:
    return "\n".join(f"- **{escaped(label)}:** {escaped(text)}" for label, text in lines)


def _event(event: Event) -> str:
    dice = plain(dice_line(event)).replace("`", "'")
    return f"- {escaped(event.text)} `{dice}`" if dice else f"- {escaped(event.text)}"


def markdown(character: Character) -> str:
    names = list(character.characteristics)
    scores = [dossier.score(character, name) for name in names]
    if character.level is None:
        names, scores = ["UPP", *names], [character.upp, *scores]
    facts = [
        ("Skills", ", ".join(dossier.skills(character)) or "None"),
        *dossier.means(character),
        *dossier.particulars(character),
    ]
    blocks = [
        f"# {escaped(styled_name(character))}",
        escaped(dossier.summary(character) + "."),
        _table(names, [scores], ":-:"),
        _labelled(facts),
    ]
    if character.careers:
        blocks += ["## Service", _table(dossier.SERVICE_HEADER, dossier.service_rows(character))]
    if terms := dossier.prior_history(character):
        blocks += ["## Prior history", _labelled(terms)]
    if character.notes:
        blocks += ["## Notes", *filter(None, map(escaped, character.notes.splitlines()))]
    if story := dossier.life_story(character):
        blocks.append("## Life history")
    for title, events in story:
        blocks += [f"### {escaped(title)}", "\n".join(map(_event, events))]
    blocks.append(f"*Lifepath: {escaped(dossier.origin(character))}.*")
    return "\n\n".join(filter(None, blocks)) + "\n"
