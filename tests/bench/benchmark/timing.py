"""Clocks, and running other programs."""

import statistics
import subprocess
import time
from collections.abc import Callable


class BenchError(Exception):
    """A failure whose message is enough for the user."""


def run_program(*command: object) -> bytes:
    """Returns the program's standard output."""
    words = [str(word) for word in command]
    try:
        done = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True)
    except OSError as error:
        raise BenchError(f"Cannot run '{words[0]}': {error.strerror}.") from error
    if done.returncode != 0:
        cause = done.stderr.decode(errors="replace").strip()
        raise BenchError(f"'{' '.join(words)}' exited with {done.returncode}:\n{cause}")
    return done.stdout


def clock_ms(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def median_ms(time_frame: Callable[[], float], seconds: float) -> float:
    """The median of as many frames as fit in `seconds`, and of one at least."""
    end = time.perf_counter() + seconds
    times = [time_frame()]
    while time.perf_counter() < end:
        times.append(time_frame())
    return statistics.median(times)
