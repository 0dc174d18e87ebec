"""A stored board as one request sees it: its present generation, its edits and its history."""

import math
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from ..analysis.generation_ranges import Edit
from ..formats import Pattern
from ..library.entries import uncredited
from ..life import Board, Outgrown
from ..messages import Refusal
from ..rendering.frame_history import (
    REPLAY_SPAN,
    FrameHistory,
    Loader,
    is_replayable,
    last_frames,
)
from ..rendering.looks import Look
from ..viewing.playing import Source
from . import history
from .archive import Archive, StoredTimeline, new_snapshot
from .errors import Damaged
from .history import Position, Presentation, Snapshot, Step
from .playback import Playback
from .viewpoint import Viewpoint

_MOST_RECEIPTS = 64
_MOST_DRAWN_OVER = 200


class Game:
    """One board and its history. Changes gather here until `Boards.change` writes them."""

    def __init__(self, row: Any, archive: Archive) -> None:
        self.id: str = row.id
        self.revision: int = row.revision
        self.name: str = row.name
        self.changed: bool = row.changed
        self.step: int = row.step
        self.first_step: int = row.first_step
        self.last_step: int = row.last_step
        self.receipts: dict[str, list[Any]] = row.receipts  # for each page's last command
        self.drawn_over: list[int] = row.drawn_over  # an edit, and the partners' that followed it
        self.has_partners: bool = row.has_partners
        self.tour_place: int = row.tour_place
        self.tour_edit: int | None = row.tour_edit
        self.viewpoint = Viewpoint.of_row(row)  # the owner's
        try:
            self.position, self.playback = Position.of_row(row), Playback.of_row(row)
        except (ValueError, KeyError) as error:
            raise Damaged from error
        self.left: dict[int, Step] = {}  # the undo steps that this request left
        self.new_snapshots: list[tuple[Snapshot, bytes]] = []
        self._archive = archive
        self._before_edit: tuple[StoredTimeline, Board, Loader] | None = None  # for the colours
        self._timeline, self.board = archive.recall(self.position)
        self._timeline.keep_range(self.board.generation, math.inf)

    @property
    def pattern(self) -> Pattern:
        return self._timeline.pattern(self.board)

    @property
    def named_pattern(self) -> Pattern:
        """Return the pattern under the name that its owner gave the board, if any."""
        return replace(self.pattern, name=self.name) if self.name else self.pattern

    @property
    def can_undo(self) -> bool:
        return self.step > self.first_step

    @property
    def can_redo(self) -> bool:
        return self.step < self.last_step

    def receipt(self, page: str, command: int) -> list[Any] | None:
        """Return the saved `PageEvent` data of a numbered command, or None if it has not run.

        Only the page's latest command keeps its event, so earlier ones give an empty list.
        """
        last, *event = self.receipts.get(page, [0])
        return None if last < command else event if last == command else []

    def acknowledge(self, page: str, command: int, event: Iterable[Any]) -> None:
        others = [receipt for receipt in self.receipts.items() if receipt[0] != page]
        self.receipts = dict([*others[-_MOST_RECEIPTS:], (page, [command, *event])])

    def open(self, pattern: Pattern) -> None:
        """Start a new timeline. Undo still returns to the old one, with its speed and view."""
        self._record(replace(pattern, notes=()), previous_edit=None, leaving=self._presentation())
        self.playback = Playback(self.playback.speed)

    def edit(self, board: Board) -> None:
        """Change the present generation. Changing nothing costs no undo step."""
        if board != self.board:
            last = self._last_edit()
            previous = last.id if last.generation < board.generation else last.previous_edit
            pattern = self._timeline.pattern(board)
            is_same = board.edges != self.board.edges and board.population == self.board.population
            is_same_setting = (board.rule, board.edges) == (self.board.rule, self.board.edges)
            before = self._timeline, self.board, self._origin()
            self._before_edit = before if board.cells and is_same_setting else None
            self._record(pattern if is_same else uncredited(pattern), previous)

    def catch_up_with_play(self, seconds: float) -> None:
        """Go to the generation that a playing page shows, which is ahead of the stored one."""
        now = time.time()
        if (reached := self.playback.reached(self.board.generation, now)) is not None:
            with suppress(Outgrown):
                self.go_to(reached, self.playback.page, seconds)
            self.playback = self.playback._replace(seen_at=now)

    @contextmanager
    def partner_edit(self, seconds: float) -> Iterator[None]:
        """Wrap a partner's edit, which applies to the generation that the owner now sees."""
        edit = self.position.edit
        self.catch_up_with_play(seconds)
        yield
        if self.position.edit != edit:
            earlier = self.drawn_over if self.drawn_over[-1:] == [edit] else [edit]
            self.drawn_over = [*earlier[-_MOST_DRAWN_OVER:], self.position.edit]

    def only_partners_edited_since(self, edit: int) -> bool:
        """Say whether partners have drawn since that edit, and no one else has."""
        return self.drawn_over[-1:] == [self.position.edit] and edit in self.drawn_over[:-1]

    def undo(self) -> Step | None:
        return self._revisit(self.step - 1) if self.can_undo else None

    def retract_edit(self) -> None:
        """Undo the last edit or Open and all that has followed, without replaying each step."""
        for step in range(self.step - 1, self.first_step - 1, -1):
            if self._step(step).position.edit != self.position.edit:
                self._revisit(step)
                return

    def redo(self) -> Step | None:
        return self._revisit(self.step + 1) if self.can_redo else None

    def reset(self) -> bool:
        """Return to the last edit or Open, unless that is the present."""
        self.stop()
        start = Position.at(self._last_edit())
        if moves := start.generation != self.position.generation:
            self._begin_step()
            self._move(start)
        return moves

    def last_edited(self) -> Board:
        return self._origin()()

    def edits_after(self, generation: int) -> list[Edit]:
        """List the edits between that generation and the present, the earliest first."""
        edits: list[Edit] = []
        edit = self._snapshots.get(self.position.edit)
        while edit and edit.generation > generation:
            edits.append(Edit(edit.generation, partial(self._load_board, edit.id)))
            edit = self._snapshots.get(edit.previous_edit or 0)
        return edits[::-1]

    def _load_board(self, snapshot_id: int) -> Board:
        return self._archive.load(snapshot_id).board

    def _origin(self) -> Loader:
        """Return a function that loads the board as last edited, even after another edit."""
        edit, board = self.position.edit, self.board
        if any(new.id == edit for new, _ in self.new_snapshots):
            return lambda: board  # it has just been edited, and is not stored yet
        return partial(self._load_board, edit)

    def source(self, board: Board, look: Look, previous: int | None = None) -> Source:
        """Return the source of a reel that follows the `previous` frame and begins at the board."""
        began, last = self.playback.start, self.playback.last
        source = Source(board, began, last, self._timeline, self.last_edited)
        if not look.remember:
            return source
        histories = self._timeline.histories[look.remember]
        if self._before_edit:  # the cells keep their colours
            timeline, before, origin = self._before_edit
            earlier = timeline.histories[look.remember].find(before, origin).earlier
            histories.add(FrameHistory(self.board, earlier))
        start = self._replay_start if look.remember is last_frames else self.last_edited
        return source._replace(history_of=histories.for_reel(start, previous))

    def _replay_start(self) -> Board:
        """Load the latest stored board that is early enough to give the cells their ages."""
        if any(new.id == self.position.edit for new, _ in self.new_snapshots):
            return self.board
        generation = max(self.board.generation - REPLAY_SPAN, self._last_edit().generation)
        start = history.start_for(generation, self.position.edit, self._snapshots)
        return self._archive.load(start.id).board

    def at_step(self, step: int) -> Board | None:
        """Return the board that Undo would reach at that step, if it is still kept."""
        if not self.first_step <= step < self.step:
            return self.board if step == self.step else None
        return self._archive.recall(self._step(step).position)[1]

    def earliest(self) -> int:
        """Return the earliest generation that the history reaches."""
        return history.start_for(0, self.position.edit, self._snapshots).generation

    def check_reaches(self, generation: int) -> None:
        """Refuse a generation from before history begins."""
        if generation < self.board.generation and generation < self.earliest():
            raise Refusal(
                "This board goes back only to generation %(earliest)s.", earliest=self.earliest()
            )

    def start(self, page: str, target: int | None = None) -> None:
        """Let a page play, or jump to a target, as an undo step of its own."""
        stopped = self.playback.stopped()
        self.playback = stopped._replace(page=page, start=self.board.generation, target=target)
        self.position = self.position._replace(run="")

    def hand_jump_to(self, page: str) -> None:
        """Let another page go on with the jump, within the same undo step."""
        if self.position.run == self.playback.page:
            self.position = self.position._replace(run=page)
        self.playback = self.playback._replace(page=page)

    def prolong_step(self, run: str) -> None:
        """Make the next run of Play part of the last undo step."""
        if self.can_undo:
            self.position = self.position._replace(run=run)

    def stop(self) -> None:
        self.playback = self.playback.stopped()

    def go_to(self, generation: int, run: str, seconds: float) -> bool:
        """Head for a generation, later or earlier, for at most about that many seconds.

        Calls with the same `run` make one undo step. Returns whether it arrived. If
        it raises Outgrown, the generation reached is kept all the same.
        """
        if generation == self.position.generation:
            return True
        if run != self.position.run or self.can_redo:
            self._begin_step()
        if generation < self.position.generation:
            near = self._timeline.latest(generation)
            start = history.start_for(generation, self.position.edit, self._snapshots)
            position = Position.at(start)
            if near and start.edit == self.position.edit and near.generation > start.generation:
                cost = self.position.replay_seconds
                position = position._replace(generation=near.generation, replay_seconds=cost)
            self._move(position)

        before, outgrown = self.board.generation, None
        # Reels have already stepped some of the way, and a replay would have to do that again too.
        cost, began = self._timeline.cost(before, generation), time.perf_counter()
        try:
            self.board = self.board_ahead(max(generation, before), seconds)
        except Outgrown as error:
            self.board, outgrown = error.board, error
        cost += self.position.replay_seconds + (time.perf_counter() - began) * (generation > before)
        self.position = self.position._replace(
            generation=self.board.generation, replay_seconds=cost, run=run
        )
        # A larger board takes longer to store, so it is stored less often.
        is_due = self.position.replay_seconds > min(0.1 + self.board.nbytes / 2e6, 10)
        if is_due and self.board.generation > before:
            self.checkpoint()
        if outgrown:
            raise outgrown
        return self.board.generation >= generation

    def jump_to(self, generation: int, run: str, seconds: float) -> bool:
        """Like `go_to`, but store the board shortly before the end, for the cells' ages."""
        early, stop = generation - REPLAY_SPAN, generation
        is_far = abs(generation - self.board.generation) > REPLAY_SPAN
        if is_far and is_replayable(self.board) and early > self._last_edit().generation:
            if self.go_to(early, run, seconds):
                self.checkpoint()
            elif not is_replayable(self.board):
                return False
            self._timeline.histories[last_frames].add(FrameHistory(self.board))
            stop = self.board.generation + REPLAY_SPAN
        return self.go_to(stop, run, seconds) and stop == generation

    def board_ahead(self, generation: int, seconds: float) -> Board:
        """Return a later generation, or as near to it as time allows, without moving the game."""
        return self._timeline.reach(self.board, generation, seconds)

    def checkpoint(self) -> None:
        """Store the present cells, so that they are never replayed."""
        if self.position.replay_seconds and not self.can_redo:
            snapshot, data = new_snapshot(self.pattern, after=self.position.edit)
            self.new_snapshots.append((snapshot, data))
            self.position = self.position._replace(base=snapshot.id, replay_seconds=0)

    def remember(self) -> None:
        """Cache the generations that have been worked out, for the next request."""
        self._archive.remember(self.position.edit, self._timeline)

    def forget_snapshots(self) -> None:
        """Drop the list of stored snapshots, because the history has been trimmed."""
        vars(self).pop("_snapshots", None)

    @cached_property
    def _snapshots(self) -> history.Snapshots:
        snapshots = self._archive.snapshots(self.id)
        if self.position.edit not in snapshots:
            raise Damaged
        return snapshots

    def _last_edit(self) -> Snapshot:
        self._timeline.edit = self._timeline.edit or self._archive.snapshot(self.position.edit)
        return self._timeline.edit

    def _step(self, step: int) -> Step:
        return self.left.get(step) or self._archive.step(self.id, step)

    def _presentation(self) -> Presentation:
        return Presentation(self.playback.speed, self.viewpoint.view, self.playback.until)

    def _record(
        self, pattern: Pattern, previous_edit: int | None, leaving: Presentation | None = None
    ) -> None:
        snapshot, data = new_snapshot(pattern, previous_edit=previous_edit)
        self.new_snapshots.append((snapshot, data))
        self._begin_step(leaving)
        self._leave_timeline()
        self.position, self.board = Position.at(snapshot), pattern.board
        self._timeline = StoredTimeline(pattern, snapshot)

    def _begin_step(self, leaving: Presentation | None = None) -> None:
        self.left[self.step] = Step(self.position, leaving)
        self.step = self.last_step = self.step + 1
        self.first_step = max(self.first_step, self.step - history.MAX_STEPS)
        self.changed = True

    def _revisit(self, step: int) -> Step:
        self.stop()
        position, shown = found = self._step(step)
        self.left[self.step] = Step(self.position, self._presentation() if shown else None)
        self.step = step
        self._move(position._replace(run=""))
        if shown:
            self.playback = Playback(shown.speed, until=shown.until)
            self.viewpoint = self.viewpoint._replace(view=shown.view)
        return found

    def _move(self, position: Position) -> None:
        self.position = position
        self._timeline, self.board = self._archive.recall(position)
        # The later generations were reached by another way, so the cost of replaying is unknown.
        self._timeline.keep_range(position.generation, position.generation)

    def _leave_timeline(self) -> None:
        self._timeline.keep_range(self.board.generation, self.board.generation)
        self.remember()
