import gzip
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from browsers import Requests, chromium, hosted, new_context, visit

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    if not (folder := os.environ.get("LIFEPATH_SITE")):
        folder = tmp_path_factory.mktemp("site")
        subprocess.run([sys.executable, ROOT / "scripts" / "site.py", folder], check=True)
    return Path(folder)


@pytest.fixture(scope="session")
def variant(built, tmp_path_factory):
    """Another version of the site, with more in its scripts, or with parts edited."""
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(ROOT)
        from scripts.static_site.build import folder_files, publish, site_files

    def make(added=None, **edits):
        shell, large = folder_files(ROOT / "shell"), {}
        for name, script in (added or {}).items():
            shell[name] += script
        for part in sorted(built.glob("parts/*")):
            pieces = sorted(part.iterdir(), key=lambda each: int(each.stem))
            large[part.name.split("-")[0]] = b"".join(map(Path.read_bytes, pieces))
        for name, edit in edits.items():
            large[name] = gzip.compress(edit(gzip.decompress(large[name])), 1)
        publish(site_files(shell, large)[1], folder := tmp_path_factory.mktemp("variant"))
        return folder

    return make


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


class Visitor(SimpleNamespace):
    """One person's browser, and the host that it visits."""

    def open(self, address):
        return visit(self.context.new_page(), self.host.url + address)

    def requests(self):
        return Requests(self.open("/backup"), self.host.url)

    def in_worker(self, script):
        return self.context.service_workers[-1].evaluate(script)

    def devtools(self):
        return self.context.new_cdp_session(self.context.new_page())

    def close_tabs(self):
        for page in self.context.pages:
            page.close()

    def close_everything(self):
        """Every tab closes and the worker is ended, wherever it had got to."""
        self.close_tabs()
        self.end_workers()

    def end_workers(self):
        tools = self.devtools()
        tools.send("ServiceWorker.enable")
        tools.send("ServiceWorker.stopAllWorkers")


@pytest.fixture
def stranger(browser, built):
    with hosted(built) as host, new_context(browser) as context:
        yield Visitor(host=host, context=context)


@pytest.fixture(scope="module")
def returning(browser, built):
    with hosted(built) as host, new_context(browser) as context:
        yield Visitor(host=host, context=context)


@pytest.fixture
def regular(returning):
    """For tests that can share one start of Lifepath. Each begins with no tab and no campaign."""
    yield returning
    returning.close_tabs()
    stored = {"origin": returning.host.origin, "storageTypes": "indexeddb"}
    returning.devtools().send("Storage.clearDataForOrigin", stored)
