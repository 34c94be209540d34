"""A plot, in words."""

from collections.abc import Collection

from msgspec.structs import replace

from lifepath.missions.blanks import PRONOUNS, filled, pronoun, role_of, surname
from lifepath.missions.data import Involved, Lead, Mission, NeededSkill, Peril, Version
from lifepath.missions.plot import GO_BETWEEN, Figure, Plot, Tie, Trouble
from lifepath.missions.schema import PATRON, Truth
from lifepath.rendering.bio.english import number
from lifepath.rendering.people.making import LABELS
from lifepath.rendering.sheets import players
from lifepath.text.english import a, capital, listed
from lifepath.text.quantities import counted
from lifepath.worlds.sector import place_in

_PAID = {"half": "Fee: half.", "nothing": "Fee: the advance only.", "double": "Fee: double."}


def tie_words(tie: Tie) -> str:
    kind = LABELS.get(tie.kind, tie.kind).lower()
    since = f", since {tie.earlier}" if tie.earlier else ""
    return f"{capital(a(kind))} of {tie.of}{since}."


def trouble_words(trouble: Trouble) -> str:
    if trouble.kind == "debt":
        return f"pay off Cr{trouble.sum:,} of {trouble.of}'s debt"
    place = place_in(trouble.world)
    return f"have {trouble.of}'s warrant for {trouble.crime} on {place} withdrawn"


