"""A world's government, courts and weapon laws, in plain words."""

from collections.abc import Sequence

from lifepath.engine.uwp import ehex
from lifepath.justice.data import Person, Scene
from lifepath.justice.load import Laws
from lifepath.text.english import listed
from lifepath.worlds.describing import UNKNOWN
from lifepath.worlds.sector import World


def _code(world: World) -> str:
    return "" if world.profile.government is None else ehex(world.profile.government)


def government(world: World, laws: Laws) -> str:
    code = _code(world)
    if code in laws.governments:
        return laws.governments[code].name
    return f"Type {code}" if code else UNKNOWN


def courts(world: World, laws: Laws) -> str:
    ruling = laws.governments.get(_code(world))
    if world.caution:
        return world.caution.removesuffix(".")
    if ruling is None:
        return "The rules give no courts for this government, so a trial asks you for the nearest"
    if ruling.divided:
        return "Each state has its own. Choose or roll the state when the law is met"
    if ruling.ruled_as:
        return ", ".join(filter(None, ["Those of its ruling power", world.owner]))
    titles = [laws.courts[name].title for name in dict.fromkeys(ruling.courts)]
    return f"A case goes before {listed(titles, 'or')}{', as a die decides' * (len(titles) > 1)}"


def _allowed(laws: Laws, level: int, *, guns: bool) -> list[str]:
    kind = [name for name, each in laws.weapons.items() if each.gun == guns]
    return [name for name in kind if name not in laws.banned(kind, level)]


def bans(level: int | None, laws: Laws) -> str:
    """What the level bans, or what it leaves if that is quicker to say."""
    if level is None:
        return UNKNOWN
    banned = laws.banned(list(laws.weapons), level)
    guns, others = (_allowed(laws, level, guns=each) for each in (True, False))
    if not banned:
        rule = "no weapon"
    elif not guns and not others:
        rule = "every weapon"
    elif not guns:
        blades = any(not laws.weapons[name].gun for name in banned)
        rule = f"every weapon but the {listed(others)}" if blades else "every gun"
    elif len(guns) < len(banned):
        rule = f"every gun but the {listed(guns)}"
    else:
        rule = f"the {listed(banned)}"
    return f"Level {level}, which bans {rule}"


def guns_on_show(scene: Scene, party: Sequence[Person], level: int, laws: Laws) -> str:
    """What they are taken to be, and whether they are legal. Empty if the referee has said."""
    if not scene.guns or scene.contraband == "shown":
        return ""
    owned = [name for each in party for name in each.weapons if laws.weapons[name].gun]
    banned = laws.banned(owned, level)
    if banned and not scene.contraband:
        names = listed(list(dict.fromkeys(banned)))
        return f"Law level {level} bans the party's {names}. A banned gun on show is contraband."
    legal = [name for name in owned if name not in banned]
    if len(legal) >= scene.guns:
        names = listed(list(dict.fromkeys(legal)))
        said = f"Law level {level} allows the guns on show, which are the party's {names}."
    else:
        unlisted = "Some of the guns on show" if legal else "The guns on show"
        if allowed := _allowed(laws, level, guns=True):
            how = f"of a kind that law level {level} allows, such as the {allowed[0]}"
        else:
            how = f"licensed, since law level {level} bans every gun"
        said = (
            f"{unlisted} are on no sheet, and are taken to be {how}. "
            "If they are illegal, say that contraband is shown."
        )
    return f"{said} Police react to the sight of legal guns, but make no arrest for them."
