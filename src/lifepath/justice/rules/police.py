"""An outing: the law throw, questioning, searches and arrest."""

from typing import Final, final

from lifepath.engine.entries import Option
from lifepath.justice.data import Encounter
from lifepath.justice.rules.setting import Purse, Setting
from lifepath.justice.rules.skills import BRIBERY, exploding_die, highest, try_skill, underhand

SITUATIONS: Final = [Option(name) for name in ("-2", "-1", "0", "+1", "+2")]
CARRYING: Final = [Option("hidden"), Option("shown"), Option("left behind")]
PAYING: Final = [Option("pay"), Option("refuse")]
RESISTING: Final = [Option("submit"), Option("resist")]
FIGHT: Final = [Option("subdued"), Option("escaped")]

BOXCARS: Final = "boxcars"
ARREST: Final = "arrest"


def law_throw(setting: Setting, attention: int, situation: int) -> str:
    """Who is about: none, passive, stopped, or BOXCARS, a stop at the worst reaction."""
    life = setting.life
    life.dm("law level", setting.law or 0)
    life.dm("attention", attention)
    life.dm("situation", situation)
    presence = life.roll_on("law", setting.laws.presence).name
    if life.natural == 2:
        life.tell("snake_eyes")
        return "none"
    if life.natural == 12:
        presence = BOXCARS
    life.tell(presence)
    return presence


def status_dm(soc: int) -> int:
    return 3 if soc >= 12 else 2 if soc >= 10 else 1 if soc >= 8 else 0


