"""The sets of documents with human summaries, each in a half to fit on and a half to measure on."""

import gzip
import json
from collections import defaultdict
from hashlib import sha256
from pathlib import Path
from typing import Any

Record = dict[str, Any]


def read_records(data: Path, name: str) -> list[Record]:
    plain = data / f"{name}.jsonl"
    content = (
        plain.read_bytes() if plain.exists() else gzip.decompress((data / f"{name}.jsonl.gz").read_bytes())
    )
    return [json.loads(line) for line in content.splitlines() if line.strip()]


def read_half(data: Path, name: str, *, held_out: bool) -> list[Record]:
    """Each record has `references`. A topic's articles, and a meeting's segments, are in the same half.

    The reference of a QMSum meeting is its general summary, followed by the answers to its other questions.
    """
    records = read_records(data, name)
    of_topic = defaultdict(list)
    if name in ("qmsum", "multinews"):
        for row in sorted(read_records(data, f"{name}-topics"), key=lambda row: "spans" in row):
            of_topic[row["topic"]] += row["references"]
    for record in records:
        record.setdefault("references", record.pop("references_zh", None) or of_topic[record.get("topic")])
    return [record for record in records if _is_held_out(record) == held_out]


def _is_held_out(record: Record) -> bool:
    group = record.get("topic") or record["id"].partition("_")[0]
    return sha256(group.encode()).digest()[0] % 2 == 1
