"""Enter, in every text field of every page, does what that field is for.

The fields are found in the pages. One that `PURPOSES` does not know fails, and so do a route that
is not visited and a template's field that no visit has shown.
"""

import re
from typing import NamedTuple

import pytest

from lifepath.api.campaign import Campaign
from lifepath.jobs.runner import Runner
from lifepath.web.app import create_app
from lifepath.web.templating import HERE
from web.visits import HARROW, LEDGER, VISITS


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


def fields(stage, visit):
    stage.open(visit)
    return stage.page.evaluate(FIELDS)


def press_enter(page, field):
    form = form_of(field)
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


@pytest.mark.parametrize("section", VISITS)
def test_enter_in_any_text_field_does_what_the_field_is_for(stage, section):
    tried = set()
    for visit in VISITS[section]:
        for field in fields(stage, visit):
            if (key := (form_of(field), field["name"], field["others"])) not in tried:
                tried.add(key)
                stage.open(visit)
                press_enter(stage.page, field)
    assert tried


def test_the_visits_show_every_field_that_any_template_has(stage):
    found = [
        field for visits in VISITS.values() for each in visits for field in fields(stage, each)
    ]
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
