"""Mark the picks that a summary gives apart, because only another language has them."""

from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.get_bind().exec_driver_sql("ALTER TABLE picks ADD COLUMN apart INTEGER NOT NULL DEFAULT 0")
