"""The pictures that OpenCV works on in the single-node benchmark, and its ways to and from them."""

import functools
from collections.abc import Callable

import cv2
import numpy as np

BYTE_TO_FLOAT = np.arange(256, dtype=np.float32) / 255


class Frames:
    """Random float frames, and buffers for results, so that no allocation is timed."""

    def __init__(self, width: int, height: int):
        self.width, self.height, self.size = width, height, (width, height)
        self.a, self.b = np.random.default_rng(1).random((2, height, width, 4), np.float32)
        self.rgb = self.a[..., :3].copy()
        self.out, self.out_rgb = np.zeros_like(self.a), np.zeros_like(self.rgb)
        self.grid = np.dstack(np.meshgrid(np.arange(width), np.arange(height))).astype(np.float32)
        self.buffer = functools.cache(self._new_buffer)

    def _new_buffer(self, _name: str, channels: int = 1, dtype: type = np.float32) -> np.ndarray:
        return np.zeros((self.height, self.width, channels), dtype).squeeze()

    def luma(self, image: np.ndarray | None = None, name: str = "luma") -> np.ndarray:
        image = self.a if image is None else image
        return cv2.cvtColor(image, cv2.COLOR_RGBA2GRAY, self.buffer(name))

    def from_gray(self, gray: np.ndarray) -> np.ndarray:
        return cv2.cvtColor(gray, cv2.COLOR_GRAY2RGBA, self.out)

    def to_bytes(self, image: np.ndarray) -> np.ndarray:
        channels = np.atleast_3d(image).shape[2]
        return cv2.convertScaleAbs(image, self.buffer("bytes", channels, np.uint8), 255)

    def to_floats(self, image: np.ndarray) -> np.ndarray:
        channels = np.atleast_3d(image).shape[2]
        return cv2.LUT(image, BYTE_TO_FLOAT, self.buffer("floats", channels))

    def in_bytes(self, image: np.ndarray, work: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
        """Applies an operation that OpenCV has only for 8 bits to a float picture."""
        return self.to_floats(work(self.to_bytes(image)))

    def mask_from_luma(self, work: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
        return self.from_gray(self.in_bytes(self.luma(), work))

    def with_new_luma(self, work: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
        """Moves each color by what an 8-bit operation does to its luma."""
        luma = self.luma()
        change = cv2.subtract(self.in_bytes(luma, work), luma, luma)
        cv2.merge([change, change, change, self.buffer("zero")], self.out)
        return cv2.add(self.a, self.out, self.out)
