"""OpenCV's OpenCL path: the CPU peer's steps, on UMats that stay on the device."""

from collections.abc import Iterator

import cv2
import numpy as np

from ..pictures import size_of
from ..timing import clock_ms
from . import Form, opencv
from .opencv import Mat

if not cv2.ocl.useOpenCL():
    raise ImportError("OpenCV finds no OpenCL GPU")

VERSION = f"{cv2.__version__} on {cv2.ocl.Device.getDefault().name()}"
TOLERANCES = opencv.TOLERANCES

# OpenCV has no device timer in Python. Queuing several frames hides the cost of waiting for them.
BATCH = 10


class DeviceRecipes(opencv.Recipes):
    def recolor(self, image: Mat, color: np.ndarray) -> Mat:
        """cv2.transform has no OpenCL kernel, and would fetch the picture to the host."""
        red, green, blue, unused = self.step(cv2.split, image, out="mv")
        planes = []
        for r, g, b, offset in color[:3].tolist():
            part = self.step(cv2.addWeighted, red, r, green, g, offset, dtype=cv2.CV_32F)
            planes.append(self.step(cv2.addWeighted, part, 1, blue, b, 0, dtype=cv2.CV_8U))
        return self.step(cv2.merge, [*planes, unused])

    def crop(self, image: Mat, margin: int) -> Mat:
        width, height = self.size
        return cv2.UMat(image, (margin, margin + height), (margin, margin + width))


class GaussianBlurRecipes(opencv.FixedPointRecipes, DeviceRecipes):
    pass


def _form(name: str, recipes: opencv.Recipes, graph: str, image: Mat) -> Form:
    def run_batch() -> None:
        for _ in range(BATCH):
            recipes.run(graph, image)
        cv2.ocl.finish()

    return Form(
        name, lambda: clock_ms(run_batch) / BATCH, lambda: recipes.run(graph, image).get()[..., :3]
    )


def forms(graph: str, source: np.ndarray) -> Iterator[Form]:
    image = cv2.UMat(source)
    yield _form("RGBX", DeviceRecipes(size_of(source), 4), graph, image)
    if graph == "unsharp":
        yield _form("RGBX, fixed point", GaussianBlurRecipes(size_of(source), 4), graph, image)
