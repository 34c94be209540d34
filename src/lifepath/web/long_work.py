"""What the pages give the runner. Characters cross as JSON, which the server need not read."""

import os
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from typing import Any

import msgspec

from lifepath.analysis.advice import Advice
from lifepath.analysis.goals.search import LIMIT, Search
from lifepath.analysis.odds.figures import Comparison, Odds
from lifepath.api import odds, party, playing, rolling, saved
from lifepath.api.options import rulebook, seed_or_new
from lifepath.api.restating import restate
from lifepath.engine.data.character import Character
from lifepath.errors import NotFoundError
from lifepath.jobs.runner import ProcessRunner, Runner
from lifepath.jobs.spans import Steps
from lifepath.rendering.reports.chances import one_in, rarity_line
from lifepath.rendering.sheets.look import Look
from lifepath.tables.books import Pack
from lifepath.web.wording import plainly

CORES = min(max((os.cpu_count() or 1) - 1, 1), 8)  # one is left for the pages


def _stand_by() -> None:
    """A worker's first call. To make it, it has imported all that this module needs."""
    if hasattr(os, "nice"):
        os.nice(10)


def background_runner() -> Runner:
    """Compiled loops keep the interpreter lock, so even short work leaves the server's process."""
    return ProcessRunner(CORES, apart=True, standby=_stand_by, seconds=300)


class Rolled(msgspec.Struct):
    sheets: list[bytes]
    title: str = ""
    remarks: list[str] = []
    refused: int = 0  # how many never served in the career that they tried

    def character(self, place: int) -> Character:
        return msgspec.json.decode(self.sheets[place], type=Character)


def _sheet(tried: str, character: Character) -> tuple[bytes, bool]:
    refused = bool(tried) and tried not in [each.name for each in character.careers]
    return msgspec.json.encode(character), refused


def roll(
    runner: Runner, system: str, count: int, ask: dict[str, Any], limit: int = LIMIT
) -> Steps[Rolled]:
    """Too few characters are a result, unless the search was cut short by a lower `limit`."""
    ask = dict(ask)
    seed, keep_dead = seed_or_new(ask.pop("seed")), ask.pop("keep_dead")
    book = rulebook(system, **ask)
    rolled = Rolled([], remarks=book.remarks())
    search = Search(book, seed, count, runner, keep_dead=keep_dead, limit=limit, fit=rolling.fitted)
    try:
        with closing(search.sift(partial(_sheet, next(iter(book.options.careers), "")))) as batches:
            for batch in batches:
                rolled.sheets += [sheet for sheet, _ in batch]
                rolled.refused += sum(refused for _, refused in batch)
                yield search.found, count
    except NotFoundError as error:
        if not rolled.sheets or limit < LIMIT:
            raise
        rolled.remarks.append(plainly(error))
    if ask.get("want"):
        rolled.remarks.append(rarity_line(search.rarity(), book.options))
    return rolled


def roll_party(
    runner: Runner,
    data: bytes,
    name: str,
    seed: int,
    world: str,
    sector: Any,
    packs: list[Pack],
    rarity: bool,
    draw: tuple[str, str],
    restate_as: str,
) -> Steps[Rolled]:
    filled = yield from party.party_steps(
        data,
        name,
        seed,
        world,
        sector,
        packs,
        runner,
        rarity=rarity,
        draw=draw,
        restate_as=restate_as,
    )
    rare = [f"{post.role}: {one_in(post.rarity.share)}." for post in filled.posts if post.rarity]
    return Rolled(
        list(map(msgspec.json.encode, filled.characters)), filled.title, filled.remarks + rare
    )


def figures(
    runner: Runner, system: str, by: str, count: int, ask: dict[str, Any]
) -> Steps[Odds | Comparison]:
    if by:
        return odds.compare_steps(system, by, count, runner, **ask)
    return odds.odds_steps(system, count, runner, **ask)


def advice(state: bytes) -> Advice:
    return playing.resume(state).advice()


class Order(msgspec.Struct):
    """What a download's form asks for."""

    form: str
    look: Look
    restate_as: str
    packs: list[Pack]
    title: str

    def characters(self, sheets: Sequence[bytes]) -> list[Character]:
        characters = [msgspec.json.decode(each, type=Character) for each in sheets]
        if self.restate_as:
            return [restate(each, self.restate_as, self.packs) for each in characters]
        return characters


def download(sheets: Sequence[bytes], order: Order) -> saved.Download:
    characters = order.characters(sheets)
    batch = characters[0] if len(characters) == 1 else characters
    return saved.download(batch, order.form, title=order.title, **order.look)
