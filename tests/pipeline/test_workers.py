import os
import subprocess
import sys

import pytest

from graphsum import Store, WorkerError
from graphsum.pipeline import corpus, ingest, workers
from graphsum.pipeline.workers import Workers
from tests import dense
from tests.support import EXAMPLES

RECORDS = [
    {**record, "id": f"{seed}/{record['id']}", "topic": f"{seed}/{record['topic']}"}
    for seed in range(6)
    for record in dense.irregular_records(seed)
]


def results(store, **where):
    store.add(RECORDS, **where)
    store.ingest(EXAMPLES, **where)
    signatures = [store.rank(method=method, words=30, **where).signature for method in ("collab", "coverage")]
    tables = [store.sql(f"SELECT * FROM {view}") for view in ("ranked_sentences", "edges", "keywords")]
    return signatures, tables


@pytest.fixture
def expected(tmp_path, monkeypatch):
    """The result in one process, ranked in one batch. After it, batches are tiny."""
    monkeypatch.setattr(ingest, "BATCH_CHARS", 2000)
    alone = results(Store(tmp_path / "alone.db"), jobs=1)
    monkeypatch.setattr(corpus, "BATCH_SENTENCES", 10)
    monkeypatch.setattr("graphsum.pipeline.rank.BATCH_SENTENCES", 10)
    return alone


def test_neither_workers_nor_batches_change_the_result(store, expected):
    assert results(store, jobs=2) == expected


def process_id(_):
    return os.getpid()


def test_a_small_job_starts_no_pool_and_a_large_one_does():
    with Workers(2) as pool:
        assert {pid for _, pid in pool.map(process_id, [(0, 0)] * 3, pool_from=4)} == {os.getpid()}
        assert [*pool.map(abs, [(n, -n) for n in range(20)], pool_from=4)] == [(n, n) for n in range(20)]
        with pytest.raises(WorkerError, match="a worker failed"):
            list(pool.map(os._exit, [(0, 1)], pool_from=4))


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "from graphsum.pipeline.workers import Workers\n"
        "with Workers(2) as pool:\n"
        "    print(list(pool.map(abs, [(0, -1)], pool_from=1)))\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=60, check=True)
    assert (done.stdout, done.stderr) == ("[(0, 1)]\n", "")


@pytest.fixture
def dask(tmp_path):
    """A real scheduler, and two worker processes that live in another folder than the store."""
    from distributed import LocalCluster

    (tmp_path / "elsewhere").mkdir()
    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None, silence_logs=50) as cluster:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address]
        command += ["--no-nanny", "--no-dashboard", "--nthreads", "1", "--host", "127.0.0.1"]
        processes = [
            subprocess.Popen(command, cwd=tmp_path / "elsewhere", stderr=subprocess.DEVNULL) for _ in "ab"
        ]
        try:
            cluster.wait_for_workers(2, timeout=60)
            yield cluster.scheduler_address, processes
        finally:
            for process in processes:
                process.kill()
                process.wait()


def test_dask_gives_the_local_result_though_a_worker_is_killed(tmp_path, expected, dask):
    address, processes = dask

    def kill_one(stage, done, total):
        if stage == "Ranking" and done:
            processes[0].kill()

    assert results(Store(tmp_path / "dask.db", progress=kill_one), scheduler=address) == expected
    assert [process.poll() for process in processes] == [-9, None]


def test_an_absent_scheduler_is_one_clear_error(store, monkeypatch):
    monkeypatch.setattr(workers, "_SCHEDULER_SECONDS", 0.2)
    with pytest.raises(WorkerError, match=r"cannot use the scheduler at 127\.0\.0\.1:1"):
        store.add("Cats nap.", scheduler="127.0.0.1:1")
