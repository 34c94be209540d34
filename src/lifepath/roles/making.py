"""From a description, a world and a seed to a person. The life is real; the rest is amendments."""

from collections.abc import Mapping, Sequence
from random import Random

from msgspec.structs import replace

from lifepath.characters.amendments import amend
from lifepath.characters.posting import appointed, localised
from lifepath.engine.data.character import SPECIES, Character
from lifepath.engine.data.history import Posted
from lifepath.engine.data.record import Options
from lifepath.engine.data.state import Kit
from lifepath.engine.names import Names, make_name, spelt_out
from lifepath.engine.uwp import split_world
from lifepath.errors import LifepathError, NotFoundError
from lifepath.faces.making import dealt_face, face_of
from lifepath.roles.catalogue import catalogue
from lifepath.roles.dealing import Dealer, as_asked
from lifepath.roles.lives import lived
from lifepath.roles.places import meets, obstacle, visits
from lifepath.roles.reading import Description, read
from lifepath.roles.schema import Quality, Role
from lifepath.roles.terms import RETIRED
from lifepath.rule_systems.common.vocabulary import Vocabulary
from lifepath.rule_systems.duty.kit import duty_tables
from lifepath.rule_systems.local.lacks import local_tables
from lifepath.rule_systems.system import system_of
from lifepath.tables.books import Pack
from lifepath.tables.loader import loader_for
from lifepath.tables.schema import split_level
from lifepath.text.english import a, capital
from lifepath.text.naming import fold

SCORES = ("STR", "DEX", "END", "INT", "EDU")
USUAL = 4  # the least that anyone in work has of a score, unless it is asked for
HIGHEST = 15
AGING_BEGINS, YEARS_TO_A_POINT = 28, 6  # roughly what the aging throws take from the body
TRIES = 4  # sets of starting scores
HUMAN = "human"
UNTITLED = 10  # the highest SOC that brings no title
Limits = dict[str, tuple[int, int]]


def person(
    words: str | Description, world: str = "", seed: int = 0, packs: Sequence[Pack] = ()
) -> Character:
    """One person, on a world given by its label. `Maker` makes several who do not repeat."""
    maker = Maker(packs, alone=True)
    return maker.make(maker.read(words) if isinstance(words, str) else words, world, seed)


