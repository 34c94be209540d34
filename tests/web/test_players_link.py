"""What the players' link can and cannot do."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import segno
from markupsafe import escape
from msgspec.structs import replace

import lifepath
from lifepath import LifepathError, TableRules, Together
from lifepath.api.games import LIFE, StoredGame
from lifepath.api.table import awaits_referee
from lifepath.jobs.runner import Runner
from lifepath.web.app import create_app

EXAMPLES = Path(__file__).parents[2] / "examples"
# A route is added here only once it is known to be safe for a player.
OPEN = {
    ("GET", "/player"),
    ("GET", "/player/party"),
    ("GET", "/player/journal"),
    ("GET", "/player/journal/download"),
    ("POST", "/player/join"),
    ("POST", "/player/begin"),
    ("GET", "/player/life"),
    ("POST", "/player/life"),
    ("GET", "/player/characters/{number:int}"),
    ("GET", "/player/characters/{number:int}/download"),
    ("GET", "/rules"),
    ("GET", "/rules/{name}"),
    ("GET", "/static/{name}"),
}


@pytest.fixture
def table(campaign):
    return Together(campaign)


@pytest.fixture
def app(campaign, table):
    return create_app(campaign, invitations=table.invitations(), runner=Runner())


@pytest.fixture
def referee(app, table, client_of):
    client = client_of(app, "table.example")
    client.get(f"/table?token={table.invitations().referee}")
    return client


@pytest.fixture
def join(app, table, client_of):
    def join(name):
        client = client_of(app, "table.example")
        client.get(f"/player?token={table.invitations().players}")
        assert f"You are {name}." in client.post("/player/join", data={"player": name}).text
        return client

    return join


def rows(campaign):
    with closing(sqlite3.connect(campaign.path)) as db:
        return set(db.iterdump())


def put_in_play(table, player, life):
    """Give a player a life whose dice are known."""
    saved = table.begin(player, life.system.name)
    saved.save(life)
    return saved


def at_the_referees_question():
    for seed in range(200):
        life = lifepath.play("underworld", seed=seed, career="Police")
        while life.question and not awaits_referee(life):
            life.answer(life.question.suggested)
        if life.question and life.can_undo:
            return life
    raise AssertionError("No life asked the referee anything.")


def test_no_route_shows_a_player_a_secret_or_takes_a_change(campaign, table, app, referee, join):
    for seed, name in enumerate(["Hero", "Innkeeper", "SECRET Villain"], 918273640):
        sheet = lifepath.roll(seed=seed, name=name)
        campaign.add(replace(sheet, role="SECRET role", particulars={"enemy": ["SECRET enemy"]}))
        campaign.note(name, "SECRET note")
        campaign.amend(name, motive="SECRET motive", reason="SECRET reason")
    campaign.set_party("Hero")
    referee.post("/table/share", data={"who": "Innkeeper"})
    campaign.set_wanted("Secretworld A788899-C", "murder", ["Hero", "SECRET Villain"])
    campaign.set_attention("Secretworld A788899-C", 3)
    campaign.files.put("sector", "SECRET.sec", (EXAMPLES / "lantern-reach.sec").read_bytes())
    campaign.files.put("pack", "SECRET.toml", (EXAMPLES / "house-rules.toml").read_bytes())
    join("Bo").post("/player/begin", data={"system": "classic", "name": "SECRET Rival"})
    ann = join("Ann")
    ann.post("/player/begin", data={"system": "classic", "name": "Own"})
    bo, seat = table.players()
    theirs, own = table.life_of(bo), table.life_of(seat)
    said = referee.post("/roster/3", data={"name": "SECRET Villain II"}).url.params["said"]
    secrets = ["secret", "91827364", table.invitations().referee, bo.key, theirs.id]
    secrets += [str(own.state.sheet.seed), str(own.state.sheet.index), str(campaign.path)]

    def leaks(response):
        text = response.text.lower() + str(response.headers).lower()
        return [
            text[max(0, at - 80) : at + 80] for s in secrets if (at := text.find(s.lower())) >= 0
        ]

    for path in ("/roster/1", "/law/docket", "/files", "/table", f"/play/{own.id}"):
        assert leaks(referee.get(path)), path  # the search can find what it looks for

    routes = {(m, r.path) for r in app.routes for m in r.methods - {"HEAD"}}
    assert len(routes) > 50 and routes > OPEN
    fields = {"who": 3, "life": theirs.id, "id": theirs.id, "move": 0, "do": "undo", "seed": 1}
    fields |= {"notes": "x", "link": "referee", "undo": 1, "said": said, "player": "Bo", "all": 1}
    fields |= {"kind": "sector", "time": "1", "verify": 1, "system": "classic", "advice": 0}
    before, shown = rows(campaign), ""
    for method, pattern in sorted(routes):
        allowed = (method, pattern) in OPEN
        for part in ("1", "2", "3", theirs.id, "classic") if "{" in pattern else ("",):
            path = re.sub(r"\{.*?\}", part, pattern)
            if path == f"/rules/{theirs.id}":
                continue  # an unknown system's name is quoted back to whoever typed it
            for form in ("json", "md", "history", "csv") if "download" in path else ("",):
                sent = fields | {"format": form}
                if method == "GET":
                    response = ann.get(path, params=sent, follow_redirects=False)
                else:
                    response = ann.post(path, data=sent, follow_redirects=False)
                assert not leaks(response), (method, path, form)
                assert allowed or path == "/" or response.status_code in (404, 405), (method, path)
                shown += response.text
    assert rows(campaign) == before
    assert "Hero" in shown and "Innkeeper" in shown and "Own" in shown
    assert ann.get("/").url.path == "/player"


def test_a_player_cannot_override_the_referees_rules(campaign, table, referee, join):
    campaign.files.put("pack", "house.toml", (EXAMPLES / "house-rules.toml").read_bytes())
    switch = lifepath.manual("classic").switches[0]
    usual, other = switch.values[:2]
    rules = {"system": "classic", "pack": "house.toml", f"classic.rule.{switch.name}": other}
    assert "were saved" in referee.post("/table/rules", data=rules).text
    ann = join("Ann")
    assert "not opened" in ann.post("/player/begin", data={"system": "t20"}).text
    cheats = {"seed": 7, "upp": "FFFFFF", f"rule.{switch.name}": usual, "own_dice": 1, "pack": ""}
    ann.post("/player/begin", data={"system": "classic", **cheats})
    state = table.life_of(table.players()[0]).state
    record = state.sheet.record
    assert record.options.rules == {switch.name: other} and list(record.packs) == ["house.toml"]
    assert state.sheet.seed != 7 and not record.options.upp and not state.own_dice
    for do in ("undo", "swap", "dice"):
        assert "does not allow" in ann.post("/player/life", data={"move": 0, "do": do}).text
    assert "Finish the life" in ann.post("/player/begin", data={"system": "classic"}).text
    assert len(campaign.games.list()) == 1


@pytest.mark.parametrize(
    "fields",
    [{"system": "dune"}, {"pack": "gone"}, {"characters": 0}, {"classic.rule.nonsense": "on"}],
)
def test_bad_rules_are_refused_and_change_nothing(table, referee, fields):
    before = table.rules()
    response = referee.post("/table/rules", data={"form": "rules", **fields})
    assert 'role="alert" ' in response.text and response.status_code in (404, 422)
    assert table.rules() == before


def test_only_the_referee_answers_or_takes_back_the_referees_question(table, referee, join):
    table.set_rules(TableRules(undo=True))
    ann, life = join("Ann"), at_the_referees_question()
    question, saved = life.question, put_in_play(table, table.players()[0], life)
    waiting = ann.get("/player/life").text
    assert "Waiting for the referee" in waiting and 'name="answer"' not in waiting
    for move in ({"answer": question.suggested}, {"do": "finish"}):
        assert ann.post("/player/life", data={"move": 1, **move}).status_code == 422
    asked = referee.get("/table").text.partition("Ann is waiting for you")[2]
    assert str(escape(life.character().name)) in asked.partition('name="answer"')[0]
    referee.post("/table/answer", data={"life": saved.id, "move": 1, "answer": question.suggested})
    assert ann.post("/player/life", data={"move": 2, "do": "undo"}).status_code == 422
    assert table.life_of(table.players()[0]).move == 2


def test_finishing_automatically_stops_at_the_referees_question(table):
    life = at_the_referees_question()
    name = life.question.name
    while life.can_undo:
        life.undo()
    saved = put_in_play(table, table.join("Ann"), life)
    table.move(saved, "finish")
    assert table.life_of(table.players()[0]).life().question.name == name


@pytest.mark.parametrize("alive", [True, False])
def test_a_life_joins_the_party_once_and_only_alive(campaign, table, alive):
    for seed in range(99):
        (life := lifepath.play(seed=seed)).finish()
        if life.character().alive == alive:
            break
    put_in_play(table, table.join("Ann"), life)
    stale = table.players()[0]
    table.settle(stale), table.settle(stale)
    assert len(campaign.players()) == campaign.roster().total == alive
    if alive:
        with pytest.raises(LifepathError, match="as many living characters"):
            table.begin(stale, "classic")
    else:
        assert table.begin(stale, "classic").move == 0


def test_a_replaced_link_is_shut_out_and_players_stay_themselves(table, referee, join):
    ann, old = join("Ann"), table.invitations()
    referee.post("/table/links", data={"link": "players"})
    assert ann.get("/player").status_code == 403
    assert "You are Ann." in ann.get(f"/player?token={table.invitations().players}").text
    assert "was replaced" in referee.post("/table/links", data={"link": "referee"}).text
    ann.headers["authorization"] = f"Bearer {old.referee}"
    assert ann.get("/api/roster").status_code == 404
    ann.headers["authorization"] = f"Bearer {table.invitations().referee}"
    assert ann.get("/api/roster").status_code == 200


def test_a_players_own_link_seats_them_on_another_phone(app, referee, join, client_of):
    join("Ann")
    link = re.search(r'"link">(\S*key=\S*)</p>', referee.get("/table").text)[1]
    assert "You are Ann." in client_of(app, "table.example").get(link.replace("&amp;", "&")).text


def test_a_character_who_is_no_longer_shared_is_gone(campaign, table, join):
    campaign.add(lifepath.roll(seed=1))
    ann = join("Ann")
    for shared, status in ((True, 200), (False, 404)):
        table.share(1, shared)
        assert ann.get("/player/characters/1").status_code == status


def test_the_terminal_shows_the_players_link_as_a_code_and_can_replace_both(serve):
    server = serve("--network", "127.0.0.1")
    lines = []
    while "Ctrl-C" not in (line := server.process.stdout.readline()):
        lines.append(line.rstrip("\n"))
    old = Together(server.campaign).invitations()
    link = f"{server.url}/player?token={old.players}"
    assert lines[1] == f"For the players: {link}"
    dark = [[c not in light for c in line] for line in lines[2:] for light in ("█▀", "█▄")]
    assert [row[4:-4] for row in dark[4:-5]] == [
        [*map(bool, r)] for r in segno.make_qr(link).matrix
    ]
    server.stop()
    server.options.append("--new-links")
    server.start()
    new = Together(server.campaign).invitations()
    assert new.referee != old.referee and new.players != old.players


def test_the_command_line_shares_and_stops(campaign, table, cli):
    campaign.add(lifepath.roll(seed=1, name="Ilsa"))
    command = ("campaign", "--campaign", campaign.path, "share", "ilsa")
    assert "see Ilsa (#1)." in cli(*command).out and list(table.seen()["shared"]) == [1]
    assert "see nobody." in cli(*command, "--stop").out and not table.seen()["shared"]


@pytest.mark.parametrize("system", [each.name for each in lifepath.systems()])
def test_a_players_life_of_any_system_ends_and_verifies(campaign, table, referee, join, system):
    ann = join("Ann")
    ann.post("/player/begin", data={"system": system, "name": "<i>Ilsa</i>"})
    game = table.players()[0].lives[0].game
    while not (saved := StoredGame.get(campaign.games, LIFE, game)).state.finished:
        move = {"life": game, "move": saved.move}
        if awaits_referee(life := saved.life()):
            page = referee.post("/table/answer", data=move | {"answer": life.question.suggested})
        else:
            page = ann.post("/player/life", data=move | {"do": "finish"})
            assert not re.search(r'(href|action)="/(?!player|rules|static)', page.text)
        assert page.is_success and "<i>Ilsa" not in page.text
    assert lifepath.verify(saved.state.sheet).ok
    assert len(campaign.players()) == saved.state.sheet.alive


def test_players_read_the_tables_house_rules_and_no_others(campaign, table, referee, join):
    campaign.files.put("pack", "house.toml", (EXAMPLES / "house-rules.toml").read_bytes())
    ann = join("Ann")

    def contents(client, query=""):
        return re.findall(r'\bgroup=([^#&"]+)', client.get(f"/rules/classic{query}").text)

    printed, changed = contents(referee), contents(referee, "?pack=house.toml")
    assert "Navy" in printed and printed != changed
    assert contents(ann, "?pack=house.toml") == printed
    table.set_rules(TableRules(packs=["house.toml"]))
    assert contents(ann) == changed
    assert "house.toml" not in ann.get("/rules/classic").text
    table.set_rules(TableRules(systems=["t20"], packs=["house.toml"]))
    assert contents(ann) == printed


def test_a_player_names_a_homeworld_only_if_the_referee_allows(table, join):
    ann = join("Ann")
    form = {"form": "begin", "system": "cepheus", "world": "Regina A788899-C"}
    table.set_rules(TableRules(homeworld=False))
    assert "does not allow" in ann.post("/player/begin", data=form).text
    table.set_rules(TableRules())
    refused = ann.post("/player/begin", data=form | {"world": "Nowhere"}).text
    assert "aria-invalid" in refused and "Sector file" not in refused  # they have no such field
    ann.post("/player/begin", data=form)
    assert "A788899-C" in table.life_of(table.players()[0]).state.sheet.record.options.world
