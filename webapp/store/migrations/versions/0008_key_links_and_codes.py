"""Give each key a link that opens once, and lengthen each class's code to twelve symbols.

The keys stay as they are, and the nine-symbol codes are kept beside the new ones, so that the links
and codes that have been handed out keep working.
"""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def random_text(alphabet: str, length: int) -> str:
    return "".join(secrets.choice(alphabet) for _ in range(length))


def upgrade() -> None:
    connection = op.get_bind()
    op.add_column("visitors", sa.Column("link", sa.Text))
    op.add_column("classes", sa.Column("short_code", sa.Text))
    for id in connection.scalars(sa.text("SELECT id FROM visitors")).all():
        connection.execute(
            sa.text("UPDATE visitors SET link = :link WHERE id = :id"),
            {"id": id, "link": random_text("abcdefghjkmnpqrstuvwxyz23456789", 24)},
        )
    for id in connection.scalars(sa.text("SELECT id FROM classes")).all():
        connection.execute(
            sa.text("UPDATE classes SET short_code = code, code = code || :more WHERE id = :id"),
            {"id": id, "more": random_text("0123456789ACEHKMPTXY", 3)},
        )
    op.create_index("ix_visitors_link", "visitors", ["link"])
    op.create_index("ix_classes_short_code", "classes", ["short_code"])
