"""The numbers of the graphs in ../graphs, folded as an expert would fold them, for every peer.

Colors run from 0 to 255 here. A change to a graph that is not made here fails the picture check.
"""

import math
from pathlib import Path

import numpy as np

FOLDER = Path(__file__).resolve().parent.parent / "graphs"
STILLS = ("grade", "tone", "unsharp", "edges", "warp", "bloom")
VIDEO = "video"

WHITE = 255.0
LUMA = np.array([0.2126, 0.7152, 0.0722])


def path(graph: str) -> Path:
    return FOLDER / f"{graph}.weld"


def affine(matrix: np.ndarray, offset: float = 0.0) -> np.ndarray:
    """A color map as a 4x4 matrix on (r, g, b, 1), so that `@` composes maps."""
    return np.block([[matrix, np.full((3, 1), offset)], [np.zeros((1, 3)), np.ones((1, 1))]])


def gain(amount: float) -> np.ndarray:
    return affine(amount * np.eye(3))


def contrast(amount: float) -> np.ndarray:
    return affine(amount * np.eye(3), WHITE * (1 - amount) / 2)


def saturation(amount: float) -> np.ndarray:
    return affine(amount * np.eye(3) + (1 - amount) * LUMA)


def gaussian(sigma: float) -> np.ndarray:
    radius = math.ceil(3.15 * sigma - 0.5)
    weights = np.exp(-0.5 * (np.arange(-radius, radius + 1) / sigma) ** 2)
    return weights / weights.sum()


def expose(levels: np.ndarray, stops: float) -> np.ndarray:
    value = levels / WHITE
    light = 2**stops * np.where(value <= 0.04045, value / 12.92, ((value + 0.055) / 1.055) ** 2.4)
    return WHITE * np.where(light <= 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)


def tone_curve(entries: int) -> np.ndarray:
    """The last step of tone, as a table of bytes over black to white."""
    return np.rint(WHITE * np.linspace(0, 1, entries) ** TONE_EXPONENT).astype(np.uint8)


def warp_positions(width: int, height: int) -> np.ndarray:
    """The 2x3 matrix from a pixel's (column, row, 1) to the column and row that it shows."""
    cosine, sine = math.cos(WARP_ANGLE), math.sin(WARP_ANGLE)
    turn = np.array([[cosine, sine], [-sine, cosine]]) / WARP_SCALE
    center = (np.array([width, height]) - 1) / 2
    return np.column_stack([turn, center - turn @ center])


# grade: twice a matrix and a clamp.
GRADE_MIXER = affine(np.array([[0.945, 0.105, 0], [0.0525, 0.945, 0.0525], [0, 0.105, 0.945]]))
GRADE_COLOR = GRADE_MIXER @ saturation(1.05) @ contrast(1.05) @ gain(1.05)
GRADE_HIGH = 1.05 * WHITE

# tone: a curve on the input's bytes, a matrix and a power.
TONE_EXPOSURE = expose(np.arange(256), stops=0.5)
TONE_COLOR = saturation(1.2)
TONE_EXPONENT = 1 / 1.1

UNSHARP_SIGMA = 2
UNSHARP_WEIGHTS = gaussian(UNSHARP_SIGMA)
UNSHARP_AMOUNT = 1.5

EDGES_WEIGHTS = gaussian(1.4)
EDGES_LEVEL = 4 * 0.1 * WHITE  # for Sobel's sums before they are divided by 4

# warp: sampling is linear, so both color steps become one matrix after it.
WARP_ANGLE = math.radians(7)
WARP_SCALE = 1.3
WARP_COLOR = contrast(1.1) @ saturation(1.2)

# bloom: the blur is done on a picture of block averages, with a margin of one block.
BLOOM_FLOOR = 153
BLOOM_BLOCK = 8
BLOOM_WEIGHTS = gaussian(math.sqrt(32**2 - BLOOM_BLOCK**2 / 4) / BLOOM_BLOCK)

# For 8-bit forms: the middle of grade and of tone is scaled so that its range just fills a byte.
GRADE_BYTE_COLORS = (gain(WHITE / GRADE_HIGH) @ GRADE_COLOR, GRADE_COLOR @ gain(GRADE_HIGH / WHITE))
TONE_BYTE_EXPOSURE = np.rint(TONE_EXPOSURE * WHITE / TONE_EXPOSURE[-1]).astype(np.uint8)
TONE_BYTE_COLOR = TONE_COLOR @ gain(TONE_EXPOSURE[-1] / WHITE)


def bloom_blocks(pixels: int) -> int:
    """How many blocks cover a side of the picture and its two margins."""
    return math.ceil(pixels / BLOOM_BLOCK) + 2
