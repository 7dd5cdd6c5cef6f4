"""Where batches run: in this process, in a pool of local ones, or on a Dask cluster."""

import gc
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from itertools import chain, islice
from typing import Any, Self, TypeVar

from graphsum.errors import OptionError, WorkerError
from graphsum.options import check_whole_number

Context = TypeVar("Context")
Item = TypeVar("Item")
Task = TypeVar("Task")
Result = TypeVar("Result")

_TASKS_PER_WORKER = 3  # Enough to keep a worker busy, and few enough to bound memory.
_OBJECTS_BETWEEN_COLLECTIONS = 500_000
_SCHEDULER_SECONDS = 10
_FIRST_WORKER_SECONDS = 60
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class Workers:
    def __init__(self, jobs: int | None = None, scheduler: str | None = None) -> None:
        check_whole_number("jobs", jobs)
        self.jobs = jobs or _cores()
        self.scheduler = scheduler
        self._submit: Callable[..., Any] | None = None
        self._failures: tuple[type[BaseException], ...] = ()
        self._slots = self.jobs
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        self._cleanup.callback(gc.set_threshold, *gc.get_threshold())
        collect_rarely()
        if self.scheduler is not None:
            self._connect(self.scheduler)
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def map(
        self, function: Callable[[Task], Result], tasks: Iterable[tuple[Context, Task]], *, pool_from: int
    ) -> Iterator[tuple[Context, Result]]:
        """Each task's result in order, with its context, which stays in this process.

        Fewer than `pool_from` tasks are done here sooner than a pool would start.
        """
        tasks = iter(tasks)
        if self._submit is None and self.jobs > 1:
            first = list(islice(tasks, pool_from))
            tasks = chain(first, tasks)
            if len(first) == pool_from:
                self._start_pool()
        if self._submit is None:
            for context, task in tasks:
                yield context, function(task)
            return
        pending: deque[tuple[Context, Any]] = deque()
        try:
            for context, task in tasks:
                pending.append((context, self._submit(function, task)))
                while pending and (len(pending) >= _TASKS_PER_WORKER * self._slots or pending[0][1].done()):
                    context, future = pending.popleft()
                    yield context, future.result()
            for context, future in pending:
                yield context, future.result()
        except self._failures as error:
            cause = str(error).partition("\n")[0] or type(error).__name__
            raise WorkerError(f"a worker failed, perhaps for lack of memory: {cause}") from error

    def _start_pool(self) -> None:
        # loky starts fresh interpreters (igraph hangs in a fork) without rerunning the caller's script.
        from loky import BrokenProcessPool, ProcessPoolExecutor

        pool = ProcessPoolExecutor(self.jobs, initializer=_serve, initargs=(os.getpid(),), env=_ONE_THREAD)
        self._cleanup.callback(pool.shutdown, kill_workers=True)
        self._submit, self._failures = pool.submit, (BrokenProcessPool,)

    def _connect(self, address: str) -> None:
        try:
            from distributed import Client, KilledWorker
        except ImportError:
            raise OptionError(
                '--scheduler needs Dask: run pip install ".[dask]" in a clone of graphsum'
            ) from None
        from concurrent.futures import CancelledError

        try:
            client = self._cleanup.enter_context(
                Client(address, timeout=_SCHEDULER_SECONDS, set_as_default=False)
            )
            client.wait_for_workers(1, timeout=_FIRST_WORKER_SECONDS)
        except (OSError, ValueError) as error:
            raise WorkerError(f"cannot use the scheduler at {address}: {error}") from error
        self._slots = sum(client.nthreads().values())
        self._submit = lambda function, task: client.submit(_Call(function, task), pure=False)
        self._failures = (KilledWorker, CancelledError)


class _Call:
    """A task as one opaque object: Dask would search plain arguments, item by item, for futures."""

    def __init__(self, function: Callable[[Any], Any], task: Any) -> None:
        self.function, self.task = function, task
        self.__name__ = function.__name__

    def __call__(self) -> Any:
        return self.function(self.task)


def batches(items: Iterable[Item], size_of: Callable[[Item], int], limit: int) -> Iterator[list[Item]]:
    """Consecutive items, closed as soon as their sizes reach the limit."""
    batch, size = [], 0
    for item in items:
        batch.append(item)
        size += size_of(item)
        if size >= limit:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def collect_rarely() -> None:
    """The work makes millions of short-lived tuples and few cycles, so frequent searches are a waste."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def own_process() -> None:
    """Settings for a process that runs nothing but graphsum, which a library call must not impose."""
    collect_rarely()
    # igraph imports matplotlib wherever it is installed, which takes half a second and writes a font cache.
    sys.modules.setdefault("matplotlib", None)  # type: ignore[arg-type]


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _serve(parent: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive one that is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    own_process()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
