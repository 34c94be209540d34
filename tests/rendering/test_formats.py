"""Every format agrees with the JSON, and keeps users' text as text."""

import csv
import html
import io
import json
import re
import zipfile
from functools import cache

import msgspec
import pytest
from markdown_it import MarkdownIt
from pypdf import PdfReader

from lifepath.api.options import rulebook
from lifepath.api.saved import download, loads, render, save
from lifepath.characters.amendments import amend
from lifepath.engine.data.history import Correction
from lifepath.errors import LifepathError
from lifepath.rendering.sheets.bundle import file_stem
from lifepath.rendering.sheets.formats import FORMATS
from lifepath.rendering.sheets.quiet import stretches
from lifepath.rule_systems import SYSTEMS

replace = msgspec.structs.replace

AWKWARD = [
    "=1+1",
    "<b>x</b>",
    "#box[x]",
    "[red]x",
    "../x",
    "Zoë O'Neil",
    "a\x1b[31mb\x9b1mc",
    "[[x]](y) *z* `c` $m$ &amp; | \\",
    'Пётр "Ω", Jr',
]


def squeezed(text):
    return re.sub(r"[\s\u200b\u2060]", "", text)


def pages(data):
    return PdfReader(io.BytesIO(data)).pages


def markup(character, form):
    if form == "md":
        return MarkdownIt().enable("table").render(render(character, "md", notes=True).decode())
    system = json.loads(render(character, "foundry", notes=True))["system"]
    return system["bio"] + system["notes"] + system["description"]


def seen(character, form):
    """What a reader of the format sees, without its spacing."""
    if form in ("pdf", "cards"):
        data = render(character, "pdf", cards=form == "cards")
        return squeezed("".join(page.extract_text() for page in pages(data)))
    if form in ("md", "foundry"):
        return squeezed(html.unescape(re.sub("<.*?>", "", markup(character, form))))
    text = render(character, form).decode()
    if form.startswith("json"):
        return squeezed(" ".join(map(str, json.loads(text).values())))
    return squeezed("".join(row(character).values()) if form == "csv" else text)


def row(character):
    [only] = csv.DictReader(io.StringIO(render(character, "csv").decode()))
    return only


@cache
def fullest(system):
    book = rulebook(system, name="Ilsa Marrow", gender="nonbinary")
    lives = [book.play(6, index) for index in range(60)]
    return max(lives, key=lambda c: (c.alive, len(c.particulars) + len(c.facts), len(c.events)))


def cases(*forms):
    return [(s, form) for s in SYSTEMS for form in forms if (s, form) != ("t20", "foundry")]


@pytest.mark.parametrize(("system", "form"), cases(*FORMATS, "cards"))
def test_a_chosen_name_and_gender_reach_every_format(system, form):
    text = seen(fullest(system), form)
    assert "IlsaMarrow" in text
    assert "nonbinary" in text


@pytest.mark.parametrize(("system", "form"), cases("md", "pdf", "cards"))
def test_sheets_agree_with_the_json(system, form):
    character = fullest(system)
    data, text = json.loads(render(character, "json")), seen(character, form)
    dash = "" if system == "t20" else "-"
    facts = [f"{name}{dash}{level}" for name, level in data["skills"].items()]
    facts += [f"Cr{data['cash']:,}", f"age {data['age']}", *data["benefits"]]
    facts += [f"Cr{data[key]:,}" for key in ("pension", "debt") if data.get(key)]
    facts += [data[key] for key in ("title", "homeworld", "race") if data.get(key)]
    if form != "md":
        facts += [f"{name}{score}" for name, score in data["characteristics"].items()]
    if system != "t20":
        facts.append("".join(f"{score:X}" for score in data["characteristics"].values()))
    if form != "cards":
        parts = stretches(character, character.events)
        told = [part for part in parts if form == "md" or not part.line]
        facts += [event.text for part in told for _, events in part.chapters for event in events]
        facts += [part.line for part in parts if part not in told]
        noted = [text for texts in data.get("particulars", {}).values() for text in texts]
        facts += [text.removeprefix("project-made tables, not T20's,") for text in noted]
        facts += [line for term in data.get("extra", {}).get("term_notes", ()) for line in term[1:]]
        facts += [career[key] for career in data["careers"] for key in ("name", "title")]
    assert [fact for fact in facts if squeezed(fact) not in text] == []


