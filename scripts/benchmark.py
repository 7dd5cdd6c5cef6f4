"""Times graphsum beside summa and sumy, as whole processes in one run, and prints Markdown tables.

DATA holds duc2001.jsonl, duc2001-train.jsonl, reuters.jsonl.gz and wikinews.jsonl.gz.
"""

import argparse
import gzip
import json
import os
import platform
import random
import shutil
import sqlite3
import statistics
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version
from pathlib import Path

from peers import PEERS
from stages import STAGES, stage_seconds
from timing import Timing, timed

SCRIPTS = Path(__file__).resolve().parent
GRAPHSUM = [sys.executable, "-m", "graphsum"]
COLLAB = ["--method", "collab"]
METHODS = {"collab": COLLAB, "default": []}
PARTS = ("small", "large", "update", "stages", "lookups", "growth", "scale")
LOOKUPS = 200


@dataclass(frozen=True)
class Ours:
    """`ingest` plus `rank`, and the store that they left."""

    timing: Timing
    store: Path

    def value(self, query: str) -> int:
        with closing(sqlite3.connect(self.store)) as connection:
            return int(connection.execute(query).fetchone()[0])

    def __str__(self) -> str:
        megabytes = self.store.stat().st_size / 1e6
        return f"{self.timing.seconds:.1f} s, {self.timing.megabytes:,.0f} MB; store {megabytes:,.0f} MB"


