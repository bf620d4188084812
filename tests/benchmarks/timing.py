"""What every benchmark module shares: a result row and two stopwatches."""

import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

F1TUTOR = str(Path(sys.executable).with_name("f1tutor"))


class Timing(NamedTuple):
    job: str
    interface: str  # Python, terminal or notebook
    seconds: float
    peer: str = ""
    peer_seconds: float | None = None
    note: str = ""


def median_seconds(job, repeats=7):
    """The median wall time of a call, after one call that warms the caches."""
    job()
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def command_seconds(*words, repeats=5, **options):
    """The median wall time of a whole command, start-up included."""
    words = [str(word) for word in words]
    return median_seconds(
        lambda: subprocess.run(words, check=True, capture_output=True, **options), repeats
    )