class Telling:
    """What is said of one plot."""

    def __init__(self, plot: Plot) -> None:
        self.plot, self.situation = plot, plot.situation
        self.people = {part: figure.person for part, figure in plot.figures.items()}
        self.there = plot.destination.called
        self.values = plot.picks | {"here": plot.origin.called, "there": self.there}
        if stakes := plot.stakes:
            left = counted(plot.deadline or 0, "day") if plot.travel else f"{stakes.hours} hours"
            self.values |= {
                "deadline": left,
                "lives": number(stakes.lives),
                "salvage": f"Cr{stakes.salvage:,}",
            }

    def say(self, text: str, *, clause: bool = False) -> str:
        return filled(text, self.values, self.people, clause=clause)

    @property
    def title(self) -> str:
        return self.say(self.plot.title)

    def names(self, parts: list[str]) -> str:
        return listed([surname(self.people[part]) for part in parts])

    def version(self, truth: Truth) -> Version:
        titles, upshot = self.plot.titles, [_PAID.get(truth.pays, "")]
        if truth.charge:
            upshot.append(f"To see the job through is {titles[truth.charge]}.")
        if truth.culprit:
            upshot.append(
                f"{self.names([truth.culprit])} could be charged with {titles[truth.crime]}."
            )
        made = [("friend", "friends", truth.friends), ("enemy", "enemies", truth.enemies)]
        upshot += [
            f"New {many if parts[1:] else one}: {self.names(parts)}."
            for one, many, parts in made
            if parts
        ]
        clues = [self.say(clue) for clue in truth.clues]
        return Version(self.say(truth.text), " ".join(filter(None, upshot)), clues)

    def _reward(self) -> str:
        plot, funds = self.plot, self.say(self.situation.funds, clause=True)
        source = f" from {funds}" if funds else ""
        done = "the people are safe" if plot.stakes else "the job is done"
        terms = f"Cr{plot.advance:,} in advance, and the rest when {done}"
        reward = f"Cr{plot.fee:,} in all{source}: {terms}."
        if plot.is_thin:
            reward += f" It is all that {surname(plot.patron)} can spare."
        elif plot.is_capital and not plot.is_lawful:
            reward += " It allows for the risk that those who are caught will be put to death."
        if plot.offer:
            reward += f" {plot.patron.name} will also {trouble_words(plot.offer)}."
        return reward

    def _law(self) -> str:
        plot, situation, crime = self.plot, self.situation, self.plot.crime
        unless = self.say(situation.crime_if, clause=True)
        avoidable = plot.is_capital and plot.is_lawful
        warning = " That could cost you your lives, so find another way." if avoidable else ""
        if plot.destination.profile.law == 0 and not situation.banned_at:
            deed = unless if plot.is_lawful else "you are caught"
            tried = f"if {deed}, whoever holds power there will try you for {crime}"
            return f"{self.there} has no written law, but {tried}.{warning}"
        if not plot.is_lawful:
            return f"On {self.there} the job counts as {crime}."
        if situation.banned_at:
            return f"The job is lawful on {self.there}, though stricter worlds call it {crime}."
        return f"The job is lawful on {self.there}. If {unless}, that is {crime}.{warning}"

    def _reason(self, figure: Figure, for_players: bool) -> str:
        if tie := figure.tie:
            if for_players:
                return tie_words(tie) if tie.open else ""
            private = "" if figure.by_trade else "Is in this as a private person."
            return " ".join(filter(None, [tie_words(tie), "" if tie.earlier else tie.why, private]))
        if for_players or figure.reason is None:
            return ""
        own = {each: pronoun(figure.person, each) for each in PRONOUNS}
        return filled(figure.reason.wording, figure.reason.blanks | own)

    def _involved(self, name: str, figure: Figure, for_players: bool) -> Involved:
        part, person = self.situation.parts.get(name), figure.person
        about = self.say(part.about, clause=True) if part else "gave the patron your names"
        reason = self._reason(figure, for_players)
        known = Involved(part=name, name=person.name, about=about, reason=reason)
        if for_players:
            return replace(known, part="", role=role_of(person) if name == PATRON else "")
        return replace(
            known,
            role=role_of(person),
            side=part.side if part else "friend",
            from_the_past=figure.tie is not None,
            number=figure.number,
            character=person,
        )

    def _is_known(self, name: str, figure: Figure) -> bool:
        if name == GO_BETWEEN:
            return bool(figure.tie and figure.tie.open)
        return not self.situation.parts[name].hidden

    def _peril(self) -> Peril | None:
        wreck, stakes = self.situation.wreck, self.plot.stakes
        if wreck is None or stakes is None:
            return None
        hazard, choice, left = (
            self.say(wreck.hazard),
            self.say(wreck.choice),
            self.values["deadline"],
        )
        return Peril(hazard, left, stakes.lives, stakes.salvage, stakes.share, choice)

    def mission(
        self, *, for_players: bool = False, reveal: bool = False, followed: Collection[int] = ()
    ) -> Mission:
        """`followed` has the numbers of the leads whose clues have been found."""
        plot, situation = self.plot, self.situation
        truths = [self.version(each) for each in situation.truths]
        truth, conditions = truths[plot.thrown - 1], [each.condition for each in plot.bearings]
        clues = {n: clue for n, clue in enumerate(truth.clues, 1) if n in followed}
        skills = [*(lead.skill for lead in situation.leads), *situation.skills]
        gear = [self.say(each, clause=True) for each in situation.gear]
        wordings = [each.says.get(situation.kind) or each.says.get("any") for each in conditions]
        mission = Mission(
            kind=situation.kind,
            title=self.title,
            patron=players.for_players(plot.patron) if for_players else plot.patron,
            origin=plot.origin,
            destination=plot.destination,
            jumps=plot.jumps,
            days=plot.travel + plot.work,
            fee=plot.fee,
            reward=self._reward(),
            brief=self.say(situation.brief),
            skills=[NeededSkill(name) for name in dict.fromkeys(filter(None, skills))],
            gear=list(dict.fromkeys(filter(None, [*gear, *(each.gear for each in conditions)]))),
            leads=[
                Lead(lead.skill, self.say(lead.text), clues.get(n, ""))
                for n, lead in enumerate(situation.leads, 1)
            ],
            people=[
                self._involved(name, figure, for_players)
                for name, figure in plot.figures.items()
                if not for_players or self._is_known(name, figure)
            ],
            world=[self.say(each[plot.seed % len(each)]) for each in wordings if each],
            crime=situation.crime,
            lawful=plot.is_lawful,
            law=self._law(),
            peril=self._peril(),
            truth=plot.thrown if reveal else None,
            revealed=truth if reveal else None,
            players_copy=for_players,
        )
        return (
            mission if for_players else replace(mission, truths=truths, seed=plot.seed, plot=plot)
        )
