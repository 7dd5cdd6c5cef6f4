"""Replays a month of Wikinews as a brief a day, and checks what a reader was told.

python scripts/measure_brief.py DATA_FOLDER [--month 2005-07] [--pages FOLDER]
"""

import argparse
import gzip
import json
import sqlite3
import tempfile
from collections import Counter, defaultdict
from contextlib import closing
from pathlib import Path

from graphsum import Store


def by_day(data, month):
    """The articles from before the month, and those of each of its days."""
    earlier, days = [], defaultdict(list)
    with gzip.open(data / "wikinews.jsonl.gz", "rt", encoding="utf-8") as lines:
        for record in map(json.loads, lines):
            if record["date"][:7] == month:
                days[record["date"][:10]].append(record)
            elif record["date"] < month:
                earlier.append(record)
    return earlier, dict(sorted(days.items()))


def size(store):
    with closing(sqlite3.connect(store.path)) as plain:
        return plain.execute(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        ).fetchone()[0]


def replay(store, earlier, days, pages):
    if earlier:
        store.add(earlier)
        store.brief()
    counts, told = Counter(), set()
    for day, records in days.items():
        store.add(records)
        brief = store.brief(output=pages / f"{day}.txt" if pages else None)
        listed = Counter(name for event in brief.events for name in event.documents)
        names = {record["id"] for record in records}
        counts["new articles"] += len(names)
        counts["articles lost, or listed twice"] += sum(listed[name] != 1 for name in names)
        for event in brief.events:
            counts[f"events: {event.status}"] += 1
            counts["sentences"] += len(event.sentences)
            counts["background sentences"] += len(event.background)
            counts["changed figures and denials"] += len(event.changes)
            counts["old sentences unmarked"] += sum(
                s.document not in names or s.text in told for s in event.sentences
            )
            told.update(sentence.text for sentence in event.sentences)
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--month", default="2005-07")
    parser.add_argument("--pages", type=Path, help="write each day's brief into this folder")
    options = parser.parse_args()
    earlier, days = by_day(options.data, options.month)
    with tempfile.TemporaryDirectory() as folder:
        for name, count in sorted(
            replay(Store(Path(folder, "replay.db")), earlier, days, options.pages).items()
        ):
            print(f"{name}: {count}")
        daily, once = Store(Path(folder, "daily.db")), Store(Path(folder, "once.db"))
        replay(daily, [], days, None)
        once.add(record for records in days.values() for record in records)
        once.brief()
        print(f"the store after {len(days)} briefs, against one brief: {size(daily) / size(once):.2f}x")


if __name__ == "__main__":
    main()
