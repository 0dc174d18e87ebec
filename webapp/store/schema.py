"""The tables. Generations are text, as they outgrow every SQL integer; times are Unix seconds."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

metadata = MetaData()


def _required(name: str, type_: Any, **options: Any) -> Column[Any]:
    return Column(name, type_, nullable=False, **options)


def _board_id(**options: Any) -> Column[str]:
    return Column(
        "board_id", Text, ForeignKey("boards.id", ondelete="CASCADE"), nullable=False, **options
    )


def _moment() -> list[Column[Any]]:
    """The fields of `history.Moment`."""
    return [
        _required("edit", BigInteger),
        _required("base", BigInteger),
        _required("generation", Text),
        _required("replay_seconds", Float),
        _required("run", Text),
    ]


# A visitor gets a row only once there is something to keep in it.
visitors = Table(
    "visitors",
    metadata,
    Column("id", Text, primary_key=True),
    _required("key", Text, unique=True),
    _required("tasks", Text),
    _required("used_at", Float),
)

boards = Table(
    "boards",
    metadata,
    Column("id", Text, primary_key=True),
    _required("owner", Text, index=True),
    _required("revision", BigInteger),
    _required("name", Text),  # given by the owner
    _required("title", Text),  # of the pattern on it
    _required("view", Text),
    _required("speed", Text),
    _required("player", Text),
    *_moment(),
    _required("step", Integer),
    _required("first_step", Integer),
    _required("last_step", Integer),
    _required("size", BigInteger),
    _required("changed", Boolean),
    _required("used_at", Float),
    Column("deleted_at", Float),
    Column("copied_from", Text),  # a link's token
)

# What Undo and Redo return to. The present step is in `boards`, so a frame writes one row.
steps = Table(
    "steps",
    metadata,
    _board_id(primary_key=True),
    Column("step", Integer, primary_key=True),
    *_moment(),
)

snapshots = Table(
    "snapshots",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    _board_id(index=True),
    _required("edit", BigInteger),
    Column("previous_edit", BigInteger),
    _required("generation", Text),
    _required("revision", BigInteger),
    _required("size", Integer),
    _required("data", LargeBinary),
)

# A link with data hands out copies of it; one without lets people watch the board.
links = Table(
    "links",
    metadata,
    Column("token", Text, primary_key=True),
    _board_id(index=True),
    _required("created_at", Float),
    _required("view", Text),
    Column("data", LargeBinary),
)
