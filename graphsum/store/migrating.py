"""Creating and upgrading a store with Alembic."""

import threading
from pathlib import Path
from typing import TYPE_CHECKING

from alembic import command
from alembic.config import Config

from graphsum.store.session import Session
from graphsum.store.views import VIEWS

if TYPE_CHECKING:
    from graphsum.store.database import Database

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel holds the migrations inside the package; a checkout has them beside it.
MIGRATIONS = (
    _PACKAGE / "_migrations" if (_PACKAGE / "_migrations").is_dir() else _PACKAGE.parent / "migrations"
)

_ALEMBIC_LOCK = threading.Lock()  # Alembic keeps the running migration in a global.


def upgrade(database: "Database", session: Session) -> None:
    """Run the missing migrations and renew the views, all in one transaction."""
    config = Config(attributes={"connection": session.connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    # SQLite changes a table by building a new one and dropping the old. Foreign keys would then delete
    # the old table's children, and a modern rename would trip over the views, users' own among them.
    session.run("PRAGMA foreign_keys = OFF")
    session.run("PRAGMA legacy_alter_table = ON")
    with _ALEMBIC_LOCK, database.transaction(session):
        has_counters = session.value("SELECT 1 FROM sqlite_master WHERE name = 'sqlite_sequence'")
        counters = session.rows("SELECT name, seq FROM sqlite_sequence") if has_counters else []
        command.upgrade(config, "head")
        # A rebuilt table forgets the ids of its deleted rows, which must never come back.
        for name, last in counters:
            if last > (session.value("SELECT seq FROM sqlite_sequence WHERE name = ?", [name]) or 0):
                session.run("DELETE FROM sqlite_sequence WHERE name = ?", [name])
                session.run("INSERT INTO sqlite_sequence VALUES (?, ?)", [name, last])
        for name, query in VIEWS.items():
            session.run(f"DROP VIEW IF EXISTS {name}")
            session.run(f"CREATE VIEW {name} AS {query}")
    session.run("PRAGMA legacy_alter_table = OFF")
    session.run("PRAGMA foreign_keys = ON")
