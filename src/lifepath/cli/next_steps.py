"""The likely next steps of an evening, which follow from the state of the campaign."""

from contextlib import suppress
from typing import TYPE_CHECKING

from lifepath.cli.options import campaign_given
from lifepath.cli.output import Step, say_next
from lifepath.errors import LifepathError
from lifepath.text.dates import parse_date
from lifepath.text.english import listed

if TYPE_CHECKING:
    from lifepath.api.campaign import Campaign, Status
    from lifepath.api.campaign.missions import MissionLine
    from lifepath.worlds.sector import World

MOST_STEPS = 3
SMALL_ROSTER = 8  # so few people, with no party, may well be the players' characters
BEGIN = Step("begin a campaign, with a rolled party", ("campaign", "begin", "--roll", 4))
SEVERE = "since even a small charge can bring years in prison"
_IN_CUSTODY = ("detained", "serving")
_AT_LEISURE = [
    Step("get the party a job", ("mission",)),
    Step("see whether the police stop them", ("law", "encounter")),
]


def _to_begin(campaign: "Campaign", now: "Status") -> list[Step]:
    if now.party:
        return [Step("give the party a sector and a first world", ("campaign", "begin"))]
    if not 0 < now.characters <= SMALL_ROSTER:
        return [BEGIN]
    living = [each for each in campaign.roster().members if each.fate == "alive"]
    who = [word for each in living for word in ("--who", each.id)]
    why = f"begin with {listed([each.name for each in living])} as the party"
    return [Step(why, ("campaign", "begin", *who)), BEGIN] if living else [BEGIN]


def _to_go_on(now: "Status") -> list[Step]:
    """From a stop of the clock."""
    advance = ("campaign", "advance")
    if not now.waiting:
        return [Step("let the clock go on", advance)]
    return [
        Step("make the players' decisions, and let the clock go on", advance),
        Step("let it go on unasked, with the players trying nothing", (*advance, "--auto")),
    ]


def _to_wait(now: "Status") -> list[Step]:
    """For a party with nobody free."""
    living = {each.id for each in now.party if each.fate == "alive"}
    if not living:
        return [
            Step("take back the last action", ("campaign", "undo")),
            Step("make someone for a new party", ("npc", "pilot", "--save")),
        ]
    held = [each for each in now.cases if each.member in living]
    if any(each.due or each.state in ("detained", "arrested") for each in held):
        return [Step("let time pass until something falls due", ("campaign", "advance", "next"))]
    return [Step("let time pass", ("campaign", "advance", "1y"))]


def _to_try(accused: list[str]) -> list[Step]:
    trial = ("law", "trial")
    return [
        Step(f"see the odds for {listed(accused)}, {SEVERE}", (*trial, "--odds")),
        Step("hold the trial", trial),
        Step("hold it step by step, choosing any lawyer, bribe or forgery", (*trial, "--play")),
    ]


def _to_overrule(now: "Status") -> list[Step]:
    """For those of the party whom a sentence or a wait for a trial keeps in custody."""
    players = {each.id for each in now.party}
    held = {c.member: c.name for c in now.cases if c.member in players and c.state in _IN_CUSTODY}
    why = f"pardon {listed([*held.values()])} (`campaign` also has commute, jailbreak and undo)"
    return [Step(why, ("campaign", "pardon", *held))] if held else []


def _to_reach(campaign: "Campaign", world: "World") -> Step:
    """By name, unless that would lead to a namesake."""
    for name in filter(None, (world.name, world.hex)):
        try:
            passage = campaign.route(name)
        except LifepathError:
            continue
        if passage.stops[-1].world.label == world.label:
            gone = {*passage.aboard, *(each.member for each in campaign.status().behind)}
            left = [m.name for m in campaign.players() if m.fate == "alive" and m.id not in gone]
            without = f", leaving {listed(left)} behind" if left else ""
            return Step(f"travel to {world.called}{without}", ("campaign", "jump", name))
    why = f"put the party on {world.called}, which its ship cannot reach"
    return Step(why, ("campaign", "at", world.label))


def _for_mission(campaign: "Campaign", line: "MissionLine", today: str) -> list[Step]:
    def step(why: str, command: str, *options: str) -> Step:
        return Step(why, ("campaign", "missions", command, line.number, *options))

    late = bool(line.due) and parse_date(today) > parse_date(line.due)
    if line.state == "offered":
        if late:
            return [step(f"drop {line.title}, whose time has run out", "drop")]
        return [step(f"take on {line.title}", "take")]
    mission = campaign.mission(line.number, for_players=True)
    if mission.to_go:
        return [_to_reach(campaign, line.destination)]
    if late:
        return [
            step(f"give up {line.title}, whose time has run out", "finish", "--failed"),
            step("take its salvage", "finish", "--salvage"),
        ]
    finish = step(f"finish {line.title}, once it has been played", "finish")
    if line.kind == "case" and not all(each.clue for each in mission.leads):
        return [step(f"follow a lead in {line.title}", "clue"), finish]
    return [finish]


def _to_prosecute(campaign: "Campaign") -> list[Step]:
    """Only for the latest mission, so that a culprit who was let go is not named for ever."""
    return [
        Step(f"try the culprit of {line.title}", ("campaign", "missions", "trial", line.number))
        for line in campaign.missions(closed=True, last=1)
        if (line.kind, line.state) == ("case", "finished") and campaign.mission(line.number).triable
    ]


def next_steps(campaign: "Campaign") -> list[Step]:
    """The most pressing first."""
    now = campaign.status()
    if now.waiting or now.until or now.voyage:
        return _to_go_on(now)
    if not (now.party and now.location):
        return _to_begin(campaign, now)
    players = {each.id for each in now.party}
    cases = campaign.world_record(now.location).cases
    if accused := [c.name for c in cases if c.state == "arrested" and c.member in players]:
        return _to_try(accused)
    steps = _to_prosecute(campaign)
    if freed := [each.name for each in now.behind if each.free]:
        steps.append(Step(f"bring {listed(freed)} back to the party", ("campaign", "rejoin")))
    if not campaign.the_party.at_large():
        return [*steps, *_to_wait(now)][:MOST_STEPS] + _to_overrule(now)
    in_hand = campaign.missions()
    if taken := [each for each in in_hand if each.state == "taken"]:
        steps += _for_mission(campaign, taken[-1], now.date)
    elif in_hand:
        steps += _for_mission(campaign, in_hand[-1], now.date)
    else:
        steps += _AT_LEISURE
        if campaign.sector():
            steps.append(Step("list the worlds in reach", ("campaign", "jump")))
    return steps[:MOST_STEPS] + _to_overrule(now)


def say_next_steps(campaign: "Campaign", form: str | None = "text") -> None:
    """Nothing is said to a program, which is what asks for JSON."""
    from lifepath.api.campaign import default_path

    if form != "json":
        path, usual = campaign_given(), default_path().expanduser().absolute()
        with suppress(
            LifepathError
        ):  # what was asked for is done, and must not seem to have failed
            say_next(
                next_steps(campaign), path or (None if campaign.path == usual else campaign.path)
            )
