import asyncio
import os
import re
import subprocess
import sys
import threading
import time
import warnings
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from browsers import PATIENCE, SiteAsServer, chromium, faultless, hosted, new_context
from lifepath.api.campaign import Campaign
from lifepath.jobs.runner import Runner
from lifepath.web.app import create_app
from web.visits import Stage

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", "Using `httpx`")
    from starlette.testclient import TestClient


class Patient:
    def finished(self, url, **params):
        """The answer, once any job behind it has ended."""
        for _ in range(PATIENCE * 10):
            response = self.get(url, params=params or None)
            if response.status_code != 202 and "data-job" not in response.text:
                return response
            time.sleep(0.1)
        raise AssertionError(f"{url} never finished")


class Client(Patient, TestClient):
    pass


class InlineClient(Patient, httpx.Client):
    """Calls the application where no thread or process can start."""

    def __init__(self, app):
        self.app = app
        transport = httpx.MockTransport(self._in_own_loop)
        super().__init__(
            base_url="http://127.0.0.1:1105", transport=transport, follow_redirects=True
        )

    def _in_own_loop(self, request):
        with ThreadPoolExecutor(1) as thread:  # an open browser holds this thread's event loop
            return thread.submit(asyncio.run, self._answer(request)).result()

    async def _answer(self, request):
        def refuse(*_, **__):
            pytest.fail("The inline application started a thread or a process.")

        answering, real = threading.get_ident(), threading.Thread.start

        def start(thread):
            """The host of a site may be serving a browser meanwhile."""
            return refuse() if threading.get_ident() == answering else real(thread)

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(threading.Thread, "start", start)
            patch.setattr(subprocess.Popen, "__init__", refuse)
            patch.setattr(os, "fork", refuse, raising=False)
            response = await httpx.ASGITransport(self.app).handle_async_request(request)
            body = await response.aread()
        return httpx.Response(response.status_code, headers=response.headers, content=body)


@pytest.fixture
def campaign(tmp_path):
    return Campaign(tmp_path / "campaign.sqlite")


@pytest.fixture
def client_of():
    return lambda app, host="127.0.0.1": Client(app, base_url=f"http://{host}:1105")


@pytest.fixture(params=["processes", "inline"])
def client(request, campaign, client_of):
    if request.param == "inline":
        yield InlineClient(create_app(campaign, runner=Runner()))
    else:
        with client_of(create_app(campaign)) as client:
            yield client


class Server:
    """The real command, on a free loopback port."""

    def __init__(self, path, *options, stderr=None):
        self.stderr = stderr
        self.campaign = Campaign(path)
        self.options = ["--no-browser", "--campaign", str(path), *options]
        self.port = "0"
        self.start()

    def start(self):
        command = [sys.executable, "-m", "lifepath", "serve", "--port", self.port, *self.options]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=self.stderr, encoding="utf-8"
        )
        found = re.search(r"(http://127\.0\.0\.1:(\d+))\S*", self.process.stdout.readline())
        self.link, self.url, self.port = found[0], found[1], found[2]

    def stop(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


@pytest.fixture
def serve(tmp_path):
    servers = []

    def start(*options, **more):
        servers.append(Server(tmp_path / "served.sqlite", *options, **more))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture(scope="module")
def set_stage(browser, tmp_path_factory):
    """One serves a whole module, since each visit puts its campaign back."""
    path = tmp_path_factory.mktemp("stage") / "served.sqlite"
    server = Server(path)
    try:
        with new_context(browser, base_url=server.url) as context:
            yield Stage(server, context, path)
    finally:
        server.stop()


@pytest.fixture
def stage(set_stage):
    with faultless(set_stage.page.context):
        yield set_stage


def pytest_generate_tests(metafunc):
    """With LIFEPATH_SITE, as check.py sets it, each test of a `page` runs on that site too."""
    needs = metafunc.fixturenames
    if "page" in needs and "serve" not in needs and os.environ.get("LIFEPATH_SITE"):
        only = metafunc.definition.get_closest_marker("server_only")
        places = ["server"] if only else ["server", "site"]
        metafunc.parametrize("server", places, indirect=True, scope="module")


@pytest.fixture(scope="module")
def server(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("served") / "campaign.sqlite"
    if getattr(request, "param", "server") == "site":
        browser = request.getfixturevalue("browser")
        with hosted(os.environ["LIFEPATH_SITE"]) as host, new_context(browser) as context:
            yield SiteAsServer(context, host.url, path)
    else:
        server = Server(path)
        yield server
        server.stop()


@pytest.fixture(scope="module")
def browser():
    with chromium(light=True) as browser:
        yield browser


@pytest.fixture
def page(browser, server):
    """A tab that fails its test on any console error, or any request to another address."""
    if isinstance(server, SiteAsServer):
        with faultless(server.context), server.tab() as page:
            yield page
    else:
        context = new_context(browser, base_url=server.url)
        with faultless(context), context:
            yield context.new_page()
