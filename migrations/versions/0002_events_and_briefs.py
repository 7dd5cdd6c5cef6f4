"""Events, stories, briefs and feeds; the parts and dates of sentences; more of what a run was made of."""

from alembic import op

from graphsum.text.dates import find_dates

revision = "0002"
down_revision = "0001"

_RUNS = """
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
INSERT INTO sqlite_stat1 VALUES ('documents', 'ix_documents_name', '25000 1 1');

ALTER TABLE picks ADD COLUMN apart INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rankings ADD COLUMN headline TEXT;
ALTER TABLE rankings ADD COLUMN event_id INTEGER;
ALTER TABLE rankings ADD COLUMN story_id INTEGER;
ALTER TABLE members ADD COLUMN event_id INTEGER;
ALTER TABLE members ADD COLUMN event_headline TEXT;

CREATE TABLE other_term_weights (
    term_weights_id INTEGER NOT NULL,
    lang TEXT NOT NULL,
    weights BLOB NOT NULL,
    PRIMARY KEY (term_weights_id, lang),
    FOREIGN KEY (term_weights_id) REFERENCES term_weights (id) ON DELETE CASCADE
)
"""

_SENTENCES = """
ALTER TABLE sentences ADD COLUMN role TEXT NOT NULL DEFAULT 'body';
ALTER TABLE sentences ADD COLUMN section TEXT;
ALTER TABLE sentences ADD COLUMN speaker TEXT;
ALTER TABLE sentences ADD COLUMN time FLOAT;

CREATE TABLE sentence_dates (
    sentence_id INTEGER NOT NULL,
    start INTEGER NOT NULL,
    text TEXT NOT NULL,
    date TEXT NOT NULL,
    kind TEXT NOT NULL,
    PRIMARY KEY (sentence_id, start),
    FOREIGN KEY (sentence_id) REFERENCES sentences (id) ON DELETE CASCADE
) WITHOUT ROWID
"""

_EVENTS = """
CREATE INDEX ix_documents_lang ON documents (lang);

CREATE TABLE stories (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    headline TEXT,
    first_date TEXT,
    last_date TEXT,
    merged_into INTEGER,
    documents INTEGER NOT NULL,
    corrected INTEGER NOT NULL,
    languages TEXT,
    FOREIGN KEY (merged_into) REFERENCES stories (id) ON DELETE CASCADE
);
CREATE INDEX ix_stories_latest ON stories (languages, last_date, documents, first_date);
CREATE INDEX ix_stories_largest ON stories (languages, documents, last_date, first_date);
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

_BRIEFS = """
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

_FEEDS = """
CREATE TABLE downloads (
    address TEXT NOT NULL,
    is_feed INTEGER NOT NULL,
    etag TEXT,
    last_modified TEXT,
    options_digest TEXT,
    documents INTEGER NOT NULL,
    fetched_at TEXT,
    retry_at TEXT,
    PRIMARY KEY (address)
);
CREATE TABLE feed_items (
    feed TEXT NOT NULL,
    guid TEXT NOT NULL,
    link_key TEXT,
    digest TEXT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (feed, guid)
);
CREATE INDEX ix_feed_items_link_key ON feed_items (link_key)
"""


def upgrade() -> None:
    for statements in (_RUNS, _SENTENCES, _EVENTS, _BRIEFS, _FEEDS):
        for statement in statements.split(";"):
            op.get_bind().exec_driver_sql(statement)
    _resolve_dates()


def _resolve_dates() -> None:
    run = op.get_bind().exec_driver_sql
    originals = """SELECT id, start, "end" FROM sentences
        WHERE document_id = ? AND translation_of IS NULL ORDER BY position"""
    for document_id, text, lang, date in run("SELECT id, text, lang, date FROM documents"):
        sentences = run(originals, (document_id,)).all()
        mentions = find_dates(text, [(start, end) for _, start, end in sentences], lang, date)
        if rows := [(sentences[mention.position].id, *mention[1:]) for mention in mentions]:
            run("INSERT INTO sentence_dates VALUES (?, ?, ?, ?, ?)", rows)
