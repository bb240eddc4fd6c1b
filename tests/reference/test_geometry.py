"""`resize` and `transform`, against direct sums."""

import numpy as np
from harness import STEP_16, noise, on_premultiplied, on_rgb, separable, weighted_error


def catmull_rom(t):
    return np.where(t < 1, 1.5 * t**3 - 2.5 * t**2 + 1, -0.5 * t**3 + 2.5 * t**2 - 4 * t + 2)


# Each filter's radius, and its weight at a distance below that.
FILTERS = {
    "lanczos": (3, lambda t: np.sinc(t) * np.sinc(t / 3)),
    "bicubic": (2, catmull_rom),
    "bilinear": (1, lambda t: 1 - t),
    "nearest": None,
}


def resize_matrix(before, after, name):
    if name == "nearest":
        return np.eye(before)[(2 * np.arange(after) + 1) * before // (2 * after)]
    radius, weight = FILTERS[name]
    widening = max(1, before / after)
    margin = int(radius * widening) + 1
    pixels = np.arange(-margin, before + margin)
    rows = []
    for center in (np.arange(after) + 0.5) * before / after:
        distances = np.abs(pixels + 0.5 - center) / widening
        weights = np.where(distances < radius, weight(distances), 0)
        rows.append(np.bincount(np.clip(pixels, 0, before - 1), weights, before) / weights.sum())
    return np.array(rows)


def resize(image, width, height, name):
    down = resize_matrix(image.shape[0], height, name)
    across = resize_matrix(image.shape[1], width, name)
    return on_premultiplied(image, lambda p: separable(p, down, across))


def bilinear(image, x, y):
    """Samples at (x, y), where the first pixel's center is (0.5, 0.5) and all outside is zero."""
    height, width = image.shape[:2]
    result = 0
    for column in (np.floor(x - 0.5), np.floor(x - 0.5) + 1):
        for row in (np.floor(y - 0.5), np.floor(y - 0.5) + 1):
            inside = (column >= 0) & (column < width) & (row >= 0) & (row < height)
            weight = inside * (1 - abs(column + 0.5 - x)) * (1 - abs(row + 0.5 - y))
            pixels = image[row.astype(int) % height, column.astype(int) % width]
            result += weight[..., None] * pixels
    return result


def transform(image, angle=0, scale=1, x=0, y=0):
    """Points are complex numbers. As y points down, a positive angle turns clockwise."""
    height, width = image.shape[:2]
    rows, columns = np.mgrid[:height, :width] + 0.5
    center = complex(width, height) / 2
    turn = scale * np.exp(1j * np.radians(angle))
    source = (columns + 1j * rows - complex(x, y) - center) / turn + center
    return on_premultiplied(image, lambda p: bilinear(p, source.real, source.imag))


def check_resizes(check, image, width, height, filters=FILTERS):
    cases = {
        f'resize(image, {width}, {height}, "{name}")': resize(image, width, height, name)
        for name in filters
    }
    check(cases, error=weighted_error, image=image)


def test_resize_by_many_ratios(unfused, image):
    for size in [(1, 1), (7, 3), (50, 29), (130, 66), (131, 67), (262, 134), (301, 101)]:
        check_resizes(unfused.check, image, *size)
    check_resizes(unfused.check, image[:1, :1], 5, 3)


def test_resize_with_each_filter_built_in(check_once):
    check_resizes(check_once, noise(131, 67, alpha=True), 50, 29)


def test_resize_with_too_many_taps_to_unroll(check_once, image):
    check_resizes(check_once, image, 7, 3, ["lanczos"])


def test_resize_one_pixel(check_once):
    check_resizes(check_once, noise(1, 1, alpha=False), 5, 3, ["lanczos"])


def test_resize_one_way_each(check, alpha):
    """Each count of taps is a kernel to build, so only the most and the fewest run in every way."""
    width, height = (45, 150) if alpha else (200, 31)
    check_resizes(check, noise(131, 67, alpha), width, height, ["lanczos", "nearest"])


def test_resize_wide_picture(check):
    """Far from the origin, float32 positions would be too coarse."""
    check_resizes(check, noise(8191, 3, alpha=False), 4099, 2, ["lanczos", "nearest"])


def test_resize_default_is_lanczos(check):
    image = noise(40, 30, alpha=False)
    graph = "resize(image, width=image.width / 2, height=image.height / 2)"
    check({graph: resize(image, 20, 15, "lanczos")}, image=image)


# Positions are float32: up to 256 they are good to one 16-bit step of a pixel, in x and in y, and
# neighbors in noise differ by up to 1.
WARP_BOUND = 3 * STEP_16


def test_transform(check, image):
    settings = [(0, 1, 0, 0), (0, 1, 3.25, -7.5), (17, 1.3, 0, 0), (-140, 0.6, 11, 4.5)]
    cases = {"transform(image, {}, {}, {}, {})".format(*s): transform(image, *s) for s in settings}
    check(cases, bound=WARP_BOUND, error=weighted_error, image=image)


def test_transform_turns_clockwise(check):
    image = noise(33, 33, alpha=False)
    check({"transform(image, angle=90)": np.rot90(image, -1)}, image=image)


def test_point_nodes_around_a_warp(check, image):
    """What the warp uncovers is transparent black, not the first node applied to it."""
    warped = transform(on_rgb(image, lambda c: 1 - c), angle=30, scale=0.8)
    graph = "a = invert(image)\nb = transform(a, angle=30, scale=0.8)\ngain(b, 0.5)"
    expected = on_rgb(warped, lambda c: 0.5 * c)
    check({graph: expected}, bound=WARP_BOUND, error=weighted_error, image=image)
