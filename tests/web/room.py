"""A class with a task of each kind, and a pupil."""

import csv
import html
import re
import time

from tests.web.classroom import Pupil, Teacher
from tests.web.player import HTMX, Player, hidden_fields
from webapp.lessons.challenges import Challenge
from webapp.lessons.labs import shape
from webapp.lessons.tasks import Task
from webapp.life import Board
from webapp.life.box import Box
from webapp.store.access import Access, Member, Role

BLINKER, TURNED = "1,2 2,2 3,2", ["2,1", "2,2", "2,3"]
TASKS = {
    "goal": Task("Blink", "<i>Go</i>", Challenge("period", 2, 3, Box(0, 0, 6, 6))),
    "free": Task("Anything"),
    "predict": Task(
        "Next", "", Challenge("predict"), Board(shape("3o!").moved(1, 2)), Box(0, 0, 5, 5)
    ),
    "seeded": Task("Yours", "", Challenge("predict"), window=Box(0, 0, 7, 7), varies=True),
    "rules": Task.of_lesson("rules"),
    "smallest": Task.of_lesson("smallest"),
}


class Room:
    def __init__(self, app):
        self.store, self.teacher = app.extensions["lifeboard"].store, Teacher(app)
        self.member = Member(self.teacher.class_id)
        ids = self.store.tasks.add(self.member, list(TASKS.values()))
        self.ids = dict(zip(TASKS, ids, strict=True))
        self.ann = Pupil(self.teacher, "Ann")

    def add(self, name, task):
        [self.ids[name]] = self.store.tasks.add(self.member, [task])

    def task(self, name):
        return self.store.tasks.get(self.member.class_id, self.ids[name])

    def edit(self, task, **changes):
        """Save the task's form as it is shown, but for these fields."""
        path = f"tasks/{self.ids[task]}/edit"
        page = self.teacher.get(f"/{path}")
        if text := changes.pop("text", None):
            page = self.teacher.post(path, **form_fields(page) | {"text": text})
        return self.teacher.post(path, **form_fields(page) | changes)

    def row(self, pupil):
        rows = csv.reader(self.teacher.get("/results.csv").text.splitlines())
        return next(row for row in rows if row[0] == pupil.name)

    def result(self, task, pupil=None):
        ids = [task.id for task in self.store.tasks.listed(self.member.class_id)]
        return self.row(pupil or self.ann)[3 + ids.index(self.ids[task])]

    def card(self, pupil=None):
        """The state on a pupil's card on the wall."""
        card = rf'(?s)id="card-{(pupil or self.ann).id}".*?class="state.*?</svg>(.*?)</span>'
        return re.search(card, self.teacher.get().text)[1].strip()

    def drawing(self, task, cells, pupil=None):
        board = self.board(task, pupil)
        board.htmx("start-again")
        assert board.htmx("draw", cells=cells, alive=1).status_code == 200
        return board

    def stored(self, board):
        access = Access("", Role.WATCHER, board.url.split("/")[-1])
        return self.store.boards.read(access, lambda game: game.board)

    def open(self, task, pupil=None):
        return (pupil or self.ann).get(f"/tasks/{self.ids[task]}", follow_redirects=True)

    def board(self, task, pupil=None):
        player = Player.__new__(Player)
        player.client, player.url = (pupil or self.ann).client, self.open(task, pupil).request.path
        return player

    def post(self, task, path, pupil=None, **fields):
        fields.setdefault("generation", 0)
        return (pupil or self.ann).post(f"tasks/{self.ids[task]}/{path}", HTMX, **fields)

    def work(self, task, pupil=None):
        return self.store.submissions.get((pupil or self.ann).id, self.ids[task])

    def state(self, task):
        return self.work(task).state(time.time())

    def ask(self, page):
        return self.ann.get("/poll", query_string=hidden_fields(page), headers=HTMX)


def form_fields(page):
    """What a browser would send from a task's form."""
    fields = re.findall(
        r'<input(?: type="(?:hidden|number)")? name="([\w-]+)" value="([^"]*)"', page.text
    )
    fields += re.findall(r'<textarea name="([\w-]+)"[^>]*>([^<]*)', page.text)
    return {name: html.unescape(value) for name, value in fields} | {
        "goal": re.search(r'<option value="([\w-]+)"[^>]* selected', page.text)[1],
        "cell": re.findall(r'name="cell" value="([\d,]+)"[^>]* checked', page.text),
    }
