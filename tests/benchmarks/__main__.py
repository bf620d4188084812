"""Run `python -m tests.benchmarks [NAME...]`: each bench_NAME.py yields rows from `timings()`."""

import importlib
import os
import sys
import tempfile
from pathlib import Path


def duration(seconds):
    if seconds >= 1:
        return f"{seconds:.2f} s"
    return f"{seconds * 1000:.{0 if seconds >= 0.1 else 1 if seconds >= 0.01 else 2}f} ms"


def main(names):
    every = sorted(path.stem[6:] for path in Path(__file__).parent.glob("bench_*.py"))
    print("| Job | Interface | f1tutor | Peer | Ratio | Note |\n|---|---|---|---|---|---|")
    for name in names or every:
        for row in importlib.import_module(f"tests.benchmarks.bench_{name}").timings():
            peer = ratio = ""
            if row.peer_seconds:
                peer = f"{row.peer}: {duration(row.peer_seconds)}"
                ratio = f"{row.peer_seconds / row.seconds:.1f}x"
            cells = (row.job, row.interface, duration(row.seconds), peer, ratio, row.note)
            print("|", " | ".join(cells), "|", flush=True)


with tempfile.TemporaryDirectory() as home:
    os.environ["F1TUTOR_HOME"] = home
    main(sys.argv[1:])
