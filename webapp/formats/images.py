"""Pictures of patterns: PNG, SVG and animated GIF."""

import io
from xml.sax.saxutils import escape

import numpy as np
from PIL import Image

from ..life import Board, advance
from ..life.box import Box, Point, enclosing
from ..life.cells import Bitmap, Cells
from .pattern import Pattern
from .writing import drawn, is_listable, one_line, too_large

_PICTURE_SIDE = 640  # pixels that a small pattern is enlarged towards
_GRID_FROM = 6  # the cell size, in pixels, from which lines part the cells
_PALETTE = [*(255, 255, 255), *(0, 0, 0), *(226, 226, 222)]
_DEAD, _ALIVE, _LINE = range(3)

_MAX_SVG_CELLS = 500_000
_FRAME_MILLISECONDS = 100
_PLAIN_FRAMES = 100  # of a pattern that does not repeat
_GUN_MARGIN = 12  # cells of its stream to show
_MAX_FRAMES = 1000
_MAX_GIF_PIXELS = 200_000_000


def png(bitmap: Bitmap) -> bytes:
    """One black or white pixel a cell, as quickly as possible."""
    return _saved(Image.fromarray(~bitmap), "PNG", compress_level=1)


def svg_path(bitmap: Bitmap) -> str:
    """Path data that fills the live cells, a unit each."""
    y, x = np.diff(bitmap, axis=1, prepend=False, append=False).nonzero()
    return _path(x[::2], y[::2], x[1::2] - x[::2])


def _path(x: np.ndarray, y: np.ndarray, length: np.ndarray) -> str:
    runs = zip(x.tolist(), y.tolist(), length.tolist(), strict=True)
    return "".join(f"M{x} {y}h{length}v1h-{length}z" for x, y, length in runs)


def write_png(pattern: Pattern) -> bytes:
    return _saved(_image(drawn(pattern.board.cells, _frame(pattern.board))), "PNG", optimize=True)


def write_svg(pattern: Pattern) -> bytes:
    cells, box = pattern.board.cells, _frame(pattern.board)
    if not is_listable(cells, _MAX_SVG_CELLS):
        raise too_large(cells)
    corner = cells.bounds or box
    x, y = (cells.offsets() + np.array([corner.x - box.x, corner.y - box.y])).T
    scale = _cell_size(box.span)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {box.width} {box.height}"'
        f' width="{box.width * scale}" height="{box.height * scale}"'
        ' shape-rendering="crispEdges">\n'
        f"<title>{escape(one_line(pattern.name))}</title>\n"
        f'<rect width="100%" height="100%" fill="#fff"/>\n'
        f'<path d="{_path(x, y, np.ones_like(x))}"/>\n</svg>\n'
    ).encode()


def write_gif(pattern: Pattern) -> bytes:
    first, *rest = map(_image, _film(pattern.board))
    return _saved(
        first, "GIF", save_all=True, append_images=rest, duration=_FRAME_MILLISECONDS, loop=0
    )


def _film(board: Board) -> list[Bitmap]:
    """One period, seen from a camera that keeps up with a spaceship or stays by a gun."""
    box = _frame(board)
    if box.area * _PLAIN_FRAMES > _MAX_GIF_PIXELS:
        raise too_large(board.cells)
    frames, travel = _one_period(board)
    if not travel and (loop := _loop_within(frames, box.grown(_GUN_MARGIN), board)):
        return loop
    if travel:
        dx, dy = (distance / len(frames) for distance in travel)
        frames = [cells.moved(-round(n * dx), -round(n * dy)) for n, cells in enumerate(frames)]
    else:
        frames = frames[:_PLAIN_FRAMES]
    if not board.edges:
        box = enclosing([box, *(cells.bounds.grown(1) for cells in frames if cells.bounds)])
    if box.area * _cell_size(box.span) ** 2 * len(frames) > 2 * _MAX_GIF_PIXELS:
        raise too_large(board.cells)
    return [cells.bitmap(box) for cells in frames]


def _one_period(board: Board) -> tuple[list[Cells], Point | None]:
    """Generations up to the first repeat, and how far it has moved; None if none comes."""
    start, frames = board.cells, [board.cells]
    room = _MAX_GIF_PIXELS
    while len(frames) < _MAX_FRAMES and (room := room - _frame(board).area) > 0:
        board = advance(board)
        if board.cells == start:
            return frames, (0, 0)
        if not board.edges and (shift := board.cells.shift_from(start)):
            return frames, shift
        frames.append(board.cells)
    return frames, None


def _loop_within(frames: list[Cells], box: Box, board: Board) -> list[Bitmap] | None:
    """For a gun, which never repeats whole: one period of the box, once its stream fills it."""
    start, last = frames[0], frames[-1]
    if board.edges or last.population <= start.population:
        return None
    for period in range(2, len(frames) // 3):
        if not start - frames[period] and last & box == frames[-1 - period] & box:
            return [cells.bitmap(box) for cells in frames[-period:]]
    return None


def _frame(board: Board) -> Box:
    return board.edges.box if board.edges else (board.cells.bounds or Box(0, 0, 1, 1)).grown(1)


def _cell_size(span: int) -> int:
    return min(max(_PICTURE_SIDE // span, 1), 24)


def _image(bitmap: Bitmap) -> Image.Image:
    size = _cell_size(max(bitmap.shape))
    pixels = np.where(bitmap, _ALIVE, _DEAD).astype(np.uint8).repeat(size, 0).repeat(size, 1)
    if size >= _GRID_FROM:
        pixels[::size] = pixels[:, ::size] = _LINE
    image = Image.fromarray(pixels)
    image.putpalette(_PALETTE)
    return image


def _saved(image: Image.Image, format: str, **options: object) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, format, **options)
    return buffer.getvalue()
