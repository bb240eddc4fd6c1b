"""OpenCV on the CPU, in 8 bits wherever that gives the same picture."""

import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import cv2
import numpy as np

from .. import graphs
from ..pictures import Size, Tolerance, size_of
from ..timing import clock_ms
from . import Form

VERSION = cv2.__version__
TOLERANCES = {
    "grade": Tolerance(1),
    "tone": Tolerance(3),
    "unsharp": Tolerance(2),
    "edges": Tolerance(0, outliers=0.001),
    "warp": Tolerance(5),  # positions are rounded to a 32nd of a pixel
    "bloom": Tolerance(2),
}

STRIP_ROWS = 96
# How many rows a graph reads above and below a pixel, for those that can run in strips.
REACH = {
    "grade": 0,
    "tone": 0,
    "unsharp": len(graphs.UNSHARP_WEIGHTS) // 2,
    "edges": len(graphs.EDGES_WEIGHTS) // 2 + 1,
}
EDGE = cv2.BORDER_REPLICATE

Mat = Any  # an array or a cv2.UMat


class Recipes:
    """Each graph as a method. Every step reuses the buffer that it filled in the frame before."""

    def __init__(self, size: Size, channels: int) -> None:
        self.size = size
        self.channels = channels
        self._tone_curve = graphs.tone_curve(256)
        self._buffers: dict[int, Mat] = {}
        self._steps = 0

    def run(self, graph: str, image: Mat) -> Mat:
        self._steps = 0
        return getattr(self, graph)(image)

    def step(self, function: Callable, *arguments: Any, out: str = "dst", **options: Any) -> Mat:
        self._steps += 1
        options[out] = self._buffers.get(self._steps)
        self._buffers[self._steps] = function(*arguments, **options)
        return self._buffers[self._steps]

    def recolor(self, image: Mat, color: np.ndarray) -> Mat:
        matrix = color[:3] if self.channels == 3 else np.insert(color, 3, 0, axis=1)
        return self.step(cv2.transform, image, matrix)

    def gray(self, image: Mat) -> Mat:
        """cvtColor has BT.601's weights built in, but the Y of XYZ is BT.709's luma."""
        return self.step(cv2.extractChannel, self.step(cv2.cvtColor, image, cv2.COLOR_RGB2XYZ), 1)

    def blur(self, image: Mat, weights: np.ndarray, depth: int = -1) -> Mat:
        return self.step(cv2.sepFilter2D, image, depth, weights, weights, borderType=EDGE)

    def crop(self, image: Mat, margin: int) -> Mat:
        return image[margin : margin + self.size.height, margin : margin + self.size.width]

    def grade(self, image: Mat) -> Mat:
        first, second = graphs.GRADE_BYTE_COLORS
        return self.recolor(self.recolor(image, first), second)

    def tone(self, image: Mat) -> Mat:
        bright = self.step(cv2.LUT, image, graphs.TONE_BYTE_EXPOSURE)
        return self.step(cv2.LUT, self.recolor(bright, graphs.TONE_BYTE_COLOR), self._tone_curve)

    def soften(self, image: Mat) -> Mat:
        return self.blur(image, graphs.UNSHARP_WEIGHTS)

    def unsharp(self, image: Mat) -> Mat:
        amount = graphs.UNSHARP_AMOUNT
        return self.step(cv2.addWeighted, image, 1 + amount, self.soften(image), -amount, 0)

    def edges(self, image: Mat) -> Mat:
        soft = self.blur(self.gray(image), graphs.EDGES_WEIGHTS, cv2.CV_32F)
        across = self.step(cv2.Sobel, soft, -1, 1, 0, borderType=EDGE)
        down = self.step(cv2.Sobel, soft, -1, 0, 1, borderType=EDGE)
        slope = self.step(cv2.magnitude, across, down, out="magnitude")
        lines = self.step(cv2.compare, slope, graphs.EDGES_LEVEL, cv2.CMP_GT)
        to_color = cv2.COLOR_GRAY2RGB if self.channels == 3 else cv2.COLOR_GRAY2RGBA
        return self.step(cv2.cvtColor, lines, to_color)

    def warp(self, image: Mat) -> Mat:
        positions = graphs.warp_positions(*self.size)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        turned = self.step(cv2.warpAffine, image, positions, self.size, flags=flags)
        return self.recolor(turned, graphs.WARP_COLOR)

    def bloom(self, image: Mat) -> Mat:
        block = graphs.BLOOM_BLOCK
        blocks = Size(*map(graphs.bloom_blocks, self.size))
        padded = Size(blocks.width * block, blocks.height * block)
        right, below = (outer - inner - block for outer, inner in zip(padded, self.size))
        framed = self.step(cv2.copyMakeBorder, image, block, below, block, right, EDGE)
        small = self.step(cv2.subtract, framed, (float(graphs.BLOOM_FLOOR),) * 4)
        # Halving has a fast path that larger factors lack.
        for _ in range(block.bit_length() - 1):
            small = self.step(cv2.resize, small, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        soft = self.blur(small, graphs.BLOOM_WEIGHTS)
        halo = self.crop(self.step(cv2.resize, soft, padded), block)
        room = self.step(cv2.bitwise_not, image)
        return self.step(cv2.add, image, self.step(cv2.multiply, room, halo, scale=1 / 255))


class FixedPointRecipes(Recipes):
    """GaussianBlur filters bytes in fixed point, where sepFilter2D goes through floats."""

    def soften(self, image: Mat) -> Mat:
        window = (len(graphs.UNSHARP_WEIGHTS),) * 2
        return self.step(cv2.GaussianBlur, image, window, graphs.UNSHARP_SIGMA, borderType=EDGE)


def _whole(name: str, make_recipes: Callable[[], Recipes], graph: str, image: np.ndarray) -> Form:
    run = partial(make_recipes().run, graph, image)
    return Form(name, partial(clock_ms, run), lambda: run()[..., :3])


def _strips(name: str, make_recipes: Callable[[], Recipes], graph: str, image: np.ndarray) -> Form:
    """Strips stay in the cache, and spread the functions that use one thread over all cores."""
    output = np.empty_like(image)
    own = threading.local()
    pool = ThreadPoolExecutor(
        os.cpu_count(), initializer=lambda: setattr(own, "recipes", make_recipes())
    )

    def run_strip(top: int) -> None:
        above = min(top, REACH[graph])
        strip = own.recipes.run(graph, image[top - above : top + STRIP_ROWS + REACH[graph]])
        output[top : top + STRIP_ROWS] = strip[above : above + STRIP_ROWS]

    def run() -> None:
        list(pool.map(run_strip, range(0, len(image), STRIP_ROWS)))

    return Form(f"{name}, in strips", partial(clock_ms, run), lambda: output[..., :3])


def forms(graph: str, source: np.ndarray) -> Iterator[Form]:
    kinds = (
        {"": Recipes, ", fixed point": FixedPointRecipes} if graph == "unsharp" else {"": Recipes}
    )
    # Some functions are vectorized for three channels only, and some for four.
    for layout, image in (("RGBX", source), ("RGB", cv2.cvtColor(source, cv2.COLOR_RGBA2RGB))):
        for note, kind in kinds.items():
            make_recipes = partial(kind, size_of(image), image.shape[2])
            yield _whole(layout + note, make_recipes, graph, image)
            if graph in REACH:
                yield _strips(layout + note, make_recipes, graph, image)
