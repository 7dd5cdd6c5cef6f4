"""Keep each sentence's role, section, speaker and time. Those already stored count as body."""

from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    for column in ("role TEXT NOT NULL DEFAULT 'body'", "section TEXT", "speaker TEXT", "time FLOAT"):
        op.execute(f"ALTER TABLE sentences ADD COLUMN {column}")
