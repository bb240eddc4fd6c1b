"""`blend`, against W3C Compositing and Blending Level 1."""

import numpy as np
from harness import luma, noise, visible_error, with_alpha


def ratio(top, bottom):
    return top / np.where(bottom == 0, 1, bottom)


def screen(b, s):
    return b + s - b * s


def hard_light(b, s):
    return np.where(s <= 0.5, b * 2 * s, screen(b, 2 * s - 1))


def color_dodge(b, s):
    return np.select([b == 0, s == 1], [0, 1], np.minimum(1, ratio(b, 1 - s)))


def color_burn(b, s):
    return np.select([b == 1, s == 0], [1, 0], 1 - np.minimum(1, ratio(1 - b, s)))


def soft_light(b, s):
    d = np.where(b <= 0.25, ((16 * b - 12) * b + 4) * b, np.sqrt(b))
    return np.where(s <= 0.5, b - (1 - 2 * s) * b * (1 - b), b + (2 * s - 1) * (d - b))


def lum(c):
    return (c @ [0.3, 0.59, 0.11])[..., None]


def extremes(c):
    return c.min(axis=2, keepdims=True), c.max(axis=2, keepdims=True)


def set_lum(c, level):
    c = c + level - lum(c)
    low, high = extremes(c)
    c = np.where(low < 0, level + ratio((c - level) * level, level - low), c)
    return np.where(high > 1, level + ratio((c - level) * (1 - level), high - level), c)


def sat(c):
    low, high = extremes(c)
    return high - low


def set_sat(c, amount):
    return ratio((c - extremes(c)[0]) * amount, sat(c))


UNCLAMPED = {
    "normal": lambda b, s: s,
    "multiply": np.multiply,
    "darken": np.minimum,
    "lighten": np.maximum,
    "difference": lambda b, s: np.abs(b - s),
    "add": np.add,
    "subtract": np.subtract,
}
CLAMPED = {
    "screen": screen,
    "overlay": lambda b, s: hard_light(s, b),
    "color-dodge": color_dodge,
    "color-burn": color_burn,
    "hard-light": hard_light,
    "soft-light": soft_light,
    "exclusion": lambda b, s: b + s - 2 * b * s,
    "hue": lambda b, s: set_lum(set_sat(s, sat(b)), lum(b)),
    "saturation": lambda b, s: set_lum(set_sat(b, sat(s)), lum(b)),
    "color": lambda b, s: set_lum(s, lum(b)),
    "luminosity": lambda b, s: set_lum(b, lum(s)),
}
MODES = [*UNCLAMPED, *CLAMPED]


def aligned(image, base):
    """`image` at the top left of a transparent picture of the size of `base`."""
    result = np.zeros_like(base)
    height, width = np.minimum(image.shape[:2], base.shape[:2])
    result[:height, :width] = image[:height, :width]
    return result


def blend(base, top, mode="normal", opacity=1, mask=None):
    top = aligned(top, base)
    b, s = base[..., :3], top[..., :3]
    base_alpha, top_alpha = base[..., 3:], top[..., 3:] * opacity
    if mask is not None:
        mask = aligned(mask, base)
        top_alpha = top_alpha * luma(mask) * mask[..., 3:]

    if mode in UNCLAMPED:
        mixed = UNCLAMPED[mode](b, s)
    else:
        mixed = CLAMPED[mode](np.clip(b, 0, 1), np.clip(s, 0, 1))
    source = (1 - base_alpha) * s + base_alpha * mixed
    alpha = top_alpha + base_alpha * (1 - top_alpha)
    color = top_alpha * source + (1 - top_alpha) * base_alpha * b
    return with_alpha(ratio(color, alpha), alpha[..., 0])


def with_grays(image, rows):
    """Gray has no hue, which the last four modes must allow for."""
    image[rows, :, :3] = image[rows, :, :1]
    return image


def check_with_mask_and_opacity(check, modes, alpha, **ends):
    """The top is narrower and taller than the base, and the mask wider and shorter."""
    base = with_grays(noise(67, 35, alpha, seed=1, **ends), slice(0, 4))
    top = with_grays(noise(59, 41, alpha, seed=2, **ends), slice(2, 6))
    mask = noise(71, 31, alpha, seed=3)
    cases = {
        f'blend(base, top, mask, mode="{mode}", opacity=0.8)': blend(base, top, mode, 0.8, mask)
        for mode in modes
    }
    check(cases, error=visible_error, base=base, top=top, mask=mask)


def test_every_mode(check_once):
    check_with_mask_and_opacity(check_once, MODES, alpha=True)


def test_each_kind_of_mode_in_every_plan(check, alpha):
    """A mode's arithmetic is the same in all plans, and each mode is a kernel to build."""
    check_with_mask_and_opacity(check, ["normal", "soft-light", "hue"], alpha)


def test_which_modes_clamp(check_once):
    check_with_mask_and_opacity(check_once, MODES, alpha=True, low=-0.5, high=1.5)


def test_default_is_source_over(check, image):
    top = noise(40, 90, alpha=True)
    check({"blend(image, top)": blend(image, top)}, error=visible_error, image=image, top=top)


def test_diamond(check, image):
    negative = with_alpha(1 - image[..., :3], image[..., 3])
    graph = 'negative = invert(image)\nblend(image, negative, mode="overlay", opacity=0.6)'
    check({graph: blend(image, negative, "overlay", 0.6)}, error=visible_error, image=image)
