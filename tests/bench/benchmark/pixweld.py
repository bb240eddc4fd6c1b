"""Pixweld's side of the benchmark, through its command line."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from . import graphs, pictures
from .timing import clock_ms, run_program


class Pixweld:
    def __init__(self, program: str, device: str | None) -> None:
        self._program = program
        self._options = ["--device", device] if device else []
        self.version = run_program(program, "--version").decode().split()[-1]
        name = self._ask("explain", graphs.STILLS[0])["device"]
        devices = json.loads(run_program(program, "devices", "--json"))
        self.device: dict[str, Any] = next(each for each in devices if each["name"] == name)

    def _call(self, command: str, graph: str, *options: object) -> bytes:
        return run_program(self._program, command, graphs.path(graph), *self._options, *options)

    def _ask(self, command: str, graph: str, *options: object) -> dict[str, Any]:
        return json.loads(self._call(command, graph, "--json", *options))

    def bench(self, graph: str, size: pictures.Size) -> dict[str, Any]:
        return self._ask("bench", graph, "--size", size, "--format", "rgbx8")

    def apply(self, graph: str, source: Path) -> np.ndarray:
        target = source.with_name(f"{graph}.tif")
        self._call("run", graph, "-i", source, "-o", target)
        return pictures.read_picture(target)

    def count_video_kernels(self, size: pictures.Size) -> int:
        return len(
            self._ask("explain", graphs.VIDEO, "--size", size, "--format", "i420")["kernels"]
        )

    def first_video_frame(self, source: Path) -> np.ndarray:
        y4m = self._call("run", graphs.VIDEO, "-i", source, "-o", "-", "--frames", "0:1")
        return pictures.first_frame(y4m)

    def time_video(self, source: Path, frames: int) -> float:
        """Milliseconds from the start of the process to its end."""
        options = ("-i", source, "-o", "null", "--frames", f"0:{frames}")
        return clock_ms(lambda: self._call("run", graphs.VIDEO, *options))
