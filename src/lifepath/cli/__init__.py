"""The command line. Each command's module is imported only when it is run."""

# ruff: noqa: E402
import gc

gc.set_threshold(50_000)  # start-up makes many objects, and almost no garbage

import errno
import os
import signal
import sys
from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any, cast

import click

from lifepath.errors import LifepathError, NotFoundError
from lifepath.text.naming import find, plain

# Each command, with the module that defines it.
COMMANDS = {
    "roll": "roll",
    "npc": "npc",
    "mission": "mission",
    "party": "party",
    "play": "play.commands",
    "odds": "odds",
    "show": "show",
    "verify": "verify",
    "tech": "tech",
    "law": "law.commands",
    "worlds": "worlds",
    "rules": "rules",
    "pack": "pack",
    "campaign": "campaign.commands",
    "serve": "serve",
}


# The options whose flag is not their name.
_FLAGS = {"restate_as": "--as", "overwrite": "--force", "packs": "--pack", "shell": "a shell"}


def as_flag(option: str, value: str) -> str:
    """An option in a remedy, as it is typed here."""
    flag = _FLAGS.get(option) or f"--{option.replace('_', '-')}"
    return flag if value in ("", "True") else f"{flag} {value}"


def _silence() -> None:
    """Send what is left of the output nowhere, so that exit does not try to write it."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _is_closed_pipe(error: OSError) -> bool:
    """Windows reports one as an invalid argument."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


# Words that people try as commands, and what does the job.
_MEANT = {
    "help": ("--help",),
    "odds": ("law trial --odds", "law encounter --odds"),
    "roster": ("campaign list",),
    "save": ("campaign backup",),
    "search": ("rules WORDS", "worlds NAME", "campaign list WORDS"),
}


class Command(click.Command):
    """A command whose help has examples, and options under headings. See `help_page`."""

    jobs: Mapping[str, Sequence[str]] = {}

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from lifepath.cli.help_page import write_help

        write_help(ctx, formatter, self.jobs)


class Group(Command, click.Group):
    """`jobs` has the headings of its help, each with the names of the commands that go there."""

    command_class = Command

    def __init__(self, *args: Any, jobs: Mapping[str, Sequence[str]], **settings: Any) -> None:
        super().__init__(*args, **settings)
        self.jobs = jobs

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """A command of another group, or a likely guess at one, is refused with what to type."""
        try:
            return super().resolve_command(ctx, args)
        except (click.UsageError, LifepathError):
            from lifepath.cli.help_page import every_command

            paths = [path for path, _ in every_command(ctx.find_root()) if path[-1] == args[0]]
            paths[:0] = [[ctx.find_root().command_path, each] for each in _MEANT.get(args[0], ())]
            if not paths:
                raise
        meant = "".join(f"\n  {' '.join(path)}" for path in paths)
        raise LifepathError(f"`{ctx.command_path}` has no command {args[0]}. Try:{meant}")


class Commands(Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:  # click would exit 1, which here means an empty search
            _silence()
            return 0

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        name = find(cmd_name, {each: each for each in COMMANDS}, "command")
        return cast(click.Command, getattr(import_module(f"lifepath.cli.{COMMANDS[name]}"), name))


def _show_version(context: click.Context, _: click.Parameter, asked: bool) -> None:
    if asked:
        import lifepath

        build = "compiled" if lifepath.is_compiled() else "uncompiled"
        click.echo(f"lifepath {lifepath.__version__} ({build})")
        context.exit()


@click.group(
    cls=Commands,
    invoke_without_command=True,
    jobs={
        "Run an evening": ("campaign", "mission", "npc", "law", "serve"),
        "Make characters": ("roll", "play", "party", "show"),
        "Look things up": ("rules", "worlds", "odds", "tech"),
        "Check and change the rules": ("verify", "pack"),
    },
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version, and whether it is compiled.",
)
def lifepath() -> None:
    """Make Traveller characters, and run an evening's play with them.

    In a campaign, each step ends by naming the likely next one.

    $ lifepath campaign begin --roll 4  # Begin, with a party of four.
    $ lifepath campaign status  # See where things stand.
    $ lifepath mission --take  # Give the party a job.
    $ lifepath npc old customs officer  # Make someone for them to meet.
    $ lifepath law encounter  # See if the police stop them.
    $ lifepath campaign jump  # List the worlds in reach.
    $ lifepath campaign advance 2 weeks  # Let time pass.
    $ lifepath campaign undo  # Take back the last action.
    $ lifepath roll --career Navy  # Roll a character.
    """
    context = click.get_current_context()
    if not context.invoked_subcommand:
        from lifepath.cli.next_steps import say_next_steps
        from lifepath.cli.options import open_campaign

        click.echo(context.get_help())
        say_next_steps(open_campaign(None))


def _prepare_streams() -> None:
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "r+", encoding="utf-8"))  # noqa: SIM115
        elif hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="replace")


def _stop_cleanly_on_signals() -> None:
    """A kill or a closed terminal acts as Ctrl-C, which leaves no partial file."""
    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)


def main(args: list[str] | None = None) -> None:
    """Exits 2 on bad input, 1 on an empty search or a failed verify, and 130 on Ctrl-C."""
    _prepare_streams()
    if args is None:
        _stop_cleanly_on_signals()
    try:
        status = lifepath.main(args, "lifepath", standalone_mode=False)
        sys.stdout.flush()
    except click.ClickException as error:
        error.show()
        status = error.exit_code
    except LifepathError as error:
        for line in error.worded(as_flag).split("\n"):
            click.echo(plain(line), err=True)
        status = 1 if isinstance(error, NotFoundError) else 2
    except (click.Abort, KeyboardInterrupt):
        status = 130
    except OSError as error:
        _silence()
        status = 0 if _is_closed_pipe(error) else 2
        if status:
            click.echo(f"Cannot go on: {plain(str(error))}.", err=True)
    if args is None:
        gc.freeze()  # or the exit would take every class and module apart
    sys.exit(status if isinstance(status, int) else 0)
