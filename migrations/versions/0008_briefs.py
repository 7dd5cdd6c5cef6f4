"""Series of briefs."""

from alembic import op

revision = "0008"
down_revision = "0007"

_SCHEMA = """
CREATE TABLE brief_series (
    id INTEGER NOT NULL,
    name TEXT NOT NULL,
    filters TEXT NOT NULL,
    covered_to INTEGER NOT NULL,
    backlog_to INTEGER NOT NULL,
    backlog_before TEXT NOT NULL,
    PRIMARY KEY (id)
);
CREATE UNIQUE INDEX ix_brief_series_name ON brief_series (name);
CREATE TABLE briefs (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    series_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    title TEXT,
    lang TEXT,
    created_at TEXT NOT NULL,
    problems TEXT NOT NULL,
    FOREIGN KEY(series_id) REFERENCES brief_series (id) ON DELETE CASCADE
);
CREATE UNIQUE INDEX ix_briefs_series_id ON briefs (series_id, number);
CREATE TABLE brief_entries (
    id INTEGER NOT NULL,
    brief_id INTEGER NOT NULL,
    event_id INTEGER NOT NULL,
    story_id INTEGER NOT NULL,
    status TEXT NOT NULL,
    independent_sources INTEGER NOT NULL,
    PRIMARY KEY (id),
    FOREIGN KEY(brief_id) REFERENCES briefs (id) ON DELETE CASCADE
);
CREATE INDEX ix_brief_entries_brief_id ON brief_entries (brief_id);
CREATE TABLE brief_documents (
    entry_id INTEGER NOT NULL,
    place INTEGER NOT NULL,
    document_id INTEGER NOT NULL,
    PRIMARY KEY (entry_id, place),
    FOREIGN KEY(entry_id) REFERENCES brief_entries (id) ON DELETE CASCADE,
    FOREIGN KEY(document_id) REFERENCES documents (id) ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX ix_brief_documents_document_id ON brief_documents (document_id);
CREATE TABLE brief_sentences (
    entry_id INTEGER NOT NULL,
    place INTEGER NOT NULL,
    role TEXT NOT NULL,
    document_id INTEGER NOT NULL,
    position INTEGER NOT NULL,
    pick INTEGER NOT NULL,
    score FLOAT NOT NULL,
    replaced_by INTEGER,
    PRIMARY KEY (entry_id, place),
    FOREIGN KEY(entry_id) REFERENCES brief_entries (id) ON DELETE CASCADE,
    FOREIGN KEY(document_id) REFERENCES documents (id) ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX ix_brief_sentences_document_id ON brief_sentences (document_id)
"""


def upgrade() -> None:
    for statement in _SCHEMA.split(";"):
        op.execute(statement)
