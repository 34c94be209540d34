"""What the workers do. Characters cross as JSON, which the server can hold without reading."""

import os
from collections.abc import Sequence
from typing import Any

import msgspec

from lifepath.api import odds, party, playing, rolling, saved
from lifepath.api.advice import Advice
from lifepath.api.packs import Pack
from lifepath.api.reports import one_in, rarity_line
from lifepath.api.sheets import Character
from lifepath.errors import NotFoundError
from lifepath.web.wording import plainly
from lifepath.web.workers import report

CORES = min(max((os.cpu_count() or 1) - 1, 1), 8)  # one is left for the pages


class Rolled(msgspec.Struct):
    sheets: list[bytes]
    title: str = ""
    remarks: list[str] = []
    refused: int = 0  # how many never served in the career that they tried

    def character(self, place: int) -> Character:
        return msgspec.json.decode(self.sheets[place], type=Character)


def roll(system: str, count: int, ask: dict[str, Any]) -> Rolled:
    search = rolling.roll_many(system, count, **{"workers": CORES, "progress": report, **ask})
    rolled, tried = Rolled([]), next(iter(search.book.options.careers), "")
    try:
        for character in search:
            rolled.sheets.append(msgspec.json.encode(character))
            rolled.refused += bool(tried) and tried not in [c.name for c in character.careers]
    except NotFoundError as error:
        if not rolled.sheets or "limit" in ask:
            raise
        rolled.remarks.append(plainly(error))
    if ask.get("want"):
        rolled.remarks.append(rarity_line(search.rarity(), search.book.options))
    return rolled


def roll_party(data: bytes, name: str, seed: int, sector: Any, packs: list[Pack]) -> Rolled:
    filled = party.party(
        data, source=name, seed=seed, sector=sector, packs=packs, workers=CORES, progress=report
    )
    rare = [f"{post.role}: {one_in(post.rarity.share)}." for post in filled.posts if post.rarity]
    return Rolled(list(map(msgspec.json.encode, filled.characters)), filled.name, rare)


def figures(system: str, by: str, count: int, ask: dict[str, Any]) -> odds.Odds | odds.Comparison:
    if by:
        return odds.compare(system, by, count, workers=CORES, progress=report, **ask)
    return odds.odds(system, count, workers=CORES, progress=report, **ask)


def advice(state: bytes) -> Advice:
    return playing.resume(state).advice()


def download(sheets: Sequence[bytes], form: str, paper: str, cards: bool) -> saved.Download:
    characters = [msgspec.json.decode(each, type=Character) for each in sheets]
    batch = characters[0] if len(characters) == 1 else characters
    return saved.download(batch, form, paper=paper, cards=cards)
