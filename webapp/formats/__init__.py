"""Patterns to and from files."""

from .detection import read_pattern
from .pattern import Pattern

__all__ = ["Pattern", "read_pattern"]
