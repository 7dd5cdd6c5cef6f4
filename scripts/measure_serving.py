"""Times each route of `graphsum serve` on a small store and a large one, and then browses one as it grows.

Make each store from `generate_corpus.py` with `ingest`, `brief` and `rank --clustering events --per cluster`.
Neither is changed.

Example: python scripts/measure_serving.py news-25000.db news-250000.db
"""

import argparse
import json
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

import httpx
import numpy as np
import psutil
from generate_corpus import DAYS, FIRST_DAY, news, spell, story_sizes

from graphsum import Store

GRAPHSUM = [sys.executable, "-m", "graphsum"]
SAMPLES, CLIENTS, ARRIVING = 20, 20, 1000
ROUTES = (
    "/",
    "/briefs",
    "/stories",
    "/stories?order=largest&since={month}&until={month}",
    "/stories/{story}",
    "/stories/{story}/articles",
    "/stories/{story}/accounts",
    "/stories/{story}/graph",
    "/events/{event}",
    "/documents/{document}",
    "/sentences/{sentence}",
    "/search?q={words}",
    "/search?q={common}",
    "/search?q={headline}?",
    "/timeline?q={headline}",
    "/api/briefs",
    "/api/stories",
    "/api/stories?order=latest",
    "/api/stories/{story}",
    "/api/timeline?story={story}",
    "/api/documents/{document}",
    "/api/search?q={words}",
    "/api/ask?q={headline}",
    "/api/summarize",
)
SUBJECTS = """
    SELECT stories.id AS story, event_id AS event, document_id AS document, stories.headline,
        substr(first_date, 1, 7) AS month, text,
        (SELECT min(id) FROM sentences WHERE document_id = documents.id) AS sentence
    FROM stories JOIN event_documents ON story_id = stories.id JOIN documents ON documents.id = document_id
    WHERE stories.documents BETWEEN 10 AND 14 GROUP BY stories.id"""

Subject = dict[str, str]


def subjects_in(path: Path) -> list[Subject]:
    """Stories of one size, so that a page has as much to show in either store."""
    found = Store(path, read_only=True).sql(SUBJECTS)
    subjects = [
        dict(zip(found.columns, row, strict=True)) for row in random.Random(0).sample(found.rows, SAMPLES)
    ]
    return [
        {**subject, "words": " ".join(subject["headline"].split()[:2]), "common": spell(rank)}
        for rank, subject in enumerate(subjects)
    ]


@contextmanager
def serving(path: Path) -> Iterator[tuple[httpx.Client, psutil.Process]]:
    with subprocess.Popen(
        [*GRAPHSUM, "serve", "--db", path, "--port", "0"], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            with httpx.Client(
                base_url=server.stdout.readline().split()[-1], trust_env=False, timeout=60
            ) as client:
                yield client, psutil.Process(server.pid)
        finally:
            server.terminate()


def milliseconds(client: httpx.Client, route: str, subject: Subject) -> float:
    started = time.perf_counter()
    if route == "/api/summarize":
        client.post(route, json={"texts": [subject["text"]]}).raise_for_status()
    else:
        client.get(route.format_map(subject)).raise_for_status()
    return 1000 * (time.perf_counter() - started)


def alone(small: Path, large: Path) -> list[dict[str, list[float]]]:
    """The stores take turns, so that other work on the machine slows both. The first round is not timed."""
    subjects, times = list(map(subjects_in, (small, large))), [defaultdict(list), defaultdict(list)]
    with serving(small) as (first, _), serving(large) as (second, _):
        for turn in range(-1, SAMPLES):
            for route in ROUTES:
                for client, own, timed in zip((first, second), subjects, times, strict=True):
                    taken = milliseconds(client, route, own[turn])
                    timed[route] += [taken] if turn >= 0 else []
    return times


def write(path: Path, until: float) -> int:
    """Ingests a day's articles and makes their brief, again and again."""
    rounds, day = 0, FIRST_DAY + timedelta(DAYS + 30)
    while time.monotonic() < until:
        rounds += 1
        generator, file = np.random.default_rng(rounds), path.with_name(f"day-{rounds}.jsonl")
        with file.open("w", encoding="utf-8") as lines:
            for record in news(generator, story_sizes(generator, ARRIVING)):
                own = {"id": f"{rounds}-{record['id']}", "date": str(day + timedelta(rounds))}
                print(json.dumps(record | own), file=lines)
        for command in (["ingest", file], ["brief"]):
            subprocess.run([*GRAPHSUM, *command, "--db", path], check=True, capture_output=True)
    return rounds


def under_load(store: Path, seconds: float) -> tuple[dict[str, list[float]], str]:
    times, errors, subjects = defaultdict(list), [], subjects_in(store)

    def browse(seed: int) -> None:
        choose = random.Random(seed).choice
        while time.monotonic() < until:
            route = choose(ROUTES)
            try:
                times[route].append(milliseconds(client, route, choose(subjects)))
            except httpx.HTTPError as error:
                errors.append(f"{route}: {error!r}")

    with tempfile.TemporaryDirectory() as folder:
        path = Path(shutil.copy(store, folder))
        with serving(path) as (client, server), ThreadPoolExecutor(CLIENTS + 1) as threads:
            # So that loading libraries is not taken for growth.
            list(threads.map(lambda route: milliseconds(client, route, subjects[0]), ROUTES * 2))
            until, memory = time.monotonic() + seconds, []
            work = [threads.submit(write, path, until), *(threads.submit(browse, n) for n in range(CLIENTS))]
            for _ in range(6):
                time.sleep(seconds / 6)
                own, *workers = (each.memory_info().rss / 1e6 for each in (server, *server.children()))
                memory.append(f"{own:.0f} + {sum(workers):.0f}")
            rounds, *_ = [each.result() for each in work]
    return times, "\n".join(
        [
            f"{CLIENTS} clients, {seconds:g} s, {rounds} ingests and briefs of {ARRIVING:,} articles: "
            f"{sum(map(len, times.values())):,} replies, {len(errors)} errors",
            f"MB of the server + its workers, every {seconds / 6:g} s: {', '.join(memory)}",
            f"load average: {psutil.getloadavg()[0]:.1f}",
            *errors[:5],
        ]
    )


def spread(times: list[float]) -> str:
    return "{:.0f} / {:.0f}".format(*np.percentile(times, [50, 95])) if times else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("small", type=Path)
    parser.add_argument("large", type=Path)
    parser.add_argument("--seconds", type=float, default=60, help="of browsing, on a copy of the large store")
    arguments = parser.parse_args()
    small, large = alone(arguments.small, arguments.large)
    loaded, outcome = under_load(arguments.large, arguments.seconds) if arguments.seconds else ({}, "")
    print(
        "Median / 95th percentile, in ms\n\n| route | small | large | ratio of medians | large, under load |"
    )
    print("| --- | ---: | ---: | ---: | ---: |")
    for route in ROUTES:
        ratio = np.median(large[route]) / np.median(small[route])
        cells = spread(small[route]), spread(large[route]), f"{ratio:.1f}", spread(loaded.get(route, []))
        print(f"| `{route}` | {' | '.join(cells)} |")
    print(f"\n{outcome}")


if __name__ == "__main__":
    main()
