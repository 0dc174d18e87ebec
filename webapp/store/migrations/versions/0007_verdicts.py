"""Give each pupil's work one verdict, record help with predictions, and flag a teacher's try.

Work that was stored as wrong may only have been undecided, so it is left to be marked again.
"""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    for column in (
        sa.Column("verdict", sa.Text),
        sa.Column("help", sa.Integer, nullable=False, server_default="0"),
        sa.Column("wrong_predictions", sa.JSON, nullable=False, server_default="{}"),
        sa.Column("explained_predictions", sa.JSON, nullable=False, server_default="[]"),
        sa.Column("is_task_changed", sa.Boolean, nullable=False, server_default=sa.false()),
    ):
        op.add_column("works", column)
    op.execute(
        "UPDATE works SET verdict = "
        "CASE WHEN handed IS NOT NULL AND is_right IS NULL THEN 'free' ELSE 'right' END "
        "WHERE is_done"
    )
    with op.batch_alter_table("works") as works:
        works.drop_column("is_done")
        works.drop_column("is_right")

    is_teacher = sa.Column("is_teacher", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("pupils", is_teacher)
    op.execute(
        "UPDATE pupils SET is_teacher = TRUE WHERE given_name IN ('Teacher', 'Учитель') "
        "AND visitor = (SELECT teacher FROM classes WHERE classes.id = pupils.class_id)"
    )
