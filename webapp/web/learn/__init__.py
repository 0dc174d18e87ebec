"""/learn. A lesson's boards live in its forms, so the visitor's own boards are left alone."""

from flask import Blueprint

from . import gates, in_place, labs, pages

blueprint = Blueprint("learn", __name__, url_prefix="/learn")
for _part in (pages, labs, gates, in_place):
    blueprint.register_blueprint(_part.blueprint)
