"""The static site in Chromium: a first visit, a repeat visit and a check, as is and slowed down.

Chromium's own throttling leaves a worker at full speed, and Python runs in one. So the server
limits the link, and the whole browser is paused for three quarters of the time. The server
compresses nothing and lets nothing be cached, as the worst host would. The profile is on the disk.

The student has a term's progress, and the tutor draws new problems at every run. They read each
one, fill in every box, and get one answer wrong in a way that no mistake explains, so that the
whole search is made. They read their last marks before they leave. The service worker is stopped
between visits, and the browser stays open.
"""

import os
import shutil
import signal
import statistics
import tempfile
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random
from threading import Event, Lock, Thread

from playwright.sync_api import sync_playwright

import f1tutor
from f1tutor.site.build import build_site
from f1tutor.site.serving import QuietHandler
from f1tutor.study.practice import Practice
from f1tutor.study.storage.progress import Progress
from f1tutor.study.storage.transfer import export_progress
from tests.benchmarks.bench_study import (
    CLICKS,
    NEW_FORM,
    PAPERS,
    TENFOLD,
    TIME_NEXT_EVENT,
    USUAL,
    button,
    clicks,
    scores_table,
    timed,
    uploaded,
)
from tests.benchmarks.timing import Timing
from tests.browser.lab import PATIENCE, QUIET_CHROMIUM
from tests.site.hosting import hosted

LINK, ROUND_TRIP = 20e6 / 8, 0.03  # bytes a second, and seconds
SLICE = 0.002  # seconds for which a slowed browser runs at a time
READING, READING_ON = 10, 3  # seconds, for a visit's first problem and for each after it
KEYSTROKE = 0.05  # seconds
VISITS, PROBLEMS = 6, 3  # repeat visits, and problems in each
TERM, DAILY, DAY = 60, 12, 86_400  # days of study before them, problems in each, and its seconds
# Each time is taken after the frame that shows the change.
STOPWATCH = """
window.times = {};
const seconds = () => performance.now() / 1000;
const painted = (note) => requestAnimationFrame(() => setTimeout(() => note(seconds())));
function isReady(now) {
  if (!times.ready) console.log("ready");
  times.ready ??= now;
}
let pressed = null;
addEventListener("keydown", ({ key, timeStamp }) => {
  if (key !== "Enter") return;
  window.marked = new Promise((resolve) => (pressed = (now) => resolve(now - timeStamp / 1000)));
}, true);
new MutationObserver(() => {
  const box = ".f1-fields input, #f1-meanwhile:not([hidden]) textarea";
  if (!times.typing && document.querySelector(box)) painted((now) => (times.typing ??= now));
  if (!times.ready && document.querySelector("body[data-ready]")) painted(isReady);
  if (pressed && document.querySelector(".f1-field[data-status]:not([data-status=''])")) {
    painted(pressed);
    pressed = null;
  }
}).observe(document, { subtree: true, childList: true, attributes: true });
"""
SUMS = """() => {
  const start = performance.now();
  let total = 0;
  for (let n = 0; n < 1e8; n++) total = (total * 3 + n) | 0;
  self.total = total;
  return performance.now() - start;
}"""


class Link:
    """All of a visit's downloads share it."""

    def __init__(self, is_slow):
        self.is_slow, self.sent, self.free_at, self.lock = is_slow, 0, 0.0, Lock()

    def carry(self, size):
        with self.lock:
            self.sent += size
            arrival = self.free_at = max(self.free_at, time.monotonic() - 0.01) + size / LINK
        if self.is_slow:
            time.sleep(max(arrival - time.monotonic(), 0))


class LinkHandler(QuietHandler):
    def send_head(self):
        time.sleep(ROUND_TRIP * self.server.link.is_slow)
        return super().send_head()

    def copyfile(self, source, destination):
        while piece := source.read(2**15):
            self.server.link.carry(len(piece))
            destination.write(piece)


