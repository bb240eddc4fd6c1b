"""Halide with manual schedules, compiled for this CPU. Every number is a run-time Param."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from itertools import count
from operator import add

import halide as hl
import numpy as np

from .. import graphs
from ..pictures import Size, Tolerance, size_of
from ..timing import clock_ms
from . import Form

if hl.Buffer(np.empty((2, 3))).width() != 2:
    raise ImportError("this Halide is newer than 14, and orders an array's axes the other way")

VERSION = f"14 for {hl.get_host_target()}"
TOLERANCES = dict.fromkeys(graphs.STILLS, Tolerance(1)) | {
    "edges": Tolerance(0, outliers=0.0001),
    "bloom": Tolerance(2),
}

FLOAT = hl.Float(32)
LANES = hl.get_host_target().natural_vector_size(FLOAT)
STRIP_ROWS = 64
TILES = ((128, 64), (128, 128), (256, 32))
EXPOSURE_TABLE = graphs.TONE_EXPOSURE.astype(np.float32)
POWER_TABLE = graphs.tone_curve(4096).astype(np.int32)
GUARD, ROUND_UP = hl.TailStrategy.GuardWithIf, hl.TailStrategy.RoundUp

x, y, tile, strip = (hl.Var(name) for name in ("x", "y", "tile", "strip"))
_numbers = count()
Color = list[hl.Expr]


def param(value: float, kind: hl.Type = FLOAT) -> hl.Expr:
    return hl.Expr(hl.Param(kind, f"param{next(_numbers)}", value))


def params(values: np.ndarray) -> list:
    return [params(each) if each.ndim else param(float(each)) for each in values]


def define(values: Sequence[hl.Expr]) -> hl.Func:
    func = hl.Func()
    func[x, y] = tuple(values)
    return func


def read(func: hl.Func, column: hl.Expr, row: hl.Expr) -> Color:
    values = func[column, row]
    return [values[i] for i in range(func.outputs())] if func.outputs() > 1 else [hl.Expr(values)]


def channel_bytes(pixel: hl.Expr) -> Color:
    return [(pixel >> shift) & 255 for shift in (0, 8, 16)]


def unpack(pixel: hl.Expr) -> Color:
    return [hl.f32(value) for value in channel_bytes(pixel)]


def join(values: Color) -> hl.Func:
    r, g, b = values
    return define([r | (g << 8) | (b << 16) | -(1 << 24)])


def pack(color: Color) -> hl.Func:
    return join([hl.i32(hl.clamp(value + 0.5, 0.0, 255.0)) for value in color])


def recolor(color: Color, matrix: np.ndarray) -> Color:
    r, g, b = color
    return [row[0] * r + (row[1] * g + (row[2] * b + row[3])) for row in params(matrix[:3])]


def blur(source: hl.Func, weights: np.ndarray, dx: int, dy: int) -> hl.Func:
    """One direction. Taps that share a weight are added first."""
    center, *sides = params(weights[len(weights) // 2 :])
    sums = [center * value for value in read(source, x, y)]
    for i, weight in enumerate(sides, 1):
        pairs = zip(read(source, x - i * dx, y - i * dy), read(source, x + i * dx, y + i * dy))
        sums = [total + weight * (before + after) for total, (before, after) in zip(sums, pairs)]
    return define(sums)


def in_rows(output: hl.Func, vectors: int) -> hl.Func:
    return (
        output.split(y, strip, y, STRIP_ROWS, GUARD).parallel(strip).vectorize(x, vectors * LANES)
    )


def in_tiles(output: hl.Func, size: Size) -> hl.Func:
    """Overlapped tiles, which measured faster than sliding down strips with folded storage."""
    output.split(y, strip, y, size.height, GUARD).split(x, tile, x, size.width)
    return output.reorder(x, y, tile, strip).parallel(strip).vectorize(x, 2 * LANES)


def compute_at(stage: hl.Func, reader: hl.Func, loop: hl.Var) -> None:
    stage.compute_at(reader, loop).vectorize(x, LANES, ROUND_UP)


def grade(source: hl.Buffer, vectors: int) -> hl.Func:
    high = param(graphs.GRADE_HIGH)
    first = recolor(unpack(source[x, y]), graphs.GRADE_COLOR)
    middle = [hl.clamp(value, 0.0, high) for value in first]
    return in_rows(pack(recolor(middle, graphs.GRADE_COLOR)), vectors)


def tone(source: hl.Buffer, tabulate_power: bool) -> hl.Func:
    exposure = hl.Buffer(EXPOSURE_TABLE)
    vivid = recolor([exposure[value] for value in channel_bytes(source[x, y])], graphs.TONE_COLOR)
    if not tabulate_power:
        exponent = param(graphs.TONE_EXPONENT)
        lifted = [255.0 * hl.fast_pow(hl.max(value, 0.0) / 255.0, exponent) for value in vivid]
        return in_rows(pack(lifted), 2)
    curve = hl.Buffer(POWER_TABLE)
    last = len(POWER_TABLE) - 1
    indices = [hl.clamp(hl.i32(value * param(last / 255) + 0.5), 0, last) for value in vivid]
    return in_rows(join([curve[index] for index in indices]), 1)


def unsharp(source: hl.Buffer, down_first: bool, size: Size) -> hl.Func:
    planes = define(unpack(hl.BoundaryConditions.repeat_edge(source)[x, y]))
    dx, dy = (0, 1) if down_first else (1, 0)
    first = blur(planes, graphs.UNSHARP_WEIGHTS, dx, dy)
    soft = blur(first, graphs.UNSHARP_WEIGHTS, dy, dx)
    amount = param(graphs.UNSHARP_AMOUNT)
    pairs = zip(unpack(source[x, y]), read(soft, x, y))
    output = in_tiles(pack([own + amount * (own - around) for own, around in pairs]), size)
    if down_first:
        compute_at(planes, output, tile)
        compute_at(first, output, y)
    else:
        compute_at(planes, first, y)
        compute_at(first, output, tile)
    return output


def unsharp_in_16_bits(source: hl.Buffer) -> hl.Func:
    """Works on a row's bytes as they lie, as multiples of 1/128, so nothing is unpacked."""

    def scaled(value: hl.Expr, factor: hl.Expr) -> hl.Expr:
        return hl.u16((hl.u32(value) * hl.u32(factor)) >> 16)

    def filtered(tap: Callable[[int], hl.Expr], scale: int) -> hl.Expr:
        half = graphs.UNSHARP_WEIGHTS[len(graphs.UNSHARP_WEIGHTS) // 2 :]
        weights = [param(round(weight * 2**16), hl.UInt(16)) for weight in half]
        taps = [tap(0), *(tap(-i) + tap(i) for i in range(1, len(half)))]
        return reduce(add, (scaled(each * scale, weight) for each, weight in zip(taps, weights)))

    length, last_row = source.width(), source.height() - 1
    margin = 4 * (len(graphs.UNSHARP_WEIGHTS) // 2)
    inside, outside = hl.RDom([(0, length)]).x, hl.RDom([(0, margin)]).x
    down = define([hl.undef(hl.UInt(16))])
    down[inside, y] = filtered(lambda i: hl.u16(source[inside, hl.clamp(y + i, 0, last_row)]), 128)
    down[outside - margin, y] = down[outside % 4, y]
    down[length + outside, y] = down[length - 4 + outside % 4, y]
    soft = filtered(lambda i: down[x + 4 * i, y], 1)
    own = hl.i16(source[x, y])
    amount = param(round(graphs.UNSHARP_AMOUNT * 2**13), hl.Int(16))
    push = hl.i16((hl.i32(own * 128 - hl.i16(soft)) * hl.i32(amount)) >> 16)
    output = in_rows(define([hl.u8_sat(own + ((push + 8) >> 4))]), 4)
    down.compute_at(output, y).update(0).vectorize(inside, 4 * LANES)
    for edge in (1, 2):
        down.update(edge).unroll(outside, 4)
    return output


def edges(source: hl.Buffer, size: Size) -> hl.Func:
    color = unpack(hl.BoundaryConditions.repeat_edge(source)[x, y])
    gray = define([reduce(add, (w * value for w, value in zip(params(graphs.LUMA), color)))])
    across = blur(gray, graphs.EDGES_WEIGHTS, 1, 0)
    soft = blur(across, graphs.EDGES_WEIGHTS, 0, 1)
    bounds = [(0, source.width()), (0, source.height())]
    framed = hl.BoundaryConditions.repeat_edge(soft, bounds)
    nw, n, ne, w, _, e, sw, s, se = (framed[x + i, y + j] for j in (-1, 0, 1) for i in (-1, 0, 1))
    falling, rising = se - nw, ne - sw
    gx, gy = falling + rising + 2.0 * (e - w), falling - rising + 2.0 * (s - n)
    level = param(graphs.EDGES_LEVEL)
    output = define([hl.select(gx * gx + gy * gy > level * level, -1, -(1 << 24))])
    in_tiles(output, size)
    compute_at(gray, across, y)
    compute_at(across, output, tile)
    compute_at(soft, output, tile)
    return output


def warp(source: hl.Buffer, vectors: int) -> hl.Func:
    width, height = source.width(), source.height()
    positions = params(graphs.warp_positions(width, height))
    u, v = (row[0] * hl.f32(x) + (row[1] * hl.f32(y) + row[2]) for row in positions)
    left, top = hl.clamp(hl.i32(u), 0, width - 2), hl.clamp(hl.i32(v), 0, height - 2)
    tx, ty = u - hl.f32(left), v - hl.f32(top)
    corners = [unpack(source[left + i, top + j]) for j in (0, 1) for i in (0, 1)]
    rows = [(nw + (ne - nw) * tx, sw + (se - sw) * tx) for nw, ne, sw, se in zip(*corners)]
    turned = [above + (below - above) * ty for above, below in rows]
    return in_rows(pack(recolor(turned, graphs.WARP_COLOR)), vectors)


def _enlarge(source: hl.Func, along: hl.Var) -> hl.Func:
    block = graphs.BLOOM_BLOCK
    start = along - block // 2
    share = (hl.f32(start % block) + 0.5) / float(block)
    before, after = (
        read(source, index, y) if along is x else read(source, x, index)
        for index in (start / block, start / block + 1)
    )
    return define([a + (b - a) * share for a, b in zip(before, after)])


def bloom(source: hl.Buffer, vectors: int) -> hl.Func:
    block = graphs.BLOOM_BLOCK
    framed = hl.BoundaryConditions.repeat_edge(source)
    floor = param(graphs.BLOOM_FLOOR, hl.Int(32))
    rows = [channel_bytes(framed[x, block * y + i]) for i in range(block)]
    short = define([reduce(add, (hl.max(each, floor) for each in column)) for column in zip(*rows)])
    columns = [read(short, block * x + i, y) for i in range(block)]
    small = define([hl.f32(reduce(add, row)) / float(block**2) - floor for row in zip(*columns)])
    down = blur(small, graphs.BLOOM_WEIGHTS, 0, 1)
    soft = blur(down, graphs.BLOOM_WEIGHTS, 1, 0)
    wide = _enlarge(soft, x)
    pairs = zip(unpack(source[x, y]), read(_enlarge(wide, y), x, y))
    output = in_rows(pack([own + halo * (1.0 - own / 255.0) for own, halo in pairs]), vectors)

    short.compute_at(small, y).vectorize(x, LANES)
    small.compute_root().parallel(y, 4).vectorize(x, LANES)
    down.compute_at(soft, y).vectorize(x, LANES)
    soft.compute_root().parallel(y, 4).vectorize(x, LANES)
    wide.store_at(output, strip).compute_at(output, y).vectorize(x, block)
    return output


def _schedules(graph: str, image_width: int) -> dict[str, Callable[[hl.Buffer], hl.Func]]:
    def by_vectors(function: Callable) -> dict[str, Callable]:
        return {f"{n * LANES} lanes": partial(function, vectors=n) for n in (1, 2, 4)}

    tiles = [Size(min(width, image_width), height) for width, height in TILES]
    return {
        "grade": by_vectors(grade),
        "tone": {
            "table and fast_pow": partial(tone, tabulate_power=False),
            "two tables": partial(tone, tabulate_power=True),
        },
        "unsharp": {
            f"{order} first, {size} tiles": partial(unsharp, down_first=order == "down", size=size)
            for order in ("down", "across")
            for size in tiles
        },
        "edges": {f"{size} tiles": partial(edges, size=size) for size in tiles},
        "warp": by_vectors(warp),
        "bloom": by_vectors(bloom),
    }[graph]


def _form(name: str, build: Callable[[hl.Buffer], hl.Func], source: np.ndarray, unit: type) -> Form:
    """The pipeline sees each row as numbers of the type `unit`."""
    picture = np.empty_like(source)
    pixels, target = (
        hl.Buffer(each.reshape(len(each), -1).view(unit).T) for each in (source, picture)
    )
    output = build(pixels).bound(x, 0, target.width()).bound(y, 0, target.height())
    output.compile_jit()
    return Form(name, lambda: clock_ms(lambda: output.realize(target)), lambda: picture[..., :3])


def forms(graph: str, source: np.ndarray) -> Iterator[Form]:
    for name, build in _schedules(graph, size_of(source).width).items():
        yield _form(name, build, source, np.int32)
    if graph == "unsharp":
        yield _form("16-bit fixed point", unsharp_in_16_bits, source, np.uint8)