@final
class Outing:
    """One outing. `play` runs it whole; the odds enumerate its parts one at a time."""

    def __init__(self, setting: Setting, purses: list[Purse]) -> None:
        self.setting = setting
        self.life = setting.life
        self.laws = setting.laws
        self.spec = setting.spec
        self.scene = setting.spec.scene
        self.purses = purses
        self.party = [purse.person for purse in purses]
        self.kit = self.laws.kit_at(setting.tech or 0)
        self.banned = [self.laws.banned(each.weapons, setting.law or 0) for each in self.party]
        self.out_on_bail = [place for place, out in enumerate(self.spec.standing.released) if out]
        self.contraband: str = self.scene.contraband
        self.wanted = self.spec.standing.wanted
        self.report = Encounter()

    def play(self) -> None:
        report = self.report
        self.pack()
        presence = self.presence()
        report.outcome = report.result = self.outcome(presence)
        if presence == "none":
            return
        outguns = self.patrol()
        if report.outcome == "passive":
            return
        threat = self.threat(presence, outguns)
        if threat != ARREST:
            report.reaction = threat
        if threat == "shakedown":
            report.demand = self.demand()
        skill = self.talk(threat)
        if skill == BRIBERY:
            self._pay(exploding_die(self.life, "bribe", self.laws.book.prices.shakedown), "bribe")
        report.result = self.settle(threat, skill != "", self.affords(report.demand))
        if report.result == "paid":
            self._pay(report.demand, "shakedown")
        elif report.result == "arrested":
            self._book()
        self.life.event("attention")
        self.life.tell("rose", "", self.spec.standing.attention + 1)

    def pack(self) -> None:
        """Unless the referee has said what is contraband, it is the party's banned weapons."""
        banned = list(dict.fromkeys([name for each in self.banned for name in each]))
        if self.scene.contraband or not banned:
            return
        guns = any(self.laws.weapons[name].gun for name in banned)
        listed = ", ".join(banned)
        way = self.life.choose("carrying", CARRYING, 1 if guns and self.scene.guns else 0, listed)
        self.contraband = ["weapon", "shown", "none"][way]
        self.life.event("carrying")
        self.life.tell(self.contraband, listed)

    def presence(self) -> str:
        life = self.life
        if self.scene.met_at_random:
            busy = life.agrees("police_busy", False)
            life.event("met")
            life.tell("busy" if busy else "stopped")
            return "passive" if busy else "stopped"
        situation = self.scene.situation
        if situation is None:
            situation = life.choose("situation", SITUATIONS, 2) - 2
        return law_throw(self.setting, self.spec.standing.attention, situation)

    def on_sight(self) -> bool:
        """Whether any police who are present make an arrest."""
        return bool(self.spec.standing.wanted or self.out_on_bail) or self.contraband == "shown"

    def outcome(self, presence: str) -> str:
        stopped = presence == BOXCARS or (presence == "passive" and self.on_sight())
        return "stopped" if stopped else presence

    def patrol(self) -> bool:
        """Throw for the patrol, and say whether the party has more guns on show."""
        report, kit = self.report, self.kit
        report.officers = self.life.roll("patrol")
        report.weapons, report.armour = list(kit.weapons), kit.armour
        carried = ", ".join(kit.weapons + ([kit.armour] if kit.armour else []))
        self.life.tell("armed", carried, report.officers)
        return self.scene.guns > (report.officers if kit.guns else 0)

    def threat(self, presence: str, outguns: bool) -> str:
        """What the police mean to do: ARREST, or a row of the reaction table."""
        life, scene = self.life, self.scene
        if self.on_sight():
            life.event("on_sight")
            if self.spec.standing.wanted:
                life.tell("wanted", self.laws.crimes[self.spec.standing.wanted].title)
            else:
                life.tell("contraband" if self.contraband == "shown" else "released")
            return ARREST
        if presence == BOXCARS:
            life.event("reaction")
            reaction = life.read(self.laws.reaction, 2).name
        else:
            if scene.guns:
                better = scene.better_armed
                if better is None:
                    better = life.agrees("better_armed", outguns)
                life.dm("better armed" if better else "guns on show", 4 if better else -2)
            soc = max([each.soc for each in self.party])
            life.dm(f"SOC {soc}", status_dm(soc))
            life.dm("wounded", -2 if scene.wounded else 0)
            reaction = life.roll_on("reaction", self.laws.reaction).name
        life.tell(reaction)
        return reaction

    def demand(self) -> int:
        return exploding_die(self.life, "shakedown", self.laws.book.prices.shakedown)

    def cash(self) -> int | None:
        """The party's money, pooled."""
        if any(purse.cash is None for purse in self.purses):
            return None
        return sum([purse.cash or 0 for purse in self.purses])

    def affords(self, credits: int) -> bool:
        cash = self.cash()
        return cash is None or cash >= credits

    def talk(self, threat: str) -> str:
        """The one try at Bribery or Forgery. Gives the skill that worked, if one did."""
        wanted = self.spec.standing.wanted
        if threat == "waved_on" or (wanted and self.laws.crimes[wanted].line == "murder"):
            return ""
        setting = self.setting
        attempts = underhand(self.party, setting.law, self.affords(self.laws.book.prices.shakedown))
        return try_skill(self.life, "skill_at_stop", attempts, highest(attempts), setting.judged)

    def settle(self, threat: str, talked_out: bool, affordable: bool) -> str:
        """How the stop ends."""
        life = self.life
        if talked_out:
            life.event("stop")
            life.tell("cancelled")
            return "talked_out"
        if threat == ARREST:
            return self._arrest(self.contraband == "shown", self.spec.standing.wanted)
        if threat in ("waved_on", "questioned"):
            return "watched" if threat == "questioned" else threat
        life.event("search")
        if self.contraband == "weapon" or (self.contraband == "hidden" and threat == "shakedown"):
            life.tell("found")
            return self._arrest(True, "")
        life.tell("missed" if self.contraband == "hidden" else "clean")
        if threat == "patdown":
            return "searched"
        pays = affordable and life.choose("shakedown", PAYING, 0, f"Cr{self.report.demand:,}") == 0
        life.event("demand")
        life.tell("paid" if pays else "refused" if affordable else "short", "", self.report.demand)
        return "paid" if pays else self._arrest(False, "disorder")

    def charges(self) -> list[Option]:
        return [Option(name, f"DM {each.dm:+}") for name, each in self.laws.crimes.items()]

    def _arrest(self, found: bool, crime: str) -> str:
        life, report, laws = self.life, self.report, self.laws
        everyone = list(range(len(self.party)))
        report.rearrested = list(self.out_on_bail)
        report.arrested = everyone if crime else []
        if found:
            if not crime:
                owners = [place for place in everyone if self.banned[place]]
                report.arrested = everyone if self.scene.contraband else owners
            charge = self.spec.brief.crime
            if not charge:
                usual = list(laws.crimes).index("minor-contraband")
                charge = life.pick("charge", self.charges(), usual).name
            crime = laws.worst([crime, charge])
        report.charge = laws.worst([crime, self.spec.brief.crime]) if crime else ""
        if life.choose("resist", RESISTING, 0) == 1:
            report.arrested = everyone
            if self._fight():
                report.arrested, report.rearrested = [], []
                return "escaped"
        if found and not self.scene.contraband:
            for place in everyone:
                self.purses[place].effects.seized = list(self.banned[place])
        return "arrested"

    def _fight(self) -> bool:
        """Resisting is fought out at the table. Says whether the party got away."""
        life, report = self.life, self.report
        report.resisted = True
        life.event("resist")
        life.tell("fought")
        if self.kit.radio:
            report.backup = life.roll("backup")
            life.tell("called", "", report.backup)
        escaped = life.choose("fight", FIGHT, 0) == 1
        killed = life.agrees("deaths", False)
        report.charge = self.laws.worst([report.charge, "murder" if killed else "disorder"])
        title = self.laws.crimes[report.charge].title
        seen = escaped and life.agrees("witnesses", True)
        life.event("fight")
        life.tell("wanted" if seen else "unseen" if escaped else "subdued", title)
        if seen:
            self.wanted = report.charge
        return escaped

    def _book(self) -> None:
        life, report = self.life, self.report
        for place in report.rearrested:
            life.event("arrest")
            life.tell("again", self.party[place].name)
        if not report.arrested:
            return
        self.wanted = report.charge
        life.event("arrest")
        life.tell("restrained", self.laws.crimes[report.charge].title)
        for purse in self.purses:
            if purse.effects.seized:
                life.tell("seized", ", ".join(purse.effects.seized))
        government = self.setting.government()
        if government:
            life.event("rights")
            life.tell("read" if self.laws.governments[government].rights else "unread")

    def _pay(self, credits: int, step: str) -> None:
        """The richest pay first."""
        purses = sorted(self.purses, key=_poverty)
        for purse in purses:
            credits = purse.pay(credits)
        purses[0].owe(self.life, step, credits)


def _poverty(purse: Purse) -> int:
    return -(purse.cash or 0)
