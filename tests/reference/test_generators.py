"""Generators, against their formulas; the random ones also against their statistics."""

import numpy as np
from harness import Runner, noise, on_premultiplied, weighted_error, with_alpha

WIDTH, HEIGHT = 96, 61
MAIN = noise(WIDTH, HEIGHT, alpha=True)
Y, X = np.mgrid[:HEIGHT, :WIDTH, :1][:2] + 0.5
CENTERED = X - WIDTH / 2 + 1j * (Y - HEIGHT / 2)


def opaque(rgb):
    return with_alpha(rgb, np.ones((HEIGHT, WIDTH)))


def test_patterns(check_once):
    odd = (X // 7 + Y // 7) % 2 == 1
    share = Y / HEIGHT
    cases = {
        "solid([0.1, 2, -1])": opaque([0.1, 2, -1]),
        "solid([1, 0, 0, 0.5])": np.tile([1, 0, 0, 0.5], (HEIGHT, WIDTH, 1)),
        "checker(7, second=[0, 0.5, 1, 0.25])": np.where(odd, [0, 0.5, 1, 0.25], 1),
        "coordinates()": opaque(np.dstack([X / WIDTH, Y / HEIGHT, 0 * X])),
        'coordinates("pixels")': opaque(np.dstack([X, Y, 0 * X])),
        "gradient()": opaque(X / WIDTH),
        "gradient(angle=180, scale=0.5, x=10)": opaque(np.clip((82 - X) / 48, 0, 1)),
        'gradient(mode="radial")': opaque(abs(CENTERED) / np.hypot(WIDTH / 2, HEIGHT / 2)),
        "gradient([1, 0, 0, 0.5], [0, 0, 1], angle=90)": on_premultiplied(
            opaque(0), lambda _: (1 - share) * [0.5, 0, 0, 0.5] + share * [0, 0, 1, 1]
        ),
    }
    check_once(cases, image=MAIN)


def white_with(alpha):
    return with_alpha(1, np.clip(alpha, 0, 1)[..., 0])


def test_shape(check_once):
    radius = abs(CENTERED)
    box = (abs(X - 30) < 20) & (abs(Y - 15) < 5)
    rim = box & ~((abs(X - 30) < 18) & (abs(Y - 15) < 3))
    rectangle = 'shape("rectangle", 40, 10, 30, 15, "top-left"'
    cases = {
        "shape(width=40)": white_with(20.5 - radius),
        "shape(width=40, x=0.5, softness=8)": white_with((24 - abs(CENTERED - 0.5)) / 8),
        'shape("rectangle", 40, rounding=99)': white_with(20.5 - radius),
        "shape(width=40, outline=4)": white_with(2.5 - abs(radius - 18)),
        f"{rectangle}, outline=2)": white_with(rim),
        f"{rectangle}, color=[1, 0, 0], background=[0, 0, 1])": opaque(
            np.where(box, [1, 0, 0], [0, 0, 1])
        ),
    }
    check_once(cases, error=weighted_error, image=MAIN)


def test_shape_covers_each_pixel_by_about_its_area(check_once):
    """A ramp across a straight edge is within 0.05 of the area that it cuts from a pixel."""
    steps = (np.arange(16) + 0.5) / 16 - 0.5
    points = (CENTERED + (steps + 1j * steps[:, None]).ravel()) / np.exp(1j * np.radians(25))
    area = (np.hypot(points.real / 40, points.imag / 18) < 1).mean(axis=2, keepdims=True)
    cases = {'shape("ellipse", 80, 36, angle=25)': white_with(area)}
    check_once(cases, bound=0.07, error=weighted_error, image=MAIN)


def lowbias32(key):
    key = np.uint64(key) & np.uint64(0xFFFFFFFF)
    for shift, factor in [(16, 0x7FEB352D), (15, 0x846CA68B), (16, 1)]:
        key = (key ^ key >> np.uint64(shift)) * np.uint64(factor) & np.uint64(0xFFFFFFFF)
    return key


def lattice(size, seed, layer):
    """The bits at the four corners of each pixel's cell, and their weights."""
    key = lowbias32(int(lowbias32(seed + 0x9E3779B9)) + layer)
    x, y = (X - 0.5) / size, (Y - 0.5) / size
    columns, rows = np.floor(x) + [0, 1, 0, 1], np.floor(y) + [0, 0, 1, 1]
    s, t = 1 - abs(x - columns), 1 - abs(y - rows)
    bits = lowbias32(np.uint64(columns) * np.uint64(0x9E3779B9) ^ lowbias32(np.uint64(rows) + key))
    return bits.astype(np.int64), (3 * s**2 - 2 * s**3) * (3 * t**2 - 2 * t**3)


def clouds(size, octaves, seed, channel):
    layers = [lattice(size / 2**i, seed, 3 * i + channel) for i in range(octaves)]
    values = [(bits / 2**32 * weights).sum(axis=2, keepdims=True) for bits, weights in layers]
    return np.average(values, axis=0, weights=0.5 ** np.arange(octaves))


def specks(size, seed, channel):
    bits, weights = lattice(size, seed, channel)
    values = (sum(bits >> shift & 255 for shift in (0, 8, 16, 24)) - 510) / np.sqrt(21845)
    return ((values * weights).sum(axis=2) / np.linalg.norm(weights, axis=2))[..., None]


def test_noise_and_grain(check_once):
    colored = np.dstack([specks(2.5, 9, channel) for channel in range(3)])
    cases = {
        "noise()": opaque(clouds(64, 4, 0, 0)),
        "noise(9.5, 2, true, 7)": opaque(np.dstack([clouds(9.5, 2, 7, c) for c in range(3)])),
        "grain()": opaque(0.5 + 0.04 * specks(1, 0, 0)),
        "grain(image, 0.1, 2.5, true, seed=9)": MAIN + with_alpha(0.1 * colored, 0 * X[..., 0]),
    }
    check_once(cases, image=MAIN)


def test_random_values_are_well_spread_and_unrelated(pixweld, tmp_path):
    calls = ["noise(1, 1, true)", "noise(1, 1, seed=1)", "grain(size=1)", "grain(size=2)"]
    first, second, fine, coarse = Runner(pixweld, tmp_path).render(calls, image=MAIN)
    red = first[..., 0]
    assert abs(np.sort(red.ravel()) - np.linspace(0, 1, red.size)).max() < 0.03
    others = [first[..., 1], second[..., 0], np.roll(red, 1, 0), np.roll(red, 1, 1)]
    for other in others:
        assert abs(np.corrcoef(red.ravel(), other.ravel())[0, 1]) < 0.05
    for grain in (fine[..., 0], coarse[..., 0]):
        assert abs(grain.mean() - 0.5) < 0.004 and abs(grain.std() - 0.04) < 0.002


def test_grain_changes_with_each_frame_unless_told_not_to(pixweld, tmp_path):
    (tmp_path / "grain.weld").write_text("pixweld 1\ng = grain(amount=0.2)\nout = output(g)\n")
    for animate, pictures in [("true", 3), ("false", 1)]:
        options = ["--size", "32x32", "--frames", "0:3", "--set", f"g.animate={animate}"]
        pixweld("run", "grain.weld", *options, "-o", f"{animate}%d.png", cwd=tmp_path)
        assert len({path.read_bytes() for path in tmp_path.glob(f"{animate}*.png")}) == pictures
