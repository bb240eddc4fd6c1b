"""Makes the test picture and the test video, and compares results."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

DISTINCT_FRAMES = 4


class Size(NamedTuple):
    width: int
    height: int

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"


@dataclass(frozen=True)
class Tolerance:
    """All samples but a share of `outliers` must be within `levels` of Pixweld's, out of 255."""

    levels: int
    outliers: float = 0.0

    def __str__(self) -> str:
        return f"{self.levels}" + (f" for all but {self.outliers:.2%}" if self.outliers else "")


@dataclass(frozen=True)
class Difference:
    largest: int
    outliers: float  # the share of samples beyond the tolerance's levels
    agrees: bool


def compare(expected: np.ndarray, actual: np.ndarray, tolerance: Tolerance) -> Difference:
    """Compares bytes. `expected` may be a masked array, whose masked samples are left out."""
    if expected.shape != actual.shape:
        return Difference(255, 1.0, False)
    distances = np.abs(np.ma.getdata(expected).astype(np.int16) - actual)
    distances[np.ma.getmaskarray(expected)] = 0
    outliers = float(np.count_nonzero(distances > tolerance.levels) / np.ma.count(expected))
    return Difference(int(distances.max()), outliers, outliers <= tolerance.outliers)


def size_of(picture: np.ndarray) -> Size:
    return Size(picture.shape[1], picture.shape[0])


@cache
def make_picture(size: Size, seed: int = 1) -> np.ndarray:
    """RGBX bytes with what shows a wrong filter: gradients, hard edges, clipped areas and grain."""
    random = np.random.default_rng(seed)

    def patches(side: int, low: int, high: int, interpolation: int) -> np.ndarray:
        shape = (size.height // side + 2, size.width // side + 2, 3)
        colors = random.integers(low, high, shape, np.int16)
        return cv2.resize(colors, size, interpolation=interpolation)

    colors = (
        patches(90, 0, 256, cv2.INTER_LINEAR)
        + patches(37, -70, 71, cv2.INTER_NEAREST)
        + patches(1, -6, 7, cv2.INTER_NEAREST)
    )
    return cv2.cvtColor(colors.clip(0, 255).astype(np.uint8), cv2.COLOR_RGB2RGBA)


def write_picture(file: Path, picture: np.ndarray) -> None:
    width, height = size_of(picture)
    file.write_bytes(f"P6\n{width} {height}\n255\n".encode() + picture[..., :3].tobytes())


def read_picture(file: Path) -> np.ndarray:
    """RGB bytes, masked where they are not opaque: the peers carry no alpha."""
    stored = cv2.imread(str(file), cv2.IMREAD_UNCHANGED)
    if stored.ndim == 2:
        return cv2.cvtColor(stored, cv2.COLOR_GRAY2RGB)
    uncovered = (stored[..., 3:] < 255).any(axis=2, keepdims=True)
    return np.ma.masked_array(stored[..., 2::-1], uncovered.repeat(3, axis=2))


def write_video(file: Path, size: Size, count: int) -> None:
    """Writes 4:2:0 Y4M. It is tagged as BT.601, which ffmpeg's filters assume at any size."""
    frames = [
        cv2.cvtColor(make_picture(size, seed), cv2.COLOR_RGBA2YUV_I420).tobytes()
        for seed in range(DISTINCT_FRAMES)
    ]
    header = f"YUV4MPEG2 W{size.width} H{size.height} F30:1 Ip A1:1 C420jpeg XMATRIX=601\n"
    with file.open("wb") as video:
        video.write(header.encode())
        for number in range(count):
            video.writelines([b"FRAME\n", frames[number % DISTINCT_FRAMES]])


def first_frame(y4m: bytes) -> np.ndarray:
    """The samples of a Y4M stream that has one frame."""
    _stream_header, _frame_header, samples = y4m.split(b"\n", 2)
    return np.frombuffer(samples, np.uint8)
