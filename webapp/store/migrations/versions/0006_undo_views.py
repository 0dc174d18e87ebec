"""Keep the Surprise me tour's place, a script's STOP, and the speed and view that Undo restores."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("boards", sa.Column("tour_place", sa.Integer, nullable=False, server_default="0"))
    op.add_column("boards", sa.Column("tour_edit", sa.BigInteger))
    op.add_column("playbacks", sa.Column("until", sa.Text))
    for name in ("speed", "view", "until"):
        op.add_column("steps", sa.Column(name, sa.Text))
