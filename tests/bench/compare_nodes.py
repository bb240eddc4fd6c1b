#!/usr/bin/env python3
"""Times single nodes beside OpenCV on the host's cores, and prints a Markdown table.

Only times are compared: tests/reference checks the nodes' pictures.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

import cv2
from benchmark.node_cases import Case, list_cases, write_graph
from benchmark.node_frames import Frames
from benchmark.timing import BenchError, clock_ms, median_ms, run_program

WIDTH, HEIGHT = 1920, 1080


def time_opencv(case: Case, seconds: float) -> float:
    case.opencv()
    return median_ms(lambda: clock_ms(case.opencv), seconds)


def time_node(case: Case, arguments: argparse.Namespace) -> float:
    options = ["--size", f"{WIDTH}x{HEIGHT}", "--format", "rgbaf", "--json"]
    options += ["--device", arguments.device, "--seconds", arguments.seconds]
    with tempfile.TemporaryDirectory() as folder:
        graph = Path(folder, "node.weld")
        graph.write_text(write_graph([case]))
        return json.loads(run_program(arguments.pixweld, "bench", graph, *options))["frame_ms"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nodes", nargs="*", metavar="NODE", help="time only these")
    parser.add_argument("--pixweld", required=True, help="the program to time")
    parser.add_argument("--device", default="cpu", help="as in pixweld")
    parser.add_argument("--seconds", type=float, default=0.2, help="for each side of each row")
    arguments = parser.parse_args()

    cases = list_cases(Frames(WIDTH, HEIGHT))
    if unknown := sorted(set(arguments.nodes) - {case.node for case in cases}):
        parser.error(f"there is no comparison for '{unknown[0]}'")

    print(f"OpenCV {cv2.__version__} with {cv2.getNumThreads()} threads.\n")
    print("| node | Pixweld | OpenCV | ratio |\n|---|--:|--:|--:|")
    for case in cases:
        if case.node in arguments.nodes or not arguments.nodes:
            ours, theirs = time_node(case, arguments), time_opencv(case, arguments.seconds)
            name = f"`{case.call}`{' *' if case.in_bytes else ''}"
            figures = (f"{float(f'{number:.3g}'):g}" for number in (ours, theirs, theirs / ours))
            print(f"| {name} | {' | '.join(figures)}× |", flush=True)


if __name__ == "__main__":
    try:
        main()
    except BenchError as error:
        sys.exit(str(error))
