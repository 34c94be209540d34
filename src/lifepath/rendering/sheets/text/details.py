"""What the fuller sheets say of a character, whatever they are written in."""

from lifepath.engine.data.character import Character
from lifepath.engine.data.record import Event
from lifepath.engine.uwp import upp_of
from lifepath.faces.making import face_of
from lifepath.rendering import project_made
from lifepath.rendering.bio.prose import bio
from lifepath.rendering.crime import police_record, trials
from lifepath.rendering.people.making import labelled_people
from lifepath.rendering.sheets.text.d20 import for_play, modifier, term_notes, years_of_study
from lifepath.rendering.sheets.text.history import chapters, later_chapters, time_served
from lifepath.rendering.sheets.text.history import parts_of as parts_of
from lifepath.rendering.sheets.text.stat_block import (
    background,
    possessions,
    provenance,
    skill_list,
    styled_career,
    terms_in,
)
from lifepath.rendering.story_links import findable as findable
from lifepath.rendering.story_links import linked as linked
from lifepath.rule_systems.meanings import meanings_on
from lifepath.rule_systems.system import system_of
from lifepath.text.dates import written
from lifepath.text.english import capital
from lifepath.text.naming import plain
from lifepath.text.quantities import counted, grouped
from lifepath.text.wrapping import filled

FATES = {"alive": "", "dead": "Dead", "written-off": "Written off"}
SERVICE_HEADER = ["Service", "Branch", "Terms", "Years", "Final rank", "Ended"]

Labelled = list[tuple[str, str]]


def summary(character: Character, zeros: bool = True) -> str:
    """Who this is in a line: Navy Commander, female, age 38, 5 terms. Any role leads.

    Without `zeros`, a life that has only begun has no age and no terms.
    """
    career = styled_career(character)
    parts = ["" if career == character.role else career, character.race, character.gender]
    if zeros or character.age:
        parts.append(f"age {character.age}")
    if system_of(character).sheet.levels:
        parts.append(f"level {character.level}")
    if study := years_of_study(character):
        parts.append(f"{time_served(character)} and {counted(study, 'year')} of study")
    elif zeros or character.terms:
        parts.append(time_served(character))
    parts.append(FATES[character.fate].upper())
    line = capital(", ".join(part for part in parts if part))
    return f"{character.role}: {line}" if character.role else line


def birth_date(character: Character) -> str:
    return "" if character.birth_day is None else written(character.birth_day)


def beside_score(character: Character, name: str) -> str:
    """A characteristic's UPP digit where that is a letter, and any modifier: "(A, +1)"."""
    value = character.characteristics[name]
    scores = system_of(character).scores
    beside = [upp_of({name: value})] if scores.upp and value > 9 else []
    if scores.modifier:
        beside.append(f"{scores.modifier(value):+}")
    return f"({', '.join(beside)})" if beside else ""


def score(character: Character, name: str) -> str:
    return f"{character.characteristics[name]} {beside_score(character, name)}".rstrip()


def looks(character: Character) -> Labelled:
    """The look, manner and motive."""
    return [(part.capitalize(), text) for part, text in face_of(character).parts().items() if text]


def portrait(character: Character) -> str:
    """The bio and the looks in filled lines, with a notice of what is project-made."""
    lines = [bio(character), ""] + [plain(f"{part}: {text}") for part, text in looks(character)]
    made = project_made.in_the_face(character) + project_made.on_the_sheet(character)
    lines.append(project_made.notice(made + project_made.in_the_story(character)))
    return "".join([filled(line, 80) + "\n" for line in lines])


def notice(character: Character) -> str:
    """A full sheet's closing line, on what is project-made."""
    return project_made.notice(project_made.in_full(character))


def offences(character: Character) -> list[str]:
    """Each conviction: those of the life, those of later trials, and any that are only counted."""
    found = [
        f"Age {each.age}: {', '.join(filter(None, [each.charge, each.sentence]))}."
        for each in trials.offences(character)
        if each.convicted
    ]
    found += [
        f"{each.date}: {police_record.brush_words(each)}"
        for each in police_record.convictions(character)
    ]
    if (untold := character.facts.get("convictions", 0) - len(found)) > 0:
        found.append(f"{counted(untold, 'conviction')} with no details.")
    return found


def skills(character: Character) -> list[str]:
    if not system_of(character).sheet.skill_ranks:
        return skill_list(character)
    return [f"{name} {ranks}" for name, ranks in character.skills.items()]


def skill_meanings(character: Character) -> Labelled:
    """What each skill is for, where that is known."""
    return [(name, line) for name, line in meanings_on(character).items() if line]


def service_rows(character: Character) -> list[list[str]]:
    return [
        [
            f"{line.name} (drafted)" if line.drafted else line.name,
            line.employer,
            str(terms_in(line)),
            str(line.years),
            line.title or (str(line.rank) if line.rank else ""),
            system_of(character).careers.endings.get(line.ended, line.ended),
        ]
        for line in character.careers
    ]


def means(character: Character) -> Labelled:
    lines = [("Cash", f"Cr{grouped(character.cash)}")]
    if character.pension:
        lines.append(("Pension", f"Cr{grouped(character.pension)} a year"))
    if character.debt:
        lines.append(("Debt", f"Cr{grouped(character.debt)}"))
    if character.benefits:
        lines.append(("Possessions", ", ".join(possessions(character))))
    return lines


def particulars(character: Character) -> Labelled:
    """All that a system adds, apart from the careers and the role, and the people of the life."""
    lines = [line for line in background(character) if line[0] not in ("Role", "Service")]
    lines += labelled_people(character)
    if born := birth_date(character):
        lines.insert(0, ("Born", born))
    if not system_of(character).sheet.levels:
        psi = character.facts.get("psi") if "psionics" not in character.particulars else None
        return [("PSI", str(psi)), *lines] if psi else lines
    facts = character.facts
    d20 = [("Experience", f"{character.xp or 0:,} XP")]
    if "psi" in facts:
        d20.append(("PSI", f"{facts['psi']} ({modifier(facts['psi']):+})"))
    if unspent := facts.get("unspent_feats"):
        d20.append(("Unspent feats", f"{unspent} general, besides those of class and race"))
    return d20 + for_play(character) + lines


def prior_history(character: Character) -> Labelled:
    """A T20 character's notes on each term."""
    return [(title, "; ".join(lines)) for title, *lines in term_notes(character)]


def life_story(character: Character) -> list[tuple[str, list[Event]]]:
    """The chapters of the life, then each amendment as a chapter of its own."""
    return chapters(trials.charged(character, character.events)) + later_chapters(character)


def origin(character: Character) -> str:
    """Where the character came from, and what a referee should know of the record."""
    parts = [provenance(character)]
    if record := character.record:
        if record.packs:
            parts.append(f"house rules {', '.join(record.packs)}")
        if record.undos:
            parts.append(counted(record.undos, "undo"))
        if record.typed_dice:
            parts.append(f"{counted(record.typed_dice, 'throw')} typed in")
    return "; ".join(parts)
