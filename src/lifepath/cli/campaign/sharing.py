"""`lifepath campaign share`."""

from typing import TYPE_CHECKING

import click

from lifepath.cli import Command
from lifepath.cli.campaign.who import maybe_people_argument
from lifepath.cli.options import with_campaign
from lifepath.cli.printing import say
from lifepath.errors import LifepathError

if TYPE_CHECKING:
    from lifepath.api.campaign import Campaign


@click.command(cls=Command)
@maybe_people_argument
@click.option("--stop", is_flag=True, help="Hide them from the players again.")
@with_campaign
def share(campaign: "Campaign", who: tuple[str, ...], stop: bool) -> None:
    """Let the players see characters who are not in the party.

    They appear on the players' link of `lifepath serve --network`, and in the players' copy of the
    journal. With no WHO, it lists those who are shared.

    $ lifepath campaign share khugi
    """
    from lifepath.api.table import Together

    if stop and not who:
        raise LifepathError("Name whom to stop sharing.", "who")
    table = Together(campaign)
    if who:
        table.share(who, not stop)
    say(f"Besides the party, the players see {', '.join(map(str, table.shared())) or 'nobody'}.")


COMMANDS = (share,)
