"""What a mission comes to: money, friends, enemies and perhaps a warrant."""

from collections.abc import Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from lifepath.campaign import links, roster, sheets
from lifepath.campaign.cases import course, overrides, places
from lifepath.campaign.cases.dossier import Dossier
from lifepath.campaign.cases.report import Happening
from lifepath.campaign.cases.storage import matters, position_in
from lifepath.campaign.missions.backstory import OWES
from lifepath.campaign.missions.storage import Engagement, is_listed
from lifepath.campaign.roster import Member
from lifepath.campaign.seeds import seed_of
from lifepath.campaign.undo_log import Transaction
from lifepath.engine.data.history import Fee, Warrant
from lifepath.justice.load import Laws
from lifepath.missions.plot import GO_BETWEEN, Trouble
from lifepath.missions.schema import PATRON
from lifepath.missions.telling import Telling
from lifepath.rendering.people.making import FOES
from lifepath.tables.books import Pack
from lifepath.tables.loader import loader_for
from lifepath.text.english import a, listed

HALVES = {"nothing": 0, "half": 1, "full": 2, "double": 4}  # of the fee, by what the truth pays
KEENEST_POLICE = 6  # the law level above which a crime is no likelier to be traced
BOTCHED = 2  # added to that, for a job that failed


class Ending(Struct, kw_only=True):
    """How it went at the table. None leaves the truth, or the warrant, to the dice."""

    failed: bool = False
    salvage: bool = False  # of a rescue: the party took the salvage, and not the lives
    truth: int | None = None
    warrant: bool | None = None


