"""The Universal Character Format: name, careers, skills, traits and property, a line each.

Skills at level 0 have a line of their own, since there are twice as many of them as of the rest.
"""

from lifepath.engine.data.character import Character
from lifepath.engine.traveller import TERM
from lifepath.engine.uwp import upp_of
from lifepath.rendering.sheets.text.stat_block import (
    benefit_counts,
    closed,
    fate_mark,
    money,
    skill_list,
    styled_name,
    terms_in,
)
from lifepath.text.naming import plain
from lifepath.text.quantities import counted


def universal(character: Character) -> str:
    careers = character.careers
    rank = careers[-1].title if careers else ""
    if character.title and careers and careers[-1].name == "Noble":
        rank = ""  # it would read as a second title
    upp = upp_of(character.characteristics)
    if psi := character.facts.get("psi"):
        upp += "-" + upp_of({"PSI": psi})
    head = f"{rank} {styled_name(character)}  {upp}  Age {character.age}{fate_mark(character)}"
    served = ", ".join([f"{each.name} ({counted(terms_in(each), 'term')})" for each in careers])
    skills = skill_list(character)
    trained = [each for each in skills if not each.endswith("-0")]
    basic = [each for each in skills if each.endswith("-0")]
    lines = [head, f"{served}  Cr{character.cash:,}", ", ".join(trained), ", ".join(basic)]
    if not skills:
        lines.append("No skills")
    if character.race and (traits := character.particulars.get("traits")):
        lines.append(f"{character.race}: {', '.join(traits)}")
    counts = benefit_counts(character)
    owned = ", ".join([name if n == 1 else f"{name} (x{n})" for name, n in counts.items()])
    lines.append(". ".join([part for part in [owned, *money(character)] if part]))
    said: tuple[str, ...] = ("traits",) if character.race else ()
    if not any(
        each.title or each.employer or each.years != TERM * terms_in(each) for each in careers
    ):
        said += ("service",)  # the second line says it all
    elif len(careers) == 1 and careers[0].rank and not (rank or careers[0].employer):
        only = careers[0]  # whose rank the first line left out
        lines.append(f"Service: {only.name} ({only.title}, {counted(only.years, 'year')}).")
    return closed(character, [plain(line).strip() for line in lines if line], said)