@contextmanager
def slowed(context, times):
    processes = context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    [group] = [os.getpgid(x["id"]) for x in processes["processInfo"] if x["type"] == "browser"]
    assert group != os.getpgrp()  # Playwright gives the browser a group of its own
    is_over = Event()

    def pace():
        while times > 1 and not is_over.is_set():
            start = time.monotonic()
            time.sleep(SLICE)
            os.killpg(group, signal.SIGSTOP)
            time.sleep((time.monotonic() - start) * (times - 1))
            os.killpg(group, signal.SIGCONT)

    (pacer := Thread(target=pace)).start()
    try:
        yield
    finally:
        is_over.set()
        pacer.join()


@contextmanager
def new_phone(playwright, slowness):
    path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    screen = {"viewport": {"width": 390, "height": 800}, "has_touch": True}
    launch = partial(playwright.chromium.launch_persistent_context, args=QUIET_CHROMIUM, **screen)
    with tempfile.TemporaryDirectory() as profile, launch(profile, executable_path=path) as context:
        context.set_default_timeout(PATIENCE * 1000)
        context.add_init_script(STOPWATCH)
        with slowed(context, slowness):
            yield context


def visited(context, url):
    page = context.new_page()
    # Asking the page whether it is ready would slow it down.
    with page.expect_console_message(lambda message: message.text == "ready"):
        page.goto(url, wait_until="commit")
    return page, page.evaluate("times")


def wrong_answer(part, random):
    if part.options:
        return next((x for x in part.options if x not in part.accepted), part.options[0])
    return f"{random.random():.4f}" if part.unit == "ratio" else str(random.randrange(10**4))


def checked(page, reading):
    """The seconds from Enter to the marks, for the problem on show."""
    problem, random = f1tutor.load(page.inner_text(".f1-byline code")), Random()
    slipped = random.choice([x for x in problem.parts if not x.options] or problem.parts)
    page.wait_for_timeout(reading * 1000)
    for part in problem.parts:
        answer = wrong_answer(part, random) if part is slipped else part.accepted[0]
        boxes = page.locator(f'.f1-fields [name="{part.name}"]')
        if part.options:
            boxes.nth([*part.options].index(answer)).press("Space")
        else:
            boxes.press_sequentially(answer, delay=KEYSTROKE * 1000)
    page.keyboard.press("Enter")
    time.sleep(0.3)  # as above
    return page.evaluate("marked")


def studied(page):
    """The time of each check in one visit."""
    times = [checked(page, READING)]
    while len(times) < PROBLEMS:
        before = page.url
        page.get_by_role("button", name="Next problem").click()
        page.wait_for_url(lambda url, before=before: url != before)
        times.append(checked(page, READING_ON))
    return times


def term_of_study(folder):
    """What the tutor really sets, up to yesterday, with a slip in one problem of ten."""
    now, random = time.time() - (TERM + 1) * DAY, Random()
    run = Practice(progress=Progress(folder / "progress.sqlite3", lambda: now))
    for _ in range(TERM * DAILY):
        now += DAY / DAILY
        run.next()
        right = {part.name: part.accepted[0] for part in run.problem.parts}
        if random.random() < 0.1:
            slipped = random.choice(run.problem.parts)
            run.check(right | {slipped.name: wrong_answer(slipped, random)})
        run.check(right)
    return run.progress


def import_a_term(page, url):
    with tempfile.TemporaryDirectory() as folder:
        entries = export_progress(term_of_study(Path(folder)), Path(folder, "term.json"))
        page.goto(f"{url}#progress")
        page.get_by_label("Progress to import").set_input_files(Path(folder, "term.json"))
        page.get_by_text(f"New entries: {entries:,}").wait_for()


def leave(page):
    page.wait_for_timeout(READING_ON * 1000)
    session = page.context.new_cdp_session(page)
    session.send("ServiceWorker.enable")
    session.send("ServiceWorker.stopAllWorkers")
    page.close()
    time.sleep(1)


def median_of(job, how, times, goal, unit="ms"):
    slowest = f"{max(times) * 1000:.0f} ms" if unit == "ms" else f"{max(times):.2f} s"
    note = f"goal {goal} {unit}; slowest of {len(times)}: {slowest}"
    return Timing(job, how, statistics.median(times), note=note)


