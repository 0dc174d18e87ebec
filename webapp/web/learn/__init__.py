"""The lessons under /learn. Their boards live in forms, apart from the visitor's own boards."""

from flask import Blueprint

from . import gates, in_place, labs, pages

blueprint = Blueprint("learn", __name__, url_prefix="/learn")
for _part in (pages, labs, gates, in_place):
    blueprint.register_blueprint(_part.blueprint)
