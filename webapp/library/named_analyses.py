"""Identify and Census as the Explore panel runs them, with the library's names in their results."""

from ..analysis.census import census
from ..analysis.identify import identify, identify_with_past
from ..analysis.runner import Steps
from ..analysis.statistics import Report, report
from ..life import Board
from .naming import NamedCensus, NamedIdentity, name_census, name_identity


def identify_pattern(board: Board, earlier: Board, limit: int) -> Steps[tuple[NamedIdentity, None]]:
    """Identify a board. If it has settled already, search from the earlier board to say when."""
    found = yield from identify_with_past(board, earlier, limit)
    return name_identity(found, board), None


def identify_in_detail(board: Board, limit: int) -> Steps[tuple[NamedIdentity, Report]]:
    found = yield from identify(board, limit)
    return name_identity(found, board), (yield from report(board, found))


def count_objects(board: Board, longest_period: int) -> Steps[NamedCensus]:
    return name_census((yield from census(board, longest_period)), board.rule)
