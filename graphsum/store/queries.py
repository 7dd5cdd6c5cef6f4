"""Users' own SQL, kept from changing anything."""

import sqlite3
from collections.abc import Iterable, Mapping
from typing import Any

from sqlalchemy.exc import DBAPIError

from graphsum.model.errors import InputError
from graphsum.model.results import Rows
from graphsum.store.session import Parameters, Session

# With an argument, every other pragma is a setting.
_DESCRIBING_PRAGMAS = {
    *("table_info", "table_xinfo", "table_list", "index_info", "index_xinfo", "index_list"),
    *("foreign_key_list", "foreign_key_check", "integrity_check", "quick_check"),
}
_REFUSALS = (sqlite3.SQLITE_AUTH, sqlite3.SQLITE_READONLY)
_STEPS_BETWEEN_SIGNAL_CHECKS = 100_000


def run_query(session: Session, query: str, parameters: Parameters) -> Rows:
    driver = session.connection.connection.driver_connection
    assert driver is not None
    session.run("PRAGMA query_only = ON")
    driver.set_authorizer(_authorise)
    # Any call back into Python lets Ctrl-C through.
    driver.set_progress_handler(lambda: None, _STEPS_BETWEEN_SIGNAL_CHECKS)
    try:
        result = session.run(query, _bindable(parameters))
        if not result.returns_rows:
            raise InputError("the query is empty, or asks for nothing")
        return Rows(tuple(result.keys()), list(map(tuple, result)))
    except OverflowError as error:
        raise InputError(f"the query failed: {error}") from None
    except UnicodeEncodeError:
        raise InputError("the query is not valid Unicode") from None
    except DBAPIError as error:
        code = getattr(error.orig, "sqlite_errorcode", None)
        if code == sqlite3.SQLITE_INTERRUPT:
            raise KeyboardInterrupt from None
        if code in _REFUSALS:
            raise InputError("`sql` is read-only, and this statement would change something") from error
        is_lost = str(error.orig).startswith("no such table") or query.startswith(".")
        hint = "; `PRAGMA table_list` lists the tables and views" if is_lost else ""
        raise InputError(f"the query failed: {error.orig}{hint}") from error
    finally:
        driver.set_progress_handler(None, 0)
        driver.set_authorizer(None)
        driver.execute("PRAGMA query_only = OFF")


def _bindable(parameters: Parameters) -> Parameters:
    """SQLite would take a NumPy number for a blob, which equals nothing."""

    def plain(value: Any) -> Any:
        return value.item() if getattr(value, "ndim", None) == 0 else value

    if isinstance(parameters, Mapping):
        return {name: plain(value) for name, value in parameters.items()}
    if not isinstance(parameters, Iterable):
        raise InputError(f"the parameters of a query are a sequence or a mapping; not {parameters!r}")
    return list(map(plain, parameters))


def _authorise(action: int, name: str | None, argument: str | None, *_: str | None) -> int:
    """`query_only` stops writes to the store. This stops the ways around it, and writes to other files."""
    if action == sqlite3.SQLITE_PRAGMA:
        refused = argument is not None and (name or "").lower() not in _DESCRIBING_PRAGMAS
    else:
        refused = action in (sqlite3.SQLITE_ATTACH, sqlite3.SQLITE_TRANSACTION, sqlite3.SQLITE_SAVEPOINT)
    return sqlite3.SQLITE_DENY if refused else sqlite3.SQLITE_OK
