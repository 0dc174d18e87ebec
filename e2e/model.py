"""A plain model of a small torus, and a user who acts on it and on the page alike."""

import random
from collections import Counter

from e2e.expecting import expect

WIDTH, HEIGHT = 24, 16

# The generation on the screen at each press, before the page has reacted to it.
_NOTE_PRESSES = """
for (const type of ["pointerdown", "click", "keydown"])
  addEventListener(type, (event) => {
    if (type === "click" && event.detail) return;
    const beneath = document.elementsFromPoint(event.clientX ?? 0, event.clientY ?? 0);
    const generation = Number(document.getElementById("generation").dataset.value);
    window.pressed = { generation, isAlive: beneath.some((it) => it.matches("td.alive")) };
  }, true);
"""
_IS_PLAYING = "document.getElementById('play').matches('.playing')"
_GENERATION = "document.getElementById('generation').dataset.value"


def stepped(cells):
    around = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
    counts = Counter(wrapped(x + dx, y + dy) for x, y in cells for dx, dy in around)
    return {cell for cell, count in counts.items() if count == 3 or (count == 2 and cell in cells)}


def wrapped(x, y):
    return x % WIDTH, y % HEIGHT


def square(x, y, side):
    return {(x + dx, y + dy) for dx in range(side) for dy in range(side)}


def rotated(cells, height):
    return {(height - 1 - y, x) for x, y in cells}


def at_origin(cells):
    left, top = map(min, zip(*cells, strict=True))
    return {(x - left, y - top) for x, y in cells}


class Model:
    def __init__(self, cells):
        self.past, self.future = [(0, cells)], []

    @property
    def generation(self):
        return self.past[-1][0]

    @property
    def cells(self):
        return self.past[-1][1]

    def become(self, generation, cells):
        if (generation, cells) != self.past[-1]:
            self.past, self.future = [*self.past, (generation, cells)], []

    def edit(self, cells):
        self.become(self.generation, cells)

    def go_to(self, generation):
        cells = self.cells
        for _ in range(generation - self.generation):
            cells = stepped(cells)
        self.become(generation, cells)

    def undo(self):
        if len(self.past) > 1:
            self.future.append(self.past.pop())

    def redo(self):
        if self.future:
            self.past.append(self.future.pop())


