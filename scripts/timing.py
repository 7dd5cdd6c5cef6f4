"""Wall time and peak memory of whole processes."""

import subprocess
import tempfile
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import psutil

SAMPLE_SECONDS = 0.1


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float
    """The most that the process and its workers held in memory together."""

    def then(self, other: "Timing") -> "Timing":
        return Timing(self.seconds + other.seconds, max(self.megabytes, other.megabytes))


def timed(command: Sequence[object]) -> Timing:
    peak, finished = 0, threading.Event()

    def watch(process: psutil.Process) -> None:
        nonlocal peak
        while not finished.wait(SAMPLE_SECONDS):
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))

    with tempfile.TemporaryFile() as errors:
        started = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=errors)
        threading.Thread(target=watch, args=[psutil.Process(process.pid)], daemon=True).start()
        status = process.wait()
        seconds = time.perf_counter() - started
        finished.set()
        if status:
            errors.seek(0)
            raise SystemExit(f"{' '.join(map(str, command))} failed:\n{errors.read().decode()}")
    return Timing(seconds, peak / 1e6)
