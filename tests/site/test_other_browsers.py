"""The site's main jobs in WebKit and Firefox, with no debugger, so with a worker's real limits."""

import hashlib
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from browsers import hosted, python_held_back
from lifepath.api.rolling import roll
from lifepath.api.saved import render
from unwatched import DRIVER, Driver, Driving, command, running, surroundings

pytestmark = pytest.mark.slow

SAVE = """$("#main").insertAdjacentHTML("beforeend",
  `<form method="post" action="roll/save"><input name="seed" value="1"><button></button></form>`);
  $("#main > form button").click()"""
DIGEST = """fetch(%r).then((answer) => answer.arrayBuffer())
  .then((bytes) => crypto.subtle.digest("SHA-256", bytes))
  .then((sum) => [...new Uint8Array(sum)])"""
# A long job answers with its progress until it is done, and each asking takes it further.
BEGINNING = """fetch(%r).then((answer) => answer.blob())
  .then((file) => !file.type.includes("html") && file.slice(0, 4).text())"""
# Whether the worker has kept a snapshot, and a home with these words.
KEPT = """caches.keys().then(([name]) => caches.open(name)).then(async (cache) =>
  (await cache.keys()).some(({ url }) => url.includes("snapshot")) &&
  new DOMParser().parseFromString(await (await cache.match("last-seen")).text(), "text/html")
    .body.textContent.includes(%r))"""
# Saves a backup, and offers that file for restoring.
OFFER = """fetch("backup/download").then((answer) => answer.blob()).then((file) => {
  const chosen = new DataTransfer();
  chosen.items.add(new File([file], "mine.sqlite"));
  $("[type=file]").files = chosen.files;
  return true;
})"""


@pytest.fixture(scope="module")
def driven(variant):
    return variant(DRIVER)


@pytest.fixture(scope="module", params=["webkit", "firefox"])
def visitor(request, driven, tmp_path_factory):
    """Somebody who has come for the first time, and pressed a button before Python was there."""
    profile = tmp_path_factory.mktemp(request.param)
    with hosted(driven, Driving) as host:
        if not (start := command(request.param, profile, host.server_port)):
            pytest.skip(f"{request.param} is not installed")
        with surroundings(request.param, profile) as environ, ExitStack() as browser:

            def reopen():
                browser.close()
                browser.enter_context(running([*start, f"{host.url}/"], env=environ))

            you = Driver(host)
            with python_held_back(host):
                reopen()
                you.until("sessionStorage.mark?.includes('ahead of time')", SAVE)
                you.until("$('#waking').textContent.includes('is waiting')")
            yield SimpleNamespace(you=you, host=host, reopen=reopen, told=you.text(".notice"))


def test_a_press_that_came_before_python_is_made(visitor):
    assert roll(seed=1).name in visitor.told


def test_a_pdf_is_the_desktops_and_a_long_one_ends_in_a_file(visitor):
    you, address = visitor.you, f"{visitor.host.url}/roll/download?seed=1&format=pdf"
    pdf = you.until(DIGEST % address)
    assert bytes(pdf) == hashlib.sha256(render(roll(seed=1), "pdf")).digest()
    assert you.until(BEGINNING % f"{address}&count=24") == "%PDF"


def test_a_backup_is_restored(visitor):
    (you := visitor.you).go(f"{visitor.host.url}/backup")
    you.until(OFFER, "$('[type=file]').form.requestSubmit()")
    you.press("#preview button")
    assert "mine.sqlite" in you.text(".notice")


def test_a_mission_and_a_life_are_there_when_the_browser_reopens_offline(visitor, monkeypatch):
    you, host = visitor.you, visitor.host
    you.go(f"{host.url}/play?seed=11&go=1")
    you.press("form[method=post][action*='/play'] button.primary")
    you.press("#now[data-move='0'] .suggested")
    life = you.until("$('#now[data-move=\"1\"]') && location.href")

    you.go(f"{host.url}/begin")
    you.press("#main [name=who]")
    you.press("#main button.primary")
    you.press("form:has([value=mission]) button")
    you.press("[name=take]")
    mission = you.text("#missions a")
    you.until(KEPT % mission)

    monkeypatch.setattr(host, "online", False)
    visitor.reopen()
    assert "as you last saw it" in you.until("!$('#waking') && sessionStorage.mark")
    assert you.text("#missions a") == mission
    you.go(life)
    you.press("#now[data-move='1'] .suggested")
    you.text("#now[data-move='2']")
    you.go(f"{host.url}/roster/1")
    assert roll(seed=1).name in you.text("#sheet h2")
