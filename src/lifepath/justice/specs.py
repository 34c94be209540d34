"""From what a referee asks for to a spec that is ready to play."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import Any

import msgspec
from msgspec.structs import replace

from lifepath.engine.data.character import Character
from lifepath.engine.uwp import ehex, split_world
from lifepath.errors import LifepathError
from lifepath.justice.data import Backer, Person, Spec, Standing
from lifepath.justice.effects import person_of
from lifepath.justice.load import Laws
from lifepath.justice.options import LawAsk, read_options
from lifepath.justice.rulebook import LawRulebook
from lifepath.justice.rules.court import UNKNOWN_STATUS
from lifepath.justice.system import SYSTEM
from lifepath.justice.text.local_law import guns_on_show
from lifepath.limits import LARGEST_PARTY
from lifepath.rule_systems.rulebook import choose_switches
from lifepath.rule_systems.system import system_of
from lifepath.tables.books import Pack
from lifepath.tables.loader import loader_for
from lifepath.text.naming import find, fold
from lifepath.worlds.sector import World

Party = Character | Person | Sequence[Character | Person]

_PERSONAL = ("soc", "admin", "bribery", "forgery", "cash", "priors", "local")
_SCENE = ("situation", "wounded", "better_armed", "contraband", "met_at_random")
_BRIEF = ("line", "evidence", "lawyer", "repentant")
_SPEC = ("run_on", "weeks", "judge_skills", "answers")


def make_spec(
    kind: str,
    world: World,
    crime: str | Sequence[str],
    party: Party,
    given: LawAsk,
    packs: Sequence[Pack],
) -> Spec:
    ask, listed = read_options(given), loader_for(packs).load(Laws)
    standing: Standing = ask.get("standing", Standing())
    lapsed = {name: each for name, each in standing.crimes.items() if name not in listed.crimes}
    laws = listed.knowing(lapsed)
    notes = [
        f"The tables no longer list {each.title}. It stands as its warrant has it: "
        f"DM {each.dm:+}, sentenced as {each.line}."
        for each in lapsed.values()
    ]
    people = _people(kind, party, world, laws, ask, notes)
    for place in ask.get("players", ()):
        if not 0 <= place < len(people):
            raise LifepathError(f"The party has no member {place}.", "players")
        people[place] = replace(people[place], player=True)
    if standing.backers:
        people = [_backed(*pair, ask, notes) for pair in zip(people, standing.backers, strict=True)]
    charges = [laws.crime_named(name) for name in _several(crime)]
    standing = _standing(
        replace(standing, crimes=lapsed, backers=()), laws, len(people), laws.worst(charges), ask
    )
    if world.caution:
        notes.append(world.caution)
    elif not standing.government:
        standing = replace(standing, government=_ruling_power(world, laws, notes))
    if kind == "trial" and not standing.warrants:
        charges.append(standing.wanted)
    patron, patron_dm = _patron(laws, people, ask, notes)
    fields = {
        "kind": kind,
        "world": world.label,
        "row": world if world.hex else None,
        "party": people,
        "standing": standing,
        "scene": {**_only(ask, _SCENE), "guns": _guns(laws, people, ask)},
        "brief": {
            **_only(ask, _BRIEF),
            "crime": laws.worst(charges),
            "patron": patron,
            "patron_dm": patron_dm,
        },
        "rules": choose_switches(SYSTEM, ask.get("rules", {})),
        **_only(ask, (*_SPEC, "law_level", "tech_level")),
    }
    try:
        spec = msgspec.convert(msgspec.to_builtins(fields), Spec)
    except msgspec.ValidationError as error:
        message, _, path = str(error).partition(" - at `$")
        field = path.rpartition(".")[2].rstrip("`").partition("[")[0]
        wanted = message.replace("`int`", "a whole number").replace("`", "")
        raise LifepathError(f"Bad {field.replace('_', ' ')}: {wanted}.", field) from None
    check_lawyer(laws, spec.brief.lawyer, spec.party)
    law = LawRulebook(spec, packs).generator.setting.law or 0
    notes += filter(None, [guns_on_show(spec.scene, people, law, laws)])
    return replace(spec, notes=tuple(notes))


def _only(ask: dict[str, Any], keys: Sequence[str]) -> dict[str, Any]:
    return {key: ask[key] for key in keys if key in ask}


def _several(names: str | Sequence[str]) -> list[str]:
    listed = [names] if isinstance(names, str) else names
    return [name.strip() for each in listed for name in each.split(",") if name.strip()]


def _ruling_power(world: World, laws: Laws, notes: list[str]) -> str:
    """The government of a captive world's owner, if the sector names one that has courts."""
    if not world.owner:
        if "O:" in world.remarks:
            notes.append(f"The owner of {world.label} ({world.remarks}) is not in the sector file.")
        return ""
    digits = world.profile.government, split_world(world.owner)[1].government
    own, ruler = ("" if digit is None else ehex(digit) for digit in digits)
    known = laws.governments
    if not (own in known and known[own].ruled_as and ruler in known and known[ruler].courts):
        return ""
    notes.append(f"{world.label} is owned by {world.owner}, and uses its courts.")
    return ruler


def _check_sheet(sheet: Character, ask: dict[str, Any], notes: list[str]) -> None:
    soc, skills = system_of(sheet).scores.on_2d6(sheet)
    if (soc, skills) != (sheet.characteristics.get("SOC", soc), sheet.skills):
        seen = [f"SOC {ask.get('soc', soc)}"]
        seen += [f"{name}-{ask.get(name.lower(), level)}" for name, level in skills.items()]
        notes.append(f"By a project-made ruling, {sheet.name} counts as {', '.join(seen)}.")
    if ask.get("cash", sheet.cash) > sheet.cash:
        notes.append(
            f"{sheet.name}'s sheet has Cr{sheet.cash:,}. Whatever is spent past that is a debt."
        )


