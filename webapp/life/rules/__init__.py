"""Rules, a module for each family. `parse_rule` knows them all."""

from .parsing import parse_rule
from .rule import Rule, is_slanted
from .two_state import CONWAY

__all__ = ["CONWAY", "Rule", "is_slanted", "parse_rule"]
