"""The many records of one file, whose dates tell each other whether the day or the month comes first."""

import pickle
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain
from typing import Any, TypeAlias

from graphsum.errors import InputError
from graphsum.readers.dates import AmbiguousDateError, order_shown_by
from graphsum.readers.fields import checked_record, record_from
from graphsum.readers.layout import layout_of
from graphsum.readers.limits import MIB, TOO_DEEP
from graphsum.readers.options import ReadOptions
from graphsum.readers.records import Problem, Record

Row: TypeAlias = tuple[int | None, Mapping[str, Any]]


def records_from(rows: Iterable[Row | Problem], options: ReadOptions) -> Iterator[Record | Problem]:
    """A record or a problem for each row, in order."""
    orders: set[str | None] = set()
    remaining = _noting_orders(rows, options, orders)
    for item in remaining:
        if isinstance(item, Problem):
            yield item
            continue
        try:
            yield checked_record(item[1], options, item[0])
        except AmbiguousDateError:
            yield from _after_all_dates(chain([item], remaining), options, orders)
        except InputError as error:
            yield Problem("failed", str(error), item[0])


def _noting_orders(
    rows: Iterable[Row | Problem], options: ReadOptions, orders: set[str | None]
) -> Iterator[Row | Problem]:
    try:
        for item in rows:
            if not isinstance(item, Problem):
                roles = layout_of(tuple(item[1]), options).roles
                if "date" in roles:
                    orders.add(order_shown_by(item[1][roles["date"]]))
            yield item
    except InputError as error:
        # Caught here so that rows which wait for their date order are not lost with it.
        yield Problem("failed", str(error))


def _after_all_dates(
    rows: Iterable[Row | Problem], options: ReadOptions, orders: set[str | None]
) -> Iterator[Record | Problem]:
    """Sets the rows aside until the last one has had its say: a file may well mix both orders."""
    with tempfile.SpooledTemporaryFile(32 * MIB) as waiting:
        count = 0
        for item in rows:
            try:
                waiting.write(pickle.dumps(item))
            except RecursionError:
                assert not isinstance(item, Problem)
                waiting.write(pickle.dumps(Problem("failed", TOO_DEEP, item[0])))
            count += 1
        if len(proven := orders - {None}) == 1:
            options = replace(options, date_order=proven.pop())
        waiting.seek(0)
        for _ in range(count):
            item = pickle.load(waiting)
            yield item if isinstance(item, Problem) else record_from(item[1], options, item[0])
