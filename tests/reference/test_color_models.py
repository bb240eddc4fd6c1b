"""The nodes that convert between color models and move channels."""

import colorsys

import numpy as np
from harness import luma, noise, on_rgb, with_alpha
from test_color import to_linear

IMAGE = noise(131, 67, alpha=True)
PRIMARIES = np.array([[0.64, 0.3, 0.15], [0.33, 0.6, 0.06], [0.03, 0.1, 0.79]])
WHITE = np.array([0.3127, 0.329, 0.3583]) / 0.329
RGB_TO_XYZ = PRIMARIES * np.linalg.solve(PRIMARIES, WHITE)
LUMA_WEIGHTS = {
    "bt709": [0.2126, 0.7152, 0.0722],
    "bt601": [0.299, 0.587, 0.114],
    "bt2020": [0.2627, 0.678, 0.0593],
}


def each_color(function, image):
    return on_rgb(image, lambda c: np.apply_along_axis(lambda color: function(*color), 2, c))


def test_hsv(check_once):
    cases = {
        "to_hsv(image)": each_color(colorsys.rgb_to_hsv, IMAGE),
        "from_hsv(image)": each_color(colorsys.hsv_to_rgb, IMAGE),
        "hsv = to_hsv(image)\nspun = color_matrix(hsv, offset=[-2, 0, 0])\nfrom_hsv(spun)": IMAGE,
    }
    check_once(cases, image=IMAGE)


def to_lab(c):
    t = to_linear(c) @ RGB_TO_XYZ.T / WHITE
    f = np.where(t > (6 / 29) ** 3, np.cbrt(t), t / (3 * (6 / 29) ** 2) + 4 / 29)
    x, y, z = np.moveaxis(f, 2, 0)
    lab = np.dstack([116 * y - 16, 500 * (x - y), 200 * (y - z)])
    return (lab + [0, 128, 128]) / [100, 255, 255]


def test_lab(check_once):
    red = to_lab(np.array([[[1.0, 0, 0]]])) * [100, 255, 255] - [0, 128, 128]
    assert np.allclose(red, [53.24, 80.09, 67.2], atol=0.02)
    lab = on_rgb(IMAGE, to_lab)
    check_once({"to_lab(image)": lab, "from_lab(lab)": IMAGE}, image=IMAGE, lab=lab)


def test_ycbcr(check_once):
    cases = {}
    for name, y in LUMA_WEIGHTS.items():
        red, _, blue = (np.eye(3) - y) / (2 - 2 * np.c_[y])
        matrix, offset = np.array([y, blue, red]).T, [0, 0.5, 0.5]
        cases[f'to_ycbcr(image, "{name}")'] = on_rgb(IMAGE, lambda c: c @ matrix + offset)
        cases[f'from_ycbcr(image, "{name}")'] = on_rgb(
            IMAGE, lambda c: (c - offset) @ np.linalg.inv(matrix)
        )
    check_once(cases, image=IMAGE)


def test_channels(check_once):
    ones = np.ones(IMAGE.shape[:2])
    cases = {
        "parts = split_channels(image)\ncombine_channels(parts.b, parts.a, parts.r, parts.g)": (
            IMAGE[..., [2, 3, 0, 1]]
        ),
        "gain(parts.g)": with_alpha(IMAGE[..., 1:2], ones),
        "combine_channels(image, parts.g, parts.b)": (
            np.dstack([luma(IMAGE), IMAGE[..., 1:3], ones])
        ),
        'shuffle_channels(image, "a", "b", "g", "r")': IMAGE[..., ::-1],
        'shuffle_channels(image, r="one", b="zero", a="luma")': (
            np.dstack([ones, IMAGE[..., 1], 0 * ones, luma(IMAGE)])
        ),
    }
    check_once(cases, image=IMAGE)
