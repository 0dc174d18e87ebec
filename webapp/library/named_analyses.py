"""Identify and Census as the Explore panel runs them, with the library's names in their results."""

from collections.abc import Callable

from ..analysis.census import census
from ..analysis.identify import identify, identify_with_past
from ..analysis.runner import Steps
from ..analysis.statistics import Report, report
from ..life import Board
from .naming import NamedCensus, NamedIdentity, name_census, name_identity


def identify_pattern(
    board: Board, origin: Callable[[], Board] | None, limit: int
) -> Steps[tuple[NamedIdentity, None]]:
    """Identify a board. If it has settled already, search from its origin, if any, to say when."""
    steps = identify_with_past(board, origin, limit) if origin else identify(board, limit)
    found = yield from steps
    return name_identity(found, board), None


def identify_in_detail(board: Board, limit: int) -> Steps[tuple[NamedIdentity, Report]]:
    found = yield from identify(board, limit)
    return name_identity(found, board), (yield from report(board, found))


def count_objects(board: Board, longest_period: int) -> Steps[NamedCensus]:
    return name_census((yield from census(board, longest_period)), board.rule)