class Maker:
    """Makes the people of one party or batch."""

    def __init__(self, packs: Sequence[Pack] = (), *, alone: bool = False) -> None:
        self.packs = packs
        self.loader = loader_for(packs)
        self.known = self.loader.load(catalogue)
        self.book = self.known.book
        self.dealer = Dealer(alone=alone)

    def reserve(self, *names: str) -> None:
        """Give nobody a part of one of these names."""
        self.dealer.dealt.update(part for name in names for part in name.split())

    def read(self, words: str) -> Description:
        return read(words, self.known)

    @staticmethod
    def home_of(character: Character) -> str:
        """The label of their homeworld, if it has a UWP."""
        try:
            split_world(character.homeworld or "")
        except LifepathError:
            return ""
        return character.homeworld or ""

    def found_on(self, asked: Description, world: str) -> list[str]:
        """Those of the roles asked for that the world has."""
        return [n for n in asked.roles if not obstacle(self.book, self.book.roles[n], world)]

    def make_anyway(
        self, asked: Description, world: str, seed: object, name: str = ""
    ) -> Character:
        """`make`, but someone whom the world lacks comes from elsewhere."""
        return self.make(asked, world if self.found_on(asked, world) else "", seed, name)

    def make(
        self, asked: Description, world: str, seed: object, name: str = "", *, insist: bool = False
    ) -> Character:
        """To `insist` is to have them on the world, whatever it lacks."""
        dice = Random(f"{seed} {asked.roles[0]}")
        if not (found := asked.roles if insist else self.found_on(asked, world)):
            why = obstacle(self.book, self.book.roles[asked.roles[0]], world)
            raise LifepathError(
                f"No {asked.roles[0]} is to be found on {world}: {why}.",
                "world",
                "name another as {world}",
                "use {world=any} for someone from elsewhere",
            )
        called = self.dealer.one(dice, found)
        role, qualities = self._role(called, asked), self._qualities(asked)
        home = "" if visits(role, world) and not insist else world
        life = self.book.lives[self.book.roles.get(asked.life_of, role).life]
        if RETIRED in qualities or asked.formerly:
            life = replace(life, serving=False)
        needed = {score: max(n, role.scores.get(score, 0)) for score, n in life.scores.items()}
        limits = _limits(replace(role, scores=role.scores | needed), qualities)
        age = _age(role, asked, qualities, life.rolled[0], dice)
        who = self._named(qualities, name, dice)
        for _ in range(TRIES):
            scores = _starting_scores(_before_aging(limits, age), qualities, dice)
            if character := lived(life, age, scores, replace(who, world=home), self.packs, dice):
                return self._fitted(character, asked, called, dice)
        raise NotFoundError(
            f"No life was found that makes {a(called)} of {age}. Try another age.",
            "words",
        )

    def seat(self, members: Sequence[Character]) -> None:
        """Have their faces and bios repeat nothing, in place, but what was asked of them all."""
        from lifepath.rendering.bio.seating import seat

        seat(members)
        for each in members:
            asked = [self.book.qualities[name] for name in each.work.qualities] if each.work else []
            each.face = as_asked(face_of(each), asked)

    def _role(self, called: str, asked: Description) -> Role:
        role = self.book.roles[called]
        if family := self.book.roles.get(asked.kin_of):
            return replace(role, standing=family.standing, wealth=family.wealth)
        return role

    def _qualities(self, asked: Description) -> dict[str, Quality]:
        return {name: self.book.qualities[name] for name in asked.qualities}

    def _named(self, qualities: Mapping[str, Quality], name: str, dice: Random) -> Options:
        """With a first name and a surname that nobody else in the batch has, if there are any."""
        gender, species = _of_kind(qualities, "gender"), _of_kind(qualities, "species")
        given = spelt_out(qualities[species].names) if species else []
        own = Names(given, given, []) if given else None
        for _ in range(20):
            drawn, sex = make_name(dice.getrandbits(32), 0, gender, species, own)
            if not any(self.dealer.dealt[part] for part in drawn.split()):
                break
        self.reserve(drawn)
        return Options(name=name or drawn, gender=sex)

    def fit(self, character: Character, asked: Description, dice: Random) -> Character:
        """Give the role to someone who was rolled by other means."""
        if system_of(character).sheet.dice != "2d6":
            raise LifepathError("A role of the catalogue needs a 2D6 system.")
        return self._fitted(character, asked, self.dealer.one(dice, asked.roles), dice)

    def _fitted(
        self, character: Character, asked: Description, called: str, dice: Random
    ) -> Character:
        """A rolled character, with all that the role makes of them."""
        role, qualities = self._role(called, asked), self._qualities(asked)
        world = self.home_of(character)
        when = world or f"Age {character.age}"
        if (species := _of_kind(qualities, "species")) not in ("", HUMAN):
            noted = character.particulars | {SPECIES: [species]}
            entry = Posted(date=when, text=f"{species}, by a life path made for humans.")
            character = amend(character, replace(character, particulars=noted), entry)
        work, motive = self.dealer.work(self.book, called, qualities, dice)
        skills, kit = self._trained(character, role, asked, world)
        kept = [*asked.skills, *kit]
        purse = self.book.purses[_of_kind(qualities, "wealth") or role.wealth]
        cash = int(float(f"{dice.randint(purse.least, purse.most):.2g}"))
        limits = _limits(role, qualities, character.age)
        after = replace(
            character,
            skills=character.skills | skills,
            characteristics={
                name: _within(score, limits.get(name, (score, score)))
                for name, score in character.characteristics.items()
            },
            cash=cash,
            # Nobody goes hungry with a passage in their pocket.
            benefits=character.benefits if cash >= 1000 else [],
            pension=character.pension if cash >= 1000 else 0,
        )
        styled = f"{asked.styled} {asked.called or role.by_gender.get(character.gender, called)}"
        styled = styled.strip()
        title = capital(f"former {styled}" if RETIRED in qualities else styled)
        text = f"{title}, with the skills, standing, money and kit of the role."
        before, now = character.characteristics, after.characteristics
        if moved := [f"{name} {n} to {now[name]}" for name, n in before.items() if n != now[name]]:
            text += f" To suit it, {'; '.join(moved)}."
        entry = Posted(date=when, text=text, secret=True)
        character = appointed(character, kit, {}, entry, after)
        if world:
            character = localised(character, split_world(world)[1].tech, self.loader, kept)
        held = tuple(name for name in skills if name in character.skills)
        dress = self.dealer.dress(self.book, called, qualities, dice)
        face = as_asked(dealt_face(character, dress=dress), qualities.values())
        return replace(
            character,
            role=title,
            work=replace(work, skills=held),
            face=replace(face, motive=motive or face.motive),
            notes=asked.note,
        )

    def _trained(
        self, character: Character, role: Role, asked: Description, world: str
    ) -> tuple[dict[str, int], list[str]]:
        """The skills that matter, at their new levels and by the sheet's own names, and the kit."""
        words = self.loader.load(Vocabulary)
        shift = sum(each.levels for each in self._qualities(asked).values())
        least = {name: max(level + shift, 0) for name, level in self._skills(role, world)}
        own = set(least)
        other = self.book.roles.get(asked.life_of)
        least = least | dict(self._skills(other, world)[:2] if other else ()) | least
        weapon, kit = self._kit(character, role, asked, world)
        if weapon:
            level = self.book.arms[role.arms].level if role.arms else 0
            least[weapon] = max(least.get(weapon, 0), level + min(shift, 1), 0)
        for name, level in asked.skills.items():
            members = _members(words, name)
            if members:  # a cascade, such as Gun Combat
                name = weapon if weapon in members else _usual(members, character)
            least[name] = max(level, least.get(name, 0))
            own.discard(name)
        skills = {}
        for name, level in least.items():
            local = system_of(character).words.skill_in(self.loader, name)
            capped = shift < 0 and name in own
            skills[local] = level if capped else max(level, character.skills.get(local, 0))
        return skills, kit

    def _skills(self, role: Role, world: str) -> list[tuple[str, int]]:
        """Of "a or b", the first that the world has the craft for, or else the last."""

        def is_taught(skill: str) -> bool:
            own = self.book.needs.get(skill)
            needs = own.met if own else self.loader.load(local_tables).vehicles.get(skill)
            return not (world and needs) or meets(world, needs)

        listed = ([*map(split_level, each.split(" or "))] for each in role.skills)
        return [next((c for c in each[:-1] if is_taught(c[0])), each[-1]) for each in listed]

    def _kit(
        self, character: Character, role: Role, asked: Description, world: str
    ) -> tuple[str, list[str]]:
        """Their weapon, if any, and all that they carry, as the world's tech and law allow."""
        duty, words = self.loader.load(duty_tables), self.loader.load(Vocabulary)
        home, usual = split_world(world)[1] if world else None, duty.book.usual_world
        tech = usual.tech if home is None or home.tech is None else home.tech
        law = usual.law if home is None or home.law is None else home.law
        arms = self.book.arms.get(role.arms or ("citizen" if "armed" in asked.qualities else ""))
        in_work = RETIRED not in asked.qualities
        exempt = bool(arms and arms.above_the_law and in_work) or "armed" in asked.qualities

        def allowed(thing: str) -> bool:
            _, gear = duty.gear.get(fold(thing), ("", None))
            if gear is None:
                return True
            return gear.tech <= tech and (exempt or gear.banned_at is None or law < gear.banned_at)

        offered = [] if "unarmed" in asked.qualities or not arms else arms.weapons
        wished = [
            member
            for name in asked.skills
            for member in _members(words, name) or [name]
            if member in words.weapons
            and (member == name or (member in offered and allowed(member)))
        ]
        weapon = max(
            wished or filter(allowed, offered),
            key=lambda name: character.skills.get(name, 0),
            default="",
        )
        choices = (filter(allowed, each.split(" or ")) for each in role.kit if in_work)
        things = [weapon, *(next(choice, "") for choice in choices)]
        issued = [each for each in Kit.of(character).kit if each == "communicator"]
        return weapon, list(dict.fromkeys(filter(None, [*things, *issued])))


