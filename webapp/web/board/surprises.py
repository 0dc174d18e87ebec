"""Surprise me: each press opens the next of the library's showpieces."""

from dataclasses import replace

from flask import Blueprint

from ...library.shelves import SHELVES
from ...messages import Message
from ...store.access import Permission
from ...store.game import Game
from ..core.library import library_pattern
from ..core.library_opening import opening_view_of
from .opening import open_with_view
from .replies import Reply, command_anyway

blueprint = Blueprint("surprises", __name__)

_TOUR = SHELVES["showpieces"].ids


@blueprint.post("/surprise", needs=Permission.MANAGE)
@command_anyway
def surprise(game: Game) -> Reply:
    """Open the next showpiece. One Undo takes back a whole run of them."""
    place = game.tour_place % len(_TOUR)
    if game.last_edited() == library_pattern(_TOUR[place]).board:  # that would be no surprise
        place = (place + 1) % len(_TOUR)
    if game.position.edit == game.tour_edit:
        game.retract_edit()
    pattern = library_pattern(_TOUR[place])
    before = game.position.edit
    reply = open_with_view(
        game, pattern, replace(opening_view_of(_TOUR[place]), offers_surprise=True)
    )
    game.tour_place = place + 1
    if game.position.edit != before:
        game.tour_edit = game.position.edit
    return reply._replace(announcement=Message("Now showing: %(name)s.", name=pattern.name))
