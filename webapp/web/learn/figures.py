"""The fixed illustrations of the lessons."""

import inspect
from functools import cache

from ...analysis.cell_fate import fate
from ...analysis.generation_ranges import enclosing_box, generations
from ...lessons.labs import TRIPLETS, shape
from ...life import Board, in_place
from ..core.thumbnails import strip


@cache
def figures() -> dict[str, object]:
    triplets = {name: Board(shape(rle)) for name, rle in TRIPLETS.items()}
    source = inspect.getsource(in_place)
    return {
        "chevron": {(x, y): fate(triplets["chevron"], x, y) for x in range(3) for y in range(2)},
        # Each in a square of five, so that the generations line up across the page.
        "triplets": {
            name: strip(generations(board, 3), enclosing_box(board, 3)._replace(width=5, height=5))
            for name, board in triplets.items()
        },
        # The markers and the step; the check of its argument would only distract.
        "in_place_source": source[source.index("DEAD =") : source.index("def check")].rstrip(),
    }