def _members(words: Vocabulary, name: str) -> list[str]:
    entry = words.known(name)
    return [each.name for each in entry.members] if entry else []


def _usual(members: list[str], character: Character) -> str:
    return max(members, key=lambda name: character.skills.get(name, -1))


def _of_kind(qualities: Mapping[str, Quality], kind: str) -> str:
    return next((name for name, each in qualities.items() if each.kind == kind), "")


def _within(score: int, limits: tuple[int, int]) -> int:
    return min(max(score, limits[0]), limits[1])


def _limits(role: Role, qualities: Mapping[str, Quality], age: int = 0) -> Limits:
    """The range of each score. What is asked for outranks the role, and age outranks the body."""
    least: dict[str, int] = dict.fromkeys(SCORES, USUAL)
    least.update(role.scores.items())
    if age >= 58:
        least |= dict.fromkeys(SCORES[:3], 3)
    limits = {name: (low, HIGHEST) for name, low in least.items()}
    limits["SOC"] = (role.standing[0], role.standing[1])
    for quality in qualities.values():
        limits |= {name: (low, HIGHEST) for name, low in quality.least.items()}
        limits |= {name: (2, high) for name, high in quality.most.items()}
        if quality.standing:
            limits["SOC"] = (quality.standing[0], quality.standing[1])
    if role.untitled:
        low, high = limits["SOC"]
        limits["SOC"] = (min(low, UNTITLED), min(high, UNTITLED))
    return limits


