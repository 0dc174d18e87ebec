"""The first schema."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def required(type_: Any, names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, type_, nullable=False) for name in names.split()]


def board_id() -> sa.Column[str]:
    return sa.Column(
        "board_id", sa.Text, sa.ForeignKey("boards.id", ondelete="CASCADE"), nullable=False
    )


def upgrade() -> None:
    op.create_table(
        "visitors",
        *required(sa.Text, "id key tasks"),
        *required(sa.Float, "used_at"),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("key"),
    )
    op.create_table(
        "boards",
        *required(sa.Text, "id owner name title view speed player generation run"),
        *required(sa.BigInteger, "revision edit base size"),
        *required(sa.Integer, "step first_step last_step"),
        *required(sa.Float, "replay_seconds used_at"),
        *required(sa.Boolean, "changed"),
        sa.Column("deleted_at", sa.Float),
        sa.Column("copied_from", sa.Text),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "steps",
        board_id(),
        *required(sa.Integer, "step"),
        *required(sa.BigInteger, "edit base"),
        *required(sa.Text, "generation run"),
        *required(sa.Float, "replay_seconds"),
        sa.PrimaryKeyConstraint("board_id", "step"),
    )
    op.create_table(
        "snapshots",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        board_id(),
        *required(sa.BigInteger, "edit revision"),
        sa.Column("previous_edit", sa.BigInteger),
        *required(sa.Text, "generation"),
        *required(sa.Integer, "size"),
        *required(sa.LargeBinary, "data"),
    )
    op.create_table(
        "links",
        board_id(),
        *required(sa.Text, "token view"),
        *required(sa.Float, "created_at"),
        sa.Column("data", sa.LargeBinary),
        sa.PrimaryKeyConstraint("token"),
    )
    op.create_index("ix_boards_owner", "boards", ["owner"])
    op.create_index("ix_snapshots_board_id", "snapshots", ["board_id"])
    op.create_index("ix_links_board_id", "links", ["board_id"])
