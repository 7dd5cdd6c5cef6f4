"""Five streams of news, each cut into a part for fitting and a part that is held out."""

import gzip
import json
import zlib
from collections import defaultdict

from graphsum import Store
from graphsum.graph.batch import analyse
from graphsum.store.documents import citable_articles
from graphsum.text.words import Segmenter

STREAMS = ("wire", "wikinews", "allsides", "timeline17", "dtels-zh")
# For each stream, whether a record is in the part for fitting, and whether in the held-out part.
_PARTS = {
    "wire": (lambda r: r["date"] < "1987-03-07", lambda r: "1987-03-23" <= r["date"] < "1987-03-28"),
    "wikinews": (lambda r: r["date"] < "2006-07", lambda r: "2007-07" <= r["date"] < "2008-07"),
    "allsides": (lambda r: r["date"] < "2021-06", lambda r: r["date"] >= "2021-06"),
    "timeline17": (
        lambda r: r["topic"] in ("haiti", "mj", "iraq"),
        lambda r: r["topic"] in ("syria", "finan"),
    ),
    "dtels-zh": (lambda r: is_fitted(r["topic"]), lambda r: not is_fitted(r["topic"])),
}
# Changes are rare, so they are drawn from all that no label of a change comes from.
_FOR_CHANGES = {
    "wire": lambda r: r["date"] >= "1987-03-16",
    "wikinews": lambda r: "2005-08" <= r["date"] < "2005-12-16" or _PARTS["wikinews"][1](r),
    "timeline17": lambda r: r["topic"] in ("syria", "finan", "bpoil"),
}


def records_of(data, name):
    path = data / f"{name}.jsonl"
    with (
        path.open(encoding="utf-8")
        if path.exists()
        else gzip.open(f"{path}.gz", "rt", encoding="utf-8") as lines
    ):
        return list(map(json.loads, lines))


def is_fitted(key):
    """True of half of all keys."""
    return zlib.crc32(str(key).encode()) % 2 == 0


def may_fit_changes(record):
    """Of DTELS, the fitted topics outside the months on which briefs are judged."""
    return is_fitted(record["topic"]) and not "2022-12" <= record["date"] < "2023-07"


def days_of(data, stream, *, held_out, for_changes=False):
    """The records of each day in turn, without their gold labels."""
    days = defaultdict(list)
    is_kept = (for_changes and _FOR_CHANGES.get(stream)) or _PARTS[stream][held_out]
    for record in filter(is_kept, records_of(data, stream)):
        days[record["date"][:10]].append({k: v for k, v in record.items() if k not in ("topic", "node")})
    return [days[day] for day in sorted(days)]


def reports_of(records):
    """As a store reads them."""
    with Store(":memory:") as store:
        store.add(records, jobs=1)
        ids = [id_ for (id_,) in store.sql("SELECT id FROM documents").rows]
        with store._database.reading() as session:
            articles = citable_articles(session, ids)
    return analyse(articles, None, Segmenter()).reports
