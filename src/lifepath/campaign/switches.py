"""A campaign's optional rules."""

from collections.abc import Mapping

from lifepath.campaign.undo_log import Transaction, View
from lifepath.rule_systems.parts import Switch
from lifepath.text.naming import find

JAIL_SKILLS = Switch(
    "jail_skills",
    ("off", "on"),
    "Whether prison teaches as it does in a life path: a throw on the jail skills table after "
    "the first year of a stay, and every four years after that.",
)
WARRANT_NEWS = Switch(
    "warrant_news",
    ("off", "on"),
    "Whether news of a warrant spreads to other worlds of the same allegiance, at two parsecs a "
    "fortnight. Their police then act on it, and their courts try it.",
)
SWITCHES = (JAIL_SKILLS, WARRANT_NEWS)


def chosen(view: View) -> dict[str, str]:
    return {each.name: each.values[view.settings.get(each.name, 0)] for each in SWITCHES}


def is_on(view: View, switch: Switch) -> bool:
    return chosen(view)[switch.name] == "on"


def choose(tx: Transaction, rules: Mapping[str, str]) -> None:
    for name, value in rules.items():
        switch = find(name, {each.name: each for each in SWITCHES}, "rule", "rules")
        places = {each: place for place, each in enumerate(switch.values)}
        place = find(value, places, f"{switch.name} value", "rules")
        if place != tx.settings.get(switch.name, 0):
            tx.set(switch.name, place)
