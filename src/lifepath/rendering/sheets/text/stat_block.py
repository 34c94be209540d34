"""The traditional stat block."""

from typing import Final

from librt.strings import StringWriter

from lifepath.engine.data.character import RESTATED, CareerLine, Character
from lifepath.engine.snapshot import AnySheet, Sketch, skills_by_name
from lifepath.engine.traveller import TERM, Service
from lifepath.engine.uwp import upp_digit, upp_of
from lifepath.rule_systems import DEFAULT_SYSTEM
from lifepath.rule_systems.system import systems_lived
from lifepath.text.english import capital
from lifepath.text.naming import plain
from lifepath.text.quantities import counted, grouped, write_grouped, write_number

# True of nearly everyone, so left to the fuller sheets.
QUIET: Final = ("familiarity",)


def styled_name(character: AnySheet) -> str:
    """The name with its noble title: Sir Anton Holt, Baroness Ilsa Marrow."""
    title = character.title
    if title == "Knight" and character.gender == "male":
        title = "Sir"
    return f"{title} {character.name}" if title else character.name


def styled_career(character: AnySheet) -> str:
    """The last career and its rank: Navy Commander, Scout."""
    if not character.careers:
        return ""
    last: Service | CareerLine = character.careers[-1]
    if not last.title or (last.name == "Noble" and character.title):
        return last.name
    if last.title.endswith(last.name) and f" {last.title}".endswith(" " + last.name):
        return last.title
    return f"{last.name} {last.title}"


def terms_in(line: Service | CareerLine) -> int:
    """Someone met on the first day of a further term has not served in it yet."""
    fresh = line.ended == "serving" and line.terms > 1 and line.years == TERM * (line.terms - 1)
    return line.terms - 1 if fresh else line.terms


def terms_served(character: AnySheet) -> int:
    terms = 0
    for line in character.careers:
        terms += terms_in(line)
    return terms


def skill_list(character: Character) -> list[str]:
    skills: dict[str, int] = character.skills
    shown: list[str] = []
    for name, level in skills.items():
        out = StringWriter()
        _write_skill(out, name, level)
        shown.append(out.getvalue())
    return shown


def _write_skill(out: StringWriter, name: str, level: int) -> None:
    out.write(name)
    out.write("-")
    write_number(out, level)


def benefit_counts(character: AnySheet) -> dict[str, int]:
    counts: dict[str, int] = {}
    for name in character.benefits:
        counts[name] = counts.get(name, 0) + 1
    return counts


def possessions(character: AnySheet) -> list[str]:
    """The benefits, with repeats counted: 2 Low Passages."""
    if len(character.benefits) < 2:
        return character.benefits.copy()
    return [
        name if count == 1 else f"{count} {name}{'es' if name.endswith(('s', 'ch')) else 's'}"
        for name, count in benefit_counts(character).items()
    ]


def money(character: AnySheet) -> list[str]:
    """What is drawn and owed, besides cash."""
    parts: list[str] = []
    if character.pension:
        parts.append(f"Pension Cr{grouped(character.pension)} a year")
    if character.debt:
        parts.append(f"Owes Cr{grouped(character.debt)}")
    return parts


def background(character: Character, said: tuple[str, ...] = ()) -> list[tuple[str, str]]:
    """Labelled lines for all that a system adds: worlds, careers, particulars, the record."""
    lines: list[tuple[str, str]] = []
    if character.role:
        lines.append(("Role", character.role))
    if character.birthworld and character.birthworld != character.homeworld:
        lines.append(("Birthworld", character.birthworld))
    if character.homeworld:
        lines.append(("Homeworld", character.homeworld))
    careers = character.careers
    if "service" not in said and (len(careers) > 1 or (careers and careers[0].employer)):
        served: list[str] = []
        for each in careers:
            details = [each.employer, each.title, counted(each.years, "year")]
            served.append(f"{each.name} ({', '.join([part for part in details if part])})")
        lines.append(("Service", "; ".join(served)))
    particulars: dict[str, list[str]] = character.particulars
    for kind, texts in particulars.items():
        if kind.lower() not in said:
            lines.append((capital(kind), "; ".join(texts)))
    if (character.facts or character.amendments) and (record := criminal_record(character)):
        lines.append(("Record", record))
    if (character.amendments or character.away) and (words := standing_of(character)):
        lines.append(("Standing", words))
    return lines


def standing_of(character: Character) -> str:
    """Empty for the free, and for the dead, whose sheets are headed so."""
    if not (character.alive and (character.amendments or character.away)):
        return ""
    from lifepath.engine.data.position import position_of
    from lifepath.rendering.crime.plight import standing

    return standing(position_of(character))