def opened(page, name, selector):
    """The seconds from a tap on the site's menu until that screen is there."""
    page.locator("body").evaluate(TIME_NEXT_EVENT, ["click", selector])
    page.get_by_role("navigation").get_by_text(name).click()
    return page.evaluate("eventToChange") / 1000


def other_screens(page):
    """Each job with its times, in a visit that is under way."""
    solutions, nexts = [], []
    for _ in range(CLICKS):
        nexts.append(timed(page, "Next problem", NEW_FORM))
        page.wait_for_timeout(1000)
        solutions.append(timed(page, "Show solution", ".f1-solution"))
    yield "Next problem", nexts
    yield "Show a solution, with its figure", solutions
    yield "Open the dashboard", [opened(page, "Progress", ".f1-tiles")]
    opened(page, "Exam", ".f1-screen button")
    starts, hand_ins = [], []
    for _ in range(PAPERS):
        starts.append(timed(page, "Start the exam", "[role=timer]"))
        button(page, "Hand in").click()
        hand_ins.append(timed(page, "Yes, hand it in", ".f1-result"))
        button(page, "Sit another paper").click()
    yield "Start a mock exam", starts
    yield "Hand in a blank mock exam", hand_ins
    opened(page, "Checker", ".f1-source")
    for rows in (USUAL.scores, TENFOLD.scores):
        yield f"The checker, a file of {rows:,} scores", uploaded(page, scores_table, rows)


def visits(playwright, server, is_slow):
    url, server.link = f"http://127.0.0.1:{server.server_port}/", Link(is_slow)
    how = "Site, 20 Mbit/s and a quarter speed" if is_slow else "Site"
    with new_phone(playwright, 4 if is_slow else 1) as context:
        page, first = visited(context, url)
        page.locator("#f1-offline-ready").wait_for()
        sent = f"{server.link.sent / 1e6:.2f} MB sent by the time that it is all offline (goal 8)"
        yield Timing("First visit: a problem to type into", how, first["typing"], note="goal 1 s")
        yield Timing("First visit: ready to mark", how, first["ready"], note=sent)
        checks = [studied(page)]
        import_a_term(page, url)
        repeats, shown = [], []
        for _ in range(VISITS):
            leave(page)
            page, again = visited(context, url)
            repeats.append(again["ready"])
            shown.append(again["typing"])
            checks.append(studied(page))
        stored = page.evaluate("navigator.storage.estimate()")["usage"] / 1e6
        note = f"goal 1.5 s; it has no machine code stored yet; {stored:.0f} MB in the browser"
        yield median_of("Repeat visits: a problem to type into", how, shown, 1, "s")
        yield Timing("Second visit: ready to mark", how, repeats[0], note=note)
        yield median_of("Later visits: ready to mark", how, repeats[1:], 1.5, "s")
        firsts, later = [x[0] for x in checks], [time for x in checks for time in x[1:]]
        yield median_of(f"A visit's first check, after {READING} s of reading", how, firsts, 50)
        yield median_of(f"A later problem's check, after {READING_ON} s", how, later, 50)
        for job, times in other_screens(page):
            yield clicks(job, times)._replace(interface=how)
        sums = statistics.median(page.workers[0].evaluate(SUMS) for _ in range(5)) / 1000
        yield Timing("A fixed sum in the worker", how, sums, note="shows the slowing")
    with new_phone(playwright, 4 if is_slow else 1) as context:
        _, linked = visited(context, f"{url}#{Random().choice(list(f1tutor.KINDS))}-2-7")
        note = f"its kind and a box for rough work after {linked['typing']:.2f} s"
        yield Timing("First visit by a problem's link: ready", how, linked["ready"], note=note)


def timings():
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        size = sum(map(len, build_site(Path(folder)).values())) / 1e6
        note = f"{size:.2f} MB on disk (goal 20)"
        yield Timing("Build the site", "Python", time.perf_counter() - start, note=note)
        yield from served(folder)


def served(folder):
    with hosted(folder) as server, sync_playwright() as playwright:
        server.RequestHandlerClass = partial(LinkHandler, directory=folder)
        for is_slow in (False, True):
            yield from visits(playwright, server, is_slow)
