"""The nodes that measure a picture, or adapt to its histogram."""

import cv2
import numpy as np
import pytest
from harness import STEP_8, luma, noise, on_rgb, with_alpha

WIDTH, HEIGHT = 132, 66
# OpenCV's 8-bit results are rounded, and ours are not.
ROUNDING = 0.501 * STEP_8


def shown(like, names, values):
    """A call that paints `image` with three numbers, and what it should give."""
    call = f"color_matrix(image, matrix=[0,0,0, 0,0,0, 0,0,0], offset=[{names}])"
    return call, on_rgb(like, lambda c: 0 * c + values)


def after(statement, case):
    return {f"{statement}\n{case[0]}": case[1]}


def as_gray(levels):
    return with_alpha(levels[..., None] / 255, np.ones(levels.shape))


def tinted(levels):
    """A picture whose luma is `levels`, of random colors."""
    colors = noise(*levels.shape[::-1], alpha=False, high=0.2)
    return on_rgb(colors, lambda c: c - luma(c) + levels[..., None] / 255)


def with_luma(image, levels):
    return on_rgb(image, lambda c: c - luma(c) + levels[..., None] / 255)


def beside_hidden(image):
    """`image`, with as many transparent white pixels below it."""
    return np.vstack([image, 0 * image + [1, 1, 1, 0]])


def shown_error(actual, expected):
    """Absolute, and only where the picture is not transparent."""
    return np.abs(actual - expected) * (expected[..., 3:] > 0)


@pytest.fixture
def levels():
    """8-bit values in two humps, which grow brighter to the right."""
    random = np.random.default_rng(2)
    humps = random.normal(random.choice([70, 140], (HEIGHT, WIDTH), p=[0.7, 0.3]), 14)
    return np.clip(humps + np.linspace(0, 30, WIDTH), 0, 255).astype(np.uint8)


def test_centroid(check_once):
    image = noise(WIDTH, HEIGHT, alpha=True, low=-0.5, high=1.5)
    image[:40, 30:, :3] = 0
    moments = cv2.moments(np.clip(luma(image)[..., 0], 0, 1) * image[..., 3])
    area = moments["m00"]
    expected = [moments["m10"] / area + 0.5, moments["m01"] / area + 0.5, area]
    case = shown(image, "c.x, c.y, c.area", expected)
    check_once(after("c = centroid(image)", case), image=image)


def test_a_parameter_takes_its_default_for_an_empty_measurement(check_once):
    image = noise(WIDTH, HEIGHT, alpha=True)
    check_once(
        {
            "black = gain(image, amount=0)\nc = centroid(black)\ngain(image, amount=c.x)": image,
            "brightness_contrast(image, brightness=c.x / 100, contrast=2 + c.area)": on_rgb(
                image, lambda c: 2 * c - 0.5
            ),
            "color_matrix(image, matrix=[c.y,0,0, 0,2,c.x, 0,0,1])": image * [1, 2, 1, 1],
        },
        image=image,
    )


