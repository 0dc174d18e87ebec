"""Record docs/demo.gif from the real app: draw a glider, open the gun, and play."""

import io
import tempfile

from PIL import Image
from playwright.sync_api import sync_playwright

from e2e.game import GLIDER_CELLS, Game
from tests.browsers import launch_options
from tests.reference import ROOT
from tests.servers import Server


def scenes(game):
    """Act, and yield how many milliseconds each picture lasts."""

    def run(generations):
        for _ in range(generations):
            game.keys("n")
            yield 90

    yield 1200
    yield from run(9)
    game.press("Clear")
    for x, y in sorted(GLIDER_CELLS):
        game.settle().td(x + 1, y + 2).click()
        yield 280
    yield from run(16)
    game.panel("patterns")
    yield 1100
    game.page.click("[value=gosper-gun]")
    game.settle().page.click("#close-panel")
    game.page.evaluate("document.activeElement.blur()")
    game.page.mouse.move(550, 300)
    game.settle().keys("Minus")
    yield from run(90)


def main():
    pictures, durations = [], []
    with (
        tempfile.TemporaryDirectory() as data,
        Server(data) as server,
        sync_playwright() as playwright,
        playwright.chromium.launch(**launch_options(playwright.chromium)) as browser,
    ):
        game = Game(browser.new_page(viewport={"width": 1100, "height": 560}))
        game.page.goto(server.url)
        for milliseconds in scenes(game.ready()):
            shot = Image.open(io.BytesIO(game.settle().page.screenshot())).convert("RGB")
            palette = pictures[0] if pictures else None
            pictures.append(shot.quantize(64, palette=palette, dither=Image.Dither.NONE))
            durations.append(milliseconds)
    first, *rest = pictures
    first.save(
        ROOT / "docs/demo.gif", save_all=True, append_images=rest, duration=durations, loop=0
    )


if __name__ == "__main__":
    main()
