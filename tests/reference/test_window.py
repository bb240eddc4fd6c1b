"""Box blur, erode and dilate, on both sides of the radius where their method changes."""

import numpy as np
from harness import noise, on_premultiplied, on_rgb, weighted_error
from numpy.lib.stride_tricks import sliding_window_view

RADII = [2, 9, 40, 150]


def over_square(image, radius, join):
    for axis in (0, 1):
        margins = [(radius, radius) if other == axis else (0, 0) for other in range(3)]
        windows = sliding_window_view(np.pad(image, margins, "edge"), 2 * radius + 1, axis)
        image = join(windows, axis=-1)
    return image


def test_box_blur(check, image):
    cases = {
        f"box_blur(image, radius={radius})": on_premultiplied(
            image, lambda weighted: over_square(weighted, radius, np.mean)
        )
        for radius in RADII
    }
    check(cases, error=weighted_error, image=image)


def test_erode_and_dilate_work_on_straight_color_and_keep_alpha(check):
    # Tapered, so that the extreme of a wide window still depends on where the window is.
    image = noise(131, 67, True, low=-1, high=2)
    taper = np.outer(np.linspace(0.2, 1, 67), np.linspace(1, 0.1, 131))[..., None]
    image = on_rgb(image, lambda c: (c * taper).astype(np.float32))
    cases = {
        f"{node}(image, radius={radius})": on_rgb(image, lambda c: over_square(c, radius, join))
        for node, join in (("erode", np.min), ("dilate", np.max))
        for radius in RADII
    }
    check(cases, bound=0, image=image)