def test_auto_levels(check_once, levels):
    levels[0, :2] = 0, 255
    codes = np.dstack([levels, levels // 2 + 10, levels[::-1] // 3 + 90])
    # Faint, and beyond white.
    image = beside_hidden(with_alpha(1.25 + codes / 1024, np.ones(levels.shape)))

    def stretched(clip, axis):
        visible = image[:HEIGHT, :, :3]
        low = np.percentile(visible, clip, axis, method="inverted_cdf")
        high = -np.percentile(-visible, clip, axis, method="inverted_cdf")
        return on_rgb(image, lambda c: np.clip((c - low) / (high - low), 0, 1))

    check_once(
        {
            "auto_levels(image, clip=0)": stretched(0, None),
            "auto_levels(image, clip=3)": stretched(3, None),
            "auto_levels(image, clip=3, per_channel=true)": stretched(3, (0, 1)),
        },
        image=image,
    )


def test_equalize_and_otsu_threshold(check_once, levels):
    colors = tinted(levels)
    image = beside_hidden(colors)
    even = beside_hidden(with_luma(colors, cv2.equalizeHist(levels)))
    cut, parted = cv2.threshold(levels, 0, 255, cv2.THRESH_OTSU)
    check_once(
        {
            "equalize(image)": even,
            "equalize(image, amount=0.25)": 0.75 * image + 0.25 * even,
            "otsu_threshold(image)": beside_hidden(as_gray(parted)),
            **after(
                "o = otsu_threshold(image)", shown(image, "255 * o.level, 0, 0", [cut + 0.5, 0, 0])
            ),
        },
        bound=ROUNDING,
        error=shown_error,
        image=image,
    )


@pytest.mark.parametrize("limit, columns, rows", [(2, 4, 3), (3.5, 8, 8), (256, 5, 2)])
def test_clahe(check_once, levels, limit, columns, rows):
    image = tinted(levels)
    expected = with_luma(image, cv2.createCLAHE(limit, (columns, rows)).apply(levels))
    # OpenCV rounds each tile's curve, and then their blend.
    call = f"clahe(image, limit={limit}, columns={columns}, rows={rows})"
    check_once({call: expected}, bound=2 * ROUNDING, image=image)


def test_a_flat_picture_stays_and_a_nan_does_not_spread(check_once):
    image = as_gray(np.full((HEIGHT, WIDTH), 90))
    image[3, 4, :3] = 65504
    elsewhere = image[..., :1] < 1

    def error(actual, expected):
        return np.where(elsewhere, np.abs(actual - expected), 0)

    # That pixel overflows to infinity, and then infinity is taken from it.
    spoil = [
        "large = gamma(image, gamma=0.2)",
        'huge = blend(large, large, mode="multiply")',
        'nan = blend(huge, huge, mode="subtract")',
        'spoiled = blend(image, nan, mode="add")',
    ]
    cases = {"\n".join([*spoil, "equalize(spoiled)"]): image, "auto_levels(spoiled)": image}
    check_once(cases, error=error, image=image)


def structural_similarity(x, y):
    """Equation 13 of Wang, Bovik, Sheikh and Simoncelli (2004), averaged over whole windows."""

    def mean(values):
        return cv2.GaussianBlur(values, (11, 11), 1.5)[5:-5, 5:-5]

    mx, my = mean(x), mean(y)
    variances, covariance = mean(x * x) - mx**2 + mean(y * y) - my**2, mean(x * y) - mx * my
    above = (2 * mx * my + 0.01**2) * (2 * covariance + 0.03**2)
    return np.mean(above / ((mx**2 + my**2 + 0.01**2) * (variances + 0.03**2)))


def test_equal_pictures_differ_by_exactly_nothing(check_once):
    image = noise(WIDTH, HEIGHT, alpha=False)
    calls = ["compare(a, b)"]
    calls += [f'{node}(a, b, {name}="{kind}")' for kind in ("subtract", "difference")
              for node, name in (("math", "operation"), ("blend", "mode"))]
    calls[0] = "a = gain(image, amount=0.3)\nb = gain(other, amount=0.3)\n" + calls[0]
    check_once(dict.fromkeys(calls, on_rgb(image, np.zeros_like)), bound=0, image=image, other=image)


def test_compare(check_once):
    image = noise(WIDTH, HEIGHT, alpha=True)
    other = 0.6 * image + 0.3 * noise(WIDTH, HEIGHT, alpha=True, seed=1)
    first, second = image[..., :3].copy(), other[..., :3].copy()
    numbers = [
        100 * np.mean((first - second) ** 2),
        cv2.PSNR(first, second, 1),
        structural_similarity(luma(image), luma(other)),
    ]
    case = shown(image, "100 * c.mse, c.psnr, c.ssim", numbers)
    check_once(
        {
            "compare(image, other, amplify=3)": on_rgb(image, lambda c: 3 * np.abs(c - second)),
            **after("c = compare(image, other)", case),
        },
        image=image,
        other=other,
    )
