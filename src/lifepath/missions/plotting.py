"""Fitting a situation, a world and some people together."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from msgspec.structs import replace

from lifepath.engine.data.character import Character
from lifepath.errors import LifepathError
from lifepath.justice.load import Laws
from lifepath.missions import court, fees
from lifepath.missions.blanks import BLANK
from lifepath.missions.casting import Casting
from lifepath.missions.ground import Ground, is_peopled
from lifepath.missions.load import situations
from lifepath.missions.plot import GO_BETWEEN, Backstory, Figure, Plot, Stakes, Trouble
from lifepath.missions.schema import PATRON, TRUTHS, Picks, Situation
from lifepath.tables.books import Pack
from lifepath.tables.loader import loader_for
from lifepath.text.english import a
from lifepath.worlds.sector import Sector, World

T = TypeVar("T")

KIND_WEIGHTS = {"errand": 2.0, "case": 1.0, "heist": 1.0, "rescue": 1.0}
OLD_FACES = (0.85, 0.35)  # the chance of bringing back one person, and then of a second
FROM_A_MISSION = 2.0  # how much likelier to return is someone whom an earlier mission left
OFFERS = 0.5  # the chance that a patron who could settle a trouble offers to
UNSKILLED = 0.1  # the weight of a job for which the party has no skill; each that it has adds 1
RESCUE_JUMPS = 1  # from further off, help would come too late
INFLUENTIAL = 9  # the SOC at which a patron can have a warrant withdrawn


def _shuffled(weights: dict[T, float], dice: Random) -> list[T]:
    """The weightier tend to come first."""
    return sorted(weights, key=lambda each: -(dice.random() ** (1 / weights[each])))


class Plotter:
    """Makes a batch of missions, which repeat no situation or person while others are left."""

    def __init__(
        self,
        here: World,
        sector: Sector | None,
        jump: int,
        past: Backstory,
        packs: Sequence[Pack] = (),
    ) -> None:
        if not is_peopled(here):
            who = "Nobody lives" if here.profile.population == 0 else "Nobody is known to live"
            remedy = "name another as {world}"
            raise LifepathError(f"{who} on {here.label} to offer a mission.", "world", remedy)
        loader = loader_for(packs)
        self.book, self.crimes = loader.load(situations), loader.load(Laws).crimes
        self.here, self.ground = here, Ground(self.book, here, sector, jump)
        self.charted = sector is not None
        self.casting = Casting(self.book, packs, past.names)
        self.packs, self.is_held = packs, past.is_held
        self.faces, self.troubles, self.played = [*past.faces], past.troubles, [*past.played]

    def plot(self, kind: str, seed: int, place: int = 0) -> Plot:
        """Of that kind, or of any."""
        dice = Random(f"mission {seed} {place}")
        returning = self._returning(dice)
        wanted = [each.world for each in self.troubles]
        for name in self._in_order(kind, returning[:1], dice):
            situation = self.book.situations[name]
            for there in self.ground.destinations(situation.where, dice, wanted):
                if self.fits(situation, there):
                    self.played.insert(0, name)
                    return self._made(name, situation, there, returning, seed, dice)
        reach = "within reach of" if self.ground.jumps else "on"
        raise LifepathError(
            f"There is no place for {a(kind or 'mission')} {reach} {self.here.label}: it has too "
            "few people, too little law or technology, or courts that its profile does not give.",
            "kind",
            "try another {kind}" if kind else "name another {world}",
            *(() if self.charted else ("give a {sector}, so that it can lead elsewhere",)),
        )

    def _returning(self, dice: Random) -> list[Figure]:
        """Old faces who might be brought back. None is looked at twice in a batch."""
        wanted = next((n for n, chance in enumerate(OLD_FACES) if dice.random() >= chance), 2)
        weights = {face: FROM_A_MISSION if face.from_a_mission else 1.0 for face in self.faces}
        found: list[Figure] = []
        for face in _shuffled(weights, dice):
            if len(found) == wanted:
                break
            self.faces.remove(face)
            figure = face.meet()
            if figure and all(figure.person.name != each.person.name for each in found):
                found.append(figure)
        return found

    def _in_order(self, kind: str, returning: list[Figure], dice: Random) -> list[str]:
        """Those that have not been played, and that have a part for the old face, come first."""
        weights: dict[str, float] = {}
        for name, situation in self.book.situations.items():
            if kind in ("", situation.kind):
                parts = [self.casting.parts_for(situation, each) for each in returning]
                suits = max(parts[0].values(), default=0.2) if parts else 1.0
                weights[name] = KIND_WEIGHTS[situation.kind] * suits * self._aptitude(situation)
        if self.played and (latest := self.book.situations.get(self.played[0])):
            alike = [name for name in weights if self.book.situations[name].kind == latest.kind]
            weights |= {name: weights[name] / 4 for name in alike}
        staleness = {name: -place for place, name in reversed(list(enumerate(self.played)))}
        return sorted(_shuffled(weights, dice), key=lambda n: staleness.get(n, -len(self.played)))

    def _aptitude(self, situation: Situation) -> float:
        if self.is_held is None:
            return 1.0
        return UNSKILLED + sum(self.is_held(lead.skill) for lead in situation.leads)

    def _is_capital(self, situation: Situation, there: World) -> bool:
        tolerated = situation.is_tolerated_at(there.profile.law)
        return not tolerated and court.is_capital(situation.crime, there, self.packs)

    def _can_hire(self, situation: Situation, there: World) -> bool:
        """Only the wealthy can pay people to risk their necks."""
        least = self.casting.purses[situation.means].least
        is_wealthy = situation.funds or least >= self.casting.purses["wealthy"].least
        is_lawful = situation.is_lawful_at(there.profile.law)
        return bool(is_wealthy) or is_lawful or not self._is_capital(situation, there)

    def _picks(self, situation: Situation) -> dict[str, Picks]:
        known = self.book.picks | situation.picks
        used = {name for text in situation.wordings() for name, _ in BLANK.findall(text)}
        return {name: picks for name, picks in known.items() if name in used}

    def fits(self, situation: Situation, there: World) -> bool:
        ground = self.ground
        return (
            (situation.wreck is None or ground.jumps.get(there, 0) <= RESCUE_JUMPS)
            and ground.has(self.here, situation.needs_here)
            and ground.has(there, situation.needs)
            and self.casting.can_fill(situation, self.here, there)
            and all(ground.choices(there, picks) for picks in self._picks(situation).values())
            and court.is_known(situation.crime, there, self.packs)
            and self._can_hire(situation, there)
        )

    def _taken(
        self, situation: Situation, returning: list[Figure], dice: Random
    ) -> dict[str, Figure]:
        """A friend with no part makes the introduction."""
        taken: dict[str, Figure] = {}
        for figure in returning:
            parts = self.casting.parts_for(situation, figure)
            free = _shuffled({n: float(w) for n, w in parts.items() if n not in taken}, dice)
            if not free and figure.is_friendly and not taken:
                free = [GO_BETWEEN]
            if free:
                part = situation.parts.get(free[0])
                by_trade = part is None or self.casting.is_own_trade(part, figure.person)
                taken[free[0]] = replace(figure, by_trade=by_trade)
                self.casting.maker.reserve(figure.person.name)
        return taken

    def _offer(
        self, situation: Situation, patron: Character, fee: int, there: World, dice: Random
    ) -> Trouble | None:
        """Part of a debt, from what the fee leaves them, or a warrant on either world."""
        left = 0 if situation.funds else fees.spare(patron, self.book.fees) - fee
        sways = patron.characteristics.get("SOC", 0) >= INFLUENTIAL
        able = [
            replace(each, sum=min(each.sum, fees.rounded(min(left, fee))))
            for each in self.troubles
            if (each.kind == "debt" and left >= min(each.sum, fee // 2))
            or (each.kind == "warrant" and sways and each.world in (self.here.label, there.label))
        ]
        return dice.choice(able) if able and dice.random() < OFFERS else None

    def _stakes(self, situation: Situation, dice: Random) -> Stakes | None:
        if (wreck := situation.wreck) is None:
            return None
        salvage = fees.rounded(dice.randint(*wreck.salvage))
        share = round(salvage * self.book.fees.salvage_share)
        return Stakes(dice.randint(*wreck.hours), dice.randint(*wreck.lives), salvage, share)

    def _made(
        self,
        name: str,
        situation: Situation,
        there: World,
        returning: list[Figure],
        seed: int,
        dice: Random,
    ) -> Plot:
        ground, casting = self.ground, self.casting
        taken = self._taken(situation, returning, dice)
        figures = casting.cast(situation, self.here, there, taken, dice)
        patron, bearings = figures[PATRON].person, ground.bearings(there)
        jumps = ground.jumps.get(there, 0)
        risk = situation.risk + sum(each.condition.risk for each in bearings)
        fair = fees.fair_fee(situation, jumps, risk, self.book.fees)
        is_capital = self._is_capital(situation, there)
        if is_capital and not situation.is_lawful_at(there.profile.law):
            fair *= self.book.fees.capital
        fee = fees.fee_for(situation, patron, fair, self.book.fees, casting.purses)
        named = {crime for truth in situation.truths for crime in (truth.crime, truth.charge)}
        picks = self._picks(situation).items()
        return Plot(
            name=name,
            situation=situation,
            title=dice.choice(situation.titles),
            seed=seed,
            origin=self.here,
            destination=there,
            jumps=jumps,
            risk=risk,
            bearings=bearings,
            picks={blank: dice.choice(ground.choices(there, each)) for blank, each in picks},
            figures=figures,
            fee=fee,
            is_capital=is_capital,
            is_thin=fee < fair / 2 and all(each.pays != "double" for each in situation.truths),
            advance=fees.rounded(fee * self.book.fees.advance),
            crime=self.crimes[situation.crime].title,
            titles={crime: self.crimes[crime].title for crime in sorted(filter(None, named))},
            offer=self._offer(situation, patron, fee, there, dice),
            stakes=self._stakes(situation, dice),
            thrown=dice.randint(1, TRUTHS),
        )
