"""The first schema."""

from alembic import op

revision = "0001"
down_revision = None

_SCHEMA = """
PRAGMA application_id = 0x6773756D;

CREATE TABLE documents (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    title TEXT,
    topic TEXT,
    lang TEXT NOT NULL,
    date TEXT,
    url TEXT,
    source TEXT NOT NULL,
    "current" INTEGER NOT NULL,
    sentence_count INTEGER NOT NULL,
    text_digest TEXT NOT NULL,
    split_digest TEXT NOT NULL,
    metadata TEXT NOT NULL,
    text TEXT NOT NULL
);
CREATE UNIQUE INDEX ix_documents_current_name ON documents (name) WHERE current = 1;
CREATE INDEX ix_documents_name ON documents (name);

CREATE TABLE sentences (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    document_id INTEGER NOT NULL,
    position INTEGER NOT NULL,
    lang TEXT NOT NULL,
    start INTEGER,
    "end" INTEGER,
    translation_of INTEGER,
    translator TEXT,
    text TEXT NOT NULL,
    search_text TEXT,
    FOREIGN KEY (document_id) REFERENCES documents (id) ON DELETE CASCADE,
    FOREIGN KEY (translation_of) REFERENCES sentences (id)
);
CREATE INDEX ix_sentences_document_id ON sentences (document_id, position);
CREATE INDEX ix_sentences_translation_of ON sentences (translation_of) WHERE translation_of IS NOT NULL;

CREATE TABLE ingests (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    created_at TEXT NOT NULL,
    finished INTEGER NOT NULL,
    added INTEGER NOT NULL,
    updated INTEGER NOT NULL,
    unchanged INTEGER NOT NULL,
    skipped INTEGER NOT NULL,
    failed INTEGER NOT NULL
);

CREATE TABLE ingest_problems (
    ingest_id INTEGER NOT NULL,
    outcome TEXT NOT NULL,
    source TEXT NOT NULL,
    "row" INTEGER,
    reason TEXT NOT NULL,
    FOREIGN KEY (ingest_id) REFERENCES ingests (id) ON DELETE CASCADE
);
CREATE INDEX ix_ingest_problems_ingest_id ON ingest_problems (ingest_id);

CREATE TABLE term_profiles (
    document_id INTEGER NOT NULL,
    analyser TEXT NOT NULL,
    entries BLOB NOT NULL,
    PRIMARY KEY (document_id, analyser),
    FOREIGN KEY (document_id) REFERENCES documents (id) ON DELETE CASCADE
);

CREATE TABLE term_weights (
    id INTEGER NOT NULL PRIMARY KEY,
    digest TEXT NOT NULL,
    english BLOB NOT NULL,
    chinese BLOB NOT NULL,
    translations BLOB NOT NULL
);
CREATE UNIQUE INDEX ix_term_weights_digest ON term_weights (digest);

CREATE TABLE graphs (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "key" TEXT NOT NULL,
    layer TEXT NOT NULL,
    nodes INTEGER NOT NULL,
    edges INTEGER NOT NULL,
    kept_edges INTEGER
);
CREATE UNIQUE INDEX ix_graphs_key ON graphs ("key");

CREATE TABLE graph_nodes (
    id INTEGER NOT NULL PRIMARY KEY,
    graph_id INTEGER NOT NULL,
    sentence_id INTEGER NOT NULL,
    document_id INTEGER NOT NULL,
    lang TEXT NOT NULL,
    links TEXT NOT NULL,
    FOREIGN KEY (graph_id) REFERENCES graphs (id) ON DELETE CASCADE
);
CREATE INDEX ix_graph_nodes_graph_id ON graph_nodes (graph_id);
CREATE INDEX ix_graph_nodes_sentence_id ON graph_nodes (sentence_id);

CREATE TABLE runs (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    method TEXT NOT NULL,
    parameters TEXT NOT NULL,
    signature TEXT NOT NULL,
    created_at TEXT NOT NULL,
    version TEXT NOT NULL,
    term_weights_id INTEGER NOT NULL,
    edge_scope TEXT,
    base_run_id INTEGER,
    documents INTEGER NOT NULL,
    sentences INTEGER NOT NULL,
    clusters INTEGER NOT NULL,
    edges INTEGER NOT NULL,
    pruned_clusters INTEGER NOT NULL,
    steps INTEGER,
    residual FLOAT,
    converged INTEGER,
    FOREIGN KEY (term_weights_id) REFERENCES term_weights (id)
);

CREATE TABLE rankings (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "key" TEXT NOT NULL,
    documents INTEGER NOT NULL,
    sentences INTEGER NOT NULL,
    edges INTEGER NOT NULL,
    kept_edges INTEGER,
    steps INTEGER,
    residual FLOAT,
    converged INTEGER,
    keywords TEXT NOT NULL
);

CREATE TABLE run_clusters (
    run_id INTEGER NOT NULL,
    cluster INTEGER NOT NULL,
    ranking_id INTEGER NOT NULL,
    topic TEXT,
    PRIMARY KEY (run_id, cluster),
    FOREIGN KEY (run_id) REFERENCES runs (id) ON DELETE CASCADE,
    FOREIGN KEY (ranking_id) REFERENCES rankings (id)
) WITHOUT ROWID;
CREATE INDEX ix_run_clusters_ranking_id ON run_clusters (ranking_id);

CREATE TABLE ranking_graphs (
    ranking_id INTEGER NOT NULL,
    graph_id INTEGER NOT NULL,
    PRIMARY KEY (ranking_id, graph_id),
    FOREIGN KEY (ranking_id) REFERENCES rankings (id) ON DELETE CASCADE,
    FOREIGN KEY (graph_id) REFERENCES graphs (id)
) WITHOUT ROWID;
CREATE INDEX ix_ranking_graphs_graph_id ON ranking_graphs (graph_id);

CREATE TABLE members (
    id INTEGER NOT NULL PRIMARY KEY,
    ranking_id INTEGER NOT NULL,
    document_id INTEGER NOT NULL,
    copy_of INTEGER,
    copies INTEGER,
    translation_ids TEXT,
    keywords TEXT NOT NULL,
    FOREIGN KEY (ranking_id) REFERENCES rankings (id) ON DELETE CASCADE,
    FOREIGN KEY (document_id) REFERENCES documents (id)
);
CREATE INDEX ix_members_document_id ON members (document_id);
CREATE INDEX ix_members_ranking_id ON members (ranking_id);

CREATE TABLE sentence_scores (
    member_id INTEGER NOT NULL,
    sentence_id INTEGER NOT NULL,
    score FLOAT NOT NULL,
    "rank" INTEGER NOT NULL,
    pick INTEGER,
    PRIMARY KEY (member_id, sentence_id),
    FOREIGN KEY (member_id) REFERENCES members (id) ON DELETE CASCADE
) WITHOUT ROWID;

CREATE TABLE summaries (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    ranking_id INTEGER NOT NULL,
    document_id INTEGER,
    over_budget INTEGER NOT NULL,
    digest TEXT NOT NULL,
    FOREIGN KEY (ranking_id) REFERENCES rankings (id) ON DELETE CASCADE,
    FOREIGN KEY (document_id) REFERENCES documents (id)
);
CREATE INDEX ix_summaries_document_id ON summaries (document_id);
CREATE INDEX ix_summaries_ranking_id ON summaries (ranking_id);

CREATE TABLE picks (
    summary_id INTEGER NOT NULL,
    pick INTEGER NOT NULL,
    place INTEGER NOT NULL,
    sentence_id INTEGER NOT NULL,
    score FLOAT NOT NULL,
    PRIMARY KEY (summary_id, pick),
    FOREIGN KEY (summary_id) REFERENCES summaries (id) ON DELETE CASCADE
) WITHOUT ROWID;

CREATE TABLE evaluations (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    run_id INTEGER NOT NULL,
    signature TEXT NOT NULL,
    created_at TEXT NOT NULL,
    clustering_f FLOAT,
    FOREIGN KEY (run_id) REFERENCES runs (id) ON DELETE CASCADE
);
CREATE INDEX ix_evaluations_run_id ON evaluations (run_id);

CREATE TABLE evaluation_scores (
    evaluation_id INTEGER NOT NULL,
    summary_id INTEGER NOT NULL,
    metric TEXT NOT NULL,
    recall FLOAT NOT NULL,
    "precision" FLOAT NOT NULL,
    f FLOAT NOT NULL,
    PRIMARY KEY (evaluation_id, summary_id, metric),
    FOREIGN KEY (evaluation_id) REFERENCES evaluations (id) ON DELETE CASCADE
) WITHOUT ROWID;

CREATE VIEW searchable_sentences AS SELECT id, coalesce(search_text, text) AS text FROM sentences;
CREATE VIRTUAL TABLE sentence_search USING fts5(
    text, content = searchable_sentences, content_rowid = id,
    tokenize = 'porter unicode61 remove_diacritics 2'
)
"""

