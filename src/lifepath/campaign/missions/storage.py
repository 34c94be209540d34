"""A mission as a campaign keeps it: its plot, and how far it has come."""

import msgspec
from msgspec.structs import replace

from lifepath.campaign import roster, sheets
from lifepath.campaign.store import LARGEST_ID
from lifepath.campaign.undo_log import Transaction, View, encoded
from lifepath.engine.data.character import Character
from lifepath.errors import LifepathError, MissingError
from lifepath.missions.data import State
from lifepath.missions.plot import Plot
from lifepath.text.naming import fold

Which = int | str | None  # a mission's number, or a part of its title, or the only one in hand
OPEN = ("offered", "taken")


class Engagement(msgspec.Struct, kw_only=True, omit_defaults=True):
    """Times are calendar days."""

    number: int = 0
    plot: Plot
    state: State
    due: int | None = None  # a rescue's deadline
    taken: int = 0  # the number of the annal that tells of that
    advanced: dict[int, int] = {}  # each member's share of the advance
    followed: list[int] = []  # the leads that have given their clues
    left: list[int] = []  # the people whom it made friends or enemies
    tried: bool = False
    lives_lost: bool = False  # a rescue was not made, so any of its people may be dead

    @property
    def is_open(self) -> bool:
        return self.state in OPEN

    @property
    def is_triable(self) -> bool:
        """Whether it is a solved case, whose culprit has yet to be tried for it."""
        solved = self.state == "finished" and self.plot.situation.kind == "case"
        return solved and bool(self.plot.truth.culprit) and not self.tried

    @property
    def title(self) -> str:
        from lifepath.missions.telling import Telling

        return Telling(self.plot).title

    def __str__(self) -> str:
        return f"{self.title} (mission {self.number})"


_decoder = msgspec.json.Decoder(Engagement)


def _likeness(person: Character) -> Character:
    """Enough to tell of someone who has left the roster, or never was on it."""
    return replace(person, events=[], amendments=[], record=None, notes="")


def keep(tx: Transaction, kept: Engagement) -> None:
    figures = {
        part: replace(each, person=_likeness(each.person))
        for part, each in kept.plot.figures.items()
    }
    row = kept.is_open, encoded(replace(kept, number=0, plot=replace(kept.plot, figures=figures)))
    if kept.number:
        tx.put("missions", kept.number, *row)
    else:
        kept.number = tx.append("missions", *row)


def engagements(view: View, test: str = "1", *values: object, most: int = -1) -> list[Engagement]:
    """The latest first."""
    query = f"SELECT id, data FROM missions WHERE {test} ORDER BY id DESC LIMIT {most}"
    rows = view.db.execute(query, values).fetchall()
    return [replace(_decoder.decode(data), number=number) for number, data in rows]


def is_listed(view: View, number: int | None) -> bool:
    return bool(view.db.execute("SELECT 1 FROM roster WHERE id = ?", (number,)).fetchone())


def up_to_date(view: View, kept: Engagement, *, whole: bool = False) -> Engagement:
    """With its people, and the party's names, as they are today."""
    plot, read = kept.plot, sheets.whole if whole else sheets.present
    for figure in plot.figures.values():
        if figure.number and is_listed(view, figure.number):
            figure.person = read(view, figure.number)
        else:
            figure.number = None
        if figure.tie and is_listed(view, figure.tie.member):
            figure.tie = replace(figure.tie, of=roster.find(view, figure.tie.member).name)
    if plot.offer and is_listed(view, plot.offer.member):
        plot.offer = replace(plot.offer, of=roster.find(view, plot.offer.member).name)
    return kept


def find(view: View, which: Which, *states: State) -> Engagement:
    """With none named, the only one in the first of these `states` that has any."""
    text = str(which or "").strip().removeprefix("#")
    if text.isdecimal() or isinstance(which, int):
        number = int(text) if text.isdecimal() and len(text) < 19 else LARGEST_ID
        found = engagements(view, "id = ?", number)
    elif text:
        found = [each for each in engagements(view) if fold(text) in fold(each.title)]
        found = [each for each in found if each.state in states] or found
    else:
        recent = engagements(view, "open = ?", set(states) <= set(OPEN), most=100)
        groups = ([each for each in recent if each.state == state] for state in states)
        found = next(filter(None, groups), [])
    if not found:
        lacking = f"no mission {text[:60]!r}" if text else f"no {' or '.join(states)} mission"
        raise MissingError(f"The campaign has {lacking}.", "mission")
    if len(found) > 1:
        listing = "".join(f"\n  {each.number}: {each.title}" for each in reversed(found[:10]))
        raise LifepathError(f"Say which mission, by its number:{listing}", "mission")
    return up_to_date(view, found[0])


def find_solved(view: View, which: Which) -> Engagement:
    """A case that can go to trial. With none named, the latest."""
    if which in (None, ""):
        waiting = (each for each in engagements(view, "NOT open", most=100) if each.is_triable)
        if (latest := next(waiting, None)) is None:
            raise MissingError("No solved case is waiting for a trial.", "mission")
        which = latest.number
    kept = find(view, which, "finished")
    culprit = kept.plot.figures.get(kept.plot.truth.culprit)
    if kept.plot.situation.kind == "case" and kept.is_open:
        raise LifepathError(f"{kept} is not solved yet. Finish it first.", "mission")
    if kept.plot.situation.kind != "case" or kept.state != "finished":
        raise LifepathError(f"Only a solved case goes to trial, and {kept} is not one.", "mission")
    if kept.tried or culprit is None:
        why = "has been to trial already" if kept.tried else "has no culprit to try"
        raise LifepathError(f"{kept} {why}.", "mission")
    if culprit.number is None:
        raise LifepathError(f"{culprit.person.name} is no longer on the roster.", "mission")
    return kept


def shift(tx: Transaction, days: int) -> None:
    """The calendar is reset, and each deadline moves with it."""
    for kept in engagements(tx, "open"):
        if kept.due is not None:
            keep(tx, replace(kept, due=kept.due + days))


def hand_over(tx: Transaction, member: int, heir: int) -> None:
    """Whoever replaces a member takes their parts in the missions that are in hand."""
    for kept in engagements(tx, "open"):
        before = encoded(kept)
        for figure in kept.plot.figures.values():
            figure.number = heir if figure.number == member else figure.number
        kept.advanced = {heir if n == member else n: share for n, share in kept.advanced.items()}
        if encoded(kept) != before:
            keep(tx, kept)
