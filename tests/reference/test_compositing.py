"""Fades, keys and masks, against their formulas."""

import numpy as np
from harness import luma, noise, on_premultiplied, on_rgb, weighted_error, with_alpha

WIDTH, HEIGHT = 60, 35
IMAGE, OTHER, MASK = (noise(WIDTH, HEIGHT, alpha=True, seed=seed) for seed in range(3))
RGB, ALPHA = IMAGE[..., :3], IMAGE[..., 3:]
COVER = luma(MASK) * MASK[..., 3:]
Y, X = np.mgrid[:HEIGHT, :WIDTH, :1][:2] + 0.5


def with_new_alpha(alpha, rgb=RGB):
    return with_alpha(rgb, np.broadcast_to(alpha, ALPHA.shape)[..., 0])


def ramp(values, start, end):
    return np.clip((values - start) / (end - start), 0, 1)


def fade(first, second, share):
    weighted = on_rgb(second, lambda c: c * second[..., 3:])
    return on_premultiplied(first, lambda p: p * (1 - share) + weighted * share)


def test_alpha(check_once):
    straight = np.divide(RGB, ALPHA, out=np.zeros_like(RGB), where=ALPHA > 0)
    cases = {
        "premultiply(image)": with_new_alpha(ALPHA, RGB * ALPHA),
        "unpremultiply(image)": with_new_alpha(ALPHA, straight),
        "set_alpha(image)": with_new_alpha(1),
        "set_alpha(image, mask, 0.5)": with_new_alpha(0.5 * COVER),
        'set_alpha(image, mask, mode="multiply")': with_new_alpha(ALPHA * COVER),
        'set_alpha(image, mask, channel="alpha")': with_new_alpha(MASK[..., 3:]),
    }
    check_once(cases, image=IMAGE, mask=MASK)


def test_mix_and_wipe(check_once):
    cases = {
        "mix(image, other)": fade(IMAGE, OTHER, 0.5),
        "mix(image, other, mask, 0.8)": fade(IMAGE, OTHER, 0.8 * COVER),
        "wipe(image, other, 0.25)": np.where(X < 15, OTHER, IMAGE),
        "wipe(image, other, 0.2, -90)": np.where(Y > 28, OTHER, IMAGE),
        "wipe(image, other, 0.5, 45, 20)": fade(
            IMAGE, OTHER, ramp((X - 30 + Y - 17.5) / np.sqrt(2), 10, -10)
        ),
        "wipe(image, other, 0, 30, 20)": IMAGE,
        "wipe(image, other, 1, 30, 20)": OTHER,
    }
    check_once(cases, error=weighted_error, image=IMAGE, other=OTHER, mask=MASK)


def test_switch_is_exact(check_once):
    small = OTHER[:20, :30]
    cases = {
        "switch(image, other)": IMAGE,
        "switch(image, other, true)": OTHER,
        "switch(image, other, time > 1)": IMAGE,
        "switch(image, other, time < 1)": OTHER,
        "switch(image, small, true)": np.pad(small, [(0, 15), (0, 30), (0, 0)]),
    }
    check_once(cases, bound=0, image=IMAGE, other=OTHER, small=small)


def test_the_ends_of_a_mix_are_its_inputs(check_once):
    """But for a float's last bits, which a GPU rounds in its own way."""
    cases = {"mix(image, other, amount=0)": IMAGE, "mix(image, other, amount=1)": OTHER}
    check_once(cases, bound=1e-6, error=weighted_error, image=IMAGE, other=OTHER)


def chroma(rgb):
    """Cb + i Cr, by BT.709."""
    return ((rgb[..., 2:] - luma(rgb)) / 1.8556) + 1j * ((rgb[..., :1] - luma(rgb)) / 1.5748)


def chroma_key(screen, tolerance, softness, despill):
    screen = np.array(screen, float)
    relative = chroma(RGB) / chroma(screen)
    share = np.maximum(relative.real - abs(relative.imag), 0)
    left = chroma(RGB) - despill * share * chroma(screen)
    red, blue = luma(RGB) + 1.5748 * left.imag, luma(RGB) + 1.8556 * left.real
    green = (luma(RGB) - 0.2126 * red - 0.0722 * blue) / 0.7152
    kept = ramp(share, 1 - tolerance, max(1 - tolerance - softness, 0))
    return with_new_alpha(ALPHA * kept, np.dstack([red, green, blue]))


def test_keys(check_once):
    cases = {
        "chroma_key(image)": chroma_key([0, 0.8, 0.1], 0.6, 0.3, 1),
        "chroma_key(image, [0.1, 0.2, 1], 0.7, 0.9, 0.5)": chroma_key([0.1, 0.2, 1], 0.7, 0.9, 0.5),
        "chroma_key(image, [0.5, 0.5, 0.5])": IMAGE,
        "luma_key(image)": with_new_alpha(ALPHA * ramp(luma(RGB), 0.1, 0.2)),
        "luma_key(image, 0.7, 0.3, true)": with_new_alpha(ALPHA * ramp(luma(RGB), 0.7, 0.4)),
        "luma_key(image, 0.5, 0)": with_new_alpha(ALPHA * (luma(RGB) > 0.5)),
    }
    check_once(cases, image=IMAGE)


def test_chroma_key_by_default_removes_real_screens_and_keeps_people(check_once):
    screens = [(0, 1, 0), (0, 0.69, 0.25), (0.2, 0.6, 0.25), (0.05, 0.4, 0.08)]
    subjects = [(0.9, 0.7, 0.6), (0.35, 0.2, 0.15), (1, 1, 0), (0, 1, 1), (0, 0, 0), (1, 1, 1)]
    image = with_alpha(np.array([screens + subjects]), np.ones((1, 10)))
    expected = image.copy()
    expected[0, : len(screens), 3] = 0
    check_once({"chroma_key(image)": expected}, error=weighted_error, image=image)


def color_range(color, tolerance, softness, brightness):
    difference = RGB - color
    difference -= (1 - brightness) * luma(difference)
    distance = np.linalg.norm(difference, axis=2, keepdims=True)
    return with_new_alpha(ALPHA, ramp(distance, tolerance + softness, tolerance))


def vignette(amount, radius, softness, x, y):
    distance = np.hypot((X - x) / 30 - 1, (Y - y) / 17.5 - 1) / np.sqrt(2)
    t = ramp(distance, radius, radius + softness)
    return with_new_alpha(ALPHA, RGB * (1 - amount * (3 * t**2 - 2 * t**3)))


def test_color_range_and_vignette(check_once):
    cases = {
        "color_range(image)": color_range([1, 0, 0], 0.3, 0.2, 1),
        "color_range(image, [0, 0.5, 1], 0.1, 0.5, 0.25)": color_range([0, 0.5, 1], 0.1, 0.5, 0.25),
        "color_range(image, [1, 0, 0], 0, 0)": with_new_alpha(
            ALPHA, np.all(RGB == [1, 0, 0], axis=2, keepdims=True)
        ),
        "vignette(image)": vignette(0.5, 0.4, 0.6, 0, 0),
        "vignette(image, -1, 0.2, 0.5, 9, -4)": vignette(-1, 0.2, 0.5, 9, -4),
    }
    check_once(cases, image=IMAGE)
