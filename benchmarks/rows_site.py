"""The built site in Chromium, from a plain file server on loopback. It needs Linux or macOS.

Chromium's own CPU throttling slows a page and not its worker, so "4x slower" stops the whole
browser for three quarters of every 8 ms.
"""

import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles

from measure import RELEASE, ROOT, Row, exported, wall

from lifepath.rule_systems import SYSTEMS

sys.path.append(str(ROOT / "tests"))

from browsers import Requests, chromium, hosted, new_context, visit

ENGINE = r"/parts/(pdf|typst)-"
VISITS = 3
PAINTED = """() => {
  const [paint] = performance.getEntriesByName("first-contentful-paint");
  return paint && performance.timeOrigin + paint.startTime;
}"""
DROP_SNAPSHOT = """async () => {
  const cache = await caches.open((await caches.keys())[0]);
  for (const each of await cache.keys()) if (/snapshot/.test(each.url)) await cache.delete(each);
}"""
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


def stop_worker(page) -> None:
    tools = page.context.new_cdp_session(page)
    tools.send("ServiceWorker.enable")
    tools.send("ServiceWorker.stopAllWorkers")
    tools.detach()


def first_character(context, url: str) -> float:
    """Seconds, with no worker running."""
    for page in context.pages:
        page.close()
    stop_worker(page := context.new_page())
    return wall(lambda: (page.goto(f"{url}/roll?seed=5"), page.wait_for_selector("#sheet")))


def clicks(page, url: str) -> Iterator[list]:
    """Each comes while the last question's advice is still sharpening."""
    for system in SYSTEMS:
        life = Requests(page, url).post("/api/play", form={"system": system, "seed": 11}).json()
        page.goto(f"{url}/play/{life['id']}")
        yield from filter(None, (page.evaluate(CLICK) for _ in range(CLICKS)))


def measured(browser, host, note: str, targets: bool) -> Iterator[Row]:
    first, later = [], []
    for turn in range(VISITS):
        with new_context(browser) as context:
            host.sent.clear()
            first.append(first_character(context, host.url))
            size = sum(size for _, size in host.sent) / 1e6
            later.append(first_character(context, host.url))
            if turn == 0:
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


def cpu_of(browser, work: Callable[[], object]) -> float:
    """Seconds, over all of the browser's processes."""
    before = {each["id"]: each["cpuTime"] for each in processes(browser)}
    work()
    return sum(each["cpuTime"] - before.get(each["id"], 0) for each in processes(browser))


def home(page, url: str) -> float:
    """Seconds until the home has been painted. Lifepath is then left to finish starting."""
    began = time.time()
    page.goto(f"{url}/", wait_until="commit")
    page.wait_for_selector("#main")
    painted = page.wait_for_function(PAINTED).json_value() / 1000
    page.wait_for_selector("body:not(:has(#waking)) #main")
    return painted - began


def press_asleep(browser, page, url: str) -> float:
    """CPU seconds from a press, with the worker stopped, until its page is there."""
    visit(page, f"{url}/roll?seed=5")
    time.sleep(2)  # for whatever the start left running
    stop_worker(page)
    return cpu_of(
        browser, lambda: (page.evaluate("location = '?seed=6'"), page.wait_for_url("**seed=6"))
    )


def one_visitor(browser, folder: Path) -> list[float]:
    """A first home, a later one, a press from a snapshot, and a press from a plain start."""
    with hosted(folder) as host, new_context(browser) as context:
        page = context.new_page()
        first, woken = home(page, host.url), press_asleep(browser, page, host.url)
        page.evaluate(DROP_SNAPSHOT)
        plain = press_asleep(browser, page, host.url)
        page.goto("about:blank")
        stop_worker(page)
        return [first, home(page, host.url), woken, plain]


def engine(folder: Path) -> list[int]:
    files = [each for each in folder.glob("parts/**/*.bin") if re.search(ENGINE, each.as_posix())]
    return [each.stat().st_size for each in files]


def beside_the_release(browser, ours: Path, released: Path) -> Iterator[Row]:
    visits = [[one_visitor(browser, each) for each in (ours, released)] for _ in range(VISITS)]
    now, then = (list(map(median, zip(*each, strict=True))) for each in zip(*visits, strict=True))
    for place, visit_is in enumerate(("first", "later")):
        yield f"Site: the home to read, on a {visit_is} visit", now[place], "s", "under 0.5"
        yield "  the same, in the release", then[place], "s", ""
    yield "Site: waking, until a press is answered", now[2], "s of CPU", ""
    yield "  as a share of the release's", now[2] / then[2], "", "at most 0.55"
    yield "  as a share of a plain start, which takes a snapshot", now[2] / now[3], "", ""
    yield "Site: the PDF engine", sum(engine(ours)) / 1e6, "MB", "at most 17"
    yield "  its largest piece", max(engine(ours)) / 1e6, "MB", ""
    yield "  the engine of the release", sum(engine(released)) / 1e6, "MB", ""


def build(source: Path, folder: Path) -> Path:
    command = [sys.executable, source / "scripts" / "site.py", folder]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return folder


@contextmanager
def one_core() -> Iterator[None]:
    """For whatever is started meanwhile, where the system allows it."""
    cores = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else None
    if cores:
        os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        if cores:
            os.sched_setaffinity(0, cores)


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        ours = build(ROOT, Path(folder, "ours"))
        released = build(exported(RELEASE, Path(folder, "source")), Path(folder, "released"))
        with one_core(), chromium() as browser:
            yield from beside_the_release(browser, ours, released)
        with hosted(ours) as host, chromium() as browser:
            browser.new_page()  # so that it has each kind of process
            yield from measured(browser, host, "", True)
            with slowed(browser, 4):
                yield from measured(browser, host, ", 4x slower", False)
