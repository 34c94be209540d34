"""A dated criminal record."""

from collections.abc import Sequence
from textwrap import fill

from msgspec import Struct, to_builtins

from lifepath.engine.data.character import Character
from lifepath.engine.data.history import Amendment
from lifepath.engine.data.position import position_of
from lifepath.faces.making import face_of
from lifepath.rendering.crime import police_record
from lifepath.rendering.crime.plight import standing
from lifepath.rendering.crime.police_record import Row
from lifepath.rendering.crime.trials import Offence, trials_among
from lifepath.rendering.project_made import notice
from lifepath.rendering.sheets.text.stat_block import styled_career, styled_name
from lifepath.rendering.volumes import volumes
from lifepath.text.english import capital
from lifepath.text.naming import plain
from lifepath.text.quantities import counted

_STAMPS = {
    "dead": "Dead",
    "written-off": "Written off",
    "held": "In custody",
    "away": "Away",
    "wanted": "Wanted",
    "under vows": "Under vows",
}


class _Sheet(Struct):
    name: str
    facts: list[tuple[str, str]]
    look: str
    counts: list[tuple[str, int]]
    stamp: str
    rows: list[Row]
    closing: str
    note: str


def _row(offence: Offence) -> Row:
    words = capital(offence.charge)
    if offence.sentence:
        words += f": {offence.sentence}"
    return Row(f"Age {offence.age}", "Convicted" if offence.convicted else "Acquitted", f"{words}.")


def _rows(character: Character, tried: dict[int, Offence]) -> list[Row]:
    """What is only counted, and then the whole history in order."""
    told = sum(each.convicted for each in tried.values()) + len(
        police_record.convictions(character)
    )
    untold = (
        ("Priors", "prior", police_record.priors(character)),
        ("Convicted", "conviction", character.facts.get("convictions", 0) - told),
    )
    rows = [
        Row("Undated", heading, f"{counted(count, noun)} with no details.")
        for heading, noun, count in untold
        if count > 0
    ]
    run: list[Amendment] = []
    for volume in volumes(character):
        if volume.is_chapter:
            rows += police_record.rows(character, run)
            rows += [_row(tried[at]) for at in volume.places if at in tried]
            run = []
        elif volume.entry is not None:
            run.append(volume.entry)
    return [*rows, *police_record.rows(character, run)]


def _counts(character: Character) -> list[tuple[str, int]]:
    """Nothing is known of how priors ended, so beside them a count of none is left out."""
    facts, priors = character.facts, police_record.priors(character)
    counts = [
        ("Trials", facts.get("trials", 0) - priors),
        ("Convictions", facts.get("convictions", 0)),
        ("Years in prison", facts.get("prison", 0)),
    ]
    return [("Priors", priors), *(each for each in counts if each[1])] if priors else counts


def _past(character: Character, known: bool) -> str:
    """The stamp of someone who is free."""
    if character.facts.get("convictions"):
        return "Convicted"
    if police_record.priors(character):
        return "On record"
    return "No convictions" if known else "Clean"


def _sheet(character: Character) -> _Sheet:
    tried = dict(trials_among(character, character.life_events))
    rows, counts = _rows(character, tried), _counts(character)
    position, face = position_of(character), face_of(character)
    known = bool(rows or any(count for _, count in counts) or character.facts.get("untried"))
    closing = "End of record." if known else "A clean record: no arrests, warrants or convictions."
    if character.alive and (words := standing(position)):
        closing = f"Standing: {words}. {closing}"
    about = {
        "Occupation": styled_career(character),
        "Age": str(character.age),
        "Gender": character.gender.capitalize(),
        "People": character.people,
        "Homeworld": character.homeworld or "",
    }
    made = [] if "look" in face.edited else ["the description"]
    if ages := dict.fromkeys(str(each.age) for each in tried.values() if each.project_made):
        made.append(f"what was charged at age {', '.join(ages)}, but no verdict or sentence")
    return _Sheet(
        styled_name(character),
        [each for each in about.items() if each[1]],
        face.look,
        counts,
        _STAMPS.get(position.footing) or _past(character, known),
        rows,
        closing,
        notice(made),
    )


def rap_sheet_text(character: Character) -> str:
    sheet = _sheet(character)
    head = [
        f"CRIMINAL RECORD: {sheet.name} [{sheet.stamp.upper()}]",
        " ".join(f"{label}: {value}." for label, value in sheet.facts),
        sheet.look,
        " ".join(f"{label}: {count}." for label, count in sheet.counts),
    ]
    lines = [*(fill(plain(line), 80) for line in head), ""]
    for when, kind, words in sheet.rows:
        lines.append(fill(plain(f"{when:9} {kind:11} {words}"), 80, subsequent_indent=" " * 22))
    lines += [fill(plain(line), 80) for line in (sheet.closing, sheet.note) if line]
    return "\n".join(lines) + "\n"


def rap_sheet_pdf(characters: Sequence[Character], paper: str) -> bytes:
    from lifepath.rendering.crime.printing import printed

    pages = [to_builtins(_sheet(each)) for each in characters]
    return printed("rap-sheet", "Criminal record", pages, paper)
