"""Setting the date. No time passes, so whatever is still to come moves with it."""

from lifepath.campaign import lifetime, party, roster
from lifepath.campaign.cases.dossier import Dossier
from lifepath.campaign.cases.storage import keep, keep_precinct, matters, precincts
from lifepath.campaign.missions import storage as missions
from lifepath.campaign.undo_log import Transaction
from lifepath.engine.data.history import Recalendared
from lifepath.text.dates import written


def set_date(tx: Transaction, day: int) -> None:
    """No entry's date moves. Nor does a birth day, unless today would fall in someone's past."""
    was, days = tx.today, day - tx.today
    if not days:
        return
    lived = roster.days_lived_to(tx)
    reborn = lived if any(min(as_of, was) > day for as_of in lived.values()) else {}
    due = {each.member for each in matters(tx, "open = 1") if each.due is not None}
    tx.set("day", day)
    if until := tx.settings.get("until"):
        tx.set("until", until + days)
    if voyage := party.voyage(tx):
        for leg in voyage.legs:
            leg.day += days
        party.set_voyage(tx, voyage)
    for matter in matters(tx, "open = 1"):
        if matter.state == "wanted":  # so that news of it has as far to go
            matter.skipped += days
            keep(tx, matter)
    missions.shift(tx, days)
    for record in precincts(tx):
        record.since += days
        keep_precinct(tx, record)
    for member in sorted(due.union(reborn)):
        dossier = Dossier(tx, member, [])
        running = [each for each in dossier.cases if each.due is not None]
        for matter in running:
            matter.due = (matter.due or 0) + days
        if member in reborn and dossier.sheet:
            dossier.sheet = lifetime.shifted(dossier.sheet, days)
        if member in reborn or not all(each.awaits_court for each in running):
            text = f"The calendar was reset from {written(was)} to {written(day)}."
            dossier.enter(Recalendared(text=text))
        dossier.save()
