"""Many visitors at once, against the default server and SQLite, on loopback."""

import base64
import random
import re
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil

from tests.servers import Server, Visitor
from webapp.formats import read_pattern
from webapp.life import Board, advance
from webapp.life.board import Edges
from webapp.life.cells import from_points
from webapp.life.engines import warm_up
from webapp.life.rule import Rule
from webapp.life.soup import soup

from .measuring import medians, report

SECONDS = 10
MEMORY_BUDGET = 2048  # megabytes on two cores; docs/hosting.md adds it up
HTMX = {"HX-Request": "true", "Lifeboard-Screen": "1280x600"}


class Pupil(Visitor):
    """Does what the page does: keeps a table, reports it, and applies each frame to it."""

    def __init__(self, server, seed, width=40, height=25, rule="Life"):
        super().__init__(server)
        edges = Edges(width, height, wrap=True)
        self.start = Board(soup(edges.box, 35, seed), Rule.parse(rule), edges)
        self.post("edges", edges="torus", width=width, height=height, confirmed=1)
        self.post("random", width=width, height=height, density=35, seed=seed)
        self.post("rule", rule=rule)
        self.table = self.start.cells.bitmap(edges.box).flatten()
        self.shape, self.moves, self.delays, self.errors = f"{width}x{height}", [], [], 0

    def send(self, action, **fields):
        bits = base64.b64encode(np.packbits(self.table, bitorder="little")).decode()
        began = time.perf_counter()
        reply = self.post(
            action, headers=HTMX | {"Lifeboard-Shown": f"{self.shape} {bits}"}, **fields
        )
        self.delays.append(time.perf_counter() - began)
        self.errors += reply.status != 200
        changes = re.search(r'data-born="(.*?)" data-died="(.*?)"', reply.text)
        for indexes, alive in zip(changes.groups(), (True, False), strict=True):
            self.table[np.array(indexes.split(), int)] = alive

    def frame(self):
        self.send("frame", run="bench", generations=1, first="" if self.moves else 1)
        self.moves.append(None)

    def play(self, until):
        """Ten frames and a click each second. A slow reply delays the next request."""
        chance = random.Random(self.board)
        due = time.monotonic() + chance.random()
        while (due := max(due + 0.1, time.monotonic())) < until:
            time.sleep(max(due - time.monotonic(), 0))
            self.frame()
            if self.moves.count(None) % 10 == 0:
                x, y = chance.randrange(40), chance.randrange(25)
                self.send("toggle", x=x, y=y, alive=1)
                self.moves.append((x, y))

    def is_right(self):
        board = self.start
        for move in self.moves:
            board = board.with_cells(board.cells | from_points([move])) if move else advance(board)
        self.close()  # the server may have dropped it by now
        stored = read_pattern(self.export("rle").encode()).board
        return stored == board and (board.cells.bitmap(board.edges.box).ravel() == self.table).all()


def jump_endlessly(visitor, until):
    visitor.post("rule", rule="34 Life")
    visitor.post("random", width=200, height=200, density=35, seed="jump")
    reply = visitor.post("go", headers=HTMX, generation="1e18")
    while time.monotonic() < until:
        run = re.search(r'name="run" value="(\w+)"', reply.text)[1]
        reply = visitor.post("continue", headers=HTMX, generation="1e18", start=0, run=run)


def lesson(pupils, jumpers):
    """The 95th percentile of replies in milliseconds, replies a second, and megabytes."""
    with tempfile.TemporaryDirectory() as data, Server(data) as server:
        room = [Pupil(server, str(seat)) for seat in range(pupils)]
        outsiders = [Visitor(server) for _ in range(jumpers)]
        room[0].post("step", generations="1e6")  # returns once the kernels have loaded
        room[0].post("undo", headers=HTMX)
        until = time.monotonic() + SECONDS
        with ThreadPoolExecutor(pupils + jumpers) as pool:
            jobs = [pool.submit(pupil.play, until) for pupil in room]
            jobs += [pool.submit(jump_endlessly, visitor, until) for visitor in outsiders]
            for job in jobs:
                job.result()
        memory = psutil.Process(server.process.pid).memory_info().rss >> 20
        assert all(pupil.is_right() and not pupil.errors for pupil in room)
    delays = [delay * 1000 for pupil in room for delay in pupil.delays]
    return statistics.quantiles(delays, n=20)[-1], len(delays) / SECONDS, memory


def classroom(case, pupils, jumpers, limit):
    best, (slow, rate, memory), worst = sorted(lesson(pupils, jumpers) for _ in range(3))
    figure = f"95% in {slow:.0f} ms ({best[0]:.0f} to {worst[0]:.0f}); {rate:.0f}/s; {memory} MB"
    target = f"{limit} ms" if limit else f"{MEMORY_BUDGET} MB"
    report(case, figure, target, slow <= limit if limit else memory <= MEMORY_BUDGET)


def most_a_second(requests):
    def repeat(request):
        count = 0
        while time.monotonic() < until:
            request()
            count += 1
        return count

    until = time.monotonic() + 3
    with ThreadPoolExecutor(len(requests)) as pool:
        return sum(pool.map(repeat, requests)) / 3


def throughput():
    with (
        tempfile.TemporaryDirectory() as data,
        Server(data) as app,
        Server(data, command=["-m", "tests.benchmarks.baseline"]) as baseline,
    ):
        pupils = [Pupil(app, str(seat), 64, 40) for seat in range(4)]
        plain = [Visitor(baseline) for _ in range(4)]
        ours = [pupil.frame for pupil in pupils]
        theirs = [lambda v=visitor: v.request("POST", "/step") for visitor in plain]
        # Each at whichever number of clients suits it.
        rates = medians(
            *(lambda r=r, n=n: most_a_second(r[:n]) for r in (ours, theirs) for n in (1, 2, 4)),
            rounds=3,
        )
    new, old = max(rates[:3]), max(rates[3:])
    figure = f"{new / old:.1f}× ({new:.0f} a second; baseline {old:.0f})"
    report("Most 64×40 frames from one process", figure, "3×", new >= 3 * old)


def main():
    warm_up.exercise()
    classroom("30 visitors", 30, 0, limit=100)
    classroom("30 visitors and two endless jumps", 30, 2, limit=250)
    throughput()
    classroom("300 visitors", 300, 0, limit=None)
