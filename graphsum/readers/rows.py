"""The many records of one file, whose dates tell each other whether the day or the month comes first."""

import pickle
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache, partial
from itertools import chain
from typing import Any, TypeAlias

from graphsum.errors import InputError
from graphsum.readers.dates import AmbiguousDateError, order_shown_by
from graphsum.readers.fields import checked_record
from graphsum.readers.layout import Layout, layout_of, missing_field
from graphsum.readers.limits import MIB, TOO_DEEP
from graphsum.readers.options import ReadOptions
from graphsum.readers.records import Problem, Record

Row: TypeAlias = tuple[int | None, Mapping[str, Any]]
_Ready: TypeAlias = tuple[int | None, Mapping[str, Any], Layout] | Problem


def records_from(rows: Iterable[Row | Problem], options: ReadOptions) -> Iterator[Record | Problem]:
    """A record or a problem for each row, in order."""
    orders: set[str | None] = set()
    remaining = _laid_out(rows, options, orders)
    for item in remaining:
        try:
            yield _record(item, options.date_order)
        except AmbiguousDateError:
            yield from _after_all_dates(chain([item], remaining), orders)


def _laid_out(
    rows: Iterable[Row | Problem], options: ReadOptions, orders: set[str | None]
) -> Iterator[_Ready]:
    """Each row with its layout. The order that its date shows is added to `orders`."""
    layout_for = lru_cache(256)(partial(layout_of, options=options))
    unseen = {role: name for role, name in options.named_fields().items() if name}
    names: Iterable[str] = ()
    try:
        for item in rows:
            if isinstance(item, Problem):
                yield item
                continue
            number, fields = item
            layout = layout_for(tuple(fields))
            if unseen and not layout.fault:
                unseen = {role: name for role, name in unseen.items() if role not in layout.roles}
                names = fields
            if "date" in layout.roles:
                orders.add(order_shown_by(fields[layout.roles["date"]]))
            yield number, fields, layout
    except InputError as error:
        # Caught here so that rows which wait for their date order are not lost with it.
        yield Problem("failed", str(error))
    # Any record may lack a field, but one that they all lack is likely misspelt.
    if names:
        yield from (Problem("warning", missing_field(role, name, names)) for role, name in unseen.items())


def _record(item: _Ready, date_order: str | None) -> Record | Problem:
    if isinstance(item, Problem):
        return item
    number, fields, layout = item
    try:
        return checked_record(fields, layout, date_order, number)
    except AmbiguousDateError:
        raise
    except InputError as error:
        return Problem("failed", str(error), number)


def _after_all_dates(rows: Iterable[_Ready], orders: set[str | None]) -> Iterator[Record | Problem]:
    """Sets the rows aside until the last one has had its say: a file may well mix both orders."""
    with tempfile.SpooledTemporaryFile(32 * MIB) as waiting:
        count = 0
        for item in rows:
            waiting.write(_pickled(item))
            count += 1
        proven = orders - {None}
        order = proven.pop() if len(proven) == 1 else None
        waiting.seek(0)
        for _ in range(count):
            item = pickle.load(waiting)
            try:
                yield _record(item, order)
            except AmbiguousDateError as error:
                yield Problem("failed", str(error), item[0])


def _pickled(item: _Ready) -> bytes:
    try:
        return pickle.dumps(item)
    except RecursionError:
        return pickle.dumps(Problem("failed", TOO_DEEP, item.row if isinstance(item, Problem) else item[0]))
