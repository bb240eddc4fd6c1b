"""Measures one graph: checks every peer's picture, then times Pixweld and the peers in turn."""

import statistics
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType

import numpy as np

from . import graphs, pictures
from .peers import Form
from .pictures import Difference, Size, Tolerance
from .pixweld import Pixweld
from .timing import median_ms

TURN_SECONDS = 0.3


@dataclass
class Trial:
    """How one form did when it was tried."""

    form: str
    ms: float
    difference: Difference


@dataclass
class PeerResult:
    tolerance: Tolerance
    trials: list[Trial]
    form: str  # the fastest
    ms: float = 0.0
    ratio: float = 0.0  # the peer's time over Pixweld's

    @property
    def agrees(self) -> bool:
        return all(trial.difference.agrees for trial in self.trials)


@dataclass
class Row:
    """Times are for one frame."""

    graph: str
    size: Size
    kernels: int = 0
    ms: float = 0.0
    copy_ms: float | None = None
    frames: int | None = None
    startup_ms: float | None = None
    peers: dict[str, PeerResult] = field(default_factory=dict)


class Bench:
    """`peers` maps names to loaded modules, and `folder` takes the temporary files."""

    def __init__(self, pixweld: Pixweld, peers: dict[str, ModuleType], rounds: int, folder: Path):
        self._pixweld = pixweld
        self._peers = peers
        self._rounds = rounds
        self._folder = folder

    def measure_still(self, graph: str, picture: np.ndarray) -> Row:
        row = Row(graph, pictures.size_of(picture))
        source = self._folder / "source.ppm"
        pictures.write_picture(source, picture)
        copies = []

        def time_pixweld() -> float:
            times = self._pixweld.bench(graph, row.size)
            row.kernels = times["kernels"]
            copies.append(times["copy_ms"])
            return times["frame_ms"]

        forms = self._try_peers(row, picture, self._pixweld.apply(graph, source))
        self._take_turns(row, time_pixweld, forms)
        row.copy_ms = statistics.median(copies)
        return row

    def measure_video(self, size: Size, frames: int) -> Row:
        row = Row(graphs.VIDEO, size, self._pixweld.count_video_kernels(size), frames=frames)
        source = self._folder / "source.y4m"
        pictures.write_video(source, size, frames)
        forms = self._try_peers(row, source, self._pixweld.first_video_frame(source))
        self._pixweld.time_video(source, 1)  # warm-up
        row.startup_ms = self._pixweld.time_video(source, 1)
        self._take_turns(row, lambda: self._pixweld.time_video(source, frames), forms)
        return row

    def _try_peers(self, row: Row, source: object, expected: np.ndarray) -> dict[str, Form]:
        """Adds each peer's trials to the row, and returns its fastest form."""
        fastest = {}
        for name, peer in self._peers.items():
            if tolerance := peer.TOLERANCES.get(row.graph):
                forms = {form.name: form for form in peer.forms(row.graph, source)}
                trials = [_try_form(row, form, expected, tolerance) for form in forms.values()]
                best = min(trials, key=lambda trial: trial.ms).form
                row.peers[name] = PeerResult(tolerance, trials, best)
                fastest[name] = forms[best]
        return fastest

    def _take_turns(self, row: Row, time_pixweld: Callable[[], float], forms: dict[str, Form]):
        """Taking turns spreads a machine's slow spells over all sides."""
        own: list[float] = []
        others: dict[str, list[float]] = {name: [] for name in forms}
        for _ in range(self._rounds):
            own.append(time_pixweld() / (row.frames or 1))
            for name, form in forms.items():
                others[name].append(_time_turn(row, form))
        row.ms = statistics.median(own)
        for name, result in row.peers.items():
            result.ms = statistics.median(others[name])
            result.ratio = result.ms / row.ms


def _time_turn(row: Row, form: Form) -> float:
    if row.frames:
        return form.time() / row.frames
    form.time()  # warm-up
    return median_ms(form.time, TURN_SECONDS)


def _try_form(row: Row, form: Form, expected: np.ndarray, tolerance: Tolerance) -> Trial:
    ms = _time_turn(row, form)
    return Trial(form.name, ms, pictures.compare(expected, form.result(), tolerance))
