"""libvips, through ctypes: Debian has no Python binding. Each graph is one lazy pipeline."""

import ctypes
import ctypes.util
from collections.abc import Callable, Iterator
from ctypes import byref, c_char_p, c_double, c_int, c_size_t, c_void_p

import cv2
import numpy as np

from .. import graphs
from ..pictures import Size, Tolerance, size_of
from ..timing import BenchError, clock_ms
from . import Form

if not (_library := ctypes.util.find_library("vips")):
    raise ImportError("there is no libvips on the library path")
vips = ctypes.CDLL(_library)
vips.vips_init(b"pixweld-bench")
vips.vips_error_buffer.restype = c_char_p

VERSION = ".".join(str(vips.vips_version(part)) for part in range(3))
TOLERANCES = {
    "grade": Tolerance(2),
    "tone": Tolerance(3),
    "unsharp": Tolerance(3),
    "edges": Tolerance(0, outliers=0.0001),
    "warp": Tolerance(3),
    "bloom": Tolerance(2),
}

UCHAR = 0  # VipsBandFormat
INTEGER, FLOAT = 0, 1  # VipsPrecision
EXTEND_COPY = 1

Image = c_void_p


def new(constructor: str, *arguments: object) -> c_void_p:
    function = getattr(vips, f"vips_{constructor}")
    function.restype = c_void_p
    return c_void_p(function(*arguments))


def check(status: int) -> None:
    if status != 0:
        raise BenchError(f"libvips failed: {vips.vips_error_buffer().decode().strip()}")


def call(operation: str, inputs: list[Image], *arguments: object, **options: object) -> Image:
    """vips_OPERATION(inputs, &out, arguments, "option", value, ..., NULL)"""
    out = Image()
    named = [part for name, value in options.items() for part in (name.encode(), value)]
    values = [c_double(each) if isinstance(each, float) else each for each in (*arguments, *named)]
    check(getattr(vips, f"vips_{operation}")(*inputs, byref(out), *values, None))
    return out


def doubles(values: np.ndarray) -> ctypes.Array:
    return (c_double * values.size)(*values.flat)


def matrix(values: np.ndarray, scale: float = 1.0) -> Image:
    rows, columns = values.shape
    image = new("image_new_matrix_from_array", columns, rows, doubles(values), values.size)
    vips.vips_image_set_double(image, b"scale", c_double(scale))
    return image


def wrap(picture: np.ndarray) -> Image:
    """The array must outlive the image."""
    height, width, bands = picture.shape
    memory = (c_void_p(picture.ctypes.data), c_size_t(picture.nbytes))
    return new("image_new_from_memory", *memory, width, height, bands, UCHAR)


def look_up(image: Image, table: np.ndarray) -> Image:
    return call("maplut", [image], call("cast", [matrix(table[None])], UCHAR))


def to_bytes(image: Image, scale: float = 1.0) -> Image:
    return call("linear1", [image], scale, 0.5, uchar=1)


def recolor(image: Image, color: np.ndarray) -> Image:
    """The colors here add the same offset to each channel."""
    mixed = call("recomb", [image], matrix(color[:3, :3]))
    return call("linear1", [mixed], 1.0, float(color[0, 3]) + 0.5, uchar=1)


def blur(image: Image, weights: np.ndarray, precision: int) -> Image:
    if precision == INTEGER:
        weights = np.rint(256 * weights)
        weights[len(weights) // 2] += 256 - weights.sum()
    return call("convsep", [image], matrix(weights[None], weights.sum()), precision=precision)


def grade(image: Image, _size: Size) -> Image:
    first, second = graphs.GRADE_BYTE_COLORS
    return recolor(recolor(image, first), second)


def tone(image: Image, _size: Size) -> Image:
    vivid = recolor(look_up(image, graphs.TONE_BYTE_EXPOSURE), graphs.TONE_BYTE_COLOR)
    return look_up(vivid, graphs.tone_curve(256))


def unsharp(image: Image, _size: Size) -> Image:
    amount = graphs.UNSHARP_AMOUNT
    soft = call(
        "linear1", [blur(image, graphs.UNSHARP_WEIGHTS, INTEGER)], amount / (1 + amount), 0.0
    )
    return to_bytes(call("subtract", [image, soft]), 1 + amount)


def edges(image: Image, _size: Size) -> Image:
    soft = blur(call("recomb", [image], matrix(graphs.LUMA[None])), graphs.EDGES_WEIGHTS, FLOAT)
    sobel = np.outer([1, 2, 1], [-1, 0, 1])
    slopes = [call("conv", [soft], matrix(mask), precision=FLOAT) for mask in (sobel, sobel.T)]
    square = call("add", [call("multiply", [slope, slope]) for slope in slopes])
    lines = call("more_const1", [square], graphs.EDGES_LEVEL**2)
    return call("bandjoin2", [call("bandjoin2", [lines, lines]), lines])


def warp(image: Image, size: Size) -> Image:
    forward = np.linalg.inv(np.vstack([graphs.warp_positions(*size), [0, 0, 1]]))
    (a, b, x), (c, d, y) = forward[:2].tolist()
    area = new("array_int_new", (c_int * 4)(0, 0, *size), 4)
    turned = call("affine", [image], a, b, c, d, odx=x, ody=y, oarea=area)
    return recolor(turned, graphs.WARP_COLOR)


def bloom(image: Image, size: Size) -> Image:
    block = graphs.BLOOM_BLOCK
    lights = look_up(image, np.maximum(np.arange(256) - graphs.BLOOM_FLOOR, 0))
    padded = [block * graphs.bloom_blocks(side) for side in size]
    framed = call("embed", [lights], block, block, *padded, extend=EXTEND_COPY)
    small = call("shrink", [framed], float(block), float(block))
    soft = blur(call("tilecache", [small], max_tiles=-1, threaded=1), graphs.BLOOM_WEIGHTS, FLOAT)
    # Enlarges, drops the margin, and puts each block's value at its center.
    shift = (block - 1) / 2 - block
    area = new("array_int_new", (c_int * 4)(0, 0, *size), 4)
    zoom = (float(block), 0.0, 0.0, float(block))
    halo = call("affine", [to_bytes(soft)], *zoom, odx=shift, ody=shift, oarea=area)
    shade = call("multiply", [call("invert", [image]), call("invert", [halo])])
    return call("linear1", [shade], -1 / 255, 255.5, uchar=1)


PIPELINES: dict[str, Callable[[Image, Size], Image]] = {
    pipeline.__name__: pipeline for pipeline in (grade, tone, unsharp, edges, warp, bloom)
}


def forms(graph: str, source: np.ndarray) -> Iterator[Form]:
    # Three bands: libvips would take a fourth for alpha, and premultiply by it.
    rgb = cv2.cvtColor(source, cv2.COLOR_RGBA2RGB)
    output = np.empty_like(rgb)

    def time() -> float:
        # A new pipeline has nothing cached from the frame before. Building it is not timed.
        pipeline, target = PIPELINES[graph](wrap(rgb), size_of(rgb)), wrap(output)
        return clock_ms(lambda: check(vips.vips_image_write(pipeline, target)))

    yield Form("RGB", time, lambda: output)
