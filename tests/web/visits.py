"""A campaign that has something for every page to show, and the addresses of those pages."""

import re
import shutil
from pathlib import Path

from playwright.sync_api import expect

from lifepath.api.campaign import read_characters
from lifepath.api.missions import mission

EXAMPLES = Path(__file__).parents[2] / "examples"
HARROW, LEDGER = "Harrow B564746-7", "Ledger B673889-A"


# Between them, these draw every page in each state that has a field of its own.
VISITS = {
    "home": ["/", "/begin?empty", "/search?q=al"],
    "roll": ["/roll", "/roll?seed=1", "/roll?system=t20", "/roll?mode=party"],
    "npc": ["/npc", "/npc?words=cook&seed=1"],
    "missions": ["/missions", "/missions/1"],
    "odds": ["/odds?by=nothing", "/odds?by=homeworld", "/odds?seed=1&count=20"],
    "play": ["/play", "/play/{throwing}", "/play/{finished}"],
    "law": ["/law", "/law?kind=trial&crime=arson", "/law/{hearing}", "/law/worlds", "/law/map"],
    "docket": ["/law/docket", "/law/jump"],
    "member": ["/roster/1"],
    "roster": ["/roster?who=1", "/roster/links", "/roster/party/sheet", "/roster/journal"],
    "files": ["/files", "/files/edit?name=house.toml", "/files/new?model={navy}&edit=1"],
    "table": ["/table", "/rules", "/rules/classic", "/roll/download?seed=1&format=poster"],
    "player": [
        "/player",
        "/player?key={idle}",
        "/player/life?key={busy}",
        "/player/party",
        "/player/journal",
        "/player/characters/1",
    ],
}


def furnish(campaign):
    """Someone in each state that has a form, a file of each kind, and games that wait for dice."""
    names = ["Al", "Bo", "Cy", "Di", *(f"Extra {number}" for number in range(10))]
    campaign.add(read_characters("\n\n".join(f"{n} 777777 Age 30" for n in names)).characters)
    held = {
        "patrons": ["a noble"],
        "enemies": ["a noble"],
        "benefits": ["TAS"],
        "skills": {"Pilot": 1},
    }
    campaign.amend(1, debt=500, cash=500_000, **held)
    campaign.trial("Works B564716-7", 3, crime="arson", seed=1)
    campaign.trial(LEDGER, 4, crime="forgery", seed=1)
    campaign.amend(4, cash=500_000)
    campaign.set_attention(HARROW, 1)
    campaign.set_party([1])
    campaign.set_location("Brightwater", EXAMPLES / "lantern-reach.sec")
    campaign.group("Crew", [1, 2])
    campaign.save_missions(mission("errand", world=campaign.location(), seed=1), take=True)
    campaign.files.put("sector", "reach.sec", (EXAMPLES / "lantern-reach.sec").read_bytes())
    campaign.files.put("pack", "house.toml", (EXAMPLES / "house-rules.toml").read_bytes())


class Stage:
    """A served campaign that can be put back as it was, and a tab on it."""

    def __init__(self, server, context, path):
        self.page, self.path = context.new_page(), path
        furnish(server.campaign)
        self.names = {"navy": "classic/careers/Navy"}
        self._begin("throwing", "/play", seed=1, own_dice=1)
        self._begin("asking", "/play", seed=1)
        self._begin("finished", "/play", seed=1)
        self.page.request.post(
            f"/api/play/{self.names['finished']}", form={"move": 0, "do": "finish"}
        )
        self._begin("hearing", "/law/begin", kind="trial", world=HARROW, crime="arson", own_dice=1)
        rules = {"system": "classic", "characters": 2, "own_dice": 1, "homeworld": 1, "undo": 1}
        self.page.request.post("/table/rules", form=rules | {"form": "rules"})
        for name in ("idle", "busy"):
            context.clear_cookies()
            self.page.goto("/player")
            self.page.request.post("/player/join", form={"player": name})
            self.names[name] = {c["name"]: c["value"] for c in context.cookies()}["lifepath-player"]
        self.page.request.post("/player/begin", form={"system": "classic"})
        self.page.goto("/player/life")
        self._press("[value=swap]")
        for path_in_play in ("/player/life", f"/law/{self.names['hearing']}"):
            self.page.goto(path_in_play)
            while not self.page.locator("[name=dice]").count():
                self._press(".suggested")
        self.kept = shutil.copy(path, path.with_name("kept.sqlite"))

    def _press(self, button):
        move = self.page.locator("#now").get_attribute("data-move")
        self.page.locator(button).first.dispatch_event("click")
        expect(self.page.locator("#now")).not_to_have_attribute("data-move", move)

    def _begin(self, name, path, **form):
        answer = self.page.request.post(path, form=form, max_redirects=0)
        self.names[name] = re.search(r"/(?:play|law)/([^#?]+)", answer.headers["location"])[1]

    def open(self, visit):
        self.page.goto("about:blank")
        Path(shutil.copy(self.kept, self.path.with_name("next.sqlite"))).replace(self.path)
        if visit.endswith("?empty"):
            self.path.unlink()
        self.page.context.clear_cookies()
        address, _, key = visit.format(**self.names).partition("?key=")
        if key:
            self.page.request.get(f"/player?key={key}")
        self.page.goto(address)
        expect(self.page.locator("[data-job]")).to_have_count(0)
        self.page.evaluate("document.querySelectorAll('details').forEach((d) => (d.open = true))")
