"""Makes room for an upgrade: a user's own table, view or index gives up a name that graphsum now needs."""

import re
from collections.abc import Collection
from itertools import count

from sqlalchemy.exc import OperationalError

from graphsum.store.session import Session

_NAME = r"""(?:"(?:[^"]|"")*"|'[^']*'|`[^`]*`|\[[^\]]*\]|\w+)"""
# SQLite keeps a definition's first words in one spelling, whatever was typed.
_DEFINED = re.compile(rf"^(CREATE (?:UNIQUE INDEX|INDEX|VIEW) ){_NAME}")
_TRIGGERED_ON = re.compile(rf"(\bINSTEAD\s+OF\b.*?\bON\s*){_NAME}", re.IGNORECASE | re.DOTALL)


def rename_clashes(session: Session, needed: Collection[str]) -> list[str]:
    """`needed` is in lower case. Gives a warning for each, to be shown once the upgrade is done."""
    objects = session.rows("SELECT type, name FROM sqlite_master WHERE type <> 'trigger' ORDER BY rowid")
    taken = {name.lower() for _, name in objects}.union(needed)
    warnings = []
    for kind, name in objects:
        if name.lower() in needed:
            choices = (f"{name}_own{number if number > 1 else ''}" for number in count(1))
            free = next(choice for choice in choices if choice.lower() not in taken)
            {"table": _rename_table, "view": _rename_view, "index": _rename_index}[kind](session, name, free)
            warnings.append(f"graphsum now uses the name {name}, so your {kind} {name} is now {free}")
    return warnings


def _rename_table(session: Session, name: str, new: str) -> None:
    """The user's views, triggers and foreign keys follow it, unless one of them is broken already."""
    statement = f"ALTER TABLE {name} RENAME TO {new}"
    legacy = session.value("PRAGMA legacy_alter_table")
    session.run("PRAGMA legacy_alter_table = OFF")
    try:
        session.run(statement)
    except OperationalError:
        session.run("PRAGMA legacy_alter_table = ON")
        session.run(statement)
    session.run(f"PRAGMA legacy_alter_table = {legacy}")


def _rename_view(session: Session, name: str, new: str) -> None:
    """SQLite renames no views. A table that stands in for a moment makes those that use it follow."""
    definition = _definition(session, name)
    triggers = session.column(
        "SELECT sql FROM sqlite_master WHERE type = 'trigger' AND tbl_name = ? COLLATE NOCASE", [name]
    )
    try:
        columns = session.column("SELECT quote(name) FROM pragma_table_info(?)", [name])
    except OperationalError:  # It selects from something that is gone.
        columns = ["unknown"]
    session.run(f"DROP VIEW {name}")
    session.run(f"CREATE TABLE {name} ({', '.join(columns)})")
    _rename_table(session, name, new)
    session.run(f"DROP TABLE {new}")
    session.run(_DEFINED.sub(rf"\g<1>{new}", definition))
    for trigger in triggers:
        session.run(_TRIGGERED_ON.sub(rf"\g<1>{new}", trigger, count=1))


def _rename_index(session: Session, name: str, new: str) -> None:
    session.run(_DEFINED.sub(rf"\g<1>{new}", _definition(session, name)))
    session.run(f"DROP INDEX {name}")


def _definition(session: Session, name: str) -> str:
    sql: str = session.value("SELECT sql FROM sqlite_master WHERE name = ? AND type <> 'trigger'", [name])
    return sql