def criminal_record(character: Character) -> str:
    facts: dict[str, int] = character.facts
    priors, waiting, dropped = 0, 0, 0
    if character.amendments or character.seed is None:
        from lifepath.rendering.crime import police_record

        priors = police_record.priors(character)
        waiting, dropped = police_record.arrests(character)
    counts = (
        (priors, "prior", ""),
        (facts.get("trials", 0) - priors, "trial", ""),
        (facts.get("convictions", 0), "conviction", ""),
        (waiting, "arrest", " not yet tried"),
        (dropped, "arrest", " closed without trial"),
        (facts.get("prison", 0), "year", " in prison"),
    )
    return ", ".join([counted(count, noun) + tail for count, noun, tail in counts if count])


def provenance(character: Character) -> str:
    """What reruns this life."""
    if character.players_copy:
        return "Players' copy"
    seed, index = character.seed, character.index
    chapters = character.chapters if character.amendments else []
    first = systems_lived(character)[0].name if chapters else character.system
    if seed is None:
        runs = "Restated copy" if RESTATED in character.particulars else "Typed in"
    else:
        runs = _run(first, str(seed), str(index))
    for chapter in chapters:
        record = chapter.record
        options = record.get("options")
        if isinstance(options, dict):
            system = options.get("system", DEFAULT_SYSTEM)
            runs += f"; then {_run(str(system), str(record.get('seed')), str(record.get('index')))}"
    return runs


def _run(system: str, seed: str, index: str) -> str:
    return f"{system}, seed {seed}, index {index}"


def stat_block(character: Character, name_first: bool = False) -> str:
    head, holdings = StringWriter(), StringWriter()
    _write_head(head, character, name_first)
    _write_holdings(holdings, character)
    return closed(character, [plain(head.getvalue().lstrip()), plain(holdings.getvalue())], QUIET)


def short_block(sketch: Sketch) -> str:
    """The stat block of one who has no background. Its words are not made `plain`."""
    out = StringWriter()
    _write_head(out, sketch, False)
    out.write("\n")
    _write_holdings(out, sketch)
    out.write("\n")
    _write_foot(out, sketch.gender, _run(sketch.system, str(sketch.seed), str(sketch.index)))
    out.write("\n")
    return out.getvalue()


def _write_head(out: StringWriter, character: AnySheet, name_first: bool) -> None:
    trade, name = styled_career(character), styled_name(character)
    if trade and not name_first:
        out.write(trade)
        out.write(" ")
    out.write(f"{name} ({trade})" if trade and name_first else name)
    out.write("  ")
    if isinstance(character, Sketch):
        for score in character.pc.stats:
            out.write(upp_digit(score))
    else:
        out.write(upp_of(character.characteristics))
    out.write("  Age ")
    write_number(out, character.age)
    out.write("  ")
    out.write(counted(terms_served(character), "term"))
    out.write("  Cr")
    write_grouped(out, character.cash)
    out.write(fate_mark(character))


def _write_holdings(out: StringWriter, character: AnySheet) -> None:
    start = len(out)
    if isinstance(character, Sketch):
        for held in skills_by_name(character.pc):
            if len(out) > start:
                out.write(", ")
            _write_skill(out, held.name, character.pc.level(held))
    else:
        out.write(", ".join(skill_list(character)))
    if len(out) == start:
        out.write("No skills")
    before = ". "
    for owned in possessions(character):
        out.write(before)
        out.write(owned)
        before = ", "
    for part in money(character):
        out.write(". ")
        out.write(part)
    out.write(".")


def _write_foot(out: StringWriter, gender: str, source: str) -> None:
    out.write("(")
    if gender:
        out.write(gender)
        out.write("; ")
    out.write(source)
    out.write(")")


def fate_mark(character: AnySheet) -> str:
    return "" if character.alive else "  DEAD" if character.fate == "dead" else "  WRITTEN OFF"


def closed(character: Character, lines: list[str], said: tuple[str, ...]) -> str:
    """A block's first lines, then the background that is not `said`, and what reruns the life."""
    for label, text in background(character, said):
        lines.append(plain(f"{label}: {text}."))
    if character.notes:
        lines.append(plain(f"Notes: {character.notes}"))
    foot = StringWriter()
    _write_foot(foot, character.gender, provenance(character))
    lines.append(plain(foot.getvalue()))
    lines.append("")
    return "\n".join(lines)
