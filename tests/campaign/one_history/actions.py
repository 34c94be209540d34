"""Everything that a referee can do, as the rules of a state machine.

Hypothesis picks evenly among the rules that apply. So the law has many rules, each open only when
it has someone to act on, and the paperwork shares one. `who` is a place in the list of those whom
a rule suits, or from ANYONE up, in the whole roster, which is how refusals come about.
"""

from operator import attrgetter, itemgetter
from pathlib import Path

from hypothesis import strategies as st
from hypothesis.stateful import initialize, precondition, rule

import lifepath
from campaign.one_history.seen import YEAR, confines, date_of, rendered
from campaign.one_history.twins import LEFT_OUT, Pair, accepted, each

WORLDS = {
    "jury": "Harrow B564746-7",
    "religious": "Vigil C5647D7-6",
    "bureaucracy": "Ledger B673889-A",
    "dictator": "Throne B564AA9-9",
    "company": "Works B564616-9",
    "second jury": "Regina A788849-C",
    "patronage": "Manor B564636-8",
    "balkanized": "Shards B564776-8",
    "mob": "Waste C564400-5",
}
# In a column, a parsec apart, and under one flag.
CHART = "Hex\tName\tUWP\tAllegiance\n" + "".join(
    "01{:02}\t{}\t{}\tIm\n".format(row, *label.split())
    for row, label in enumerate(WORLDS.values(), 1)
)
SECTOR = lifepath.parse_sector(CHART.encode(), "column.tab")
SYSTEMS = [system.name for system in lifepath.systems()]
TYPED = (
    "Bo Ng 777777 Age 30 Cr2,000 Admin-2",
    "Ilsa Marrow 8A796B Age 34 Cr500,000 Bribery-2, Forgery-1, Revolver-1\nPatrons: Noble",
    "Old Tam 333777 Age 70 Cr100 Medical-1\nPriors: 2\nEnemies: a smuggler",
)
EDITS = {
    "cash": {"cash": "+5000"},
    "older": {"age": "+3"},
    "younger": {"age": "-2"},
    "skill": {"skills": {"Admin": "+1"}, "benefits": ["High Passage"]},
    "priors": {"priors": 0},
    "no debt": {"debt": 0},
    "homeworld": {"homeworld": "Harrow"},
    "alive": {"fate": "alive"},
}
SECRET_PATRON = "Zed Quoll"
SECRETS = ({"patrons": [SECRET_PATRON]}, {"enemies": ["Yul Brack"]}, {"motive": "To sell out."})
TROUBLES = ("", "vows", "arrest", "escape", "banishment", "away", "death", "bureaucracy", "company")
TWINS_CRIME = "kidnapping"  # no other has its DM, so the gravest charge is never a tie
PRINTED = ("pdf", "rap-sheet-pdf", "foundry")
NEW_METHODS = ("admit", "revise", "restore")  # the machine also runs on releases that lack them
MOST_PEOPLE = 5
ANYONE = 10

whos = st.sampled_from(range(ANYONE + 3))
seeds = st.sampled_from(range(1, 200))
systems = st.sampled_from(SYSTEMS)
courts = st.sampled_from([*WORLDS, *list(WORLDS)[:5]])
crimes = st.sampled_from(["arson", "forgery", "murder", "disorder", "piracy", "petty-theft"])
spans = st.sampled_from(["3 years", "5 weeks", "next", "3 days", "1 year", "200 days", "9 years"])
kinds = st.sampled_from(["", "serving", "fatal"])
flags = st.booleans()


def living(person):
    return person.sheet.alive


def not_held(person):
    return living(person) and not person.held


def at_large(person):
    return person.footing in ("free", "wanted", "under vows")


def in_trouble(person):
    return bool(person.open_cases)


def in_custody(person):
    return person.held or bool(person.cases_in("detained"))


def on_the_run(person):
    return any(case.escaped for case in person.open_cases)


