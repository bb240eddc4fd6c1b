"""The nodes that cut, turn, fit and join pictures, against numpy's own indexing."""

import numpy as np
from harness import noise, on_premultiplied, weighted_error
from test_geometry import WARP_BOUND, bilinear, resize

IMAGE = noise(61, 35, alpha=True)
LOGO = noise(20, 12, alpha=True, seed=1)


def cut(image, x, y, width, height):
    padded = np.pad(image, [(200, 200), (200, 200), (0, 0)])
    return padded[200 + y : 200 + y + height, 200 + x : 200 + x + width]


def over(base, top, x, y):
    rows, columns = np.mgrid[: base.shape[0], : base.shape[1]] + 0.5
    weighted = np.dstack([top[..., :3] * top[..., 3:], top[..., 3]])
    moved = bilinear(weighted, columns - x, rows - y)
    return on_premultiplied(base, lambda p: moved + p * (1 - moved[..., 3:]))


def test_flip_and_rotate(check_once):
    cases = {
        "flip(image)": IMAGE[:, ::-1],
        "flip(image, false, true)": IMAGE[::-1],
        "flip(image, vertical=true)": IMAGE[::-1, ::-1],
        "flip(image, horizontal=false)": IMAGE,
        "rotate(image)": np.rot90(IMAGE, -1),
        **{f"rotate(image, {turns})": np.rot90(IMAGE, -turns) for turns in (-1, 2, 3, 4)},
    }
    check_once(cases, bound=0, image=IMAGE)


def test_crop(check_once, alpha):
    image = noise(61, 35, alpha)
    corners = [(0, 0), (7, 3), (31, 15), (32, 15), (-4, -9), (100, 0)]
    cases = {f"crop(image, {x}, {y}, 30, 20)": cut(image, x, y, 30, 20) for x, y in corners}
    check_once({**cases, "crop(image, 31, 15)": image[15:, 31:]}, bound=0, image=image)


def test_crop_follows_a_measurement(check_once):
    image = noise(61, 35, alpha=False)
    graph = "stats = statistics(image)\ncrop(image, 40 * stats.max, 2, 30, 20)"
    brightest = (image[..., :3] @ [0.2126, 0.7152, 0.0722]).max()
    check_once({graph: cut(image, round(40 * brightest), 2, 30, 20)}, bound=0, image=image)


def test_pad(check_once):
    """One border is wider than two pictures."""
    widths = [(3, 0), (45, 7), (0, 0)]
    modes = {"color": "constant", "edge": "edge", "mirror": "symmetric"}
    cases = {f'pad(image, 45, 3, 7, 0, "{a}")': np.pad(LOGO, widths, b) for a, b in modes.items()}
    cases['pad(image, 45, 3, 7, 0, "wrap")'] = np.tile(LOGO, (2, 5, 1))[9:, 15:87]
    framed = np.tile([0.25, 0.5, 1, 1], (16, 24, 1))
    framed[2:-2, 2:-2] = LOGO
    check_once({**cases, "pad(image, 2, color=[0.25, 0.5, 1])": framed}, bound=0, image=LOGO)


def test_side_by_side(check_once):
    cases = {
        "side_by_side(image, logo)": np.hstack([IMAGE, cut(LOGO, 0, 0, 20, 35)]),
        "side_by_side(logo, image, true, 3)": np.vstack([cut(LOGO, 0, 0, 61, 15), IMAGE]),
    }
    check_once(cases, bound=0, image=IMAGE, logo=LOGO)


def test_fit(check_once):
    image = noise(60, 36, alpha=False)
    small, large = resize(image, 30, 18, "lanczos"), resize(image, 90, 54, "lanczos")
    cases = {
        "fit(image, 30, 30)": small,
        "fit(image, 500, 18)": small,
        "fit(image, 90, 90)": image,
        "fit(image, 90, 90, enlarge=true)": large,
        'fit(image, 18, 18, "cover")': small[:, 6:24],
        'fit(image, 30, 11, "cover")': small[3:14],
        'fit(image, 40, 54, "cover")': image[:, 10:50],
        'fit(image, 40, 54, "cover", true)': large[:, 25:65],
    }
    check_once(cases, image=image)


def test_fit_keeps_a_row_of_a_thin_picture(check_once):
    image = noise(300, 2, alpha=False)
    check_once({"fit(image, 10, 10)": resize(image, 10, 1, "lanczos")}, image=image)


def test_place_at_each_anchor(check_once):
    anchors = "top-left top top-right left center right bottom-left bottom bottom-right".split()
    corners = [(x, y) for y in (2, 13, 21) for x in (3, 23, 38)]
    cases = {
        f'place(image, logo, "{anchor}", 3, 2)': over(IMAGE, LOGO, *corner)
        for anchor, corner in zip(anchors, corners)
    }
    check_once(cases, error=weighted_error, image=IMAGE, logo=LOGO)


def test_place_scaled_and_between_pixels(check_once):
    half, double = resize(LOGO, 10, 6, "bilinear"), resize(LOGO, 40, 24, "bilinear")
    cases = {
        "place(image, logo, x=-5, y=30)": over(IMAGE, LOGO, -5, 30),
        "place(image, logo, x=4.25, y=1.5)": over(IMAGE, LOGO, 4.25, 1.5),
        'place(image, logo, "bottom-right", 1, 1, 0.5)': over(IMAGE, half, 50, 28),
        "place(image, logo, scale=2 + time)": over(IMAGE, double, 0, 0),
    }
    check_once(cases, bound=WARP_BOUND, error=weighted_error, image=IMAGE, logo=LOGO)


def block_means(image, size):
    result = np.empty_like(image)
    for y in range(0, image.shape[0], size):
        for x in range(0, image.shape[1], size):
            block = np.s_[y : y + size, x : x + size]
            result[block] = image[block].mean(axis=(0, 1))
    return result


def test_pixelate(check_once):
    sizes = {"1": 1, "7 + time": 7, "100": 100}
    cases = {
        f"pixelate(image, {text})": on_premultiplied(IMAGE, lambda p: block_means(p, size))
        for text, size in sizes.items()
    }
    check_once(cases, error=weighted_error, image=IMAGE)
