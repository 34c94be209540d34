"""Real Chromium, and the built site on a plain file server."""

import json
import os
import shutil
import threading
import time
from base64 import b64decode, b64encode
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Locator, Page, expect, sync_playwright

from lifepath.api.campaign import Campaign

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
PATIENCE = int(os.environ.get("LIFEPATH_PATIENCE", "60"))  # seconds
SUB_PATH = "/games/lifepath"

FETCH = """async ([url, method, fields, file]) => {
  let body = fields && new URLSearchParams(fields);
  if (file) {
    body = new FormData();
    for (const [name, value] of Object.entries(fields)) body.append(name, value);
    body.append("file", new Blob([Uint8Array.from(atob(file[1]), (c) => c.charCodeAt())]), file[0]);
  }
  const response = await fetch(url, { method, body });
  const reader = new FileReader();
  reader.readAsDataURL(await response.blob());
  await new Promise((resolve) => (reader.onload = resolve));
  return [response.status, reader.result.split(",").at(-1)];
}"""
PUT = """async ([scope, encoded]) => {
  const bytes = Uint8Array.from(atob(encoded), (c) => c.charCodeAt());
  const opening = indexedDB.open(`lifepath ${scope}/`);
  await new Promise((resolve) => (opening.onsuccess = resolve));
  const tx = opening.result.transaction(["blocks", "facts"], "readwrite");
  tx.objectStore("blocks").clear();
  for (let at = 0; at < bytes.length; at += 32768)
    tx.objectStore("blocks").put(bytes.slice(at, at + 32768), at / 32768);
  const facts = { revision: crypto.randomUUID(), changes: 0, since: 0, backup: Date.now() / 1000 };
  tx.objectStore("facts").put(facts, "campaign");
  await new Promise((resolve) => (tx.oncomplete = resolve));
  opening.result.close();
}"""


@contextmanager
def chromium(*, light=False):
    """The `light` one, where it is installed, draws the same pages for half the work."""
    shell = shutil.which("chromium-headless-shell") if light else None
    path = shell or os.environ.get("LIFEPATH_BROWSER") or shutil.which("chromium")
    assert path, "Put chromium on the PATH, or set LIFEPATH_BROWSER to it."
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


def new_context(browser, **options):
    context = browser.new_context(reduced_motion="reduce", **options)
    context.set_default_timeout(PATIENCE * 1000)
    return context


@contextmanager
def faultless(context):
    """Fails on any console error, or any request to another address."""
    faults = []
    listeners = {
        "console": lambda line: line.type == "error" and faults.append(line.text),
        "weberror": lambda error: faults.append(str(error.error)),
        "dialog": lambda dialog: (faults.append(dialog.message), dialog.dismiss()),
        "request": lambda r: r.url.startswith("http://127.0.0.1:") or faults.append(r.url),
    }
    for event, listener in listeners.items():
        context.on(event, listener)
    yield
    for event, listener in listeners.items():
        context.remove_listener(event, listener)
    assert faults == [], faults


class Files(SimpleHTTPRequestHandler):
    """Python's own file server, with its folder under a sub-path, and a host's 404.html."""

    def translate_path(self, path):
        inside = path.startswith(SUB_PATH)
        self.directory = str(self.server.folder)
        return super().translate_path(path.removeprefix(SUB_PATH) if inside else "/outside")

    def do_GET(self):
        if self.server.online and self.server.admits(self.path):
            with suppress(ConnectionError):
                super().do_GET()

    def send_error(self, code, *more):
        page = Path(self.server.folder, "404.html")
        if code != 404 or not page.exists():
            return super().send_error(code, *more)
        self.send_response(404)
        self.send_header("content-type", "text/html")
        self.end_headers()
        self.wfile.write(page.read_bytes())

    def copyfile(self, source, target):
        data = source.read()
        self.server.sent.append((self.path, len(data)))
        target.write(data)

    def log_message(self, *_):
        pass


@contextmanager
def hosted(folder, handler=Files):
    """Its `folder` and whether it is `online` may be changed. `sent` has each path and size.

    `admits(path)` may hold a request up, or drop it.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        host.admits = lambda _: True
        host.folder, host.online, host.sent = folder, True, []
        host.origin = f"http://127.0.0.1:{host.server_port}"
        host.url = host.origin + SUB_PATH
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


@contextmanager
def python_held_back(host):
    """A first visit cannot start Lifepath until this ends."""
    released = threading.Event()
    host.admits = lambda path: "/parts/python-" not in path or released.wait()
    try:
        yield
    finally:
        released.set()


def polled(look, *wanted):
    """What `look` gives, each time, until it is one of `wanted`."""
    deadline = time.monotonic() + 2 * PATIENCE
    while (found := look()) not in wanted:
        assert time.monotonic() < deadline, found
        yield found
        time.sleep(0.05)


def visit(page, url):
    """Open an address of the site, and wait for Lifepath to start."""
    page.goto(url)
    page.locator("body:not(:has(#waking)) #main").wait_for()
    page.wait_for_load_state()
    return page


class Requests:
    """Playwright's own requests pass a service worker by, so these are made from a tab."""

    def __init__(self, page, url):
        self.page, self.url = page, url
        self.get, self.post = partial(self._ask, "GET"), partial(self._ask, "POST")

    def _ask(self, method, address, form=None, multipart=None):
        fields = dict(form or multipart or {})
        if file := fields.pop("file", None):
            file = file["name"], b64encode(file["buffer"]).decode()
        url = self.url + address if address.startswith("/") else address
        sent = fields if method == "POST" else None
        status, encoded = self.page.evaluate(FETCH, [url, method, sent, file])
        data = b64decode(encoded)
        return SimpleNamespace(
            status=status, ok=status < 300, body=lambda: data, json=lambda: json.loads(data)
        )

    def backup(self):
        return self.get("/backup/download").body()

    def put(self, data):
        """Lay a file in the browser's store. Unlike a restore, it leaves open tabs current."""
        self.page.evaluate(PUT, [urlsplit(self.url).path, b64encode(data).decode()])


class SiteAsServer:
    """Lets a test that was written for the server run on the site, which starts once for many.

    `campaign` is a file here, kept in step with the browser's by copying each way.
    """

    def __init__(self, context, url, path):
        self.context, self.url, self._path = context, url, path
        self._requests = Requests(visit(context.new_page(), f"{url}/backup"), url)
        path.write_bytes(data := self._requests.backup())
        self._agreed = data

    def _send(self):
        if (data := self._path.read_bytes()) != self._agreed:
            self._requests.put(data)
            self._agreed = data

    @property
    def campaign(self):
        self._send()
        self._agreed = self._requests.backup()
        self._path.write_bytes(self._agreed)
        return Campaign(self._path)

    @contextmanager
    def tab(self):
        def in_step(act):
            return lambda *args, **options: (self._send(), act(*args, **options))[1]

        def goto(page, url, goto=Page.goto, **options):
            if url.startswith("/") and not urlsplit(url).path.startswith(SUB_PATH):
                url = self.url + url
            return goto(page, url if "://" in url else self.url.replace(SUB_PATH, url), **options)

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Page, "goto", in_step(goto))
            patch.setattr(Page, "reload", in_step(Page.reload))
            patch.setattr(Locator, "click", in_step(Locator.click))
            patch.setattr(Page, "request", self._requests)
            yield self.context.new_page()
        for page in self.context.pages[1:]:
            page.close()
