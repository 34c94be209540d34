"""The steps of an evening through each interface, in a new campaign and in a long one."""

import re
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
from measure import ROOT, Row, milliseconds
from measure import lifepath as command
from rows_site import build
from rows_web import connect, served

import lifepath

sys.path.append(str(ROOT / "tests"))

from browsers import Requests, chromium, hosted, new_context, visit

LONG = {"missions": 100, "bystanders": 2000}
ROLES = cycle(["old bent customs officer", "rich widow", "young Vargr pilot", "prison guard"])
HOME, NEIGHBOUR = "Kestrel", "Fenwick"

seeds = count(7000)  # the server keeps results, so none is asked for twice
Fetch = Callable[[str, dict[str, str] | None], bytes]  # a page, or the answer to a form
Steps = dict[str, Callable[[], object]]


def begun(path: Path, missions: int = 0, bystanders: int = 0) -> lifepath.Campaign:
    campaign = lifepath.Campaign(path)
    campaign.begin(roll=4, seed=next(seeds))
    for _ in range(missions):
        (mission,) = campaign.offer_missions(kind="errand", seed=next(seeds))
        campaign.save_missions(mission, take=True)
        campaign.set_location(mission.destination)
        campaign.finish_mission(warrant=False)
    if bystanders:
        campaign.add(lifepath.roll_many(count=bystanders, seed=next(seeds)))
    campaign.set_location(HOME)
    return campaign


def in_library(campaign: lifepath.Campaign, worlds: Iterator[str]) -> Steps:
    return {
        "Someone": lambda: lifepath.npc(next(ROLES), world=campaign.location(), seed=next(seeds)),
        "A mission": lambda: campaign.offer_missions(seed=next(seeds)),
        "A jump": lambda: campaign.jump(next(worlds), auto=True),
        "The journal": campaign.journal,
        "The home": campaign.status,
    }


def at_command_line(campaign: lifepath.Campaign, worlds: Iterator[str]) -> Steps:
    def run(*words: object) -> None:
        command(*words, "--campaign", campaign.path)

    return {
        "Someone": lambda: run("npc", next(ROLES), "--seed", next(seeds)),
        "A mission": lambda: run("mission", "--seed", next(seeds)),
        "A jump": lambda: run("campaign", "jump", next(worlds), "--auto"),
        "The journal": partial(run, "campaign", "journal"),
        "The home": partial(run, "campaign", "status"),
    }


def on_pages(fetch: Fetch, worlds: Iterator[str]) -> Steps:
    """A jump ends at the home, as it does for a referee."""

    def shown(address: str, form: dict[str, str] | None = None) -> str:
        main = fetch(address, form).decode().partition("<main")[2].partition("</main")[0]
        if not main or 'role="alert"' in main:
            sys.exit(f"{address} was refused.")
        return main

    home = shown("/")

    def jump() -> None:
        nonlocal home
        today = re.findall(r'name="today" value="([^"]+)"', home)[0]
        home = shown("/law/jump", {"world": next(worlds), "today": today, "back": "/"})

    return {
        "Someone": lambda: shown(f"/?get=someone&words={next(ROLES)}&seed={next(seeds)}"),
        "A mission": lambda: shown(f"/?get=mission&seed={next(seeds)}"),
        "A jump": jump,
        "The journal": partial(shown, "/roster/journal"),
        "The home": partial(shown, "/"),
    }


def from_server(client: httpx.Client, address: str, form: dict[str, str] | None) -> bytes:
    method = "POST" if form else "GET"
    return client.request(method, address, data=form, follow_redirects=True).content


def from_site(site: Requests, address: str, form: dict[str, str] | None) -> bytes:
    return (site.post(address, form) if form else site.get(address)).body()


def timed(where: str, steps: Steps) -> Iterator[Row]:
    for name, step in steps.items():
        step()  # whatever is loaded only once
        yield f"{name}, {where}", milliseconds(step), "ms", ""


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        built = build(ROOT, Path(folder, "site"))
        for size, extent in (("new", {}), ("long", LONG)):
            campaign = begun(Path(folder, f"{size}.sqlite"), **extent)
            worlds = cycle([NEIGHBOUR, HOME])
            yield from timed(f"{size} campaign, library", in_library(campaign, worlds))
            yield from timed(f"{size} campaign, command line", at_command_line(campaign, worlds))
            with served(campaign.path) as url, connect(url) as client:
                steps = on_pages(partial(from_server, client), worlds)
                yield from timed(f"{size} campaign, server", steps)
            with hosted(built) as host, chromium() as browser, new_context(browser) as context:
                site = Requests(visit(context.new_page(), f"{host.url}/backup"), host.url)
                site.put(campaign.path.read_bytes())
                steps = on_pages(partial(from_site, site), worlds)
                yield from timed(f"{size} campaign, site", steps)
