"""The nodes that change tones and colors, against their formulas."""

import cv2
import numpy as np
import pytest
from harness import luma, noise, on_rgb, with_alpha
from test_color import to_linear, to_srgb
from test_color_models import RGB_TO_XYZ

IMAGE = noise(131, 67, alpha=True, low=-0.25, high=1.5)


def check_formulas(check, formulas, image=IMAGE, **options):
    check({call: on_rgb(image, f) for call, f in formulas.items()}, image=image, **options)


def test_levels_hue_and_grade(check_once):
    lift, gamma, gain = np.array([[0.1, -0.1, 0], [1.3, 0.8, 1], [0.9, 1.2, 1.1]])
    turn, _ = cv2.Rodrigues(np.full(3, np.radians(-50) / np.sqrt(3)))
    formulas = {
        "levels(image, 0.1, 0.8, 1.4, 0.05, 0.9)": (
            lambda c: 0.05 + 0.85 * np.interp(c, [0.1, 0.8], [0, 1]) ** (1 / 1.4)
        ),
        "levels(image, in_black=0.5, in_white=0.5)": lambda c: 1.0 * (c > 0.5),
        "hue(image, 120)": lambda c: np.roll(c, 1, axis=2),
        "hue(image, -50)": lambda c: c @ turn.T,
        "lift_gamma_gain(image, [0.1, -0.1, 0], [1.3, 0.8, 1], [0.9, 1.2, 1.1])": (
            lambda c: np.maximum(gain * (c + lift * (1 - c)), 0) ** (1 / gamma)
        ),
        "map_range(image, 0.2, 0.7, 1, -1)": lambda c: 1 - 4 * (c - 0.2),
        "map_range(image, 0.2, 0.7, 1, -1, true)": lambda c: np.interp(c, [0.2, 0.7], [1, -1]),
        "map_range(image, 0.3, 0.3, 0.25)": lambda c: np.full_like(c, 0.25),
    }
    check_formulas(check_once, formulas)


def monotone_cubic(c, x, y):
    """Hermite's form, with Fritsch and Butland's slopes inside and the chords' at the ends."""
    x, y = np.array(x), np.array(y)
    h, chords = np.diff(x), np.diff(y) / np.diff(x)
    slopes = np.r_[chords[0], np.zeros(len(x) - 2), chords[-1]]
    for k in np.flatnonzero(chords[:-1] * chords[1:] > 0):
        weights = [2 * h[k + 1] + h[k], h[k + 1] + 2 * h[k]]
        slopes[k + 1] = 1 / np.average(1 / chords[k : k + 2], weights=weights)
    k = np.clip(np.searchsorted(x, c) - 1, 0, len(x) - 2)
    t = np.clip((c - x[k]) / h[k], 0, 1)
    start = (1 + 2 * t) * y[k] + t * h[k] * slopes[k]
    end = (3 - 2 * t) * y[k + 1] + (t - 1) * h[k] * slopes[k + 1]
    return (1 - t) ** 2 * start + t**2 * end


def test_curves_and_gradient_map(check_once):
    def both(c):
        red = monotone_cubic(c[..., 0], [0.125, 0.5, 1], [0.2, 0.9, 0.6])
        own = np.dstack([red, c[..., 1], np.full_like(red, 0.4)])
        return monotone_cubic(own, [0, 0.2, 0.7, 1], [0, 0.1, 0.85, 1])

    colors = np.array([[0, 0.1, 0.2], [0.9, 0.3, 0], [0.5, 1, 0.7], [1, 1, 2]])
    formulas = {
        "curves(image, [0.7, 0.85, 0, 0, 1, 1, 0.2, 0.1], red=[0.125, 0.2, 0.5, 0.9, 1, 0.6], "
        "green=[], blue=[0.3, 0.4])": both,
        f"gradient_map(image, {colors.ravel().tolist()})": lambda c: np.dstack(
            [np.interp(luma(c), np.linspace(0, 1, 4), channel) for channel in colors.T]
        ),
        "gradient_map(image, [0.1, 0.2, 0.3])": lambda c: np.array([0.1, 0.2, 0.3]),
    }
    check_formulas(check_once, formulas)


