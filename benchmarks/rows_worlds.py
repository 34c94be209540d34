"""Benchmark rows: reading sector files takes time in step with their length."""

import time
from collections.abc import Callable, Iterator

from lifepath.api.worlds import parse_sector

SMALL, LARGE = 25_000, 250_000
HEXES = 32 * 40

LAYOUTS: dict[str, tuple[str, Callable[[str, str, str, int], str]]] = {
    "tab": (
        "Sector\tHex\tName\tUWP\tBases\tRemarks\tZone\tPBG\tAllegiance\tStars\n",
        lambda place, name, uwp, n: f"S{n}\t{place}\t{name}\t{uwp}\tN\tAg Ni\tA\t302\tNaHu\tG2 V\n",
    ),
    "column": (
        "Hex  Name           UWP       Remarks B Z PBG A    Stellar Sector\n"
        "---- -------------- --------- ------- - - --- ---- ------- ------\n",
        lambda place, name, uwp, n: f"{place} {name:14} {uwp} Ag Ni   N A 302 NaHu G2 V    S{n}\n",
    ),
    # With no sector column, nearly every row also repeats a hex and is reported.
    "legacy": (
        "",
        lambda place, name, uwp, n: f"{name:14}{place} {uwp}  N Ag Ni           A  302 Na G2 V\n",
    ),
}


def invented(layout: str, count: int) -> bytes:
    header, row = LAYOUTS[layout]
    lines = (
        row(f"{i % 32 + 1:02}{i // 32 % 40 + 1:02}", f"Wörld {i}", f"B{i:06}-9", i // HEXES)
        for i in range(count)
    )
    return (header + "".join(lines)).encode()


def seconds(layout: str, count: int) -> float:
    data = invented(layout, count)
    started = time.process_time()
    sector = parse_sector(data, layout)
    taken = time.process_time() - started
    assert len(sector.worlds) == count
    return taken


def rows() -> Iterator[tuple[str, float, str, str]]:
    for layout in LAYOUTS:
        small = sorted(seconds(layout, SMALL) for _ in range(3))[1]
        large = seconds(layout, LARGE)
        yield f"Read {LARGE:,} worlds, {layout} format", large, "s", ""
        growth = (large / LARGE) / (small / SMALL)
        yield f"Time per row, {LARGE:,} against {SMALL:,}, {layout}", growth, "x", "about 1"
