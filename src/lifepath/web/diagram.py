"""Who knows whom, laid out as a column of names with an arc for each link.

A column never crowds its labels, fits a phone, and is read in order by keyboard.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from lifepath.api.campaign import Member
from lifepath.api.campaign.contacts import Link

WIDTH, ROW, SPINE = 343, 44, 104  # pixels; the arcs lie left of the spine


class Arc(NamedTuple):
    link: Link
    path: str


class Row(NamedTuple):
    member: Member
    y: int
    about: str


class Diagram(NamedTuple):
    rows: list[Row]
    arcs: list[Arc]
    width: int
    height: int
    spine: int


def _ordered(links: Sequence[Link]) -> list[tuple[Member, str]]:
    """The best connected first. Each is followed by those they know, with what they are to them."""
    known: dict[int, list[Link]] = {}
    members = {end.id: end for link in links for end in (link.other, link.one)}
    for link in links:
        for end in (link.other, link.one):
            known.setdefault(end.id, []).append(link)
    placed: dict[int, str] = {}
    waiting = [(number, "") for number in sorted(known, key=lambda n: (len(known[n]), -n))]
    while waiting:
        number, about = waiting.pop()
        if number in placed:
            continue
        placed[number] = about or members[number].role or members[number].career
        for link in sorted(known[number], key=lambda e: -len(known[e.far_from(number).id])):
            far = link.far_from(number)
            waiting.append((far.id, link.told_of(far.id)))
    return [(members[number], about) for number, about in placed.items()]


def diagram(links: Sequence[Link]) -> Diagram:
    rows = [Row(m, at * ROW + ROW // 2, about) for at, (m, about) in enumerate(_ordered(links))]
    heights, drawn, arcs = {row.member.id: row.y for row in rows}, Counter[frozenset[int]](), []
    for link in links:
        start, end = heights[link.one.id], heights[link.other.id]
        span, pair = abs(end - start) // ROW, frozenset((start, end))
        reach = min((SPINE - 14) * span / (span + 2) + 9 * drawn[pair], SPINE - 10)
        drawn[pair] += 1
        x, bend = SPINE - 8, round(SPINE - 8 - reach * 4 / 3)
        arcs.append(Arc(link, f"M{x} {start}C{bend} {start} {bend} {end} {x} {end}"))
    return Diagram(rows, arcs, WIDTH, len(rows) * ROW, SPINE)
