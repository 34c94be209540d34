"""`--from`: whom `roll` and `play` go on with."""

from pathlib import Path

import click

from lifepath.cli.options import open_campaign
from lifepath.cli.printing import say
from lifepath.engine.data.character import Character
from lifepath.errors import LifepathError, MissingError

from_option = click.option(
    "--from",
    "source",
    metavar="FILE|WHO",
    help="Give a further career to a saved character, or to one on the campaign's roster.",
)


def is_file(source: str) -> bool:
    return source == "-" or source.casefold().endswith(".json") or Path(source).is_file()


def past_of(source: str, campaign: str | None) -> Character:
    if not is_file(source):
        try:
            return open_campaign(campaign).free_to_go_on(source)
        except MissingError as error:
            raise LifepathError(f"There is no file of that name. {error}") from None
    from lifepath.cli.show import characters_in

    first, *others = characters_in(source)
    if others:
        raise LifepathError(
            f"{source} holds {len(others) + 1:,} characters. Save the one who goes on alone."
        )
    return first


def keep_on_roster(character: Character, campaign: str | None) -> None:
    from lifepath.engine.data.history import Chapter
    from lifepath.engine.data.position import position_of
    from lifepath.text.dates import written

    (member,) = (kept := open_campaign(campaign)).add(character)
    say(f"The roster has the new chapter of {member}; campaign undo takes it back.", err=True)
    if isinstance(last := character.amendments[-1], Chapter) and last.came_to_nothing:
        say(f"No career would take {member.name}, so no time has passed.", err=True)
    elif (until := position_of(kept.character(member.id)).away_until) is None:
        say(f"{member.name} is {member.age} today, {kept.date()}.", err=True)
    else:
        away = f"is now {member.age}, and away until {written(until)}"
        say(f"{member.name} {away}. Today is {kept.date()}.", err=True)
