"""What the store can refuse."""

from ..life import Refusal


class NotFound(LookupError):
    """No such thing, or not this visitor's. The two are never told apart."""


class Damaged(Exception):
    """A stored board cannot be read."""


class OverQuota(Refusal):
    """The visitor has as much of something as they may."""


class NewerDatabase(RuntimeError):
    """The database was written by a later release."""