class Reckoning:
    """Between a mission's people and those of the party who are its `hands`."""

    def __init__(
        self, tx: Transaction, kept: Engagement, hands: list[Member], packs: Sequence[Pack] = ()
    ) -> None:
        self.tx, self.kept, self.hands, self.packs = tx, kept, hands, packs
        self.plot, self.title = kept.plot, kept.title
        self.patron = kept.plot.figures[PATRON]
        self.told: list[Happening] = []
        self.made: dict[int, str] = {}  # each link that it leaves, in words
        self.earned = sum(kept.advanced.values())

    def tell(self, text: str) -> None:
        self.told.append(Happening(self.tx.today, self.tx.date(), text))

    def patron_is_gone(self) -> str:
        """Why they can pay nothing, if so."""
        if not self.patron.number:
            return ""
        member = roster.find(self.tx, self.patron.number)
        position = position_in(self.tx, member)
        state = "in custody" if position.held else position.footing
        return "" if position.is_at_large else f"{member.name} is {state}"

    # Money

    def _credit(self, member: int, amount: int, text: str) -> None:
        """What they cannot pay out, they owe."""
        dossier = Dossier(self.tx, member, self.told)
        dossier.take_stage(self.packs)
        if (sheet := dossier.sheet) and amount:
            cash = sheet.cash + amount
            changed = replace(sheet, cash=max(cash, 0), debt=sheet.debt + max(-cash, 0))
            dossier.enter(Fee(text=text), changed)
            if cash < 0:
                self.tell(f"{sheet.name} is Cr{-cash:,} short, and owes it.")
        dossier.save()

    def _share(self, amount: int, what: str) -> dict[int, int]:
        self.earned += amount
        each, over = divmod(amount, len(self.hands))
        shares = {m.id: each + 1 if n < over else each for n, m in enumerate(self.hands)}
        for member, share in shares.items():
            self._credit(member, share, f"Received Cr{share:,} {what} for {self.title}.")
        return shares

    def _spend(self, amount: int, text: str) -> int:
        """From the patron's own purse, as far as it goes. An office's funds have no end."""
        if self.plot.situation.funds or not self.patron.number:
            return amount
        amount = min(amount, sheets.present(self.tx, self.patron.number).cash)
        self._credit(self.patron.number, -amount, text.format(f"Cr{abs(amount):,}"))
        return amount

    def pay(self, amount: int, what: str) -> dict[int, int]:
        paid = self._spend(amount, "Paid {} to have a job done.")
        share, over = divmod(paid, len(self.hands))
        each = f", or {'about ' if over else ''}Cr{share:,} each" if len(self.hands) > 1 else ""
        short = ", which is all that is left" if paid < amount else ""
        self.tell(f"{self.plot.patron.name} pays Cr{paid:,} {what}{each}{short}.")
        return self._share(paid, what)

    def _pay_the_rest(self) -> bool:
        """Whether the patron keeps their word."""
        pays = self.plot.truth.pays
        owed = self.plot.fee * HALVES[pays] // 2 - sum(self.kept.advanced.values())
        gone = "" if self.plot.situation.funds else self.patron_is_gone()
        if gone or owed <= 0:
            self.tell(f"{gone}, and pays nothing." if gone else "Nothing more is paid.")
            return False
        what = {"half": "to make up half the fee", "double": "to make the fee double"}
        self.pay(owed, what.get(pays, "as the rest of the fee"))
        return HALVES[pays] >= HALVES["full"]

    def _honour(self, offer: Trouble) -> None:
        """Unless the debt or the warrant has ended meanwhile."""
        tx = self.tx
        if not is_listed(tx, offer.member):
            return
        if offer.kind == "warrant":
            cases = matters(tx, "member = ? AND open = 1", offer.member)
            for case in cases:
                if (case.world, case.state, case.secret) == (offer.world, "wanted", False):
                    overrides.withdraw(tx, case, self.told)
            return
        owed = min(offer.sum, sheets.present(tx, offer.member).debt)
        if paid := self._spend(owed, "Paid {} of somebody's debt."):
            override = overrides.Override(tx, offer.member, None)
            override.pay(paid, None, self.plot.patron.name)
            self.told += override.finish()

    # People

    def _whose(self, part: str) -> Member:
        """The one of the party who knew them before, or else who has the fewest links."""
        tie = self.plot.figures[part].tie
        knew = [each for each in self.hands if tie and each.id == tie.member]
        return min(knew or self.hands, key=lambda each: links.count(self.tx, each.id))

    def _leave(self, part: str, kind: str, why: str) -> None:
        """An enemy is no longer anybody's friend, and an old foe who is helped is only obliged."""
        number, tx = self.plot.figures[part].number, self.tx
        if not number or not self.hands or number in (each.id for each in self.hands):
            return
        person, member = roster.find(tx, number), self._whose(part)
        if person.fate != "alive":
            return
        ours = {each.id for each in self.hands}
        held = [each for each in links.every(tx, number) if each.far_from(number).id in ours]
        if kind in FOES:
            for link in held:
                if link.kind in links.FRIENDLY:
                    tx.delete("links", link.id)
        elif any(link.kind in FOES for link in held):
            kind = OWES
        again = any(each.kind == kind and each.far_from(number).id == member.id for each in held)
        link = links.add(tx, person, kind, member, "" if again else why)  # an old reason stands
        verb = f"is {'more than ever' if again else 'now'} {a(kind)} of"
        verb, favour = (OWES, " a favour") if kind == OWES else (verb, "")
        self._left(number, link, f"{person.name} {verb} {member.name}{favour}.")

    def _left(self, person: int, link: links.Link, text: str) -> None:
        self.tell(text)
        self.made[link.id] = text
        self.kept.left = [*self.kept.left, person]

    def _leave_all(self, ending: Ending) -> None:
        truth, job = self.plot.truth, f"in the matter of {self.title}"
        for part in truth.enemies:
            self._leave(part, "enemy", f"Was crossed by the party {job}.")
        if ending.salvage and PATRON not in truth.enemies:
            self._leave(PATRON, "enemy", f"Saw the party put salvage before lives {job}.")
        if ending.failed or ending.salvage:
            return
        if PATRON not in truth.enemies:
            self._leave(PATRON, "patron", f"Was well served by the party {job}.")
        for part in truth.friends:
            if part not in (PATRON, GO_BETWEEN):
                self._leave(part, "friend", f"Was helped by the party {job}.")

    # The law

    def _is_traced(self, ending: Ending) -> bool:
        there = self.plot.destination
        dice = Random(seed_of("warrant", self.plot.seed, self.plot.name, self.plot.patron.name))
        total = dice.randint(1, 6) + dice.randint(1, 6)
        law = min(there.profile.law or 0, KEENEST_POLICE)
        most = law + BOTCHED if ending.failed and law else law
        if most < 2:
            self.tell(f"{there.called} has no police to speak of, and nobody looks into it.")
        else:
            did = "trace" if total <= most else "do not trace"
            throw = f"{total} on 2D, needing {most} or less"
            self.tell(f"The police of {there.called} {did} the job to the party ({throw}).")
        return total <= most

    def _answer_for_it(self, ending: Ending) -> None:
        plot, laws = self.plot, loader_for(self.packs).load(Laws)
        crimes = [plot.truth.charge, "" if plot.is_lawful else plot.situation.crime]
        if ending.warrant is False or not (any(crimes) or ending.warrant):
            return
        named = [laws.crime_named(each) for each in filter(None, crimes)]
        crime = laws.worst(named or [laws.crime_named(plot.situation.crime)])
        if not (ending.warrant or self._is_traced(ending)):
            return
        world = places.remember(self.tx, plot.destination).world
        for member in self.hands:
            dossier = Dossier(self.tx, member.id, self.told)
            case = course.charge(dossier, member.name, world, crime, laws)
            dossier.enter(Warrant(text=f"Wanted on {case.place} for {case.title}."))
            dossier.save()
        names = listed([each.name for each in self.hands])
        verb = "are" if len(self.hands) > 1 else "is"
        self.tell(f"{names} {verb} wanted on {case.place} for {laws.crimes[crime].title}.")

    def settle(self, ending: Ending) -> None:
        plot = self.plot
        self.tell(f"The truth (number {plot.thrown}): {Telling(plot).version(plot.truth).text}")
        if ending.salvage and plot.stakes:
            self.tell(f"The party's share of the salvage is Cr{plot.stakes.share:,}.")
            self._share(plot.stakes.share, "of the salvage")
        elif ending.failed:
            self.tell("The party keeps the advance, and nothing more is paid.")
        elif self._pay_the_rest() and plot.offer:
            self._honour(plot.offer)
        if plot.stakes and (ending.salvage or ending.failed):
            self._lose_lives()
        self._leave_all(ending)
        self._answer_for_it(ending)

    def _lose_lives(self) -> None:
        """Only the referee knows who was aboard, and who got away."""
        self.kept.lives_lost = True
        self.tell("Nobody has been marked as dead. Record any deaths on their sheets.")

    def break_off(self) -> None:
        """The advance goes back. A stranger takes it ill, and an old friend is owed a favour."""
        living = {each.id for each in self.hands}
        shares = {n: share for n, share in self.kept.advanced.items() if n in living}
        if total := sum(shares.values()):
            self.tell(f"The party gives back Cr{total:,} of the advance.")
            for member, share in shares.items():
                self._credit(member, -share, f"Gave back Cr{share:,}, on dropping {self.title}.")
            self._spend(-total, "Had {} back for a job that was dropped.")
        if self.plot.stakes:
            self._lose_lives()
        tie, number = self.patron.tie, self.patron.number
        why = f"Was left in the lurch in the matter of {self.title}."
        if not (tie and tie.friendly):
            self._leave(PATRON, "enemy", why)
        elif number and self.hands and number not in living:
            debtor, friend = self._whose(PATRON), roster.find(self.tx, number)
            link = links.add(self.tx, debtor, OWES, friend, f"Dropped {self.title}, once taken on.")
            self._left(number, link, f"{debtor.name} owes {friend.name} a favour.")