def sentenced(person):
    return any(case.sentence for case in person.open_cases)


def executed(person):
    return bool(person.entries) and any(e["kind"] == "execution" for e in person.entries[-2:])


def in_debt(person):
    return person.sheet.debt > 0


def whose_case_is(*states):
    return lambda person: bool(person.cases_in(*states))


def needs(suits):
    return precondition(lambda self: any(map(suits, self.seen.people.values())))


def chapter(past, system, seed, kind):
    """Of two terms, or one that is "serving", or if the dice soon give one, "fatal"."""
    ask = {"past": past, "seed": seed, "limit": 20}
    system = "t20" if past.system == "t20" else system
    if kind == "serving":
        return lifepath.roll(system, serving=True, **ask)
    if kind == "fatal":
        lives = lifepath.roll_many(system, 12, keep_dead=True, **ask)
        if dead := next((life for life in lives if not life.alive), None):
            return dead
    return lifepath.roll(system, terms=2, **ask)


class Actions:
    """The machine gives these its `twins`."""

    def __init__(self):
        super().__init__()
        self.results = []  # played, and not yet recorded
        self.sheets = []  # saved as files, and not yet added

    @property
    def seen(self):
        return self.twins.now.seen.ours

    def do(self, method, *args, **options):
        return self.twins.do(method, *args, **options)

    def pick(self, who, suits=living):
        people = self.seen.people
        suited = [number for number, person in people.items() if who < ANYONE and suits(person)]
        among = suited or list(people)
        return among[who % len(among)]

    def sheet_of(self, who):
        return Pair(*(seen.people[who].sheet for seen in self.twins.now.seen))

    def share_warrants(self, who, *worlds):
        """Police who act on a secret warrant make it known, so both campaigns need the same."""
        for world in worlds:
            ours, twin = (
                sorted(crime for where, crime, _ in seen.people[who].warrants if where == world)
                for seen in self.twins.now.seen
            )
            if ours != twin:
                self.do("set_wanted", world, TWINS_CRIME, [who])

    def share_warrants_where_held(self):
        for who, person in self.seen.people.items():
            self.share_warrants(who, *(c.world for c in person.cases_in("arrested", "detained")))

    def share_patrons(self, who, system):
        """In these systems' own courts, a patron speaks unasked."""
        ours, twin = (sheet.particulars.get("patron") for sheet in self.sheet_of(who))
        if system in ("underworld", "aramis") and ours != twin:
            self.do("amend", who, drop_patrons=[SECRET_PATRON])

    def do_in_both_or_neither(self, method, *args, played_at=None, **options):
        """A secret may have made it stale in one campaign alone."""
        if len(set(map(accepted, self.twins.rehearse(method, *args, **options)))) == 1:
            self.do(method, *args, played_at=played_at, **options)

    # The roster

    @initialize(
        system=systems,
        seed=seeds,
        party=st.sampled_from([3, 2, 1, 0]),
        troubles=st.tuples(*[st.sampled_from(TROUBLES)] * 3),
    )
    def begin(self, system, seed, party, troubles=()):
        """Bo Ng, a Navy veteran of 26, and a veteran of any system. Most begin in trouble."""
        navy = lifepath.roll("classic", want=["career=Navy", "age=26"], terms=2, seed=1000 + seed)
        other = lifepath.roll(system, terms=2, seed=seed)
        self.do("add", [*lifepath.read_characters(TYPED[0]).characters, navy, other])
        self.do("set_party", [2, 3, 1][:party])
        for who, trouble in enumerate(troubles, 1):
            if trouble == "vows":
                self.accuse(who, "religious", "murder", seed, answers={"monastery": "yes"})
            elif trouble == "arrest":
                self.stop(who, "jury", "arson", seed)
            elif trouble == "escape":
                self.accuse(who, "jury", "murder", seed)
                self.do("jailbreak", who)
            elif trouble == "banishment":
                self.accuse(who, "company", "arson", seed)
                self.do("pay_debt", who)
            elif trouble == "away":
                self.do("amend", who, cash="+1")
                self.do("age", who, 2)
            elif trouble == "death":
                self.accuse(who, "dictator", "arson", seed)
                self.do("advance", "next", auto=True)
            elif trouble:
                self.accuse(who, trouble, "arson", seed)

    @precondition(lambda self: len(self.seen.people) < MOST_PEOPLE)
    @rule(source=st.sampled_from([*SYSTEMS, 1, 2]), seed=seeds, serving=flags)
    def recruit(self, source, seed, serving):
        if source in SYSTEMS:
            self.do("add", lifepath.roll(source, seed=2000 + seed, serving=serving))
        else:
            # No sheet can say which of two who were typed in alike it is of.
            (typed,) = lifepath.read_characters(TYPED[source]).characters
            if all(person.sheet.initial != typed.initial for person in self.seen.people.values()):
                self.do("add", typed)

    @rule(who=whos, edit=st.sampled_from(list(EDITS)))
    def amend(self, who, edit):
        self.do("amend", self.pick(who), reason=Pair("A bribe", "A legacy"), **EDITS[edit])

    @needs(in_trouble)
    @rule(who=whos, fate=st.sampled_from(["dead", "written-off"]))
    def kill(self, who, fate):
        self.do("amend", self.pick(who, in_trouble), reason=Pair("Poison", "A fall"), fate=fate)

    # Years apart from the clock

    @needs(living)
    @rule(who=whos, system=systems, seed=seeds, kind=kinds)
    def go_on(self, who, system, seed, kind):
        self.live_on(self.pick(who, not_held), system, seed, kind)

    @needs(whose_case_is("wanted", "fugitive", "banished"))
    @rule(who=whos, system=systems, seed=seeds, kind=kinds)
    def go_on_with_a_case_open(self, who, system, seed, kind):
        who = self.pick(who, whose_case_is("wanted", "fugitive", "banished"))
        self.live_on(who, system, seed, kind)

    def live_on(self, who, system, seed, kind):
        self.share_patrons(who, system)
        later = each(chapter, self.twins.ask("free_to_go_on", who), system, seed, kind)
        if any(map(accepted, later)):
            self.do("add", later)

    @rule(who=whos, system=st.one_of(st.none(), systems), seed=seeds, kind=kinds)
    def save_sheet(self, who, system, seed, kind):
        """As it is, or with a further chapter."""
        self.share_patrons(who := self.pick(who), system)
        sheet = self.sheet_of(who)
        sheet = each(chapter, sheet, system, seed, kind) if system else sheet
        if all(map(accepted, sheet)):
            self.sheets.append(each(lifepath.render, sheet, "json"))

    @precondition(lambda self: self.sheets)
    @rule()
    def add_saved_sheet(self):
        self.do_in_both_or_neither("add", each(lifepath.loads, self.sheets.pop()))

    @rule(who=whos)
    def add_own_sheet(self, who):
        saved = each(lifepath.render, self.sheet_of(self.pick(who)), "json")
        self.do("add", each(lifepath.loads, saved))

    @rule(who=whos, years=st.sampled_from([1, 4, 12]))
    def age(self, who, years):
        self.do("age", self.pick(who, not_held), years)

    # The clock

    @rule(span=spans, auto=flags)
    def advance(self, span, auto):
        self.share_warrants_where_held()
        self.do("advance", span, auto=auto)

    @needs(lambda person: person.away_until)
    @rule(who=whos, by_calendar=flags)
    def wait_for(self, who, by_calendar):
        person = self.seen.people[self.pick(who % ANYONE, lambda person: person.away_until)]
        if by_calendar:
            self.do("set_date", date_of(person.away_until))
        else:
            self.share_warrants_where_held()
            self.do("advance", to=date_of(person.away_until), auto=True)

    @rule(days=st.sampled_from([8 * YEAR, 40, -10, -20 * YEAR]))
    def set_date(self, days):
        self.do("set_date", date_of(self.seen.today + days))

    @precondition(lambda self: self.seen.status.waiting)
    @rule(then=st.sampled_from(["record", "record and go on", "renew"]))
    def play_week(self, then):
        self.share_warrants_where_held()
        who = self.seen.status.waiting[0].member
        game = self.do("play_week")
        if then == "renew":
            self.do("amend", who, cash="+100")
            game = self.do("renew_week", game)

        def played(game):
            week = game.case()
            week.finish()
            return week.result()

        self.do("record", each(played, game), [who])
        if then == "record and go on":
            self.share_warrants_where_held()
            self.do("advance")

    # Travel

    @precondition(lambda self: self.seen.status.location is None)
    @rule()
    def begin_on_a_world(self):
        self.do("begin", WORLDS["jury"], SECTOR)

    @rule(court=courts, jump=st.sampled_from([1, 2, None]), auto=flags)
    def jump(self, court, jump, auto):
        if self.seen.status.location is None or not self.seen.status.location.hex:
            self.do("set_location", WORLDS["jury"], SECTOR)
        self.share_warrants_where_held()
        self.do("jump", WORLDS[court], jump, auto=auto)

    @precondition(lambda self: self.seen.status.behind)
    @rule(fetch=flags)
    def rejoin(self, fetch):
        if fetch:
            self.share_warrants_where_held()
            self.do("jump", self.seen.status.behind[0].world, auto=True)
        else:
            self.do("rejoin")

    # Missions

    @precondition(lambda self: len(self.seen.people) <= MOST_PEOPLE)
    @rule(
        kind=st.sampled_from(["case", "heist", "errand", "rescue"]),
        seed=seeds,
        then=st.sampled_from(["", "solve", "fail", "drop"]),
    )
    def mission(self, kind, seed, then):
        """It is made apart from either campaign, since their secret pasts would give two."""
        world = WORLDS["second jury"]
        self.do("save_missions", lifepath.mission(kind, world=world, seed=seed))
        self.do("take_mission")
        self.end_mission(then)

    @precondition(lambda self: self.twins.campaigns.ours.missions())
    @rule(then=st.sampled_from(["solve", "fail", "drop"]))
    def end_mission(self, then):
        if then == "drop":
            self.do("drop_mission")
        elif then:
            self.do("follow_lead")
            self.do("set_location", WORLDS["second jury"])
            self.share_warrants_where_held()
            self.do("finish_mission", failed=then == "fail")
            for who in self.seen.people:
                self.share_warrants(who, WORLDS["second jury"])
            self.do("prosecute")

    # The police and the courts

    def accuse(self, who, court, crime, seed, **ask):
        """Someone who is held is tried where they are."""
        held = [case.world for case in self.seen.people[who].open_cases if confines(case)]
        world = held[0] if held and seed % 4 else WORLDS[court]
        self.share_warrants(who, world)
        self.do("trial", world, [who], crime=crime, seed=seed, **ask)

    @needs(at_large)
    @rule(who=whos, court=courts, crime=crimes, seed=seeds, patron=st.sampled_from(["", "Noble"]))
    def trial(self, who, court, crime, seed, patron=""):
        self.accuse(self.pick(who, at_large), court, crime, seed, patron=patron)

    @needs(in_trouble)
    @rule(who=whos, court=courts, crime=crimes, seed=seeds)
    def trial_of_one_in_trouble(self, who, court, crime, seed):
        self.accuse(self.pick(who, in_trouble), court, crime, seed)

    @needs(at_large)
    @rule(who=whos, seed=seeds)
    def take_vows(self, who, seed):
        self.accuse(
            self.pick(who, at_large), "religious", "murder", seed, answers={"monastery": "yes"}
        )

    def stop(self, who, court, crime, seed, **answers):
        """The police see contraband, and so make an arrest."""
        self.share_warrants(who, WORLDS[court])
        ask = {"contraband": "shown", "met_at_random": True, "charge": crime, "answers": answers}
        self.do("encounter", WORLDS[court], [who], seed=seed, **ask)

    @needs(at_large)
    @rule(who=whos, court=courts, crime=crimes, seed=seeds, flee=st.sampled_from([0, 0, 1]))
    def arrest(self, who, court, crime, seed, flee=0):
        answers = {"resist": "resist", "fight": "escaped"} if flee else {}
        self.stop(self.pick(who, at_large), court, crime, seed, **answers)

    @needs(at_large)
    @rule(court=courts, seed=seeds, run_on=flags)
    def outing(self, court, seed, run_on):
        """Of everyone at large, and to a world that wants one of them if there is any."""
        people = {who: person for who, person in self.seen.people.items() if at_large(person)}
        wanting = [case.world for person in people.values() for case in person.open_cases]
        world = wanting[seed % len(wanting)] if wanting else WORLDS[court]
        for who in people:
            self.share_warrants(who, world)
        self.do("encounter", world, list(people), seed=seed, met_at_random=True, run_on=run_on)

    @needs(whose_case_is("arrested"))
    @rule(who=whos, seed=seeds, then=st.sampled_from(["", "again", "pardon", "jailbreak"]))
    def hold_trial(self, who, seed, then):
        """The result is kept for later, or is recorded after what may `then` make it stale."""
        who = self.pick(who % ANYONE, whose_case_is("arrested"))
        world = self.seen.people[who].cases_in("arrested")[0].world
        self.share_warrants(who, world)
        asked = self.twins.ask("law_spec", "trial", world, [who])
        specs, standings = each(itemgetter(0), asked), each(itemgetter(1), asked)
        if not all(map(accepted, asked)):
            return
        self.results.append((each(lifepath.law.run, specs, seed), who, standings, self.seen))
        if then == "again":
            self.do("trial", world, [who], seed=seed + 1)
        elif then == "jailbreak":
            self.do("jailbreak", who, crime="mass-murder")
        elif then:
            self.do(then, who)
        if then:
            self.record(twice=False)

    @precondition(lambda self: self.results)
    @rule(twice=flags)
    def record(self, twice):
        result, who, standings, then = self.results.pop()
        if who in self.seen.people:
            self.share_warrants(who, result.ours.world)
        for _ in range(2 if twice else 1):
            self.do_in_both_or_neither("record", result, [who], seen=standings, played_at=then)

    # The referee's overrides

    @needs(in_custody)
    @rule(who=whos, then=st.one_of(st.none(), courts), seed=seeds)
    def jailbreak(self, who, then=None, seed=1):
        """And `then`, perhaps, a trial in another court."""
        self.do("jailbreak", who := self.pick(who, in_custody))
        if then:
            self.accuse(who, then, "arson", seed)

    @needs(on_the_run)
    @rule(who=whos)
    def recapture(self, who):
        who = self.pick(who, on_the_run)
        self.share_warrants(who, *(c.world for c in self.seen.people[who].open_cases if c.escaped))
        self.do("recapture", who, case=self.case_of(who, "fugitive"))

    def case_of(self, who, *states):
        """One such case. Secret warrants give it its own number and place in each campaign."""
        found = [seen.people[who].cases_in(*states) for seen in self.twins.now.seen]
        return Pair(*(min(cases, key=attrgetter("text")).id if cases else None for cases in found))

    @needs(whose_case_is("suspended"))
    @rule(who=whos)
    def leave_monastery(self, who):
        who = self.pick(who, whose_case_is("suspended"))
        self.do("leave_monastery", who, case=self.case_of(who, "suspended"))

    @needs(in_trouble)
    @rule(who=whos, one_case=flags)
    def pardon(self, who, one_case=False):
        who = self.pick(who, in_trouble)
        states = ("arrested", "detained", "serving", "suspended", "fugitive") if one_case else ()
        self.do("pardon", who, case=self.case_of(who, *states))

    @needs(in_trouble)
    @rule(method=st.sampled_from(["jailbreak", "pardon", "commute"]))
    def overrule_the_party(self, method):
        self.do_in_both_or_neither(method, "party")

    @needs(executed)
    @rule(who=whos, method=st.sampled_from(["pardon", "commute"]))
    def reprieve(self, who, method):
        self.do(method, self.pick(who, executed))

    @needs(sentenced)
    @rule(who=whos, to=st.sampled_from([0, "2 weeks", "2 years"]))
    def commute(self, who, to):
        who = self.pick(who, sentenced)
        self.do("commute", who, to, case=self.case_of(who, "serving", "suspended", "banished"))

    @needs(in_debt)
    @rule(who=whos, payer=st.one_of(st.none(), whos), amount=st.sampled_from([None, 100]))
    def pay_debt(self, who, payer, amount):
        payer = None if payer is None else self.pick(payer)
        self.do("pay_debt", self.pick(who, in_debt), payer=payer, amount=amount)

    @needs(whose_case_is("detained"))
    @rule(who=whos, go_out=st.sampled_from(["no", "yes", "ask"]))
    def defend(self, who, go_out):
        who = self.pick(who, whose_case_is("detained"))
        answers = {"weekly_skill": "Admin", "go_out": go_out}
        self.do("defend", who, evidence=2, answers=answers, case=self.case_of(who, "detained"))

    # Secrets

    @needs(living)
    @rule(who=whos, court=st.one_of(st.none(), courts), crime=crimes, also_twin=flags)
    def secret_warrant(self, who, court, crime, also_twin=False):
        """With no `court`, on a world where they have a case already."""
        who = self.pick(who, living if court else in_trouble)
        cases = self.seen.people[who].open_cases
        world = cases[0].world if cases and not court else WORLDS[court or "jury"]
        self.do("set_wanted", world, Pair(crime, TWINS_CRIME if also_twin else LEFT_OUT), [who])

    @needs(whose_case_is("wanted"))
    @rule(who=whos, everyone=flags)
    def clear_wanted(self, who, everyone):
        who = self.pick(who % ANYONE, whose_case_is("wanted"))
        world = self.seen.people[who].cases_in("wanted")[0].world
        self.do("clear_wanted", world, [] if everyone else [who])

    @rule(who=whos, secret=st.sampled_from(range(len(SECRETS))), ours=flags)
    def secret_amendment(self, who, secret, ours=True):
        who = self.pick(who)
        self.do("amend", Pair(who, LEFT_OUT) if ours else Pair(LEFT_OUT, who), **SECRETS[secret])

    # Undo

    @precondition(lambda self: len(self.twins.done) > 1)
    @rule(steps=st.sampled_from([1, 2, 4]), redo=st.sampled_from([0, 1, 4]))
    def undo(self, steps, redo):
        """Never as far as an empty roster."""
        for _ in range(min(steps, len(self.twins.done) - 1)):
            self.twins.undo()
        for _ in range(min(redo, len(self.twins.undone))):
            self.twins.redo()

    # Paperwork

    def _note(self, who, other):
        self.do("note", who, Pair("An informer.", "Loyal."), replace=who == other)

    def _rename(self, who, other):
        self.do("rename", who, f"Alias {'ABCDEFGH'[other % 8]}. Doe")

    def _remove(self, who, other):
        if len(self.seen.people) > 2:
            self.do("remove", who)

    def _replace(self, who, other):
        self.do("replace", who, lifepath.roll(seed=3000 + max(self.seen.people)))

    def _admit(self, who, other):
        self.do("admit", self.sheet_of(who))

    def _revise(self, who, other):
        years = 0 if in_custody(self.seen.people[who]) else 1
        self.do("revise", who, notes=Pair("A spy.", "A friend."), new_name="Kit Vane", years=years)

    def _restore(self, who, other):
        files = each(lambda campaign: campaign.path.with_suffix(".backup"), self.twins.campaigns)
        backup = self.twins.back_up(files)
        self.do("remove", who)
        self.twins.restore(backup, "restore", files)
        self.twins.restore(backup, "restore_bytes", "A backup", each(Path.read_bytes, files))

    def _party(self, who, other):
        self.do("set_party", sorted({who, other}))

    def _links(self, who, other):
        self.do("link", who, "patron", other, why="A debt of honour.")
        self.do("link", who, "rival", other, date="001-1100")
        self.do("unlink", who, "rival", other)

    def _crossing(self, who, other):
        self.do("link_crossing", 1)

    def _cast(self, who, other):
        if len(self.seen.people) < MOST_PEOPLE:
            self.do("amend", who, patrons=["a judge"])
            self.do("cast", who, seed=other)

    def _groups(self, who, other):
        self.do("group", "Crew", [who, other])
        self.do("rename_group", "Crew", "Gang")
        self.do("ungroup", "Gang", [other])

    def _worlds(self, who, other):
        world = list(WORLDS.values())[other % len(WORLDS)]
        self.do("set_location", world)
        self.do("set_attention", world, who)
        self.do("clear_state", WORLDS["balkanized"])

    def _party_warrant(self, who, other):
        self.do("set_wanted", list(WORLDS.values())[other % len(WORLDS)], "major-contraband")

    def _rules(self, who, other):
        self.do("set_rules", {"jail_skills": "on" if who == other else "off"})

    def _journal(self, who, other):
        self.do("write_line", Pair("The port was bribed.", LEFT_OUT), secret=True)
        self.do("write_line", "It rained.")
        entry = self.do("write_line", "It did not.", date="001-1080")
        self.do("strike_line", each(attrgetter("line"), entry))

    def _news(self, who, other):
        """A warrant follows them to the next world. Older ones differ between the campaigns."""
        for world in {w for seen in self.twins.now.seen for w, _, _ in seen.people[who].warrants}:
            self.do("clear_wanted", world, [who])
        self.do("set_location", WORLDS["religious"], SECTOR)
        self.do("set_wanted", WORLDS["jury"], "arson", [who])
        self.advance("2 weeks", auto=True)
        self.do("set_rules", {"warrant_news": "on"})
        self.do("encounter", WORLDS["religious"], [who], seed=other, met_at_random=True)
        self.do("set_rules", {"warrant_news": "off"})

    def _outside_undo(self, who, other):
        self.do("files.put", "sector", "kept", b"0101")
        self.do("files.delete", "sector", "kept")
        self.do("games.create", "life", b"{}", "kept")
        self.do("games.save", "kept", b"{ }", move=0)
        self.do("games.delete", "kept")

    def _print(self, who, other):
        """The formats that are too slow for every step."""
        ours, twin = (seen.people[who] for seen in self.twins.now.seen)
        for form in PRINTED + (("poster-pdf",) if ours.warrants == twin.warrants else ()):
            printed = each(rendered, self.sheet_of(who), form, for_players=True)
            assert printed.ours == printed.twin, form
        vault = self.twins.ask("vault", for_players=True)
        assert vault.ours == vault.twin

    PAPERWORK = (
        "note", "rename", "remove", "replace", "admit", "party", "links", "crossing", "cast",
        "groups", "worlds", "party_warrant", "rules", "outside_undo", "print", "revise",
        "restore", "journal", "news",
    )  # fmt: skip

    @rule(job=st.sampled_from(PAPERWORK), who=whos, other=whos)
    def paperwork(self, job, who=0, other=1):
        if job in NEW_METHODS and job not in self.twins.methods.ours:
            return
        getattr(self, f"_{job}")(self.pick(who), self.pick(other))
