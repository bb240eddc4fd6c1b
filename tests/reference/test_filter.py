"""`gaussian_blur`, `unsharp` and `sobel`, against direct sums."""

import numpy as np
from harness import STEP_8, noise, on_premultiplied, on_rgb, separable, weighted_error, with_alpha


def gaussian_matrix(size, sigma):
    """Row i holds the weights of output pixel i; those beyond an edge go to the edge pixel."""
    if sigma == 0:
        return np.eye(size)
    reach = int(np.ceil(8 * sigma))
    offsets = np.arange(-reach, reach + 1)
    weights = np.exp(-0.5 * (offsets / sigma) ** 2)
    rows = [np.bincount(np.clip(i + offsets, 0, size - 1), weights, size) for i in range(size)]
    return np.array(rows) / weights.sum()


def gaussian_blur(image, sigma):
    down, across = (gaussian_matrix(size, sigma) for size in image.shape[:2])
    return on_premultiplied(image, lambda p: separable(p, down, across))


def sobel(rgb):
    height, width = rgb.shape[:2]
    padded = np.pad(rgb, [(1, 1), (1, 1), (0, 0)], mode="edge")
    kernel = np.array([[-1, 0, 1], [-2, 0, 2], [-1, 0, 1]])
    gx, gy = (
        sum(k[y, x] * padded[y : y + height, x : x + width] for y, x in np.ndindex(3, 3))
        for k in (kernel, kernel.T)
    )
    return np.hypot(gx, gy) / 4


def hard_cases(width, height):
    """Opaque pictures that show up a blur's shortcuts, three to an image."""
    y, x = np.mgrid[:height, :width]
    border = (x == 0) | (y == 0) | (x == width - 1) | (y == height - 1)
    planes = [
        [border, x > width // 3, (x > width // 2) ^ (y > height // 2)],
        [x % 2, y % 3 == 0, (x + y) % 2],
        [x % 8 < 4, y % 25 < 12, (abs(x - width // 2) < 20) & (abs(y - height // 2) < 20)],
    ]
    return [with_alpha(np.dstack(three).astype(float), np.ones(x.shape)) for three in planes]


def check_blurs(check, image, sigmas, bound):
    cases = {f"gaussian_blur(image, sigma={s})": gaussian_blur(image, s) for s in sigmas}
    check(cases, bound=bound, error=weighted_error, image=image)


# Each radius is a fused kernel to build. The last three sigmas shrink to the same one.
SMALL_SIGMAS = [0, 0.45, 2]
LARGE_SIGMAS = [11.9, 32, 100, 500]


def test_gaussian_small(check, image):
    check_blurs(check, image, SMALL_SIGMAS, STEP_8)


def test_widest_small_gaussian(check_once):
    """In one way, as PoCL takes most of a minute to build its GPU shape."""
    thin = [noise(width, height, alpha=False) for width, height in [(1, 1), (2, 9), (11, 1)]]
    for image in [noise(131, 67, alpha=True), *hard_cases(301, 203), *thin]:
        check_blurs(check_once, image, [8], STEP_8)


def test_gaussian_large(check, image):
    check_blurs(check, image, LARGE_SIGMAS, 2 * STEP_8)


def test_gaussian_at_other_sigmas(unfused):
    for image in [noise(131, 67, alpha=True), *hard_cases(301, 203)]:
        check_blurs(unfused.check, image, [1.1, 4.5], STEP_8)
        check_blurs(unfused.check, image, [8.01, 20], 2 * STEP_8)


def test_gaussian_borders_and_stripes(check):
    for image in hard_cases(301, 203):
        check_blurs(check, image, SMALL_SIGMAS, STEP_8)
        check_blurs(check, image, LARGE_SIGMAS, 2 * STEP_8)


def test_gaussian_wider_than_the_picture(check):
    for width, height in [(1, 1), (2, 9), (11, 1)]:
        image = noise(width, height, alpha=False)
        check_blurs(check, image, SMALL_SIGMAS, STEP_8)
        check_blurs(check, image, LARGE_SIGMAS, 2 * STEP_8)


def test_gaussian_hides_hidden_color(check):
    image = np.zeros((33, 47, 4))
    image[:] = [0, 1, 0, 0]
    image[:, :23] = [1, 0, 0, 1]

    def green(actual, expected):
        return np.abs(actual[..., 1:2]) * (actual[..., 3:] > 0)

    cases = {f"gaussian_blur(image, sigma={s})": gaussian_blur(image, s) for s in (2, 32)}
    check(cases, error=green, image=image)


def test_unsharp(check, image):
    def unsharp(sigma, amount):
        blurred = gaussian_blur(image, sigma)[..., :3]
        return on_rgb(image, lambda c: c + amount * (c - blurred))

    cases = {"unsharp(image)": unsharp(2, 1), "unsharp(image, 1, 0.6)": unsharp(1, 0.6)}
    check(cases, bound=STEP_8, image=image)


def test_sobel(check, image):
    check({"sobel(image)": on_rgb(image, sobel)}, image=image)


def test_sobel_of_thin_pictures(check):
    for width, height in [(1, 1), (1, 7), (7, 2)]:
        image = noise(width, height, alpha=False)
        check({"sobel(image)": on_rgb(image, sobel)}, image=image)


def test_sobel_over_many_work_groups(check):
    """A work-group that writes outside its tile shows only when groups run side by side."""
    image = noise(1031, 667, alpha=True)
    check({"sobel(image)": on_rgb(image, sobel)}, image=image)


def test_each_stencil_repeats_the_edge_of_its_own_input(check, image):
    graph = "a = invert(image)\nb = sobel(a)\nc = sobel(b)\ngain(c, 2)"
    check({graph: on_rgb(image, lambda c: 2 * sobel(sobel(1 - c)))}, image=image)