@pytest.mark.parametrize("system", SYSTEMS)
def test_csv_agrees_with_the_json(cli, system):
    lists = {"skills", "benefits", "careers", "facts", "particulars"}
    args = ("roll", system, "--seed", 1, "--count", 20, "--format")
    rows = list(csv.DictReader(io.StringIO(cli(*args, "csv").out)))
    for cells, data in zip(rows, json.loads(cli(*args, "json").out), strict=True):
        data |= data["characteristics"] | data.get("facts", {})
        shared = cells.keys() & data.keys() - lists
        assert {key: cells[key] for key in shared} == {key: str(data[key]) for key in shared}
        assert len(shared) >= 15
        assert cells["benefits"] == ", ".join(data["benefits"])
        assert int(cells["terms"]) == sum(career["terms"] for career in data["careers"])
        for name, level in data["skills"].items():
            assert re.search(f"{re.escape(name)}[- ]{level}", cells["skills"])


@pytest.mark.parametrize(("system", "form"), cases(*FORMATS))
def test_a_life_of_no_terms_has_every_export(system, form):
    assert "Nova" in seen(rulebook(system, terms=0, name="Nova").play(1, 0), form)


def test_the_actor_has_the_shape_that_twodsix_reads():
    character = replace(
        fullest("classic"),
        characteristics={"STR": 8, "DEX": 10, "END": 7, "INT": 9, "EDU": 6, "SOC": 5},
        skills={"Admin": 2, "Jack-of-all-Trades": 2, "Revolver": 1, "Vacc Suit": 0},
        benefits=["Low Passage", "Revolver", "Low Passage"],
        age=30,
        cash=12000,
        pension=4000,
    )
    actor = json.loads(render(character, "foundry"))
    system, (untrained, *items) = actor["system"], actor["items"]
    assert (actor["name"], actor["type"]) == ("Ilsa Marrow", "traveller")
    assert actor["_stats"]["coreVersion"]
    assert {key: each["value"] for key, each in system["characteristics"].items()} == {
        "strength": 8,
        "dexterity": 10,
        "endurance": 7,
        "intelligence": 9,
        "education": 6,
        "socialStanding": 5,
        "psionicStrength": 0,
    }
    assert (system["age"], system["gender"]) == ({"value": 30}, "nonbinary")
    assert system["finances"] == {"cash": "12000", "pension": "4000", "debt": "0"}
    assert system["financeValues"] == {"cash": 12000, "pension": 4000, "debt": 0}
    assert re.fullmatch("[A-Za-z0-9]{16}", untrained["_id"])
    assert system["untrainedSkill"] == untrained["_id"]
    assert (untrained["system"]["value"], untrained["flags"]) == (
        0,
        {"twodsix": {"untrainedSkill": True}},
    )
    assert [(i["type"], i["name"], next(iter(i["system"].values()))) for i in items] == [
        ("skills", "Administration", 2),
        ("skills", "Gun Combat (Revolver)", 1),
        ("skills", "Vacc Suit", 0),
        ("equipment", "Low Passage", 2),
        ("weapon", "Revolver", 1),
    ]
    unskilled = json.loads(render(replace(character, skills={}), "foundry"))
    assert unskilled["items"][0]["system"]["value"] == -3


@pytest.mark.parametrize("form", ["md", "pdf"])
def test_a_d20_sheet_has_modifiers_psi_and_feats(form):
    character = replace(fullest("t20"), facts={"psi": 7, "unspent_feats": 3}, xp=21_000)
    character.characteristics = character.characteristics | {"STR": 9, "DEX": 18}
    text = re.sub("[()]", "", seen(character, form))
    for shown in ("9-1", "18+4", "7-2", "3general", "21,000XP"):
        assert shown in text
    assert "UPP" not in text


def test_foundry_refuses_a_d20_character():
    with pytest.raises(LifepathError, match="only 2D6"):
        render(fullest("t20"), "foundry")


def everywhere(text):
    """A character with this text wherever a user or a pack could put it."""
    character = rulebook(terms=1).play(1, 0)
    return replace(
        character,
        name=text,
        gender=text,
        notes=text,
        role=text,
        homeworld=text,
        skills={text: 1},
        benefits=[text],
        particulars={text: [text]},
        careers=[replace(character.careers[0], name=text, title=text, employer=text)],
        events=[replace(character.events[0], text=text, table=text, career=text)],
        amendments=[Correction(date=text, text=text)],
    )


@pytest.mark.parametrize("form", [*FORMATS, "cards"])
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_text_is_shown_as_typed(name, form):
    shown = name if form.startswith("json") else re.sub("[\x1b\x9b]", "", name)
    assert squeezed(shown) in seen(everywhere(name), form)
    if form not in ("pdf", "cards"):
        assert not re.search("[\x1b\x9b]", render(everywhere(name), form).decode())


@pytest.mark.parametrize("form", ["md", "foundry"])
@pytest.mark.parametrize("name", [*AWKWARD, "1. x", "- x", "> x", "x\n# y", "---", "![a](b)"])
def test_awkward_text_adds_no_markup(name, form):
    def tags(text):
        found = re.findall(r"<(\w+)", markup(everywhere(text), form))
        return found if form == "md" else set(found)

    assert tags(name) == tags("x\ny" if "\n" in name else "x")