def _before_aging(limits: Limits, age: int) -> Limits:
    """Those who are still at work late in life began with a body that could afford the years."""
    toll = min(max(age - AGING_BEGINS, 0) // YEARS_TO_A_POINT, 4)
    body = {name: limits[name] for name in SCORES[:3]}
    return limits | {
        name: (max(low, min(low + toll, 10)), high) if high == HIGHEST else (low, high)
        for name, (low, high) in body.items()
    }


def _starting_scores(
    limits: Limits, qualities: Mapping[str, Quality], dice: Random
) -> dict[str, int]:
    """2D each, thrown again a few times if it does not suit."""
    scores = {}
    for name, (low, high) in limits.items():
        shift = sum(n for each in qualities.values() for s, n in each.shift.items() if s == name)
        throws = (dice.randint(1, 6) + dice.randint(1, 6) + shift for _ in range(6))
        scores[name] = next((each for each in throws if low <= each <= high), low)
    return scores


def _age(
    role: Role, asked: Description, qualities: Mapping[str, Quality], least: int, dice: Random
) -> int:
    """A young admiral is young for an admiral. `least` is the age that the life takes to live."""
    if asked.age is not None:
        return asked.age
    low, high = role.ages
    ranked = sorted(qualities.values(), key=lambda each: each.kind == "age")
    for quality in ranked:
        if quality.ages and quality.kind == "age" and not quality.of_the_role:
            low, high = quality.ages
        elif quality.of_the_role == "youngest" and quality.ages:
            low = max(min(role.ages[0], quality.ages[0]), least, role.ages[0] - 8)
            high = max(low + 2, quality.ages[1])
        elif quality.ages:
            low, high = max(role.ages[0], quality.ages[0]), max(role.ages[1], quality.ages[1])
    return dice.randint(low, max(low, high))
