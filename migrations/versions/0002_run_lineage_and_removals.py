"""Remember the cluster numbers that a run's updates have used, and the last removal."""

from alembic import op

revision = "0002"
down_revision = "0001"

_SCHEMA = """
ALTER TABLE runs ADD COLUMN last_cluster INTEGER NOT NULL DEFAULT 0;

WITH RECURSIVE lineage (run_id, ancestor_id) AS (
    SELECT id, id FROM runs
    UNION ALL
    SELECT run_id, base_run_id FROM lineage JOIN runs ON id = ancestor_id WHERE base_run_id IS NOT NULL
)
UPDATE runs SET last_cluster = (
    SELECT coalesce(max(cluster), 0) FROM run_clusters
    WHERE run_id IN (SELECT ancestor_id FROM lineage WHERE lineage.run_id = runs.id));

CREATE TABLE graphsum_last_removal (digest TEXT NOT NULL);

DROP INDEX ix_documents_name;
CREATE INDEX ix_documents_name ON documents (name, text_digest);
DELETE FROM sqlite_stat1 WHERE idx = 'ix_documents_name';
INSERT INTO sqlite_stat1 VALUES ('documents', 'ix_documents_name', '25000 1 1')
"""


def upgrade() -> None:
    connection = op.get_bind()
    for statement in _SCHEMA.split(";"):
        connection.exec_driver_sql(statement)
