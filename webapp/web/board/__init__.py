"""The board's page and its actions, with one blueprint for each group of actions."""

from flask import Blueprint

from ...messages import Refusal
from . import (
    autoplay,
    camera,
    edges,
    editing,
    explore,
    files,
    gallery,
    history,
    jumps,
    lanes,
    looks,
    page,
    pictures,
    placement_preview,
    rules,
    selection,
    soups,
    stamp,
    surprises,
    task,
)

blueprint = Blueprint("board", __name__, url_prefix="/boards/<token:board_id>")
blueprint.register_error_handler(Refusal, page.refused)
_VIEWING = (page, camera, looks, lanes, pictures, explore, placement_preview, gallery)
_PLAYING = (jumps, autoplay, history)
_EDITING = (editing, edges, rules, files, selection, soups, stamp, surprises, task)
for _part in (*_VIEWING, *_PLAYING, *_EDITING):
    blueprint.register_blueprint(_part.blueprint)
