"""Enter, in every text field of every page, does what that field is for.

The fields are found in the pages. One that `PURPOSES` does not know fails, and so do a route that
is not visited and a template's field that no visit has shown.
"""

import re
import shutil
from pathlib import Path
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from browsers import faultless, new_context
from lifepath.api.campaign import Campaign, read_characters
from lifepath.api.missions import mission
from lifepath.jobs.runner import Runner
from lifepath.web.app import create_app
from lifepath.web.templating import HERE

EXAMPLES = Path(__file__).parents[2] / "examples"
HARROW, LEDGER = "Harrow B564746-7", "Ledger B673889-A"


class Purpose(NamedTuple):
    """What to type in each field of one job, and what the page then says, or the file's name.

    The `needed` are filled in whichever field is tried.
    """

    fields: dict
    says: str = ""
    file: str = ""
    needed: tuple = ()
    sends: str = ""  # where another button would leave the page saying the same


def whole(says="", file="", **fields):
    return Purpose(fields, says, file, tuple(fields))


LIFE = {"upp": "777A87", "abilities": "STR=12", "level": "2", "name": "Ana", "gender": "female"}
LIFE |= {"world": HARROW, "age": "30", "seed": "3", "past": "Al", "skills": "Pilot", "rank": "1"}
LIFE |= {"oldest": "50", "want": "under 50", "count": "2", "subsector": "A", "values": HARROW}
POSTER = Purpose(
    {"charge": "piracy", "wanted_on": "Harrow", "reward": "Cr5,000"},
    file="-poster.pdf",
    needed=("charge",),
)
CHANGES = dict.fromkeys(("cash", "debt", "pension", "age", "priors", "convictions"), "+1")
CHANGES |= {f"score.{name}": "+1" for name in ("STR", "DEX", "END", "INT", "EDU", "SOC")}
CHANGES |= dict.fromkeys(("drop_patrons", "drop_enemies"), "a noble")
CHANGES |= {"skills": "Admin-2", "drop_skills": "Pilot", "drop_benefits": "TAS", "gender": "male"}
CHANGES |= {"homeworld": HARROW, "reason": "A windfall"}
CHANGES |= dict.fromkeys(("benefits", "patrons", "enemies"), "Oru")
CASE = dict.fromkeys(("soc", "admin", "bribery", "forgery", "priors", "evidence", "seed"), "2")
CASE |= {"world": HARROW, "cash": "900000", "lawyer": "100,000", "patron": "Noble"}
CASE |= {"law_level": "5", "tech_level": "8"}
THROWN = [Purpose({"dice": "4"}, "Undo", sends="do=dice")]

# By the form's address and name, with N for any number or id.
PURPOSES = {
    "/": [whole("(?i)Save to the roster.*Read as", words="cook")],
    "/search": [whole("(?i)Search: backup.*restore one", q="backup")],
    "/begin begin": [
        Purpose({"world": "Nettle", "seed": "1"}, "The campaign begins on (Nettle|Kestrel)")
    ],
    "/roll": [Purpose(LIFE, "Save (all )?to the roster")],
    "/roll/download": [POSTER],
    "/npc/download": [POSTER],
    "/npc": [
        Purpose(
            {"words": "prison guard", "world": "B564746-7", "count": "2", "seed": "1"},
            "Read as",
            needed=("words",),
        )
    ],
    "/missions": [Purpose({"world": LEDGER, "seed": "1"}, "Keep it on offer")],
    "/missions/N/finish finish": [whole("The work takes 2 days", time="2 days")],
    "/odds": [Purpose(LIFE | {"count": "20"}, "20 lives", needed=("count", "values"))],
    "/play": [Purpose(LIFE, "Finish automatically|Save to the roster")],
    "/play/N": THROWN,
    "/play/N/download": [POSTER],
    "/law": [
        Purpose(CASE, "Exact odds", needed=("world",)),
        Purpose({"among": "Extra 3"}, "Extra 3(?!.*Extra 4)"),
    ],
    "/law/N": THROWN,
    "/law/worlds": [
        whole("No world matches", find="Nowhere"),
        whole("(?i)Parsecs.*Tallow", near="Lantern", jump="4"),
    ],
    "/law/jump jump": [whole("(?i)The route.*Brightwater to Gannet", world="0508")],
    "/roster/journal line": [
        Purpose({"text": "It rained.", "date": "001-1104"}, "It rained", needed=("text",))
    ],
    "/law/docket advance": [whole("003-1105", time="2 days")],
    "/law/docket date": [whole("(?s)005-1105.*Last: (?!Set)", date="005-1105")],
    "/law/docket calendar": [whole("Set the date to 005-1105", date="005-1105")],
    "/law/docket at": [whole("at Ledger", world=LEDGER)],
    "/law/docket wanted": [whole("is wanted on Ledger|wanted on Ledger", world=LEDGER)],
    "/law/docket debt": [whole("Cr100", amount="100")],
    "/law/docket defendN": [whole("The defence has", lawyer="100,000", evidence="2")],
    "/law/docket commuteN": [whole("(?i)commuted", time="1 week")],
    "/law/docket payN": [whole("Cr100", amount="100")],
    "/law/docket worldN": [whole("(?i)attention.* 7", attention="7")],
    "/roster/download": [
        POSTER,
        whole("Nobody matches|0 characters", search="Nobody"),
        whole("(?s)Groups.*Smugglers", group="Smugglers"),
    ],
    "/roster/N amend": [
        Purpose(CHANGES, "Amended Al", needed=("cash",)),
        whole("Renamed Al", name="Alba"),
        whole("(?i)older", years="1"),
    ],
    "/roster/links": [whole("The sheet", about="Bo")],
    "/roster/links/cast cast": [whole("(?s)Cast.*Undo", who="Al", seed="2")],
    "/roster/links/link link": [
        whole("Al.* owes Bo", one="Al", kind="owes", other="Bo", why="Cards", date="001-1100")
    ],
    "/roster/links/group group": [whole("Smugglers 1 member", group="Smugglers", who="Bo")],
    "/roster/links/rename renameN": [whole("Change Pirates", to="Pirates")],
    "/table/share share": [whole("Stop sharing", who="Bo")],
    "/table/rules rules": [whole("(?i)rules.* saved|saved.* rules", characters="3")],
    "/rules/classic": [whole("(?i)nothing matches|no .*match", q="zzzz")],
    "/files/new": [whole("Save the pack", new_name="Coast Guard")],
    "/files/edit pack": [whole("mine.toml passed its checks", name="mine.toml")],
    "/files/setting": [whole(file=".toml", subsector="A")],
    "/player/join join": [whole("You are Pia", player="Pia")],
    "/player/begin begin": [
        Purpose({"name": "Ana", "gender": "female", "world": HARROW}, "Finish automatically")
    ],
    "/player/life": THROWN,
}
# What else must be chosen for a field to be of use, by its form or else by its name.
CHOSEN = {
    "/law/docket debt": {"debtor": "1"},
    "subsector": {"world": "random", "sector": "reach.sec"},
}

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
NOT_PAGES = re.compile(r"^/api/|^/static/|/download$|/backup$|\.svg$|/setting$|/verdict$|/patrol$")

