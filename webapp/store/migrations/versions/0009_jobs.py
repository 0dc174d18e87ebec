"""Replace the table of analyses with one for every kind of job.

The old rows held only the progress of analyses that were running, which end with their server.
Unfinished jumps and searches are stored in other tables, and stay as they are.
"""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.drop_table("jobs")
    op.create_table(
        "jobs",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("board_id", sa.Text, sa.ForeignKey("boards.id", ondelete="CASCADE")),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("call", sa.LargeBinary),
        sa.Column("state", sa.LargeBinary),
        sa.Column("worker", sa.Text),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("asked_at", sa.Float, nullable=False),
        sa.Column("worked_at", sa.Float, nullable=False),
    )
