"""Party files: a list of roles, each with a system, a count and conditions."""

from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from lifepath.errors import LifepathError, TableError
from lifepath.files import MEGABYTE
from lifepath.limits import HIGHEST_DIGIT, HIGHEST_LEVEL
from lifepath.rule_systems import DEFAULT_SYSTEM
from lifepath.tables.syntax import parse_tables, typed_text
from lifepath.text.naming import fold, suggest

EXAMPLES = Path(__file__).parent.parent / "parties"
LARGEST_FILE = MEGABYTE
MOST_ROLES = 100
MOST_MEMBERS = 1000

Name = Annotated[str, Meta(min_length=1, max_length=200)]
Tech = Annotated[int, Meta(ge=0, le=HIGHEST_DIGIT)]


class Role(Struct, kw_only=True):
    """From `system` on, these are the options of `roll`. The party's fill any gaps."""

    name: Name
    count: Annotated[int, Meta(ge=0, le=MOST_MEMBERS)] = 1
    optional: bool = False  # one of those from which the party's `pick` are drawn
    min_tech: Tech = 0  # the role exists only on worlds within these
    max_tech: Tech | None = None
    offworld_below: Tech | None = None
    kit: list[Name] | None = None  # in place of the career's
    extra_kit: list[Name] = []
    training: dict[Name, Annotated[int, Meta(ge=0, le=HIGHEST_LEVEL)]] = {}  # the least levels
    system: str | None = None
    serving: bool | None = None
    age: int | None = None
    assignment: str = ""
    want: str | list[str] = []
    career: str | list[str] = []
    terms: int | None = None
    upp: str | int = ""
    abilities: str = ""
    race: str = ""
    level: int | None = None
    gender: str = ""
    world: str | None = None
    rules: dict[str, str | int] = {}
    answers: dict[str, str] = {}
    policy: str = "sensible"
    steer: bool = True


class Plan(Struct, kw_only=True):
    format: Literal[1] = 1
    name: Name = "Party"
    system: str = DEFAULT_SYSTEM
    world: str = ""
    serving: bool = False
    pick: Annotated[int, Meta(ge=1, le=MOST_ROLES)] = 1
    offworld_below: Tech = 0  # on a world of lower tech, the members are visitors
    needs_starport: bool = False
    role: list[Role] = []


def example_parties() -> dict[str, Path]:
    return {path.stem: path for path in sorted(EXAMPLES.glob("*.toml"))}


def parse_party(data: bytes, source: str) -> Plan:
    if len(data) > LARGEST_FILE:
        raise LifepathError(f"{source} is over the limit of {LARGEST_FILE // MEGABYTE} MB.")
    try:
        written = parse_tables(typed_text(data, source), source)
    except TableError as error:
        raise LifepathError(str(error)) from None
    tables = _keyed(written, Plan, source)
    roles = tables.pop("role", [])
    plan: Plan = _convert(tables, Plan, source)
    if not isinstance(roles, list) or not 1 <= len(roles) <= MOST_ROLES:
        raise LifepathError(f"{source} needs from 1 to {MOST_ROLES} roles, each under [[role]].")
    plan.role = [_convert(role, Role, f"{source}, role {n}") for n, role in enumerate(roles, 1)]
    for n, role in enumerate(plan.role, 1):
        if role.max_tech is not None and role.max_tech < role.min_tech:
            raise LifepathError(f"{source}, role {n}: max_tech is below min_tech.")
    if sum(role.count for role in plan.role) > MOST_MEMBERS:
        raise LifepathError(f"{source} asks for more than the limit of {MOST_MEMBERS:,} members.")
    return plan


def _keyed(table: dict[str, Any], schema: type[Struct], place: str) -> dict[str, Any]:
    """The table with its keys in lower case, and none unknown."""
    keys, keyed = {fold(key): key for key in schema.__struct_fields__}, {}
    for key, value in table.items():
        if fold(key) not in keys:
            raise LifepathError(f"{place}: unknown key {key[:80]!r}. {suggest(key, keys.values())}")
        if (name := keys[fold(key)]) in keyed:
            raise LifepathError(f"{place}: {name} is given twice. Remove one.")
        keyed[name] = value
    return keyed


def _convert(table: object, schema: type[Struct], place: str) -> Any:
    """A number may be in quotes."""
    keyed = _keyed(table, schema, place) if isinstance(table, dict) else table
    try:
        return msgspec.convert(keyed, schema, strict=False)
    except msgspec.ValidationError as error:
        raise LifepathError(f"{place}: {error}.".replace("`$.", "`")) from None
