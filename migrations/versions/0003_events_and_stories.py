"""Events and stories, with the index that places new documents in them."""

from alembic import op

revision = "0003"
down_revision = "0002"

_SCHEMA = """
CREATE TABLE stories (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    headline TEXT,
    first_date TEXT,
    last_date TEXT,
    merged_into INTEGER,
    documents INTEGER NOT NULL,
    corrected INTEGER NOT NULL,
    FOREIGN KEY (merged_into) REFERENCES stories (id) ON DELETE CASCADE
);
CREATE INDEX ix_stories_merged_into ON stories (merged_into) WHERE merged_into IS NOT NULL;

CREATE TABLE events (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    story_id INTEGER NOT NULL,
    headline TEXT,
    first_date TEXT,
    last_date TEXT,
    merged_into INTEGER,
    documents INTEGER NOT NULL,
    corrected INTEGER NOT NULL,
    FOREIGN KEY (story_id) REFERENCES stories (id),
    FOREIGN KEY (merged_into) REFERENCES events (id) ON DELETE CASCADE
);
CREATE INDEX ix_events_story_id ON events (story_id);
CREATE INDEX ix_events_merged_into ON events (merged_into) WHERE merged_into IS NOT NULL;

CREATE TABLE placements (
    document_id INTEGER NOT NULL PRIMARY KEY,
    event_id INTEGER NOT NULL,
    fit FLOAT NOT NULL,
    day INTEGER,
    lang TEXT NOT NULL,
    index_terms BLOB NOT NULL,
    opening BLOB NOT NULL,
    bilingual_opening BLOB NOT NULL,
    FOREIGN KEY (document_id) REFERENCES documents (id) ON DELETE CASCADE,
    FOREIGN KEY (event_id) REFERENCES events (id)
);
CREATE INDEX ix_placements_event_id ON placements (event_id, fit);
CREATE INDEX ix_placements_day ON placements (day);

CREATE TABLE unplaced_documents (
    document_id INTEGER NOT NULL PRIMARY KEY,
    FOREIGN KEY (document_id) REFERENCES documents (id) ON DELETE CASCADE
);
INSERT INTO unplaced_documents SELECT id FROM documents WHERE current = 1;

CREATE TABLE opening_terms (
    term INTEGER NOT NULL PRIMARY KEY,
    documents INTEGER NOT NULL,
    as_name INTEGER NOT NULL
);

CREATE TABLE opening_index (
    term INTEGER NOT NULL,
    day INTEGER NOT NULL,
    document_id INTEGER NOT NULL,
    PRIMARY KEY (term, day, document_id)
) WITHOUT ROWID;

CREATE TABLE tracking_settings (recipe TEXT NOT NULL, glossary TEXT NOT NULL)
"""


def upgrade() -> None:
    connection = op.get_bind()
    for statement in _SCHEMA.split(";"):
        connection.exec_driver_sql(statement)