# The shape of a typical store, for the query planner. Left to guess, it takes a run to have ten clusters,
# and walks through all of them to find one document. Graphs are said to be large, or it would try every
# two nodes of one against each link.
_STATISTICS = [
    ("documents", "ix_documents_name", "25000 1"),
    ("documents", "ix_documents_current_name", "24000 1"),
    ("sentences", "ix_sentences_document_id", "250000 10 1"),
    ("sentences", "ix_sentences_translation_of", "50000 1"),
    ("runs", None, "4"),
    ("run_clusters", "run_clusters", "20000 5000 1"),
    ("run_clusters", "ix_run_clusters_ranking_id", "20000 2"),
    ("rankings", None, "10000"),
    ("ranking_graphs", "ranking_graphs", "10000 1 1"),
    ("ranking_graphs", "ix_ranking_graphs_graph_id", "10000 2"),
    ("graph_nodes", "ix_graph_nodes_graph_id", "250000 5000"),
    ("graph_nodes", "ix_graph_nodes_sentence_id", "250000 1"),
    ("members", "ix_members_ranking_id", "50000 5"),
    ("members", "ix_members_document_id", "50000 2"),
    ("sentence_scores", "sentence_scores", "500000 10 1"),
    ("summaries", "ix_summaries_ranking_id", "50000 5"),
    ("summaries", "ix_summaries_document_id", "50000 2"),
    ("picks", "picks", "200000 4 1"),
]


def upgrade() -> None:
    connection = op.get_bind()
    for statement in _SCHEMA.split(";"):
        connection.exec_driver_sql(statement)
    # The first ANALYZE makes the table of statistics, and the second loads it.
    connection.exec_driver_sql("ANALYZE sqlite_master")
    connection.exec_driver_sql("INSERT INTO sqlite_stat1 VALUES (?, ?, ?)", _STATISTICS)
    connection.exec_driver_sql("ANALYZE sqlite_master")