def _people(
    kind: str, party: Party, world: World, laws: Laws, ask: dict[str, Any], notes: list[str]
) -> list[Person]:
    members = [party] if isinstance(party, Character | Person) else list(party)
    if len(members) > LARGEST_PARTY:
        raise LifepathError(
            f"A party has at most {LARGEST_PARTY} members, not {len(members):,}.", "character"
        )
    for member in members:
        if isinstance(member, Character):
            _check_sheet(member, ask, notes)
    people = [m if isinstance(m, Person) else person_of(m, world.label) for m in members]
    return [
        replace(
            person,
            weapons=tuple(name for name in person.weapons if name in laws.weapons),
            **_only(ask, _PERSONAL),
        )
        for person in people or [Person(name="The accused" if kind == "trial" else "The traveller")]
    ]


def _standing(
    standing: Standing, laws: Laws, size: int, charge: str, ask: dict[str, Any]
) -> Standing:
    changes = _only(ask, ("attention",))
    wanted = ask.get("wanted", standing.wanted)
    if wanted is True:
        wanted = standing.wanted or charge or "disorder"
    changes["wanted"] = laws.crime_named(wanted) if wanted else ""
    if "wanted" in ask:  # the referee speaks of them all, and each keeps a worse warrant
        named = laws.crime_named(wanted) if isinstance(ask["wanted"], str) and wanted else ""
        own = [
            laws.worst([each, named]) or charge or "disorder" if wanted else ""
            for each in standing.warrants
        ]
        changes |= {"warrants": tuple(own), "wanted": laws.worst(own) or changes["wanted"]}
    if "government" in ask:
        changes["government"] = ehex(ask["government"])
    if "priors" in ask:
        changes["priors"] = (ask["priors"],) * size
    if "released" in ask:
        changes["released"] = (ask["released"],) * size
    return replace(standing, **changes)


def _guns(laws: Laws, people: list[Person], ask: dict[str, Any]) -> Any:
    """How many guns are on show. If no number is given: those on the sheets, or one each."""
    guns = ask.get("guns", 0)
    if guns is True or (not guns and ask.get("better_armed")):
        owned = sum(laws.weapons[name].gun for each in people for name in each.weapons)
        return owned or len(people)
    return guns or 0


def _backed(
    person: Person, backers: Sequence[Backer], ask: dict[str, Any], notes: list[str]
) -> Person:
    """With linked patrons in place of the words that they were cast from."""
    left = list(person.patrons)
    for backer in backers:
        if backer.words in left:
            left.remove(backer.words)
        if backer.dm is None:
            notes.append(f"{backer.label} can no longer speak for {person.name}.")
    able = sorted((each for each in backers if each.dm is not None), key=lambda b: -(b.dm or 0))
    refused = "none" in map(fold, _several(ask.get("patron", ())))
    return replace(person, patrons=tuple(left), backers=() if refused else tuple(able))


def _backer(laws: Laws, people: list[Person], key: str) -> Backer | None:
    """The weightiest who is meant. A row of the table is never taken for part of a name."""
    meant = [
        each
        for person in people
        for each in person.backers
        if key in (fold(each.name), fold(each.words))
        or (key not in laws.patrons and key in fold(each.label))
    ]
    return max(meant, key=lambda each: each.dm or 0) if key and meant else None


def _patron(
    laws: Laws, people: list[Person], ask: dict[str, Any], notes: list[str]
) -> tuple[str, int | None]:
    """The best of the patrons named, with the DM where it is known."""
    given, dm = ask.get("patron", ()), ask.get("patron_dm")
    recorded = [name for each in people for name in each.patrons]
    found: list[tuple[str, int | None]] = []
    for name in filter(None, map(str.strip, [given] if isinstance(given, str) else given)):
        key = fold(name)
        if key == "none":
            continue
        if name.lstrip("+").isdecimal() and len(name) < 4:
            found.append(("", int(name)))
        elif backer := _backer(laws, people, key):
            found.append((backer.label, backer.dm))
        elif key in laws.patrons:
            found.append(laws.patrons[key])
        elif own := [each for each in recorded if key and key in fold(each)]:
            found.append(laws.patrons.get(fold(own[0]), (own[0], None)))
        elif dm is None and get_close_matches(key[:100], laws.patrons, n=1, cutoff=0.8):
            known = {each: (each, patron.row - 1) for each, patron in laws.book.patrons.items()}
            found.append(find(name, known, "patron", "patron"))
        else:
            found.append((name, None))
    if not found:
        return "", dm
    name, listed = max(found, key=lambda each: UNKNOWN_STATUS if each[1] is None else each[1])
    if dm is None and listed is None:
        notes.append(
            f"{name} is not on the patron table, and counts as +{UNKNOWN_STATUS} "
            "unless the referee gives a DM."
        )
    return name, listed if dm is None else dm


def check_lawyer(laws: Laws, offered: int | None, party: Sequence[Person]) -> None:
    least = laws.book.prices.lawyer
    if not offered:
        return
    if offered < least:
        raise LifepathError(
            f"No lawyer works for Cr{offered:,}. The cheapest costs Cr{least:,}.", "lawyer"
        )
    for person in party:
        if person.cash is not None and person.cash < offered:
            raise LifepathError(
                f"{person.name} has Cr{person.cash:,}, and cannot pay a lawyer Cr{offered:,}.",
                "lawyer",
            )
