"""The programs that Pixweld is compared with, one module each.

A module raises ImportError if its peer cannot run here. Otherwise it has:

    VERSION     text for the report
    TOLERANCES  a Tolerance for each graph that the peer can express
    forms(graph, source)
                yields each Form worth trying; `source` is RGBX bytes, or the video's path
"""

import importlib
from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType

import numpy as np


@dataclass(frozen=True)
class Form:
    """One way to write a graph in a peer, ready to run."""

    name: str
    time: Callable[[], float]  # does the work once, and returns its milliseconds
    result: Callable[[], np.ndarray]  # RGB bytes after time(), or the video's first frame


@dataclass(frozen=True)
class Peer:
    name: str
    title: str
    device_type: str
    remedy: str

    def load(self) -> ModuleType:
        return importlib.import_module(f"{__name__}.{self.name}")


def _debian(package: str) -> str:
    return f"Install Debian's {package}, or run 'build-aux/bench --install'."


PEERS = (
    Peer("halide", "Halide", "cpu", _debian("python3-halide")),
    Peer("opencv", "OpenCV", "cpu", _debian("python3-opencv")),
    Peer("vips", "libvips", "cpu", _debian("libvips42")),
    Peer("ffmpeg", "ffmpeg", "cpu", _debian("ffmpeg")),
    Peer("torch", "torch.compile", "gpu", "Run 'pip install torch'; see docs/benchmark.md."),
    Peer("umat", "OpenCV UMat", "gpu", "Install the GPU's OpenCL driver."),
)
