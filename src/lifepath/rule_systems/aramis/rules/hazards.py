"""What a term can leave behind: medals, injuries and a court martial."""

from typing import Final, final

from mypy_extensions import i64

from lifepath.engine.entries import fact, skill
from lifepath.engine.life import Life
from lifepath.engine.traveller import CONVICTIONS, PRISON, TRIALS, Service
from lifepath.rule_systems.aramis.rules.setting import Charts

MEDALS: Final = fact("medals")
DISABLED: Final = fact("disabled")
IMPAIRMENT: Final = fact("impairment")  # the points lost to injury for good
ADMIN: Final = skill("Admin")

POLTROONERY: Final = 2
HERO: Final = 9
DISABLING: Final = 3
ACQUITTAL: Final = 10


@final
class Hazards:
    def __init__(self, life: Life, charts: Charts) -> None:
        self.life: Final = life
        self.pc: Final = life.pc
        self.charts: Final = charts
        self.reprimand: i64 = 0  # owed on the next promotion throw
        self.compensated: i64 = 0  # the lasting harm that a discharge has already paid for

    def decorate(self, poltroon: bool) -> None:
        life = self.life
        if poltroon:
            life.dm("poltroonery", -POLTROONERY)
        medal = life.roll_on("heroism", self.charts.heroism)
        if medal.value:
            self.pc.add(MEDALS, 1)
            self.pc.note("medal", medal.name)
        life.tell("medal" if medal.value else "unrewarded", medal.name)

    def injure(self) -> bool:
        """An injury and its healing. True if the lasting harm since any discharge disables."""
        life, pc = self.life, self.pc
        hit = life.roll_on("injured", self.charts.injured)
        life.tell("score", hit.name)
        whole = pc.stats[hit.value]
        score = whole - life.roll_on("injury", self.charts.injury).value
        if score < 1:
            score = 1
        pc.stats[hit.value] = score
        life.tell("lost" if score < whole else "at_limit", hit.name, score)
        if hit.further is not None:
            healed = score + life.roll_on("recovery", hit.further).value
            if healed > whole:
                healed = whole
            outcome = "full" if healed == whole else "none" if healed == score else "partial"
            life.tell(outcome, hit.name, healed)
            pc.stats[hit.value] = score = healed
        if score < whole:
            pc.add(IMPAIRMENT, whole - score)
            pc.note("injury", f"{hit.name} -{whole - score}, at {pc.age}")
        else:
            pc.note("injury", f"{hit.name}, at {pc.age}, healed")
        if pc.count(IMPAIRMENT) - self.compensated < DISABLING:
            return False
        self.compensated = pc.count(IMPAIRMENT)
        return True

    def court_martial(self, service: Service, ranks: list[str], unranked: str) -> i64:
        """Try an officer. Returns the years of prison, which also mean dishonorable discharge."""
        life, pc = self.life, self.pc
        pc.add(TRIALS, 1)
        life.event("court_martial")
        if pc.level(ADMIN) > 0:
            life.dm("Admin", pc.level(ADMIN))
        if life.throw("trial", ACQUITTAL):
            life.tell("cleared")
            pc.note("court martial", f"acquitted, at {pc.age}")
            return 0
        life.tell("coward")
        pc.add(CONVICTIONS, 1)
        sentence = life.roll_on("court_sentence", self.charts.court_martial)
        life.tell("passed", sentence.name)
        record = pc.note("court martial", "reprimanded")
        self.reprimand = sentence.reprimand
        if sentence.ranks:
            service.rank = service.rank - sentence.ranks if service.rank > sentence.ranks else 0
            service.title = ranks[service.rank - 1] if service.rank else unranked
            life.tell("demoted" if service.rank else "broken", service.title)
            record.text = "demoted"
        if sentence.months_dice:
            record.amount = self._serve("months", sentence.months_dice)
            record.text += ", months in prison: {}"
        if not sentence.years_dice:
            return 0
        years = self._serve("years", sentence.years_dice)
        pc.add(PRISON, years)
        record.text = "dishonorably discharged"
        return years

    def _serve(self, unit: str, dice: i64) -> i64:
        length = self.life.roll("court_prison", dice)
        if length < 1:
            length = 1
        self.life.tell(unit, "", length)
        return length
