"""The life path behind a role. It starts from scores that suit, so that no rare life is hunted."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from lifepath.analysis.goals.steering import steer_to_goal
from lifepath.analysis.loops.lives import seek
from lifepath.characters.aging import AgingRecord, grown_older
from lifepath.characters.amendments import lived_on
from lifepath.engine.data.character import Character
from lifepath.engine.data.history import Aging
from lifepath.engine.data.record import Options
from lifepath.engine.traveller import ADULT, TERM
from lifepath.engine.uwp import upp_of
from lifepath.errors import LifepathError
from lifepath.roles.places import meets
from lifepath.roles.schema import Life
from lifepath.rule_systems.local.lacks import local_tables
from lifepath.rule_systems.rulebook import Rulebook
from lifepath.tables.books import Pack
from lifepath.tables.loader import loader_for

LIVES = 100  # tried at each age, before a younger one is
LAST_LIVES = 1500  # tried at the youngest
AGINGS = 30  # tried, for one that is survived


def lived(
    life: Life, age: int, scores: dict[str, int], who: Options, packs: Sequence[Pack], dice: Random
) -> Character | None:
    """Someone of that age, or None if nobody so young has had such a life.

    `who` gives the name, gender and world. The years after the career are aging throws.
    """
    seed = dice.getrandbits(32)
    career = dice.choice(_open_careers(life, who.world, packs))
    serving = life.serving or age < ADULT + TERM
    youngest, oldest = life.rolled
    # Whoever has left a career has had some years since, in which to take up the role.
    first = min(age, oldest) if serving else min(dice.randint(youngest, oldest), age - 2)
    ages = [*range(first, youngest, -TERM), min(first, youngest)]
    for rolled in ages:
        lives = LAST_LIVES if rolled == ages[-1] else LIVES
        options = Options(
            system=life.system,
            careers=(career,),
            want=(f"career={career}", *life.want, *([] if serving else [f"age<={age}"])),
            rules=life.rules,
            steer=False,  # the career and its length are given, and weighing the options is slow
            upp=upp_of(scores),
            name=who.name,
            gender=who.gender,
            world=who.world,
            serving=serving,
            age=rolled if serving else None,
            terms=None if serving else max((rolled - ADULT) // TERM, 1),
            assignment=life.assignment if serving else "",
        )
        book = Rulebook(options, packs)
        if (index := seek(book.generator, steer_to_goal(book), seed, 0, lives)) < lives:
            return _aged(book.play(seed, index), age, packs, dice)
    return None


def fault_in(life: Life, packs: Sequence[Pack]) -> str:
    """Why a pack's life could not be rolled, if that is so."""
    try:
        for career in life.careers:
            options = Options(
                system=life.system,
                careers=(career,),
                want=(f"career={career}", *life.want),
                rules=life.rules,
                serving=life.serving,
                assignment=life.assignment if life.serving else "",
            )
            steer_to_goal(Rulebook(options, packs))
    except LifepathError as error:
        return str(error)
    return ""


def _open_careers(life: Life, world: str, packs: Sequence[Pack]) -> list[str]:
    if not world or len(life.careers) == 1:
        return life.careers
    needs = loader_for(packs).load(local_tables).careers
    found = [name for name in life.careers if name not in needs or meets(world, needs[name])]
    return found or life.careers


def _aged(character: Character, age: int, packs: Sequence[Pack], dice: Random) -> Character:
    if character.age >= age:
        return character
    for _ in range(AGINGS):
        passed = AgingRecord(years=age - character.age, seed=dice.getrandbits(32))
        older, entry = grown_older(character, passed, packs)
        if older.fate == "alive" and older.age == age:  # a crisis may add to the years
            return lived_on(character, older, entry)
    entry = Aging(text=f"Has lived on to {age}, with no aging throws.")
    return lived_on(character, replace(character, age=age), entry)
