"""The exact chances of plain dice."""

from fractions import Fraction
from functools import cache
from itertools import product


@cache
def ways(dice: int, sides: int, keep: int) -> dict[int, int]:
    """In how many ways the best `keep` of the dice make each total."""
    counts: dict[int, int] = {}
    if keep < dice:
        for faces in product(range(1, sides + 1), repeat=dice):
            total = sum(sorted(faces)[dice - keep :])
            counts[total] = counts.get(total, 0) + 1
    elif dice == 0:
        counts[0] = 1
    else:
        for total, count in ways(dice - 1, sides, dice - 1).items():
            for face in range(1, sides + 1):
                counts[total + face] = counts.get(total + face, 0) + count
    return dict(sorted(counts.items()))


def chance(dice: int, sides: int, dm: int, target: int, under: bool = False) -> Fraction:
    """The chance that a throw succeeds."""
    passing = sum(
        count
        for total, count in ways(dice, sides, dice).items()
        if (total + dm <= target if under else total + dm >= target)
    )
    return Fraction(passing, int(sides**dice))
