"""torch.compile on a CUDA device. A pixel is one int32, so it is loaded and stored at once."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from .. import graphs
from ..pictures import Size, Tolerance, size_of
from . import Form

if not torch.cuda.is_available():
    raise ImportError("PyTorch finds no CUDA device")

VERSION = f"{torch.__version__} on {torch.cuda.get_device_name()}"
TOLERANCES = dict.fromkeys(graphs.STILLS, Tolerance(1)) | {
    "edges": Tolerance(0, outliers=0.0001),
    "bloom": Tolerance(2),
}

LEADING_COPIES = 200
OPAQUE = -(1 << 24)
BLOCK = graphs.BLOOM_BLOCK

Planes = list[Tensor]
Blur = Callable[[Tensor, Tensor], Tensor]


def unpack(pixels: Tensor) -> Planes:
    return [((pixels >> shift) & 255).float() for shift in (0, 8, 16)]


def pack(planes: Planes) -> Tensor:
    r, g, b = [(plane.clamp(0, 255) + 0.5).int() for plane in planes]
    return r | (g << 8) | (b << 16) | OPAQUE


def recolor(planes: Planes, color: Tensor) -> Planes:
    r, g, b = planes
    return [color[i, 0] * r + color[i, 1] * g + color[i, 2] * b + color[i, 3] for i in range(3)]


def shifted(image: Tensor, offset: int, axis: int) -> Tensor:
    """Each pixel's neighbor, with the edge repeated. It compiles to arithmetic on an index."""
    count = image.shape[axis]
    index = (torch.arange(count, device=image.device) + offset).clamp(0, count - 1)
    return image[..., index] if axis == -1 else image[..., index, :]


def blur_by_sums(image: Tensor, weights: Tensor) -> Tensor:
    radius = len(weights) // 2
    for axis in (-2, -1):
        image = sum(weights[i] * shifted(image, i - radius, axis) for i in range(len(weights)))
    return image