def test_foundry_finds_no_roll_or_link_to_run():
    assert not re.search(r"\[\[|@\w", markup(everywhere("[[[/r 1d6]] @Macro[x]"), "foundry"))


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "a;=1", "a\n=1"])
def test_no_cell_is_a_formula(text):
    for cell in row(everywhere(text)).values():
        assert not any(part.strip().startswith(tuple("=+-@")) for part in cell.split(";"))


def test_a_upp_is_not_left_to_read_as_a_power_of_ten():
    scores = {"STR": 7, "DEX": 7, "END": 7, "INT": 14, "EDU": 7, "SOC": 7}
    assert row(replace(fullest("classic"), characteristics=scores))["upp"] == "'777E77"


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("../x", "x"),
        ("C:\\x", "c-x"),
        ("Zoë O'Neil", "zoë-oneil"),
        ("<b>x</b>", "b-x-b"),
        ("a\x1b[31m", "a-31m"),
        ("NUL", "nul-character"),
        ("...", "character"),
        ("李" * 200, "李" * 50),
    ],
)
def test_file_names_are_safe(name, stem):
    assert file_stem(name) == stem


def test_several_actors_go_to_a_folder_or_a_zip(tmp_path):
    names = ["../x", "X", "x 2", "x"]
    crew = [replace(fullest("classic"), name=name) for name in names]
    save(crew, tmp_path / "crew", format="foundry")
    save(crew, tmp_path / "crew.zip")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["crew", "crew.zip"]
    with zipfile.ZipFile(tmp_path / "crew.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    assert list(files) == ["x.json", "x_2.json", "x-2.json", "x_3.json"]
    assert [json.loads(data)["name"] for data in files.values()] == names
    assert {path.name: path.read_bytes() for path in (tmp_path / "crew").iterdir()} == files
    with pytest.raises(LifepathError, match="already exists"):
        save([replace(crew[0], name="new"), *crew], tmp_path / "crew", format="foundry")
    assert not (tmp_path / "crew" / "new.json").exists()
    with pytest.raises(LifepathError, match="one character from a file"):
        save(crew, tmp_path / "crew.json", format="foundry")


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("Letter", (612, 792))])
def test_every_page_has_the_paper_and_the_credit(paper, size):
    for cards in (False, True):
        for page in pages(render(fullest("classic"), "pdf", paper=paper, cards=cards)):
            assert (round(page.mediabox.width), round(page.mediabox.height)) == size
            assert "Mongoose Publishing" in page.extract_text()


def test_the_sheet_has_the_record_amendments_and_retirement():
    character = fullest("classic")
    jailed = replace(character, pension=4000, facts={"trials": 3, "convictions": 2, "prison": 11})
    amended = amend(character, jailed, Correction(date="273-1108", text="Arson."))
    text = seen(amended, "pdf")
    for box in ("3priors", "CONVICTIONS2", "YEARSINPRISON11", "RETIREDYes", "273-1108Arson."):
        assert box in text


@pytest.mark.parametrize("cards", [False, True])
def test_a_long_life_flows_over_pages_with_nothing_cut_off(cards):
    character = fullest("classic")
    long = replace(
        character,
        name="W" * 200,
        notes=" ".join(f"note{n}." for n in range(1500)),
        skills={f"skill{n}.": 1 for n in range(900)},
        events=[replace(character.events[0], text=f"event{n}.") for n in range(200)],
    )
    found, placed = "", []
    for page in pages(render(long, "pdf", cards=cards, notes=True)):
        found += page.extract_text(
            visitor_text=lambda text, cm, tm, *_: text.strip() and placed.append(cm[5] + tm[5])
        )
    assert all(10 < height < 832 for height in placed)
    found = squeezed(found)
    assert "W" * 200 in found
    for word, count in (("note", 1500), ("skill", 900), ("event", 0 if cards else 200)):
        assert len(set(re.findall(word + r"\d+\.", found))) == count


@pytest.mark.parametrize(("count", "cards"), [(9, False), (51, True)])
def test_a_batch_longer_than_a_run_keeps_everyone_in_order(count, cards):
    first = rulebook(terms=0).play(1, 0)
    crew = [replace(first, name=f"Hand{n}") for n in range(count)]
    text = "".join(page.extract_text() for page in pages(render(crew, "pdf", cards=cards)))
    assert list(dict.fromkeys(re.findall(r"Hand\d+", text))) == [each.name for each in crew]


def test_a_download_has_a_safe_name():
    character = replace(fullest("classic"), name="../x\r\n")
    assert download(character, "pdf").name == "x.pdf"
    assert download([character], "foundry").media_type == "application/zip"
    assert loads(download(character, "json").data) == [character]
