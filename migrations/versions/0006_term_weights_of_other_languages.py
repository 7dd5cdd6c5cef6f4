"""Keep term weights for languages other than English and Chinese, and name their edges."""

from alembic import op

revision = "0006"
down_revision = "0005"

_SCHEMA = """
CREATE TABLE other_term_weights (
    term_weights_id INTEGER NOT NULL,
    lang TEXT NOT NULL,
    weights BLOB NOT NULL,
    PRIMARY KEY (term_weights_id, lang),
    FOREIGN KEY (term_weights_id) REFERENCES term_weights (id) ON DELETE CASCADE
)
"""


def upgrade() -> None:
    op.get_bind().exec_driver_sql(_SCHEMA)
