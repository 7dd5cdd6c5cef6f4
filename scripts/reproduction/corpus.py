"""A corpus in a store in memory, with the settings that all its runs are scored by."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from graphsum import Evaluation, InputError, Run, Store

DUC = "duc2001.jsonl"
DUC_TOPICS = "duc2001-topics.jsonl"
GUM = "gum-wikinews.jsonl"
VCSUM = "vcsum-zh.jsonl.gz"
WMT = "wmt-news.jsonl"
NTREX = "ntrex.jsonl"

DUC_WORDS = 100


class Corpus:
    def __init__(
        self, documents: Path | Iterable[Mapping[str, Any]], references: Path, **scoring: Any
    ) -> None:
        self.store = Store(":memory:")
        self.references, self.scoring = references, scoring
        if isinstance(documents, Path):
            report = self.store.ingest(documents, jobs=1)
        else:
            report = self.store.add(documents, jobs=1)
        # Figures over part of a corpus would pass for the whole's.
        if failures := [problem for problem in report.problems if problem.outcome == "failed"]:
            raise InputError(str(failures[0]))

    def rank(self, **options: Any) -> Run:
        return self.store.rank(jobs=1, **options)

    def score(self, run: Run, against: Run | None = None) -> Evaluation:
        baseline = against.id if against and against.id != run.id else None
        return self.store.evaluate(self.references, run=run.id, against=baseline, **self.scoring)

    def topic_count(self) -> int:
        return int(self.store.sql("SELECT count(DISTINCT topic) FROM documents")[0][0])


def read_records(path: Path) -> list[dict[str, Any]]:
    try:
        return [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]
    except ValueError as error:
        raise InputError(f"{path} is not JSON Lines") from error
