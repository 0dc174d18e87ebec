"""Frames painted in Chromium, beside the baseline."""

from contextlib import contextmanager
from functools import partial

from playwright.sync_api import expect, sync_playwright

from tests.browsers import launch_options
from tests.proxy import Proxy
from webapp.life.engines import warm_up
from webapp.rendering.looks import DEFAULT_LOOK, LOOKS

from .measuring import medians, report, serving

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


def start_soup(page, server, width, height, speed=60, rule="Life", look=DEFAULT_LOOK.name):
    page.goto(server.url)
    size = {"width": width, "height": height}
    page.request.post(f"{page.url}/clear")
    page.request.post(f"{page.url}/edges", form={"edges": "torus", **size})
    page.request.post(f"{page.url}/random", form={"density": 35, "seed": "bench", **size})
    page.request.post(f"{page.url}/rule", form={"rule": rule})
    page.request.post(f"{page.url}/look", form={"look": look})
    page.reload()
    is_table = width * height < 20_000
    expect(page.locator("#board td" if is_table else "#picture")).to_have_count(
        width * height if is_table else 1
    )
    page.select_option("#speed", str(speed))
    page.click("#play")
    expect(page.locator("#generation")).not_to_have_text("0")


def ours(browser, server, width, height, look=DEFAULT_LOOK.name):
    with new_page(browser) as page:
        start_soup(page, server, width, height, look=look)
        return page.evaluate(COUNT, SECONDS)["frames"]


def theirs(browser, server, width, height):
    with new_page(browser) as page:
        page.goto(f"{server.url}/?width={width}&height={height}")
        page.evaluate("() => { play(); }")
        return page.evaluate(COUNT, SECONDS)["frames"]


def far_away(browser, server, speed, round_trip):
    with Proxy(server, round_trip, jitter=round_trip / 2) as link, new_page(browser) as page:
        start_soup(page, link, 64, 40, speed, rule="34 Life")  # it never calms down
        return page.evaluate(COUNT, 2 * SECONDS)


def over_a_network(browser, server):
    far, near = medians(
        lambda: far_away(browser, server, 60, 0.1)["frames"],
        lambda: far_away(browser, server, 60, 0)["frames"],
        rounds=3,
    )
    figure = f"{far / near:.0%} ({far:.1f} frames a second; {near:.1f} on loopback)"
    report("Speed 60, 100 ± 50 ms of round trip", figure, "90%", far >= 0.9 * near)
    rate = far_away(browser, server, 10, 0.3)
    figure = f"{rate['generations']:.1f} generations in {rate['frames']:.1f} frames a second"
    met = rate["frames"] == rate["generations"] >= 9.5
    report("Speed 10, 300 ± 150 ms of round trip", figure, "all, 9.5", met)


def in_each_look(browser, server, width, height):
    runs = [partial(ours, browser, server, width, height, look) for look in LOOKS]
    rates = dict(zip(LOOKS, medians(*runs, rounds=3), strict=True))
    plain = rates.pop("plain")
    for look, rate in rates.items():
        figure = f"{rate / plain:.0%} ({rate:.1f} frames a second; Plain {plain:.1f})"
        report(f"{width}×{height} soup, {look}", figure, "80%", rate >= 0.8 * plain)


def main():
    warm_up.exercise("counts")
    with (
        serving() as app,
        serving(command=["-m", "tests.benchmarks.baseline"]) as baseline,
        sync_playwright() as playwright,
        playwright.chromium.launch(**launch_options(playwright.chromium)) as browser,
    ):
        small, large = (64, 40), (120, 75)
        for size, beside, target in [
            (small, small, 7),
            (large, large, 20),
            ((1024, 1024), small, 6),
        ]:
            new, old = medians(
                lambda size=size: ours(browser, app, *size),
                lambda beside=beside: theirs(browser, baseline, *beside),
                rounds=3,
            )
            figure = f"{new / old:.1f}× ({new:.1f} frames a second; baseline {old:.1f})"
            met = new >= min(target * old, 0.95 * 60)
            report(f"{size[0]}×{size[1]} soup", figure, f"{target}× or 57", met)
            in_each_look(browser, app, *size)
        over_a_network(browser, app)
