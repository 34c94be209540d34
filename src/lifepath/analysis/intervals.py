"""Estimates from a sample, each with its 95% interval."""

from math import sqrt

from msgspec import Struct

Z = 1.959963984540054


class Share(Struct, frozen=True):
    """A chance from 0 to 1: `count` in a sample. The interval is Wilson's."""

    p: float
    low: float
    high: float
    count: int


class Mean(Struct, frozen=True):
    """An average. The interval is the normal one."""

    mean: float
    low: float
    high: float


def share(count: int, of: int) -> Share:
    if not of:
        return Share(0.0, 0.0, 1.0, 0)
    centre = (count + Z * Z / 2) / (of + Z * Z)
    half = Z * sqrt(count * (of - count) / of + Z * Z / 4) / (of + Z * Z)
    return Share(
        count / of, centre - half if count else 0, centre + half if count < of else 1, count
    )


def mean(total: int, squares: int, of: int) -> Mean:
    """From the sum of a sample and the sum of its squares."""
    if not of:
        return Mean(0.0, 0.0, 0.0)
    half = Z * sqrt((squares * of - total * total) / (of * of * max(of - 1, 1)))
    return Mean(total / of, total / of - half, total / of + half)


def differ(one: Share, other: Share) -> bool:
    """Whether the 95% interval of their difference (Newcombe's) leaves out zero."""
    high, low = (one, other) if one.p >= other.p else (other, one)
    return high.p - low.p > sqrt((high.p - high.low) ** 2 + (low.high - low.p) ** 2)
