"""Times contenders side by side, each run in a process of its own.

A contender is a module-level function that does its imports and returns two functions: `work`,
which is timed, and `digest`, which turns what `work` returned into a value to compare.
Memory is the peak, less what the process held before `work`.
"""

import multiprocessing
import os
import platform
import statistics
import sys
import time
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

# A contender this many times slower than the best peer so far is stopped, and not run again.
CUTOFF = 1.5
# One run can be twice as slow as the next, so a peer within this of the best is repeated.
CLOSE = 2.5
# Seconds of timings after which a contender is not repeated: long runs vary the least.
ENOUGH = 8
# Libraries import some of their parts on first use. More than this many would distort a timing.
FEW_IMPORTS = 8


@dataclass
class Timing:
    seconds: list = field(default_factory=list)
    megabytes: list = field(default_factory=list)
    answer: object = None
    stopped_at: float | None = None
    failure: str | None = None

    @property
    def median(self):
        return statistics.median(self.seconds)

    @property
    def peak(self):
        return statistics.median(self.megabytes)

    def __bool__(self):
        return bool(self.seconds)

    def __str__(self):
        if self:
            return f"{self.median:.3g} s, {self.peak:,.0f} MB"
        return self.failure or f"over {self.stopped_at:.3g} s"


def run_once(contender, timing=None, timeout=600):
    timing = Timing() if timing is None else timing
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_child, args=(contender, theirs))
    process.start()
    theirs.close()
    try:
        ours.recv()  # the imports are done
        if ours.poll(timeout):
            (seconds, megabytes, imports), answer = ours.recv(), ours.recv()
            if timing and answer != timing.answer:
                raise SystemExit(f"{contender} gave {timing.answer}, and then {answer}.")
            timing.answer = answer
            if len(imports) > FEW_IMPORTS:
                raise SystemExit(f"{contender} was timed while it imported {imports}.")
            timing.seconds.append(seconds)
            timing.megabytes.append(megabytes)
            process.join(30)
        else:
            timing.stopped_at = timeout
    except EOFError:
        timing.failure = "failed"
    process.kill()
    process.join()
    return timing


def race(ours, peers, repeats=3, patience=0):
    """Timings by name. List the peers likeliest to win first; each gets `patience` seconds at least."""
    timings = {name: run_once(contender) for name, contender in ours.items()}
    best = 600
    for name, contender in peers.items():
        timings[name] = run_once(contender, timeout=max(patience, best * CUTOFF))
        best = min(best, timings[name].median) if timings[name] else best
    close = {n: c for n, c in peers.items() if timings[n] and timings[n].median <= best * CLOSE}
    for _ in range(repeats - 1):  # in turns, so that a noisy minute hits all alike
        for name, contender in (ours | close).items():
            if sum(timings[name].seconds) < ENOUGH:
                run_once(contender, timings[name])
    return timings


def machine():
    import duckdb

    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text().splitlines() if cpuinfo.exists() else []
    model = next(
        (line.split(": ")[1] for line in lines if "model name" in line), platform.machine()
    )
    return f"{model}, {os.cpu_count()} cores, Python {platform.python_version()}, DuckDB {duckdb.__version__}"


def table_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def table_head(title, *columns):
    print(f"\n### {title}\n")
    table_row(*columns)
    table_row(*["---"] * len(columns))


def contender(function, *arguments, **options):
    return partial(function, *arguments, **options)


def _child(prepare, pipe):
    work, digest = prepare()
    pipe.send(None)
    imported, loaded, start = set(sys.modules), megabytes_of("VmRSS"), time.perf_counter()
    result = work()
    seconds = time.perf_counter() - start
    # ru_maxrss of this process would include what its parent held when it was started.
    pipe.send((seconds, megabytes_of("VmHWM") - loaded, sorted(set(sys.modules) - imported)))
    pipe.send(digest(result))


def megabytes_of(figure):
    return int(Path("/proc/self/status").read_text().split(f"{figure}:")[1].split()[0]) / 1024
