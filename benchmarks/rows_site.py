"""The built site in Chromium, from a plain file server on loopback. It needs Linux or macOS.

Chromium's own CPU throttling slows a page and not its worker, so "4x slower" stops the whole
browser for three quarters of every 8 ms.
"""

import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles

from measure import Row, wall

from lifepath.rule_systems import SYSTEMS

ROOT = Path(__file__).parent.parent
sys.path.append(str(ROOT / "tests"))

from browsers import Requests, chromium, hosted, new_context  # noqa: E402

VISITS = 3
CLICKS = 8  # for each system
# Milliseconds from a click until the next question is there, and from then until it has advice.
CLICK = """async () => {
  const now = () => document.querySelector("#now");
  const until = (test) => new Promise((resolve) => {
    const watch = new MutationObserver(() => {
      if (test()) resolve(performance.now(), watch.disconnect());
    });
    watch.observe(document.body, { subtree: true, childList: true, attributes: true });
  });
  const [button, { move }] = [now().querySelector(".suggested, .scale button"), now().dataset];
  if (!button) return null;
  const began = performance.now();
  button.click();
  const shown = await until(() => now().dataset.move !== move);
  const advised = now().dataset.advice && (await until(() => now().querySelector(".verdict b")));
  await new Promise((resolve) => setTimeout(resolve, 100 * Math.random()));
  return [shown - began, advised ? advised - shown : null];
}"""


def processes(browser) -> list[dict]:
    return browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]


@contextmanager
def slowed(browser, times: int) -> Iterator[None]:
    (group,) = {os.getpgid(each["id"]) for each in processes(browser)}
    assert group != os.getpgrp()
    over = threading.Event()

    def stutter() -> None:
        while not over.wait(0.002):
            os.killpg(group, signal.SIGSTOP)
            time.sleep(0.002 * (times - 1))
            os.killpg(group, signal.SIGCONT)

    thread = threading.Thread(target=stutter)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()


def first_character(context, url: str) -> float:
    """Seconds, with no worker running."""
    for page in context.pages:
        page.close()
    tools = context.new_cdp_session(page := context.new_page())
    tools.send("ServiceWorker.enable")
    tools.send("ServiceWorker.stopAllWorkers")
    tools.detach()
    return wall(lambda: (page.goto(f"{url}/roll?seed=5"), page.wait_for_selector("#sheet")))


def clicks(page, url: str) -> Iterator[list]:
    """Each comes while the last question's advice is still sharpening."""
    for system in SYSTEMS:
        life = Requests(page, url).post("/api/play", form={"system": system, "seed": 11}).json()
        page.goto(f"{url}/play/{life['id']}")
        yield from filter(None, (page.evaluate(CLICK) for _ in range(CLICKS)))


def measured(browser, host, note: str, targets: bool) -> Iterator[Row]:
    first, later = [], []
    for visit in range(VISITS):
        with new_context(browser) as context:
            host.sent.clear()
            first.append(first_character(context, host.url))
            size = sum(size for _, size in host.sent) / 1e6
            later.append(first_character(context, host.url))
            if visit == 0:
                moves, advice = zip(*clicks(context.pages[0], host.url), strict=True)
    advice = [each / 1000 for each in advice if each]
    if targets:
        yield "Site: sent before the first character", size, "MB", "at most 10"
    for label, figure, unit, target in (
        ("a character on a first visit", median(first), "s", "under 4"),
        ("a character on a later visit", median(later), "s", "under 2.5"),
        ("a click in Play, median", median(moves), "ms", "under 100"),
        ("a click in Play, 95th percentile", quantiles(moves, n=20)[-1], "ms", ""),
        ("first advice, median", median(advice), "s", "under 0.5"),
        ("first advice, 95th percentile", quantiles(advice, n=20)[-1], "s", ""),
    ):
        yield f"Site: {label}{note}", figure, unit, target if targets else ""


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        build = [sys.executable, ROOT / "scripts" / "site.py", folder]
        subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
        with hosted(folder) as host, chromium() as browser:
            browser.new_page()  # so that it has each kind of process
            yield from measured(browser, host, "", True)
            with slowed(browser, 4):
                yield from measured(browser, host, ", 4x slower", False)
