"""Finding a career among those that the homeworld offers."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from lifepath.engine.entries import Option
from lifepath.engine.life import Life
from lifepath.engine.traveller import EDU, SOC
from lifepath.rules.aramis.draft import Draft
from lifepath.rules.aramis.serving import Serving
from lifepath.rules.aramis.setting import NOBLE, Opening, Trade
from lifepath.rules.classic.career import Target
from lifepath.rules.classic.terms import MEDICAL

DRAFT: Final = Option("Draft", "the Imperial draft, which may post you to another world")
STOP: Final = Option("stop", "look no further: the character is finished")
DIRECT_COMMISSION: Final = 13
PATIENCE: Final = 3  # the refusals after which the sensible player takes what is left
LONG_ODDS: Final = 6  # in 36


@final
class Seeking:
    """After a successful `search`, `drafted` and `rank` say how the career was entered."""

    def __init__(
        self,
        life: Life,
        serving: Serving,
        draft: Draft,
        offered: dict[str, list[Opening]],
        asked: list[str],
        trades: int,
    ) -> None:
        self.life = life
        self.pc = life.pc
        self.serving = serving
        self.draft = draft
        self.offered = offered  # by homeworld
        self.asked = asked
        self.graduate = False
        self.only = ""  # the one career left to a convict
        self.drafted = False
        self.rank: i64 = 0
        self._next_asked: i64 = 0
        self._penalty: i64 = 0
        self._tried_in = vec[i64]([0] * trades)  # the last life in which each career was tried
        self._lives: i64 = 0

    def reset(self) -> None:
        self._lives += 1
        self._next_asked = self._penalty = 0
        self.graduate = self.draft.used = False
        self.only = ""

    def strike(self, trade: Trade) -> None:
        """No career may be tried twice."""
        self._tried_in[trade.index] = self._lives

    def at_home(self, career: str) -> Opening | None:
        for opening in self.offered[self.pc.homeworld]:
            if opening.name == career:
                return opening
        return None

    def search(self) -> Opening | None:
        """The careers asked for, in order, and then any."""
        if self.pc.careers and not self._penalty:
            self._penalty = 2
        while self._next_asked < len(self.asked):
            self._next_asked += 1
            found = self._try_asked(self.asked[self._next_asked - 1])
            if found is not None:
                return found
        refusals: i64 = 0
        while True:
            chosen = self._choose(refusals)
            if isinstance(chosen, Opening):
                found = chosen if self.applies(chosen) else None
            elif chosen is DRAFT:
                found = self._volunteer()
            else:
                return None
            if found is not None:
                return found
            refusals += 1

    def applies(self, opening: Opening) -> bool:
        life, career = self.life, opening.trade.career
        self.strike(opening.trade)
        self.drafted = False
        self.rank = 0
        life.career = career.name
        if not career.open_to(self.pc):
            return self.serving.enlists(career)
        penalty = self._penalty
        if penalty:
            self._penalty += 1
        if self._may_ask_commission(opening.trade) and life.agrees(
            "direct_commission", False, career.name
        ):
            return self._direct_commission()
        if career.enlistment is not None:
            life.dm("local recruit", opening.dm)
        return self.serving.enlists(career, -penalty, "career change")

    def _may_ask_commission(self, trade: Trade) -> bool:
        """Without a modifier the throw cannot be made, so it is not offered."""
        stats = self.pc.stats
        return (
            (self.graduate or stats[SOC] >= NOBLE)
            and trade.career.commission is not None
            and (self.serving.military(trade) or (stats[EDU] >= 10 and stats[SOC] >= 9))
        )

    def _direct_commission(self) -> bool:
        life, pc = self.life, self.pc
        if self.graduate:
            life.dm("graduate", 1)
        if pc.stats[SOC] >= NOBLE:
            life.dm("SOC 11+", 1)
        if not life.throw("direct_commission", DIRECT_COMMISSION):
            return False
        self.rank = 1
        if pc.careers and pc.careers[-1].rank > 2:
            self.rank = pc.careers[-1].rank - 1
        return True

    def _try_asked(self, career: str) -> Opening | None:
        if career == DRAFT.name:
            return self._volunteer() if self.draft.takes_volunteers() else None
        opening = self.at_home(career)
        if opening is None:
            self.life.career = career
            self.life.event("enlistment")
            self.life.tell("not_here", self.pc.homeworld)
            return None
        return opening if self._untried(opening) and self.applies(opening) else None

    def _volunteer(self) -> Opening | None:
        self.drafted = True
        self.rank = 0
        return self.draft.volunteer()

    def _untried(self, opening: Opening) -> bool:
        if self.only and opening.name != self.only:
            return False
        return self._tried_in[opening.trade.index] != self._lives

    def _choose(self, refusals: i64) -> Option:
        pc = self.pc
        open_ = [
            each
            for each in self.offered[pc.homeworld]
            if self._untried(each) and each.trade.career.open_to(pc)
        ]
        advised = self._likely(open_, refusals)
        options: list[Option] = [*open_]
        if self.draft.takes_volunteers():
            options.append(DRAFT)
        if pc.careers or not options:
            options.append(STOP)
        return self.life.pick("career", options, min(advised, i64(len(options) - 1)))

    def _likely(self, open_: list[Opening], refusals: i64) -> i64:
        """The sensible pick, by the chance of being taken and of lasting a term.

        One past the last opening means the draft or, failing that, stopping.
        """
        life, pc = self.life, self.pc
        count: i64 = len(open_)
        if self.graduate and not refusals and pc.level(MEDICAL) >= 3:
            for place in range(count):
                if open_[place].trade.career.medical_titles:
                    return place
        weary = refusals >= PATIENCE - (i64(1) if pc.careers else i64(0))
        if count and not weary:
            for _ in range(i64(12)):
                place = life.whim(count)
                trade = open_[place].trade
                chance = self._ways(open_[place]) * (trade.career.survival.ways(pc) + 1)
                if not trade.last_resort and life.whim(36 * 37) < chance:
                    return place
        best = count
        best_ways: i64 = 0
        for place in range(count):
            ways = self._ways(open_[place])
            if ways and open_[place].trade.last_resort:
                return place
            if ways > best_ways:
                best, best_ways = place, ways
        gives_up = pc.terms > PATIENCE or best_ways < LONG_ODDS
        return count if weary and gives_up and pc.careers and life.terms_asked < 0 else best

    def _ways(self, opening: Opening) -> i64:
        throw = opening.trade.career.enlistment
        if throw is None:
            return 36
        dm = opening.dm - self._penalty
        return (Target(throw.target - dm, throw.dms) if dm else throw).ways(self.pc)
