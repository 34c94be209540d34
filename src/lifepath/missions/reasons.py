"""What in a person's own life explains the part that they take."""

from collections.abc import Iterator
from random import Random

from lifepath.engine.data.character import Character
from lifepath.missions.plot import Reason
from lifepath.missions.schema import Sections, Stance
from lifepath.rendering.bio.english import years
from lifepath.rendering.phrasebook import phrasebook
from lifepath.rule_systems.system import books_lived
from lifepath.text.english import a

Fact = tuple[str, dict[str, str]]
# The blanks that each fact fills.
FACTS = {
    "prison": ("years",),
    "convicted": (),
    "debt": ("sum",),
    "decorated": (),
    "discharged": ("years", "service"),
    "refused": ("service",),
    "ranked": ("rank", "a_rank", "service"),
    "passed over": ("service",),
    "drafted": ("service",),
    "lowborn": (),
    "highborn": (),
    "served": ("years", "service"),
    "schooled": (),
    "unschooled": (),
    "sickly": (),
    "strong": (),
    "self-made": (),
}
CHOSEN_FROM = 3  # of the most telling facts


def _of_careers(person: Character) -> Iterator[Fact]:
    book = phrasebook(books_lived(person))
    services = {
        name: each.service
        for name, each in book.callings.items()
        if each.service and not each.spent
    }
    # Only an institution promotes people, or turns them away.
    bodies = {name: each for name, each in services.items() if book.callings[name].sought}
    lived = {line.name for line in person.careers}
    for event in person.life_events:
        if event.success is False and (service := bodies.get(event.career or "")):
            if event.step == "enlistment" and event.career not in lived:
                yield "refused", {"service": service}
            elif event.step == "promotion":
                yield "passed over", {"service": service}
    for line in person.careers:
        if line.name not in bodies or line.years < 2:
            continue
        spent = {"years": years(line.years), "service": bodies[line.name]}
        yield "served", spent
        if line.ended in ("discharged", "dismissed"):
            yield "discharged", spent
        if line.drafted:
            yield "drafted", spent
        if line.title in book.ranks:
            rank = book.names.get(line.title, line.title)
            yield "ranked", spent | {"rank": rank, "a_rank": a(rank)}


def facts_of(person: Character) -> dict[str, dict[str, str]]:
    """The most telling first. Everybody has the last."""
    found = dict(_of_careers(person))
    prison, born = person.facts.get("prison", 0), person.initial.get("SOC", 7)
    if prison:
        found["prison"] = {"years": years(prison)}
    if person.debt:
        found["debt"] = {"sum": f"Cr{person.debt:,}"}
    plain = {
        "convicted": person.facts.get("convictions") and not prison,
        "decorated": person.particulars.get("medal"),
        "lowborn": born <= 4,
        "highborn": born >= 10,
        "schooled": person.initial.get("EDU", 7) >= 10,
        "unschooled": person.initial.get("EDU", 7) <= 4,
        "sickly": person.initial.get("END", 7) <= 4,
        "strong": person.initial.get("STR", 7) >= 10,
        "self-made": True,
    }
    found |= {fact: {} for fact, holds in plain.items() if holds}
    return {fact: found[fact] for fact in FACTS if fact in found}


def reason_for(
    person: Character, stance: Stance, book: Sections, used: set[str], dice: Random
) -> Reason | None:
    """`used` has the facts and wordings of the others in the mission, which it avoids."""
    facts = {f: blanks for f, blanks in facts_of(person).items() if stance in book.reasons[f]}
    fresh = [fact for fact in facts if fact not in used]
    telling = [fact for fact in fresh if fact != "self-made"]
    if not facts:
        return None
    fact = dice.choice((telling or fresh or list(facts))[:CHOSEN_FROM])
    used.add(fact)
    wordings = book.reasons[fact][stance]
    wording = dice.choice([each for each in wordings if each not in used] or wordings)
    used.add(wording)
    return Reason(fact, wording, facts[fact])
