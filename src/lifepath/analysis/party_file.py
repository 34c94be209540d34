"""Party files: a list of roles, each with a system, a count and conditions."""

from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from lifepath.errors import LifepathError, TableError
from lifepath.files import MEGABYTE
from lifepath.rule_systems import DEFAULT_SYSTEM
from lifepath.tables.syntax import parse_tables, typed_text
from lifepath.text.naming import fold, suggest

EXAMPLES = Path(__file__).parent.parent / "parties"
LARGEST_FILE = MEGABYTE
MOST_ROLES = 100
MOST_MEMBERS = 1000

Name = Annotated[str, Meta(min_length=1, max_length=200)]


class Role(Struct, kw_only=True):
    """Past `name` and `count`, these are the options of `roll`. The party's fill any gaps."""

    name: Name
    count: Annotated[int, Meta(ge=0, le=MOST_MEMBERS)] = 1
    system: str | None = None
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
    if sum(role.count for role in plan.role) > MOST_MEMBERS:
        raise LifepathError(f"{source} asks for more than the limit of {MOST_MEMBERS:,} members.")
    return plan


def _keyed(table: dict[str, Any], schema: type[Struct], place: str) -> dict[str, Any]:
    """The table with its keys in lower case, and none unknown."""
    keys, keyed = schema.__struct_fields__, {}
    for key, value in table.items():
        if fold(key) not in keys:
            raise LifepathError(f"{place}: unknown key {key[:80]!r}. {suggest(key, keys)}")
        if fold(key) in keyed:
            raise LifepathError(f"{place}: {fold(key)} is given twice. Remove one.")
        keyed[fold(key)] = value
    return keyed


def _convert(table: object, schema: type[Struct], place: str) -> Any:
    """A number may be in quotes."""
    keyed = _keyed(table, schema, place) if isinstance(table, dict) else table
    try:
        return msgspec.convert(keyed, schema, strict=False)
    except msgspec.ValidationError as error:
        raise LifepathError(f"{place}: {error}.".replace("`$.", "`")) from None
