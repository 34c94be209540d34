"""What the destination's courts would do with those who are caught."""

from collections.abc import Sequence
from fractions import Fraction

from lifepath.errors import LifepathError
from lifepath.justice.data import Spec
from lifepath.justice.odds.trial import trial_odds
from lifepath.justice.specs import make_spec
from lifepath.missions.data import CourtChances
from lifepath.missions.plot import Plot
from lifepath.tables.books import Pack
from lifepath.worlds.sector import World

STRANGER = "An ordinary traveller"


def is_known(crime: str, world: World, packs: Sequence[Pack]) -> bool:
    """Whether its profile says enough for a trial there."""
    try:
        make_spec("trial", world, crime, (), {}, packs)
    except LifepathError:
        return False
    return world.profile.law is not None


def strangers_chances(plot: Plot, packs: Sequence[Pack]) -> list[CourtChances]:
    if plot.is_tolerated:
        return []
    spec = make_spec("trial", plot.destination, plot.situation.crime, (), {}, packs)
    return chances(spec, [STRANGER], packs)


def is_capital(crime: str, world: World, packs: Sequence[Pack]) -> bool:
    """Whether a stranger who is caught is likelier to die than not."""
    spec = make_spec("trial", world, crime, (), {}, packs)
    return Fraction(trial_odds(spec, packs, 0, levers=False).death) >= Fraction(1, 2)


def chances(spec: Spec, names: Sequence[str], packs: Sequence[Pack]) -> list[CourtChances]:
    """For each defendant, with no lawyer and no evidence."""
    found = []
    for place, name in enumerate(names):
        odds = trial_odds(spec, packs, place, levers=False)
        by_chance = sorted(odds.sentences, key=lambda each: Fraction(each.chance))
        sentences: dict[str, str] = {}
        for each in by_chance:
            others = sentences.get(each.verdict, each.text) != each.text
            sentences[each.verdict] = f"most often {each.text}" if others else each.text
        found.append(CourtChances(name, odds.outcomes, odds.death, odds.exact, sentences))
    return found