@pytest.mark.parametrize(
    "call, message",
    [("curves(src, red=[0, 0, 1])", "two numbers"), ("gradient_map(src, [0, 1])", "three numbers")],
)
def test_incomplete_list(pixweld, tmp_path, call, message):
    graph = tmp_path / "a.weld"
    graph.write_text(f"pixweld 1\nsrc = input()\nlook = {call}\nout = output(look)\n")
    assert message in pixweld("explain", graph, status=2).stderr


def balanced(c, light):
    return to_srgb(to_linear(c) * luma(light) / light)


def test_white_balance(check_once):
    neutral = to_linear(np.array([0.8, 0.7, 0.5]))
    formulas = {
        "white_balance(image)": lambda c: c,
        "white_balance(image, tint=0.5, neutral=[0.8, 0.7, 0.5])": (
            lambda c: balanced(c, neutral * [1, 2**0.5, 1])
        ),
    }
    check_formulas(check_once, formulas)

    # The CIE's chromaticities of black bodies at 4000 and 6500 K, which the node's fit is near.
    lamp, day = (
        np.linalg.solve(RGB_TO_XYZ, [x, y, 1 - x - y])
        for x, y in [(0.3805, 0.3768), (0.3135, 0.3237)]
    )
    formulas = {
        "white_balance(image, 6500, neutral=[0.5, 0.5, 0.5])": lambda c: c,
        "white_balance(image, 4000)": lambda c: balanced(c, lamp / day),
    }
    check_formulas(check_once, formulas, bound=0.002)


def test_tone_map(check_once):
    def hable(x, a=0.15, b=0.5, c=0.1, d=0.2, e=0.02, f=0.3):
        return (x * (a * x + c * b) + d * e) / (x * (a * x + b) + d * f) - e / f

    def mapped(curve):
        return lambda c: to_srgb(curve(np.clip(to_linear(c) * 2**1.5, 0, 6)) / curve(6))

    curves = {
        "reinhard": lambda x: x * (1 + x / 36) / (1 + x),
        "hable": hable,
        "aces": lambda x: (2.51 * x**2 + 0.03 * x) / (2.43 * x**2 + 0.59 * x + 0.14),
    }
    formulas = {f'tone_map(image, "{name}", 1.5, 6)': mapped(f) for name, f in curves.items()}
    check_formulas(check_once, formulas)


def test_posterize_and_dither(check_once):
    bayer = np.zeros((1, 1))
    for _ in range(3):
        bayer = np.block([[4 * bayer, 4 * bayer + 2], [4 * bayer + 3, 4 * bayer + 1]])
    y, x = np.indices(IMAGE.shape[:2])[..., None]
    plastic = 1.324717957244746
    scatter = (np.floor((x / plastic + y / plastic**2) % 1 * 4096) + 0.5) / 4096
    # Whole 256ths lie on no threshold of the patterns, and are exact as floats.
    image = np.round(IMAGE * 256) / 256

    def rounded(steps, bias):
        return lambda c: np.floor(np.clip(c, 0, 1) * steps + bias) / steps

    formulas = {
        "posterize(image, 4)": rounded(3, 0.5),
        "dither(image)": rounded(1, (bayer[y % 8, x % 8] + 0.5) / 64),
        'dither(image, 6, "scatter")': rounded(5, scatter),
    }
    check_formulas(check_once, formulas, image)


def test_math(check_once):
    other = noise(131, 67, alpha=True, seed=1)
    a, b = IMAGE[..., :3], other[..., :3] * 2
    with np.errstate(all="ignore"):
        results = {
            "add": a + b,
            "subtract": a - b,
            "multiply": a * b,
            "divide": np.where(b != 0, a / b, 0),
            "difference": np.abs(a - b),
            "min": np.minimum(a, b),
            "max": np.maximum(a, b),
            "power": np.where(a > 0, a**b, 0),
            "greater": a > b,
            "less": a < b,
            "abs": np.abs(a),
            "sqrt": np.where(a > 0, np.sqrt(a), 0),
            "log": np.where(a > 0, np.log(a), 0),
            "exp": np.exp(a),
        }
    cases = {f'math(image, other, "{name}", 2)': rgb for name, rgb in results.items()}
    cases['math(image, operation="subtract", value=0.3)'] = a - 0.3
    cases = {call: with_alpha(rgb, IMAGE[..., 3]) for call, rgb in cases.items()}
    check_once(cases, image=IMAGE, other=other)
