"""Frames painted in Chromium, beside the baseline."""

import tempfile
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.browsers import launch_options
from tests.servers import Server
from webapp.life.engines import warm_up

from .measuring import medians, report

SECONDS = 4

# Animation frames in which the board was newer than in the one before: each is one paint.
COUNT = """(seconds) => new Promise((resolve) => {
  const generation = () => Number(document.getElementById("generation").dataset.value);
  const [first, start] = [generation(), performance.now()];
  let [last, painted] = [first, 0];
  requestAnimationFrame(function look() {
    painted += generation() !== last;
    last = generation();
    const elapsed = (performance.now() - start) / 1000;
    if (elapsed < seconds) requestAnimationFrame(look);
    else resolve({ frames: painted / elapsed, generations: (last - first) / elapsed });
  });
})"""


@contextmanager
def new_page(browser):
    with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        yield context.new_page()


def start_soup(page, server, width, height, speed=60, rule="Life"):
    page.goto(server.url)
    size = {"width": width, "height": height}
    page.request.post(f"{page.url}/clear")
    page.request.post(f"{page.url}/edges", form={"edges": "torus", **size})
    page.request.post(f"{page.url}/random", form={"density": 35, "seed": "bench", **size})
    page.request.post(f"{page.url}/rule", form={"rule": rule})
    page.reload()
    is_table = width * height < 20_000
    expect(page.locator("#board td" if is_table else "#picture")).to_have_count(
        width * height if is_table else 1
    )
    page.select_option("#speed", str(speed))
    page.click("#play")
    expect(page.locator("#generation")).not_to_have_text("0")


def ours(browser, server, width, height):
    with new_page(browser) as page:
        start_soup(page, server, width, height)
        return page.evaluate(COUNT, SECONDS)["frames"]


def theirs(browser, server, width, height):
    with new_page(browser) as page:
        page.goto(f"{server.url}/?width={width}&height={height}")
        page.evaluate("() => { play(); }")
        return page.evaluate(COUNT, SECONDS)["frames"]


def with_latency(browser, server, speed):
    with new_page(browser) as page:
        network = page.context.new_cdp_session(page)
        start_soup(page, server, 64, 40, speed)
        network.send("Network.enable")
        conditions = {
            "offline": False,
            "latency": 100,
            "downloadThroughput": -1,
            "uploadThroughput": -1,
        }
        network.send("Network.emulateNetworkConditions", conditions)
        page.evaluate(COUNT, 1)
        rate = page.evaluate(COUNT, 2 * SECONDS)
    figure = f"{rate['generations']:.1f} generations in {rate['frames']:.1f} frames a second"
    met = abs(rate["generations"] / speed - 1) <= 0.1
    report(f"Speed {speed} with 100 ms of round trip", figure, "within 10%", met)


def main():
    warm_up.exercise()
    with (
        tempfile.TemporaryDirectory() as data,
        Server(data) as app,
        Server(data, command=["-m", "tests.benchmarks.baseline"]) as baseline,
        sync_playwright() as playwright,
        playwright.chromium.launch(**launch_options(playwright.chromium)) as browser,
    ):
        small, large = (64, 40), (120, 75)
        for size, beside, target in [
            (small, small, 6),
            (large, large, 15),
            ((1024, 1024), small, 5),
        ]:
            new, old = medians(
                lambda size=size: ours(browser, app, *size),
                lambda beside=beside: theirs(browser, baseline, *beside),
                rounds=3,
            )
            figure = f"{new / old:.1f}× ({new:.1f} frames a second; baseline {old:.1f})"
            report(f"{size[0]}×{size[1]} soup", figure, f"{target}×", new >= target * old)
        with_latency(browser, app, 60)
