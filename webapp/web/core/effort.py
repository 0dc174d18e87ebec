"""What a request costs: all of it is charged to its visitor, and the heavy part takes turns."""

import re
import time
from contextlib import AbstractContextManager, nullcontext

from flask import Flask, g

from ...formats import Pattern, read_pattern
from ...life import Board
from .services import work
from .visitor import visitor

LIGHT_AREA = 1024 * 1024  # cells
_LIGHT_FILE_BYTES = 100_000
_LIGHT_BOARD_BYTES = 2 << 20
_LIGHT_REACH = 2**256  # each binary digit of a coordinate is a level of the quadtree


def install(app: Flask) -> None:
    app.before_request(_start_clock)
    app.teardown_request(_charge)


def _start_clock() -> None:
    g.began = time.thread_time()


def _charge(_: BaseException | None) -> None:
    if "began" in g and visitor():
        work().charge(visitor(), time.thread_time() - g.began)


def computing(is_heavy: bool = True) -> AbstractContextManager[None]:
    """For work that a visitor who is out of computing time is refused."""
    work().allow(visitor())
    return work().turn() if is_heavy else nullcontext()


def handling(board: Board) -> AbstractContextManager[None]:
    """For changing or storing a board, which counts as computing only if the board is huge."""
    bounds = None if board.edges else board.cells.bounds
    is_huge = board.cells.nbytes > _LIGHT_BOARD_BYTES or (bounds and bounds.reach > _LIGHT_REACH)
    return computing() if is_huge else nullcontext()


def is_wide(board: Board) -> bool:
    """Whether going over it cell by cell is heavy work."""
    return bool(board.extent and board.extent.area > LIGHT_AREA)


def read(data: bytes) -> Pattern:
    # Even a short file can unpack to a great deal, through gzip or long runs.
    with computing(len(data) > _LIGHT_FILE_BYTES or bool(re.search(rb"^\x1f\x8b|[0-9]{5}", data))):
        return read_pattern(data)
