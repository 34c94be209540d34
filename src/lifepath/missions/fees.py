"""What a job pays, by the patron's means, the time and the risk."""

from collections.abc import Mapping

from lifepath.engine.data.character import Character
from lifepath.missions.plot import DAYS_A_JUMP
from lifepath.missions.schema import Fees, Situation
from lifepath.roles.schema import Purse


def rounded(amount: float) -> int:
    """Down, to two figures."""
    step = 10 ** max(len(str(int(amount))) - 2, 0)
    return int(amount // step * step)


def spare(patron: Character, fees: Fees) -> int:
    """The most that they would part with."""
    return int(patron.cash * fees.most_of_purse)


def fair_fee(situation: Situation, jumps: int, risk: int, fees: Fees) -> float:
    days = situation.days + jumps * DAYS_A_JUMP * fees.travel
    return fees.daily[min(risk, len(fees.daily)) - 1] * days


def fee_for(
    situation: Situation,
    patron: Character,
    fair: float,
    fees: Fees,
    purses: Mapping[str, Purse],
) -> int:
    if situation.funds:
        return rounded(max(fair, fees.least))
    held = [name for name, purse in purses.items() if purse.least <= patron.cash]
    scale = fees.by_purse.get(max(held, key=lambda name: purses[name].least, default=""), 1.0)
    return rounded(min(max(fair * scale, fees.least), spare(patron, fees)))
