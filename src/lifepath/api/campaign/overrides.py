"""The part of a campaign in which the referee overrules the law."""

from collections.abc import Callable, Iterable, Mapping

from lifepath.api.campaign.part import Part, several
from lifepath.api.options import Packs, load_packs
from lifepath.campaign import clock
from lifepath.campaign.cases import overrides, places
from lifepath.campaign.cases.overrides import Override
from lifepath.campaign.cases.report import Report
from lifepath.campaign.roster import Who
from lifepath.campaign.undo_log import acting
from lifepath.characters.lexicon import short_text
from lifepath.errors import LifepathError
from lifepath.justice.load import Laws
from lifepath.justice.options import read_options
from lifepath.tables.loader import loader_for
from lifepath.text.dates import parse_span
from lifepath.text.quantities import credits
from lifepath.worlds.sector import World

Whom = Who | Iterable[Who] | None


def _laws(packs: Packs) -> Laws:
    return loader_for(load_packs(packs)).load(Laws)


class Overrides(Part):
    """`who` may be several people, a group or "party". Those whom it does not fit are passed over.

    `case` picks one of a person's several, or one of someone not on the roster.
    """

    def _rule(self, who: Whom, case: int | None, act: Callable[[Override], None]) -> Report:
        with acting(self._store) as tx:
            named = [] if who is None or who == "" else several(who)
            return overrides.overrule(tx, named, case, act)

    def pardon(self, who: Whom = None, *, case: int | None = None) -> Report:
        """End every open case, with its warrant, sentence, debt and banishment."""
        return self._rule(who, case, Override.pardon)

    def commute(self, who: Whom = None, to: int | str = 0, *, case: int | None = None) -> Report:
        """Leave a sentence so long to run, with no execution. 0 is time served."""
        days = parse_span(to) if to not in ("", "0") else 0
        if not 0 <= days <= clock.LONGEST_ADVANCE:
            raise LifepathError("A sentence is commuted to 100 years at most.", "time")
        return self._rule(who, case, lambda override: override.commute(days))

    def jailbreak(
        self,
        who: Whom = None,
        *,
        crime: str = "disorder",
        case: int | None = None,
        packs: Packs = (),
    ) -> Report:
        """The term stops running, and the fugitive is wanted for `crime`."""
        laws = _laws(packs)
        return self._rule(
            who, case, lambda override: override.jailbreak(laws.crime_named(crime), laws)
        )

    def recapture(self, who: Whom = None, *, case: int | None = None) -> Report:
        return self._rule(who, case, Override.recapture)

    def leave_monastery(self, who: Whom = None, *, case: int | None = None) -> Report:
        return self._rule(who, case, Override.leave_monastery)

    def pay_debt(
        self,
        who: Whom = None,
        *,
        amount: int | str | None = None,
        payer: Who | None = None,
        friend: str = "",
        case: int | None = None,
    ) -> Report:
        """Pay all or part of a debt: from the cash of a `payer` on the roster, or from outside."""
        if payer and friend:
            raise LifepathError("Name a payer from the roster or a friend, not both.", "payer")
        paid = (
            (credits(amount, "amount") if amount else None) if isinstance(amount, str) else amount
        )
        name = short_text(friend or "A friend", "friend")
        return self._rule(who, case, lambda override: override.pay(paid, payer, name))

    def defend(
        self,
        who: Whom = None,
        *,
        lawyer: int | str | None = None,
        evidence: int | str | None = None,
        answers: Mapping[str, str] | None = None,
        case: int | None = None,
    ) -> Report:
        """Set the most to pay a lawyer, and the evidence, for a trial that is still awaited.

        `answers` stand, so that the clock does not stop for them. "ask" has it stop every time.
        """
        given = read_options({"lawyer": lawyer, "evidence": evidence})
        return self._rule(who, case, lambda override: override.defend(given, answers or {}))

    def set_wanted(
        self, world: str | World, crime: str, who: Who | Iterable[Who] = (), *, packs: Packs = ()
    ) -> Report:
        """With no names, the warrant is for whatever party comes to the world."""
        laws = _laws(packs)
        with acting(self._store) as tx:
            label = places.remember(tx, world).world
            return overrides.set_wanted(tx, label, several(who), laws.crime_named(crime), laws)

    def clear_wanted(self, world: str | World, who: Who | Iterable[Who] = ()) -> Report:
        """With no names, withdraw every warrant of the world."""
        with acting(self._store) as tx:
            label = places.remember(tx, world).world
            return overrides.clear_wanted(tx, label, several(who))

    def set_attention(self, world: str | World, attention: int) -> Report:
        with acting(self._store) as tx:
            return overrides.set_attention(tx, places.remember(tx, world).world, attention)

    def clear_state(self, world: str | World) -> Report:
        """Forget a balkanized world's local state, so that the next case settles it anew."""
        with acting(self._store) as tx:
            return overrides.clear_state(tx, places.remember(tx, world))
