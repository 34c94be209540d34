"""A character as Markdown, for Obsidian and forums."""

import re
from functools import lru_cache
from typing import Final

from lifepath.engine.data.character import Character
from lifepath.engine.data.record import Event
from lifepath.rendering.bio.prose import bio
from lifepath.rendering.project_made import unlabelled
from lifepath.rendering.sheets.text import details
from lifepath.rendering.sheets.text.history import dice_line
from lifepath.rendering.sheets.text.stat_block import styled_name
from lifepath.rule_systems.system import system_of
from lifepath.text.naming import plain

# CommonMark's marks, and Obsidian's for tags, mathematics, highlights, comments and block ids.
# The pattern begins with a plain set of characters, since those are found quickly.
_ALWAYS: Final = r"\\`*_\[\]|~#$^{}"
_MARKS: Final = re.compile(
    rf"[{_ALWAYS}=%.)+-](?:(?<=[{_ALWAYS}])|(?<===|%%)|(?<=^[-+=])|(?<=\d[.)])(?= |$)(?<!\D\d.))"
)
_NUMBERED: Final = re.compile(r"^(\d+)([.)])")


def _backslashed(mark: re.Match[str]) -> str:
    return "\\" + mark[0]


@lru_cache(4096)
def escaped(text: str) -> str:
    """One line of text that no Markdown reader takes for markup."""
    text = _MARKS.sub(_backslashed, plain(text).strip())
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return _NUMBERED.sub(r"\1\\\2", text) if text[:1].isdigit() else text


def _table(header: list[str], rows: list[list[str]], rule: str = "---") -> str:
    lines = [header, [rule] * len(header), *([escaped(cell) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _labelled(lines: details.Labelled) -> str:
    return "\n".join(f"- **{escaped(label)}:** {escaped(text)}" for label, text in lines)


def _event(event: Event) -> str:
    dice = plain(dice_line(event)).replace("`", "'")
    return f"- {escaped(event.text)} `{dice}`" if dice else f"- {escaped(event.text)}"


def markdown(character: Character, contacts: str = "") -> str:
    """`contacts` is a campaign's own section, in Markdown already."""
    character = unlabelled(character)
    names = list(character.characteristics)
    scores = [details.score(character, name) for name in names]
    if system_of(character).scores.upp:
        names, scores = ["UPP", *names], [character.upp, *scores]
    facts = [
        ("Skills", ", ".join(details.skills(character)) or "None"),
        *details.means(character),
        *details.particulars(character),
        *details.looks(character),
    ]
    blocks = [
        f"# {escaped(styled_name(character))}",
        escaped(details.summary(character) + "."),
        escaped(bio(character)),
        _table(names, [scores], ":-:"),
        _labelled(facts),
    ]
    if meanings := details.skill_meanings(character):
        blocks += ["## Skills", _labelled(meanings)]
    if contacts:
        blocks += ["## Contacts", contacts]
    if character.careers:
        blocks += ["## Service", _table(details.SERVICE_HEADER, details.service_rows(character))]
    if terms := details.prior_history(character):
        blocks += ["## Prior history", _labelled(terms)]
    if character.notes:
        blocks += ["## Notes", *filter(None, map(escaped, character.notes.splitlines()))]
    if story := details.life_story(character):
        blocks.append("## Life history")
    for title, events in story:
        blocks += [f"### {escaped(title)}", "\n".join([_event(each) for each in events])]
    blocks.append(f"*{escaped(details.notice(character))}*")
    blocks.append(f"*Lifepath: {escaped(details.origin(character))}.*")
    return "\n\n".join(filter(None, blocks)) + "\n"
