"""The things that a party might change, each as another spec."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from lifepath.justice.data import Spec
from lifepath.justice.load import Laws
from lifepath.justice.rules.court import lawyer_dm, lawyer_fee

Levers = Iterator[tuple[str, Spec]]

LAWYERS_SHOWN = 3


def _everyone(spec: Spec, **changes: Any) -> Spec:
    return replace(spec, party=tuple(replace(each, **changes) for each in spec.party))


def _skills(spec: Spec, skills: tuple[str, ...]) -> Levers:
    for skill in skills:
        level = max(getattr(each, skill) or 0 for each in spec.party) + 1
        yield f"{skill.title()}-{level}", _everyone(spec, **{skill: level})


def encounter_levers(spec: Spec, armed_illegally: bool) -> Levers:
    scene, standing = spec.scene, spec.standing

    def with_scene(**changes: Any) -> Spec:
        return replace(spec, scene=replace(scene, **changes))

    for weeks in sorted({min(standing.attention, 1), standing.attention} - {0}):
        later = replace(standing, attention=standing.attention - weeks)
        name = "Lying low for a week" if weeks == 1 else f"Lying low for {weeks} weeks"
        yield name, replace(spec, standing=later)
    yield "The least guarded destination (-2)", with_scene(situation=-2)
    if scene.contraband not in ("", "none") or armed_illegally:
        yield "Leaving the contraband behind", with_scene(contraband="none")
    if scene.guns:
        yield "Putting the guns away", with_scene(guns=0)
    if scene.wounded:
        yield "Leaving the wounded behind", with_scene(wounded=False)
    if max(each.soc for each in spec.party) < 12:
        yield "A companion of SOC 12", _everyone(spec, soc=12)
    yield from _skills(spec, ("bribery", "forgery"))


def trial_levers(spec: Spec, laws: Laws) -> Levers:
    """For a spec with one defendant."""
    brief, person, first = spec.brief, spec.party[0], laws.book.prices.lawyer

    def with_brief(**changes: Any) -> Spec:
        return replace(spec, brief=replace(brief, **changes))

    hired = lawyer_dm(first, brief.lawyer or 0)
    if hired:
        yield "Doing without the lawyer", with_brief(lawyer=0)
    for dm in range(hired + 1, hired + LAWYERS_SHOWN + 1):
        fee = lawyer_fee(first, dm)
        name, changed = f"A Cr{fee:,} lawyer", with_brief(lawyer=fee)
        if person.cash is not None and person.cash < fee:
            name += " (if friends pay)"
            changed = _everyone(changed, cash=person.cash + fee)
        yield name, changed
    more = "One more piece" if brief.evidence else "One piece"
    yield f"{more} of evidence", with_brief(evidence=(brief.evidence or 0) + 1)
    if brief.patron or brief.patron_dm is not None:
        yield "Doing without the patron", with_brief(patron="", patron_dm=None)
    for dm, who in ((0, "a smuggler"), (2, "a merchant"), (5, "a noble")):
        if brief.patron_dm is None or dm > brief.patron_dm:
            yield f"A +{dm} patron (such as {who})", with_brief(patron="", patron_dm=dm)
    if "weekly_skill" in spec.answers:
        answers = {name: each for name, each in spec.answers.items() if name != "weekly_skill"}
        yield "Trying the likeliest skill each week", replace(spec, answers=answers)
    yield "Repentance", with_brief(repentant=True)
    soc = max(person.soc, 9) + 1
    yield f"SOC {soc}", _everyone(spec, soc=soc)
    yield from _skills(spec, ("admin", "bribery", "forgery"))
    if person.priors or any(spec.standing.priors):
        clean = replace(spec, standing=replace(spec.standing, priors=()))
        yield "A clean record", _everyone(clean, priors=0)
