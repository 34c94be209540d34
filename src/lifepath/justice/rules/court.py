"""One defendant's case: which court, the wait in a bureaucracy, and the trial."""

from typing import Final, NamedTuple, final

from msgspec.structs import replace

from lifepath.engine.entries import Option
from lifepath.justice.data import HORIZON, Brief, Case, Detention
from lifepath.justice.load import Laws
from lifepath.justice.rules.police import law_throw
from lifepath.justice.rules.sentencing import Bench
from lifepath.justice.rules.setting import Purse, Setting
from lifepath.justice.rules.skills import (
    BRIBERY,
    admin,
    exploding_die,
    highest,
    likeliest,
    try_skill,
    underhand,
)
from lifepath.text.naming import fold

EVIDENCE: Final = [Option(str(pieces)) for pieces in range(7)]
STATUS: Final = [Option(f"+{dm}") for dm in range(6)]
NOBODY: Final = Option("none")
ANOTHER: Final = Option("another patron")
UNKNOWN_STATUS: Final = 2
BEST_LAWYER_OFFERED: Final = 8
NO_PATRON: Final = -1


def lawyer_fee(first: int, dm: int) -> int:
    return first << (dm - 1) if dm else 0


def lawyer_dm(first: int, credits: int) -> int:
    """The best lawyer that so many credits hire."""
    return (credits // first).bit_length()


def bonus_needed(laws: Laws, crime: str) -> int | None:
    """The paperwork bonus at which a 12 wins a trial. None if no row of the table grants one."""
    rows = [row.name for row in laws.waiting.rows]
    if "trial" not in rows:
        return None
    place = rows.index("trial")
    return max(laws.waiting.low + place - 12 - laws.crimes[crime].dm, 0) if place else 0


class Plea(NamedTuple):
    """What speaks for the accused, each as its DM."""

    patron: int
    evidence: int
    lawyer: int
    repentant: bool


@final
class Prosecution:
    """One case. `play` runs it whole; the odds enumerate its parts one at a time."""

    def __init__(self, setting: Setting, purse: Purse, brief: Brief, priors: int) -> None:
        self.setting = setting
        self.life = setting.life
        self.laws = setting.laws
        self.purse = purse
        self.person = purse.person
        self.brief = brief
        self.priors = priors
        self.crime = self.laws.crimes[brief.crime]
        self.bench = Bench(setting, purse, brief.line or self.crime.line)
        # What the accused can offer goes by the cash held as the case opens.
        self.means = purse.cash
        self.trial_dm = 0
        self.attention = 0
        # As far as they are known, so that an open question can show what hangs on it.
        self.summoned = self.court = ""  # where the case is, and where it would be tried
        self.bonus = 0
        self.plea = Plea(NO_PATRON, brief.evidence or 0, 0, bool(brief.repentant))
        self.weekly_release = setting.spec.rules.get("release") == "weekly"
        self.lobbying = [admin(self.person.admin), *underhand([self.person], *self._offer(0))]
        self.advised = likeliest(self.lobbying)

    def play(self, case: Case) -> None:
        life, setting = self.life, self.setting
        life.event("charge")
        life.tell("laid", self.crime.title)
        self.purse.effects.untried += 1
        if self.left_to_referee():
            case.verdict = "referred"
            return
        case.government = setting.government()
        self.trial_dm = self.laws.governments[case.government].trial_dm
        case.court = self.court_under(case.government)
        if self.laws.courts[case.court].waits_for:
            spec = setting.spec
            opened = Detention(
                world=spec.world,
                accused=self.person,
                brief=self.brief,
                government=case.government,
                court=case.court,
                trial_dm=self.trial_dm,
                priors=self.priors,
                law_level=spec.law_level,
                rules=spec.rules,
                answers=spec.answers,
                crimes=spec.standing.crimes,
            )
            needed = bonus_needed(self.laws, self.brief.crime)
            if needed != 0:
                life.event("prospects")
                life.tell("hopeless" if needed is None else "needs_help", "", needed or 0)
            self.wait(case, opened, spec.weeks)
            if case.detention is not None and spec.weeks == HORIZON:
                case.verdict = "unresolved"
                life.event("detention")
                life.tell("unresolved", "", HORIZON)
        else:
            self._try(case)

    def left_to_referee(self) -> bool:
        """The procedures are for offworlders; the referee may deal otherwise with a local."""
        if not (self.person.local and self.life.agrees("local", False)):
            return False
        self.life.event("court")
        self.life.tell("referred")
        return True

    def court_under(self, government: str) -> str:
        life = self.life
        ruler = self.setting.ruler(government)
        courts = self.laws.governments[ruler].courts
        if len(courts) > 1:
            court = courts[life.roll("leader") - 1]
        else:
            court = courts[0]
            life.event("court")
        life.tell("sent", self.laws.courts[court].title)
        return court

    # The bureaucracies

    def wait(self, case: Case, detention: Detention, weeks: int) -> None:
        """Play up to so many weeks, and the trial if one of them brings it."""
        life = self.life
        bonus, state = detention.bonus, "released" if detention.released else "held"
        case.verdict, case.detention, case.weeks = "detained", detention, detention.weeks
        for week in range(detention.weeks + 1, detention.weeks + weeks + 1):
            life.assignment = f"week {week}"
            self.bonus = bonus
            skill = self.lobby()
            self._pay_for(skill)
            bonus += 1 if skill else 0
            state = self.week(bonus, state == "released")
            case.weeks = week
            if state == "trial":
                life.assignment = ""
                case.detention = None
                case.court = self.laws.courts[case.court].waits_for
                self._try(case)
                return
            case.detention = replace(
                detention, weeks=week, bonus=bonus, released=state == "released"
            )
        life.assignment = ""

    def lobby(self) -> str:
        """The week's one try at a skill. Gives the skill that worked, if one did."""
        return try_skill(
            self.life, "weekly_skill", self.lobbying, self.advised, self.setting.judged
        )

    def weekly_modifiers(self, bonus: int) -> list[tuple[str, int]]:
        return [(self.crime.title, self.crime.dm), ("paperwork", bonus)]

    def week(self, bonus: int, released: bool) -> str:
        """From one week's state to the next: held, released or trial."""
        life = self.life
        if released and self._caught_outside():
            released = False
        for reason, amount in self.weekly_modifiers(bonus):
            life.dm(reason, amount)
        state = life.roll_on("detention", self.laws.waiting).name
        if not released or state == "trial":
            life.tell(state)
        elif state == "held" and self.weekly_release:
            life.tell("recalled")
        else:
            life.tell("still_out")
            return "released"
        return state

    def _caught_outside(self) -> bool:
        life = self.life
        if self.setting.law is None or not life.agrees("go_out", False):
            return False
        if law_throw(self.setting, self.attention, 0) == "none":
            return False
        life.event("arrest")
        life.tell("again", self.person.name)
        return True

    # The trial

    def _try(self, case: Case) -> None:
        court, patron = self.hearing(case.court)
        if court:
            case.court = court
            modifiers, fee = self.defence(court, patron)
            self.purse.owe(self.life, "lawyer", self.purse.pay(fee))
            skill = self.tamper(fee)
            self._pay_for(skill)
            case.verdict = self.verdict(modifiers, skill)
            self.purse.effects.untried -= 1
            self.purse.effects.trials += 1
        else:
            case.verdict = "no_trial"
        if case.verdict != "exonerated":
            self.purse.effects.convictions += 1
            case.sentence = self.bench.sentence(case.court, case.verdict)

    def hearing(self, name: str) -> tuple[str, int]:
        """The court that hears the case, or "" if none will, and the DM of any patron."""
        court = self.laws.courts[name]
        self.summoned, self.court = name, court.with_patron or name
        patron = self._patron() if court.status or court.with_patron else NO_PATRON
        if not court.with_patron:
            return name, patron
        self.life.event("dictator")
        if patron == NO_PATRON:
            self.life.tell("unheard")
            return "", patron
        self.life.tell("heard", self.laws.courts[court.with_patron].title)
        return court.with_patron, patron

    def patrons(self) -> list[Option]:
        names = [each.label for each in self.person.backers]
        names += [name.replace(",", "") for name in self.person.patrons]
        known = [Option(name) for name in dict.fromkeys(names) if fold(name) not in ("", "none")]
        return [NOBODY, *known, ANOTHER]

    def linked(self, name: str) -> int | None:
        """The DM of a patron who is a person in the campaign."""
        for each in self.person.backers:
            if each.label == name:
                return each.dm
        return None

    def _patron(self) -> int:
        life, name, dm = self.life, self.brief.patron, self.brief.patron_dm
        if not name and dm is None:
            chosen = life.pick("patron", self.patrons(), 1 if self.person.backers else 0)
            if chosen is NOBODY:
                return NO_PATRON
            name = "" if chosen is ANOTHER else chosen.name
        own = self.linked(name)
        if dm is None:
            dm = own
        if dm is None:
            listed = self.laws.patrons.get(fold(name))
            about = name or "the patron"
            dm = listed[1] if listed else life.choose("patron_dm", STATUS, UNKNOWN_STATUS, about)
        life.event("patron")
        life.tell("linked" if dm == own else "named" if name else "unnamed", name, dm)
        return dm

    def lawyers(self, best: int) -> list[Option]:
        first = self.laws.book.prices.lawyer
        fees = [Option(f"+{dm}", f"Cr{lawyer_fee(first, dm):,}") for dm in range(1, best + 1)]
        return [NOBODY, *fees]

    def defence(self, name: str, patron: int) -> tuple[list[tuple[str, int]], int]:
        """The trial's modifiers but for tampering, and the lawyer's fee."""
        life, court, brief = self.life, self.laws.courts[name], self.brief
        evidence, lawyer, repentant = brief.evidence or 0, 0, bool(brief.repentant)
        self.plea, fee = Plea(patron, evidence, lawyer, repentant), 0
        if court.defence:
            if brief.evidence is None:
                evidence = life.choose("evidence", EVIDENCE, 0)
            self.plea = Plea(patron, evidence, lawyer, repentant)
            lawyer = self._lawyer()
            fee = lawyer_fee(self.laws.book.prices.lawyer, lawyer)
            if fee:
                life.event("lawyer")
                life.tell("hired", "", fee)
        if court.repentance and brief.repentant is None:
            self.plea = Plea(patron, evidence, lawyer, repentant)
            repentant = life.agrees("repentance", False)
        self.plea = Plea(patron, evidence, lawyer, repentant)
        return self.modifiers(name, self.plea), fee

    def modifiers(self, name: str, plea: Plea) -> list[tuple[str, int]]:
        court, person = self.laws.courts[name], self.person
        modifiers = [(self.crime.title, self.crime.dm), ("prior arrests", -self.priors)]
        modifiers.append(("captive government", self.trial_dm))
        if court.formal and person.admin:
            modifiers.append((f"Admin-{person.admin}", person.admin))
        if court.defence:
            modifiers += [("evidence", plea.evidence), ("lawyer", plea.lawyer)]
        if court.status:
            modifiers.append((f"SOC {person.soc}", max(person.soc - 9, 0)))
        modifiers.append(("patron", max(plea.patron, 0)))
        if court.repentance:
            modifiers.append(("repentance", 1 if plea.repentant else 0))
        return modifiers

    def _lawyer(self) -> int:
        first, budget = self.laws.book.prices.lawyer, self.brief.lawyer
        if budget is not None:
            return lawyer_dm(first, budget if self.means is None else min(budget, self.means))
        best = BEST_LAWYER_OFFERED
        if self.means is not None:
            best = min(best, lawyer_dm(first, self.means))
        return self.life.choose("lawyer", self.lawyers(best), 0)

    def tamper(self, fee: int) -> str:
        """The one try at Bribery or Forgery. Gives the skill that worked, if one did."""
        attempts = underhand([self.person], *self._offer(fee))
        judged = self.setting.judged
        return try_skill(self.life, "skill_at_trial", attempts, highest(attempts), judged)

    def verdict(self, modifiers: list[tuple[str, int]], skill: str) -> str:
        life = self.life
        for reason, amount in modifiers:
            life.dm(reason, amount)
        life.dm(skill, 1 if skill else 0)
        verdict = life.roll_on("trial", self.laws.verdict).name
        life.tell(verdict)
        return verdict

    def _offer(self, spent: int) -> tuple[int | None, bool]:
        """The law level, and whether there is cash left with which to open a bribe."""
        least = self.laws.book.prices.shakedown
        return self.setting.law, self.means is None or self.means - spent >= least

    def _pay_for(self, skill: str) -> None:
        if skill == BRIBERY:
            price = exploding_die(self.life, "bribe", self.laws.book.prices.shakedown)
            self.purse.owe(self.life, "bribe", self.purse.pay(price))
