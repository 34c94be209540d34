"""The law: exact odds for the hardest cases, and playing one."""

from measure import lifepath, milliseconds

from lifepath.api import law

SKILLED = {"admin": 1, "bribery": 1, "forgery": 1, "cash": 50_000}


def rows():
    cases = {
        "a jury trial": law.trial_spec("A777746-7", "murder"),
        "520 weeks in a bureaucracy": law.trial_spec("A777796-7", "mass-murder"),
        "a balkanized world, every court": law.trial_spec("A777776-7", "mass-murder", **SKILLED),
        "an encounter": law.encounter_spec(
            "A777746-7", guns=3, wounded=True, attention=2, contraband="hidden", **SKILLED
        ),
    }
    for name, spec in cases.items():
        taken = milliseconds(lambda spec=spec: law.odds(spec))
        yield f"Law odds with levers: {name}", taken, "ms", "under 250"
    endless = law.trial_spec("A777796-7", "arson", answers={"weekly_skill": "none"})
    yield "Law: playing 520 weeks", milliseconds(lambda: law.run(endless, 1)), "ms", ""
    command = ("law", "trial", "--world", "A777746-7", "--crime", "arson")
    yield "lifepath law trial, cold start", milliseconds(lambda: lifepath(*command)), "ms", ""
