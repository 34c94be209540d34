"""`lifepath serve`."""

import click

from lifepath.cli import Command
from lifepath.cli.options import campaign_option, pack_option
from lifepath.cli.printing import say

PORT = 1105


@click.command(cls=Command)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=PORT,
    metavar="N",
    help=f"Listen on this port. The default is {PORT}, and 0 takes any that is free.",
)
@click.option(
    "--browser/--no-browser",
    default=True,
    help="Open the page in your browser, as is usual, or do not.",
)
@campaign_option
@pack_option
@click.option(
    "--network",
    is_flag=False,
    flag_value="0.0.0.0",
    metavar="[ADDRESS]",
    help="Let other devices on your network join, with one link for the referee and one "
    "for the players.",
)
@click.option(
    "--new-links",
    is_flag=True,
    help="Replace both links of --network, so that the old ones stop working.",
)
def serve(
    port: int,
    browser: bool,
    campaign_path: str | None,
    packs: tuple[str, ...],
    network: str | None,
    new_links: bool,
) -> None:
    """Open Lifepath as a page in your browser.

    The page uses the same campaign as the commands. Press Ctrl-C to stop it.

    $ lifepath serve
    $ lifepath serve --network
    """
    from lifepath.api.named_games import move_format_1_games
    from lifepath.web.server import run

    move_format_1_games(campaign_path, lambda fault: say(fault, err=True))
    run(port, browser, campaign_path, packs, network, new_links, click.echo)
