"""The argument that names people on the roster."""

import click

_ONE = "Give a roster number, a name, or a part of a name that only one character has."
_SEVERAL = (
    "Give roster numbers, names or parts of names. A group's name stands for its members, "
    "and `party` for the whole party."
)

who_argument = click.argument("who", help=_ONE)
maybe_who_argument = click.argument("who", required=False, help=_ONE)
people_argument = click.argument("who", nargs=-1, required=True, help=_SEVERAL)
maybe_people_argument = click.argument("who", nargs=-1, help=_SEVERAL)
