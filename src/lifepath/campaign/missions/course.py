"""The course of a mission: it is saved, taken and followed, and then finished or dropped."""

from collections.abc import Sequence

from msgspec.structs import replace

from lifepath.campaign import annals, arrivals, clock, party, roster, sheets
from lifepath.campaign.cases import places, whereabouts
from lifepath.campaign.cases.dossier import Dossier
from lifepath.campaign.cases.report import Happening, Report
from lifepath.campaign.contacts import casting
from lifepath.campaign.missions.reckoning import Ending, Reckoning
from lifepath.campaign.missions.storage import Engagement, engagements, is_listed, keep
from lifepath.campaign.roster import Member
from lifepath.campaign.undo_log import Transaction, View
from lifepath.errors import LifepathError, StaleError
from lifepath.missions.plot import Figure, Plot
from lifepath.missions.schema import LEADS, PATRON, TRUTHS
from lifepath.missions.telling import Telling
from lifepath.tables.books import Pack
from lifepath.text.dates import spoken, written
from lifepath.text.english import capital

MOST_IN_HAND = 100
_MOVES = (annals.Landed, annals.Placed, annals.SetOut)  # each has the party at its `place`


def note(
    tx: Transaction,
    kept: Engagement,
    turn: annals.Turn,
    text: str = "",
    links: Sequence[int] = (),
    earned: int = 0,
) -> None:
    """Enter it in the annals, and keep the mission as it now stands."""
    hands = [] if turn == "offered" else [each.id for each in whereabouts.at_hand(tx)]
    patron, plot = kept.plot.figures[PATRON].number, kept.plot
    annal = annals.MissionTurn(
        turn=turn,
        title=kept.title,
        patron=plot.patron.name,
        text=text,
        links=list(links),
        earned=earned,
        place=plot.destination.called,
        who=[*hands, *filter(None, [patron])],
        secret=turn in ("offered", "truth"),
    )
    number = annals.enter(tx, annal)
    kept.taken = number if turn == "taken" else kept.taken
    keep(tx, kept)


def _note_people(tx: Transaction, kept: Engagement, reckoning: Reckoning) -> None:
    if made := reckoning.made:
        note(tx, kept, "left", " ".join(made.values()), list(made))


def _enrol(tx: Transaction, figure: Figure, packs: Sequence[Pack]) -> int:
    tie = figure.tie
    if figure.number and tie and roster.member_for(tx, figure.person):
        return figure.number
    if tie and tie.contact is not None and is_listed(tx, tie.member):
        member = roster.find(tx, tie.member)
        return casting.cast_as(tx, member, tie.contact, figure.person, tie.why, packs).id
    if tie:
        raise StaleError(f"{figure.person.name} or {tie.of} has left the roster. Ask for another.")
    return arrivals.admit(tx, [figure.person]).members[0].id


def save(tx: Transaction, plot: Plot, packs: Sequence[Pack]) -> Engagement:
    """Its living people join the roster, and the calendar."""
    in_hand = engagements(tx, "open")
    for each in in_hand:
        if (each.plot.name, each.plot.patron.name) == (plot.name, plot.patron.name):
            raise LifepathError(f"{each} is saved already.", "mission")
    if len(in_hand) >= MOST_IN_HAND:
        raise LifepathError(f"At most {MOST_IN_HAND} missions are in hand. Drop one.", "mission")
    figures = {
        part: replace(each, number=_enrol(tx, each, packs) if each.person.alive else None)
        for part, each in plot.figures.items()
    }
    for number in filter(None, [each.number for each in figures.values()]):
        dossier = Dossier(tx, number, [])
        dossier.take_stage(packs)
        dossier.save()
    due = None if plot.deadline is None else tx.today + plot.deadline
    kept = Engagement(plot=replace(plot, figures=figures), state="offered", due=due)
    note(tx, kept, "offered")
    return kept


def _expect(kept: Engagement, *states: str) -> None:
    if kept.state == "offered" and "offered" not in states:
        raise LifepathError(f"{kept} is only on offer. Take it first.", "mission")
    if kept.state not in states:
        raise LifepathError(f"{kept} is {kept.state} already.", "mission")


def _hands(view: View) -> list[Member]:
    if not party.members(view):
        raise LifepathError("The campaign has no party yet. Name its members first.", "who")
    if voyage := party.voyage(view):
        raise LifepathError(f"{voyage} Advance the clock.", "mission")
    if not (hands := whereabouts.at_hand(view)):
        raise LifepathError("Nobody of the party is here and free to do it.", "mission")
    return hands


def take(tx: Transaction, kept: Engagement) -> list[Happening]:
    _expect(kept, "offered")
    hands, plot = _hands(tx), kept.plot
    if kept.due is not None and tx.today > kept.due:
        raise LifepathError(f"{kept} was over on {written(kept.due)}. Drop it.", "mission")
    reckoning = Reckoning(tx, kept, hands)
    if why := reckoning.patron_is_gone():
        raise LifepathError(f"{why}, and can hire nobody. Drop the mission.", "mission")
    reckoning.tell(f"The party takes on {kept.title}, for {plot.patron.name}.")
    kept.state, kept.advanced = "taken", reckoning.pay(plot.advance, "in advance")
    note(tx, kept, "taken")
    return reckoning.told


