"""The view, speed and caption with which a pattern is first shown."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction

from ..analysis.moving_objects import MovingObject
from ..life import Board
from ..life.box import Box
from .follow_pattern import tracking
from .playing import SPEEDS, Speed
from .view import Screen, View


@dataclass(frozen=True)
class OpeningView:
    """By default the whole pattern is shown, paused, and the speed stays as it was."""

    room: Box | None = None  # the cells to fit on the screen, in place of the pattern's own
    middle: tuple[Fraction, Fraction] | None = None  # the place in the middle of the screen
    zoom: float | None = None  # pixels to a cell
    shows_all: bool = False  # zoom out if any cell would be out of sight
    follows: bool = False  # the view zooms out as the pattern spreads
    moving_object: MovingObject | None = None  # what the view moves along with
    rate: float | None = None  # generations a second
    plays: bool = False  # unless the visitor has asked for less motion
    until: int | None = None  # a generation at which Play pauses
    caption: str = ""  # in the visitor's language
    offers_surprise: bool = False  # the caption offers another surprise

    def view(self, board: Board, screen: Screen) -> View:
        view = View.fitting(board, self.room)
        if self.middle:
            view = view.centred(*self.middle)
        if self.zoom:
            view = view.magnified(self.zoom, screen)
        if self.shows_all and (self.middle or self.zoom) and board.states.bounds:
            view = view.zoomed_out_to(board.states.bounds.grown(1))
        view = replace(View.valid_for(board, view), follows=self.follows)
        if self.moving_object:
            view = tracking(view, board, self.moving_object, screen)
        is_placed = self.middle or self.zoom
        return view.above_caption() if self.caption and not is_placed else view

    def speed(self, otherwise: Speed) -> Speed:
        """Return the toolbar's speed that is nearest to the rate, if there is a rate."""
        if not (rate := self.rate):
            return otherwise
        steady = [speed for speed in SPEEDS.values() if speed.stride]
        return min(steady, key=lambda speed: abs(math.log(int(speed.name) / rate)))
