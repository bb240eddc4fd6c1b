"""Reductions, and measurements that set parameters."""

import numpy as np
from harness import luma, noise, on_rgb, with_alpha


def test_statistics_feed_parameters(check, image):
    y = luma(image)
    show = "color_matrix(image, matrix=[0,0,0, 0,0,0, 0,0,0], offset=[{}])"
    check(
        {
            "s = statistics(image)\n"
            + show.format("s.min, s.max, s.mean"): on_rgb(
                image, lambda c: 0 * c + [y.min(), y.max(), y.mean()]
            ),
            "g = gain(image, amount=0.2 / s.deviation)\n"
            "brightness_contrast(g, brightness=s.mean > 0.1 ? -s.mean : 7)": on_rgb(
                image, lambda c: c * 0.2 / y.std() - y.mean()
            ),
        },
        image=image,
    )


def test_deviation_of_a_faint_texture_in_many_tiles(check):
    image = noise(1100, 300, False, low=0.9, high=0.9002)
    expected = on_rgb(image, lambda c: c * 1e4 * luma(image).std())
    check({"s = statistics(image)\ngain(image, amount=1e4 * s.deviation)": expected}, image=image)


def test_histogram_counts_every_pixel(check):
    # Levels in the middle of a bin, so that rounding cannot move one.
    levels = np.random.default_rng(1).integers(-20, 1044, (150, 300, 3))
    image = with_alpha((levels + 0.5) / 1024, np.ones((150, 300)))
    cases = {}
    for bins in (16, 1024):
        numbers = np.clip(levels, 0, 1023) * bins // 1024
        counts = [np.bincount(numbers[..., c].ravel(), minlength=bins) for c in range(3)]
        call = f"h{bins} = histogram(image, bins={bins})\ngain(h{bins}.counts)"
        cases[call] = with_alpha(np.stack(counts, -1)[None].astype(float), np.ones((1, bins)))
    check(cases, bound=0, image=image)
