"""Where a T20 character starts: eight abilities and a race."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from lifepath.engine.entries import Option
from lifepath.rule_systems.t20.rules.person import Person
from lifepath.rule_systems.t20.rules.scores import ABILITIES, EVERY_ABILITY, Ability, Race

ARRANGEMENTS: Final = [
    Option("as rolled", "keep the scores in the order thrown"),
    Option("assign", "place each score, highest first", dict.fromkeys(ABILITIES, 1.0)),
]
# For each set of abilities, as bits, its members.
_SETS: Final = [[each for each in EVERY_ABILITY if bits >> each.stat & 1] for bits in range(256)]


@final
class Birth:
    def __init__(
        self, person: Person, given: list[int], race: Race | None, wanted: list[Ability]
    ) -> None:
        """`given` has a score or 0 for each ability. `wanted` should get the best of the rest."""
        self.person: Final = person
        self.life: Final = person.life
        self.pc: Final = person.pc
        self.given = vec[i64](given)
        self.race = race
        self.unset: i64 = sum([1 << stat for stat in range(8) if not given[stat]])
        self.arrangeable = given.count(0) > 1
        self.wanted = [each for each in wanted if not given[each.stat]]
        self.scores = vec[i64]([0] * 8)

    def begin(self) -> None:
        life, pc, person = self.life, self.pc, self.person
        pc.race = ""
        for stat in range(i64(8)):
            score = self.given[stat]
            if not score:
                if life.logging:
                    life.concerning(ABILITIES[stat])
                score = life.best("ability", 4, 3)
                if life.logging:
                    life.tell("score", ABILITIES[stat], score)
            pc.born_with(stat, score)
        if self.arrangeable:
            assigns = bool(self.wanted) or (len(life.standing) > 0 and "assign" in life.standing)
            if life.choose("arrange", ARRANGEMENTS, i64(assigns)):
                self._assign()

        race = self.race
        if race is None:
            race = life.pick("race", person.tables.races, 0)
        person.race = race
        pc.race = race.name
        for each in race.shifts:
            pc.stats[each.stat] = max(pc.stats[each.stat] + each.points, i64(1))
        if race.shifts:
            life.event("race")
            life.tell("modifiers", race.printed)
        pc.age = race.adult
        person.gain(race.xp)

    def _assign(self) -> None:
        life, pc, scores = self.life, self.pc, self.scores
        count: i64 = 0
        for ability in _SETS[self.unset]:
            score = pc.stats[ability.stat]
            place = count
            while place and scores[place - 1] < score:
                scores[place] = scores[place - 1]
                place -= 1
            scores[place] = score
            count += 1
        unset = self.unset
        for place in range(count):
            options = _SETS[unset]
            about = str(scores[place]) if life.logging or life.source is not None else ""
            stat = life.pick("assign", options, self._advice(unset), about).stat
            pc.born_with(stat, scores[place])
            unset ^= 1 << stat
        if life.logging:
            life.event("arrange")
            life.tell(
                "assigned", ", ".join([f"{a.name} {pc.stats[a.stat]}" for a in EVERY_ABILITY])
            )

    def _advice(self, unset: i64) -> i64:
        for ability in self.wanted:
            if unset >> ability.stat & 1:
                return len(_SETS[unset & ((1 << ability.stat) - 1)])
        return self.life.whim(len(_SETS[unset]))
