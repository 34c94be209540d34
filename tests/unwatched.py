"""Browsers with no debugger attached, which would switch off a worker's limits.

The site's pages are given a script that asks the host what to do next.
"""

import json
import os
import queue
import shutil
import signal
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

from browsers import PATIENCE, Files

# It does not use `fetch`, which a page holds back while Lifepath wakes.
_IN_A_PAGE = b"""
if ($("#waking")) sessionStorage.mark = $("#waking").textContent;
const askHost = (method, body) => new Promise((resolve) => {
  const request = new XMLHttpRequest();
  request.open(method, "/driver");
  request.onloadend = () => resolve(request.responseText);
  request.send(body);
});
(async () => {
  while (!self.leaving) {
    await new Promise((resolve) => setTimeout(resolve, 100));
    const step = await askHost("GET");
    if (!step) continue;
    try {
      const { look, act } = await import(`/driver/${step}`);
      const found = await look($);
      if (found && (await askHost("POST", JSON.stringify({ step, found })))) act(found, $);
    } catch (error) {
      await askHost("POST", JSON.stringify({ step, fault: `${error}` }));
    }
  }
})();
"""
_IN_THE_WORKER = b"""
addEventListener("fetch", (event) => {
  if (event.request.url.includes("/driver")) event.stopImmediatePropagation();
});
"""
DRIVER = {"page.js": _IN_A_PAGE, "pages.js": _IN_THE_WORKER}
# Firefox's own traffic goes to the test's host as its proxy, which answers none of it.
FIREFOX = {
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.trr.mode": 5,
    "browser.aboutwelcome.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.preonboarding.enabled": False,
    "browser.sessionstore.resume_from_crash": False,
    "browser.shell.checkDefaultBrowser": False,
    "browser.startup.homepage_override.mstone": "ignore",
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "toolkit.startup.max_resumed_crashes": -1,
}


class Driving(Files):
    def _say(self, text):
        self.send_response(200)
        self.send_header("content-type", "text/javascript")
        self.send_header("cache-control", "no-store")
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(text.encode())

    def do_GET(self):
        driver = self.server.driver
        if self.path == "/driver":
            self._say(driver.step)
        elif self.path.startswith("/driver/"):
            self._say(driver.steps[int(self.path.removeprefix("/driver/"))])
        elif self.path.startswith("/"):
            super().do_GET()

    def do_POST(self):
        if self.path == "/driver":
            report = json.loads(self.rfile.read(int(self.headers["content-length"])))
            self._say("go on" if self.server.driver.take(report) else "")


class Driver:
    """Each step waits until a script, in whichever page is open, gives something true."""

    def __init__(self, host):
        host.driver, self.step, self.steps = self, "", []
        self._found, self._fault = queue.Queue(), None

    def take(self, report):
        if report["step"] != self.step:
            return False
        if "fault" in report:  # perhaps only from a page that was going away
            self._fault = report["fault"]
            return False
        self.step = ""
        self._found.put(report["found"])
        return True

    def until(self, look, act="", patience=2 * PATIENCE):
        module = f"export const look = async ($) => {look};"
        self.steps.append(f"{module} export const act = (found, $) => {{ {act} }};")
        self.step, self._fault = str(len(self.steps) - 1), None
        try:
            return self._found.get(timeout=patience)
        except queue.Empty:
            raise AssertionError(f"Never true: {look}. Last fault: {self._fault}") from None

    def press(self, selector):
        self.until(f"!!$({selector!r})", f"$({selector!r}).click()")

    def go(self, url):
        self.until("true", f"self.leaving = true; location.assign({url!r})")

    def text(self, selector):
        return self.until(f"$({selector!r})?.textContent")


def command(engine, profile, port):
    """What starts that browser, less its address. None if it is not installed."""
    if engine == "webkit":
        found = [*Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")]
        return [found[0]] if found and shutil.which("Xvfb") else None
    settings = FIREFOX | {f"network.proxy.{kind}_port": port for kind in ("http", "ssl")}
    lines = [f"user_pref({json.dumps(pair)[1:-1]});\n" for pair in settings.items()]
    (profile / "user.js").write_text("".join(lines), encoding="utf-8")
    found = shutil.which("firefox-esr")
    return found and [found, "--headless", "--no-remote", "--profile", profile]


@contextmanager
def running(command, **options):
    """It is asked to end, and then whatever is left of it is ended."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, start_new_session=True, **quiet | options) as process:
        try:
            yield process
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(PATIENCE)
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@contextmanager
def surroundings(engine, profile):
    """A browser's environment, which keeps everything in `profile`, with a screen if need be."""
    environ = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
    environ |= {f"XDG_{kind}_HOME": str(profile / kind) for kind in ("DATA", "CACHE", "CONFIG")}
    environ |= {"HOME": str(profile), "NO_AT_BRIDGE": "1", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    if engine != "webkit":
        yield environ
        return
    screen = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
    with running(screen, stdout=subprocess.PIPE, text=True) as server:
        yield environ | {"DISPLAY": f":{server.stdout.readline().strip()}", "GDK_BACKEND": "x11"}
