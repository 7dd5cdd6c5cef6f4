"""Measure events and stories against known labels, in one language and across the two.

python scripts/measure_events.py DATA_FOLDER [PART ...]
"""

import argparse
import gzip
import json
import statistics
import time
import zlib
from collections import Counter, defaultdict
from datetime import date
from itertools import groupby
from pathlib import Path

from graphsum import Store
from graphsum.evaluation.clustering import b_cubed_f

LEVELS = {"allsides": "events", "dtels-zh": "stories"}


def read(data, name):
    with gzip.open(data / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def unlabelled(records):
    return [{key: value for key, value in record.items() if key != "topic"} for record in records]


def placed(records, daily=False):
    """For events and for stories, each record's group."""
    by_day = groupby(sorted(records, key=day), day)
    with Store(":memory:") as store:
        for part in (list(part) for _, part in by_day) if daily else [records]:
            store.add(unlabelled(part))
            store.track()
        rows = store.sql(
            "SELECT name, event_id, story_id FROM event_documents JOIN documents ON id = document_id"
        )
    return {"events": {row[0]: row[1] for row in rows}, "stories": {row[0]: row[2] for row in rows}}


def day(record):
    return date.fromisoformat(record["date"][:10]).toordinal()


def halves(records):
    """All of them, then each half of the topics."""
    return records, *([r for r in records if zlib.crc32(r["topic"].encode()) % 2 == odd] for odd in (0, 1))


def score(records, groups):
    kept = [record for record in records if record["id"] in groups]
    return b_cubed_f([record["topic"] for record in kept], [groups[record["id"]] for record in kept])


def cross_language_f(records, groups):
    def pairs(key):
        sides = Counter((key(record), record["lang"]) for record in records)
        return sum(count * sides[group, "zh"] for (group, lang), count in sides.items() if lang == "en")

    right = pairs(lambda record: (record["topic"], groups[record["id"]]))
    return 2 * right / (pairs(lambda record: record["topic"]) + pairs(lambda record: groups[record["id"]]))


def overlaid(data):
    """Both sets, with each Chinese story moved so that its median date falls among the English ones."""
    english, stories = read(data, "allsides"), defaultdict(list)
    for record in read(data, "dtels-zh"):
        stories[record["topic"]].append(record)
    days = sorted(map(day, english))
    chinese = []
    for turn, story in enumerate(stories.values()):
        shift = days[len(days) * turn // len(stories)] - statistics.median_low(map(day, story))
        chinese += [record | {"date": date.fromordinal(day(record) + shift).isoformat()} for record in story]
    return {"allsides": english, "dtels-zh": chinese}


def one_language(data, daily=False):
    for name, level in LEVELS.items():
        records = read(data, name)
        groups = placed(records, daily)[level]
        figures = ", ".join(f"{score(part, groups):.3f}" for part in halves(records))
        print(f"{name}, {level}{', day by day' * daily}, B-cubed F (all; each half): {figures}")


def items(data):
    records = [record for record in read(data, "itn") if record["lang"] in ("en", "zh")]
    for daily in (False, True):
        for level, groups in placed(records, daily).items():
            figures = ", ".join(f"{cross_language_f(part, groups):.3f}" for part in halves(records))
            print(f"itn, {level}{', day by day' * daily}, F over cross-language pairs: {figures}")


def mixed(data):
    sets = overlaid(data)
    together = placed([record for records in sets.values() for record in records])
    for name, level in LEVELS.items():
        apart = score(sets[name], placed(sets[name])[level])
        print(f"{name}, {level}: {apart:.3f} alone, {score(sets[name], together[level]):.3f} in one store")
    for level, groups in together.items():
        english, chinese = ({groups.get(record["id"]) for record in records} for records in sets.values())
        print(f"{level} with both languages: {len(english & chinese)} of {len(english | chinese)}")


def speed(data):
    def seconds(records):
        with Store(":memory:") as store:
            store.add(unlabelled(records))
            started = time.process_time()
            store.rank(clustering="events", per="cluster", jobs=1)
            return time.process_time() - started

    english, chinese = overlaid(data).values()
    apart = seconds(english) + seconds(chinese)
    print(f"tracking and ranking together, against apart: {seconds(english + chinese) / apart:.2f}x")


PARTS = {
    "whole": one_language,
    "daily": lambda data: one_language(data, daily=True),
    "items": items,
    "mixed": mixed,
    "speed": speed,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; all by default")
    options = parser.parse_args()
    for part in options.parts or PARTS:
        PARTS[part](options.data)
