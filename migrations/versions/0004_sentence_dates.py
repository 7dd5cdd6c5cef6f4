"""The days that sentences name, resolved for the documents that the store holds already."""

from alembic import op

from graphsum.text.dates import find_dates

revision = "0004"
down_revision = "0003"

_TABLE = """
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
_SENTENCES = """SELECT id, start, "end" FROM sentences
    WHERE document_id = ? AND translation_of IS NULL ORDER BY position"""


def upgrade() -> None:
    run = op.get_bind().exec_driver_sql
    run(_TABLE)
    for document_id, text, lang, date in run("SELECT id, text, lang, date FROM documents"):
        sentences = run(_SENTENCES, (document_id,)).all()
        mentions = find_dates(text, [(start, end) for _, start, end in sentences], lang, date)
        if rows := [(sentences[mention.position].id, *mention[1:]) for mention in mentions]:
            run("INSERT INTO sentence_dates VALUES (?, ?, ?, ?, ?)", rows)
