"""The derivation, laid out for look-up."""

import msgspec

from lifepath.rule_systems.aramis import schema
from lifepath.rule_systems.aramis.derived.entry import Derivation
from lifepath.tables.loader import Loader
from lifepath.tables.pages import Page


def _words(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} ({_words(each)})" for key, each in value.items())
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)


def _said(fields: dict[str, object], between: str) -> str:
    return between.join(
        key.replace("_", " ") + ("" if value is True else f" {_words(value)}")
        for key, value in fields.items()
    )


def _when(when: schema.When) -> str:
    fields = msgspec.structs.asdict(when)
    return _said({k: v for k, v in fields.items() if v not in ("", [])}, " and ") or "always"


def _gives(trait: schema.Trait) -> str:
    fields = msgspec.structs.asdict(trait) | {"careers": list(trait.careers)}
    return _said({k: v for k, v in fields.items() if v and k not in ("when", "says")}, "; ")


def derivation_page(loader: Loader) -> Page:
    traits = loader.load(Derivation).reader.book.traits
    return Page(
        "Deriving a world",
        ["Trait", "When", "Gives"],
        [
            [name, "; or ".join(map(_when, trait.when)), gives]
            for name, trait in traits.items()
            if (gives := _gives(trait))
        ],
        "Project-made, after the article's five worlds. Any other world has every trait that fits "
        "it. Each of its tables takes the first six cells that its tech level and law allow.",
    )