class Benchmark:
    def __init__(self, data: Path, scratch: Path, repeats: int, peers: Sequence[str]) -> None:
        self.data, self.scratch, self.repeats, self.peers = data, scratch, repeats, peers
        self.large_corpus = [data / "reuters.jsonl.gz", data / "wikinews.jsonl.gz"]

    def ours(
        self, paths: Sequence[Path], options: Sequence[str], *, base: Path | None = None, repeats: int = 0
    ) -> Ours:
        """The median of several runs, each into a new store or a fresh copy of `base`."""
        store = Path(tempfile.mkdtemp(dir=self.scratch)) / "graphsum.db"
        timings = []
        for _ in range(repeats or self.repeats):
            store.unlink(missing_ok=True)
            if base:
                shutil.copy(base, store)
                os.sync()  # Or the first commit would pay for writing the copy.
            ingest = timed([*GRAPHSUM, "ingest", "--db", store, *paths])
            timings.append(ingest.then(timed([*GRAPHSUM, "rank", "--db", store, *options])))
        return Ours(sorted(timings, key=lambda timing: timing.seconds)[len(timings) // 2], store)

    def against_peers(self, ours: dict[str, Ours], arguments: Sequence[object]) -> None:
        theirs = {
            peer: timed([sys.executable, SCRIPTS / "peers.py", peer, *arguments]) for peer in self.peers
        }
        fastest = min(timing.seconds for timing in theirs.values())
        for work, result in ours.items():
            cells = [f"{timing.seconds:.1f} s, {timing.megabytes:,.0f} MB" for timing in theirs.values()]
            row(work, result, *cells, f"{fastest / result.timing.seconds:.1f}x")

    def generated(self, name: str, *options: object) -> list[Path]:
        path = self.scratch / f"{name}.jsonl.gz"
        timed([sys.executable, SCRIPTS / "generate_corpus.py", path, *options])
        return [path]

    @cached_property
    def full(self) -> dict[str, Ours]:
        return {name: self.ours(self.large_corpus, options) for name, options in METHODS.items()}

    def small(self) -> None:
        table("work", "graphsum", *self.peers, "speed over the fastest peer")
        both = [self.data / "duc2001.jsonl", self.data / "duc2001-train.jsonl"]
        self.against_peers({"DUC2001, both files, collab": self.ours(both, COLLAB)}, both)
        per_topic = [*COLLAB, "--links", "uniform", "--per", "cluster", "--clustering", "given"]
        self.against_peers(
            {"DUC2001 topics, collab": self.ours(both[:1], per_topic)}, [both[0], "--per-topic"]
        )

    def large(self) -> None:
        table("work", "graphsum", *self.peers, "speed over the fastest peer")
        self.against_peers(
            {f"large corpus, {name}": ours for name, ours in self.full.items()}, self.large_corpus
        )
        collab = self.full["collab"]
        edges = collab.value("SELECT sum(edges) FROM graphs")
        size = collab.value(
            """SELECT sum(pgsize) FROM dbstat JOIN sqlite_master USING (name)
            WHERE tbl_name IN ('graphs', 'graph_nodes')"""
        )
        table("stored edges", "bytes an edge, with indexes", "the whole store, per edge")
        row(f"{edges:,}", f"{size / edges:.1f}", f"{collab.store.stat().st_size / edges:.1f}")

    def held_back(self, which: str) -> tuple[Path, Path]:
        """The large corpus without the newest or a random 1% of its articles, and those."""
        lines = [
            line for path in self.large_corpus for line in gzip.decompress(path.read_bytes()).splitlines(True)
        ]
        count, indexes = len(lines) // 100, range(len(lines))
        if which == "newest":
            late = set(sorted(indexes, key=lambda index: json.loads(lines[index]).get("date") or "")[-count:])
        else:
            late = set(random.Random(0).sample(indexes, count))
        old, new = self.scratch / "old.jsonl", self.scratch / "new.jsonl"
        old.write_bytes(b"".join(line for index, line in enumerate(lines) if index not in late))
        new.write_bytes(b"".join(lines[index] for index in sorted(late)))
        return old, new

    def update(self) -> None:
        full = self.full
        table("1% added and ranked", "graphsum", "share of the full time", "share of the edges ranked anew")
        for which in ("newest", "random"):
            old, new = self.held_back(which)
            for name, options in METHODS.items():
                result = self.ours([new], ["--update"], base=self.ours([old], options, repeats=1).store)
                anew = result.value(
                    """SELECT sum(edges) FROM rankings
                    WHERE id NOT IN (SELECT ranking_id FROM run_clusters WHERE run_id = 1)"""
                ) / result.value("SELECT edges FROM runs WHERE id = 2")
                share = result.timing.seconds / full[name].timing.seconds
                row(f"{which}, {name}", result, f"{share:.1%}", f"{anew:.0%}")

    def stages(self) -> None:
        old, new = self.held_back("random")
        work = {"99% of the large corpus": (old, COLLAB), "the other 1%, at random": (new, ["--update"])}
        store = self.scratch / "stages.db"
        table("seconds in one process, collab", *STAGES, "the rest", "documents", "million edges written")
        for name, (path, options) in work.items():
            seconds = stage_seconds(store, path, options)
            with closing(sqlite3.connect(store)) as connection:
                sizes = connection.execute(
                    """SELECT (SELECT added FROM ingests ORDER BY id DESC), sum(edges) / 1e6 FROM rankings
                    WHERE id IN (SELECT ranking_id FROM run_clusters GROUP BY 1
                        HAVING min(run_id) = (SELECT max(id) FROM runs))"""
                ).fetchone()
            row(name, *(f"{value:.1f}" for value in seconds), f"{sizes[0]:,}", f"{sizes[1]:.1f}")

    def lookups(self) -> None:
        table("lookup", "mean", "slowest", "full scan", "mean share")
        with closing(sqlite3.connect(self.full["collab"].store)) as connection:

            def seconds(query: str, *parameters: object) -> float:
                started = time.perf_counter()
                connection.execute(query, parameters).fetchall()
                return time.perf_counter() - started

            for view, summed, column, keys in [
                ("ranked_sentences", "score + length(text)", "document", "name FROM documents"),
                ("neighbors", "weight", "sentence_id", "id FROM sentences"),
            ]:
                query = f"SELECT sum({summed}) FROM {view} WHERE run_id = 1"
                sample = random.Random(0).sample(connection.execute(f"SELECT {keys}").fetchall(), LOOKUPS)
                times = [seconds(f"{query} AND {column} = ?", *key) for key in sample]
                mean, scan = statistics.fmean(times), seconds(query)
                cells = (f"{1000 * value:,.2f} ms" for value in (mean, max(times), scan))
                row(f"{view} by {column}", *cells, f"{mean / scan:.3%}")

    def growth(self) -> None:
        table("work", "a tenth", "the whole", "ratio of times")
        for work, shape, size_flag, size, options in [
            ("one cluster", "--one-story", "--articles", 12_000, ["--clustering", "one", "--per", "cluster"]),
            ("one book", "--book", "--sentences", 100_000, []),
        ]:
            corpora = [self.generated(f"{shape}{n}", shape, size_flag, n) for n in (size // 10, size)]
            for name, method in METHODS.items():
                tenth, whole = (self.ours(corpus, [*method, *options], repeats=1) for corpus in corpora)
                label = f"{work}, {whole.value('SELECT sentences FROM runs'):,} sentences, {name}"
                row(label, tenth, whole, f"{whole.timing.seconds / tenth.timing.seconds:.1f}")

    def scale(self) -> None:
        corpus = self.generated("scale", "--articles", 250_000)
        table("250,000 generated articles", "sentences", "edges", "graphsum", "times the large corpus")
        for name, options in METHODS.items():
            result = self.ours(corpus, options, repeats=1)
            sizes = (f"{result.value(f'SELECT {column} FROM runs'):,}" for column in ("sentences", "edges"))
            row(name, *sizes, result, f"{result.timing.seconds / self.full[name].timing.seconds:.1f}")
            result.store.unlink()


def table(*columns: str) -> None:
    print()
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--peers", nargs="+", choices=PEERS, default=PEERS)
    parser.add_argument("--repeats", type=int, default=3, help="of graphsum's runs on the real corpora")
    arguments = parser.parse_args()
    packages = ", ".join(f"{name} {version(name)}" for name in ("graphsum", "summa", "sumy"))
    machine = f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {os.cpu_count()} cores"
    print(f"{packages}; {machine}.")
    print("sumy has a regular-expression tokenizer in place of its own, which needs a download.")
    with tempfile.TemporaryDirectory() as scratch:
        benchmark = Benchmark(arguments.data, Path(scratch), arguments.repeats, arguments.peers)
        for part in arguments.only:
            getattr(benchmark, part)()


if __name__ == "__main__":
    main()
