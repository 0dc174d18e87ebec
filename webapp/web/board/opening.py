"""Putting another pattern on the board."""

from dataclasses import replace

from ...formats import Pattern
from ...store.game import Game
from ...viewing.lifeviewer import script_of
from ...viewing.opening_view import OpeningView
from ...viewing.playing import FLASH_SAFE, Speed
from ..core.client_state import viewer
from .replies import REPLACED, Reply


def open_with_view(game: Game, pattern: Pattern, staging: OpeningView) -> Reply:
    speed = staging.speed(game.playback.speed).within(_chosen_limit(game))
    game.stop()
    if replace(pattern, notes=()) != game.pattern:  # a double click is one undo step
        game.open(pattern)
    game.playback = game.playback._replace(speed=speed, until=staging.until)
    game.tour_edit = None  # even the tour's own pattern is the user's once they have opened it
    return Reply(view=staging.view(game.board, viewer().screen), cue=REPLACED, staging=staging)


def _chosen_limit(game: Game) -> Speed | None:
    """A flash-safe speed that no script set was chosen, though perhaps in another browser."""
    limit = FLASH_SAFE.get(game.playback.speed.name)
    script = script_of(game.pattern) if limit else None
    return None if script and script.staging.rate else limit
