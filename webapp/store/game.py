"""A stored board as one request sees it: the present, and the ways to move through time."""

import time
from dataclasses import replace
from functools import cached_property
from typing import Any

from ..formats import Pattern
from ..life import Board, Outgrown, advance
from . import history
from .archive import Archive, new_snapshot
from .errors import Damaged
from .history import Moment, Snapshot


class Game:
    """Changes gather here until `Boards.change` writes them in one transaction."""

    def __init__(self, row: Any, archive: Archive) -> None:
        self.id: str = row.id
        self.revision: int = row.revision
        self.name: str = row.name
        self.view: str = row.view
        self.speed: str = row.speed
        self.player: str = row.player  # the run that may send frames, so that only one tab does
        self.changed: bool = row.changed
        self.step: int = row.step
        self.first_step: int = row.first_step
        self.last_step: int = row.last_step
        try:
            self.moment = Moment.of_row(row)
        except ValueError as error:
            raise Damaged from error
        self.pattern = archive.pattern(self.moment)
        self.left: tuple[int, Moment] | None = None  # the undo step that this request left
        self.new_snapshots: list[tuple[Snapshot, bytes]] = []
        self._archive = archive

    @property
    def board(self) -> Board:
        return self.pattern.board

    @property
    def named_pattern(self) -> Pattern:
        """The pattern under the name that its owner gave the board, if any."""
        return replace(self.pattern, name=self.name) if self.name else self.pattern

    @property
    def can_undo(self) -> bool:
        return self.step > self.first_step

    @property
    def can_redo(self) -> bool:
        return self.step < self.last_step

    def open(self, pattern: Pattern) -> None:
        """Start a new timeline. Undo still returns to the old one."""
        self.player = ""
        self._record(replace(pattern, notes=()), previous_edit=None)

    def edit(self, board: Board) -> None:
        """Change the present generation. Changing nothing costs no undo step."""
        if board != self.board:
            last = self._last_edit()
            previous = last.id if last.generation < board.generation else last.previous_edit
            self._record(replace(self.pattern, board=board), previous)

    def undo(self) -> None:
        if self.can_undo:
            self._revisit(self.step - 1)

    def redo(self) -> None:
        if self.can_redo:
            self._revisit(self.step + 1)

    def reset(self) -> None:
        """Return to the last edit or Open."""
        self.player = ""
        start = Moment.at(self._last_edit())
        if start.generation != self.moment.generation:
            self._begin_step()
            self._move(start)

    def last_edited(self) -> Board:
        return self._archive.pattern(Moment.at(self._last_edit())).board

    def earliest(self) -> int:
        """The generation as far back as history goes."""
        return history.start_for(0, self.moment.edit, self._snapshots).generation

    def go_to(self, generation: int, run: str, seconds: float) -> bool:
        """Head for a generation, later or earlier, for at most about that many seconds.

        Calls with the same `run` make one undo step. Returns whether it arrived. If
        it raises Outgrown, the generation reached is kept all the same.
        """
        if generation == self.moment.generation:
            return True
        if run != self.moment.run or self.can_redo:
            self._begin_step()
        if generation < self.moment.generation:
            self._move(Moment.at(history.start_for(generation, self.moment.edit, self._snapshots)))

        start, outgrown = self.board, None
        began = time.perf_counter()
        try:
            board = advance(start, max(generation - start.generation, 0), seconds=seconds)
        except Outgrown as error:
            board, outgrown = error.board, error
        cost = self.moment.replay_seconds + time.perf_counter() - began
        moment = self.moment._replace(generation=board.generation, replay_seconds=cost, run=run)
        self._move(moment, replace(self.pattern, board=board))
        # A larger board takes longer to store, so it is stored less often.
        if cost > 0.1 + board.cells.nbytes / 2e6 and board.generation > start.generation:
            self.checkpoint()
        if outgrown:
            raise outgrown
        return board.generation >= generation

    def checkpoint(self) -> None:
        """Store the present cells, so that they are never replayed."""
        if self.moment.replay_seconds and not self.can_redo:
            snapshot, data = new_snapshot(self.pattern, after=self.moment.edit)
            self.new_snapshots.append((snapshot, data))
            self.moment = self.moment._replace(base=snapshot.id, replay_seconds=0)

    @cached_property
    def _snapshots(self) -> history.Snapshots:
        snapshots = self._archive.snapshots(self.id)
        if self.moment.edit not in snapshots:
            raise Damaged
        return snapshots

    def _last_edit(self) -> Snapshot:
        return self._snapshots[self.moment.edit]

    def _record(self, pattern: Pattern, previous_edit: int | None) -> None:
        snapshot, data = new_snapshot(pattern, previous_edit=previous_edit)
        self.new_snapshots.append((snapshot, data))
        self._begin_step()
        self._move(Moment.at(snapshot), pattern)

    def _begin_step(self) -> None:
        self.left = self.step, self.moment
        self.step = self.last_step = self.step + 1
        self.changed = True

    def _revisit(self, step: int) -> None:
        self.left = self.step, self.moment
        self.step, self.player = step, ""
        self._move(self._archive.step(self.id, step)._replace(run=""))

    def _move(self, moment: Moment, pattern: Pattern | None = None) -> None:
        self.moment = moment
        self.pattern = (
            self._archive.remember(moment, pattern) if pattern else self._archive.pattern(moment)
        )
