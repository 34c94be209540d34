"""`lifepath roll`."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain, islice
from typing import Any, TypeVar

import click

from lifepath.analysis.goals.search import Search
from lifepath.api.options import rulebook, seed_or_new
from lifepath.cli import Command
from lifepath.cli.going_on import from_option, is_file, keep_on_roster, past_of
from lifepath.cli.options import (
    OTHER,
    campaign_option,
    life_options,
    output_options,
    under,
    with_kept_sector,
)
from lifepath.cli.output import (
    choose_format,
    look_options,
    needs_look,
    take_look,
    write_characters,
    write_text,
)
from lifepath.cli.progress import Bar, limit_option, workers_option
from lifepath.engine.data.character import Character
from lifepath.errors import LifepathError, NotFoundError
from lifepath.jobs.runner import ProcessRunner
from lifepath.rendering.sheets.formats import Format
from lifepath.rule_systems.rulebook import Rulebook
from lifepath.text.naming import lookup, plain

T = TypeVar("T")
RUN = 16  # renderings to a write: few enough to stay in the processor's cache


@click.command(cls=Command)
@life_options
@click.option("--count", type=int, metavar="N", help="Roll this many characters.")
@under(
    OTHER,
    click.option(
        "--index",
        type=int,
        metavar="I",
        help="Roll only this life of the --seed again, counting from 0, however it ended.",
    ),
    click.option(
        "--keep-dead",
        is_flag=True,
        help="Keep every life, even one that ends in death or misses the conditions.",
    ),
)
@from_option
@campaign_option
@limit_option
@workers_option
@output_options
@look_options
def roll(
    system: str,
    seed: int | None,
    count: int | None,
    index: int | None,
    keep_dead: bool,
    source: str | None,
    campaign_path: str | None,
    limit: int,
    workers: int | None,
    format_name: str | None,
    output: str | None,
    force: bool,
    **ask: Any,
) -> None:
    """Roll finished characters, each with a whole career behind them.

    Every choice is made for you, and lives that end in death are skipped. To choose for yourself,
    use `lifepath play`. To put someone in a campaign, save them with -o NAME.json and use `lifepath
    campaign add`.

    $ lifepath roll
    $ lifepath roll cepheus --career Scout --format history
    $ lifepath roll --want Pilot-2 --want "age<40" -o pilot.json
    $ lifepath roll --count 6 --cards -o crew.pdf
    """
    look = take_look(ask)
    form = choose_format(format_name, output)
    form.check_count(count or 1)
    ask["past"] = past_of(source, campaign_path) if source else None
    book = with_kept_sector(partial(rulebook, system), ask, campaign_path)
    kept = source is not None and not is_file(source) and count is None
    if index is not None and seed is None:
        raise LifepathError("--index reruns a life of a seed. Add its --seed.", "seed")
    if index is not None and count not in (None, 1):
        raise LifepathError("--index reruns one life. Leave out --count.", "count")
    bar = Bar(lambda done, total: f"{done:,} of {total:,}, from {search.lives:,} lives")
    search = Search(
        book,
        seed_or_new(seed, index or 0),
        1 if count is None else count,
        ProcessRunner(workers),
        start=index or 0,
        keep_dead=keep_dead or index is not None,
        story=form.story or source is not None,
        limit=limit,
        progress=bar,
    )
    found = _Finds(bar, output is None and sys.stdout.isatty())
    lone: list[Character] = []
    with bar, closing(search):
        if count is not None and form.streams and not needs_look(form, look):
            write_text(
                _joined(form, found.of(search.batches(form.render, form.shortcut))), output, force
            )
        else:
            characters: Iterable[Character] = found.of(search)
            if count is None:
                characters = lone = list(characters)
            elif output is None:
                characters = list(characters)
            write_characters(characters, form, output, force, count is None, workers, **look)
    if found.shortfall:
        raise found.shortfall
    sys.stdout.flush()
    if kept:
        keep_on_roster(lone[0], campaign_path)
    elif source and not is_file(source):
        click.echo("With --count, the roster is left as it was.", err=True)
    for note in _notes(
        search,
        seed is None
        and (output is not None or form.name != "text")
        and not (look["for_players"] and output is None),
    ):
        click.echo(plain(note), err=True)
    insisted = book.options.want or book.options.serving
    if book.options.careers and not insisted and (note := _refusal(book, lone)):
        click.echo(plain(note), err=True)


class _Finds:
    """Holds back a search's failure, so that what it did find is written out whole."""

    def __init__(self, bar: Bar, shares_terminal: bool) -> None:
        self.bar = bar
        self.shares_terminal = shares_terminal  # the bar, with the output
        self.shortfall: NotFoundError | None = None

    def of(self, finds: Iterator[T]) -> Iterator[T]:
        for each in chain(list(islice(finds, 1)), self._rest(finds)):
            if self.shares_terminal:
                self.bar.hide()
            yield each
        self.bar.hide()

    def _rest(self, finds: Iterator[T]) -> Iterator[T]:
        try:
            yield from finds
        except NotFoundError as error:
            self.shortfall = error


def _joined(form: Format, batches: Iterator[list[str]]) -> Iterator[str]:
    """Not even the head is written before the first find."""
    first = list(islice(batches, 1))
    runs = (
        each[at : at + RUN] for each in chain(first, batches) for at in range(0, len(each), RUN)
    )
    yield from form.join(map(form.between.join, runs))


def _refusal(book: Rulebook, lone: list[Character]) -> str:
    """That a lone character missed the careers asked for, or that some of a batch may have."""
    careers = book.generator.careers()
    asked = [each.name for name in book.options.careers if (each := lookup(name, careers))]
    if any(not c.careers or any(each.name in asked for each in c.careers) for c in lone):
        return ""

    names = ",".join(name for name in asked if name in book.services())
    missed = f"This character did not get into {names.replace(',', ' or ')}."
    said = missed if lone else "--career filters nobody out."
    return names and f'{said} To insist: --want "career={names}"'


def _notes(search: Search, show_seed: bool) -> Iterator[str]:
    options, skipped = search.book.options, search.lives - search.found
    yield from search.book.remarks()
    if show_seed:
        yield f"Seed {search.seed}."
    if options.want and search.count:
        from lifepath.analysis.odds.figures import steering
        from lifepath.rendering.reports.chances import rarity_line

        if not search.keep_dead:
            yield rarity_line(search.rarity(), options)
        elif options.steer:
            yield f"Choices were {steering(options)}; no life was filtered out."
    elif options.serving:
        if search.keep_dead:
            yield "No life was filtered out, so not everyone need be serving."
    elif skipped:
        lives = "life" if skipped == 1 else "lives"
        yield f"Skipped {skipped:,} {lives} that ended dead or written off; --keep-dead keeps them."