class User:
    """A simulated user, who waits for a reply only where a person would have to."""

    def __init__(self, game, link, seed):
        self.game, self.page, self.link = game, game.page, link
        self.chance, self.story = random.Random(seed), []
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.page.add_init_script(_NOTE_PRESSES)
        soup = {cell for cell in sorted(square(0, 0, WIDTH)) if self.chance.random() < 0.3}
        self.model = Model({(x, y) for x, y in soup if y < HEIGHT})
        rows = ("".join("bo"[(x, y) in soup] for x in range(WIDTH)) for y in range(HEIGHT))
        rle = f"x = {WIDTH}, y = {HEIGHT}, rule = B3/S23:T{WIDTH},{HEIGHT}\n{'$'.join(rows)}!"
        self.page.request.post(f"{self.page.url}/open", form={"text": rle})
        self.reload()
        self.corner, beside = game.point(0, 0), game.point(1, 0)
        self.size = beside[0] - self.corner[0]

    def act(self):
        actions = [self.draw, self.step, self.shift, self.cut, self.stamp, self.play, self.undo]
        action = self.chance.choice([*actions * 3, self.reload])
        self.link.round_trip = self.chance.choice([0, 0.05, 0.15, 0.4])
        self.link.jitter = self.link.round_trip / 2
        self.story.append(action.__name__)
        action()
        if self.chance.random() < 0.3:
            self.check()

    def check(self):
        shown, stored = self.game.cells(), self.game.stored()
        assert (stored.generation, set(stored.cells)) == self.model.past[-1], self.story
        assert (self.game.shown(), shown) == self.model.past[-1], self.story

    def point(self, x, y):
        return self.corner[0] + x * self.size, self.corner[1] + y * self.size

    def place(self):
        """Choose a place that is clear of the bars at the bottom and the notices at the top."""
        return self.chance.randrange(3, WIDTH - 8), self.chance.randrange(3, HEIGHT - 8)

    def drag(self, start, end):
        self.page.mouse.move(*self.point(*start))
        self.page.mouse.down()
        pressed = self.page.evaluate("pressed")
        self.page.mouse.move(*self.point(*end))
        self.page.mouse.up()
        return pressed

    def press(self, selector):
        """Click a control once or twice, and return the number of clicks."""
        count = self.chance.choice([1, 1, 2])
        self.page.click(selector, click_count=count)
        return count

    def select(self):
        (x, y), side = self.place(), self.chance.randrange(2, 5)
        self.game.keys("Escape 3")
        self.drag((x, y), (x + side - 1, y + side - 1))
        return x, y, side

    def draw(self, is_playing=False):
        (x, y), length = self.place(), self.chance.randrange(4)
        self.game.keys("1")
        pressed = self.drag((x, y), (x + length, y))
        if is_playing:
            self.model.go_to(pressed["generation"])
        cells, stroke = self.model.cells, {(x + dx, y) for dx in range(length + 1)}
        self.model.edit(cells - stroke if pressed["isAlive"] else cells | stroke)

    def step(self):
        for _ in range(self.press("#next")):
            self.model.go_to(self.model.generation + 1)

    def undo(self):
        name = self.chance.choice(["undo", "undo", "redo"])
        if name == "redo" or len(self.model.past) > 2:  # not as far as the board before this one
            for _ in range(self.press(f"#{name}")):
                getattr(self.model, name)()

    def shift(self):
        """Move and turn a selection over its neighbours."""
        x, y, side = self.select()
        ground = self.model.cells - square(x, y, side)
        floating = {(cx - x, cy - y) for cx, cy in self.model.cells - ground}
        for _ in range(self.chance.randrange(1, 4)):
            if self.chance.random() < 0.5:
                self.game.keys("r")
                floating = rotated(floating, side)
            else:
                start, (x, y) = (x, y), self.place()
                self.drag(start, (x, y))
            self.model.edit(ground | {(x + dx, y + dy) for dx, dy in floating})

    def cut(self, is_playing=False):
        """Cut a selection, and return its cells."""
        x, y, side = self.select()
        self.game.keys("Control+x")
        if is_playing:
            self.model.go_to(self.page.evaluate("pressed.generation"))
        cut = self.model.cells & square(x, y, side)
        self.model.edit(self.model.cells - cut)
        if self.chance.random() < 0.5:
            self.select()
        return cut

    def stamp(self):
        if not (cut := self.cut()):
            return
        self.game.keys("Control+v")
        expect(self.page.locator("#ghost")).to_be_visible()
        cells = at_origin(cut)
        for _ in range(self.chance.randrange(3)):
            self.game.keys("r")
            cells = at_origin(rotated(cells, 0))
        (x, y), (right, bottom) = self.place(), map(max, zip(*cells, strict=True))
        self.game.keys("1")
        self.page.mouse.click(*self.point(x, y), click_count=self.chance.choice([1, 2]))
        left, top = x - (right + 1) // 2, y - (bottom + 1) // 2
        self.model.edit(self.model.cells | {(left + dx, top + dy) for dx, dy in cells})
        expect(self.page.locator("#ghost")).to_be_hidden()

    def play(self):
        self.game.settle().page.select_option("#speed", self.chance.choice(["10", "60"]))
        self.page.click("#play")
        later = self.model.generation + self.chance.randrange(1, 6)
        self.game.until(f"!{_IS_PLAYING} || {_GENERATION} >= {later}")
        self.chance.choice([self.draw, self.cut])(is_playing=True)
        self.page.evaluate(f"{_IS_PLAYING} && document.getElementById('play').click()")
        self.model.go_to(self.game.settle().shown())

    def reload(self):
        self.game.settle().page.reload()
        self.game.ready()