def blur_by_slices(image: Tensor, weights: Tensor) -> Tensor:
    taps = len(weights)
    height, width = image.shape[-2:]
    padded = F.pad(image, (taps // 2,) * 4, mode="replicate")
    down = sum(weights[i] * padded[:, i : i + height] for i in range(taps))
    return sum(weights[i] * down[:, :, i : i + width] for i in range(taps))


def blur_by_conv2d(image: Tensor, weights: Tensor) -> Tensor:
    channels = len(image)
    padded = F.pad(image, (len(weights) // 2,) * 4, mode="replicate")
    down = F.conv2d(padded, weights.view(1, 1, -1, 1).repeat(channels, 1, 1, 1), groups=channels)
    return F.conv2d(down, weights.view(1, 1, 1, -1).repeat(channels, 1, 1, 1), groups=channels)


def stacked(pixels: Tensor) -> Tensor:
    """unpack() as one tensor, by broadcasting: torch.stack would store the planes."""
    shifts = 8 * torch.arange(3, device=pixels.device, dtype=torch.int32).view(3, 1, 1)
    return ((pixels >> shifts) & 255).float()


def grade(pixels: Tensor, color: Tensor, high: Tensor) -> Tensor:
    middle = [plane.clamp(min=0).minimum(high) for plane in recolor(unpack(pixels), color)]
    return pack(recolor(middle, color))


def tone(pixels: Tensor, exposure: Tensor, color: Tensor, exponent: Tensor) -> Tensor:
    vivid = recolor([exposure[(pixels >> shift) & 255] for shift in (0, 8, 16)], color)
    return pack([255 * ((plane.clamp(min=0) / 255).log2() * exponent).exp2() for plane in vivid])


def tone_by_tables(pixels: Tensor, exposure: Tensor, color: Tensor, curve: Tensor) -> Tensor:
    vivid = recolor([exposure[(pixels >> shift) & 255] for shift in (0, 8, 16)], color)
    scale = (len(curve) - 1) / 255
    return pack([curve[(plane.clamp(0, 255) * scale + 0.5).int()] for plane in vivid])


def unsharp(blur: Blur, pixels: Tensor, weights: Tensor, amount: Tensor) -> Tensor:
    # Plane by plane, so that the second pass fuses with the packing.
    return pack([own + amount * (own - blur(own[None], weights)[0]) for own in unpack(pixels)])


def edges(blur: Blur, pixels: Tensor, luma: Tensor, weights: Tensor, level: Tensor) -> Tensor:
    r, g, b = unpack(pixels)
    soft = blur((luma[0] * r + luma[1] * g + luma[2] * b)[None], weights)
    height, width = pixels.shape
    padded = F.pad(soft, (1, 1, 1, 1), mode="replicate")[0]
    nw, n, ne, w, _, e, sw, s, se = [
        padded[y : y + height, x : x + width] for y in range(3) for x in range(3)
    ]
    across, down = ne + 2 * e + se - nw - 2 * w - sw, sw + 2 * s + se - nw - 2 * n - ne
    return torch.where(across * across + down * down > level * level, -1, OPAQUE).int()


def warp(pixels: Tensor, positions: Tensor, color: Tensor) -> Tensor:
    height, width = pixels.shape
    columns = torch.arange(width, device=pixels.device).float()
    rows = torch.arange(height, device=pixels.device).float()[:, None]
    x, y = [positions[i, 0] * columns + positions[i, 1] * rows + positions[i, 2] for i in (0, 1)]
    left, top = x.floor().clamp(0, width - 2), y.floor().clamp(0, height - 2)
    first = top.int() * width + left.int()
    corners = [unpack(pixels.view(-1)[first + step]) for step in (0, 1, width, width + 1)]
    turned = [
        (nw + (ne - nw) * (x - left)) * (1 - (y - top)) + (sw + (se - sw) * (x - left)) * (y - top)
        for nw, ne, sw, se in zip(*corners)
    ]
    return pack(recolor(turned, color))


def bloom(pixels: Tensor, floor: Tensor, weights: Tensor) -> Tensor:
    height, width = pixels.shape
    down, across = graphs.bloom_blocks(height), graphs.bloom_blocks(width)
    margins = (BLOCK, (across - 1) * BLOCK - width, BLOCK, (down - 1) * BLOCK - height)
    lights = F.pad((stacked(pixels) - floor).clamp(min=0), margins, mode="replicate")
    small = lights.view(3, down, BLOCK, across, BLOCK).mean((2, 4))
    lit = []
    for own, soft in zip(unpack(pixels), blur_by_conv2d(small, weights)):
        large = F.interpolate(soft[None, None], scale_factor=BLOCK, mode="bilinear")
        halo = large[0, 0, BLOCK : BLOCK + height, BLOCK : BLOCK + width]
        lit.append(own + halo * (1 - own / 255))
    return pack(lit)


def _candidates(graph: str, size: Size) -> dict[str, tuple]:
    """For each form's name, a function and the parameters that follow the pixels."""

    def with_each_blur(function: Callable, *parameters: object) -> dict[str, tuple]:
        blurs = {"conv2d": blur_by_conv2d, "slices": blur_by_slices, "sums": blur_by_sums}
        return {name: (partial(function, blur), *parameters) for name, blur in blurs.items()}

    tone_start = (graphs.TONE_EXPOSURE, graphs.TONE_COLOR)
    return {
        "grade": {"folded": (grade, graphs.GRADE_COLOR, graphs.GRADE_HIGH)},
        "tone": {
            "table and power": (tone, *tone_start, graphs.TONE_EXPONENT),
            "two tables": (tone_by_tables, *tone_start, graphs.tone_curve(4096)),
        },
        "unsharp": with_each_blur(unsharp, graphs.UNSHARP_WEIGHTS, graphs.UNSHARP_AMOUNT),
        "edges": with_each_blur(edges, graphs.LUMA, graphs.EDGES_WEIGHTS, graphs.EDGES_LEVEL),
        "warp": {"gather": (warp, graphs.warp_positions(*size), graphs.WARP_COLOR)},
        "bloom": {"conv2d": (bloom, graphs.BLOOM_FLOOR, graphs.BLOOM_WEIGHTS)},
    }[graph]


class Timer:
    """Times one frame on the device after a copy of another, as 'pixweld bench' does.

    The copies push the frame out of the cache, and last while Python queues the frame's kernels.
    """

    def __init__(self, pixels: Tensor) -> None:
        self._source, self._target = pixels.clone(), pixels.clone()
        self._copies = torch.cuda.CUDAGraph()
        with torch.cuda.graph(self._copies):
            for _ in range(LEADING_COPIES):
                self._target.copy_(self._source)

    def time(self, work: Callable[[], object]) -> float:
        start, end = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
        self._copies.replay()
        start.record()
        work()
        end.record()
        end.synchronize()
        return start.elapsed_time(end)


def _form(name: str, function: Callable, arguments: list[Tensor], timer: Timer) -> Form:
    torch.compiler.reset()  # forms share functions, and only a few versions of each are kept
    options = {"max_autotune_pointwise": True, "assert_indirect_indexing": False}
    compiled = torch.compile(function, fullgraph=True, dynamic=False, options=options)
    compiled(*arguments)

    def result() -> np.ndarray:
        pixels = compiled(*arguments).contiguous().cpu().numpy()
        return pixels.view(np.uint8).reshape(*pixels.shape, 4)[..., :3]

    return Form(name, partial(timer.time, partial(compiled, *arguments)), result)


def forms(graph: str, source: np.ndarray) -> Iterator[Form]:
    pixels = torch.from_numpy(source.view(np.int32)[..., 0]).cuda()
    timer = Timer(pixels)
    for name, (function, *parameters) in _candidates(graph, size_of(source)).items():
        tensors = [torch.tensor(each, dtype=torch.float32, device="cuda") for each in parameters]
        yield _form(name, function, [pixels, *tensors], timer)
