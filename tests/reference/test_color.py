"""The point nodes with one input, against their formulas."""

import numpy as np
from harness import luma, noise, on_rgb

MATRIX = np.array([[0.9, 0.2, -0.1], [0.05, 0.7, 0.3], [-0.4, 0.1, 1.2]])
OFFSET = np.array([0.01, -0.2, 0.1])


def to_linear(c):
    size = np.abs(c)
    return np.sign(c) * np.where(size <= 0.04045, size / 12.92, ((size + 0.055) / 1.055) ** 2.4)


def to_srgb(c):
    size = np.abs(c)
    return np.sign(c) * np.where(size <= 0.0031308, size * 12.92, 1.055 * size ** (1 / 2.4) - 0.055)


def saturation(c, amount):
    return luma(c) + (c - luma(c)) * amount


def brightness_contrast(c, brightness, contrast):
    return (c - 0.5) * contrast + 0.5 + brightness


FORMULAS = {
    "gain(image, amount=1.7)": lambda c: c * 1.7,
    "brightness_contrast(image, -0.1, 1.4)": lambda c: brightness_contrast(c, -0.1, 1.4),
    "saturation(image, amount=1.6)": lambda c: saturation(c, 1.6),
    f"color_matrix(image, {MATRIX.ravel().tolist()}, {OFFSET.tolist()})": (
        lambda c: c @ MATRIX.T + OFFSET
    ),
    "clamp(image, low=0.2, high=0.7)": lambda c: np.clip(c, 0.2, 0.7),
    "invert(image)": lambda c: 1 - c,
    "grayscale(image)": luma,
    "gamma(image, gamma=2.2)": lambda c: np.maximum(c, 0) ** (1 / 2.2),
    "gamma(image, gamma=0.3)": lambda c: np.maximum(c, 0) ** (1 / 0.3),
    "exposure(image, stops=1.5)": lambda c: to_srgb(to_linear(c) * 2**1.5),
    "exposure(image, stops=-3)": lambda c: to_srgb(to_linear(c) / 8),
    "to_linear(image)": to_linear,
    "to_srgb(image)": to_srgb,
    "threshold(image, level=0.4)": lambda c: 1.0 * (luma(c) > 0.4),
}


def check_formulas(check, image):
    check({call: on_rgb(image, formula) for call, formula in FORMULAS.items()}, image=image)


def test_formulas(check, image):
    check_formulas(check, image)


def test_values_outside_the_unit_range(check, alpha):
    check_formulas(check, noise(37, 21, alpha, low=-2, high=4))


def test_shadows(check):
    """The curves are steepest here, and sRGB changes from a line to a power."""
    image = noise(53, 29, alpha=False)
    image[..., :3] = (image[..., :3] ** 8).astype(np.float32)
    check_formulas(check, image)


def test_one_pixel(check):
    check_formulas(check, np.array([[[0.25, 0.5, 0.875, 0.5]]]))


def test_defaults(check):
    image = noise(19, 5, alpha=True, low=-0.5, high=1.5)
    neutral = ["gain", "brightness_contrast", "saturation", "color_matrix", "exposure"]
    cases = {f"{node}(image)": image for node in neutral}
    cases["clamp(image)"] = on_rgb(image, lambda c: np.clip(c, 0, 1))
    cases["gamma(image)"] = on_rgb(image, lambda c: np.maximum(c, 0))
    cases["threshold(image)"] = on_rgb(image, lambda c: 1.0 * (luma(c) > 0.5))
    check(cases, image=image)


def test_chain(check, image):
    """Runs of affine nodes on both sides of one that is not, ending in gray."""
    graph = """a = gain(image, 1.2)
               b = saturation(a, 1.5)
               c = brightness_contrast(b, 0.1, 0.8)
               d = clamp(c)
               e = invert(d)
               f = grayscale(e)
               gain(f, 0.5)"""

    def formula(c):
        graded = brightness_contrast(saturation(c * 1.2, 1.5), 0.1, 0.8)
        return 0.5 * luma(1 - np.clip(graded, 0, 1))

    check({graph: on_rgb(image, formula)}, image=image)
