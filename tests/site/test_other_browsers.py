"""The site's main jobs in WebKit and Firefox, with no debugger, so with a worker's real limits."""

import hashlib

import pytest

from browsers import hosted, python_held_back
from lifepath.api.rolling import roll
from lifepath.api.saved import render
from unwatched import DRIVER, Driver, Driving, command, running, surroundings

SAVE = """$("#main").insertAdjacentHTML("beforeend",
  `<form method="post" action="roll/save"><input name="seed" value="1"><button></button></form>`);
  $("#main > form button").click()"""
DIGEST = """fetch(%r).then((answer) => answer.arrayBuffer())
  .then((bytes) => crypto.subtle.digest("SHA-256", bytes))
  .then((sum) => [...new Uint8Array(sum)])"""
BEGINNING = "fetch(%r).then((answer) => answer.blob()).then((file) => file.slice(0, 4).text())"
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


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["webkit", "firefox"])
def test_save_play_print_restore_and_come_back_offline(engine, driven, tmp_path):
    with hosted(driven, Driving) as host:
        if not (start := command(engine, tmp_path, host.server_port)):
            pytest.skip(f"{engine} is not installed")
        start, you, first = [*start, f"{host.url}/"], Driver(host), roll(seed=1)
        with surroundings(engine, tmp_path) as environ:
            with running(start, env=environ):
                with python_held_back(host):
                    you.until("sessionStorage.mark?.includes('ahead of time')", SAVE)
                    you.until("$('#waking').textContent.includes('is waiting')")
                assert first.name in you.text(".notice")

                you.go(f"{host.url}/play?seed=11&go=1")
                you.press("form[method=post][action*='/play'] button.primary")
                you.press("#now[data-move='0'] .suggested")
                life = you.until("$('#now[data-move=\"1\"]') && location.href")

                pdf = you.until(DIGEST % f"{host.url}/roll/download?seed=1&format=pdf")
                assert bytes(pdf) == hashlib.sha256(render(first, "pdf")).digest()
                you.go(long := f"{host.url}/roll/download?seed=1&count=9&format=pdf")
                you.text("#whose")
                assert you.until(BEGINNING % long) == "%PDF"

                you.go(f"{host.url}/backup")
                you.until(OFFER, "$('[type=file]').form.requestSubmit()")
                you.press("#preview button")
                assert "mine.sqlite" in you.text(".notice")

                you.go(f"{host.url}/begin")
                you.press("#main [name=who]")
                you.press("#main button.primary")
                you.press("form:has([value=mission]) button")
                you.press("[name=take]")
                mission = you.text("#missions a")
                you.until(KEPT % mission)

            host.online = False
            with running(start, env=environ):
                assert "as you last saw it" in you.until("!$('#waking') && sessionStorage.mark")
                assert you.text("#missions a") == mission
                you.go(life)
                you.press("#now[data-move='1'] .suggested")
                you.text("#now[data-move='2']")
                you.go(f"{host.url}/roster/1")
                assert first.name in you.text("#sheet h2")
