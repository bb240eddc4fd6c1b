"""Filters that find edges, corners, distances and colors, against OpenCV and published formulas."""

import cv2
import numpy as np
from harness import Runner, luma, noise, on_rgb, with_alpha

EDGE = cv2.BORDER_REPLICATE


def like(image, gray):
    return with_alpha(np.atleast_3d(gray).astype(np.float64), image[..., 3])


def opaque(gray):
    return with_alpha(gray[..., None].astype(np.float64), np.ones(gray.shape))


def test_laplacian_and_harris(check_once):
    image = noise(131, 67, True)
    corners = cv2.cornerHarris(np.float32(luma(image)), 5, 3, 0.06, borderType=EDGE)
    cases = {
        "laplacian(image)": on_rgb(image, lambda c: cv2.Laplacian(c, -1, borderType=EDGE)),
        "harris(image, radius=2, k=0.06)": like(image, corners),
    }
    check_once(cases, bound=1e-6, image=image)


def test_adaptive_threshold(check_once):
    image = noise(131, 67, True)
    gray, alpha = luma(image)[..., 0], image[..., 3]
    total, weight = (cv2.blur(v, (9, 9), borderType=EDGE) for v in (gray * alpha, alpha))
    expected = like(image, gray > total / weight - 0.05)
    check_once({"adaptive_threshold(image, 4, 0.05)": expected}, bound=0, image=image)


def malvar(mosaic, pattern):
    """Figure 2 of "High-quality linear interpolation for demosaicing" (2004), inside the border."""

    def filtered(*upper_rows):
        kernel = np.array([*upper_rows, *upper_rows[1::-1]], float) / 8
        return cv2.filter2D(mosaic, -1, kernel), cv2.filter2D(mosaic, -1, kernel.T.copy())

    cross, _ = filtered([0, 0, -1, 0, 0], [0, 0, 2, 0, 0], [-1, 2, 4, 2, -1])
    diagonal, _ = filtered([0, 0, -1.5, 0, 0], [0, 2, 0, 2, 0], [-1.5, 0, 6, 0, -1.5])
    in_row, in_column = filtered([0, 0, 0.5, 0, 0], [0, -1, 0, -1, 0], [-1, 4, 5, 4, -1])
    y, x = np.indices(mosaic.shape)
    place = y % 2 * 2 + x % 2
    own, beside, below = (np.array(list(pattern))[place ^ flip] for flip in (0, 1, 2))
    red, blue = (
        np.select([own == c, beside == c, below == c], [mosaic, in_row, in_column], diagonal)
        for c in "rb"
    )
    return np.dstack([red, np.where(own == "g", mosaic, cross), blue])


def test_demosaic(check_once):
    # The border is of one color, which must come out unchanged right up to the edges.
    color = np.array([0.75, 0.5, 0.125])
    scene = np.tile(color, (67, 131, 1))
    scene[4:-4, 4:-4] = noise(123, 59, False)[..., :3]
    y, x = np.indices(scene.shape[:2])
    cases, mosaics = {}, {}
    for pattern in ("rggb", "grbg", "gbrg", "bggr"):
        mosaic = scene[y, x, np.array(["rgb".index(c) for c in pattern])[y % 2 * 2 + x % 2]]
        expected = scene.copy()
        expected[2:-2, 2:-2] = malvar(mosaic, pattern)[2:-2, 2:-2]
        mosaics[pattern] = opaque(mosaic)
        cases[f'demosaic({pattern}, "{pattern}")'] = with_alpha(expected, np.ones(x.shape))
    check_once(cases, **mosaics)


def test_distance_transform(check_once):
    image = noise(131, 67, True)
    y, x = np.indices(image.shape[:2])
    cases = {"distance_transform(image, -1)": like(image, np.full(x.shape, 131 + 67))}
    for level in (0.001, 0.03, 0.5):
        nearest = np.full(x.shape, np.inf)
        for row, column in np.argwhere(luma(image)[..., 0] <= level):
            nearest = np.minimum(nearest, (x - column) ** 2 + (y - row) ** 2)
        cases[f"distance_transform(image, {level}, 0.5)"] = like(image, np.sqrt(nearest) / 2)
    check_once(cases, bound=1e-6, image=image)


def test_distance_transform_in_the_gpu_shape(pixweld, tmp_path):
    # Lone black pixels on the left, many on the right.
    mask = noise(131, 67, False)[..., 0] > np.where(np.arange(131) < 100, 0.001, 0.3)
    expected = cv2.distanceTransform(np.uint8(mask), cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
    runner = Runner(pixweld, tmp_path, env={"PIXWELD_LOOP_SHAPE": "gpu"})
    runner.check({"distance_transform(image)": opaque(expected)}, bound=1e-6, image=opaque(mask))


def canny(levels, low, high):
    """The call for a picture of levels / 256, which floats hold exactly, and OpenCV's edges."""
    edges = cv2.Canny(levels, low, high, L2gradient=True) / 255
    return f"canny(image, {low / 1024}, {high / 1024}, sigma=0)", opaque(edges)


def test_canny_matches_opencv(check_once):
    levels = np.uint8(cv2.GaussianBlur(noise(131, 67, False)[..., 0], (0, 0), 1) * 255)
    cases = dict([canny(levels, 20.5, 200.5), canny(levels, 80.5, 140.5)])
    check_once(cases, bound=0, image=opaque(levels / 256))


def test_canny_follows_a_long_chain(check_once):
    # A faint band winds down the picture and is strong only at its end. A faint island is not.
    levels = np.zeros((331, 401), np.uint8)
    for turn, top in enumerate(range(20, 320, 12)):
        left = 391 if turn % 2 else 4
        levels[top : top + 6, 4:397] = levels[top - 6 : top, left : left + 6] = 20
    levels[308:314, 100:260] = 60 - np.abs(np.arange(160) - 80) // 2
    levels[3:9, 100:200] = 20
    call, expected = canny(levels, 40.5, 200.5)
    assert expected[18:22, 200, 0].any() and not expected[:12, :, 0].any()
    check_once({call: expected}, bound=0, image=opaque(levels / 256))
