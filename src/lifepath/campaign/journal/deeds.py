"""An entry of someone's history, as what they did or underwent. The journal puts a name first."""

from lifepath.engine.data import history
from lifepath.engine.data.docket import Docket
from lifepath.engine.data.history import AnyAmendment, Brush
from lifepath.rendering.crime.plight import plight
from lifepath.text.dates import YEAR, spoken, written
from lifepath.text.english import listed
from lifepath.worlds.sector import place_in

_STOPS = {
    "searched": "searched by the police",
    "paid": "shaken down by the police",
    "talked_out": "stopped by the police, but let go,",
}


def has_died(entry: AnyAmendment) -> bool:
    fate = entry.change_to("fate")
    return fate is not None and fate.after == "dead"


def change_of_fate(entry: AnyAmendment) -> str:
    """What everyone can see of a correction."""
    if (fate := entry.change_to("fate")) is None:
        return ""
    return {"dead": "died", "alive": "turned out to be alive"}.get(fate.after, "left the story")


def deed(entry: AnyAmendment, was: str = "was") -> str:
    """Empty where there is nothing to tell. `was` is "were" for several people."""
    if isinstance(entry, history.Chapter) and entry.came_to_nothing:
        return f"looked for a new career, but {was} not taken on"
    if isinstance(entry, history.Aging | history.Custody | history.Chapter):
        return _years(entry)
    if isinstance(entry, history.Payment):
        return _payment(entry)
    if isinstance(entry, Brush):
        return _brush(entry, was)
    return _turn(entry, entry.cases[0], was) if entry.cases else ""


def _figure(entry: AnyAmendment, field: str) -> int:
    """How far it lowered one."""
    change = entry.change_to(field)
    return int(change.before - change.after) if change else 0


def _years(entry: AnyAmendment) -> str:
    age = entry.change_to("age")
    scores = (each for each in entry.changes if each.field == "characteristics")
    losses = [f"{c.before - c.after} {c.key}" for c in scores if (c.after or 0) < (c.before or 0)]
    toll = f", and lost {listed(losses)}" if losses else ""
    if isinstance(entry, history.Chapter) or entry.until is not None:
        days = (entry.until or 0) - (entry.day or 0)
        days = (age.after - age.before) * YEAR if age else max(days, 0)
        if has_died(entry):
            return f"went away, and died {spoken(days)} later" if days else "went away, and died"
        until = "" if entry.until is None else f", until {written(entry.until)}"
        return f"went away for {spoken(days)}{until}" if days else "took up a new life"
    where = f" in custody on {entry.place}" if isinstance(entry, history.Custody) else ""
    if has_died(entry):
        return f"died of old age{where}, at {age.after if age else entry.age}"
    return f"turned {age.after}{where}{toll}" if age else f"completed another year{where}"


def _payment(entry: AnyAmendment) -> str:
    debt, cleared = entry.change_to("debt"), _figure(entry, "debt")
    if debt is None or cleared <= 0:
        return f"paid Cr{spent:,} towards a debt" if (spent := _figure(entry, "cash")) else ""
    left = f", with Cr{debt.after:,} still owed" if debt.after else ", and owed no more"
    return f"had Cr{cleared:,} of debt paid off{left}"


def _brush(entry: Brush, was: str) -> str:
    if not entry.cases or entry.finding == "stopped":
        cost = f", at a cost of Cr{paid:,}" if (paid := _figure(entry, "cash")) > 0 else ""
        met = _STOPS.get(entry.stop, "stopped by the police")
        met = met if entry.finding == "stopped" else entry.finding
        return f"{was} {met} on {place_in(entry.world)}{cost}"
    case = entry.cases[0]
    charge = f"{case.title} on {case.place}"
    if entry.finding == "wanted":
        fled = "got away from the police, and " if entry.stop == "escaped" else ""
        return f"{fled}{was} now wanted for {charge}"
    if entry.finding == "arrested":
        return f"{was} arrested for {charge}"
    arrested = "arrested and " if entry.stop == "arrested" else ""
    if entry.finding == "detained":
        if case.released:
            return f"{was} let out under surveillance, still untried for {charge}"
        return f"{was} {arrested}held without trial for {charge}"
    if case.sentence is None:
        if entry.finding == "acquitted":
            return f"{was} {arrested}cleared of {charge}"
        return f"{was} {arrested}brought to answer for {charge}"
    tried = "condemned unheard for" if case.verdict == "no_trial" else "convicted of"
    vows = ", but took monastic vows instead" if case.sentence.suspended else ""
    return f"{was} {arrested}{tried} {charge}, and sentenced to {case.sentence.text}{vows}"


def _turn(entry: AnyAmendment, case: Docket, was: str) -> str:
    """A turn in a case, apart from a police stop or a court."""
    charge = f"{case.title} on {case.place}"
    banished = f", and {plight(case)}" if case.state == "banished" else ""
    match entry:
        case history.Warrant() if case.state == "wanted":
            return f"{was} posted as wanted for {charge}"
        case history.Warrant() if case.ending != "warrant withdrawn":
            return f"{was} made to answer the warrant for {charge}"
        case history.Warrant():
            return f"{was} no longer wanted for {charge}"
        case history.Pardon():
            return f"{was} pardoned for {charge}"
        case history.Commutation():
            ends = case.is_open and case.state != "banished" and case.due is not None
            until = f", to end on {written(case.due or 0)}" if ends else ""
            return f"had the sentence for {charge} commuted{until}{banished}"
        case history.Escape():
            return f"escaped from custody on {case.place}"
        case history.Recapture():
            return f"{was} recaptured on {case.place}"
        case history.LeftMonastery():
            return f"left the monastery on {case.place}, to face the sentence for {case.title}"
        case history.Execution():
            return f"{was} executed for {charge}"
        case history.Release() if case.ending == "banishment over":
            return f"{was} free to return to {case.place}"
        case history.Release() if case.sentence is None:
            return f"{was} let go untried for {charge}"
        case history.Release():
            return f"{was} set free on {case.place}, after the sentence for {case.title}{banished}"
        case history.CaseMoved():
            still = [plight(each) for each in entry.cases if each.is_open]
            return f"{was} now {listed(still)}" if still else ""
    return ""
