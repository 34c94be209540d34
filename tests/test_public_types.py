"""Whatever the library hands back can be named as `lifepath.NAME` or `lifepath.law.NAME`."""

import inspect
import re
import typing
from pathlib import Path

import msgspec

import lifepath

ROOT = Path(__file__).parents[1]
# Each of these is handed back whole; what it holds inside is not public.
OPAQUE = ("Game", "Laws", "Plot", "Rulebook", "System")


def public():
    return {name: getattr(home, name) for home in (lifepath, lifepath.law) for name in home.__all__}


def exported():
    entries = typing.get_args(lifepath.history.AnyAmendment)
    return [*entries, *(getattr(h, name) for h in (lifepath, lifepath.law) for name in h.__all__)]


def campaign_calls():
    return [each.__func__ for each in vars(lifepath.Campaign()).values() if inspect.ismethod(each)]


def classes_in(hint):
    if isinstance(hint, type) and hint.__module__.startswith("lifepath."):
        yield hint
    for each in typing.get_args(hint):
        yield from classes_in(each)


def handed_back(thing):
    """The types of a function's result, or of a class's fields and public methods."""
    if inspect.isfunction(thing):
        returned = {"return": thing.__annotations__.get("return")}
        shell = type("Shell", (), {"__annotations__": returned})
        hints = typing.get_type_hints(shell, thing.__globals__, {**public(), **thing.__globals__})
        yield from classes_in(hints["return"])
    elif isinstance(thing, type) and thing.__name__ not in OPAQUE:
        if issubclass(thing, msgspec.Struct):
            yield from (c for each in msgspec.structs.fields(thing) for c in classes_in(each.type))
        for name, member in inspect.getmembers(thing):
            if not name.startswith("_"):
                yield from handed_back(member.fget if isinstance(member, property) else member)


def test_every_type_that_is_returned_is_exported():
    returned = {each for thing in exported() + campaign_calls() for each in handed_back(thing)}
    assert lifepath.Character in returned
    missing = [f"{c.__module__}.{c.__name__}" for c in returned if c not in exported()]
    assert sorted(missing) == []


def test_the_manual_shows_only_the_short_names():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    long = r"from lifepath\S* import|lifepath\.(?:api|engine)\b"
    assert [page.name for page in pages if re.search(long, page.read_text("utf-8"))] == []


def test_no_folder_of_the_package_hides_a_public_name():
    """Importing a folder called `law` or `render` would put it in the place of that name."""
    inside = {path.stem for path in Path(lifepath.__file__).parent.iterdir()}
    assert inside & set(lifepath.__all__) == set()
