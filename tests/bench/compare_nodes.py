#!/usr/bin/env python3
"""Times single nodes beside OpenCV on the host's cores, and prints a Markdown table.

Only times are compared: tests/reference checks the nodes' pictures.
"""

import argparse
import json
import tempfile
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
from benchmark.timing import clock_ms, median_ms, run_program

WIDTH, HEIGHT = 1920, 1080
SIZE = (WIDTH, HEIGHT)
SECONDS = 0.3

RGBA = np.random.default_rng(1).random((HEIGHT, WIDTH, 4), np.float32)
RGB = RGBA[..., :3].copy()
RGBA8 = (RGBA * 255).astype(np.uint8)
RGB8 = RGBA8[..., :3].copy()
OUT = np.empty_like(RGBA)
OUT_RGB = np.empty_like(RGB)
TURN = cv2.getRotationMatrix2D((WIDTH / 2, HEIGHT / 2), 7, 1.3)
LEAN = np.array([[1, 0.05, 20], [0.02, 1, 10], [1e-5, 1e-5, 1]])
FIVE_BY_FIVE = np.arange(25, dtype=np.float32).reshape(5, 5) / 256


def square(radius: int) -> np.ndarray:
    return np.ones((2 * radius + 1,) * 2, np.uint8)


def gray() -> np.ndarray:
    return cv2.cvtColor(RGBA, cv2.COLOR_RGBA2GRAY)


def gray8() -> np.ndarray:
    return cv2.cvtColor(RGBA8, cv2.COLOR_RGBA2GRAY)


def sobel() -> np.ndarray:
    return cv2.magnitude(cv2.Sobel(RGBA, -1, 1, 0), cv2.Sobel(RGBA, -1, 0, 1), OUT)


def distances() -> np.ndarray:
    mask = cv2.compare(gray(), 0.5, cv2.CMP_GT)
    return cv2.distanceTransform(mask, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)


Case = tuple[str, Callable[[], object]]

IN_FLOAT: list[Case] = [
    ("gaussian_blur(a, sigma=2)", lambda: cv2.GaussianBlur(RGBA, (13, 13), 2, OUT)),
    ("gaussian_blur(a, sigma=32)", lambda: cv2.GaussianBlur(RGBA, (193, 193), 32, OUT)),
    ("box_blur(a, radius=2)", lambda: cv2.blur(RGBA, (5, 5), OUT)),
    ("box_blur(a, radius=50)", lambda: cv2.blur(RGBA, (101, 101), OUT)),
    ("erode(a, radius=2)", lambda: cv2.erode(RGBA, square(2), OUT)),
    ("erode(a, radius=50)", lambda: cv2.erode(RGBA, square(50), OUT)),
    ("open(a, radius=2)", lambda: cv2.morphologyEx(RGBA, cv2.MORPH_OPEN, square(2), OUT)),
    ("median(a, radius=1)", lambda: cv2.medianBlur(RGBA, 3, OUT)),
    ("median(a, radius=2)", lambda: cv2.medianBlur(RGBA, 5, OUT)),
    ("convolve(a, kernel=weights, width=5)", lambda: cv2.filter2D(RGBA, -1, FIVE_BY_FIVE, OUT)),
    ("sobel(a)", sobel),
    ("laplacian(a)", lambda: cv2.Laplacian(RGBA, -1, OUT)),
    ("bilateral(a, sigma=2)", lambda: cv2.bilateralFilter(RGB, -1, 0.2, 2, OUT_RGB)),
    ("harris(a)", lambda: cv2.cornerHarris(gray(), 3, 3, 0.04)),
    ("distance_transform(a)", distances),
    ("to_hsv(a)", lambda: cv2.cvtColor(RGB, cv2.COLOR_RGB2HSV, OUT_RGB)),
    ("to_lab(a)", lambda: cv2.cvtColor(RGB, cv2.COLOR_RGB2Lab, OUT_RGB)),
    ("flip(a)", lambda: cv2.flip(RGBA, 1, OUT)),
    ("rotate(a)", lambda: cv2.rotate(RGBA, cv2.ROTATE_90_CLOCKWISE)),
    (
        "resize(a, 2880, 1620)",
        lambda: cv2.resize(RGBA, (2880, 1620), interpolation=cv2.INTER_LANCZOS4),
    ),
    ("transform(a, angle=7, scale=1.3)", lambda: cv2.warpAffine(RGBA, TURN, SIZE, OUT)),
    ("corner_pin(a, 20, 10)", lambda: cv2.warpPerspective(RGBA, LEAN, SIZE, OUT)),
]

# OpenCV has these for 8 bits only.
IN_BYTES: list[Case] = [
    ("median(a, radius=10)", lambda: cv2.medianBlur(RGBA8, 21)),
    ("non_local_means(a)", lambda: cv2.fastNlMeansDenoising(RGB8, None, 15, 3, 11)),
    ("canny(a)", lambda: cv2.Canny(cv2.GaussianBlur(gray8(), (9, 9), 1.4), 40, 100, None, 3, True)),
    ("equalize(a)", lambda: cv2.equalizeHist(gray8())),
    ("clahe(a)", lambda: cv2.createCLAHE(2).apply(gray8())),
    ("otsu_threshold(a)", lambda: cv2.threshold(gray8(), 0, 255, cv2.THRESH_OTSU)),
]


def time_opencv(work: Callable[[], object]) -> float:
    work()
    return median_ms(lambda: clock_ms(work), SECONDS)


def time_node(call: str, program: str, device: str, folder: Path) -> float:
    graph = folder / "node.weld"
    weights = FIVE_BY_FIVE.ravel().tolist()
    graph.write_text(
        f"pixweld 1\nparam weights = {weights}\na = input()\nb = {call}\nc = output(b)\n"
    )
    options = ["--size", f"{WIDTH}x{HEIGHT}", "--format", "rgbaf", "--device", device, "--json"]
    return float(json.loads(run_program(program, "bench", graph, *options))["frame_ms"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pixweld", required=True, help="the program to time")
    parser.add_argument("--device", default="cpu", help="as in pixweld")
    arguments = parser.parse_args()

    print(f"OpenCV {cv2.__version__} with {cv2.getNumThreads()} threads.\n")
    print("| node | Pixweld | OpenCV | ratio |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for cases, note in ((IN_FLOAT, ""), (IN_BYTES, " (8-bit)")):
            for call, work in cases:
                ours = time_node(call, arguments.pixweld, arguments.device, Path(folder))
                theirs = time_opencv(work)
                row = f"| `{call}` | {ours:.3g} | {theirs:.3g}{note} | {theirs / ours:.3g}× |"
                print(row, flush=True)


if __name__ == "__main__":
    main()