def follow(tx: Transaction, kept: Engagement, lead: int | None) -> list[Happening]:
    """With no lead named, the first that is left."""
    _expect(kept, "taken")
    clues = Telling(kept.plot).version(kept.plot.truth).clues
    if not clues:
        raise LifepathError(f"Only a case has clues, and {kept} is not one.", "mission")
    left = [number for number in range(1, LEADS + 1) if number not in kept.followed]
    if lead is None and not left:
        raise LifepathError(f"Every lead of {kept} has been followed.", "lead")
    lead = left[0] if lead is None else lead
    if not 1 <= lead <= LEADS:
        raise LifepathError(f"The leads are numbered from 1 to {LEADS}, not {lead}.", "lead")
    if lead in left:
        kept.followed = sorted([*kept.followed, lead])
        note(tx, kept, "clue", clues[lead - 1])
    return [Happening(tx.today, tx.date(), f"Lead {lead}: {clues[lead - 1]}")]


def arrival(view: View, kept: Engagement) -> int | None:
    """The day by which the party had both taken the job and reached its world, if it has."""
    there, here = kept.plot.destination, party.location(view)
    (taken, _), *since = annals.from_on(view, kept.taken)
    moves = [(day, each) for day, each in since if isinstance(each, _MOVES)]
    landings = [day for day, each in moves if each.place == there.called]
    left_it = any(isinstance(e, annals.Placed) and e.origin == there.called for _, e in moves)
    if not (landings or left_it or here is None or places.is_same(here, there)):
        return None
    return min(landings[0] if landings and kept.plot.jumps else taken, view.today)


def _check_stay(view: View, kept: Engagement, arrived: int) -> None:
    """A party that has flown off must first have stayed for the days of work."""
    plot, here = kept.plot, party.location(view)
    there = plot.destination.called
    since = annals.from_on(view, kept.taken)
    left = [day for day, each in since if isinstance(each, annals.SetOut) and each.place == there]
    is_back = here is None or places.is_same(here, plot.destination)
    if left and not is_back and left[-1] < arrived + plot.work:
        raise LifepathError(
            f"The party left {there} on {written(left[-1])}, before the {spoken(plot.work)} of "
            f"work on {kept.title} had passed. It can jump back.",
            "mission",
            "say that the job was done by then, with 0 as the {time}",
            "give it up, with {failed}",
        )


def _check_ending(view: View, kept: Engagement, ending: Ending, arrived: int, days: int) -> None:
    plot = kept.plot
    if ending.truth is not None and not 1 <= ending.truth <= TRUTHS:
        raise LifepathError(f"The truths are numbered 1 to {TRUTHS}, not {ending.truth}.", "truth")
    if ending.truth not in (None, plot.thrown) and kept.followed:
        raise LifepathError(
            "The clues that were found belong to the truth that was thrown.", "truth"
        )
    if ending.salvage and (plot.stakes is None or ending.failed):
        what = "A mission that failed" if plot.stakes else f"Only a rescue has any. {kept}"
        raise LifepathError(f"{what} brings no salvage.", "salvage")
    late = kept.due is not None and (arrived > kept.due or view.today + days > kept.due + plot.work)
    if late and not (ending.failed or ending.salvage):
        raise LifepathError(
            f"It is too late for the lives: time ran out on {written(kept.due or 0)}.",
            "mission",
            "take what is left, with {salvage}",
            "give it up, with {failed}",
        )


def finish(
    tx: Transaction, kept: Engagement, ending: Ending, days: int | None, packs: Sequence[Pack]
) -> Report:
    """The days of work that have not yet passed do so first. If the clock stops, so does this."""
    _expect(kept, "taken")
    _hands(tx)
    if (arrived := arrival(tx, kept)) is None:
        raise LifepathError(
            f"{kept} is on {kept.plot.destination.called}, and the party has not been there since "
            "it took the job. Jump there, or say that the party is there.",
            "mission",
        )
    _check_ending(tx, kept, ending, arrived, days or 0)
    if days is None and not ending.failed:
        _check_stay(tx, kept, arrived)
    days = max(arrived + kept.plot.work - tx.today, 0) if days is None else days
    told = [Happening(tx.today, tx.date(), f"The work takes {spoken(days)}.")] if days else []
    if days:
        passed = clock.advance(tx, days, None, False, packs)
        told += passed.happenings
        if passed.until or passed.waiting:
            again = f"{kept} is not over yet. Finish it again when the clock has gone on."
            tx.text = f"Worked on {kept.title}."
            return replace(passed, happenings=[*told, Happening(tx.today, tx.date(), again)])
    kept.plot.thrown = ending.truth or kept.plot.thrown
    kept.state = "failed" if ending.failed else "finished"
    reckoning = Reckoning(tx, kept, _hands(tx), packs)
    reckoning.tell(f"{kept.title} is {'over' if ending.failed else 'done'}.")
    note(tx, kept, "salvaged" if ending.salvage else kept.state)
    reckoning.settle(ending)
    note(tx, kept, "truth", Telling(kept.plot).version(kept.plot.truth).text)
    note(tx, kept, "paid", earned=reckoning.earned)
    _note_people(tx, kept, reckoning)
    tx.text = f"{capital(kept.state)} {kept.title}."
    return Report(tx.date(), told + reckoning.told)


def drop(tx: Transaction, kept: Engagement) -> list[Happening]:
    """An offer is only turned down. A job that was taken is a promise broken."""
    _expect(kept, "offered", "taken")
    was_taken, kept.state = kept.state == "taken", "dropped"
    living = [each for each in party.members(tx) if sheets.present(tx, each.id).alive]
    reckoning = Reckoning(tx, kept, living)
    reckoning.tell(f"The party {'drops' if was_taken else 'turns down'} {kept.title}.")
    if was_taken:
        note(tx, kept, "dropped")
        reckoning.break_off()
        _note_people(tx, kept, reckoning)
    keep(tx, kept)
    return reckoning.told