FIELDS = """() => [...document.querySelectorAll("input")]
  .filter((each) => !["hidden", "checkbox", "radio", "file"].includes(each.type))
  .map((each) => ({
    id: each.id,
    name: each.name,
    action: new URL(each.form.getAttribute("action"), location).pathname,
    form: each.form.querySelector("[name=form]")?.value ?? "",
    others: each.form.querySelectorAll("button").length,
  }))"""


def form_of(field):
    action = re.sub(r"/[\w-]*\d[\w-]*", "/N", field["action"])
    return f"{action} {re.sub('[0-9]+', 'N', field['form'])}".strip()


def _answers_a_form(response):
    return not re.search("/static/|[?&](stamp|advice)=", response.url)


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
        return self.page.evaluate(FIELDS)

    def press_enter(self, field):
        page, form = self.page, form_of(field)
        known = [each for each in PURPOSES.get(form, []) if field["name"] in each.fields]
        assert known, f"Say in PURPOSES what {field['name']!r} of {form!r} is for."
        (purpose,) = known
        box = page.locator(f"[id='{field['id']}']")
        typed = {name: purpose.fields[name] for name in (*purpose.needed, field["name"])}
        box.evaluate(  # with no event, so that only Enter can bring the result about
            "(box, typed) => { for (const name in typed) {"
            " if (box.form.elements[name]) box.form.elements[name].value = typed[name]; } }",
            typed | CHOSEN.get(form, CHOSEN.get(field["name"], {})),
        )
        if purpose.file:
            with page.expect_download() as download:
                box.press("Enter")
            assert download.value.suggested_filename.endswith(purpose.file), (form, field["name"])
            return
        before = page.locator("#main").inner_text()
        with page.expect_response(_answers_a_form) as answer:
            box.press("Enter")
        assert not purpose.sends or purpose.sends in answer.value.request.post_data
        page.wait_for_function(
            "(before) => !document.querySelector('[data-job]') &&"
            " ![undefined, before].includes(document.querySelector('#main')?.innerText)",
            arg=before,
        )
        page.wait_for_load_state()
        said = " ".join(page.locator("#main").inner_text().split())
        faults = page.locator("#main [role=alert]").all_inner_texts()
        assert not faults and re.search(purpose.says, said), (form, field["name"], faults, said)


@pytest.fixture
def stage(browser, serve, tmp_path):
    server = serve()
    context = new_context(browser, base_url=server.url)
    with faultless(context), context:
        yield Stage(server, context, tmp_path / "served.sqlite")


@pytest.mark.parametrize("section", VISITS)
def test_enter_in_any_text_field_does_what_the_field_is_for(stage, section):
    tried = set()
    for visit in VISITS[section]:
        for field in stage.open(visit):
            if (key := (form_of(field), field["name"], field["others"])) not in tried:
                tried.add(key)
                stage.open(visit)
                stage.press_enter(field)
    assert tried


def test_the_visits_show_every_field_that_any_template_has(stage):
    found = [field for visits in VISITS.values() for each in visits for field in stage.open(each)]
    source = "".join(path.read_text("utf-8") for path in (HERE / "templates").rglob("*.html"))
    written = set(re.findall(r'(?<!request\.)\b(?:text|number)\("(\w+)"[,)]', source))
    assert len(written) > 30 and written <= {field["name"] for field in found}
    assert {form_of(field) for field in found} == set(PURPOSES)


def test_the_visits_reach_every_page(tmp_path):
    app = create_app(Campaign(tmp_path / "campaign.sqlite"), runner=Runner())
    visited = [each.partition("?")[0] for visits in VISITS.values() for each in visits]
    pages = [
        each for each in app.routes if "GET" in each.methods and not NOT_PAGES.search(each.path)
    ]
    assert [each.path for each in pages if not any(map(each.path_regex.match, visited))] == []
